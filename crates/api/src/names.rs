//! Questions about names alone, answered from a static table without decoding the model.

struct ClassNames {
    name: &'static str,
    superclass: Option<&'static str>,
    service: bool,
    /// Comma-separated. A slice of strings would cost the loader a relocation per member.
    members: &'static str,
}

/// Sorted by name.
static CLASSES: &[ClassNames] = &include!(concat!(env!("OUT_DIR"), "/names.rs"));

fn find(name: &str) -> Option<&'static ClassNames> {
    let index = CLASSES.binary_search_by_key(&name, |class| class.name);
    CLASSES.get(index.ok()?)
}

/// Whether `name` is a property, method, event or callback of `class`, its own or inherited.
/// False for an unknown class.
pub fn has_member(class: &str, name: &str) -> bool {
    std::iter::successors(find(class), |class| find(class.superclass?))
        .flat_map(|class| class.members.split_terminator(','))
        .any(|member| member == name)
}

pub fn is_class(name: &str) -> bool {
    find(name).is_some()
}

pub fn class_names<'a>() -> impl Iterator<Item = &'a str> {
    CLASSES.iter().map(|class| class.name)
}

/// Whether `game:GetService(name)` gives a service.
pub fn is_service(name: &str) -> bool {
    find(name).is_some_and(|class| class.service)
}
