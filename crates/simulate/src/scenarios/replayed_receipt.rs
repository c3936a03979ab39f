//! A receipt comes again: later, at once, on another server, after a failed save.

use super::{Dice, Scenario, failing_store::failure};
use crate::{
    cast::LEAD,
    fault::{Calls, Effect, Fault},
    judge::receipts,
    story::{Action, Role, Step, Story},
    survey::Survey,
};

/// In seconds. A handler may try its save several times, give up, and confirm all the same.
const OUTWAITS_RETRIES: f64 = 65.0;

pub fn prepare(survey: &Survey) -> mlua::Result<Result<Scenario, String>> {
    Ok(
        match (
            survey.receipt_handlers.is_empty(),
            survey.products.is_empty(),
        ) {
            (true, _) => Err("the game sets no receipt handler".to_owned()),
            (_, true) => {
                Err("no product id in the game's code was seen to grant anything".to_owned())
            }
            _ => Ok(Scenario::new(receipts::judge, tell)),
        },
    )
}

fn tell(dice: &mut Dice) -> Story {
    let survey = dice.survey;
    let product = &survey.products[dice.rng.usize(..survey.products.len())];
    let (id, mut story) = (product.id, Story::new(product.has_past));
    let buy = Step::Act(LEAD, Action::Buy(id));
    // A daily reward or offline earnings would hide a grant, so they are collected beforehand.
    if (product.grants.iter()).any(|it| survey.norm(&it.path).gain > it.usual_gain) {
        story.arrive(LEAD, 0).depart(LEAD);
    }
    let unrecorded = Fault::new(Calls::Confirmations, Effect::Fail).times(1);
    let slow = Fault::new(
        dice.pick(&[Calls::All, Calls::Writes]),
        Effect::Slow(dice.delay()),
    );
    let mut next_server = dice.rng.usize(0..=1);
    if dice.variant(7) == 6 {
        // It is waiting as they join, and comes before their data has loaded.
        story.then([Step::Start(0), Step::Until(survey.boot.seconds)]);
        story.fault(Fault {
            calls: dice.pick(&[Calls::All, Calls::Reads]),
            ..slow
        });
        story.add(Role::Rough, [Step::BuyOutside(LEAD, id)]);
        if dice.variant(14) == 13 {
            story
                .then([Step::Join(LEAD, 0)])
                .add(Role::Rough, [Step::Wait(0.4)]);
            story.add(Role::Calm, [Step::Load(LEAD)]).depart(LEAD);
        }
        story.arrive(LEAD, 0);
        story.add(Role::Calm, [buy.clone()]);
    } else {
        story.arrive(LEAD, 0);
    }
    match dice.variant(7) {
        0 | 1 => {
            story
                .fault(unrecorded.times(dice.pick(&[1, 1, 2])))
                .then([buy.clone(), Step::Settle]);
            again(dice, &mut story, buy);
        }
        2 => {
            story
                .fault(slow)
                .then([buy.clone()])
                .add(Role::Rough, [Step::Wait(dice.between(0.0, 0.6))]);
            story.add(Role::Calm, [Step::Settle]);
            match dice.one_in(3) {
                true => story.then([buy]),
                false => story.add(Role::Fault, [Step::Prompt(LEAD)]),
            };
        }
        3 => {
            story
                .then([Step::Start(1), Step::Wait(survey.boot.seconds)])
                .fault(slow.on(0))
                .then([buy]);
            story
                .add(Role::Rough, [Step::Wait(dice.between(0.2, 0.6))])
                .add(Role::Calm, [Step::Settle]);
            story
                .then([Step::Leave(LEAD), Step::Wait(0.5)])
                .add(Role::Calm, [Step::Quiet])
                .arrive(LEAD, 1);
        }
        4 => {
            let calls = dice.pick(&[Calls::Writes, Calls::Writes, Calls::All]);
            let fault = Fault {
                spared: dice.pick(&[0, 0, 1]),
                ..failure(dice, calls)
            };
            story.fault(fault.lasting(fault.seconds.min(15.0))).then([
                buy.clone(),
                Step::Settle,
                Step::Heal,
            ]);
            again(dice, &mut story, buy);
        }
        5 => {
            // The store fails, at once or just after the handler returns, until this server has closed.
            let outage = Fault::new(Calls::Writes, Effect::Fail).on(0);
            match dice.variant(21) / 7 {
                1 => story.then([buy, Step::Settle]).fault(outage),
                turn => {
                    story
                        .fault(outage)
                        .then([buy, Step::Wait(2.0)])
                        .add(Role::Calm, [Step::Settle]);
                    story.add(Role::Fault, [Step::Prompt(LEAD), Step::Wait(1.0)]);
                    story.add(
                        Role::Fault,
                        (turn == 0).then_some(Step::Wait(OUTWAITS_RETRIES)),
                    )
                }
            };
            story
                .then([Step::Leave(LEAD)])
                .add(Role::Calm, [Step::Quiet]);
            story.then([Step::Close(0, true), Step::NextHour]);
            next_server = 1;
        }
        _ => {}
    }
    story
        .then([Step::Settle, Step::Heal])
        .depart(LEAD)
        .arrive(LEAD, next_server);
    // The receipt that came as they joined may have been put off, as their data had not loaded.
    story.add(Role::Fault, [Step::Prompt(LEAD)]);
    story.then([Step::Settle, Step::Wait(0.3)]).depart(LEAD);
    story
}

/// Roblox brings an unresolved receipt again at the next prompt or purchase, or else at the next join.
fn again(dice: &mut Dice, story: &mut Story, buy: Step) {
    match dice.rng.u8(..4) {
        0 => story.add(Role::Fault, [Step::Prompt(LEAD)]),
        // The look for its id may fail.
        3 => (story.fault(Fault::new(Calls::Reads, Effect::Fail).times(1)))
            .add(Role::Fault, [Step::Prompt(LEAD)]),
        1 => story.add(Role::Optional, [buy]),
        _ => story,
    };
}
