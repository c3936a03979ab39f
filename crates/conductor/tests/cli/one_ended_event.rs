use crate::game::{Game, NONE, assert_has};

const REMOTES: &str = "local Remotes = game:GetService(\"ReplicatedStorage\").Shared.Remotes\n";
const FIRES_BOTH: &str = "Remotes.A:FireAllClients()\nRemotes.B:FireAllClients()";
const B_IS_UNHEARD: [&str; 1] = ["one-ended-event server/Main.server.luau:3"];

/// A game with the remote events `A` and `B` and the function `Ask`. Each script's own code starts at
/// line 2.
fn game(server: &str, client: &str) -> Game {
    let event = r#"{ "className": "RemoteEvent" }"#;
    Game::new(&[
        ("shared/Remotes/A.model.json", event),
        ("shared/Remotes/B.model.json", event),
        (
            "shared/Remotes/Ask.model.json",
            r#"{ "className": "RemoteFunction" }"#,
        ),
        ("server/Main.server.luau", &format!("{REMOTES}{server}")),
        ("client/Main.client.luau", &format!("{REMOTES}{client}")),
    ])
}

#[test]
fn a_listener_is_found_through_locals_tables_arguments_and_results() {
    for client in [
        "local a = Remotes:WaitForChild('A')\na.OnClientEvent:Connect(print)\n-- Remotes.B.OnClientEvent:Connect(print)",
        "local all = { first = Remotes.A, second = Remotes.B }\nall.first.OnClientEvent:Wait()",
        "for _, it in { Remotes.A } do it.OnClientEvent:Connect(print) end",
        "local list = {}\ntable.insert(list, Remotes.A)\nlist[1].OnClientEvent:Connect(print)",
        "local function hear(remote) remote.OnClientEvent:Connect(print) end\nhear(Remotes.A)",
        "local function get() return Remotes.A end\nget().OnClientEvent:Connect(print)",
        "local C = {}\nfunction C:init() self.it = Remotes['A'] end\nfunction C:start() self.it.OnClientEvent:Once(print) end",
        "local function same(it) return it end\nsame(Remotes.A).OnClientEvent:Connect(print)\nprint(same(Remotes.B).Name)",
        "require(script.Parent.Hear).to(Remotes.A)",
        "local NAME = 'A'\nRemotes[NAME].OnClientEvent:Connect(print)",
        "local function hear(name) Remotes:WaitForChild(name).OnClientEvent:Connect(print) end\nhear('A')",
        "local Net = {}\nfunction Net.get(name) return Remotes[name] end\nlocal all = { a = Net.get('A'), b = Net.get('B') }\nall.a.OnClientEvent:Wait()",
    ] {
        let game = game(FIRES_BOTH, client);
        if client.contains("Hear") {
            game.write(
                "client/Hear.luau",
                "return { to = function(remote) remote.OnClientEvent:Connect(print) end }",
            );
        }
        assert_eq!(game.rules(), B_IS_UNHEARD, "{client}");
    }
}

#[test]
fn it_is_silent_where_a_use_cannot_be_followed() {
    for client in [
        "for _, it in Remotes:GetChildren() do it.OnClientEvent:Connect(print) end",
        "for _, it in game.ReplicatedStorage:GetDescendants() do it.OnClientEvent:Connect(print) end",
        "Remotes.ChildAdded:Connect(function(it) it.OnClientEvent:Connect(print) end)",
        "Remotes[script.Name].OnClientEvent:Connect(print)",
        "local function hear(name) Remotes:WaitForChild(name).OnClientEvent:Connect(print) end\nhear('A' .. '')",
        "local function hear(name) Remotes[name].OnClientEvent:Wait() end\nhear('A')\nhear(script.Name)",
        "local function hear(name) Remotes[name].OnClientEvent:Wait() end\nhear('A')\n_G.each(hear)",
        "local Net = {}\nfunction Net:hear(name) Remotes[name].OnClientEvent:Wait() end\nNet:hear('A')\nNet:hear(if _G.x then 'A' else `{_G.y}`)",
        "_G.bind(Remotes)",
        "_G.bind(Remotes.A, { Remotes.B })",
        "_G.hear('A')\n_G.hear('B')",
        "task.spawn(function(a, b) a.OnClientEvent:Wait() b.OnClientEvent:Wait() end, Remotes.A, Remotes.B)",
        "script.Target.Value.OnClientEvent:Connect(print)",
    ] {
        assert_eq!(game(FIRES_BOTH, client).rules(), NONE, "{client}");
    }
}

#[test]
fn each_direction_and_each_function_needs_its_own_other_end() {
    let game = game(
        "Remotes.A:FireAllClients()\nRemotes.A.OnServerEvent:Connect(print)\nRemotes.Ask.OnServerInvoke = nil",
        "Remotes.A.OnClientEvent:Connect(print)\nRemotes.Ask:InvokeServer()",
    );
    assert_eq!(
        game.rules(),
        [
            "one-ended-event client/Main.client.luau:3",
            "one-ended-event server/Main.server.luau:3"
        ]
    );
    assert_eq!(game.check(&["--skip", "lint,types"]).code, 0);
    game.edit("server/Main.server.luau", "= nil", "= print");
    game.edit(
        "client/Main.client.luau",
        "Remotes.Ask",
        "Remotes.A:FireServer()\nRemotes.Ask",
    );
    assert_eq!(game.rules(), NONE);
}

#[test]
fn remotes_that_a_script_makes_are_told_apart_by_name() {
    let game = Game::new(&[
        (
            "server/Main.server.luau",
            "local function make(name)\nlocal it = Instance.new('RemoteEvent')\nit.Name = name\nit.Parent = workspace\nreturn it\nend\n\
             make('Up').OnServerEvent:Connect(print)\nmake('Down'):FireAllClients()\nmake('Lost'):FireAllClients()",
        ),
        (
            "client/Main.client.luau",
            "workspace.Up:FireServer()\nworkspace.Down.OnClientEvent:Connect(print)\nworkspace.ThePlaces:FireServer()",
        ),
    ]);
    assert_eq!(game.rules(), ["one-ended-event server/Main.server.luau:9"]);
}

#[test]
fn a_knit_signal_is_not_mistaken_for_a_local_one_of_its_name() {
    let knit = "local Knit = require(game.ReplicatedStorage.Shared.Knit)\n";
    let service = "local S = Knit.CreateService({ Name = 'Shop', Client = { Sold = Knit.CreateSignal(), Buy = Knit.CreateSignal() } })
        function S:KnitStart()
            self.Client.Sold:FireAll()
            self.Sold:Connect(print)
            self.Client.Buy:Connect(print)
        end
        return S";
    let game = Game::new(&[
        ("shared/Knit.luau", "return _G.Knit"),
        ("server/Main.server.luau", "require(script.Parent.Shop)"),
        ("server/Shop.luau", &format!("{knit}{service}")),
        (
            "client/Main.client.luau",
            &format!("{knit}local shop\nshop = Knit.GetService('Shop')\nshop.Buy:Fire()"),
        ),
    ]);
    let run = game.check(&["--skip", "lint,types"]);
    assert_eq!(run.findings(), ["one-ended-event server/Shop.luau:4"]);
    assert_has(
        &run.first(),
        "the server fires `Shop.Sold`, but nothing on a client listens to it",
    );
    game.edit(
        "client/Main.client.luau",
        "shop.Buy:Fire()",
        "shop.Buy:Fire()\nshop[script.Name]:Connect(print)",
    );
    assert_eq!(game.rules(), NONE);
}
