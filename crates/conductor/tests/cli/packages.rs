use crate::game::{Game, NONE, PROJECT, Run, assert_has};

const MAIN: &str = "--!strict
local Purse = require(game:GetService('ReplicatedStorage').Packages.Purse)
local purse: Purse.Purse = { gems = 'ten' }
print(purse, undefined)
";

fn mounting(path: &str) -> Game {
    let game = Game::new(&[("server/Main.server.luau", MAIN)]);
    let mount = format!(r#"{{ "Packages": {{ "$path": "{path}" }}, "Shared""#);
    game.write(
        "default.project.json",
        PROJECT.replace(r#"{ "Shared""#, &mount),
    );
    game
}

fn installed() -> Game {
    let game = mounting("Packages");
    game.write("wally.toml", "[dependencies]\nPurse = 'a/purse@1.0.0'");
    game.write(
        "Packages/Purse.lua",
        "return require(script.Parent._Index['a_purse@1.0.0']['purse'])",
    );
    let purse = "--!strict\nexport type Purse = { gems: number }\nlocal wrong: number = ''\nrequire(script.Gone)\nreturn {}";
    game.write("Packages/_Index/a_purse@1.0.0/purse/init.luau", purse);
    game
}

#[test]
fn missing_packages_are_one_message_and_the_other_steps_run() {
    for (path, manifest, text, command) in [
        (
            "Packages",
            "wally.toml",
            "[dependencies]\nPurse = 'a/purse@1.0.0'",
            "wally install",
        ),
        ("roblox_packages", "pesde.toml", "", "pesde install"),
        ("node_modules/@a", "package.json", "{}", "npm install"),
        (
            "vendor/purse/src",
            ".gitmodules",
            "[submodule \"p\"]\r\n\tpath = vendor/purse\r\n",
            "git submodule update",
        ),
    ] {
        let run = mounting(path).write(manifest, text).check(&[]);
        assert_eq!(
            run.findings(),
            [
                "missing-packages default.project.json:5",
                "undefined_variable server/Main.server.luau:4"
            ]
        );
        assert_has(&run.first(), command);
        assert_eq!((run.code, &*run.status("types")), (1, "skipped"));
    }
}

#[test]
fn a_skipped_step_fails_only_under_ci() {
    let game = mounting("roblox_packages");
    game.write("pesde.toml", "")
        .write("server/Main.server.luau", "print(1)");
    assert_eq!(game.run(&["check"]).code, 0);
    assert_eq!(Run::of(game.command(&["check"]).env("CI", "true")).code, 1);
}

#[test]
fn a_dependency_added_since_the_last_install_is_missing_too() {
    let game = installed();
    game.write(
        "wally.toml",
        "[dependencies]\nPurse = 'a/purse@1.0.0'\nNew = 'a/new@1.0.0'",
    );
    game.write(
        "server/Main.server.luau",
        "require(game.ReplicatedStorage.Packages.New)",
    );
    assert_eq!(game.rules(), ["missing-packages Packages:1"]);
}

#[test]
fn a_packages_types_are_seen_and_its_faults_are_not() {
    let run = installed().check(&[]);
    assert_eq!(
        run.findings(),
        [
            "type-error server/Main.server.luau:3",
            "undefined_variable server/Main.server.luau:4"
        ]
    );
}

#[test]
fn what_an_installed_package_lacks_is_the_games_fault() {
    let game = installed();
    game.write("server/Main.server.luau", "require(game.ReplicatedStorage.Packages.Purse).spend()\nrequire(game.ReplicatedStorage.Packages.Wallet)");
    assert_eq!(
        game.rules(),
        [
            "unresolved-require server/Main.server.luau:2",
            "missing-member server/Main.server.luau:1"
        ]
    );
}

#[test]
fn copied_code_counts_as_a_package_only_when_named() {
    let game = Game::new(&[
        ("server/Main.server.luau", ""),
        ("shared/Packages/Old.luau", "return require(script.Gone)"),
    ]);
    assert_eq!(
        game.rules(),
        ["unresolved-require shared/Packages/Old.luau:1"]
    );
    assert_eq!(
        game.write("conductor.toml", "packages = ['shared/Packages']")
            .rules(),
        NONE
    );
}
