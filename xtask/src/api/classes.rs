//! Classes and their members, from `@rbxts/types`.

use conductor_api::{Api, ClassTag, Member, MemberKind, MemberTag};

use super::{
    members,
    translate::{Translator, class_name},
    typescript::{Declarations, Interface},
};

fn classes(file: &Declarations) -> impl Iterator<Item = (&str, &Interface)> {
    let is_nominal = |it: &Interface| {
        let mut names = it.fields.iter().map(|field| &field.name);
        names.any(|name| name.starts_with(members::NOMINAL))
    };
    file.interfaces
        .iter()
        .filter(move |(_, interface)| is_nominal(interface))
        .map(|(name, interface)| (class_name(name), interface))
}

/// Adds the classes of `file`, without members.
pub fn declare(api: &mut Api, file: &Declarations) {
    for (name, interface) in classes(file) {
        let class = api.classes.entry(name.into()).or_default();
        class.superclass = interface.extends.as_deref().map(|it| class_name(it).into());
        let doc = &interface.doc;
        let tags = [
            (ClassTag::Creatable, !doc.has_tag("NotCreatable")),
            (ClassTag::Deprecated, doc.deprecated.is_some()),
            (ClassTag::NotReplicated, doc.has_tag("NotReplicated")),
            (ClassTag::Service, doc.has_tag("Service")),
        ];
        class.tags = tags.iter().filter(|it| it.1).map(|it| it.0).collect();
    }
}

/// Adds the members that games may use, and then those that only plugins may.
pub fn add_members(
    api: &mut Api,
    translator: &Translator,
    game: &Declarations,
    plugin: &Declarations,
) {
    for (file, is_plugin) in [(game, false), (plugin, true)] {
        for (class, interface) in classes(file) {
            let translator = translator.within(&interface.generics);
            for (name, mut member) in members::read(&translator, &interface.fields) {
                adapt(api, &mut member);
                let own = &mut api.classes.entry(class.into()).or_default().members;
                if let Some(known) = own.get_mut(&name) {
                    if !member.tags.contains(&MemberTag::ReadOnly)
                        && known.tags.remove(&MemberTag::ReadOnly)
                    {
                        known.tags.insert(MemberTag::PluginWrite);
                    }
                    continue;
                }
                member
                    .tags
                    .extend(is_plugin.then_some(MemberTag::PluginOnly));
                own.insert(name, member);
            }
        }
    }
}

/// Undoes the habits of the package that would make Luau reject correct code.
fn adapt(api: &Api, member: &mut Member) {
    match &mut member.kind {
        // The package marks every reference as optional, `workspace.CurrentCamera` too. The
        // corrections name those that a script really has to test.
        MemberKind::Property(ty) if api.classes.contains_key(ty.trim_end_matches('?')) => {
            *ty = ty.trim_end_matches('?').into();
        }
        MemberKind::Method(overloads) => {
            for parameter in overloads.iter_mut().flat_map(|it| &mut it.parameters) {
                match parameter.ty.as_str() {
                    "User" => parameter.ty = "User | number".into(),
                    "User?" => parameter.ty = "(User | number)?".into(),
                    _ => {}
                }
            }
        }
        _ => {}
    }
}
