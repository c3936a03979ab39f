//! With slow stores and two servers, a player leaves mid-load, rejoins, or hops.

use super::{Dice, Scenario, lacks_data, lacks_progress};
use crate::{
    cast::LEAD,
    extension::Kind,
    fault::{Calls, Effect, Fault},
    judge::progress,
    story::{Role, Step, Story},
    survey::Survey,
};

/// In seconds, from leaving one server to being on the next.
const GAPS: [f64; 4] = [0.2, 0.5, 1.0, 2.5];

type Prepared = mlua::Result<Result<Scenario, String>>;

pub fn leave_mid_load(survey: &Survey) -> Prepared {
    let scenario = Scenario::new(progress::between_sessions, tell_mid_load);
    Ok(lacks_sessions(survey).map_or(Ok(scenario), Err))
}

pub fn rejoin(survey: &Survey) -> Prepared {
    returning(survey, [0, 0, 0])
}

pub fn server_hop(survey: &Survey) -> Prepared {
    returning(survey, [0, 1, 0])
}

fn returning(survey: &Survey, servers: [usize; 3]) -> Prepared {
    let scenario = Scenario {
        caveat: lacks_progress(survey).filter(|_| survey.products.is_empty()),
        ..Scenario::new(progress::between_sessions, move |dice| {
            tell_return(dice, servers)
        })
    };
    Ok(lacks_sessions(survey).map_or(Ok(scenario), Err))
}

/// A lock can be judged even where no progress can.
fn lacks_sessions(survey: &Survey) -> Option<String> {
    let has_lock = survey.locks_out || survey.norms.values().any(|it| it.is_lock);
    lacks_data(survey).filter(|_| !has_lock)
}

/// A server costs even when it is idle, so one that only the last visit needs starts then.
fn open(dice: &Dice, has_past: bool, servers: &[usize]) -> Story {
    let mut story = Story::new(has_past && dice.survey.has_past());
    story.then(servers.iter().map(|it| Step::Start(*it)));
    story.then([Step::Until(dice.survey.boot.seconds)]);
    story
}

/// Once all is over, the player comes back to a server that they were not last on.
fn probe(dice: &mut Dice, story: &mut Story, last_server: usize, may_outstay: bool) {
    story
        .then([Step::Quiet, Step::Heal])
        .arrive(LEAD, 1 - last_server);
    if !(may_outstay && dice.one_in(3)) {
        story.depart(LEAD);
        return;
    }
    // The last server may still have a session, which it saves on a timer or as it closes.
    dice.play(story, &[LEAD]);
    let autosave = dice.survey.autosave.filter(|it| dice.affords(*it));
    story
        .depart(LEAD)
        .add(Role::Fault, autosave.map(|it| Step::Wait(it + 1.0)));
    story.add(Role::Fault, [Step::Close(last_server, true)]);
}

/// A few writes fail, in a game that has asked for that.
fn flaky(dice: &mut Dice) -> Option<Fault> {
    let is_wanted = dice.survey.own.iter().any(|it| it.kind == Kind::Flakiness);
    (is_wanted && dice.one_in(3)).then(|| {
        let effect = dice.pick(&[Effect::Fail, Effect::LoseReply]);
        Fault::new(Calls::Writes, effect).times(dice.pick(&[1, 2, 3]))
    })
}

fn cut_short(dice: &mut Dice, story: &mut Story, delay: f64) {
    let stay = dice.between(0.0, 1.0) * dice.pick(&[0.2, delay, delay, delay + dice.survey.load]);
    story
        .add(Role::Rough, [Step::Wait(stay)])
        .add(Role::Calm, [Step::Load(LEAD)]);
}

fn tell_mid_load(dice: &mut Dice) -> Story {
    let (mut story, delay) = (open(dice, dice.variant(5) != 4, &[0]), dice.delay());
    let slow = Fault::new(dice.pick(&[Calls::All, Calls::Reads]), Effect::Slow(delay));
    story.fault(flaky(dice).unwrap_or(slow));
    story.then([Step::Join(LEAD, 0)]);
    cut_short(dice, &mut story, delay);
    story.then([Step::Leave(LEAD)]);
    probe(dice, &mut story, 0, true);
    story
}

fn tell_return(dice: &mut Dice, servers: [usize; 3]) -> Story {
    let (mut story, delay) = (open(dice, true, &servers), dice.delay());
    let slow = Fault::new(
        dice.pick(&[Calls::Writes, Calls::Writes, Calls::All]),
        Effect::Slow(delay),
    );
    let slow = dice.pick(&[slow, slow.on(0), slow.on(0).times(1)]);
    let slow = flaky(dice).unwrap_or(slow);
    let visits = if dice.variant(3) == 2 { 3 } else { 2 };
    if dice.variant(5) == 4 {
        story
            .fault(Fault {
                calls: Calls::All,
                ..slow
            })
            .then([Step::Join(LEAD, 0)]);
        cut_short(dice, &mut story, delay);
    } else {
        story.arrive(LEAD, 0);
        dice.play(&mut story, &[LEAD]);
        // A server answers a second read from its cache for four seconds.
        story
            .add(Role::Optional, dice.one_in(2).then_some(Step::Wait(4.0)))
            .fault(slow);
    }
    for server in &servers[1..visits] {
        story
            .then([Step::Leave(LEAD)])
            .add(Role::Calm, [Step::Quiet]);
        story.then([Step::Wait(dice.pick(&GAPS)), Step::Join(LEAD, *server)]);
        match dice.one_in(4) {
            true => cut_short(dice, &mut story, delay),
            false => {
                story.then([Step::Load(LEAD)]);
                story.add(Role::Optional, dice.one_in(2).then_some(Step::Wait(delay)));
                if !dice.one_in(3) {
                    dice.play(&mut story, &[LEAD]);
                }
            }
        }
    }
    story.then([Step::Leave(LEAD)]);
    probe(dice, &mut story, servers[visits - 1], servers.contains(&1));
    story
}
