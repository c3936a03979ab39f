//! One member as a field of selene's library.

use selene_lib::standard_library::{
    Argument, ArgumentType, Deprecated, Field, FieldKind, FunctionBehavior, Observes,
    PropertyWritability, Required,
};

use crate::{Api, Member, MemberKind, MemberTag, Signature};

/// The class of the instance that a read-only property holds. selene forbids assigning to a
/// struct, so a property such as `script.Parent` cannot be one.
pub fn held_class<'a>(api: &Api, member: &'a Member) -> Option<&'a str> {
    let MemberKind::Property(ty) = &member.kind else {
        return None;
    };
    let class = ty.trim_end_matches('?');
    (member.tags.contains(&MemberTag::ReadOnly) && api.classes.contains_key(class)).then_some(class)
}

pub fn member_field(api: &Api, member: &Member) -> Field {
    let writability = if member.tags.contains(&MemberTag::ReadOnly) {
        PropertyWritability::ReadOnly
    } else {
        PropertyWritability::OverrideFields
    };
    let field_kind = match &member.kind {
        MemberKind::Property(ty) => match held_class(api, member) {
            Some(class) => FieldKind::Struct(class.into()),
            None if ty == "number" || ty == "boolean" => FieldKind::Property(writability),
            // selene allows nothing after a plain property, so `script.Name:lower()` would fail.
            None => FieldKind::Any,
        },
        MemberKind::Method(overloads) => function(loose_arguments(overloads), true, false),
        MemberKind::Function(overloads) => function(loose_arguments(overloads), false, false),
        MemberKind::Event(_) => FieldKind::Struct("Event".into()),
        MemberKind::Callback(_) => FieldKind::Property(writability),
    };
    let deprecated = member.tags.contains(&MemberTag::Deprecated).then(|| {
        deprecation(match &member.replacement {
            Some(replacement) => format!("use {replacement} instead"),
            None => "Roblox has deprecated this member".into(),
        })
    });
    Field {
        field_kind,
        deprecated,
    }
}

/// Limits only the count of arguments: their types are the type checker's business.
fn loose_arguments(overloads: &[Signature]) -> Vec<Argument> {
    let mut parameters = overloads.iter().flat_map(|overload| &overload.parameters);
    if parameters.any(|parameter| parameter.is_variadic()) {
        return vec![optional(ArgumentType::Vararg)];
    }
    let most = overloads.iter().map(|it| it.parameters.len()).max();
    vec![optional(ArgumentType::Any); most.unwrap_or_default()]
}

pub fn struct_field(name: &str) -> Field {
    Field::from_field_kind(FieldKind::Struct(name.into()))
}

pub fn function(arguments: Vec<Argument>, method: bool, must_use: bool) -> FieldKind {
    FieldKind::Function(FunctionBehavior {
        arguments,
        method,
        must_use,
    })
}

pub fn optional(argument_type: ArgumentType) -> Argument {
    Argument {
        required: Required::NotRequired,
        argument_type,
        observes: Observes::ReadWrite,
        deprecated: None,
    }
}

pub fn deprecation(message: String) -> Deprecated {
    Deprecated {
        message,
        replace: Vec::new(),
    }
}
