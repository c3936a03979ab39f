use conductor_engine::SignalMode::{AncestryDeferred, Deferred, Immediate};

use crate::run::{Run, script};

fn with_event(code: &str) -> Run {
    script(&format!(
        "local bindable = Instance.new('BindableEvent') local event = bindable.Event {code}"
    ))
}

const ORDER: &str = "event:Connect(function(x) print('old', x) end)
    event:Connect(function(x) print('new', x) end) bindable:Fire(1) print('fired')";

#[test]
fn the_mode_decides_when_handlers_run_newest_first() {
    with_event(ORDER).logs(&["fired", "new 1", "old 1"]);
    with_event(ORDER)
        .signals(Immediate)
        .logs(&["new 1", "old 1", "fired"]);
    with_event(&format!(
        "bindable.ChildAdded:Connect(print) Instance.new('Part', bindable) {ORDER}"
    ))
    .signals(AncestryDeferred)
    .logs(&["new 1", "old 1", "fired", "Part"]);
}

#[test]
fn the_place_sets_the_mode() {
    for (setting, first) in [
        ("Immediate", "new 1"),
        ("Default", "new 1"),
        ("Deferred", "fired"),
    ] {
        let project = format!(
            r#"{{ "name": "game", "tree": {{ "$className": "DataModel",
            "Workspace": {{ "$properties": {{ "SignalBehavior": "{setting}" }} }},
            "ReplicatedStorage": {{ "$path": "src" }} }} }}"#
        );
        assert_eq!(
            with_event(ORDER)
                .file("default.project.json", &project)
                .log()[0],
            first
        );
    }
}

#[test]
fn disconnect_drops_queued_calls_and_destroy_keeps_them() {
    with_event(
        "local dropped = event:Connect(function() print('dropped') end)
        local late = event:Connect(function() print('late') end)
        local kept = event:Connect(function() print('kept') end)
        bindable:Fire() dropped:Disconnect() bindable:Destroy() late:Disconnect() bindable:Fire()
        print(dropped.Connected, kept.Connected)",
    )
    .logs(&["false false", "kept"]);
}

#[test]
fn once_and_wait_hear_one_firing() {
    for mode in [Deferred, Immediate] {
        with_event(
            "local once once = event:Once(function(x) print('once', x, once.Connected) end)
            task.spawn(function() print('wait', event:Wait()) end) bindable:Fire(1) bindable:Fire(2)",
        )
        .signals(mode)
        .logs(&["wait 1", "once 1 false"]);
    }
}

#[test]
fn a_handler_that_fails_or_yields_holds_up_no_other() {
    with_event(
        "event:connect(function() print('last') end) event:Connect(function() error('no', 0) end)
        event:Connect(function() task.wait() print('woke') end) bindable:Fire() print('fired')",
    )
    .signals(Immediate)
    .logs(&["uncaught at 1: no", "last", "fired", "woke"]);
}

#[test]
fn a_signal_that_fires_itself_is_cut_off() {
    for (mode, runs) in [(Immediate, "6"), (Deferred, "80")] {
        with_event(
            "local runs = 0 event:Connect(function() runs += 1 bindable:Fire() end)
            bindable:Fire() task.wait() print(runs)",
        )
        .signals(mode)
        .logs(&[
            "uncaught at 1: Maximum event re-entrancy depth exceeded for Event",
            runs,
        ]);
    }
}

#[test]
fn bindables_copy_tables_and_pass_the_rest() {
    with_event(
        "local sent = setmetatable({ list = { 1, 2, lost = true }, [10] = print }, {})
        event:Connect(function(got, part)
            print(got == sent, getmetatable(got), #got.list, got.list.lost, got['10'] == print, part)
        end)
        bindable:Fire(sent, workspace) sent.self = sent try(bindable.Fire, bindable, sent)",
    )
    .logs(&["tables cannot be cyclic", "false nil 2 nil true Workspace"]);
}

#[test]
fn invoke_waits_for_a_callback_and_passes_on_its_error() {
    script(
        "local bindable = Instance.new('BindableFunction')
        task.delay(1, function() bindable.OnInvoke = function(x) task.wait(1) return x + 1, 'b' end end)
        print(bindable:Invoke(1)) print(time() // 1)
        bindable.OnInvoke = function() task.wait() error('bad', 0) end try(bindable.Invoke, bindable)",
    )
    .logs(&["2 b", "2", "bad"]);
}

#[test]
fn signals_have_their_types_and_refuse_misuse() {
    with_event(
        "print(typeof(event), typeof(event:Connect(print)), event, event == bindable.Event)
        try(event.Connect, event, 1) try(event.Connect, print) try(function() return event.Fire end)",
    )
    .logs(&[
        "RBXScriptSignal RBXScriptConnection Signal Event true",
        "Attempt to connect failed: Passed value is not a function",
        "Expected ':' not '.' calling member function Connect",
        "Fire is not a valid member of RBXScriptSignal",
    ]);
}

#[test]
fn a_handler_never_runs_on_a_thread_that_anyone_holds() {
    with_event(
        "local seen, held = {}, nil
        event:Connect(function(step)
            if step == 'keep' then held = coroutine.running() end
            if step == 'look' then print(coroutine.status(held), held == coroutine.running()) end
            if step == 'wait' then task.wait() print('woke') end
            if step == 'yield' then coroutine.yield() print('resumed') end
            table.insert(seen, step)
        end)
        for _, step in { 'a', 'keep', 'b', 'look', 'c', 'yield', 'd', 'wait', 'e' } do bindable:Fire(step) end
        task.wait(1) print(table.concat(seen, ' '))",
    )
    .logs(&["dead false", "woke", "a keep b look c d e wait"]);
}
