//! A game's own actions, invariants and scenarios.

use crate::{
    game::{Game, assert_has},
    simulate,
};

/// It earns only through a remote that takes a password, and loses a save at a shutdown.
const BANK: &str = r#"
local Bank = { gold = {} }
local store = game:GetService("DataStoreService"):GetDataStore("Gold")
Instance.new("RemoteEvent", game.ReplicatedStorage).OnServerEvent:Connect(function(player, word)
	if word == "sesame" and Bank.gold[player] then Bank.gold[player] += 10 end
end)
game.Players.PlayerAdded:Connect(function(player)
	local ok, gold = pcall(store.GetAsync, store, player.UserId)
	Bank.gold[player] = if ok then gold or 0 else -1
end)
game.Players.PlayerRemoving:Connect(function(player)
	local gold = Bank.gold[player]
	Bank.gold[player] = nil
	if gold and gold >= 0 then pcall(store.SetAsync, store, player.UserId, gold) end
end)
return Bank
"#;

fn bank(simulation: &str) -> Game {
    Game::new(&[
        ("server/Main.server.luau", "require(script.Parent.Bank)"),
        ("server/Bank.luau", BANK),
        ("server/Bank.simulate.luau", simulation),
    ])
}

#[test]
fn an_action_gives_a_player_something_to_lose() {
    let run = simulate(&bank("return {}"), "shutdown", 2);
    assert_has(&run.out, "no way was found for a player to make progress");
    let game = bank(
        "return { actions = { dig = function(client)
            client.run(function() game.ReplicatedStorage.RemoteEvent:FireServer('sesame') end)
        end } }",
    );
    let run = simulate(&game, "shutdown", 2);
    assert_eq!(run.findings(), ["shutdown server/Bank.luau:14"]);
    assert_has(&run.first(), r#"Player01 does the action \"dig\""#);
}

#[test]
fn an_invariant_holds_in_every_scenario() {
    let game = bank(
        "return { invariants = { solvent = function()
            for _, gold in require(script.Parent.Bank).gold do
                expect(gold >= 0).to.equal(true)
            end
        end } }",
    );
    let run = simulate(&game, "failing-store", 2);
    assert_eq!(
        run.findings(),
        ["failing-store server/Bank.simulate.luau:3"]
    );
    assert_has(&run.first(), r#"the invariant \"solvent\" fails"#);
    assert_eq!(
        simulate(&game, "leave-mid-load", 2).status("leave-mid-load"),
        "passed"
    );
}

#[test]
fn a_scenario_gets_the_faults_that_it_asks_for() {
    let scenario = |faults: &str| {
        bank(&format!(
            "return {{ scenarios = {{ deposit = function(context)
                local world = context.world
                world.start()
                {faults}
                local ada = world.join({{ userId = 7 }})
                world.advance(10)
                ada.run(function() game.ReplicatedStorage.RemoteEvent:FireServer('sesame') end)
                ada.leave()
                world.advance(10)
                expect(world.store('Gold').get('7')).to.equal(10)
            end }} }}"
        ))
    };
    assert_eq!(
        simulate(&scenario("context.faults.slowStores()"), "deposit", 6).code,
        0
    );
    let run = simulate(&scenario("context.faults.failStores()"), "deposit", 6);
    assert_eq!(run.findings(), ["deposit server/Bank.simulate.luau:10"]);
    assert_eq!(run.first().matches("Gold/7 ").count(), 1, "{}", run.first());
}

#[test]
fn a_fault_in_the_file_is_refused_at_its_line() {
    for (text, line, cause) in [
        ("return 1", 1, "it must return a table"),
        (
            "return { action = {} }",
            1,
            "may have only actions, invariants",
        ),
        (
            "return { actions = { 1 } }",
            1,
            "must be a table of functions",
        ),
        (
            "return { scenarios = { leak = print } }",
            1,
            "already a scenario named",
        ),
        ("\nerror('oops')", 2, "oops"),
        ("\nreturn {{", 2, "Expected"),
        (
            "return { actions = {\nx = function() error('no') end } }",
            2,
            "fails even with no fault: no",
        ),
    ] {
        let run = simulate(&bank(text), "leak", 1);
        let expected = format!("bad-simulation server/Bank.simulate.luau:{line}");
        assert_eq!((run.code, run.findings()), (2, vec![expected]), "{text}");
        assert_has(&run.first(), cause);
    }
}

#[test]
fn a_game_can_ask_for_writes_that_fail_between_sessions() {
    let game = crate::with_script(&crate::twins::twin("rejoin/reads-before-the-save"));
    game.write(
        "server/Data.simulate.luau",
        "return { flakySessions = true }",
    );
    assert_has(
        &simulate(&game, "rejoin", 12).first(),
        "SetAsync of Points/7310901 ",
    );
}
