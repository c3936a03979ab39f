//! `game` and `workspace`.

use super::{Behaviour, Link};
use crate::{Call, Engine, Flow, InstanceId, Outcome, Raise, Side, instance::Stored};

pub const BEHAVIOURS: &[Behaviour] = &[
    Behaviour {
        methods: &[
            ("FindService", |call, id| {
                call.give(call.engine.child_of_class(id, &service_name(call)?))
            }),
            ("GetService", get_service),
        ],
        events: &["ServiceAdded"],
        ..Behaviour::of("ServiceProvider")
    },
    Behaviour {
        methods: &[
            ("BindToClose", |call, _| {
                call.only_on(
                    Side::Server,
                    "BindToClose can only be called on the server.",
                )?;
                call.engine.bind_to_close(call.function(1)?);
                Ok(Flow::Return)
            }),
            ("IsLoaded", |call, _| call.give(call.engine.is_loaded())),
        ],
        events: &["Loaded"],
        links: &[
            Link::computed("RunService", |engine, id| child(engine, id, "RunService")),
            Link::computed("Workspace", |engine, id| child(engine, id, "Workspace")),
            Link::computed("lighting", |engine, id| child(engine, id, "Lighting")),
            Link::computed("workspace", |engine, id| child(engine, id, "Workspace")),
        ],
        defaults: &[
            ("CreatorId", || 0.0.into()),
            ("CreatorType", || Stored::item(0)),
            ("GameId", || 0.0.into()),
            ("JobId", || "".into()),
            ("PlaceId", || 0.0.into()),
            ("PlaceVersion", || 0.0.into()),
            ("PrivateServerId", || "".into()),
            ("PrivateServerOwnerId", || 0.0.into()),
        ],
        ..Behaviour::of("DataModel")
    },
    Behaviour {
        methods: &[("GetServerTimeNow", |call, _| {
            call.give(call.engine.clock.unix_time())
        })],
        links: &[
            Link::computed("DistributedGameTime", |engine, _| {
                Ok(engine.clock.elapsed().into())
            }),
            Link::computed("Terrain", |engine, id| child(engine, id, "Terrain")),
        ],
        events: &["PersistentLoaded"],
        ..Behaviour::of("Workspace")
    },
];

fn child(engine: &Engine, id: InstanceId, class: &str) -> Result<Stored, Raise> {
    Ok(engine.child_of_class(id, class).into())
}

fn service_name(call: Call) -> Result<String, Raise> {
    match call.text(1)? {
        name if conductor_api::is_service(&name) => Ok(name.into_owned()),
        name => Err(format!("'{name}' is not a valid Service name").into()),
    }
}

fn get_service(call: Call, id: InstanceId) -> Outcome {
    let engine = call.engine;
    let known = engine.child_of_class(id, &call.text(1)?);
    if let Some(service) = known.filter(|it| engine.store.borrow()[*it].parent_locked) {
        return call.give(service);
    }
    let name = call.text(1)?;
    if !conductor_api::is_service(&name) && crate::instance::Class::named(&name).is_some() {
        return call.give(mlua::Value::Nil);
    }
    let service = engine.provide(id, &service_name(call)?);
    engine.fire_event(id, "ServiceAdded", || vec![engine.instance_value(service)]);
    call.give(service)
}
