//! The text filter and chat permissions. Everyone may chat, and only a test's words are blocked.

use std::cell::RefCell;

use mlua::Value;

use super::Behaviour;
use crate::{Call, InstanceId, Outcome, Request, Side, Universe};

pub const BEHAVIOURS: &[Behaviour] = &[
    Behaviour {
        methods: &[("FilterStringAsync", filter)],
        ..Behaviour::of("TextService")
    },
    Behaviour {
        methods: &[
            ("GetChatForUserAsync", for_user),
            ("GetNonChatStringForBroadcastAsync", filtered),
            ("GetNonChatStringForUserAsync", for_user),
        ],
        ..Behaviour::of("TextFilterResult")
    },
    Behaviour {
        methods: &[
            ("CanUserChatAsync", |call, _| may_chat(call, 1)),
            ("CanUsersChatAsync", |call, _| may_chat(call, 2)),
            ("FilterStringAsync", |call, _| filter_between(call, 2)),
            ("FilterStringForBroadcast", |call, _| {
                filter_between(call, 1)
            }),
        ],
        ..Behaviour::of("Chat")
    },
    Behaviour {
        methods: &[
            ("CanUserChatAsync", |call, _| may_chat(call, 1)),
            ("CanUsersChatAsync", |call, _| may_chat(call, 2)),
            ("CanUsersDirectChatAsync", |call, _| {
                let (user, others) = (call.present_user(1)?, call.array(2)?);
                let request = Request::read("TextChatService", "CanUsersDirectChatAsync");
                call.ask(request.about("", user), |engine| {
                    Ok(vec![engine.sequence(others)?])
                })
            }),
        ],
        ..Behaviour::of("TextChatService")
    },
];

#[derive(Default)]
struct Blocked(RefCell<Vec<String>>);

struct Filtered(String);

impl Universe {
    /// The filter then shows it as `#` signs.
    pub fn block_word(&self, word: &str) {
        self.state::<Blocked>().0.borrow_mut().push(word.to_owned());
    }

    pub(super) fn filter(&self, text: String) -> String {
        let blocked = self.state::<Blocked>();
        let hide =
            |text: String, word: &String| text.replace(word, &"#".repeat(word.chars().count()));
        blocked.0.borrow().iter().fold(text, hide)
    }
}

fn filter(call: Call, _: InstanceId) -> Outcome {
    call.only_on(
        Side::Server,
        "FilterStringAsync can only be called on the server",
    )?;
    let (text, author) = (call.string(1)?, call.present_user(2)?);
    call.ask(
        Request::read("TextService", "FilterStringAsync").about("", author),
        |engine| {
            let filtered = Filtered(engine.universe().filter(text));
            Ok(vec![engine.instance_value(
                engine.back(engine.create("TextFilterResult"), filtered),
            )])
        },
    )
}

fn for_user(call: Call, id: InstanceId) -> Outcome {
    call.int64(1)?;
    filtered(call, id)
}

fn filtered(call: Call, id: InstanceId) -> Outcome {
    let text = call.engine.backing::<Filtered>(id)?;
    let request = Request::read("TextService", "GetNonChatStringForBroadcastAsync");
    call.ask(request, move |engine| Ok(vec![engine.text_value(&text.0)]))
}

fn filter_between(call: Call, players: usize) -> Outcome {
    let text = call.string(1)?;
    (1..=players).try_for_each(|it| call.instance_of_class(it + 1, "Player").map(drop))?;
    call.ask(Request::read("Chat", "FilterStringAsync"), |engine| {
        Ok(vec![engine.text_value(&engine.universe().filter(text))])
    })
}

fn may_chat(call: Call, users: usize) -> Outcome {
    (1..=users).try_for_each(|it| call.present_user(it).map(drop))?;
    call.ask(Request::read("TextChatService", "CanUserChatAsync"), |_| {
        Ok(vec![Value::Boolean(true)])
    })
}
