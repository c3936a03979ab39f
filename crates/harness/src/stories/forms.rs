//! The ways in which a story is written: Hoarcekat's function, and UI Labs' tables.

use conductor_project::NodeId;
use mlua::{Table, Value};

use super::{
    About, controls,
    stage::{Stage, Stop},
};

/// Functions to call in turn, each with its arguments.
pub type Cleanups = Vec<(Value, Vec<Value>)>;

const LIBRARIES: [&str; 5] = ["react", "roact", "fusion", "vide", "iris"];

pub fn mount(
    stage: &mut Stage,
    module: NodeId,
    given: &[(String, String)],
    about: &mut About,
) -> Result<Cleanups, Stop> {
    let target = stage.engine().instance_value(stage.target);
    let story = match require(stage, module)? {
        Value::Table(class) if has(&class, "__componentName") => {
            stage.engine().lua().create_table_from([("story", class)])?
        }
        Value::Table(story) => story,
        function @ Value::Function(_) => return render(stage, function, target),
        _ => {
            return Err(
                "a story must return a function, or a table with `story` or `render`"
                    .to_owned()
                    .into(),
            );
        }
    };
    (about.title, about.summary) = (story.raw_get("name").ok(), story.raw_get("summary").ok());
    let controls = controls::read(stage.engine(), story.raw_get("controls")?, given, about)?;
    let props = stage
        .engine()
        .lua()
        .create_table_from([("target", &target), ("container", &target)])?;
    props.set("controls", &controls)?;

    let is_self_contained = LIBRARIES
        .iter()
        .chain(&["render"])
        .any(|it| has(&story, it));
    let book = if is_self_contained {
        None
    } else {
        storybook(stage, module)?
    };
    let libraries = book.as_ref().unwrap_or(&story);
    let body: Value = story.raw_get("story")?;
    let mut cleanups = match LIBRARIES
        .into_iter()
        .find_map(|it| Some((it, library(libraries, it)?)))
    {
        _ if let function @ Value::Function(_) = story.raw_get("render")? => {
            let subscribe = stage
                .engine()
                .lua()
                .create_function(|lua, ()| lua.create_function(|_, ()| Ok(())))?;
            props.set("subscribe", subscribe)?;
            props.set(
                "converted",
                controls::described(stage.engine(), story.raw_get("controls")?)?,
            )?;
            render(stage, function, Value::Table(props))?
        }
        _ if body.is_nil() => {
            return Err(Stop::Unsupported(
                "its table has no `story` or `render`".to_owned(),
            ));
        }
        Some(("react", react)) => {
            let renderer = library(libraries, "reactRoblox");
            let renderer =
                renderer.ok_or("a story with `react` also needs `reactRoblox`".to_owned())?;
            let is_legacy = story
                .raw_get::<String>("renderer")
                .is_ok_and(|it| it == "legacy");
            let create = renderer.get(if is_legacy {
                "createLegacyRoot"
            } else {
                "createRoot"
            })?;
            let element = element(stage, &react, body, props)?;
            let root = stage.call(create, vec![target])?;
            let methods = root
                .as_table()
                .ok_or("`reactRoblox` is not ReactRoblox".to_owned())?;
            stage.call(methods.get("render")?, vec![root.clone(), element])?;
            vec![(methods.get("unmount")?, vec![root.clone()])]
        }
        Some(("roact", roact)) => {
            let element = element(stage, &roact, body, props)?;
            let tree = stage.call(roact.get("mount")?, vec![element, target])?;
            vec![(roact.get("unmount")?, vec![tree])]
        }
        Some(("fusion", fusion)) => mount_fusion(stage, &fusion, &story, props)?,
        Some(("vide", vide)) => {
            controls::wrap(
                stage,
                &controls,
                story.raw_get("controls")?,
                &vide.get("source")?,
                &[],
            )?;
            let component = body
                .as_function()
                .ok_or("`story` must be a function".to_owned())?;
            let arguments = vec![Value::Function(component.bind(props)?), target];
            vec![(stage.call(vide.get("mount")?, arguments)?, Vec::new())]
        }
        Some((name, _)) => {
            return Err(Stop::Unsupported(format!(
                "`{name}` stories are not supported"
            )));
        }
        None if body.is_function() => render(stage, body, Value::Table(props))?,
        None => return Err(no_library()),
    };
    cleanups.push((story.raw_get("cleanup")?, Vec::new()));
    cleanups.retain(|it| it.0.is_function());
    Ok(cleanups)
}

