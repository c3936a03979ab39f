//! Bans, as if `Players.BanningEnabled` were on. The game has one place, and users have no other accounts.

use std::{cell::RefCell, collections::BTreeMap};

use mlua::{Table, Value};

use super::{Behaviour, arguments::integer_in};
use crate::{Call, Departure, Engine, InstanceId, Outcome, Raise, Request, Side};

const MOST_USERS: usize = 50;
const PERMANENT: i64 = -1;

pub const BEHAVIOURS: &[Behaviour] = &[Behaviour {
    methods: &[("BanAsync", ban), ("UnbanAsync", unban)],
    ..Behaviour::of("Players")
}];

/// By user: the Unix time at which the ban ends, and the reason that they are shown.
#[derive(Default)]
struct Bans(RefCell<BTreeMap<i64, (f64, String)>>);

impl Engine {
    /// What a user who may not join is told.
    pub(crate) fn ban_of(&self, user: i64) -> Option<String> {
        let bans = self.universe().state::<Bans>();
        let (end, reason) = bans.0.borrow().get(&user).cloned()?;
        (self.clock.unix_time() < end).then_some(reason)
    }
}

fn config_and_users(call: Call) -> Result<(Table, Vec<i64>), Raise> {
    call.only_on(Side::Server, "Bans can only be changed by the server")?;
    let config = call.dictionary(1)?;
    let users: Option<Vec<i64>> = (config.get::<Vec<Value>>("UserIds").ok())
        .and_then(|ids| ids.iter().map(integer_in).collect());
    match users.filter(|it| (1..=MOST_USERS).contains(&it.len())) {
        Some(users) => Ok((config, users)),
        None => Err(format!("UserIds must be an array of 1 to {MOST_USERS} user ids").into()),
    }
}

fn reason(config: &Table, key: &str, longest: usize) -> Result<String, Raise> {
    let text = config.get::<String>(key).ok();
    text.filter(|it| it.chars().count() <= longest)
        .ok_or_else(|| format!("{key} must be a string of at most {longest} characters").into())
}

fn ban(call: Call, _: InstanceId) -> Outcome {
    let (config, users) = config_and_users(call)?;
    let seconds = match integer_in(&config.get("Duration")?) {
        Some(PERMANENT) => f64::INFINITY,
        Some(seconds) if seconds > 0 => seconds as f64,
        _ => Err("Duration must be a positive number of seconds, or -1")?,
    };
    let shown = reason(&config, "DisplayReason", 400)?;
    reason(&config, "PrivateReason", 1000)?;
    let request = Request::read("Players", "BanAsync").about("", users[0]);
    call.ask(request.writing(), move |engine| {
        let universe = engine.universe();
        let (bans, shown) = (universe.state::<Bans>(), universe.filter(shown));
        for user in users {
            let end = engine.clock.unix_time() + seconds;
            bans.0.borrow_mut().insert(user, (end, shown.clone()));
            for (server, player) in universe.presences(user) {
                let departure = Departure::Kicked(shown.clone());
                server.soon(move |server| server.remove_player(player, departure));
            }
        }
        Ok(Vec::new())
    })
}

fn unban(call: Call, _: InstanceId) -> Outcome {
    let (_, users) = config_and_users(call)?;
    let request = Request::read("Players", "UnbanAsync").about("", users[0]);
    call.ask(request.writing(), move |engine| {
        let bans = engine.universe().state::<Bans>();
        bans.0.borrow_mut().retain(|user, _| !users.contains(user));
        Ok(Vec::new())
    })
}
