//! What the local player sees.

use conductor_gui::{Bounds, Item, Object, Picture, Refusal, Scene, Scenery};

use super::preview;
use crate::{Engine, InstanceId};

pub struct ShownText {
    /// Without rich text's markup.
    pub text: String,
    /// The object's full name.
    pub path: String,
    /// In pixels from the top left of the screen.
    pub bounds: Bounds,
}

/// What a text object says, which for an empty TextBox is its placeholder.
pub fn text_of(object: Object) -> String {
    match conductor_gui::content_text(object) {
        own if own.is_empty() => object.text("PlaceholderText"),
        own => own,
    }
}

impl Engine {
    /// A player who has not yet arrived has an empty screen.
    pub(super) fn player_gui(&self) -> InstanceId {
        let gui = self
            .local_player()
            .and_then(|it| self.child_of_class(it, "PlayerGui"));
        gui.unwrap_or_else(|| self.run_service())
    }

    pub(super) fn scene(&self) -> Result<Scene, Refusal> {
        self.with_layout(|layout| layout.scene(self.player_gui().into()))
    }

    pub fn picture(&self, scenery: &dyn Scenery) -> Result<Picture, Refusal> {
        self.with_layout(|layout| layout.draw(self.player_gui().into(), scenery))
    }

    pub fn is_screen_empty(&self) -> Result<bool, Refusal> {
        let targets = usize::from(preview::of(self).is_some());
        Ok(self.scene()?.items.len() <= targets)
    }

    /// From back to front. One that another object covers counts.
    pub fn shown_texts(&self) -> Result<Vec<ShownText>, Refusal> {
        let shown = |item: &Item| {
            let object = self.gui_object(item.id);
            // Text is drawn even where its object has no size.
            let is_in_view = !item.bounds().grown(0.5).within(item.clip).is_empty();
            let text = Some(text_of(object)).filter(|it| !it.is_empty())?;
            (is_in_view && object.opacity("TextTransparency") > 0.0).then(|| ShownText {
                path: self.full_name(item.id.into()),
                bounds: item.bounds(),
                text,
            })
        };
        Ok(self.scene()?.items.iter().filter_map(shown).collect())
    }
}
