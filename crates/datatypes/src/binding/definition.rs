//! What a datatype offers. It is built once in a process, and every VM points at it.

use std::ffi::{CString, c_int};
use std::marker::PhantomData;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::userdata::{adopt_metatable, adopt_vector_metatable, replace};
use super::{Args, Fault, Outcome, Push, Read, Returns, Stack, Userdata};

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
    fn new<R: Returns>(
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
        let mut builder = Builder(definition, PhantomData);
        defaults(&mut builder);
        T::define(&mut builder);
        builder.0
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

pub struct Builder<T>(Definition, PhantomData<T>);

impl<T: Datatype + Read> Builder<T> {
    /// A function in the datatype's global table.
    pub(crate) fn function<R: Returns>(
        &mut self,
        name: &'static str,
        body: impl Fn(&mut Args) -> Outcome<R> + Send + Sync + 'static,
    ) {
        self.0.functions.push(Native::new(name, body));
    }

    /// A value in the datatype's global table.
    pub(crate) fn constant(
        &mut self,
        name: &'static str,
        value: impl Fn() -> T + Send + Sync + 'static,
    ) where
        T: Push,
    {
        self.0
            .constants
            .push(Native::new(name, move |_| Ok(value())));
    }

    pub(crate) fn field<R: Push>(
        &mut self,
        name: &'static str,
        get: impl Fn(T) -> R + Send + Sync + 'static,
    ) {
        let get = Native::new("", move |args| Ok(get(args.next()?)));
        self.member(name, Member::Field { get, set: None });
    }

    pub(crate) fn method<R: Returns>(
        &mut self,
        name: &'static str,
        body: impl Fn(T, &mut Args) -> Outcome<R> + Send + Sync + 'static,
    ) {
        let method = Native::new(name, move |args| body(args.next()?, args));
        self.member(name, Member::Method(method));
    }

    /// Other spellings of fields and methods, each before the member that it means.
    pub(crate) fn aliases(&mut self, aliases: &[(&'static str, &str)]) {
        for (alias, name) in aliases {
            let member = Arc::clone(&self.0.members[name.as_bytes()]);
            self.0.members.insert(alias.as_bytes(), member);
        }
    }

    /// An operator or another metamethod. A later one replaces an earlier one.
    pub(crate) fn metamethod<R: Returns>(
        &mut self,
        name: &'static str,
        body: impl Fn(&mut Args) -> Outcome<R> + Send + Sync + 'static,
    ) {
        let mut native = Native::new(name, body);
        native.name = "";
        self.0.metamethods.push(native);
    }

    /// What a key that names no member holds.
    pub(crate) fn other_keys<R: Push>(&mut self, get: fn(T, &str) -> Outcome<R>)
    where
        R: 'static,
    {
        let get = move |args: &mut Args| get(args.next()?, &args.next::<String>()?);
        self.0.other_keys = Some(Native::new("", get));
    }

    /// What `tostring` gives, in place of the datatype's name.
    pub(crate) fn text(&mut self, text: impl Fn(T) -> String + Send + Sync + 'static) {
        self.metamethod("__tostring", move |args| Ok(text(args.next()?)));
    }

    /// Makes `==` compare contents.
    pub(crate) fn comparable(&mut self)
    where
        T: PartialEq,
    {
        self.metamethod("__eq", |args| Ok(args.next::<T>()? == args.next::<T>()?));
    }

    /// A function of the global table that exists in Roblox and not here.
    pub(crate) fn function_not_simulated(&mut self, name: &'static str) {
        self.0.gaps.push(name);
        self.function::<()>(name, move |_| {
            Err(Fault::NotSimulated(format!("{}.{name}", T::NAME)))
        });
    }

    fn member(&mut self, name: &'static str, member: Member) {
        self.0.members.insert(name.as_bytes(), Arc::new(member));
    }
}

impl<T: Userdata> Builder<T> {
    /// A field that can be assigned. `set` takes the new value from its arguments.
    pub(crate) fn property<R: Push>(
        &mut self,
        name: &'static str,
        get: impl Fn(T) -> R + Send + Sync + 'static,
        set: impl Fn(&mut T, &mut Args) -> Outcome<()> + Send + Sync + 'static,
    ) {
        let get = Native::new("", move |args| Ok(get(args.next()?)));
        let set = Some(Self::mutation("", move |this, args| {
            let _key = args.any()?;
            set(this, args)
        }));
        self.member(name, Member::Field { get, set });
    }

    /// A method that changes its value.
    pub(crate) fn method_mut<R: Returns>(
        &mut self,
        name: &'static str,
        body: impl Fn(&mut T, &mut Args) -> Outcome<R> + Send + Sync + 'static,
    ) {
        self.member(name, Member::Method(Self::mutation(name, body)));
    }

    fn mutation<R: Returns>(
        name: &'static str,
        body: impl Fn(&mut T, &mut Args) -> Outcome<R> + Send + Sync + 'static,
    ) -> Native {
        Native::new(name, move |args| {
            let mut this = args.next()?;
            let result = body(&mut this, args)?;
            replace(args.stack, 1, this);
            Ok(result)
        })
    }
}
