//! A story's controls: their defaults, and the values that the user gives in their place.

use conductor_engine::Engine;
use mlua::{Table, Value};

use super::{
    About,
    stage::{Stage, Stop},
};

/// A group that holds itself would never end.
const DEEPEST: usize = 16;

/// One entry of a story's `controls`, however it is written.
enum Control {
    Group(Table),
    /// With the choices, each under its name, if it has any.
    Single(Value, Vec<(String, Value)>),
}

impl Control {
    fn of(entry: Value) -> mlua::Result<Self> {
        let Value::Table(table) = &entry else {
            return Ok(Self::Single(entry, Vec::new()));
        };
        Ok(match table.raw_get::<String>("EntryType").as_deref() {
            Ok("ControlGroup") => Self::Group(table.raw_get("Controls")?),
            Ok("Control") => {
                let list: Option<Table> = table.raw_get("List")?;
                Self::Single(
                    table.raw_get("ControlValue")?,
                    list.map_or(Ok(Vec::new()), choices)?,
                )
            }
            // In Flipbook a plain list offers choices, of which the first is the default.
            _ if table.raw_len() > 0 => Self::Single(table.raw_get(1)?, choices(table.clone())?),
            _ => Self::Single(entry, Vec::new()),
        })
    }
}

fn choices(list: Table) -> mlua::Result<Vec<(String, Value)>> {
    let named = list.pairs().map(|pair| {
        let (key, value): (Value, Value) = pair?;
        Ok((text_of(if key.is_string() { &key } else { &value }), value))
    });
    let mut choices = named.collect::<mlua::Result<Vec<_>>>()?;
    choices.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(choices)
}

/// It holds no address, so that the gallery is the same on every run.
fn text_of(value: &Value) -> String {
    match value {
        Value::Table(_) | Value::Function(_) | Value::Thread(_) => {
            format!("a {}", value.type_name())
        }
        other => other.to_string().unwrap_or_default(),
    }
}

fn entries(controls: &Option<Table>) -> mlua::Result<Vec<(Value, Control)>> {
    let pairs = controls.iter().flat_map(|it| it.pairs::<Value, Value>());
    pairs
        .map(|pair| pair.and_then(|(key, entry)| Ok((key, Control::of(entry)?))))
        .collect()
}

/// The values for `props.controls`.
pub fn read(
    engine: &Engine,
    controls: Option<Table>,
    given: &[(String, String)],
    about: &mut About,
) -> Result<Table, Stop> {
    let values = read_group(engine, controls, "", given, about)?;
    about.controls.sort();
    about
        .bad_control
        .clone()
        .map_or(Ok(values), |why| Err(Stop::Unsupported(why)))
}

fn read_group(
    engine: &Engine,
    controls: Option<Table>,
    prefix: &str,
    given: &[(String, String)],
    about: &mut About,
) -> Result<Table, Stop> {
    if prefix.matches('.').count() > DEEPEST {
        return Err(format!("its groups of controls are nested more than {DEEPEST} deep").into());
    }
    let values = engine.lua().create_table()?;
    for (key, control) in entries(&controls)? {
        let name = format!("{prefix}{}", text_of(&key));
        let (mut value, choices) = match control {
            Control::Group(group) => {
                values.raw_set(
                    key,
                    read_group(engine, Some(group), &format!("{name}."), given, about)?,
                )?;
                continue;
            }
            Control::Single(default, choices) => (default, choices),
        };
        if let Some((_, text)) = given.iter().rfind(|it| it.0 == name) {
            match parse(engine, text, &value, &choices) {
                Ok(parsed) => value = parsed,
                Err(wanted) => {
                    about.bad_control =
                        Some(format!("its control {name} takes {wanted}, not `{text}`"))
                }
            }
        }
        let chosen = choices.iter().find(|it| it.1 == value);
        about.controls.push((
            name,
            chosen.map_or_else(|| text_of(&value), |it| it.0.clone()),
        ));
        values.raw_set(key, value)?;
    }
    Ok(values)
}

/// As the default's type. The error says what it takes.
fn parse(
    engine: &Engine,
    text: &str,
    default: &Value,
    choices: &[(String, Value)],
) -> Result<Value, String> {
    if !choices.is_empty() {
        let chosen = choices
            .iter()
            .find(|it| it.0 == text)
            .map(|it| it.1.clone());
        let names: Vec<_> = choices.iter().map(|it| &*it.0).collect();
        return chosen.ok_or_else(|| format!("one of {}", names.join(", ")));
    }
    let (value, wanted) = match default {
        Value::Boolean(_) => (text.parse().ok().map(Value::Boolean), "true or false"),
        Value::Integer(_) | Value::Number(_) => (
            text.parse()
                .ok()
                .filter(|it: &f64| it.is_finite())
                .map(Value::Number),
            "a number",
        ),
        Value::String(_) => (Some(engine.text_value(text)), ""),
        _ if conductor_datatypes::type_name(engine.lua(), default) == "Color3" => {
            let color = conductor_gui::parse_color(text)
                .map(|it| conductor_datatypes::Color3::new(it.x, it.y, it.z));
            (
                color.and_then(|it| conductor_datatypes::create(engine.lua(), it).ok()),
                "a colour such as #FF7800",
            )
        }
        _ => (None, "a value that only Studio can give"),
    };
    value.ok_or_else(|| wanted.to_owned())
}

/// The controls as UI Labs describes them to a story with `render`.
pub fn described(engine: &Engine, controls: Option<Table>) -> mlua::Result<Table> {
    let all = engine.lua().create_table()?;
    for (key, control) in entries(&controls)? {
        let (kind, field, value) = match control {
            Control::Group(group) => (
                "ControlGroup",
                "Controls",
                Value::Table(described(engine, Some(group))?),
            ),
            Control::Single(default, _) => ("Control", "ControlValue", default),
        };
        all.raw_set(
            key,
            engine
                .lua()
                .create_table_from([("EntryType", engine.text_value(kind)), (field, value)])?,
        )?;
    }
    Ok(all)
}

/// Puts each value in a library's state object, which `make` gives for `first` and the value.
pub fn wrap(
    stage: &mut Stage,
    values: &Table,
    controls: Option<Table>,
    make: &Value,
    first: &[Value],
) -> Result<(), Stop> {
    for (key, control) in entries(&controls)? {
        match control {
            Control::Group(group) => wrap(stage, &values.raw_get(key)?, Some(group), make, first)?,
            Control::Single(..) => {
                let arguments = [first, &[values.raw_get(&key)?]].concat();
                values.raw_set(key, stage.call(make.clone(), arguments)?)?;
            }
        }
    }
    Ok(())
}
