//! Players are there before or during the boot.

use super::{Dice, Scenario};
use crate::{
    cast::User,
    judge::arrival,
    story::{Role, Step, Story},
    survey::Survey,
};

/// In seconds: from the boot to a later player's joining, and the longest that both are watched.
const LATER: f64 = 1.5;
const LONGEST_WATCH: f64 = 130.0;

pub fn prepare(survey: &Survey) -> mlua::Result<Result<Scenario, String>> {
    let caveat = (!survey.serves_players)
        .then(|| "the game was not seen to do anything for a player who joins".to_owned());
    Ok(Ok(Scenario {
        caveat,
        ..Scenario::new(arrival::judge, tell)
    }))
}

fn tell(dice: &mut Dice) -> Story {
    let survey = dice.survey;
    let mut story = Story::new(survey.has_past() && dice.one_in(2));
    let users: Vec<_> = (1..=dice.pick(&[1, 1, 2, 3])).map(User).collect();
    story.then([Step::Host(0)]);
    if dice.variant(3) == 0 {
        story.add(Role::Rough, users.iter().map(|it| Step::Intrude(*it, 0)));
        // By then their characters are there too.
        story.then([Step::Wait(dice.pick(&[0.0, 0.6])), Step::Start(0)]);
    } else {
        let moment = match dice.variant(3) == 1 && !survey.boot.moments.is_empty() {
            true => dice.pick(&survey.boot.moments) + dice.between(-0.6, 0.1),
            false => dice.between(0.0, survey.boot.seconds),
        };
        story
            .then([Step::Start(0)])
            .add(Role::Rough, [Step::Until(moment)]);
        for user in &users {
            story.add(
                Role::Rough,
                [Step::Intrude(*user, 0), Step::Wait(dice.between(0.0, 0.1))],
            );
        }
    }
    let later = survey.boot.seconds + LATER;
    story.then([Step::Until(later)]);
    story.add(Role::Calm, users.iter().map(|it| Step::Intrude(*it, 0)));
    story.then([
        Step::Until(later + survey.load + watch(dice, later)),
        Step::Linger,
    ]);
    story
        .then(users.iter().map(|it| Step::Leave(*it)))
        .then([Step::Quiet]);
    story
}

/// Long enough for an income that is missing or doubled to stand out from the head start.
fn watch(dice: &mut Dice, head_start: f64) -> f64 {
    let timed = (dice.survey.norms.values()).filter(|it| it.rate > 0.0 && !it.is_erratic);
    let period = timed.map(|it| it.step / it.rate).reduce(f64::min);
    let seconds = period.map(|it| (4.0 * it + 2.0 * head_start).min(LONGEST_WATCH));
    seconds.filter(|it| dice.affords(*it)).unwrap_or(0.5)
}
