use conductor_engine::{Fate, Visitor, Ware};

use super::{Live, live};
use crate::run::log_of;

fn resolved(game: &Live) -> Vec<bool> {
    let purchases = game.world.universe().purchases();
    purchases.iter().map(|it| it.is_resolved).collect()
}

#[test]
fn an_open_receipt_comes_again_at_a_purchase_or_a_join_and_never_on_a_timer() {
    let game = live(
        "S.MarketplaceService.ProcessReceipt = function(it) print(it.PlayerId, it.ProductId, it.CurrencySpent) task.wait(100)
            return Enum.ProductPurchaseDecision[if it.ProductId == 7 then 'NotProcessedYet' else 'PurchaseGranted'] end",
        "",
    );
    let (universe, client) = (game.world.universe(), game.join(1));
    universe.list_ware(Ware::Product(7), "Coins", 25);
    game.world.run_for(1.0);
    universe.buy(1, Ware::Product(7));
    assert_eq!(game.log_after(3600.0), ["1 7 25"]);
    universe.buy(1, Ware::Product(8));
    assert_eq!(game.log_after(1.0).len(), 2);
    client.leave();
    game.world.run_for(200.0);
    assert_eq!(resolved(&game), [false, true]);
    game.join(1);
    assert_eq!(game.log_after(1.0), ["1 7 25"]);
}

#[test]
fn a_receipt_can_run_on_two_servers_and_its_grant_can_be_lost() {
    let game = live(
        "S.MarketplaceService.ProcessReceipt = function(it) print(it.PurchaseId) task.wait(10)
            return Enum.ProductPurchaseDecision.PurchaseGranted end",
        "",
    );
    let (universe, second) = (
        game.world.universe(),
        game.world.start_server(&game.place).unwrap(),
    );
    universe.set_faults(|_, it| {
        if it.is_write {
            Fate::Refused(String::new())
        } else {
            Fate::Normal
        }
    });
    universe.buy(1, Ware::Product(7));
    let (client, id) = (game.join(1), universe.purchases()[0].id.clone());
    assert_eq!(game.log_after(1.0), [&*id]);
    client.leave();
    second.join(Visitor::numbered(1)).unwrap();
    game.world.run_for(60.0);
    assert_eq!(log_of(second.engine()), [id]);
    assert_eq!(resolved(&game), [false]);
}

#[test]
fn a_bound_handler_comes_first_and_no_handler_confirms_by_itself() {
    let game = live(
        "local M = S.MarketplaceService local function handle(it) print('bound', it.ProductId) return Enum.ReceiptDecision.Processed end
        M:BindReceiptHandler('DeveloperProduct', handle, { 7 }) try(M, 'BindReceiptHandler', 'DeveloperProduct', handle, { 7, 9 })
        task.wait(3) M.ProcessReceipt = function() error('broken', 0) end",
        "",
    );
    game.join(1);
    for product in [8, 7, 8] {
        game.world.run_for(2.0);
        game.world.universe().buy(1, Ware::Product(product));
    }
    assert_eq!(
        game.log_after(2.0),
        [
            "A handler is already bound for these receipts",
            "bound 7",
            "uncaught at 3: broken"
        ]
    );
    assert_eq!(resolved(&game), [true, true, false]);
}

#[test]
fn a_prompt_stays_open_until_it_is_answered() {
    let listen = "local M = S.MarketplaceService M.PromptGamePassPurchaseFinished:Connect(function(player, pass, bought)
        print(player, pass, bought, M:UserOwnsGamePassAsync(player.UserId, pass)) end) ";
    let ask = "print(M:GetProductInfo(5, Enum.InfoType.GamePass).Name)
        for _ = 1, 2 do M:PromptGamePassPurchase(S.Players.LocalPlayer, 5) M.PromptGamePassPurchaseFinished:Wait() end";
    let game = live(listen, &format!("{listen}{ask}"));
    let client = game.join(1);
    for accepts in [false, true] {
        game.world.run_for(5.0);
        assert_eq!(
            game.world.universe().answer_prompt(1, accepts),
            Some(Ware::Pass(5))
        );
    }
    let told = ["Player1 5 false false", "Player1 5 true true"];
    assert_eq!(game.log_after(5.0), told);
    assert_eq!(log_of(client.engine()), ["Game Pass 5", told[0], told[1]]);
    assert_eq!(game.world.universe().answer_prompt(1, true), None);
}

#[test]
fn a_receipt_names_its_purchase_currency_and_place() {
    let game = live(
        "S.MarketplaceService.ProcessReceipt = function(it)
            print(type(it.PurchaseId), it.CurrencyType, it.PlaceIdWherePurchased == game.PlaceId) end",
        "",
    );
    game.join(1);
    game.world.run_for(1.0);
    game.world.universe().buy(1, Ware::Product(7));
    assert_eq!(game.log_after(5.0), ["string Enum.CurrencyType.Robux true"]);
}
