//! Deletes the coins feature by the steps in a new game's README.

use std::fs;

use crate::game::{Game, NONE, assert_has};

const DATA: &str = "src/server/Core/Data";
const CURRENCY: &str =
    "\tCurrency = {\n\t\t--- Written only by CoinService.\n\t\tCoins = 0,\n\t},\n";

#[test]
fn the_check_points_at_each_leftover_until_the_game_is_green() {
    let game = Game::fresh();
    let points_at = |leftover: &str| {
        let run = game.check(&["--fix", "--skip", "format,lint,types,specs,boot"]);
        assert_has(&run.findings().join("\n"), leftover);
    };

    fs::remove_dir_all(game.root.join("src/server/Features/Coins")).unwrap();
    points_at("one-ended-event src/client/Features/Coins/");
    fs::remove_dir_all(game.root.join("src/client/Features/Coins")).unwrap();
    points_at("unused-schema src/shared/Network/Coins.blink");
    game.remove("src/shared/Network/Coins.blink");
    points_at("src/shared/Network/init.blink");
    game.edit("src/shared/Network/init.blink", "import \"Coins\"\n", "");
    points_at("missing-writer");
    game.edit(&format!("{DATA}/ProfileTemplate.luau"), CURRENCY, "");
    points_at("missing-migration");
    let migration = "= { [1] = function(data) data.Currency = nil end }";
    game.edit(&format!("{DATA}/Migrations.luau"), "= {}", migration);

    let run = game.check(&["--fix"]);
    assert_eq!(run.findings(), NONE);
    assert_eq!([run.status("specs"), run.status("boot")], ["passed"; 2]);
}
