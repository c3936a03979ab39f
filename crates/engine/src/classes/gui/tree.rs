//! The engine's instances as a source for layout, which hears of changes once it has been used.

use std::cell::RefCell;

use conductor_gui::{Cache, Id, Layout, Object, Screen, Source};
use rbx_types::Variant;

use super::preview;
use crate::{
    Engine, InstanceId, Side, Vector2,
    classes::{
        input::camera::viewport,
        services::core_gui::{BUTTONS, TOP_BAR},
    },
    instance::Stored,
};

#[derive(Default)]
struct Cached(RefCell<Cache>);

impl From<InstanceId> for Id {
    fn from(id: InstanceId) -> Self {
        Self(id.payload() as u32)
    }
}

impl From<Id> for InstanceId {
    fn from(id: Id) -> Self {
        Self::from_payload(id.0.into())
    }
}

impl Source for Engine {
    fn class(&self, id: Id) -> &'static str {
        self.class_of(id.into()).name
    }

    fn is_a(&self, id: Id, class: &str) -> bool {
        self.class_of(id.into()).is_a(class)
    }

    fn name(&self, id: Id) -> String {
        self.store.borrow()[id.into()].name().to_owned()
    }

    fn parent(&self, id: Id) -> Option<Id> {
        self.parent_of(id.into()).map(Id::from)
    }

    fn children(&self, id: Id) -> Vec<Id> {
        self.store
            .borrow()
            .children(id.into())
            .map(Id::from)
            .collect()
    }

    fn property(&self, id: Id, name: &str) -> Option<Variant> {
        let (id, property) = (id.into(), self.class_of(id.into()).property(name)?);
        let value = match property.is_simulated() {
            true => self.read(id, property).ok(),
            false => self.kept(id, property),
        };
        match value? {
            Stored::Data(data) => Some(data),
            _ => None,
        }
    }

    fn screen(&self) -> Option<Screen> {
        let has_top_bar = preview::of(self).is_none();
        (self.side == Side::Client).then(|| Screen {
            size: viewport(self),
            top_bar: Vector2::new(BUTTONS, TOP_BAR) * f32::from(has_top_bar),
        })
    }
}

impl Engine {
    /// No script may run inside `work`.
    pub(super) fn with_layout<R>(&self, work: impl FnOnce(&mut Layout) -> R) -> R {
        self.listening.layout.set(true);
        work(&mut Layout::new(
            self,
            &mut self.state::<Cached>().0.borrow_mut(),
        ))
    }

    pub(super) fn gui_object(&self, id: impl Into<Id>) -> Object<'_> {
        Object {
            source: self,
            id: id.into(),
        }
    }

    #[inline]
    pub(crate) fn tell_layout_of_change(&self, id: InstanceId, property: &str) {
        if self.listening.layout.get()
            && conductor_gui::affects_layout(property)
            && self.state::<Cached>().0.borrow_mut().note_change(id.into())
        {
            self.measure_again_soon();
        }
    }

    pub(crate) fn tell_layout_of_move(&self, id: InstanceId, old: Option<InstanceId>) {
        let parents = [old, self.parent_of(id)].map(|it| it.map(Id::from));
        if self.listening.layout.get()
            && (self.state::<Cached>().0.borrow_mut()).note_move(self.gui_object(id), parents)
        {
            self.measure_again_soon();
        }
    }
}
