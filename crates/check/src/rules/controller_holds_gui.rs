//! A controller creates a GUI instance, or reaches into PlayerGui.
//!
//! Such UI has no story and no error boundary, and React undoes or loses changes that are made behind
//! its back. A controller keeps plain data in a `UIValue`, and a component draws it.
//!
//! ```lua
//! -- ShopController
//! local label = Instance.new("TextLabel") -- wrong
//! Players.LocalPlayer.PlayerGui.Shop.Enabled = true -- wrong
//!
//! Screen.mount("Shop", Shop, { isOpen = isOpen })
//! isOpen:set(true)
//! ```
//!
//! It applies to games that use `UIValue` or `Screen`. GUI that belongs to a thing in the world, such
//! as a name tag, can be made by that thing's binder.

use conductor_diagnostic::Diagnostic;
use conductor_model::{Boarded, GuiUse, Role};

use super::{Context, react_ui};

pub const NAME: &str = "controller-holds-gui";

pub fn check(cx: &Context) -> Vec<Diagnostic> {
    if !react_ui::is_adopted(cx) {
        return Vec::new();
    }
    let boarded = cx.roster.boarded.iter();
    let controllers = boarded.filter(|it| it.by_conductor && it.role == Role::Controller);
    controllers.filter_map(report).collect()
}

/// One finding for a controller, since one move mends all its lines.
fn report(controller: &Boarded) -> Option<Diagnostic> {
    let (file, name) = (controller.script.file, controller.name);
    // PlayerGui is also where a game sets which way up a phone is held.
    let turns_screen = file.text_or_empty().contains("ScreenOrientation");
    let mut uses = controller
        .script
        .model
        .gui_uses
        .iter()
        .filter_map(|(it, span)| {
            let deed = match it {
                GuiUse::Creation(class) => format!("creates a {class}"),
                GuiUse::PlayerGui if turns_screen => return None,
                GuiUse::PlayerGui => "reaches into PlayerGui".to_owned(),
            };
            Some((file.locate(span.clone()), deed))
        });
    let (at, deed) = uses.next()?;
    let finding = Diagnostic::error(NAME, at, format!("the controller {name} {deed}"))
        .help("keep plain data in a UIValue, and draw it in a component given to `Screen.mount`");
    Some(uses.fold(finding, |finding, (at, deed)| {
        finding.related(at, format!("it also {deed}"))
    }))
}
