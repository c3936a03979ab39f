//! The groups that a visitor belongs to, as Player and GroupService tell of them.

use mlua::Value;

use crate::{Call, Engine, InstanceId, Membership, Outcome, Raise, Request, classes::Behaviour};

pub const BEHAVIOURS: &[Behaviour] = &[
    Behaviour {
        methods: &[
            ("GetRankInGroup", rank),
            ("GetRankInGroupAsync", rank),
            ("GetRoleInGroup", role),
            ("GetRoleInGroupAsync", role),
            ("IsInGroup", is_member),
            ("IsInGroupAsync", is_member),
        ],
        ..Behaviour::of("Player")
    },
    Behaviour {
        methods: &[("GetGroupsAsync", all), ("GetRolesInGroupAsync", roles)],
        ..Behaviour::of("GroupService")
    },
];

type Answer = fn(&Engine, Option<&Membership>) -> Result<Value, Raise>;

fn groups_of(engine: &Engine, user_id: i64) -> Vec<Membership> {
    (engine.universe().visitor(user_id)).map_or(Vec::new(), |it| it.groups.clone())
}

/// The call's first argument is the group's id.
fn look_up(call: Call, user_id: i64, method: &'static str, answer: Answer) -> Outcome {
    let group = call.int64(1)?;
    let request = Request::read("GroupService", method).about(group, user_id);
    call.ask(request, move |engine| {
        let groups = groups_of(engine, user_id);
        Ok(vec![answer(
            engine,
            groups.iter().find(|it| it.id == group),
        )?])
    })
}

fn rank(call: Call, id: InstanceId) -> Outcome {
    look_up(
        call,
        call.engine.user_of(id),
        "GetRankInGroupAsync",
        |_, group| Ok(Value::Number(group.map_or(0.0, |it| it.rank.into()))),
    )
}

fn role(call: Call, id: InstanceId) -> Outcome {
    look_up(
        call,
        call.engine.user_of(id),
        "GetRoleInGroupAsync",
        |engine, group| Ok(engine.text_value(group.map_or("Guest", |it| &it.role))),
    )
}

fn is_member(call: Call, id: InstanceId) -> Outcome {
    look_up(
        call,
        call.engine.user_of(id),
        "IsInGroupAsync",
        |_, group| Ok(Value::Boolean(group.is_some())),
    )
}

fn roles(call: Call, _: InstanceId) -> Outcome {
    look_up(
        call.after_self(),
        call.int64(1)?,
        "GetRolesInGroupAsync",
        |engine, group| {
            let role = group.map(|it| {
                let rank = Value::Number(it.rank.into());
                engine.record([
                    ("Id", rank.clone()),
                    ("Name", engine.text_value(&it.role)),
                    ("Rank", rank),
                ])
            });
            engine.record([
                ("IsMember", Value::Boolean(group.is_some())),
                ("Roles", engine.sequence(role.transpose()?)?),
            ])
        },
    )
}

fn all(call: Call, _: InstanceId) -> Outcome {
    let user_id = call.int64(1)?;
    let request = Request::read("GroupService", "GetGroupsAsync").about("", user_id);
    call.ask(request, move |engine| {
        let entry = |group: &Membership| {
            engine.record([
                ("Name", engine.text_value(&group.name)),
                ("Id", Value::Number(group.id as f64)),
                ("EmblemUrl", engine.text_value("")),
                ("EmblemId", Value::Number(0.0)),
                ("Rank", Value::Number(group.rank.into())),
                ("Role", engine.text_value(&group.role)),
                ("IsPrimary", Value::Boolean(false)),
                ("IsInClan", Value::Boolean(false)),
            ])
        };
        let entries: Result<Vec<_>, _> = groups_of(engine, user_id).iter().map(entry).collect();
        Ok(vec![engine.sequence(entries?)?])
    })
}
