//! A scenario that the game has written. The seed picks the faults that it can ask for.

use super::{Scenario, failing_store::failure};
use crate::{
    extension::Kind,
    fault::{Calls, Effect, Fault},
    story::{Step, Story},
    survey::Survey,
};

pub fn prepare(survey: &Survey, name: &str) -> Result<Scenario, String> {
    let mut all = survey.own.iter();
    let entry = all.find(|it| it.kind == Kind::Scenario && it.name == name);
    let entry = entry.ok_or("the game has no such scenario")?.clone();
    Ok(Scenario::new(
        |_| Ok(Vec::new()),
        move |dice| {
            let mut story = Story::new(false);
            for calls in [Calls::Reads, Calls::Writes] {
                if !dice.one_in(3) {
                    story.fault(Fault {
                        spared: dice.pick(&[0, 0, 1, 2, 3]),
                        ..failure(dice, calls)
                    });
                }
            }
            let calls = dice.pick(&[Calls::All, Calls::Reads, Calls::Writes]);
            let slow = Fault::new(calls, Effect::Slow(dice.delay()));
            story.fault(dice.pick(&[slow, slow.on(0), slow.times(1)]));
            story.fault(Fault::new(Calls::Confirmations, Effect::Fail).times(dice.pick(&[1, 2])));
            story.then([Step::Script(entry.clone())]);
            story
        },
    ))
}
