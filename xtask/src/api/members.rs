//! The fields of a TypeScript interface as members of the model.

use std::collections::{BTreeSet, btree_map::Entry};

use conductor_api::{Member, MemberKind, MemberTag, Members, Parameter, Signature};

use super::{
    translate::Translator,
    typescript::{Field, Type},
};

/// The prefix of the fields that exist only to make a TypeScript type nominal.
pub const NOMINAL: &str = "_nominal_";

pub fn read(translator: &Translator, fields: &[Field]) -> Members {
    let mut members = Members::new();
    for field in fields.iter().filter(|it| !it.name.starts_with(NOMINAL)) {
        let member = member(translator, field);
        match members.entry(field.name.clone()) {
            Entry::Vacant(entry) => _ = entry.insert(member),
            Entry::Occupied(mut entry) => merge(entry.get_mut(), member),
        }
    }
    members
}

/// Joins an overload to its function, or a setter to its getter.
fn merge(member: &mut Member, other: Member) {
    match (&mut member.kind, other.kind) {
        (MemberKind::Method(overloads), MemberKind::Method(more))
        | (MemberKind::Function(overloads), MemberKind::Function(more)) => {
            for overload in more {
                if !overloads.contains(&overload) {
                    overloads.push(overload);
                }
            }
            // One deprecated overload does not condemn the others.
            if !other.tags.contains(&MemberTag::Deprecated) {
                member.tags.remove(&MemberTag::Deprecated);
                member.replacement = None;
            }
        }
        _ => _ = member.tags.remove(&MemberTag::ReadOnly),
    }
}

fn member(translator: &Translator, field: &Field) -> Member {
    let kind = kind(translator, &field.ty);
    let read_only = field.read_only && matches!(kind, MemberKind::Property(_));
    let tags = [
        (MemberTag::Deprecated, field.doc.deprecated.is_some()),
        (MemberTag::NotReplicated, field.doc.has_tag("NotReplicated")),
        (MemberTag::ReadOnly, read_only),
        (MemberTag::Yields, field.doc.has_tag("Yields")),
        (MemberTag::Yields, field.doc.has_tag("CanYield")),
    ];
    let tags: BTreeSet<_> = tags.iter().filter(|it| it.1).map(|it| it.0).collect();
    // The note is either the name of the successor, or prose, which the model leaves out.
    let is_name = |note: &String| !note.is_empty() && note.chars().all(char::is_alphanumeric);
    Member {
        kind,
        tags,
        replacement: field.doc.deprecated.clone().filter(is_name),
    }
}

fn kind(translator: &Translator, ty: &Type) -> MemberKind {
    match ty {
        Type::Function(function) if function.is_method => {
            MemberKind::Method(vec![translator.signature(function)])
        }
        Type::Function(function) => MemberKind::Function(vec![translator.signature(function)]),
        Type::Named(name, arguments) if name == "RBXScriptSignal" => {
            MemberKind::Event(match arguments.first() {
                Some(Type::Function(handler)) => translator.signature(handler).parameters,
                _ => anything(),
            })
        }
        Type::Union(options) => match options.first().map(|it| translator.resolve(it)) {
            Some(Type::Function(function)) => MemberKind::Callback(translator.callback(function)),
            Some(Type::Named(name, _)) if name == "Callback" => MemberKind::Callback(Signature {
                generics: None,
                parameters: anything(),
                returns: vec!["...any".into()],
            }),
            _ => MemberKind::Property(translator.ty(ty)),
        },
        _ => MemberKind::Property(translator.ty(ty)),
    }
}

fn anything() -> Vec<Parameter> {
    vec![Parameter {
        name: "...".into(),
        ty: "any".into(),
    }]
}
