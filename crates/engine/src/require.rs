//! `require`: one run and one result for each module, shared by all who ask.

use std::{cell::RefCell, ffi::c_void};

use conductor_project::{NodeId, Route, Start, Step, Target};
use mlua::Value;
use rustc_hash::FxHashMap;

use crate::{
    Call, Ending, Engine, Event, InstanceId, Outcome, Pending, Raise, ScriptError,
    classes::people::stock_scripts, globals::Global,
};

pub const FUNCTIONS: &[Global] = &[("require", require)];

/// What each `require` of a module that failed raises.
pub const LOAD_ERROR: &str = "Requested module experienced an error while loading";

#[derive(Default)]
struct Modules {
    results: RefCell<FxHashMap<InstanceId, Pending>>,
    /// The module that each thread is loading.
    loading: RefCell<FxHashMap<*const c_void, InstanceId>>,
    /// The module that each loading module has last required.
    needs: RefCell<FxHashMap<InstanceId, InstanceId>>,
    /// Why each module failed, through whichever others it required.
    causes: RefCell<FxHashMap<InstanceId, ScriptError>>,
}

impl Engine {
    /// Each module that has loaded, with what it returned.
    pub(crate) fn module_results(&self) -> Vec<(InstanceId, Value)> {
        let modules = self.state::<Modules>();
        let results = modules.results.borrow();
        let loaded = (results.iter()).filter_map(|(id, it)| Some((*id, it.value()?)));
        loaded.collect()
    }

    /// What a module of the place returned on this side, if it has loaded.
    pub fn result_of_module(&self, node: NodeId) -> Option<Value> {
        let mut results = self.module_results().into_iter();
        let found = results.find(|(id, _)| self.store.borrow()[*id].origin == Some(node));
        found.map(|(_, value)| value)
    }

    pub(crate) fn is_loading_a_module(&self, thread: *const c_void) -> bool {
        (self.state::<Modules>().loading.borrow()).contains_key(&thread)
    }
}

fn require(call: Call) -> Outcome {
    let engine = call.engine;
    let target = match call.value(1)? {
        Value::String(text) => Some(resolve(engine, &text.to_string_lossy())?),
        Value::Integer(_) | Value::Number(_) => Err(engine.not_simulated("require by asset id"))?,
        _ => call.as_instance(1),
    };
    let module = target.filter(|id| engine.class_of(*id).is_a("ModuleScript"));
    let module = module.ok_or("Attempted to call require with invalid argument(s).")?;
    let modules = engine.state::<Modules>();
    let known = modules.results.borrow().get(&module).cloned();
    refuse_cycle(engine, &modules, module)?;
    if let Some(cause) = modules.causes.borrow().get(&module) {
        engine.report(Event::ModuleFailed(cause.clone()));
    }
    match known {
        Some(pending) => call.wait_for(&pending),
        None => call.wait_for(&start(engine, &modules, module)?),
    }
}

fn refuse_cycle(engine: &Engine, modules: &Modules, wanted: InstanceId) -> Result<(), Raise> {
    let thread = engine.vm.current_thread()?.to_pointer();
    let Some(asker) = modules.loading.borrow().get(&thread).copied() else {
        return Ok(());
    };
    let mut needs = modules.needs.borrow_mut();
    if std::iter::successors(Some(wanted), |it| needs.get(it).copied()).any(|it| it == asker) {
        return Err("Requested module was required recursively".into());
    }
    needs.insert(asker, wanted);
    Ok(())
}

fn start(engine: &Engine, modules: &Modules, module: InstanceId) -> Result<Pending, Raise> {
    let pending = Pending::default();
    modules.results.borrow_mut().insert(module, pending.clone());
    if stock_scripts::is_stock(engine, module) {
        pending.settle(engine, stock_scripts::module_value(engine, module));
        return Ok(pending);
    }
    let body = match engine.load_script(module) {
        Ok(body) => Value::Function(body),
        Err(error) => {
            pending.settle(engine, Err(fail(engine, modules, module, error)));
            return Ok(pending);
        }
    };
    let result = pending.clone();
    let on_end = move |engine: &Engine, ending: Ending| {
        let modules = engine.state::<Modules>();
        modules.loading.borrow_mut().retain(|_, it| *it != module);
        let reply = match ending {
            Ok(values) if values.len() == 1 => Ok(values),
            Ok(_) => Err("Module code did not return exactly one value".into()),
            Err(thrown) => Err(fail(engine, &modules, module, thrown.error)),
        };
        modules.needs.borrow_mut().remove(&module);
        result.settle(engine, reply);
    };
    let (thread, arguments) = engine.prepare_supervised(body, Vec::new(), on_end)?;
    modules
        .loading
        .borrow_mut()
        .insert(thread.to_pointer(), module);
    engine.resume(&thread, &arguments);
    Ok(pending)
}

fn fail(engine: &Engine, modules: &Modules, module: InstanceId, mut error: ScriptError) -> Raise {
    let mut causes = modules.causes.borrow_mut();
    let needed = modules.needs.borrow().get(&module).copied();
    if let Some(cause) = needed.and_then(|it| causes.get(&it))
        && error.message == LOAD_ERROR
    {
        error.message.clone_from(&cause.message);
        error.frames.splice(..0, cause.frames.iter().cloned());
    }
    causes.insert(module, error.clone());
    engine.report(Event::ModuleFailed(error));
    LOAD_ERROR.into()
}

/// Roblox's own forms follow the instances as they are now. What only a build tool understands,
/// such as an alias, leads where it leads in the project.
fn resolve(engine: &Engine, text: &str) -> Result<InstanceId, Raise> {
    let environment = engine.vm.caller_environment()?;
    let script = environment.as_table().and_then(|it| it.get("script").ok());
    let script = script.and_then(|it| engine.instance_in(&it));
    let script = script.ok_or("require by string can only be used from a script")?;
    let followed = Route::of(text).map(|route| follow(engine, script, &route));
    if let Some(Ok(id)) = followed
        && engine.class_of(id).is_a("ModuleScript")
    {
        return Ok(id);
    }
    let origin = engine.store.borrow()[script].origin;
    let cause = match (
        followed,
        origin.map(|node| engine.place.game().resolve_string(node, text)),
    ) {
        (followed, Some(Target::Present(node)))
            if (followed.is_none()
                || origin.is_some_and(|it| engine.place.game().resolves_on_disk(it)))
                // A client has no code for what it was never sent.
                && engine.store.borrow()[engine.instance_of(node)].origin.is_some() =>
        {
            return Ok(engine.instance_of(node));
        }
        (Some(Ok(id)), _) => format!("{} is not a ModuleScript", engine.full_name(id)),
        (Some(Err(cause)), _) | (None, Some(Target::Invalid(cause))) => cause,
        (None, _) if text.starts_with('@') => "the alias leads to no script in the game".to_owned(),
        (None, _) => "a require string must start with ./, ../ or @".to_owned(),
    };
    Err(format!("error requiring \"{text}\": {cause}").into())
}

fn follow(engine: &Engine, script: InstanceId, route: &Route) -> Result<InstanceId, String> {
    let start = match route.start {
        Start::Script => script,
        Start::Game => engine.game(),
    };
    route.steps.iter().try_fold(start, |id, step| {
        let missing = |what: &str| format!("{} has no {what}", engine.full_name(id));
        match step {
            Step::Child(name) => {
                (engine.child_named(id, name)).ok_or_else(|| missing(&format!("child \"{name}\"")))
            }
            _ => engine.parent_of(id).ok_or_else(|| missing("parent")),
        }
    })
}
