use crate::game::{Game, NONE, assert_has};

pub const KNIT: &str = "local Knit = require(game.ReplicatedStorage.Packages.Knit)";

pub fn knit_game() -> Game {
    let shop = format!(
        "--- Sells things.\n{KNIT}
        local Shop = Knit.CreateService({{ Name = 'ShopService', Client = {{ Sold = Knit.CreateSignal() }} }})
        function Shop:KnitStart() Shop.Client.Sold:FireAll() end
        function Shop:Stock() task.wait() workspace.Stall:AddTag('Stall') end
        return Shop"
    );
    let hud = format!(
        "{KNIT}\nlocal Hud = Knit.CreateController {{ Name = 'HudController' }}
        function Hud:KnitInit() Knit.GetService('ShopService').Sold:Connect(print) Knit.GetService('ShopService'):Stock() end
        return Hud"
    );
    Game::new(&[
        (
            "server/Main.server.luau",
            &format!("{KNIT} Knit.AddServices(script.Parent.Services) Knit.Start()"),
        ),
        ("server/Services/Shop.luau", &shop),
        (
            "client/Main.client.luau",
            &format!("{KNIT} Knit.AddControllersDeep(script.Parent) Knit.Start()"),
        ),
        ("client/Hud.luau", &hud),
    ])
}

#[test]
fn knit_is_recognised_unaided() {
    assert_eq!(knit_game().rules(), NONE);
    let bank = |body: &str| {
        format!("{KNIT}\nlocal Bank = Knit.CreateService({{ Name = 'Bank' }})\n{body}\nreturn Bank")
    };
    for (path, text, finding) in [
        (
            "Bank.luau",
            bank("function Bank:knitStart() end"),
            "never-started server/Services/Bank.luau:3",
        ),
        (
            "Bank.luau",
            bank("function Bank:KnitInt() end"),
            "never-started server/Services/Bank.luau:3",
        ),
        (
            "Bank.luau",
            "return {\nKnitStart = function() end }".to_owned(),
            "never-started server/Services/Bank.luau:2",
        ),
        (
            "Money/Bank.luau",
            bank(""),
            "never-started server/Services/Money/Bank.luau:2",
        ),
        (
            "Bank.luau",
            bank("function Bank:KnitInit() task.wait() end"),
            "yield-in-init server/Services/Bank.luau:3",
        ),
        (
            "Bank.luau",
            bank(
                "local Shop function Bank:KnitInit() Shop = Knit.GetService('ShopService') Shop:Stock() end",
            ),
            "yield-in-init server/Services/Bank.luau:3",
        ),
        (
            "Bank.luau",
            bank("function Bank:KnitStart() Knit.GetService('ShopServce') end"),
            "unknown-service server/Services/Bank.luau:3",
        ),
        (
            "Bank.luau",
            bank("Knit.GetController('Map')"),
            "unknown-service server/Services/Bank.luau:3",
        ),
        (
            "Store.luau",
            bank("").replace("'Bank'", "'ShopService'"),
            "duplicate-module-name server/Services/Store.luau:2",
        ),
    ] {
        assert_eq!(
            knit_game()
                .write(&format!("server/Services/{path}"), &text)
                .rules(),
            [finding],
            "{text}"
        );
    }
}

#[test]
fn knit_is_given_the_benefit_of_the_doubt() {
    let ask = format!("{KNIT} Knit.GetService('Bank')");
    for (path, text) in [
        (
            "server/Services/Any.luau",
            format!("{KNIT} return Knit.CreateService({{ Name = script.Name }})"),
        ),
        (
            "shared/Packages/_Index/bank/init.luau",
            format!("{KNIT} return Knit.CreateService({{ Name = 'Bank' }})"),
        ),
    ] {
        assert_eq!(
            knit_game()
                .write("server/Ask.server.luau", &ask)
                .write(path, text)
                .rules(),
            NONE
        );
    }
    let game = knit_game();
    game.write(
        "server/Till.luau",
        "return { Name = 'Till', KnitStart = print }",
    );
    game.write(
        "server/Add.server.luau",
        format!("{KNIT} Knit.CreateService(require(script.Parent.Till))"),
    );
    game.write(
        "server/Bank.luau",
        format!("{KNIT} return Knit.CreateService({{ Name = 'Bank' }})"),
    );
    assert_eq!(
        game.write("server/Load.server.luau", "require(script.Parent.Bank)")
            .rules(),
        NONE
    );
}

#[test]
fn any_other_loader_is_described_in_the_settings() {
    let game = Game::new(&[
        (
            "server/Systems/ShopSystem.luau",
            "return { Init = function()\ntask.wait() workspace:WaitForChild('Map') end }",
        ),
        (
            "server/Systems/MapSystem.luau",
            "return { Init = print,\nstart = function() end }",
        ),
        (
            "server/Systems/Maths.luau",
            "return { Start = function() end }",
        ),
        (
            "server/PetSystem.luau",
            "\nreturn { Start = function() end }",
        ),
    ]);
    assert_eq!(game.rules(), NONE);
    game.write("conductor.toml", "[loader]\nfolders = ['server/Systems']\nsuffixes = ['System']\ninit = 'Init'\nstart = 'Start'\n");
    assert_eq!(
        game.rules(),
        [
            "never-started server/PetSystem.luau:2",
            "never-started server/Systems/MapSystem.luau:2",
            "yield-in-init server/Systems/ShopSystem.luau:2"
        ]
    );
    game.write(
        "server/Main.server.luau",
        "require(script.Parent.PetSystem).Start()",
    );
    assert_eq!(game.rules().len(), 2);

    game.edit("conductor.toml", "server/Systems", "server/Sytems");
    assert_eq!(game.rules(), ["ignore-matches-nothing conductor.toml:2"]);
    assert_has(
        &game
            .write("conductor.toml", "[loader]\ninit = 'Init'")
            .run(&["check"])
            .err,
        "needs `folders`",
    );
}

#[test]
fn purposes_and_the_index_are_opt_in() {
    let game = knit_game();
    game.write(
        "conductor.toml",
        "[rules]\nmissing-purpose = 'error'\n[index]\nenabled = true\nfile = 'docs/modules.md'",
    );
    assert_eq!(
        game.rules(),
        [
            "missing-purpose client/Hud.luau:1",
            "stale-index docs/modules.md:1"
        ]
    );
    game.check(&["--fix", "--skip", "lint,types"]);
    insta::assert_snapshot!(game.read("docs/modules.md"));
}
