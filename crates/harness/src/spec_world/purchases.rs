//! What a player buys.

use conductor_engine::{Call, Outcome, Ware};

use super::{Method, client::Guest};
use crate::driver::Driver;

pub const PURCHASES: &[Method<Guest>] = &[
    ("answerPrompt", |driver, it, call| {
        let (user, accepts) = (it.client.visitor().user_id, call.is_truthy(1));
        let answered = driver.world.universe().answer_prompt(user, accepts);
        answered.ok_or_else(|| call.raise("the game has offered this player nothing"))?;
        it.answered(call)
    }),
    ("buyPass", |driver, it, call| {
        buy(driver, it, call, Ware::Pass)
    }),
    ("buyProduct", |driver, it, call| {
        buy(driver, it, call, Ware::Product)
    }),
    ("replayReceipt", |driver, it, call| {
        let replayed = (driver.world.universe()).replay_receipt(it.client.visitor().user_id);
        replayed.ok_or_else(|| call.raise("this player has bought no product"))?;
        it.answered(call)
    }),
];

fn buy(driver: &Driver, guest: &Guest, call: Call, ware: fn(i64) -> Ware) -> Outcome {
    let user = guest.client.visitor().user_id;
    driver
        .world
        .universe()
        .buy(user, ware(call.number(1)? as i64));
    guest.answered(call)
}
