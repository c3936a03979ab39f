//! References between the instances of a build.

use std::collections::HashMap;

use librojo::{InstanceSnapshot, REF_ID_ATTRIBUTE_NAME, REF_POINTER_ATTRIBUTE_PREFIX};
use rbx_dom_weak::{
    types::{Ref, Variant},
    ustr,
};

pub fn visit(root: &mut InstanceSnapshot, mut visitor: impl FnMut(&mut InstanceSnapshot)) {
    let mut pending = vec![root];
    while let Some(instance) = pending.pop() {
        visitor(instance);
        pending.extend(instance.children.iter_mut().rev());
    }
}

pub fn redirect(root: &mut InstanceSnapshot, renamed: &HashMap<Ref, Ref>) {
    visit(root, |instance| {
        for value in instance.properties.values_mut() {
            if let Variant::Ref(target) = value {
                *target = renamed.get(target).copied().unwrap_or(*target);
            }
        }
    });
}

/// A copy of a model whose references stay within the copy.
pub fn copy(model: &InstanceSnapshot) -> InstanceSnapshot {
    let (mut copy, mut renamed) = (model.clone(), HashMap::new());
    visit(&mut copy, |instance| {
        let old = std::mem::replace(&mut instance.snapshot_id, Ref::new());
        renamed.extend(old.is_some().then_some((old, instance.snapshot_id)));
    });
    redirect(&mut copy, &renamed);
    copy
}

/// Gives every instance an id, and sets the properties that Rojo's `Rojo_Target_` attributes name.
pub fn resolve(root: &mut InstanceSnapshot) {
    let mut by_id = HashMap::new();
    visit(root, |instance| {
        if instance.snapshot_id.is_none() {
            instance.snapshot_id = Ref::new();
        }
        let specified = instance.metadata.specified_id.as_ref();
        let attribute = text_attributes(instance).find(|it| it.0 == REF_ID_ATTRIBUTE_NAME);
        let id = specified.map(|id| id.as_str()).or(attribute.map(|it| it.1));
        by_id.extend(id.map(|id| (id.to_owned(), instance.snapshot_id)));
    });
    visit(root, |instance| {
        let pointers = text_attributes(instance).filter_map(|(name, id)| {
            let property = name.strip_prefix(REF_POINTER_ATTRIBUTE_PREFIX)?;
            Some((ustr(property), Variant::Ref(*by_id.get(id)?)))
        });
        let pointers: Vec<_> = pointers.collect();
        instance.properties.extend(pointers);
    });
}

fn text_attributes(instance: &InstanceSnapshot) -> impl Iterator<Item = (&str, &str)> {
    let attributes = match instance.properties.get(&ustr("Attributes")) {
        Some(Variant::Attributes(attributes)) => Some(attributes.iter()),
        _ => None,
    };
    attributes
        .into_iter()
        .flatten()
        .filter_map(|(name, value)| {
            let text = match value {
                Variant::String(text) => text,
                Variant::BinaryString(bytes) => str::from_utf8(bytes.as_ref()).ok()?,
                _ => return None,
            };
            Some((name.as_str(), text))
        })
}
