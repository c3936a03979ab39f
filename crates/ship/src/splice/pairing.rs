//! Pairing siblings as Rojo does: by name and class, the first with the first.

use std::collections::VecDeque;

use rbx_dom_weak::{Ustr, ustr};
use rustc_hash::FxHashMap;

use crate::classes;

#[derive(PartialEq, Eq, Hash)]
pub struct Key<'a>(&'a str, Ustr);

impl<'a> Key<'a> {
    /// A place has one of each fixture, whatever it is called there.
    pub fn new(name: &'a str, class: &str, parent: &str) -> Self {
        let name = if classes::is_fixture(class, parent) {
            ""
        } else {
            name
        };
        Self(name, ustr(class))
    }
}

pub struct Unpaired<'a, T> {
    items: Vec<Option<T>>,
    /// By class, and then by name.
    positions: FxHashMap<Ustr, FxHashMap<&'a str, VecDeque<usize>>>,
}

impl<'a, T> FromIterator<(Key<'a>, T)> for Unpaired<'a, T> {
    fn from_iter<I: IntoIterator<Item = (Key<'a>, T)>>(items: I) -> Self {
        let mut unpaired = Self {
            items: Vec::new(),
            positions: FxHashMap::default(),
        };
        for (Key(name, class), item) in items {
            let positions = unpaired.positions.entry(class).or_default();
            positions
                .entry(name)
                .or_default()
                .push_back(unpaired.items.len());
            unpaired.items.push(Some(item));
        }
        unpaired
    }
}

impl<T> Unpaired<'_, T> {
    pub fn take(&mut self, name: &str, class: &str, parent: &str) -> Option<T> {
        let positions = self.positions.get_mut(&ustr(class))?;
        let position = positions
            .get_mut(Key::new(name, class, parent).0)?
            .pop_front()?;
        self.items[position].take()
    }

    /// Those that were not taken, in their order.
    pub fn rest(self) -> impl Iterator<Item = T> {
        self.items.into_iter().flatten()
    }
}
