//! Which games have taken up the split between controllers and components.

use conductor_project::{RUNTIME_FOLDER, Target};

use super::Context;

/// Whether any of the game's code requires the runtime's `UIValue` or `Screen`. A game that builds its
/// UI another way is not held to the rules of this one.
pub fn is_adopted(cx: &Context) -> bool {
    let ours: Vec<Target> = ["UIValue", "Screen"]
        .iter()
        .filter_map(|name| cx.game.node_at(&format!("{RUNTIME_FOLDER}/{name}")))
        .map(Target::Present)
        .collect();
    let mut requires = cx.program.own_scripts().flat_map(|it| it.requires());
    !ours.is_empty() && requires.any(|(_, target)| ours.contains(target))
}
