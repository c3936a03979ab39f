//! Tags, and CollectionService, which sees those of the instances in the game.

use std::{
    cell::{Cell, RefCell},
    collections::{BTreeMap, BTreeSet},
};

use super::Behaviour;
use crate::{Call, Engine, Flow, InstanceId, Outcome, instance::Key, network::Aspect};

const ADDED: &str = "tagged";
const REMOVED: &str = "untagged";

pub const BEHAVIOURS: &[Behaviour] = &[
    Behaviour {
        methods: &[
            ("AddTag", add),
            ("GetTags", list),
            ("HasTag", has),
            ("RemoveTag", remove),
        ],
        ..Behaviour::of("Instance")
    },
    Behaviour {
        methods: &[
            ("AddTag", |call, _| {
                add(call.after_self(), call.instance(1)?)
            }),
            ("GetAllTags", |call, _| {
                call.give(Vec::from_iter(
                    in_game(call.engine).tagged.borrow().keys().cloned(),
                ))
            }),
            ("GetInstanceAddedSignal", |call, id| signal(call, id, ADDED)),
            ("GetInstanceRemovedSignal", |call, id| {
                signal(call, id, REMOVED)
            }),
            ("GetTagged", |call, _| {
                let tagged = in_game(call.engine)
                    .tagged
                    .borrow()
                    .get(&*call.text(1)?)
                    .cloned();
                let tagged = Vec::from_iter(tagged.unwrap_or_default());
                if tagged.is_empty() {
                    call.engine.note_absent_tag(&call.text(1)?);
                }
                call.give(tagged)
            }),
            ("GetTags", |call, _| list(call, call.instance(1)?)),
            ("HasTag", |call, _| match call.is_nil(1) {
                true => call.give(false),
                false => has(call.after_self(), call.instance(1)?),
            }),
            ("RemoveTag", |call, _| {
                remove(call.after_self(), call.instance(1)?)
            }),
        ],
        events: &["TagAdded", "TagRemoved"],
        ..Behaviour::of("CollectionService")
    },
];

#[derive(Default)]
struct Collections {
    /// Only instances in the game.
    tagged: RefCell<BTreeMap<String, BTreeSet<InstanceId>>>,
    follows_moves: Cell<bool>,
}

fn in_game(engine: &Engine) -> std::rc::Rc<Collections> {
    engine.state()
}

impl Engine {
    /// Tags an instance that is not in the game, so nothing hears of it yet.
    pub(crate) fn give_tag(&self, id: InstanceId, tag: &str) {
        self.store.borrow_mut()[id]
            .extras_mut()
            .tags
            .push(tag.to_owned());
        self.limits.note_text(tag.len(), 0);
        if !in_game(self).follows_moves.replace(true) {
            self.listening.moves.borrow_mut().push(on_move);
        }
    }

    /// In place of all that it has.
    pub(crate) fn set_tags(&self, id: InstanceId, tags: &[String]) {
        let own = self.store.borrow()[id].tags().to_vec();
        let lost = own.iter().filter(|it| !tags.contains(it));
        lost.for_each(|tag| remove_tag(self, id, tag));
        tags.iter().for_each(|tag| add_tag(self, id, tag));
    }

    /// Puts a tagged instance of the game in the collection, or takes it out.
    pub(crate) fn collect(&self, id: InstanceId, tag: &str, is_member: bool) {
        let collections = in_game(self);
        let mut tagged = collections.tagged.borrow_mut();
        let members = tagged.entry(tag.to_owned()).or_default();
        let is_news = if is_member {
            members.insert(id)
        } else {
            members.remove(&id)
        };
        let is_only = members.len() == usize::from(is_member);
        if members.is_empty() {
            tagged.remove(tag);
        }
        drop(tagged);
        if is_news && let Some(service) = self.child_of_class(self.game(), "CollectionService") {
            let (kind, event) = if is_member {
                (ADDED, "TagAdded")
            } else {
                (REMOVED, "TagRemoved")
            };
            let key = Key::Named(kind, tag.into());
            self.fire_keyed(service, &key, || vec![self.instance_value(id)]);
            if is_only {
                // Roblox holds these two back even when signals are immediate.
                let tag = tag.to_owned();
                self.soon(move |engine| {
                    engine.fire_event(service, event, || vec![engine.text_value(&tag)])
                });
            }
        }
    }
}

fn on_move(engine: &Engine, id: InstanceId, old_parent: Option<InstanceId>) {
    let is_in_game = engine.is_in_game(id);
    if is_in_game == old_parent.is_some_and(|old| engine.is_in_game(old)) {
        return;
    }
    for each in engine.subtree_of(id) {
        let tags = engine.store.borrow()[each].tags().to_vec();
        tags.iter()
            .for_each(|tag| engine.collect(each, tag, is_in_game));
    }
}

fn has_tag(engine: &Engine, id: InstanceId, tag: &str) -> bool {
    engine.store.borrow()[id].tags().iter().any(|it| it == tag)
}

fn has(call: Call, id: InstanceId) -> Outcome {
    call.give(has_tag(call.engine, id, &call.text(1)?))
}

fn list(call: Call, id: InstanceId) -> Outcome {
    call.give(call.engine.store.borrow()[id].tags().to_vec())
}

fn add(call: Call, id: InstanceId) -> Outcome {
    add_tag(call.engine, id, &call.text(1)?);
    Ok(Flow::Return)
}

fn remove(call: Call, id: InstanceId) -> Outcome {
    remove_tag(call.engine, id, &call.text(1)?);
    Ok(Flow::Return)
}

fn add_tag(engine: &Engine, id: InstanceId, tag: &str) {
    if !has_tag(engine, id, tag) {
        engine.give_tag(id, tag);
        engine.replicate(id, || Aspect::Tags);
        engine.collect(id, tag, engine.is_in_game(id));
    }
}

fn remove_tag(engine: &Engine, id: InstanceId, tag: &str) {
    if has_tag(engine, id, tag) {
        (engine.store.borrow_mut()[id].extras_mut().tags).retain(|it| it != tag);
        engine.limits.note_text(0, tag.len());
        engine.replicate(id, || Aspect::Tags);
        engine.collect(id, tag, false);
    }
}

fn signal(call: Call, service: InstanceId, kind: &'static str) -> Outcome {
    let key = Key::Named(kind, call.text(1)?.into_owned().into());
    call.give(call.engine.signal_of(service, key, || None))
}
