//! The properties that a build gives each instance, which only running a game needs.

use std::{collections::HashMap, path::Path};

use conductor_diagnostic::Diagnostic;
use librojo::{InstanceSnapshot, REF_ID_ATTRIBUTE_NAME, REF_POINTER_ATTRIBUTE_PREFIX};
use rbx_dom_weak::{types::Variant, ustr};

use crate::{Amendment, Code, Game, NodeId};

#[derive(Debug, Clone)]
pub enum SavedValue {
    Data(Variant),
    Node(NodeId),
}

/// One instance's properties, by name. A `Source` that [`Game::source`] gives is not among them.
pub type Saved = Vec<(String, SavedValue)>;

impl Game {
    /// Reads a game for running it, with the properties of each node of its tree.
    pub fn load_whole(
        path: &Path,
        amendment: &Amendment,
    ) -> Result<(Self, Vec<Saved>), Box<Diagnostic>> {
        let mut snapshot = None;
        let game = Self::load_amended(path, amendment, |_, build| {
            let mut build = build();
            snapshot = build.snapshot.take();
            build
        })?;
        let saved = properties(&game, &snapshot.unwrap_or_default());
        Ok((game, saved))
    }
}

fn properties(game: &Game, root: &InstanceSnapshot) -> Vec<Saved> {
    // The same walk as the one that numbers the nodes.
    let (mut instances, mut pending) = (Vec::new(), vec![root]);
    while let Some(instance) = pending.pop() {
        instances.push((instance, NodeId(instances.len() as u32)));
        pending.extend(instance.children.iter().rev());
    }
    let mut by_referent = HashMap::new();
    let mut by_id = HashMap::new();
    for (instance, node) in &instances {
        by_referent.insert(instance.snapshot_id, *node);
        let id = instance
            .metadata
            .specified_id
            .as_ref()
            .map(|id| id.as_str());
        let attribute = text_attributes(instance).find(|it| it.0 == REF_ID_ATTRIBUTE_NAME);
        by_id.extend(id.or(attribute.map(|it| it.1)).map(|id| (id, *node)));
    }
    let of = |(instance, node): &(&InstanceSnapshot, NodeId)| {
        let has_source = matches!(game.tree[*node].code, Code::Luau(_) | Code::Data(_));
        let own = instance.properties.iter().filter_map(|(name, value)| {
            let value = match value {
                _ if has_source && name == "Source" => return None,
                Variant::Ref(referent) if referent.is_none() => return None,
                Variant::Ref(referent) => SavedValue::Node(*by_referent.get(referent)?),
                data => SavedValue::Data(data.clone()),
            };
            Some((name.to_string(), value))
        });
        let pointers = text_attributes(instance).filter_map(|(name, id)| {
            let property = name.strip_prefix(REF_POINTER_ATTRIBUTE_PREFIX)?;
            Some((property.to_owned(), SavedValue::Node(*by_id.get(id)?)))
        });
        let mut saved: Saved = own.chain(pointers).collect();
        saved.sort_by(|a, b| a.0.cmp(&b.0));
        saved
    };
    instances.iter().map(of).collect()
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
