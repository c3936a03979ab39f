//! The `task` library, and the older `wait`, `spawn` and `delay`.

use mlua::{Thread, Value};

use super::Global;
use crate::{
    Call, Engine, Event, Flow, Outcome, Phase, Raise, clock::FRAMES_PER_SECOND,
    scheduler::frames_of_wait, vm::ThreadState,
};

/// The older functions wait at least this long.
const LEGACY_MINIMUM: f64 = 0.029;

pub const FUNCTIONS: &[Global] = &[
    ("task.spawn", spawn),
    ("task.defer", defer),
    ("task.delay", delay),
    ("task.wait", wait),
    ("task.cancel", cancel),
    ("wait", legacy_wait),
    ("Wait", legacy_wait),
    ("spawn", legacy_spawn),
    ("Spawn", legacy_spawn),
    ("delay", legacy_delay),
    ("Delay", legacy_delay),
];

fn thread_at(call: Call, index: usize, function: &str) -> Result<Thread, Raise> {
    match call.value(index)? {
        Value::Thread(thread) => {
            call.engine.adopt(&thread);
            Ok(thread)
        }
        Value::Function(body) => Ok(call.engine.thread_in(call.engine.current_run(), body)?),
        _ => Err(call.raise(format_args!(
            "invalid argument #{index} to '{function}' (function or thread expected)"
        ))),
    }
}

fn seconds_at(call: Call, index: usize, function: &str) -> Result<f64, Raise> {
    let seconds = call.optional_number(index).map_err(|_| {
        let found = call.type_at(index);
        call.raise(format_args!(
            "invalid argument #{index} to '{function}' (number expected, got {found})"
        ))
    })?;
    Ok(seconds.unwrap_or(0.0))
}

fn spawn(call: Call) -> Outcome {
    let (engine, thread) = (call.engine, thread_at(call, 1, "spawn")?);
    // No thread fails for it: Roblox only writes to the output.
    let refuse = |why: &str| engine.report(Event::Warning(format!("{}{why}", call.position())));
    match engine.vm.state_of(&thread) {
        ThreadState::Suspended => engine.resume(&thread, &call.values_from(2)?),
        ThreadState::Active => refuse("cannot resume non-suspended coroutine"),
        ThreadState::Dead => refuse("cannot resume dead coroutine"),
    }
    call.give(Value::Thread(thread))
}

fn defer(call: Call) -> Outcome {
    let (thread, arguments) = (thread_at(call, 1, "defer")?, call.values_from(2)?);
    let result = Value::Thread(thread.clone());
    let too_deep = || "Maximum re-entrancy depth (80) exceeded calling task.defer".to_owned();
    (call.engine).defer(too_deep, move |engine| engine.resume(&thread, &arguments));
    call.give(result)
}

fn delay(call: Call) -> Outcome {
    let frames = frames_of_wait(seconds_at(call, 1, "delay")?);
    let (thread, arguments) = (thread_at(call, 2, "delay")?, call.values_from(3)?);
    let result = Value::Thread(thread.clone());
    let resume = move |engine: &Engine| engine.resume(&thread, &arguments);
    call.engine.after(frames, Phase::TaskWaits, resume);
    call.give(result)
}

fn wait(call: Call) -> Outcome {
    let frames = frames_of_wait(seconds_at(call, 1, "wait")?);
    let parked = call.park()?;
    let reply = Ok(vec![Value::Number(frames as f64 / FRAMES_PER_SECOND)]);
    (call.engine).after(frames, Phase::TaskWaits, move |engine| {
        parked.wake(engine, &reply)
    });
    Ok(Flow::Yield)
}

fn cancel(call: Call) -> Outcome {
    let Value::Thread(thread) = call.value(1)? else {
        let found = call.type_at(1);
        return Err(call.raise(format_args!(
            "invalid argument #1 to 'cancel' (thread expected, got {found})"
        )));
    };
    if call.engine.vm.state_of(&thread) == ThreadState::Active {
        return Err(call.raise("cannot cancel a thread that is running"));
    }
    call.engine.cancel(&thread);
    Ok(Flow::Return)
}

/// `resume` gets the time that was waited, and the time since the engine started.
fn after_legacy(call: Call, seconds: f64, resume: impl FnOnce(&Engine, Vec<Value>) + 'static) {
    let frames = frames_of_wait(seconds.max(LEGACY_MINIMUM));
    call.engine
        .after(frames, Phase::LegacyWaits, move |engine| {
            let times = [frames as f64 / FRAMES_PER_SECOND, engine.clock.elapsed()];
            resume(engine, times.map(Value::Number).to_vec());
        });
}

fn legacy_wait(call: Call) -> Outcome {
    let (seconds, parked) = (seconds_at(call, 1, "wait")?, call.park()?);
    after_legacy(call, seconds, move |engine, times| {
        parked.wake(engine, &Ok(times))
    });
    Ok(Flow::Yield)
}

fn legacy_spawn(call: Call) -> Outcome {
    spawn_later(call, 0.0, call.function(1)?)
}

fn legacy_delay(call: Call) -> Outcome {
    spawn_later(call, seconds_at(call, 1, "delay")?, call.function(2)?)
}

fn spawn_later(call: Call, seconds: f64, body: mlua::Function) -> Outcome {
    let run = call.engine.current_run();
    after_legacy(call, seconds, move |engine, times| {
        engine.spawn_in(run, body, &times)
    });
    Ok(Flow::Return)
}
