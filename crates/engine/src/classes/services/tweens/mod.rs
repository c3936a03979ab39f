//! TweenService. A tween writes its properties at the end of each frame, as a script would.

mod easing;
mod gui_objects;

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use conductor_datatypes::{TweenInfo, enum_from_lua, from_lua};
use mlua::{Function, Value};
use rbx_types::VariantType;
use rustc_hash::FxHashMap;

use super::{Behaviour, arguments::variant_name, objects::stored_item};
use crate::{
    Call, Engine, FRAMES_PER_SECOND, InstanceId, Outcome, Phase, Raise,
    instance::{Kind, Property, Stored},
};

pub const BEHAVIOURS: &[Behaviour] = &[
    Behaviour {
        methods: &[
            ("Create", create),
            ("GetValue", |call, _| {
                let (style, direction) = (
                    call.item_of(2, "EasingStyle")?,
                    call.item_of(3, "EasingDirection")?,
                );
                call.give(f64::from(
                    easing::ease(call.number(1)?, style, direction) as f32
                ))
            }),
        ],
        ..Behaviour::of("TweenService")
    },
    Behaviour {
        methods: &[
            ("Cancel", |call, id| {
                call.engine.backing::<Tween>(id)?.cancel(call.engine);
                call.give(())
            }),
            ("Pause", |call, id| {
                call.engine.backing::<Tween>(id)?.pause(call.engine);
                call.give(())
            }),
            ("Play", |call, id| {
                call.engine.backing::<Tween>(id)?.play(call.engine);
                call.give(())
            }),
        ],
        defaults: &[("PlaybackState", || stored_item("PlaybackState", "Begin"))],
        events: &["Completed"],
        ..Behaviour::of("TweenBase")
    },
    Behaviour {
        methods: &[
            ("TweenPosition", |call, id| {
                gui_objects::tween(call, id, &["Position"])
            }),
            ("TweenSize", |call, id| {
                gui_objects::tween(call, id, &["Size"])
            }),
            ("TweenSizeAndPosition", |call, id| {
                gui_objects::tween(call, id, &["Size", "Position"])
            }),
        ],
        ..Behaviour::of("GuiObject")
    },
];

