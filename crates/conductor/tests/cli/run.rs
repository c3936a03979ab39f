//! `conductor run`.

use crate::game::{Game, NONE, Run, assert_has};

const PLACE: &str = r#"<roblox version="4">
<Item class="Workspace" referent="W"><Properties><string name="Name">Workspace</string></Properties>
  <Item class="Model" referent="M">
    <Properties><string name="Name">Map</string><Ref name="PrimaryPart">P</Ref></Properties>
    <Item class="Part" referent="P"><Properties><string name="Name">Door</string></Properties></Item>
    <Item class="Script" referent="S"><Properties><string name="Name">Hinge</string>
      <ProtectedString name="Source">print("the place's script")</ProtectedString></Properties></Item>
  </Item>
</Item>
<Item class="ServerScriptService" referent="SSS">
  <Properties><string name="Name">ServerScriptService</string></Properties>
  <Item class="Folder" referent="F"><Properties><string name="Name">Server</string></Properties>
    <Item class="Script" referent="O"><Properties><string name="Name">Stale</string>
      <ProtectedString name="Source">error("a sync deletes this")</ProtectedString></Properties></Item>
  </Item>
</Item>
</roblox>"#;

/// The seed decides the order in which scripts start.
fn sorted(run: &Run) -> Vec<String> {
    let mut findings = run.findings();
    findings.sort();
    findings
}

fn json(game: &Game, arguments: &[&str]) -> Run {
    game.run(&[&["run", "--format", "json"], arguments].concat())
}

#[test]
fn a_game_boots_with_its_players() {
    let run = Game::minimal().run(&["run", "--players", "2", "--seconds", "5"]);
    assert_eq!(run.code, 0, "{}{}", run.out, run.err);
    assert_has(&run.out, "[server] The server is ready\n");
    assert_has(&run.out, "[client 2] ");
    assert_has(&run.out, "[server] Player2 left after 4 seconds\n");
    assert_has(&run.out, "Boot order on 2 clients:\n");
    assert_has(&run.out, "  module VisitService started\n");
    assert_has(
        &run.out,
        "Passed: 0 uncaught errors. 2 players, 5 s, seed 0\n",
    );
}

#[test]
fn the_summary_has_errors_waits_and_gaps() {
    let game = Game::new(&[
        ("shared/Broken.luau", "local t = nil\nreturn t.field\n"),
        (
            "client/Main.client.luau",
            "print('two\\nlines')\nrequire(game.ReplicatedStorage.Shared.Broken)\n",
        ),
        (
            "server/Loop.server.luau",
            "warn('careful')\nwhile true do\n\ttask.wait(1)\nend\n",
        ),
        (
            "server/Wait.server.luau",
            "script.Parent:WaitForChild('Typo')\n",
        ),
        (
            "server/Gap.server.luau",
            "pcall(require, 1234)\nworkspace.ChildRemoved:Wait()\n",
        ),
    ]);
    let run = game.run(&["run", "--players", "3", "--seconds", "2"]);
    assert_eq!(run.code, 1);
    insta::assert_snapshot!(run.out);
}

#[test]
fn time_ends_when_asked_and_the_server_shuts_down() {
    let source = "task.delay(3, print, 'three')\ntask.delay(5, print, 'five')\n\
        game:BindToClose(function() print('closing at', math.round(time())) end)";
    let game = Game::new(&[("server/Main.server.luau", source)]);
    let run = game.run(&["run", "--seconds", "4", "--players", "0"]);
    assert_has(&run.out, "[server] three\n[server] closing at 4\n\n");
}

#[test]
fn what_the_place_may_hold_is_not_the_games_bug() {
    let game = Game::new(&[
        ("server/A.server.luau", "print(workspace.Map.Door)"),
        (
            "server/B.server.luau",
            "local map = workspace:FindFirstChild('Map')\nprint(1)\nprint(map.Door)",
        ),
        (
            "server/C.server.luau",
            "print(workspace:WaitForChild('Map').PrimaryPart.Name)",
        ),
        (
            "server/D.server.luau",
            "if not workspace:FindFirstChild('Map') then\n\terror('no map')\nend",
        ),
    ]);
    let run = json(&game, &[]);
    let lines = [
        "A.server.luau:1",
        "B.server.luau:3",
        "C.server.luau:1",
        "D.server.luau:2",
    ];
    assert_eq!(
        sorted(&run),
        lines.map(|it| format!("needs-place server/{it}"))
    );
    assert_has(&run.first(), "Workspace.Map");
    assert_eq!(run.code, 0);

    game.write("world.rbxlx", PLACE);
    let run = game.run(&["run", "--place", "world.rbxlx"]);
    assert_eq!(run.out.matches("[server] Door\n").count(), 3, "{}", run.out);
    assert_has(&run.out, "[server] the place's script\n");
    assert_has(&run.out, "Passed");

    game.edit("server/A.server.luau", "Map", "Mop");
    let run = json(&game, &["--place", "world.rbxlx"]);
    assert_eq!(run.findings(), ["uncaught-error server/A.server.luau:1"]);

    game.edit(
        "world.rbxlx",
        "print(\"the place's script\")",
        "\nprint(script.Gone)",
    );
    let run = game.run(&["run", "--place", "world.rbxlx"]);
    assert_has(
        &run.out,
        "on the server: Workspace.Map.Hinge:2: Gone is not",
    );
}

