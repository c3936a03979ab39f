//! TestEZ's matchers, and `deepEqual`.

use conductor_engine::{Call, Outcome, Raise};
use mlua::Value;

use super::{
    Expectation,
    difference::{differences, show},
};

/// The distance that `near` allows unless it is given another.
const NEAR: f64 = 1e-7;

type Matcher = fn(Call, Expectation) -> Outcome;

pub const MATCHERS: [(&str, Matcher); 7] = [
    ("a", of_type),
    ("an", of_type),
    ("deepEqual", deep_equal),
    ("equal", equal),
    ("near", near),
    ("ok", ok),
    ("throw", throw),
];

/// `claim` is what should or should not hold, as in "expected 1 to `claim`".
fn judge(call: Call, it: &Expectation, holds: bool, claim: impl FnOnce() -> String) -> Outcome {
    if holds == it.wanted {
        return call.give(it.met()?);
    }
    let (value, not) = (show(call, &it.value), if it.wanted { "" } else { "not " });
    Err(call.raise(format_args!("expected {value} {not}to {}", claim())))
}

/// As in TestEZ, this is `type` and not `typeof`.
fn of_type(call: Call, it: Expectation) -> Outcome {
    let found = match it.value {
        Value::Integer(_) => "number",
        Value::LightUserData(_) | Value::Error(_) => "userdata",
        ref other => other.type_name(),
    };
    let wanted = call.text(1)?;
    judge(call, &it, wanted == found, || {
        format!("be of type {wanted}; its type is {found}")
    })
}

fn ok(call: Call, it: Expectation) -> Outcome {
    judge(call, &it, !it.value.is_nil(), || {
        "be something other than nil".to_owned()
    })
}

fn equal(call: Call, it: Expectation) -> Outcome {
    let other = call.value(1)?;
    judge(call, &it, call.are_equal(&it.value, &other), || {
        let are_tables = it.wanted && it.value.is_table() && other.is_table();
        let hint = if are_tables {
            "; they are two tables, which deepEqual would compare by content"
        } else {
            ""
        };
        format!("equal {}{hint}", show(call, &other))
    })
}

fn deep_equal(call: Call, it: Expectation) -> Outcome {
    let other = call.value(1)?;
    let found = differences(call, &other, &it.value)?;
    if it.wanted && !found.is_empty() && it.value.is_table() && other.is_table() {
        return Err(call.raise(format_args!("the tables differ\n{}", found.join("\n"))));
    }
    judge(call, &it, found.is_empty(), || {
        format!("equal {}", show(call, &other))
    })
}

fn near(call: Call, it: Expectation) -> Outcome {
    let number = |value: &Value| value.as_f64().or(value.as_integer().map(|it| it as f64));
    let limit = if call.is_nil(2) {
        Some(NEAR)
    } else {
        number(&call.value(2)?)
    };
    let (Some(value), Some(other), Some(limit)) =
        (number(&it.value), number(&call.value(1)?), limit)
    else {
        return Err(call.raise("near compares a number with a number, within an optional limit"));
    };
    judge(call, &it, (value - other).abs() <= limit, || {
        format!("be within {limit} of {other}")
    })
}

fn throw(call: Call, it: Expectation) -> Outcome {
    let part = (!call.is_nil(1))
        .then(|| call.text(1))
        .transpose()?
        .map(String::from);
    let position = call.position();
    call.delegate(it.value.clone(), Vec::new(), move |_, ending| {
        let thrown = ending.err().map(|thrown| thrown.error.message);
        let holds = thrown
            .as_ref()
            .is_some_and(|text| part.as_ref().is_none_or(|it| text.contains(it)));
        if holds == it.wanted {
            return it.met();
        }
        let not = if it.wanted { "" } else { "not " };
        let which = part.map_or(String::new(), |part| {
            format!(" an error containing {part:?}")
        });
        let outcome = thrown.map_or("it returned".to_owned(), |text| format!("it threw: {text}"));
        Err(Raise::Text(format!(
            "{position}expected the function {not}to throw{which}, but {outcome}"
        )))
    })
}
