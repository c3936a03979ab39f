//! What an instance's class means for shipping.

use rbx_dom_weak::{Instance, Ustr, UstrMap, WeakDom, types::Variant, ustr};
use rbx_reflection::{ClassDescriptor, ClassTag, ReflectionDatabase};

use crate::place::values;

/// An empty terrain's voxels are a two-byte header.
const EMPTY_TERRAIN: usize = 2;

pub fn database() -> &'static ReflectionDatabase<'static> {
    rbx_reflection_database::get_bundled()
}

/// The class and those above it. An unknown class has none.
pub fn lineage(class: &str) -> impl Iterator<Item = &'static ClassDescriptor<'static>> + use<> {
    let known = database().classes.get(class).into_iter();
    known.flat_map(|class| database().superclasses_iter(class))
}

pub fn is_a(class: &str, base: &str) -> bool {
    lineage(class).any(|it| it.name == base)
}

fn has_tag(class: &str, tag: ClassTag) -> bool {
    (database().classes.get(class)).is_some_and(|class| class.tags.contains(&tag))
}

pub fn is_service(class: &str) -> bool {
    has_tag(class, ClassTag::Service)
}

/// Roblox makes one of these in every place, and a sync can neither add nor remove it.
pub fn is_fixture(class: &str, parent: &str) -> bool {
    is_service(class) || (is_service(parent) && has_tag(class, ClassTag::NotCreatable))
}

pub fn is_script(class: &str) -> bool {
    matches!(class, "Script" | "LocalScript" | "ModuleScript")
}

/// Something that players see, which makes a place a world.
pub fn is_scenery(class: &str) -> bool {
    class != "Terrain" && lineage(class).any(|it| matches!(it.name, "BasePart" | "GuiObject"))
}

pub fn has_voxels(class: Ustr, properties: &UstrMap<Variant>) -> bool {
    class == "Terrain"
        && (properties.get(&ustr("SmoothGrid")))
            .and_then(values::bytes)
            .is_some_and(|voxels| voxels.len() > EMPTY_TERRAIN)
}

pub fn holds(dom: &WeakDom, instance: &Instance, is_wanted: fn(&str) -> bool) -> bool {
    (dom.descendants_of(instance.referent())).any(|it| is_wanted(&it.class))
}
