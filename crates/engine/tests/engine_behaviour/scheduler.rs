use conductor_engine::{Settings, Side, World};

use crate::run::{log_of, script, start_main};

#[test]
fn spawn_runs_now_defer_runs_next_and_delay_runs_when_due() {
    script(
        "task.delay(1, print, 'late') task.delay(0, print, 'soon') task.delay(1, print, 'later')
        task.defer(print, 'deferred', 1) task.spawn(print, 'spawned', nil, 2) print('end')",
    )
    .logs(&[
        "spawned nil 2",
        "end",
        "deferred 1",
        "soon",
        "late",
        "later",
    ]);
}

#[test]
fn a_wait_ends_in_the_first_frame_after_its_time() {
    script(
        "for _, seconds in { 0, -1, 0 / 0, 0.5, 1 } do print(math.round(task.wait(seconds) * 60)) end
        print(math.round(wait() * 60), select('#', wait()), select('#', task.wait()))
        task.wait(math.huge) print('never')",
    )
    .logs(&["1", "1", "1", "31", "61", "2 2 1"]);
}

#[test]
fn a_year_passes_at_once_on_every_clock() {
    let mut run = script(
        "print(os.time(), os.date('%Y-%m-%d %H:%M:%S'), DateTime.now().UnixTimestamp)
        task.wait(365 * 86400)
        print(os.date('*t').year, os.time(), tick() // 1, time() // 1, os.clock() // 1)
        print(DateTime.now():ToIsoDate(), workspace:GetServerTimeNow() // 1)
        print(os.time({ year = 2000, month = 1, day = 1, hour = 0 }))",
    );
    run.seconds = 4e7;
    run.logs(&[
        "1767225600 2026-01-01 00:00:00 1767225600",
        "2027 1798761600 1798761600 31536000 31536000",
        "2027-01-01T00:00:00Z 1798761600",
        "946684800",
    ]);
}

#[test]
fn a_fine_clock_never_repeats_and_a_spin_on_it_ends() {
    script(
        "print(os.clock() < os.clock(), tick() < tick())
        local start = os.clock() repeat until os.clock() - start > 0.01 print('done')",
    )
    .logs(&["true true", "done"]);
}

const FRAME: &str = "local RunService, seen = game:GetService('RunService'), {}
    local function note(name) return function() table.insert(seen, name) end end
    for _, name in { 'Heartbeat', 'PostSimulation', 'PreSimulation', 'Stepped', 'PreAnimation' } do
        RunService[name]:Once(note(name))
    end
    task.delay(0, note('task'))
    if RunService:IsClient() then
        RunService.RenderStepped:Once(note('RenderStepped'))
        RunService:BindToRenderStep('b', 2, note('second'))
        RunService:BindToRenderStep('a', 1, note('first'))
    else
        try(function() return RunService.RenderStepped end)
    end
    spawn(function() print(table.concat(seen, ' ')) end)";

#[test]
fn a_frame_has_its_order_on_each_side() {
    let server = "PreAnimation Stepped PreSimulation PostSimulation task Heartbeat";
    let mut run = script(FRAME);
    run.seconds = 0.1;
    run.logs(&[
        "RenderStepped event can only be used from local scripts",
        server,
    ]);
    run.side = Side::Client;
    run.logs(&[&format!("{server} first second RenderStepped")]);
}

#[test]
fn a_cancelled_or_closed_thread_never_runs() {
    script(
        "task.cancel(task.delay(1, print, 'a')) task.cancel(task.defer(print, 'b'))
        local waiting = task.spawn(function() task.wait() print('c') end)
        coroutine.close(waiting) print(coroutine.status(waiting))
        try(task.cancel, coroutine.running())",
    )
    .logs(&[
        "dead",
        "src/Main.luau:1: cannot cancel a thread that is running",
    ]);
}

#[test]
fn an_error_in_a_thread_is_reported_and_spares_its_parent() {
    script("task.spawn(function()\nerror('boom') end) print('alive')")
        .logs(&["uncaught at 2: src/Main.luau:2: boom", "alive"]);
}

#[test]
fn a_chain_of_defers_stops_at_eighty() {
    script(
        "local depth = 0 local function again() depth += 1 task.defer(again) end
        task.defer(again) task.wait() print(depth)",
    )
    .logs(&[
        "uncaught at 1: Maximum re-entrancy depth (80) exceeded calling task.defer",
        "80",
    ]);
}

#[test]
fn a_metamethod_cannot_wait() {
    script("try(tostring, setmetatable({}, { __tostring = function() task.wait() end }))")
        .logs(&["attempt to yield across metamethod/C-call boundary"]);
}

#[test]
fn a_seed_decides_all_chance() {
    let log = |seed| {
        let mut run = script(
            "print(math.random()) print(Random.new():NextNumber())
            print(game:GetService('HttpService'):GenerateGUID())",
        );
        run.settings.seed = seed;
        run.log()
    };
    assert_eq!(log(1), log(1));
    assert!(std::iter::zip(log(1), log(2)).all(|(a, b)| a != b));
}

#[test]
fn sides_share_the_clock_and_nothing_else() {
    let (.., place) = script(
        "_G.runs = (_G.runs or 0) + 1 Instance.new('Folder', script)
        task.wait(if game:GetService('RunService'):IsServer() then 1 else 2)
        print(_G.runs, #script:GetChildren(), time() // 1)",
    )
    .start();
    let world = World::new(Settings::default());
    let sides = [Side::Server, Side::Client].map(|side| world.add_side(&place, side).unwrap());
    sides.iter().for_each(|side| start_main(side, &place));
    while world.step(u64::MAX) {}
    assert_eq!(sides.map(|side| log_of(&side)), [["1 1 1"], ["1 1 2"]]);
}
