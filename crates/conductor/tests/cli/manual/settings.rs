//! docs/settings.md, from the types that `conductor.toml` is read into.

use std::fs;

use syn::{
    Attribute, Expr, ExprLit, Fields, GenericArgument, Item, Lit, Meta, PathArguments, Type,
    Visibility,
};

use super::page::{assert_current, repository};

enum Shape<'a> {
    Value(String),
    Table(&'a Fields),
    /// A table whose keys the user names.
    Named(Box<Shape<'a>>),
}

fn doc(attributes: &[Attribute]) -> Vec<String> {
    let line = |attribute: &Attribute| match &attribute.meta {
        Meta::NameValue(pair) => match &pair.value {
            Expr::Lit(ExprLit {
                lit: Lit::Str(text),
                ..
            }) => Some(text.value().trim().to_owned()),
            _ => None,
        },
        _ => None,
    };
    attributes.iter().filter_map(line).collect()
}

fn shape<'a>(items: &'a [Item], of: &Type) -> Shape<'a> {
    let Type::Path(path) = of else {
        panic!("a setting's type is a path");
    };
    let last = path.path.segments.last().unwrap();
    let inner = || match &last.arguments {
        PathArguments::AngleBracketed(list) => match list.args.last() {
            Some(GenericArgument::Type(inner)) => shape(items, inner),
            _ => panic!("{} holds no type", last.ident),
        },
        _ => panic!("{} holds no type", last.ident),
    };
    let value = |text: &str| Shape::Value(text.to_owned());
    match last.ident.to_string().as_str() {
        "bool" => value("Boolean"),
        "String" => value("Text"),
        "PathGlob" => value("Glob"),
        "NonZeroU32" | "NonZeroU64" => value("Integer"),
        "Option" | "Spanned" => inner(),
        "BTreeMap" => Shape::Named(Box::new(inner())),
        "Vec" => match inner() {
            Shape::Value(item) => value(&format!("{item} list")),
            _ => panic!("the page has no form for a list of tables"),
        },
        name => declared(items, name),
    }
}

fn declared<'a>(items: &'a [Item], name: &str) -> Shape<'a> {
    let found = items.iter().find_map(|item| match item {
        Item::Struct(it) if it.ident == name => Some(match &it.fields {
            Fields::Unnamed(wrapped) => shape(items, &wrapped.unnamed[0].ty),
            fields => Shape::Table(fields),
        }),
        Item::Enum(it) if it.ident == name => {
            let names = it.variants.iter().map(|it| format!("`\"{}\"`", it.ident));
            Some(Shape::Value(
                Vec::from_iter(names).join(", ").to_lowercase(),
            ))
        }
        _ => None,
    });
    found.unwrap_or_else(|| panic!("say how the page shows a `{name}`"))
}

/// The table's own keys, and then a section for each table in it.
fn describe(items: &[Item], prefix: &str, fields: &Fields) -> String {
    let (mut rows, mut sections) = (String::new(), String::new());
    let is_key = |it: &&syn::Field| matches!(it.vis, Visibility::Public(_));
    for field in fields.iter().filter(is_key) {
        let mut key = field.ident.as_ref().unwrap().to_string().replace('_', "-");
        let meaning = doc(&field.attrs).join(" ");
        assert!(!meaning.is_empty(), "`{prefix}{key}` needs a doc comment");
        let mut shape = shape(items, &field.ty);
        while let Shape::Named(inner) = shape {
            (key, shape) = (key + ".NAME", *inner);
        }
        if let Shape::Table(fields) = shape {
            let keys = describe(items, &format!("{prefix}{key}."), fields);
            sections += &format!("\n## `[{prefix}{key}]`\n\n{meaning}\n{keys}");
        } else if let Shape::Value(takes) = shape {
            rows += &format!("| `{key}` | {takes} | {meaning} |\n");
        }
    }
    format!("\n| Key | Takes | Meaning |\n|---|---|---|\n{rows}{sections}")
}

#[test]
fn the_page_is_current() {
    let parse = |name: &str| {
        let path = repository().join("crates/project/src").join(name);
        syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap()
    };
    let files = ["config.rs", "environment.rs"].map(parse);
    let items = Vec::from_iter(files.into_iter().flat_map(|it| it.items));
    let config = items.iter().find_map(|item| match item {
        Item::Struct(it) if it.ident == "Config" => Some(it),
        _ => None,
    });
    let config = config.unwrap();
    let body = doc(&config.attrs).join("\n") + "\n" + &describe(&items, "", &config.fields);
    assert_current("settings.md", "Settings", "crates/project", &body);
}
