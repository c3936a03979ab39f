//! `Enum`, its enums and their items. Each exists once in a VM, so it can be a table's key.

use std::ffi::c_int;

use crate::binding::{Args, Builder, Datatype, Fault, Kind, Outcome, Stack};
use crate::{Enum, EnumItem};

/// The global `Enum`.
#[derive(Clone, Copy)]
pub(crate) struct Enums;

impl Datatype for Enums {
    const NAME: &'static str = "Enums";

    fn define(enums: &mut Builder<Self>) {
        enums.method("GetEnums", |_, _| Ok(Enum::all().collect::<Vec<_>>()));
        enums.other_keys(|_, name| {
            Enum::named(name).ok_or_else(|| Fault::no_member(name, "\"Enum\""))
        });
    }
}

impl Datatype for Enum {
    const NAME: &'static str = "Enum";

    fn define(family: &mut Builder<Self>) {
        family.method("GetEnumItems", |this, _| {
            Ok(this.items().collect::<Vec<_>>())
        });
        family.method("FromName", |this, args| {
            Ok(this.by_name(&args.next::<String>()?))
        });
        family.method("FromValue", |this, args| Ok(by_number(this, args.next()?)));
        family.other_keys(|this, name| {
            let missing = || Fault::no_member(name, &format!("\"{this:?}\""));
            this.by_name(name).ok_or_else(missing)
        });
        family.text(|this| this.name().into());
    }

    fn identity(&self) -> Option<*const ()> {
        Some(self.address())
    }
}

impl Datatype for EnumItem {
    const NAME: &'static str = "EnumItem";

    fn define(item: &mut Builder<Self>) {
        item.field("Name", Self::name);
        item.field("Value", Self::value);
        item.field("EnumType", Self::family);
        item.method("IsA", |this, args| {
            Ok(this.family().name() == args.next::<String>()?)
        });
        item.other_keys::<bool>(|this, name| Err(Fault::no_member(name, &format!("\"{this}\""))));
        item.text(|this| this.to_string());
    }

    fn identity(&self) -> Option<*const ()> {
        Some(self.address())
    }
}

fn by_number(family: Enum, number: i64) -> Option<EnumItem> {
    family.by_value(number.try_into().ok()?)
}

impl Stack<'_> {
    /// The item of `family` that the value at `index` is, names or numbers.
    pub fn enum_item(self, index: c_int, family: Enum) -> Option<EnumItem> {
        match self.kind(index) {
            Kind::Number => by_number(family, self.read(index)?),
            Kind::String => family.by_name(&self.read::<String>(index)?),
            _ => self
                .read(index)
                .filter(|item: &EnumItem| item.family() == family),
        }
    }
}

impl Args<'_> {
    pub(crate) fn item(&mut self, family: &str) -> Outcome<EnumItem> {
        let stack = self.stack;
        self.take_with(|index| stack.enum_item(index, Enum::named(family)?))
            .ok_or_else(|| self.mismatch(&format!("Enum.{family}")))
    }

    pub(crate) fn item_or(&mut self, family: &str, default: &str) -> Outcome<EnumItem> {
        match self.take_nil() {
            true => Ok(known(family, default)),
            false => self.item(family),
        }
    }
}

/// An item that this crate's own code names.
pub(super) fn known(family: &str, name: &str) -> EnumItem {
    EnumItem::named(family, name).expect("the tests reach every item that a datatype names")
}
