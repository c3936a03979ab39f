//! A Player's account and connection.

use mlua::Value;

use crate::{
    Call, Departure, Engine, FRAMES_PER_SECOND, Flow, InstanceId, Outcome, Raise, Request, Side,
    classes::{Behaviour, Link, placement::cframe_of},
    instance::Stored,
};

/// What a Player takes from StarterPlayer, where it has the same name unless a second is given.
const INHERITED: [(&str, &str); 12] = [
    ("AutoJumpEnabled", ""),
    ("CameraMaxZoomDistance", ""),
    ("CameraMinZoomDistance", ""),
    ("CameraMode", ""),
    ("CanLoadCharacterAppearance", "LoadCharacterAppearance"),
    ("DevCameraOcclusionMode", ""),
    ("DevComputerCameraMode", "DevComputerCameraMovementMode"),
    ("DevComputerMovementMode", ""),
    ("DevEnableMouseLock", "EnableMouseLockOption"),
    ("DevTouchCameraMode", "DevTouchCameraMovementMode"),
    ("DevTouchMovementMode", ""),
    ("HealthDisplayDistance", ""),
];

pub const BEHAVIOURS: &[Behaviour] = &[Behaviour {
    methods: &[
        ("Destroy", |call, id| {
            call.engine
                .remove_player(id, Departure::Kicked(String::new()));
            call.give(call.engine.destroy(id)?)
        }),
        ("DistanceFromCharacter", distance),
        ("GetJoinData", join_data),
        ("GetNetworkPing", |call, id| {
            let seat = call.engine.seat_of(id).or(call.engine.own_seat());
            call.give(seat.map_or(0.0, |it| 2.0 * it.latency as f64 / FRAMES_PER_SECOND))
        }),
        ("IsFriendsWith", is_friend),
        ("IsFriendsWithAsync", is_friend),
        ("IsVerified", |call, _| call.give(false)),
        ("Kick", kick),
        // Only a test streams anything out, so what is asked for is already there.
        ("RequestStreamAroundAsync", |call, _| {
            call.ask(Request::read("Player", "RequestStreamAroundAsync"), |_| {
                Ok(Vec::new())
            })
        }),
    ],
    links: &[Link::computed("userId", |engine, id| {
        engine.get(id, "UserId")
    })],
    defaults: &[
        ("AccountAge", || 365.0.into()),
        ("FollowUserId", || 0.0.into()),
        ("GameplayPaused", || false.into()),
        ("HasRobloxSubscription", || false.into()),
        ("HasVerifiedBadge", || false.into()),
        ("LocaleId", || "en-us".into()),
        ("MembershipType", || Stored::item(0)),
        ("NameDisplayDistance", || 100.0.into()),
        ("PartyId", || "".into()),
    ],
    ..Behaviour::of("Player")
}];

impl Engine {
    /// Gives a new Player what it has before `PlayerAdded`.
    pub(crate) fn furnish(&self, player: InstanceId) -> Result<(), Raise> {
        let starter = self.service("StarterPlayer");
        for (name, other) in INHERITED {
            let value = self.get(starter, if other.is_empty() { name } else { other })?;
            self.keep(player, name, value)?;
        }
        self.keep(player, "CharacterAppearanceId", self.get(player, "UserId")?)?;
        for class in ["PlayerGui", "StarterGear", "Backpack"] {
            self.provide(player, class);
        }
        Ok(())
    }
}

fn kick(call: Call, id: InstanceId) -> Outcome {
    let engine = call.engine;
    let message = (!call.is_nil(1)).then(|| call.text(1)).transpose()?;
    let departure = Departure::Kicked(message.unwrap_or_default().into_owned());
    engine.note_kick(id);
    match engine.side {
        Side::Server => engine.soon(move |server| server.remove_player(id, departure)),
        Side::Client if engine.local_player() == Some(id) => {
            engine.tell_server(|server, player| server.remove_player(player, departure));
        }
        Side::Client => Err("Cannot kick a non-local Player from a LocalScript")?,
    }
    Ok(Flow::Return)
}

fn join_data(call: Call, id: InstanceId) -> Outcome {
    let engine = call.engine;
    let mut fields = vec![("LaunchData", engine.text_value(""))];
    if let Some(teleport) = engine.universe().last_teleport(engine.user_of(id)) {
        fields.push((
            "SourcePlaceId",
            engine.stored_value(&engine.get(engine.game(), "PlaceId")?),
        ));
        fields.push((
            "TeleportData",
            engine.parse_json(&teleport.data).unwrap_or_default(),
        ));
    }
    call.give(engine.record(fields)?)
}

fn distance(call: Call, id: InstanceId) -> Outcome {
    let (engine, point) = (call.engine, call.datatype(1, "Vector3")?);
    let head = (engine.character_of(id)).and_then(|it| engine.child_named(it, "Head"));
    let head = head.map(|it| cframe_of(engine, it, "CFrame")).transpose()?;
    call.give(f64::from(
        head.map_or(0.0, |it| it.position.distance(point)),
    ))
}

fn is_friend(call: Call, id: InstanceId) -> Outcome {
    let (own, other) = (call.engine.visitor_of(id), call.int64(1)?);
    let theirs = call.engine.universe().visitor(other);
    let are_friends = own.is_some_and(|own| {
        own.friends.contains(&other) || theirs.is_some_and(|it| it.friends.contains(&own.user_id))
    });
    let request = Request::read("Player", "IsFriendsWithAsync").about("", other);
    call.ask(request, move |_| Ok(vec![Value::Boolean(are_friends)]))
}
