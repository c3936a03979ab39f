//! The cache checks only stale modules, so nothing but a module's inputs may change its result.

use conductor_types::{Checked, Options, check};

use crate::place::{Place, SOLVERS, with};

/// Modules with overlapping cycles, each of which misuses what it requires.
fn tangle() -> Place {
    let files: Vec<(String, String)> = (0..12)
        .map(|index| {
            let mut text = "export type Size = number\n".to_owned();
            for other in [index / 2, index / 3 * 3 + (index + 1) % 3] {
                text += &format!("local M{other} = require(script.Parent.M{other})\n");
                text += &format!("local _value: string = M{other}.size\n");
                text += &format!("local _typed: M{other}.Size = 'big'\n");
            }
            (format!("src/M{index}.luau"), text + "return { size = 1 }")
        })
        .collect();
    let files: Vec<_> = files.iter().map(|(a, b)| (&**a, &**b)).collect();
    Place::new(&files)
}

fn on_threads(count: usize, work: impl FnOnce() -> Vec<Checked> + Send) -> Vec<Checked> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build();
    pool.unwrap().install(work)
}

#[test]
fn the_targets_change_no_result() {
    let place = tangle();
    for options in SOLVERS.map(with) {
        let all = place.check(&options);
        assert!(all.iter().any(|result| !result.problems.is_empty()));
        for target in all.iter().step_by(2) {
            for result in check(&place.game, &[target.node], &options).unwrap() {
                assert!(all.contains(&result), "{result:#?}");
            }
        }
    }
}

#[test]
fn the_thread_count_changes_no_result() {
    let place = tangle();
    for options in SOLVERS.map(with) {
        let on = |count| on_threads(count, || place.check(&options));
        assert_eq!(on(1), on(8));
    }
}

#[test]
fn recursive_types_are_named_the_same_on_every_run() {
    // The filler spreads the types over many blocks of memory, whose addresses are in no order.
    let mut text = "local function use(value)\n".to_owned();
    for index in 0..8 {
        text += &format!("value.field{index}:method()\n");
        text += &"print({}, {}, {})\n".repeat(60);
    }
    let place = Place::script(&(text + "end\nuse(1)"));

    let first = place.check(&Options::default());
    assert!(first[0].problems[0].message.contains("t1"), "{first:?}");
    for _ in 0..5 {
        assert_eq!(place.check(&Options::default()), first);
    }
}
