//! The server closes with players in it.

use super::{Dice, Scenario, lacks_data, lacks_progress};
use crate::{
    cast::User,
    fault::{Calls, Effect, Fault},
    judge::progress,
    story::{Role, Step, Story},
    survey::Survey,
};

/// The seconds that a call takes. Several in a row for each player still fit in Roblox's thirty.
const DELAYS: [f64; 4] = [0.5, 1.5, 3.0, 4.0];

/// So many that saving one after another takes too long.
const CROWD: u8 = 16;

pub fn prepare(survey: &Survey) -> mlua::Result<Result<Scenario, String>> {
    let scenario = Scenario {
        caveat: lacks_progress(survey),
        ..Scenario::new(progress::at_shutdown, tell)
    };
    Ok(lacks_data(survey).map_or(Ok(scenario), Err))
}

fn tell(dice: &mut Dice) -> Story {
    let mut story = Story::new(true);
    let count = if dice.variant(5) == 4 {
        CROWD
    } else {
        dice.pick(&[1, 1, 2, 4])
    };
    let users: Vec<_> = (1..=count).map(User).collect();
    story.add(Role::Optional, users.iter().map(|it| Step::Join(*it, 0)));
    story.then(users.iter().map(|it| Step::Load(*it)));
    dice.play(&mut story, &users);
    let delays = if count == CROWD {
        &DELAYS[2..]
    } else {
        &DELAYS[..]
    };
    if dice.variant(5) != 0 {
        story.fault(Fault::new(Calls::All, Effect::Slow(dice.pick(delays))));
    }
    story
        .add(Role::Calm, users.iter().map(|it| Step::Leave(*it)))
        .add(Role::Calm, [Step::Quiet]);
    story.add(Role::Rough, users.iter().map(|_| Step::Wait(1.0 / 60.0)));
    // One has only just left, or only just come.
    match dice.rng.u8(..4) {
        0 => story.add(Role::Fault, [Step::Leave(users[0])]),
        1 => story.add(Role::Fault, [Step::Join(User(count + 1), 0)]),
        _ => &mut story,
    };
    story.add(
        Role::Rough,
        [
            Step::Wait(dice.between(0.05, 0.3)),
            Step::Close(0, dice.variant(2) == 0),
        ],
    );
    story
}
