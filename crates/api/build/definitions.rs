//! The model as a Luau definitions file.
//!
//! Names and layout follow luau-lsp's definitions, so that either file works with either tool.

use crate::model::{
    Api, ClassTag, Datatype, Enum, Member, MemberKind, MemberTag, Members, Parameter, Signature,
};

/// The datatypes that every enum extends, which must be declared before any of them.
const ENUM_BASES: [&str; 2] = ["Enum", "EnumItem"];

const KEYWORDS: [&str; 21] = [
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "if", "in", "local",
    "nil", "not", "or", "repeat", "return", "then", "true", "until", "while",
];

pub fn render(api: &Api) -> String {
    let (bases, datatypes): (Vec<_>, Vec<_>) = api
        .datatypes
        .iter()
        .partition(|(name, _)| ENUM_BASES.contains(&name.as_str()));
    // Luau resolves the default of a type parameter where the alias is first used, so the class
    // that it names (`BasePart`, for `RaycastResult`) goes before the others, and the alias last.
    let (after_classes, datatypes): (Vec<_>, Vec<_>) = datatypes
        .into_iter()
        .partition(|(_, it)| api.classes.contains_key(generic_default(it)));
    let early: Vec<_> = after_classes
        .iter()
        .flat_map(|(_, it)| api.ancestry(generic_default(it)))
        .map(|(name, _)| name)
        .collect();
    let mut classes: Vec<_> = api.classes.iter().collect();
    classes.sort_by_cached_key(|(name, _)| {
        (!early.contains(&name.as_str()), api.ancestry(name).count())
    });

    let mut blocks = vec![metadata(api)];
    blocks.extend(bases.iter().map(|(name, it)| datatype(name, it)));
    blocks.extend(api.enums.iter().map(|(name, it)| enumeration(name, it)));
    blocks.push(enum_list(api));
    blocks.extend(datatypes.iter().map(|(name, it)| datatype(name, it)));
    blocks.extend(classes.iter().map(|(name, class)| {
        extern_type(name, class.superclass.as_deref(), &fields(&class.members))
    }));
    blocks.extend(after_classes.iter().map(|(name, it)| datatype(name, it)));
    blocks.extend(api.libraries.iter().map(|(name, it)| library(name, it)));
    blocks.extend(api.globals.iter().map(|(name, it)| global(name, it)));
    // A definitions file cannot declare `Enum.Material`. The checker renames `EnumMaterial` to it.
    blocks.join("\n").replace("Enum.", "Enum")
}

fn generic_default(datatype: &Datatype) -> &str {
    let generic = datatype.generic.as_deref().unwrap_or_default();
    generic.rsplit(" = ").next().unwrap_or_default()
}

fn metadata(api: &Api) -> String {
    let names = |tag| api.classes_tagged(tag).collect::<Vec<_>>();
    let metadata = serde_json::json!({
        "CREATABLE_INSTANCES": names(ClassTag::Creatable),
        "SERVICES": names(ClassTag::Service),
    });
    format!("--#METADATA#{metadata}\n")
}

fn enumeration(name: &str, description: &Enum) -> String {
    let item = format!("Enum{name}");
    let names = description.items.keys().chain(description.renamed.keys());
    let mut lines: Vec<_> = names.map(|it| format!("{}: {item}", key(it))).collect();
    lines.extend([
        format!("function GetEnumItems(self): {{ {item} }}"),
        format!("function FromName(self, name: string): {item}?"),
        format!("function FromValue(self, value: number): {item}?"),
    ]);
    extern_type(&item, Some("EnumItem"), &[])
        + &extern_type(&format!("{item}_INTERNAL"), Some("Enum"), &lines)
}

fn enum_list(api: &Api) -> String {
    let names = api.enums.keys();
    let list = table(names.map(|name| format!("{name}: Enum{name}_INTERNAL")));
    format!(
        "type ENUM_LIST = {list} & {{ GetEnums: (self: ENUM_LIST) -> {{ Enum }} }}\n\
         declare Enum: ENUM_LIST\n"
    )
}

