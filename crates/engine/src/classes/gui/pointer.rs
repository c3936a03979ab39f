//! What a mouse or a finger does to the GUI, in the order recorded on a live client.

use std::cell::{Cell, RefCell};

use conductor_gui::Object;
use mlua::Value;

use super::text_box;
use crate::{
    Device, Engine, Input, InputState, InstanceId, MouseButton, Raise, Vector2,
    classes::{
        Behaviour,
        input::{
            devices::{self, has},
            interaction::{fires, why_off},
        },
    },
};

pub const BEHAVIOURS: &[Behaviour] = &[
    fires(
        "GuiButton",
        &[
            "Activated",
            "MouseButton1Click",
            "MouseButton1Down",
            "MouseButton1Up",
        ],
    ),
    fires(
        "GuiObject",
        &["InputBegan", "InputEnded", "MouseEnter", "MouseLeave"],
    ),
];

#[derive(Default)]
struct Pointer {
    hovered: RefCell<Vec<InstanceId>>,
    /// What the press that is under way began on.
    pressed: Cell<Option<InstanceId>>,
}

pub fn is_clickable(object: Object) -> bool {
    ["ImageButton", "TextBox", "TextButton"].contains(&object.class())
}

/// Whether it keeps a click from what lies behind it.
pub fn takes_input(object: Object) -> bool {
    is_clickable(object) || object.flag("Active") || object.item("InputSink") != 0
}

/// From the front, up to the first that takes the input.
fn objects_at(engine: &Engine, point: Vector2) -> Vec<InstanceId> {
    let items = engine.scene().map_or(Vec::new(), |it| it.items);
    let under: Vec<_> = items
        .iter()
        .rev()
        .filter(|it| it.contains(point))
        .map(|it| it.id)
        .collect();
    let mut reached = under.split_inclusive(|it| takes_input(engine.gui_object(*it)));
    (reached.next().unwrap_or_default().iter())
        .map(|it| (*it).into())
        .collect()
}

/// Takes one input through the GUI, and then through the rest of the client.
pub fn process(engine: &Engine, input: Input) -> Result<(), Raise> {
    let point = match input {
        Input::Key(key, state) => {
            let object = devices::object_for(engine, input)?;
            let is_typed = text_box::take_key(engine, key.name(), state, object);
            devices::announce(engine, input, object, is_typed);
            return Ok(());
        }
        Input::MouseMove(point) | Input::Touch(point, _) => point,
        Input::MouseButton(..) | Input::Wheel(_) => devices::pointer(engine),
    };
    deliver(engine, input, &objects_at(engine, point))
}

/// Moves the pointer to `point`, and presses and releases it on `id`.
pub fn click(engine: &Engine, id: InstanceId, point: Vector2) -> Result<(), Raise> {
    let is_touch = has(engine, Device::Phone);
    if !is_touch && point != devices::pointer(engine) {
        process(engine, Input::MouseMove(point))?;
    }
    [InputState::Begin, InputState::End]
        .into_iter()
        .try_for_each(|state| {
            let input = match is_touch {
                true => Input::Touch(point, state),
                false => Input::MouseButton(MouseButton::Left, state),
            };
            deliver(engine, input, &[id])
        })
}

fn deliver(engine: &Engine, input: Input, under: &[InstanceId]) -> Result<(), Raise> {
    let (object, pointer) = (
        devices::object_for(engine, input)?,
        engine.state::<Pointer>(),
    );
    let taker = under
        .last()
        .copied()
        .filter(|it| takes_input(engine.gui_object(*it)));
    let usable = taker.filter(|it| why_off(engine, *it).is_none());
    let position = || {
        devices::pointer(engine)
            .to_array()
            .map(|it| Value::Number(it.into()))
            .to_vec()
    };
    let tell_all = |event| {
        (under.iter())
            .for_each(|it| engine.fire_event(*it, event, || vec![engine.instance_value(object)]));
    };
    engine.resumption_point(|| match input.kind() {
        ("MouseMovement", _) => {
            let before = pointer.hovered.replace(under.to_vec());
            for (event, these, those) in [
                ("MouseLeave", &*before, under),
                ("MouseEnter", under, &before),
            ] {
                let only_these = these.iter().filter(|it| !those.contains(it));
                only_these.for_each(|it| engine.fire_event(*it, event, position));
            }
        }
        ("MouseButton1" | "Touch", InputState::Begin) => {
            pointer.pressed.set(usable);
            text_box::follow_click(engine, usable, object);
            usable.inspect(|it| engine.fire_event(*it, "MouseButton1Down", position));
            tell_all("InputBegan");
        }
        ("MouseButton1" | "Touch", InputState::End) => {
            let clicked = pointer.pressed.take().filter(|it| usable == Some(*it));
            clicked.inspect(|it| engine.fire_event(*it, "MouseButton1Click", Vec::new));
            usable.inspect(|it| engine.fire_event(*it, "MouseButton1Up", position));
            let arguments = || vec![engine.instance_value(object), Value::Number(0.0)];
            clicked.inspect(|it| engine.fire_event(*it, "Activated", arguments));
            tell_all("InputEnded");
        }
        _ => {}
    });
    devices::announce(engine, input, object, taker.is_some());
    Ok(())
}
