//! Making instances: from a class, or from others.

use conductor_api::ClassTag;
use rustc_hash::FxHashMap;

use super::{Class, InstanceId, Stored};
use crate::{Call, Engine, Outcome, Raise, globals::Global};

pub const CONSTRUCTORS: &[Global] = &[
    ("Instance.new", new),
    ("Instance.fromExisting", from_existing),
];

fn refusal(class: &str) -> Raise {
    format!("Unable to create an Instance of type \"{class}\"").into()
}

fn new(call: Call) -> Outcome {
    let name = call.text(1)?;
    let class = Class::named(&name).filter(|class| class.is(ClassTag::Creatable));
    let class = class.ok_or_else(|| refusal(&name))?;
    let parent = call.optional_instance(2)?;
    let id = call.engine.store.borrow_mut().create(class);
    if parent.is_some() {
        call.engine.set_parent(id, parent)?;
    }
    call.give(id)
}

fn from_existing(call: Call) -> Outcome {
    let original = call.instance(1)?;
    match call.engine.class_of(original) {
        class if class.is(ClassTag::Creatable) => call.give(call.engine.copy_one(original)),
        class => Err(refusal(class.name)),
    }
}

impl Engine {
    fn copy_one(&self, original: InstanceId) -> InstanceId {
        let mut store = self.store.borrow_mut();
        let node = &store[original];
        let (class, origin, name) = (node.class, node.origin, node.name().to_owned());
        let (values, attributes) = (node.values.clone(), node.attributes().to_vec());
        let tags = node.tags().to_vec();
        let text = values.iter().map(|(_, value)| value.bytes().len());
        self.limits.note_text(text.sum(), 0);
        let id = store.create(class);
        store.rename(id, &name);
        (store[id].origin, store[id].values) = (origin, values);
        if !attributes.is_empty() {
            store[id].extras_mut().attributes = attributes;
        }
        drop(store);
        tags.iter().for_each(|tag| self.give_tag(id, tag));
        id
    }

    /// Puts a clone of each child of `from` in `into`.
    pub(crate) fn copy_children(&self, from: InstanceId, into: InstanceId) {
        let children = self.children_of(from).into_iter();
        for copy in children.filter_map(|it| self.clone_tree(it)) {
            let _ = self.set_parent(copy, Some(into));
        }
    }

    /// References to instances inside the tree lead to their copies.
    pub(crate) fn clone_tree(&self, root: InstanceId) -> Option<InstanceId> {
        let mut copies = FxHashMap::default();
        for id in self.subtree_of(root) {
            let parent = self.parent_of(id).and_then(|it| copies.get(&it).copied());
            let is_archivable = self.kept_as(id, "Archivable").is_none_or(|it| it.is_true());
            if is_archivable && (id == root || parent.is_some()) {
                let copy = self.copy_one(id);
                self.store.borrow_mut().attach(copy, parent);
                copies.insert(id, copy);
            }
        }
        let mut store = self.store.borrow_mut();
        for copy in copies.values() {
            for (_, value) in &mut store[*copy].values {
                if let Some(target) = value.as_instance().and_then(|it| copies.get(&it)) {
                    *value = Stored::Instance(*target);
                }
            }
        }
        copies.get(&root).copied()
    }
}
