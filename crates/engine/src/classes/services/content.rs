//! ContentProvider. Nothing is downloaded, and every asset counts as found.

use mlua::Value;
use rbx_types::{Variant, VariantType};

use super::{Behaviour, objects::item};
use crate::{
    Call, Engine, InstanceId, Outcome, Request,
    instance::{Kind, Stored},
};

pub const BEHAVIOURS: &[Behaviour] = &[Behaviour {
    methods: &[
        ("GetAssetFetchStatus", |call, _| {
            let status = item(
                "AssetFetchStatus",
                if call.text(1)?.is_empty() {
                    "None"
                } else {
                    "Success"
                },
            );
            call.give(conductor_datatypes::create(call.engine.lua(), status)?)
        }),
        ("Preload", |call, _| call.give(call.text(1).map(drop)?)),
        ("PreloadAsync", preload),
    ],
    defaults: &[("RequestQueueSize", || 0.0.into())],
    ..Behaviour::of("ContentProvider")
}];

fn preload(call: Call, _: InstanceId) -> Outcome {
    let items = call.array(1)?;
    let callback = (!call.is_nil(2)).then(|| call.handler(2)).transpose()?;
    call.ask(
        Request::read("ContentProvider", "PreloadAsync"),
        move |engine| {
            if let Some(callback) = callback {
                for asset in items.iter().flat_map(|it| assets_of(engine, it)) {
                    let status = engine.enum_value("AssetFetchStatus", "Success");
                    engine.spawn(callback.clone(), &[engine.text_value(&asset), status]);
                }
            }
            Ok(Vec::new())
        },
    )
}

/// An instance has those of its descendants too.
fn assets_of(engine: &Engine, item: &Value) -> Vec<String> {
    let Some(root) = engine.instance_in(item) else {
        return item
            .as_string()
            .iter()
            .map(|it| it.to_string_lossy())
            .collect();
    };
    let mut assets = Vec::new();
    for id in engine.subtree_of(root) {
        for (slot, value) in &engine.store.borrow()[id].values {
            let kind = engine
                .class_of(id)
                .property_at(*slot)
                .map(|it| it.facts().kind);
            assets.extend(match (value, kind) {
                (Stored::Data(Variant::Content(it)), _) => it.as_uri().map(str::to_owned),
                (Stored::Data(Variant::String(uri)), Some(Kind::Data(VariantType::ContentId))) => {
                    Some(uri.clone())
                }
                _ => None,
            });
        }
    }
    assets.retain(|it| !it.is_empty());
    assets
}
