//! The properties that a build gives each instance, which only running a game needs.

use std::{collections::HashMap, path::Path};

use conductor_diagnostic::Diagnostic;
use librojo::InstanceSnapshot;
use rbx_dom_weak::types::Variant;

use crate::{Amendment, Code, Game, NodeId, pointers};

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
        let mut root = snapshot.unwrap_or_default();
        pointers::resolve(&mut root);
        let saved = properties(&game, &root);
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
    let by_referent: HashMap<_, _> = (instances.iter())
        .map(|(instance, node)| (instance.snapshot_id, *node))
        .collect();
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
        let mut saved: Saved = own.collect();
        saved.sort_by(|a, b| a.0.cmp(&b.0));
        saved
    };
    instances.iter().map(of).collect()
}