fn datatype(name: &str, datatype: &Datatype) -> String {
    let Some(generic) = &datatype.generic else {
        let mut lines = fields(&datatype.members);
        lines.extend(datatype.indexer.clone());
        return extern_type(name, None, &lines);
    };
    // An extern type cannot be generic, so a table type stands in for it.
    let parameter = generic.split(" = ").next().unwrap_or(generic);
    let receiver = Parameter {
        name: "self".into(),
        ty: format!("{name}<{parameter}>"),
    };
    let entries = datatype.members.iter().map(|(name, member)| {
        let mut kind = member.kind.clone();
        if let MemberKind::Method(overloads) = &mut kind {
            for overload in overloads {
                overload.parameters.insert(0, receiver.clone());
            }
        }
        format!("{name}: {}", value_type(&kind))
    });
    format!("export type {name}<{generic}> = {}\n", table(entries))
}

fn library(name: &str, members: &Members) -> String {
    let entries = members
        .iter()
        .map(|(name, member)| format!("{name}: {}", value_type(&member.kind)));
    format!("declare {name}: {}\n", table(entries))
}

fn global(name: &str, member: &Member) -> String {
    match &member.kind {
        MemberKind::Function(overloads) if overloads.len() == 1 => format!(
            "{}declare function {name}{}({}): {}\n",
            attribute(member),
            overloads[0].generics.as_deref().unwrap_or_default(),
            declared_parameters(&overloads[0]).join(", "),
            overloads[0].return_type(),
        ),
        kind => format!("declare {name}: {}\n", value_type(kind)),
    }
}

/// The lines inside an extern type.
fn fields(members: &Members) -> Vec<String> {
    let mut lines = Vec::new();
    for (name, member) in members {
        let MemberKind::Method(overloads) = &member.kind else {
            lines.push(format!("{}: {}", key(name), value_type(&member.kind)));
            continue;
        };
        for overload in overloads {
            let mut parameters = declared_parameters(overload);
            parameters.insert(0, "self".into());
            // With `()`, Luau would reject `local _ = part:Destroy()`, which runs and gives nil.
            let returns = if overload.returns.is_empty() {
                "nil".into()
            } else {
                overload.return_type()
            };
            lines.push(format!(
                "{}function {name}({}): {returns}",
                attribute(member),
                parameters.join(", ")
            ));
        }
    }
    lines
}

fn value_type(kind: &MemberKind) -> String {
    match kind {
        MemberKind::Property(ty) => ty.clone(),
        MemberKind::Method(overloads) | MemberKind::Function(overloads) => match &overloads[..] {
            [only] => only.function_type(),
            _ => {
                let each = overloads
                    .iter()
                    .map(|it| format!("({})", it.function_type()));
                each.collect::<Vec<_>>().join(" & ")
            }
        },
        MemberKind::Event(parameters) => {
            let types = parameters.iter().map(|it| {
                if it.is_variadic() {
                    it.in_function_type()
                } else {
                    it.ty.clone()
                }
            });
            let types = types.collect::<Vec<_>>().join(", ");
            format!("RBXScriptSignal<({types})>")
        }
        // Assigning nil removes a callback.
        MemberKind::Callback(signature) => format!("({})?", signature.function_type()),
    }
}

fn declared_parameters(signature: &Signature) -> Vec<String> {
    let parameters = signature.parameters.iter();
    parameters
        .map(|it| format!("{}: {}", it.name, it.ty))
        .collect()
}

fn attribute(member: &Member) -> String {
    match &member.replacement {
        _ if !member.tags.contains(&MemberTag::Deprecated) => String::new(),
        Some(replacement) => format!("@[deprecated {{ use = {replacement:?} }}] "),
        None => "@deprecated ".into(),
    }
}

fn extern_type(name: &str, superclass: Option<&str>, lines: &[String]) -> String {
    let extends = superclass.map_or_else(String::new, |it| format!(" extends {it}"));
    if lines.is_empty() {
        return format!("declare extern type {name}{extends} with end\n");
    }
    let body = lines.join("\n\t");
    format!("declare extern type {name}{extends} with\n\t{body}\nend\n")
}

fn table(entries: impl Iterator<Item = String>) -> String {
    let body: String = entries.map(|entry| format!("\t{entry},\n")).collect();
    format!("{{\n{body}}}")
}

/// A name as the key of a field. Some are no identifier: Studio's settings have spaces.
fn key(name: &str) -> String {
    let is_identifier = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !name.starts_with(|c: char| c.is_ascii_digit())
        && !KEYWORDS.contains(&name);
    if is_identifier {
        name.into()
    } else {
        format!("[{name:?}]")
    }
}
