use crate::{
    game::{Game, assert_has},
    other_loaders::knit_game,
};

#[test]
fn a_module_is_found_by_name() {
    let run = Game::minimal().run(&["where", "VisitService"]);
    assert_eq!(
        run.out,
        "VisitService · service · server\n  src/server/VisitService.luau\n  Keeps track of how long each player has been in this server.\n"
    );
}

#[test]
fn near_matches_are_offered_as_that() {
    let game = Game::minimal();
    for name in ["visit", "VistService"] {
        let run = game.run(&["where", name, "."]);
        assert_has(&run.out, "These come near:\n\nVisitService · service");
    }
    assert_has(
        &game.run(&["where", "Greeting"]).out,
        "Greeting · module · shared",
    );
    assert_eq!(game.run(&["where", "Zeppelin"]).code, 1);
}

#[test]
fn events_and_tags_are_found_in_a_knit_game() {
    let game = knit_game();
    game.write("client/Buy.client.luau", "game.ReplicatedStorage.Remotes:WaitForChild('Buy'):FireServer()\ngame:GetService('CollectionService'):GetTagged('Stall')");
    game.write(
        "server/Buy.server.luau",
        "local buy = game.ReplicatedStorage.Remotes.Buy\nbuy.OnServerEvent:Connect(print)",
    );
    let answers = [["--event", "Sold"], ["--event", "Buy"], ["--tag", "stall"]]
        .map(|query| game.run(&["where", query[0], query[1], "."]).out);
    insta::assert_snapshot!(answers.join("=====\n"));
    assert_eq!(
        game.run(&["where", "--event", "Buy", "--format", "json"])
            .json()["matches"][1]["line"],
        2
    );
}

#[test]
fn a_script_that_could_not_be_searched_is_named() {
    let game = Game::minimal();
    assert_has(
        &game
            .write("src/shared/Bad.luau", "(")
            .run(&["where", "--tag", "Coin"])
            .out,
        "Bad.luau could not be read",
    );
}
