//! Players come and go, while one stays.

use std::collections::BTreeSet;

use super::{Dice, Scenario};
use crate::{
    cast::{LEAD, User},
    judge::{Case, leaks},
    run::Take,
    story::{Action, Role, Step, Story},
    survey::Survey,
};

/// The seconds that what is left behind gets to end. The shortest that a game needs is used.
const COOLINGS: [f64; 4] = [1.5, 11.0, 31.0, 62.0];

/// How many things each player sets off at most.
const MOST_USES: usize = 6;

fn with_cooling(cooling: f64) -> Scenario {
    Scenario::new(leaks::judge, move |dice| tell(dice, cooling))
}

pub fn prepare(survey: &Survey) -> mlua::Result<Result<Scenario, String>> {
    let causes = |scenario: &Scenario, is_patient| -> mlua::Result<BTreeSet<String>> {
        let (story, take) = scenario.story(survey, 0);
        let symptoms =
            Case::new(survey, &story, Take { is_patient, ..take })?.symptoms(leaks::judge)?;
        Ok(symptoms.into_iter().map(|it| it.cause).collect())
    };
    let mut lasting = None;
    for scenario in COOLINGS.map(with_cooling) {
        let found = causes(&scenario, false)?;
        if !found.is_empty() && lasting.is_none() {
            lasting = Some(causes(&scenario, true)?);
        }
        if lasting.as_ref().is_none_or(|it| found.is_subset(it)) {
            return Ok(Ok(scenario));
        }
    }
    Ok(Ok(with_cooling(COOLINGS[0])))
}

fn tell(dice: &mut Dice, cooling: f64) -> Story {
    let survey = dice.survey;
    let mut story = Story::new(survey.has_past() && dice.one_in(2));
    let mut actions: Vec<_> = survey
        .controls
        .iter()
        .map(|it| Action::Use(it.clone(), None))
        .collect();
    actions.extend(survey.actions.iter().cloned());
    actions.extend(survey.products.iter().map(|it| Action::Buy(it.id)));
    dice.rng.shuffle(&mut actions);
    actions.truncate(if dice.variant(4) == 2 { 0 } else { MOST_USES });
    story.arrive(LEAD, 0).add(Role::Rough, [Step::Rush]);
    for first in [2, 5] {
        let users = [first, first + 1, first + 2].map(User);
        if dice.variant(4) == 3 {
            for user in users {
                story.add(Role::Fault, [Step::Join(user, 0)]);
                story.then([Step::Wait(dice.between(0.0, 0.08)), Step::Leave(user)]);
            }
        } else {
            story
                .add(Role::Fault, users.map(|it| Step::Join(it, 0)))
                .then(users.map(Step::Load));
            for action in &actions {
                story.add(Role::Fault, users.map(|it| Step::Act(it, action.clone())));
            }
            story
                .then([Step::Settle, Step::Wait(dice.between(0.2, 1.5))])
                .then(users.map(Step::Leave));
        }
        story.then([Step::Quiet, Step::Census(cooling)]);
    }
    story
}