fn require(stage: &mut Stage, module: NodeId) -> Result<Value, Stop> {
    let engine = stage.engine();
    let (require, module) = (
        engine.lua().globals().get("require")?,
        engine.instance_value(engine.instance_of(module)),
    );
    stage.call(require, vec![module])
}

fn has(table: &Table, key: &str) -> bool {
    table.raw_get(key).is_ok_and(|it: Value| !it.is_nil())
}

/// Flipbook keeps them in `packages`, with capitals.
fn library(holder: &Table, name: &str) -> Option<Table> {
    let capitalized = name[..1].to_uppercase() + &name[1..];
    let packaged = || {
        holder
            .raw_get::<Table>("packages")
            .ok()?
            .raw_get(capitalized)
            .ok()
    };
    holder.raw_get(name).ok().or_else(packaged)
}

fn no_library() -> Stop {
    Stop::Unsupported(
        "it does not say which library mounts it; add `react` and `reactRoblox` to its table"
            .to_owned(),
    )
}

/// The nearest storybook, in which Flipbook lets a story's library be named.
fn storybook(stage: &mut Stage, module: NodeId) -> Result<Option<Table>, Stop> {
    let game = stage.game();
    let beside = game
        .tree
        .lineage(module)
        .flat_map(|it| game.tree[it].children.iter().copied());
    let is_book =
        |it: &NodeId| game.tree[*it].is_module() && game.tree[*it].name.ends_with(".storybook");
    let Some(book) = { beside }.find(is_book) else {
        return Ok(None);
    };
    let book = require(stage, book)?.as_table().cloned();
    let wrapper = ["mapStory", "mapDefinition"]
        .into_iter()
        .find(|it| book.as_ref().is_some_and(|book| has(book, it)));
    stage.lacks = wrapper.map(|it| format!("its storybook's `{it}`, which is not run"));
    Ok(book)
}

/// `body` is a component, or already an element.
fn element(stage: &mut Stage, library: &Table, body: Value, props: Table) -> Result<Value, Stop> {
    match &body {
        Value::Table(element) if has(element, "props") => Ok(body),
        _ => stage.call(
            library.get("createElement")?,
            vec![body, Value::Table(props)],
        ),
    }
}

/// Calls a function that fills the target itself, or returns what is to be put there.
fn render(stage: &mut Stage, function: Value, argument: Value) -> Result<Cleanups, Stop> {
    let returned = match stage.call(function, vec![argument]) {
        // Studio too goes on showing a story that never returns.
        Err(Stop::Waits) if stage.engine().is_screen_empty() == Ok(false) => Value::Nil,
        other => other?,
    };
    match (stage.engine().instance_in(&returned), &returned) {
        (Some(id), _) => stage.engine().show_in_preview(id, stage.target)?,
        (_, Value::Function(_)) => return Ok(vec![(returned, Vec::new())]),
        (_, Value::Table(element)) if has(element, "props") => return Err(no_library()),
        _ => {}
    }
    Ok(Vec::new())
}

/// From its version 0.3 on, Fusion makes everything in a scope.
fn mount_fusion(
    stage: &mut Stage,
    fusion: &Table,
    story: &Table,
    props: Table,
) -> Result<Cleanups, Stop> {
    let mut scope = Vec::new();
    if has(fusion, "scoped") {
        let extras: Vec<Value> = story.raw_get("scoped").unwrap_or_default();
        let members = [vec![Value::Table(fusion.clone())], extras].concat();
        scope.push(stage.call(fusion.get("scoped")?, members)?);
        props.set("scope", &scope[0])?;
    }
    controls::wrap(
        stage,
        &props.get("controls")?,
        story.raw_get("controls")?,
        &fusion.get("Value")?,
        &scope,
    )?;
    let mut cleanups = render(stage, story.raw_get("story")?, Value::Table(props))?;
    if !scope.is_empty() {
        cleanups.push((fusion.get("doCleanup")?, scope));
    }
    Ok(cleanups)
}
