use std::time::Duration;

use conductor_types::{Checked, Options, Solver};

use crate::place::{Place, with};

const ENDLESS: &str = "
    type function Endless()
        while true do end
    end
    export type Never = Endless<>
    local value: Never = 1
    return { value = value }
";

fn kinds(results: &[Checked]) -> Vec<Vec<&str>> {
    (results.iter())
        .map(|result| result.problems.iter().map(|found| &*found.kind).collect())
        .collect()
}

#[test]
fn a_timeout_stops_only_its_own_module() {
    let user = "
        local Slow = require(script.Parent.Slow)
        local _value: Slow.Never = Slow.anything
        local _control: string = 1
    ";
    let place = Place::new(&[("src/Slow.luau", ENDLESS), ("src/User.server.luau", user)]);
    let results = place.check(&Options {
        time_limit: Duration::from_secs(1),
        ..with(Solver::New)
    });
    assert_eq!(kinds(&results), [["Timeout"], ["TypeMismatch"]]);
    assert!(results[0].problems[0].message.contains("within 1s"));
}

#[test]
fn an_exception_stops_only_its_own_module() {
    // The new solver throws when it passes one of its recursion limits.
    let mut nested = "local a = {}\n".to_owned();
    nested += &"local a = setmetatable({}, { __index = a })\n".repeat(1500);
    let user = "
        local Nested = require(script.Parent.Nested)
        local _value: Nested.Anything = Nested.anything
        local _control: string = 1
    ";
    let place = Place::new(&[
        ("src/Nested.luau", &(nested + "return a.x")),
        ("src/User.server.luau", user),
    ]);
    let results = place.check(&with(Solver::New));
    assert_eq!(kinds(&results), [["Crash"], ["TypeMismatch"]]);
    assert!(results[0].problems[0].message.contains("recursion"));
}

#[test]
fn the_old_solver_keeps_the_time_limit_too() {
    let options = Options {
        time_limit: Duration::ZERO,
        ..with(Solver::Old)
    };
    let place = Place::script(&"print(1)\n".repeat(1000));
    let problems = place.problems("src/Main.server.luau", &options);
    assert_eq!(problems.len(), 1);
    assert!(problems[0].is_failure());
}

#[test]
fn a_module_that_is_too_deep_is_any() {
    let deep = format!("local a = {{}}\nreturn a{}", ".b".repeat(200_000));
    let user = "print(require(script.Parent.Deep).x)\nlocal _: string = 1 --> TypeMismatch";
    Place::new(&[("src/Deep.luau", &deep), ("src/Main.server.luau", user)]).assert_marks();
}

/// No known input faults the analyzer, so a copy of this test signals its own busy thread.
#[test]
#[cfg(target_os = "linux")]
fn a_fault_names_the_file() {
    use std::process::Command;
    use std::{env, fs, thread};

    const IS_COPY: &str = "CONDUCTOR_TEST_FAULT";
    if env::var_os(IS_COPY).is_none() {
        let folder = tempfile::tempdir().unwrap();
        let output = Command::new(env::current_exe().unwrap())
            .args(["--exact", "failures::a_fault_names_the_file"])
            .envs([(IS_COPY, "1"), ("RAYON_NUM_THREADS", "1")])
            .env("TMPDIR", folder.path())
            .output()
            .unwrap();
        assert_eq!(
            String::from_utf8_lossy(&output.stderr),
            "error: Luau's type checker crashed on src/Slow.luau\n"
        );
        assert_eq!(output.status.code(), Some(1));
        return;
    }

    conductor_types::name_file_on_crash();
    let place = Place::new(&[("src/Slow.luau", ENDLESS)]);
    thread::spawn(|| {
        loop {
            thread::sleep(Duration::from_millis(50));
            for task in fs::read_dir("/proc/self/task").unwrap() {
                let stat = fs::read_to_string(task.unwrap().path().join("stat"));
                let stat = stat.unwrap_or_default();
                // A second of user time, in hundredths, is far more than the definitions take.
                if let [id, "(types)", rest @ ..] = &stat.split(' ').collect::<Vec<_>>()[..]
                    && rest[11].parse::<u32>().unwrap() > 100
                {
                    let kill = format!("kill -s SEGV {id}");
                    Command::new("sh").args(["-c", &kill]).status().unwrap();
                }
            }
        }
    });
    place.check(&with(Solver::New));
}
