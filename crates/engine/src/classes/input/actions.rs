//! ContextActionService. It draws no touch buttons.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use conductor_datatypes::EnumItem;
use mlua::{Function, Value};

use super::Input;
use crate::{
    CLIENT_ONLY, Call, Ending, Engine, Event, Flow, InstanceId, Outcome, Raise, Side,
    classes::Behaviour,
};

/// The value of `Enum.ContextActionPriority.Default`.
const USUAL_PRIORITY: f64 = 2000.0;

/// The keys that stand for each of `Enum.PlayerActions`.
const PLAYER_ACTIONS: [(&str, &[&str]); 5] = [
    ("CharacterBackward", &["S", "Down"]),
    ("CharacterForward", &["W", "Up"]),
    ("CharacterJump", &["Space"]),
    ("CharacterLeft", &["A"]),
    ("CharacterRight", &["D"]),
];

pub const BEHAVIOURS: &[Behaviour] = &[Behaviour {
    methods: &[
        ("BindAction", |call, _| bind(call, USUAL_PRIORITY, 4)),
        ("BindActionAtPriority", |call, _| {
            bind(call, call.number(4)?, 5)
        }),
        ("GetAllBoundActionInfo", |call, _| {
            let table = call.engine.lua().create_table()?;
            for action in all(call.engine) {
                table.set(action.name.as_str(), describe(call.engine, &action)?)?;
            }
            call.give(table)
        }),
        ("GetBoundActionInfo", |call, _| match named(call)? {
            Some(action) => call.give(describe(call.engine, &action)?),
            None => call.give(call.engine.record([])?),
        }),
        ("GetButton", |call, _| call.give(Value::Nil)),
        ("SetDescription", |call, _| label(call, "description")),
        ("SetImage", |call, _| label(call, "image")),
        ("SetPosition", |call, _| call.give(named(call).map(drop)?)),
        ("SetTitle", |call, _| label(call, "title")),
        ("UnbindAction", |call, _| {
            unbind(call.engine, &call.text(1)?);
            Ok(Flow::Return)
        }),
        ("UnbindAllActions", |call, _| {
            call.engine.state::<Actions>().bound.borrow_mut().clear();
            Ok(Flow::Return)
        }),
    ],
    ..Behaviour::of("ContextActionService")
}];

struct Action {
    name: String,
    handler: Function,
    has_button: bool,
    priority: f64,
    order: u32,
    triggers: Vec<EnumItem>,
    labels: RefCell<Vec<(&'static str, Value)>>,
}

#[derive(Default)]
struct Actions {
    /// In the order in which they are offered an input.
    bound: RefCell<Vec<Rc<Action>>>,
    made: Cell<u32>,
}

fn all(engine: &Engine) -> Vec<Rc<Action>> {
    engine.state::<Actions>().bound.borrow().clone()
}

fn named(call: Call) -> Result<Option<Rc<Action>>, Raise> {
    let name = call.text(1)?;
    Ok(all(call.engine).into_iter().find(|it| it.name == name))
}

fn unbind(engine: &Engine, name: &str) {
    (engine.state::<Actions>().bound.borrow_mut()).retain(|it| it.name != name);
}

fn bind(call: Call, priority: f64, first_trigger: usize) -> Outcome {
    let (engine, actions) = (call.engine, call.engine.state::<Actions>());
    call.only_on(Side::Client, &format!("BindAction {CLIENT_ONLY}"))?;
    let triggers =
        (first_trigger..=call.count()).filter_map(|it| call.datatype(it, "EnumItem").ok());
    actions.made.set(actions.made.get() + 1);
    let action = Action {
        name: call.text(1)?.into_owned(),
        handler: call.function(2)?,
        has_button: call.is_truthy(3),
        order: actions.made.get(),
        triggers: triggers.collect(),
        labels: RefCell::default(),
        priority,
    };
    unbind(engine, &action.name);
    let mut bound = actions.bound.borrow_mut();
    let at = bound.partition_point(|it| it.priority > priority);
    bound.insert(at, Rc::new(action));
    Ok(Flow::Return)
}

fn label(call: Call, key: &'static str) -> Outcome {
    let text = call.engine.text_value(&call.text(2)?);
    if let Some(action) = named(call)? {
        action.labels.borrow_mut().retain(|it| it.0 != key);
        action.labels.borrow_mut().push((key, text));
    }
    Ok(Flow::Return)
}

fn describe(engine: &Engine, action: &Action) -> Result<Value, Raise> {
    let triggers = action.triggers.iter();
    let triggers = triggers.map(|it| engine.enum_value(it.family().name(), it.name()));
    let fields = [
        ("createTouchButton", Value::Boolean(action.has_button)),
        ("inputTypes", engine.sequence(triggers)?),
        ("priorityLevel", Value::Number(action.priority)),
        ("stackOrder", Value::Number(action.order.into())),
    ];
    engine.record(fields.into_iter().chain(action.labels.borrow().clone()))
}

fn triggers(trigger: EnumItem, input: Input) -> bool {
    let (kind, key) = (input.kind().0, input.key().name());
    match trigger.family().name() {
        "UserInputType" => trigger.name() == kind,
        "KeyCode" => kind == "Keyboard" && trigger.name() == key,
        _ => (PLAYER_ACTIONS.iter()).any(|it| it.0 == trigger.name() && it.1.contains(&key)),
    }
}

/// Whether an action sinks it, as each does that does not at once return `Pass`.
pub fn offer(engine: &Engine, input: Input, object: InstanceId) -> bool {
    let mut concerned = all(engine);
    concerned.retain(|action| action.triggers.iter().any(|it| triggers(*it, input)));
    concerned.into_iter().any(|action| {
        let passes = Rc::new(Cell::new(false));
        let answer = passes.clone();
        let on_end = move |engine: &Engine, ending: Ending| match ending {
            Ok(values) => {
                let pass = engine.enum_value("ContextActionResult", "Pass");
                answer.set(values.first() == Some(&pass));
            }
            Err(thrown) => engine.report(Event::Uncaught(thrown.error)),
        };
        let arguments = vec![
            engine.text_value(&action.name),
            engine.enum_value("UserInputState", input.kind().1.name()),
            engine.instance_value(object),
        ];
        let _ = engine.supervise(Value::Function(action.handler.clone()), arguments, on_end);
        !passes.get()
    })
}
