//! Attributes.

use rbx_types::Variant;

use super::Behaviour;
use crate::{Call, Engine, Flow, InstanceId, Outcome, Raise, instance::Key, network::Aspect};

const NAME_LENGTH: usize = 100;
const SIGNAL: &str = "attribute";

pub const BEHAVIOURS: &[Behaviour] = &[Behaviour {
    methods: &[
        ("GetAttribute", get),
        ("GetAttributes", get_all),
        ("GetAttributeChangedSignal", |call, id| {
            let key = Key::Named(SIGNAL, call.text(1)?.into_owned().into());
            call.give(call.engine.signal_of(id, key, || None))
        }),
        ("SetAttribute", set),
    ],
    events: &["AttributeChanged"],
    ..Behaviour::of("Instance")
}];

fn get(call: Call, id: InstanceId) -> Outcome {
    let (name, store) = (call.text(1)?, call.engine.store.borrow());
    match store[id].attributes().iter().find(|it| it.0 == name) {
        Some((_, value)) if call.stack.datatypes().push_variant(value) => Ok(Flow::Return),
        _ => call.give(mlua::Nil),
    }
}

fn get_all(call: Call, id: InstanceId) -> Outcome {
    let (lua, store) = (call.engine.lua(), call.engine.store.borrow());
    let table = lua.create_table()?;
    for (name, value) in store[id].attributes() {
        table.raw_set(name.as_str(), conductor_datatypes::to_lua(lua, value)?)?;
    }
    call.give(table)
}

fn check_name(name: &str) -> Result<(), Raise> {
    let is_allowed = |it: char| it.is_ascii_alphanumeric() || "._-/".contains(it);
    Err(Raise::from(match name {
        "" => "Attribute name cannot be empty",
        _ if name.len() > NAME_LENGTH => "Attribute name cannot be longer than 100 characters",
        _ if name.starts_with("RBX") => "Attribute names that start with RBX are reserved",
        _ if !name.chars().all(is_allowed) => "Attribute name contains illegal characters",
        _ => return Ok(()),
    }))
}

fn text_length(value: Option<&Variant>) -> usize {
    match value {
        Some(Variant::String(text)) => text.len(),
        _ => 0,
    }
}

fn set(call: Call, id: InstanceId) -> Outcome {
    let (engine, name) = (call.engine, call.text(1)?);
    check_name(&name)?;
    let value = (call.stack).datatype(call.slot(2), |stack, at| stack.attribute(at));
    if value.is_none() && !call.is_nil(2) {
        return Err(format!("{} is not a supported attribute type", call.type_at(2)).into());
    }
    engine.set_attribute(id, &name, value);
    Ok(Flow::Return)
}

impl Engine {
    pub(crate) fn set_attribute(&self, id: InstanceId, name: &str, value: Option<Variant>) {
        let mut store = self.store.borrow_mut();
        let attributes = &mut store[id].extras_mut().attributes;
        let at = attributes.iter().position(|it| it.0 == name);
        let old = at.map(|at| &attributes[at].1);
        if old == value.as_ref() {
            return;
        }
        (self.limits).note_text(text_length(value.as_ref()), text_length(old));
        match (at, value) {
            (Some(at), Some(value)) => attributes[at].1 = value,
            (Some(at), None) => drop(attributes.remove(at)),
            (None, value) => attributes.extend(value.map(|value| (name.to_owned(), value))),
        }
        drop(store);
        self.replicate(id, || Aspect::Attribute(name.to_owned()));
        self.fire_event(id, "AttributeChanged", || vec![self.text_value(name)]);
        self.fire_keyed(id, &Key::Named(SIGNAL, name.into()), Vec::new);
    }
}
