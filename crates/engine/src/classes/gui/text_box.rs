//! A TextBox's focus, and typing into it.

use std::cell::Cell;

use mlua::Value;

use crate::{Client, Engine, InputState, InstanceId, classes::Behaviour};

pub const BEHAVIOURS: &[Behaviour] = &[
    Behaviour {
        methods: &[
            ("CaptureFocus", |call, id| {
                capture(call.engine, id);
                call.give(())
            }),
            ("IsFocused", |call, id| {
                call.give(focused(call.engine) == Some(id))
            }),
            ("ReleaseFocus", |call, id| {
                if focused(call.engine) == Some(id) {
                    release(call.engine, call.is_truthy(1), None);
                }
                call.give(())
            }),
        ],
        defaults: &[
            ("CursorPosition", || 1.0.into()),
            ("SelectionStart", || NOWHERE.into()),
        ],
        events: &["FocusLost", "Focused"],
        ..Behaviour::of("TextBox")
    },
    Behaviour {
        methods: &[("GetFocusedTextBox", |call, _| {
            call.give(focused(call.engine))
        })],
        events: &["TextBoxFocusReleased", "TextBoxFocused"],
        ..Behaviour::of("UserInputService")
    },
];

/// The position of a cursor or a selection that there is not.
const NOWHERE: f64 = -1.0;

#[derive(Default)]
struct Focus(Cell<Option<InstanceId>>);

fn focused(engine: &Engine) -> Option<InstanceId> {
    engine
        .state::<Focus>()
        .0
        .get()
        .filter(|it| engine.is_in_game(*it))
}

fn capture(engine: &Engine, id: InstanceId) {
    if focused(engine) == Some(id) {
        return;
    }
    release(engine, false, None);
    engine.state::<Focus>().0.set(Some(id));
    let object = engine.gui_object(id);
    let is_cleared = object.flag("ClearTextOnFocus") && object.flag("TextEditable");
    let text = if is_cleared {
        String::new()
    } else {
        object.text("Text")
    };
    show(engine, id, &text, "");
    engine.fire_event(id, "Focused", Vec::new);
    tell_service(engine, "TextBoxFocused", id);
}

/// `cause` is the InputObject.
fn release(engine: &Engine, is_submitted: bool, cause: Option<InstanceId>) {
    let Some(id) = engine.state::<Focus>().0.take() else {
        return;
    };
    let _ = engine.set(id, "CursorPosition", NOWHERE);
    engine.fire_event(id, "FocusLost", || {
        let cause = cause.map_or(Value::Nil, |it| engine.instance_value(it));
        vec![Value::Boolean(is_submitted), cause]
    });
    tell_service(engine, "TextBoxFocusReleased", id);
}

fn tell_service(engine: &Engine, event: &'static str, id: InstanceId) {
    let service = engine.service("UserInputService");
    engine.fire_event(service, event, || vec![engine.instance_value(id)]);
}

/// Sets the text, with the cursor between its two parts. A TextBox has both properties.
fn show(engine: &Engine, id: InstanceId, before: &str, after: &str) {
    let _ = engine.set(id, "CursorPosition", before.len() as f64 + 1.0);
    let _ = engine.set(id, "Text", &*[before, after].concat());
}

/// Lets `change` work on the text before the cursor.
fn edit(engine: &Engine, change: impl FnOnce(&mut String)) {
    let Some(id) = focused(engine).filter(|it| engine.gui_object(*it).flag("TextEditable")) else {
        return;
    };
    let mut before = engine.gui_object(id).text("Text");
    let cursor = engine.gui_object(id).number("CursorPosition") as usize;
    let after = before.split_off(before.floor_char_boundary(cursor.wrapping_sub(1)));
    change(&mut before);
    show(engine, id, &before, &after);
}

/// A click focuses the TextBox that it is on, and a click elsewhere ends the focus.
pub fn follow_click(engine: &Engine, target: Option<InstanceId>, input: InstanceId) {
    if target != focused(engine) {
        release(engine, false, Some(input));
    }
    if let Some(id) = target.filter(|it| engine.class_of(*it).name == "TextBox") {
        capture(engine, id);
    }
}

/// Says whether a TextBox had the keyboard.
pub fn take_key(engine: &Engine, key: &str, state: InputState, input: InstanceId) -> bool {
    let Some(id) = focused(engine) else {
        return false;
    };
    engine.resumption_point(|| match key {
        _ if state != InputState::Begin => {}
        "Return" | "KeypadEnter" if engine.gui_object(id).flag("MultiLine") => {
            edit(engine, |it| it.push('\n'))
        }
        "Return" | "KeypadEnter" => release(engine, true, Some(input)),
        "Escape" => release(engine, false, Some(input)),
        "Backspace" => edit(engine, |it| {
            it.truncate(it.floor_char_boundary(it.len().saturating_sub(1)))
        }),
        _ => {}
    });
    true
}

impl Client {
    /// Types at the cursor of the focused TextBox, one character at a time.
    pub fn type_text(&self, text: &str) -> Result<(), String> {
        focused(self.engine()).ok_or("no TextBox has the focus; click one first")?;
        let text = text.to_owned();
        self.engine().soon(move |engine| {
            for character in text.chars() {
                engine.resumption_point(|| edit(engine, |it| it.push(character)));
            }
        });
        Ok(())
    }
}
