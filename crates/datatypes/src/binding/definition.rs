//! What a datatype offers. It is built once in a process, and every VM points at it.

use std::ffi::{CString, c_int};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::userdata::{adopt_metatable, adopt_vector_metatable};
use super::{Args, Builder, Outcome, Returns, Stack, Userdata};

pub trait Datatype: Clone + 'static {
    /// What `typeof` gives.
    const NAME: &'static str;

    fn define(datatype: &mut Builder<Self>);

    /// For a value that exists once in a VM, an address that no other value has.
    fn identity(&self) -> Option<*const ()> {
        None
    }
}

type Body = Box<dyn Fn(&mut Args) -> Outcome<c_int> + Send + Sync>;

/// A function that Luau can call.
pub(super) struct Native {
    pub name: &'static str,
    pub c_name: CString,
    pub body: Body,
}

impl Native {
    pub fn new<R: Returns>(
        name: &'static str,
        body: impl Fn(&mut Args) -> Outcome<R> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name,
            c_name: CString::new(name).unwrap_or_default(),
            body: Box::new(move |args| Ok(body(args)?.push_all(args.stack))),
        }
    }
}

pub(super) enum Member {
    /// `get` receives the value and the key; `set` the new value as well.
    Field {
        get: Native,
        set: Option<Native>,
    },
    Method(Native),
}

pub(crate) struct Definition {
    pub name: &'static str,
    /// The members that only raise "not simulated".
    pub gaps: Vec<&'static str>,
    pub(super) functions: Vec<Native>,
    pub(super) constants: Vec<Native>,
    pub(super) metamethods: Vec<Native>,
    pub(super) members: FxHashMap<&'static [u8], Arc<Member>>,
    /// Answers for any key that is not a member.
    pub(super) other_keys: Option<Native>,
    pub(super) adopt_metatable: fn(Stack),
}

impl Definition {
    pub fn userdata<T: Userdata>() -> Self {
        Self::of::<T>(adopt_metatable::<T>, |datatype| {
            datatype.text(|_| T::NAME.into())
        })
    }

    pub fn vector() -> Self {
        Self::of::<glam::Vec3>(adopt_vector_metatable, |_| {})
    }

    fn of<T: Datatype>(adopt_metatable: fn(Stack), defaults: fn(&mut Builder<T>)) -> Self {
        let definition = Self {
            name: T::NAME,
            gaps: Vec::new(),
            functions: Vec::new(),
            constants: Vec::new(),
            metamethods: Vec::new(),
            members: FxHashMap::default(),
            other_keys: None,
            adopt_metatable,
        };
        let mut builder = Builder::new(definition);
        defaults(&mut builder);
        T::define(&mut builder);
        builder.finish()
    }

    /// The names of the constructors, constants, fields and methods.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        let statics = self.functions.iter().chain(&self.constants);
        let members = self
            .members
            .keys()
            .filter_map(|key| str::from_utf8(key).ok());
        statics.map(|native| native.name).chain(members)
    }
}
