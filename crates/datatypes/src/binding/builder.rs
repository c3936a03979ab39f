//! The words in which a datatype declares its members.

use std::marker::PhantomData;
use std::sync::Arc;

use super::definition::{Member, Native};
use super::userdata::replace;
use super::{Args, Datatype, Definition, Fault, Outcome, Push, Read, Returns, Userdata};
use crate::EnumItem;

pub struct Builder<T>(Definition, PhantomData<T>);

impl<T> Builder<T> {
    pub(super) fn new(definition: Definition) -> Self {
        Self(definition, PhantomData)
    }

    pub(super) fn finish(self) -> Definition {
        self.0
    }
}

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
        self.checked_field(name, move |this| Ok(get(this)));
    }

    /// A field that may raise an error.
    pub(crate) fn checked_field<R: Push>(
        &mut self,
        name: &'static str,
        get: impl Fn(T) -> Outcome<R> + Send + Sync + 'static,
    ) {
        let get = Native::new("", move |args| get(args.next()?));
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
    pub(crate) fn other_keys<R: Push + 'static>(&mut self, get: fn(T, &str) -> Outcome<R>) {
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

    /// A field that holds whatever value of its type is assigned.
    pub(crate) fn stored<V: Read + Push + Clone>(
        &mut self,
        name: &'static str,
        place: impl Fn(&mut T) -> &mut V + Copy + Send + Sync + 'static,
    ) {
        let get = move |mut this| place(&mut this).clone();
        self.property(name, get, move |this, args| {
            args.next().map(|value| *place(this) = value)
        });
    }

    /// A field that holds any item of the enum that it starts with.
    pub(crate) fn stored_item(
        &mut self,
        name: &'static str,
        place: impl Fn(&mut T) -> &mut EnumItem + Copy + Send + Sync + 'static,
    ) {
        let get = move |mut this| *place(&mut this);
        self.property(name, get, move |this, args| {
            let item = place(this);
            args.item(item.family().name()).map(|new| *item = new)
        });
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
