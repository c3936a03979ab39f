//! What a player does with their hands.

use conductor_engine::{Call, Input, InputState, MouseButton, Outcome, Raise, Vector2};

use super::{Method, client::Guest, instance_at};

pub const INPUT: &[Method<Guest>] = &[
    ("click", |_, it, call| {
        let clicked = match call.value(1)?.is_string() {
            true => it.client.click_text(&call.text(1)?),
            false => (it.client).click(it.destination.find(call, instance_at(call, 1)?)?),
        };
        clicked.map_err(|cause| call.raise(cause))?;
        it.answered(call)
    }),
    ("clickAt", |_, it, call| {
        it.client.send_input(Input::MouseMove(position(call)?));
        send(
            it,
            call,
            BOTH.map(|state| Input::MouseButton(MouseButton::Left, state)),
        )
    }),
    ("keyDown", |_, it, call| {
        send(it, call, [key(call, InputState::Begin)?])
    }),
    ("keyUp", |_, it, call| {
        send(it, call, [key(call, InputState::End)?])
    }),
    ("press", |_, it, call| {
        send(it, call, [key(call, BOTH[0])?, key(call, BOTH[1])?])
    }),
    ("tapAt", |_, it, call| {
        let at = position(call)?;
        send(it, call, BOTH.map(|state| Input::Touch(at, state)))
    }),
    ("typeText", |_, it, call| {
        let typed = it.client.type_text(&call.text(1)?);
        typed.map_err(|cause| call.raise(cause))?;
        it.answered(call)
    }),
];

const BOTH: [InputState; 2] = [InputState::Begin, InputState::End];

fn key(call: Call, state: InputState) -> Result<Input, Raise> {
    let code = call.item_of(1, "KeyCode");
    let code = code.map_err(|_| call.raise("argument 1 must be an Enum.KeyCode"))?;
    Ok(Input::Key(code, state))
}

fn position(call: Call) -> Result<Vector2, Raise> {
    Ok(Vector2::new(call.number(1)? as f32, call.number(2)? as f32))
}

fn send<const N: usize>(guest: &Guest, call: Call, inputs: [Input; N]) -> Outcome {
    inputs
        .into_iter()
        .for_each(|it| guest.client.send_input(it));
    guest.answered(call)
}
