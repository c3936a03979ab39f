//! Private state for behaviours and services, which their holder need not know.

use std::{
    any::{Any, TypeId},
    cell::RefCell,
    rc::Rc,
};

use rustc_hash::FxHashMap;

/// One value of each type, made when it is first asked for.
#[derive(Default)]
pub(crate) struct States(RefCell<FxHashMap<TypeId, Rc<dyn Any>>>);

impl States {
    pub fn get<T: Default + 'static>(&self) -> Rc<T> {
        let mut states = self.0.borrow_mut();
        let state = states.entry(TypeId::of::<T>());
        let state = state.or_insert_with(|| Rc::new(T::default())).clone();
        state.downcast().expect("a state is keyed by its type")
    }
}
