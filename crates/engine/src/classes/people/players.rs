//! The Players service. Of Roblox's users, it knows those who have joined a server of the game.

use std::rc::Rc;

use mlua::Value;

use super::{
    rig::{self, R6, R15},
    teams,
};
use crate::{
    Call, Engine, InstanceId, Outcome, Raise, Request, Side, Visitor,
    classes::{Behaviour, Link, gui::preview},
    instance::Stored,
};

pub const BEHAVIOURS: &[Behaviour] = &[Behaviour {
    methods: &[
        ("CreateHumanoidModelFromDescription", model_from_description),
        (
            "CreateHumanoidModelFromDescriptionAsync",
            model_from_description,
        ),
        ("CreateHumanoidModelFromUserId", model_from_user),
        ("CreateHumanoidModelFromUserIdAsync", model_from_user),
        ("GetHumanoidDescriptionFromUserId", description),
        ("GetHumanoidDescriptionFromUserIdAsync", description),
        ("GetNameFromUserIdAsync", |call, _| {
            let user_id = call.int64(1)?;
            let user = known(call, |it| it.user_id == user_id)?;
            call.give(user.name.as_str())
        }),
        ("GetPlayerByUserId", |call, _| {
            call.give(call.engine.player_with_user_id(call.int64(1)?))
        }),
        ("GetPlayerFromCharacter", |call, _| {
            call.give(
                call.optional_instance(1)?
                    .and_then(|it| call.engine.player_of(it)),
            )
        }),
        ("GetPlayers", |call, _| {
            call.engine.joined("Players:GetPlayers")?;
            call.give(call.engine.players())
        }),
        ("GetUserIdFromNameAsync", |call, _| {
            let name = call.text(1)?;
            call.give(known(call, |it| it.name.eq_ignore_ascii_case(&name))?.user_id as f64)
        }),
        ("GetUserThumbnailAsync", thumbnail),
    ],
    links: &[
        Link::computed("LocalPlayer", local_player),
        Link::computed("localPlayer", local_player),
        Link::computed("NumPlayers", |engine, _| {
            Ok((engine.players().len() as f64).into())
        }),
    ],
    events: &["PlayerAdded", "PlayerRemoving"],
    ..Behaviour::of("Players")
}];

impl Engine {
    /// Fails on a client that has no server, where no answer about `what` would be true.
    pub(crate) fn joined(&self, what: &str) -> Result<(), Raise> {
        match self.side == Side::Client && self.own_seat().is_none() {
            true => Err(self.not_simulated(&format!("{what} on a client with no server"))),
            false => Ok(()),
        }
    }

    pub(crate) fn character_of(&self, player: InstanceId) -> Option<InstanceId> {
        self.kept_as(player, "Character")?.as_instance()
    }

    pub(crate) fn player_of(&self, character: InstanceId) -> Option<InstanceId> {
        (self.players().into_iter()).find(|it| self.character_of(*it) == Some(character))
    }
}

/// On a client, where a Player arrives like any other instance.
pub fn on_move(client: &Engine, id: InstanceId, _: Option<InstanceId>) {
    if client.class_of(id).name != "Player" {
        return;
    }
    match client.parent_of(id) {
        Some(players) => {
            client.fire_event(players, "PlayerAdded", || vec![client.instance_value(id)]);
            teams::announce(client, id);
        }
        None => teams::resign(client, id),
    }
}

fn local_player(engine: &Engine, _: InstanceId) -> Result<Stored, Raise> {
    if preview::of(engine).is_none() {
        engine.joined("Players.LocalPlayer")?;
    }
    Ok(engine.local_player().into())
}

fn known(call: Call, test: impl Fn(&Visitor) -> bool) -> Result<Rc<Visitor>, Raise> {
    let found = (call.engine.universe().visitors().into_iter()).find(|it| test(it));
    found.ok_or_else(|| {
        call.engine
            .not_simulated("Looking up a user who has not joined")
    })
}

fn thumbnail(call: Call, _: InstanceId) -> Outcome {
    let user_id = call.int64(1)?;
    let kind = match call.item_of(2, "ThumbnailType")?.name() {
        "HeadShot" => "AvatarHeadShot",
        "AvatarBust" => "AvatarBust",
        _ => "Avatar",
    };
    let size = call.item_of(3, "ThumbnailSize")?.name();
    let size = size.trim_start_matches("Size").replace('x', "&h=");
    let request = Request::read("Players", "GetUserThumbnailAsync").about("", user_id);
    call.ask(request, move |engine| {
        let uri = format!("rbxthumb://type={kind}&id={user_id}&w={size}");
        Ok(vec![engine.text_value(&uri), Value::Boolean(true)])
    })
}

/// Every user wears the default avatar.
fn description(call: Call, _: InstanceId) -> Outcome {
    let request = Request::read("Players", "GetHumanoidDescriptionFromUserIdAsync");
    call.ask(request.about("", call.number(1)?), |engine| {
        Ok(vec![
            engine.instance_value(engine.create("HumanoidDescription")),
        ])
    })
}

fn model_from_user(call: Call, _: InstanceId) -> Outcome {
    let request = Request::read("Players", "CreateHumanoidModelFromUserIdAsync");
    call.ask(request.about("", call.number(1)?), |engine| {
        Ok(vec![engine.instance_value(rig::build(engine, &R15)?)])
    })
}

fn model_from_description(call: Call, _: InstanceId) -> Outcome {
    let (engine, description) = (call.engine, call.instance(1)?);
    let is_r6 = call.item_of(2, "HumanoidRigType")?.name() == "R6";
    let model = rig::build(engine, if is_r6 { &R6 } else { &R15 })?;
    super::humanoid::wear(engine, engine.provide(model, "Humanoid"), description)?;
    call.give(model)
}
