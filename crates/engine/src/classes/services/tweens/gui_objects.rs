//! A GuiObject's own, older ways to tween its size and position.

use conductor_datatypes::TweenInfo;

use super::{Holders, Tween, goal};
use crate::{Call, InstanceId, Outcome, classes::services::objects::item};

/// The arguments are a goal for each property, then direction, style, time, override and callback.
pub fn tween(call: Call, target: InstanceId, properties: &[&str]) -> Outcome {
    let (engine, count) = (call.engine, properties.len());
    let goals = (properties.iter().zip(1..))
        .map(|(name, index)| goal(engine, target, name, &call.value(index)?));
    let goals = goals.collect::<Result<Vec<_>, _>>()?;
    let item_or = |index, family, default| match call.is_nil(index) {
        true => Ok(item(family, default)),
        false => call.item_of(index, family),
    };
    let info = TweenInfo {
        easing_direction: item_or(count + 1, "EasingDirection", "Out")?,
        easing_style: item_or(count + 2, "EasingStyle", "Quad")?,
        time: call.optional_number(count + 3)?.unwrap_or(1.0) as f32,
        repeat_count: 0,
        reverses: false,
        delay_time: 0.0,
    };
    let holders = engine.state::<Holders>();
    let is_held = |slot| {
        holders
            .0
            .borrow()
            .get(&(target, slot))
            .is_some_and(|it| it.is_running())
    };
    if !call.is_truthy(count + 4) && goals.iter().any(|it| is_held(it.0.slot)) {
        return call.give(false);
    }
    let tween = Tween {
        callback: call.value(count + 5)?.as_function().cloned(),
        ..Tween::new(engine.create("Tween"), target, info, goals)
    };
    std::rc::Rc::new(tween).play(engine);
    call.give(true)
}
