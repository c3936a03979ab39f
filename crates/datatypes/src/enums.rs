//! The pinned API's enums. An enum's items are sorted the first time that one is needed.

use std::sync::{LazyLock, OnceLock};
use std::{fmt, ptr};

use rustc_hash::FxHashMap;

struct Family {
    name: &'static str,
    source: &'static conductor_api::Enum,
    items: OnceLock<Vec<Item>>,
}

struct Item {
    value: u32,
    name: &'static str,
}

/// One enum, such as `Enum.Material`.
#[derive(Clone, Copy)]
pub struct Enum(&'static Family);

/// One item of an enum, such as `Enum.Material.Wood`.
#[derive(Clone, Copy)]
pub struct EnumItem(Enum, &'static Item);

impl Enum {
    pub fn named(name: &str) -> Option<Self> {
        static FAMILIES: LazyLock<FxHashMap<&str, Family>> = LazyLock::new(|| {
            let family = |(name, source): (&'static String, _)| {
                let (name, items) = (name.as_str(), OnceLock::new());
                (
                    name,
                    Family {
                        name,
                        source,
                        items,
                    },
                )
            };
            conductor_api::api().enums.iter().map(family).collect()
        });
        FAMILIES.get(name).map(Self)
    }

    /// Every enum, by name.
    pub fn all() -> impl Iterator<Item = Self> {
        (conductor_api::api().enums.keys()).filter_map(|name| Self::named(name))
    }

    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// The items, by value.
    pub fn items(self) -> impl Iterator<Item = EnumItem> {
        self.sorted().iter().map(move |item| EnumItem(self, item))
    }

    pub fn by_value(self, value: u32) -> Option<EnumItem> {
        self.with_value(value).next()
    }

    /// The item with this name, or that once had it.
    pub fn by_name(self, name: &str) -> Option<EnumItem> {
        let source = self.0.source;
        let name = source.renamed.get(name).map_or(name, String::as_str);
        (self.with_value(*source.items.get(name)?)).find(|item| item.name() == name)
    }

    pub(crate) fn address(self) -> *const () {
        ptr::from_ref(self.0).cast()
    }

    fn with_value(self, value: u32) -> impl Iterator<Item = EnumItem> {
        let items = self.sorted();
        items[items.partition_point(|item| item.value < value)..]
            .iter()
            .take_while(move |item| item.value == value)
            .map(move |item| EnumItem(self, item))
    }

    fn sorted(self) -> &'static [Item] {
        self.0.items.get_or_init(|| {
            let items = self.0.source.items.iter();
            let mut items: Vec<_> = items.map(|(name, &value)| Item { value, name }).collect();
            items.sort_by_key(|item| item.value);
            items
        })
    }
}

impl EnumItem {
    /// The item `Enum.<family>.<name>`.
    pub fn named(family: &str, name: &str) -> Option<Self> {
        Enum::named(family)?.by_name(name)
    }

    pub fn family(self) -> Enum {
        self.0
    }

    pub fn name(self) -> &'static str {
        self.1.name
    }

    pub fn value(self) -> u32 {
        self.1.value
    }

    pub(crate) fn address(self) -> *const () {
        ptr::from_ref(self.1).cast()
    }
}

impl PartialEq for Enum {
    fn eq(&self, other: &Self) -> bool {
        self.address() == other.address()
    }
}

impl PartialEq for EnumItem {
    fn eq(&self, other: &Self) -> bool {
        self.address() == other.address()
    }
}

impl fmt::Display for EnumItem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Enum.{}.{}", self.0.name(), self.name())
    }
}

impl fmt::Debug for Enum {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Enum.{}", self.name())
    }
}

impl fmt::Debug for EnumItem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
