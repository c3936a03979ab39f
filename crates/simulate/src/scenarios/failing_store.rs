//! Calls fail, throttle, hang, or succeed and lose their reply.

use super::{Dice, Scenario, lacks_data};
use crate::{
    cast::LEAD,
    fault::{Calls, Effect, Fault},
    judge::regression,
    story::{Role, Step, Story},
    survey::Survey,
};

/// In seconds. A game may stop waiting for a load, and go on with defaults.
const OUTWAITS_TIMEOUT: f64 = 62.0;

pub fn prepare(survey: &Survey) -> mlua::Result<Result<Scenario, String>> {
    let scenario = Scenario {
        needs_strike: true,
        ..Scenario::new(regression::judge, tell)
    };
    Ok(lacks_data(survey).map_or(Ok(scenario), Err))
}

/// Some calls fail in one way, a few times or for a while.
pub fn failure(dice: &mut Dice, calls: Calls) -> Fault {
    let effect = match calls {
        Calls::Reads => dice.pick(&[Effect::Fail, Effect::Fail, Effect::Throttle]),
        _ => dice.pick(&[
            Effect::Fail,
            Effect::Fail,
            Effect::Throttle,
            Effect::LoseReply,
        ]),
    };
    let fault = Fault::new(calls, effect);
    match dice.one_in(4) {
        true => fault.lasting(dice.pick(&[2.0, 5.0, 15.0, 60.0])),
        false => fault.times(dice.pick(&[1, 1, 2, 3, 5, 10])),
    }
}

fn hang(dice: &mut Dice, calls: Calls) -> Fault {
    let seconds = dice.pick(&[4.0, 12.0, 35.0, f64::INFINITY, f64::INFINITY]);
    Fault::new(calls, Effect::Slow(seconds)).times(1)
}

fn tell(dice: &mut Dice) -> Story {
    let mut story = Story::new(true);
    let autosave = dice.survey.autosave.filter(|it| dice.affords(*it));
    story.then([Step::Start(0), Step::Until(dice.survey.boot.seconds)]);
    match dice.variant(6) {
        0..=3 => during_load(dice, &mut story, autosave),
        _ => during_play(dice, &mut story, autosave),
    }
    match dice.one_in(5) {
        true => story.then([Step::Close(0, dice.one_in(2))]),
        false => story.depart(LEAD),
    };
    if dice.one_in(4) {
        story
            .then([Step::Heal, Step::Quiet])
            .add(Role::Optional, [Step::Join(LEAD, 0)]);
        story.then([Step::Load(LEAD)]).depart(LEAD);
    }
    story
}

fn during_load(dice: &mut Dice, story: &mut Story, autosave: Option<f64>) {
    let calls = dice.pick(&[Calls::Reads, Calls::Reads, Calls::All]);
    let outage = Fault::new(Calls::Reads, Effect::Fail);
    let fault = match dice.variant(6) {
        0 => outage,
        1 => failure(dice, calls),
        2 => hang(dice, Calls::Reads),
        // A load may take several calls, of which only the later ones fail.
        _ if dice.survey.records.len() > 1 => Fault {
            spared: dice.pick(&[1, 1, 2]),
            ..outage
        },
        _ => failure(dice, Calls::All),
    };
    story.fault(fault).then([Step::Join(LEAD, 0)]);
    match dice.rng.u8(..4) {
        0 => story.then([Step::Wait(dice.between(0.5, 8.0))]),
        1 if dice.variant(6) == 2 => story.then([Step::Wait(OUTWAITS_TIMEOUT)]),
        _ => story.then([Step::Load(LEAD)]),
    };
    if fault.count == u32::MAX || dice.one_in(2) {
        story.then([Step::Heal]);
    }
    dice.play(story, &[LEAD]);
    if let Some(autosave) = autosave.filter(|_| dice.one_in(2)) {
        story.add(Role::Optional, [Step::Wait(autosave + 1.0)]);
    }
}

fn during_play(dice: &mut Dice, story: &mut Story, autosave: Option<f64>) {
    story.arrive(LEAD, 0);
    let calls = dice.pick(&[Calls::Writes, Calls::Writes, Calls::All]);
    let fault = match dice.variant(6) {
        4 => Fault::new(calls, dice.pick(&[Effect::Fail, Effect::LoseReply])).times(1),
        _ if dice.one_in(3) => hang(dice, Calls::Writes),
        _ => failure(dice, calls),
    };
    story.add(Role::Optional, dice.action(LEAD));
    // A game may save after each action, on a timer, or only as the player leaves.
    story.fault(fault).add(Role::Optional, dice.action(LEAD));
    story.add(
        Role::Optional,
        autosave.map(|it| Step::UntilStruck(it + 1.0)),
    );
    story.add(Role::Optional, dice.action(LEAD));
    story.then([Step::Wait(dice.pick(&[0.1, 0.3, 1.2, 2.5]))]);
}
