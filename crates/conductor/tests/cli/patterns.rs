//! What the check says of code that uses the patterns, and the guide's examples.

use std::{fs, path::Path};

use crate::game::{Game, NONE, assert_has};

const DOOR: &str = "src/server/Door.luau";
const HEAD: &str = "local Conductor = game.ReplicatedStorage.Conductor local Binder = require(Conductor.Binder) local Door = {} Door.__index = Door";
const CLASS: &str =
    "function Door.new() return setmetatable({}, Door) end function Door:Destroy() end";

fn rules(game: &Game) -> Vec<String> {
    game.check(&["--skip", "format,lint,types,index,specs"])
        .findings()
}

#[test]
fn a_bound_class_needs_destroy() {
    let game = Game::minimal();
    let with = |class: &str| {
        rules(game.write(
            DOOR,
            format!("{HEAD} {class}\nreturn Binder.new('Door', Door)"),
        ))
    };
    for class in [
        "function Door.new() return setmetatable({}, Door) end",
        "function Door.new(model) local self = setmetatable({}, Door) self.model = model return self end function Door:destroy() end",
        "function Door.new(model) return { model = model } end",
    ] {
        assert_eq!(
            with(class),
            [format!("missing-destroy {DOOR}:2")],
            "{class}"
        );
    }
    for class in [
        CLASS,
        "function Door.new() return { Destroy = print } end",
        "function Door.new() local self = setmetatable({}, Door) self.Destroy = print return self end",
        "function Door.new() local self = {} _G.mixin(self) return self end",
        "function Door.new() return require(Conductor.Maid).new() end",
        "setmetatable(Door, require(Conductor.BaseObject)) function Door.new() return setmetatable({}, Door) end",
    ] {
        assert_eq!(with(class), NONE, "{class}");
    }
    game.write(
        "src/shared/Door.luau",
        "return { new = function() return {} end }",
    );
    game.write(
        DOOR,
        format!("{HEAD}\nreturn Binder.new('Door', require(game.ReplicatedStorage.Shared.Door))"),
    );
    assert_eq!(rules(&game), [format!("missing-destroy {DOOR}:2")]);
}

#[test]
fn a_binder_needs_something_to_start_it() {
    let game = Game::minimal();
    let with = |path: &str, rest: &str| {
        rules(game.write(
            path,
            format!("{HEAD} {CLASS}\nlocal doors = Binder.new('Door', Door) {rest}"),
        ))
    };
    assert_eq!(
        with(DOOR, "print(doors:GetAll()) return Door"),
        [format!("binder-never-started {DOOR}:2")]
    );
    for rest in [
        "return doors",
        "doors:Start() return Door",
        "task.defer(doors.Start, doors) return Door",
        "return { doors }",
    ] {
        assert_eq!(with(DOOR, rest), NONE, "{rest}");
    }
    assert_eq!(
        with("src/shared/Door.luau", "return doors"),
        ["binder-never-started src/shared/Door.luau:2"]
    );
    for user in [
        "return require(script.Parent.Parent.Shared.Door)",
        "require(script.Parent.Parent.Shared.Door):Start() return {}",
    ] {
        assert_eq!(
            rules(game.write("src/client/Doors.luau", user)),
            NONE,
            "{user}"
        );
    }
    assert_has(
        &game.run(&["where", "--tag", "Door"]).out,
        "src/shared/Door.luau",
    );
}

#[test]
fn a_wrong_argument_to_a_typed_signal_or_promise_is_a_type_error() {
    let text = "--!strict
        local Conductor = game:GetService('ReplicatedStorage').Conductor
        local Promise = require(Conductor.Promise) local Signal = require(Conductor.Signal)
        local scored: Signal.Signal<string, number> = Signal.new()
        scored:Connect(function(name, points) print(#name + points) end)
        scored:Fire('a', 1)
        Promise.delay(1):andThen(function(seconds) print(seconds + 1) end):catch(warn)
        scored:Fire(1, 1)
        scored:Connect(function(_name: number) end)
        Promise.resolve(1):andThen(function(_text: string) end)
        Promise.delay(1):timeout(2):andThen(function(_text: string) end)
        return nil";
    let game = Game::minimal();
    game.write("src/shared/Uses.luau", text);
    for solver in ["old", "new"] {
        game.write("conductor.toml", format!("[types]\nsolver = '{solver}'"));
        let mut lines = game
            .check(&["--skip", "format,lint,index,specs"])
            .findings();
        lines.dedup();
        assert_eq!(
            lines,
            [8, 9, 10, 11].map(|line| format!("type-error src/shared/Uses.luau:{line}")),
            "{solver}"
        );
    }
}

/// Each Luau block of the guide is the body of one test.
#[test]
fn the_guides_examples_run() {
    let guide =
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/patterns.md"))
            .unwrap();
    let examples: Vec<&str> = guide
        .split("```lua\n")
        .skip(1)
        .filter_map(|it| it.split("```").next())
        .collect();
    assert_eq!(examples.len(), 5);
    let game = Game::minimal();
    for (index, example) in examples.iter().enumerate() {
        let head = "local Conductor = game:GetService('ReplicatedStorage').Conductor";
        game.write(
            &format!("src/server/Guide{index}.spec.luau"),
            format!("return function() it('runs', function(context) {head}\n{example}end) end"),
        );
    }
    for mode in ["deferred", "immediate"] {
        let run = game.run(&["test", "--signals", mode]);
        assert_has(&run.out, "Passed: 5 passed");
    }
}