#[test]
fn a_broken_require_is_found_past_the_need_for_the_place() {
    let source = "local assets = workspace.Assets.Tools\ntask.spawn(function() assets:GetPivot() end)\n\
        require(script.Parent.Gone)";
    let team = "game.Players.PlayerAdded:Connect(function(it) print(it.Team.Name) end)";
    let game = Game::new(&[
        ("server/A.server.luau", source),
        ("server/B.server.luau", team),
    ]);
    let expected = [
        "needs-place server/A.server.luau:1",
        "needs-place server/B.server.luau:1",
        "uncaught-error server/A.server.luau:3",
    ];
    assert_eq!(sorted(&json(&game, &[])), expected);
}

#[test]
fn a_bug_beside_an_absence_is_still_a_bug() {
    let game = Game::new(&[
        (
            "server/A.server.luau",
            "local map = workspace:FindFirstChild('Map')\nlocal t\nprint(t.x)",
        ),
        ("server/B.server.luau", "print(script.Parent.Gone)"),
        ("client/C.client.luau", "print(game.ServerStorage.Sword)"),
    ]);
    let lines = [
        "client/C.client.luau:1",
        "server/A.server.luau:3",
        "server/B.server.luau:1",
    ];
    assert_eq!(
        sorted(&json(&game, &[])),
        lines.map(|it| format!("uncaught-error {it}"))
    );
}

#[test]
fn one_seed_gives_one_output_in_twenty_processes() {
    let source = r#"
        local HttpService = game:GetService("HttpService")
        local kept, weak = {}, setmetatable({}, { __mode = "k" })
        for round = 1, 3 do
            for i = 1, 15000 do
                local garbage = { i, tostring(i) }
                weak[garbage] = i
                if i % 5000 == 0 then
                    kept[garbage], kept[Instance.new("Part")] = i, -i
                    kept[function() return i end], kept[coroutine.create(print)] = i + 1, i + 2
                end
            end
            task.wait(math.random())
        end
        local order, left = {}, 0
        for _, value in kept do table.insert(order, value) end
        for _ in weak do left += 1 end
        assert(left < 45000, "the collector has run")
        print(table.concat(order, " "), left, {}, gcinfo())
        print(Random.new():NextNumber(), HttpService:GenerateGUID(), os.clock(), tick())
    "#;
    let game = Game::new(&[
        ("server/A.server.luau", source),
        ("client/A.client.luau", source),
    ]);
    let first = game.run(&["run", "--seed", "7"]).out;
    assert_has(&first, "Passed");
    for _ in 1..20 {
        assert_eq!(game.run(&["run", "--seed", "7"]).out, first);
    }
    let other = game.run(&["run", "--seed", "8"]).out;
    assert_ne!(other.lines().nth(1), first.lines().nth(1));
}

#[test]
fn a_client_can_set_up_its_screen() {
    let source = "game.ReplicatedFirst:RemoveDefaultLoadingScreen()
        print(`[{game:GetService('UserInputService').MouseIcon}]`)
        local frame = Instance.new('Frame', Instance.new('ScreenGui'))
        frame.Size = UDim2.fromOffset(200, 100)
        Instance.new('UIPadding', frame).PaddingLeft = UDim.new(0, 20)
        local list = Instance.new('UIListLayout', frame)
        list.Padding = UDim.new(0.1, 0)
        for i = 1, 3 do
            local row = Instance.new('Frame', frame)
            row.Size, row.Visible = UDim2.new(0.5, 0, 0, 30), i ~= 2
        end
        print(list.AbsoluteContentSize)
        frame.Frame.Visible = false
        print(list.AbsoluteContentSize)";
    let game = Game::new(&[("client/A.client.luau", source)]);
    let start = "[client 1] []\n[client 1] 90, 70\n[client 1] 90, 30";
    assert_has(&game.run(&["run"]).out, start);
}

#[test]
fn what_cannot_be_run_is_refused() {
    let game = Game::new(&[
        ("junk.rbxl", "<roblox!junk"),
        ("model.rbxmx", r#"<roblox version="4"></roblox>"#),
    ]);
    assert_eq!(json(&game, &[]).findings(), NONE);
    for (arguments, cause) in [
        (["--place", "absent.rbxl"], "cannot read the place"),
        (["--place", "junk.rbxl"], "cannot read the place"),
        (["--place", "model.rbxmx"], "it has no Workspace"),
        (["--seconds", "nan"], "a number of seconds"),
        (["--players", "701"], "701 is not in"),
    ] {
        let run = game.run(&[&["run"], &arguments[..]].concat());
        assert_eq!(run.code, 2);
        assert_has(&run.err, cause);
    }
    game.write(
        "default.project.json",
        r#"{ "name": "lib", "tree": { "$path": "shared" } }"#,
    );
    let run = json(&game, &[]);
    assert_eq!((run.code, run.json()["ok"].as_bool()), (2, Some(false)));
    assert_has(&run.err, "there is no game to run");
}