struct Tween {
    id: InstanceId,
    target: InstanceId,
    info: TweenInfo,
    goals: Vec<(&'static Property, Stored)>,
    /// Read when the first delay ends.
    starts: RefCell<Vec<Stored>>,
    /// The name of an `Enum.PlaybackState`.
    state: Cell<&'static str>,
    frames_played: Cell<u64>,
    /// Rises with each change of course, which makes the step that was set before it void.
    course: Cell<u64>,
    /// It is given an `Enum.TweenStatus` at the end.
    callback: Option<Function>,
}

/// The tween that last began on each property of an instance.
#[derive(Default)]
struct Holders(RefCell<FxHashMap<(InstanceId, u16), Rc<Tween>>>);

fn create(call: Call, _: InstanceId) -> Outcome {
    let (engine, target) = (call.engine, call.instance(1)?);
    let info: TweenInfo = call.datatype(2, "TweenInfo")?;
    let mut goals = Vec::new();
    for pair in call.dictionary(3)?.pairs::<Value, Value>() {
        let (name, value) = pair?;
        goals.push(goal(engine, target, &call.to_text(&name), &value)?);
    }
    let id = engine.create("Tween");
    engine.keep(id, "Instance", Some(target))?;
    engine.keep(id, "TweenInfo", Stored::TweenInfo(info))?;
    call.give(engine.back(id, Tween::new(id, target, info, goals)))
}

fn goal(
    engine: &Engine,
    target: InstanceId,
    name: &str,
    value: &Value,
) -> Result<(&'static Property, Stored), Raise> {
    let object = || engine.store.borrow()[target].name().to_owned();
    let refusal = |why: String| Raise::from(format!("TweenService:Create {why}"));
    let property = engine
        .class_of(target)
        .property(name)
        .filter(|it| it.is_writable);
    let property = property.ok_or_else(|| {
        refusal(format!(
            "no property named '{name}' for object '{}'",
            object()
        ))
    })?;
    let current = engine.read(target, property)?;
    if easing::between(&current, &current, 0.0).is_none() {
        let why = "is not a data type that can be tweened";
        return Err(refusal(format!(
            "property named '{name}' on object '{}' {why}",
            object()
        )));
    }
    let goal = match property.facts().kind {
        Kind::Data(ty) if !value.is_string() => {
            from_lua(engine.lua(), value, ty).map(Stored::from_file)
        }
        Kind::Enum(family) => {
            enum_from_lua(engine.lua(), value, family.name()).map(|it| Stored::item(it.value()))
        }
        _ => None,
    };
    let goal = goal.ok_or_else(|| refusal(format!(
        "property named '{name}' cannot be tweened due to type mismatch (property is a '{}', but given type is '{}')",
        property.type_name(),
        variant_name(engine, value),
    )))?;
    Ok((property, goal))
}

impl Tween {
    fn new(
        id: InstanceId,
        target: InstanceId,
        info: TweenInfo,
        goals: Vec<(&'static Property, Stored)>,
    ) -> Self {
        Self {
            id,
            target,
            info,
            goals,
            starts: RefCell::default(),
            state: Cell::new("Begin"),
            frames_played: Cell::new(0),
            course: Cell::new(0),
            callback: None,
        }
    }

    fn is_running(&self) -> bool {
        matches!(self.state.get(), "Delayed" | "Playing")
    }

    fn enter(&self, engine: &Engine, state: &'static str) {
        if self.state.replace(state) != state {
            let _ = engine.keep(
                self.id,
                "PlaybackState",
                stored_item("PlaybackState", state),
            );
        }
    }

    fn play(self: Rc<Self>, engine: &Engine) {
        if self.is_running() {
            return;
        }
        for (property, _) in &self.goals {
            let holders = engine.state::<Holders>();
            let older = holders
                .0
                .borrow_mut()
                .insert((self.target, property.slot), self.clone());
            older
                .filter(|it| it.is_running())
                .inspect(|it| it.cancel(engine));
        }
        let is_delayed = self.frames_played.get() == 0 && self.info.delay_time > 0.0;
        if !is_delayed {
            self.read_starts(engine);
        }
        self.clone().step_later(engine);
        self.enter(engine, if is_delayed { "Delayed" } else { "Playing" });
    }

    fn pause(&self, engine: &Engine) {
        if self.state.get() == "Playing" {
            self.course.update(|it| it + 1);
            self.enter(engine, "Paused");
        }
    }

    fn cancel(&self, engine: &Engine) {
        if self.is_running() || self.state.get() == "Paused" {
            self.finish(engine, "Cancelled");
        }
    }

    fn finish(&self, engine: &Engine, state: &'static str) {
        self.course.update(|it| it + 1);
        self.frames_played.set(0);
        self.starts.take();
        self.enter(engine, state);
        engine.fire_event(self.id, "Completed", || {
            vec![engine.enum_value("PlaybackState", state)]
        });
        if let Some(callback) = self.callback.clone() {
            let status = if state == "Completed" {
                state
            } else {
                "Canceled"
            };
            engine.spawn(callback, &[engine.enum_value("TweenStatus", status)]);
        }
    }

    fn read_starts(&self, engine: &Engine) {
        if self.starts.borrow().is_empty() {
            let read = |(property, goal): &(&Property, Stored)| {
                engine
                    .read(self.target, property)
                    .unwrap_or_else(|_| goal.clone())
            };
            self.starts.replace(self.goals.iter().map(read).collect());
        }
    }

    fn step_later(self: Rc<Self>, engine: &Engine) {
        let course = self.course.get();
        engine.after(1, Phase::EndOfFrame, move |engine| {
            if self.course.get() == course {
                self.step(engine);
            }
        });
    }

    /// Each repeat is a delay, the way there, and then the way back if it reverses.
    fn step(self: Rc<Self>, engine: &Engine) {
        let (info, course) = (self.info, self.course.get());
        self.frames_played.update(|it| it + 1);
        let played = (self.frames_played.get() as f64 / FRAMES_PER_SECOND) as f32;
        let (time, delay) = (info.time.max(0.0), info.delay_time.max(0.0));
        let length = delay + time * if info.reverses { 2.0 } else { 1.0 };
        let is_over = length == 0.0
            || (info.repeat_count >= 0 && played >= length * (info.repeat_count as f32 + 1.0));
        let legs = if is_over {
            f32::INFINITY
        } else {
            (played % length - delay) / time
        };
        let is_delayed = legs < 0.0;
        if !is_delayed {
            self.read_starts(engine);
        }
        // During a later delay, the properties rest where the last repeat left them.
        let legs = if is_delayed { f32::INFINITY } else { legs };
        let alpha = if info.reverses && legs > 1.0 {
            2.0 - legs
        } else {
            legs
        };
        self.show(
            engine,
            easing::ease(alpha.into(), info.easing_style, info.easing_direction),
        );
        match is_over {
            // A handler of a changed property has paused or cancelled it.
            _ if self.course.get() != course => {}
            true => self.finish(engine, "Completed"),
            false => {
                self.clone().step_later(engine);
                self.enter(engine, if is_delayed { "Delayed" } else { "Playing" });
            }
        }
    }

    fn show(&self, engine: &Engine, alpha: f64) {
        let starts = self.starts.borrow().clone();
        for (start, (property, goal)) in starts.iter().zip(&self.goals) {
            let between = easing::between(start, goal, alpha).filter(|_| alpha != 1.0);
            let value = match (between, property.facts().kind) {
                (None, _) => goal.clone(),
                (Some(it), Kind::Data(VariantType::Int32 | VariantType::Int64)) => {
                    it.number().round().into()
                }
                (Some(it), Kind::Data(VariantType::Float32)) => {
                    f64::from(it.number() as f32).into()
                }
                (Some(it), _) => it,
            };
            // There is no caller left to tell of a value that the property refuses.
            let _ = engine.write(self.target, property, value);
        }
    }
}
