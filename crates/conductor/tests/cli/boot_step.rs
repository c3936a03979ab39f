//! The `boot` step of `conductor check`.

use crate::game::{Game, NONE, Run, assert_has};

const SERVICE: &str = "src/server/ProbeService.luau";

fn boot(game: &Game) -> Run {
    game.check(&["--skip", "format,lint,types,rules,index,specs"])
}

fn with_service(top: &str, init: &str, start: &str) -> Game {
    let game = Game::minimal();
    let source = format!(
        "{top}\nlocal S = {{}}\nfunction S.onInit()\n{init}\nend\nfunction S.onStart()\n{start}\nend\nreturn S\n"
    );
    game.write(SERVICE, source);
    game
}

#[test]
fn it_is_on_for_conductor_games_and_opt_in_for_others() {
    assert_eq!(boot(&Game::minimal()).status("boot"), "passed");
    let game = Game::new(&[("server/Main.server.luau", "print(1)\n")]);
    assert_eq!(boot(&game).status("boot"), "off");
    game.write("conductor.toml", "[boot]\nenabled = true\n");
    assert_eq!(boot(&game).status("boot"), "passed");
    game.write("server/Main.server.luau", "error('no')\n");
    let run = boot(&game);
    assert_eq!(run.status("boot"), "failed");
    assert_eq!(run.findings(), ["uncaught-error server/Main.server.luau:1"]);
}

#[test]
fn a_failure_in_any_phase_is_one_finding_at_its_line() {
    let fault = "local _ = script.Gone";
    for (game, line) in [
        (with_service(fault, "", ""), 1),
        (with_service("", fault, ""), 4),
        (with_service("", "", "task.wait(2) error('late')"), 7),
    ] {
        assert_eq!(
            boot(&game).findings(),
            [format!("uncaught-error {SERVICE}:{line}")]
        );
    }
}

#[test]
fn a_handler_of_the_games_own_hides_no_failure() {
    let game = with_service("", "error('no')", "");
    let quiet = "{ script.Parent }, { onProblem = function() end }";
    game.edit("src/server/Main.server.luau", "{ script.Parent }", quiet);
    assert_eq!(
        boot(&game).findings(),
        [format!("uncaught-error {SERVICE}:4")]
    );
}

#[test]
fn a_boot_may_be_slow_but_must_end() {
    let forever = "script:WaitForChild('Never')";
    for (game, line) in [
        (with_service(forever, "", ""), 1),
        (with_service("", forever, ""), 4),
    ] {
        assert_eq!(
            boot(&game).findings(),
            [format!("unfinished-boot {SERVICE}:{line}")]
        );
    }
    let slow = with_service("task.wait(20)", "", "while true do task.wait(1) end");
    assert_eq!(boot(&slow).findings(), NONE);
}

#[test]
fn a_client_must_board() {
    let game = Game::minimal();
    game.remove("src/client/Main.client.luau");
    let run = boot(&game);
    assert_eq!(run.status("boot"), "failed");
    assert_has(&run.first(), "on 2 clients: it never boarded");

    let kick = "game:GetService('Players').PlayerAdded:Connect(function(p) p:Kick('closed') end)";
    assert_has(&boot(&with_service("", kick, "")).first(), "kicked: closed");
}

#[test]
fn what_could_not_run_is_neither_passed_nor_failed() {
    for (top, rule) in [
        ("workspace:WaitForChild('Map')", "needs-place"),
        ("local _ = workspace.Map", "needs-place"),
        ("require(1234)", "not-simulated"),
    ] {
        let run = boot(&with_service(top, "", ""));
        assert_eq!(run.findings(), [format!("{rule} {SERVICE}:1")]);
        assert_eq!((run.code, run.status("boot").as_str()), (0, "skipped"));
    }
}

#[test]
fn the_settings_can_name_the_place() {
    let game = with_service("local _ = workspace.Map", "", "");
    let place = |name: &str| {
        format!(
            r#"<roblox version="4"><Item class="Workspace"><Properties><string name="Name">Workspace</string></Properties>
            <Item class="Folder"><Properties><string name="Name">{name}</string></Properties></Item></Item></roblox>"#
        )
    };
    game.write("conductor.toml", "[boot]\nplace = \"world.rbxlx\"\n");
    assert_eq!(boot(&game).status("boot"), "skipped");
    assert_eq!(
        boot(game.write("world.rbxlx", place("Map"))).status("boot"),
        "passed"
    );
    assert_eq!(
        boot(game.write("world.rbxlx", place("Lobby"))).status("boot"),
        "failed"
    );
}

#[test]
fn an_error_that_only_a_package_s_lines_are_in_still_fails() {
    let game = with_service("", "", "require(game.ReplicatedStorage.Packages.Late)(nil)");
    let mount = r#""Packages": { "$path": "Packages" }, "Client":"#;
    game.edit("default.project.json", r#""Client":"#, mount);
    let late = "return function(it) task.delay(1, function() print(it.size) end) end";
    let run = boot(game.write("Packages/Late.luau", late));
    assert_eq!(run.findings(), ["uncaught-error Packages/Late.luau:1"]);
    assert_eq!(run.status("boot"), "failed");
}

#[test]
fn the_way_around_what_is_not_simulated_works_as_it_is_explained() {
    let game = Game::new(&[("conductor.toml", "[boot]\nenabled = true")]);
    let page = game.run(&["explain", "not-simulated"]).out;
    let example = page.lines().filter(|it| it.trim().starts_with("local "));
    let example = example.collect::<Vec<_>>().join("\n");
    let boot = |code: &str| {
        game.write("server/A.server.luau", code)
            .write("client/A.client.luau", code);
        game.check(&["--skip", "lint,types"]).status("boot")
    };
    assert_eq!(boot(&example), "passed");
    assert_eq!(
        boot(&example.replace("if isHeadless", "if false")),
        "skipped"
    );
}
