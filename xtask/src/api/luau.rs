//! Reads the Luau types in which corrections are written.

use anyhow::{Result, anyhow, bail, ensure};
use conductor_api::{MemberKind, Parameter, Signature};
use full_moon::ast::{
    Stmt,
    luau::{TypeArgument, TypeInfo},
};

/// A function type is a method if it starts with `self`, and is marked if it is an event or a
/// callback. Any other type is a property.
pub fn member_kind(text: &str) -> Result<MemberKind> {
    if let Some(parameters) = text.strip_prefix("event ") {
        Ok(MemberKind::Event(
            function(&format!("{parameters} -> ()"))?.parameters,
        ))
    } else if let Some(text) = text.strip_prefix("callback ") {
        Ok(MemberKind::Callback(function(text)?))
    } else if signature(text)?.is_some() {
        overloaded(&[text.into()])
    } else {
        Ok(MemberKind::Property(text.into()))
    }
}

/// A method or a function with these overloads.
pub fn overloaded(texts: &[String]) -> Result<MemberKind> {
    let mut overloads = texts
        .iter()
        .map(|it| function(it))
        .collect::<Result<Vec<_>>>()?;
    let takes_self = |it: &Signature| it.parameters.first().is_some_and(|it| it.name == "self");
    if !overloads.iter().any(takes_self) {
        return Ok(MemberKind::Function(overloads));
    }
    for overload in &mut overloads {
        ensure!(takes_self(overload), "only some overloads take `self`");
        overload.parameters.remove(0);
    }
    Ok(MemberKind::Method(overloads))
}

fn function(text: &str) -> Result<Signature> {
    signature(text)?.ok_or_else(|| anyhow!("`{text}` is not a function type"))
}

/// The signature that `text` spells, or `None` when it is some other type.
fn signature(text: &str) -> Result<Option<Signature>> {
    let ast = full_moon::parse(&format!("type T = {text}"))
        .map_err(|_| anyhow!("`{text}` is not a Luau type"))?;
    let Some(Stmt::TypeDeclaration(declaration)) = ast.nodes().stmts().next() else {
        bail!("`{text}` is not a Luau type");
    };
    let TypeInfo::Callback {
        generics,
        arguments,
        return_type,
        ..
    } = declaration.type_definition()
    else {
        return Ok(None);
    };
    let returns = match &**return_type {
        TypeInfo::Tuple { types, .. } => types.iter().map(spelling).collect(),
        only => vec![spelling(only)],
    };
    Ok(Some(Signature {
        generics: generics.as_ref().map(spelling),
        parameters: arguments.iter().map(parameter).collect::<Result<_>>()?,
        returns,
    }))
}

fn parameter(argument: &TypeArgument) -> Result<Parameter> {
    let ty = spelling(argument.type_info());
    let name = match argument.name() {
        Some((name, _)) => spelling(name),
        None if ty == "self" => ty.clone(),
        None if ty.starts_with("...") || ty.ends_with("...") => "...".into(),
        None => bail!("the parameter `{ty}` needs a name"),
    };
    let ty = ty.trim_start_matches("...").into();
    Ok(Parameter { name, ty })
}

fn spelling(node: &impl ToString) -> String {
    node.to_string().trim().into()
}
