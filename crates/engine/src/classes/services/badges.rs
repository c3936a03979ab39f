//! BadgeService. Every id is a badge of this game.

use std::{cell::RefCell, collections::BTreeSet};

use mlua::Value;

use super::{Behaviour, arguments::integer_in};
use crate::{Call, InstanceId, Outcome, Request, Side, Universe};

/// For `CheckUserBadgesAsync`.
const BATCH: usize = 10;

pub const BEHAVIOURS: &[Behaviour] = &[Behaviour {
    methods: &[
        ("AwardBadge", award),
        ("AwardBadgeAsync", award),
        ("CheckUserBadgesAsync", check),
        ("GetBadgeInfoAsync", get_info),
        ("UserHasBadge", has),
        ("UserHasBadgeAsync", has),
    ],
    ..Behaviour::of("BadgeService")
}];

/// Users with their badges.
#[derive(Default)]
struct Awards(RefCell<BTreeSet<(i64, i64)>>);

impl Universe {
    /// Whether the badge is new to the user.
    pub fn award_badge(&self, user: i64, badge: i64) -> bool {
        self.state::<Awards>().0.borrow_mut().insert((user, badge))
    }

    pub fn has_badge(&self, user: i64, badge: i64) -> bool {
        self.state::<Awards>().0.borrow().contains(&(user, badge))
    }
}

fn award(call: Call, _: InstanceId) -> Outcome {
    call.only_on(Side::Server, "Badges can only be awarded by the server")?;
    let (user, badge) = (call.int64(1)?, call.int64(2)?);
    let is_here = call.engine.player_with_user_id(user).is_some();
    let request = Request::read("BadgeService", "AwardBadgeAsync").about(badge, user);
    call.ask(request.writing(), move |engine| {
        Ok(vec![Value::Boolean(
            is_here && engine.universe().award_badge(user, badge),
        )])
    })
}

fn has(call: Call, _: InstanceId) -> Outcome {
    let (user, badge) = (call.int64(1)?, call.int64(2)?);
    let request = Request::read("BadgeService", "UserHasBadgeAsync").about(badge, user);
    call.ask(request, move |engine| {
        Ok(vec![Value::Boolean(
            engine.universe().has_badge(user, badge),
        )])
    })
}

fn check(call: Call, _: InstanceId) -> Outcome {
    let (user, mut badges) = (call.int64(1)?, call.array(2)?);
    if badges.len() > BATCH {
        return Err(format!("CheckUserBadgesAsync takes at most {BATCH} badges").into());
    }
    let request = Request::read("BadgeService", "CheckUserBadgesAsync").about("", user);
    call.ask(request, move |engine| {
        badges.retain(|it| integer_in(it).is_some_and(|it| engine.universe().has_badge(user, it)));
        Ok(vec![engine.sequence(badges)?])
    })
}

fn get_info(call: Call, _: InstanceId) -> Outcome {
    let badge = call.int64(1)?;
    let request = Request::read("BadgeService", "GetBadgeInfoAsync").about(badge, "");
    call.ask(request, move |engine| {
        Ok(vec![engine.record([
            ("Description", engine.text_value("")),
            ("IconImageId", Value::Number(0.0)),
            ("IsEnabled", Value::Boolean(true)),
            ("Name", engine.text_value(&format!("Badge {badge}"))),
        ])?])
    })
}
