//! MarketplaceService: what is for sale, who owns what, and the prompts that sell it.

mod receipts;

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
};

use mlua::Value;

use super::Behaviour;
use crate::{Call, Engine, InstanceId, Outcome, Raise, Request, Universe};

pub use receipts::{Purchase, deliver_receipts};

/// Of whatever a test has not listed, in Robux.
const STAND_IN_PRICE: u32 = 100;

pub const BEHAVIOURS: &[Behaviour] = &[Behaviour {
    methods: &[
        ("BindReceiptHandler", receipts::bind_handler),
        ("GetProductInfo", get_info),
        ("GetProductInfoAsync", get_info),
        ("PlayerOwnsAsset", |call, _| player_owns(call, Ware::Asset)),
        ("PlayerOwnsAssetAsync", |call, _| {
            player_owns(call, Ware::Asset)
        }),
        ("PlayerOwnsBundle", |call, _| {
            player_owns(call, Ware::Bundle)
        }),
        ("PlayerOwnsBundleAsync", |call, _| {
            player_owns(call, Ware::Bundle)
        }),
        ("PromptBundlePurchase", |call, _| prompt(call, Ware::Bundle)),
        ("PromptGamePassPurchase", |call, _| prompt(call, Ware::Pass)),
        ("PromptProductPurchase", |call, _| {
            prompt(call, Ware::Product)
        }),
        ("PromptPurchase", |call, _| prompt(call, Ware::Asset)),
        ("UserOwnsGamePassAsync", |call, _| {
            owns(call, "UserOwnsGamePassAsync", call.int64(1)?, Ware::Pass)
        }),
    ],
    events: &[
        "PromptBundlePurchaseFinished",
        "PromptGamePassPurchaseFinished",
        "PromptProductPurchaseFinished",
        "PromptPurchaseFinished",
    ],
    ..Behaviour::of("MarketplaceService")
}];

/// Something that Robux buy, by its id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ware {
    Asset(i64),
    Bundle(i64),
    Pass(i64),
    /// A developer product, which is never owned and gives a receipt each time.
    Product(i64),
}

#[derive(Default)]
struct Shop {
    /// Each with its name and price.
    listed: RefCell<BTreeMap<Ware, (String, u32)>>,
    owned: RefCell<BTreeSet<(i64, Ware)>>,
    /// What each user is being asked to buy.
    prompts: RefCell<BTreeMap<i64, Ware>>,
}

impl Ware {
    /// Its id, its kind, and the event for the end of its prompt.
    fn facts(self) -> (i64, &'static str, &'static str) {
        match self {
            Self::Asset(id) => (id, "Asset", "PromptPurchaseFinished"),
            Self::Bundle(id) => (id, "Bundle", "PromptBundlePurchaseFinished"),
            Self::Pass(id) => (id, "Game Pass", "PromptGamePassPurchaseFinished"),
            Self::Product(id) => (id, "Developer Product", "PromptProductPurchaseFinished"),
        }
    }
}

impl Universe {
    pub fn list_ware(&self, ware: Ware, name: &str, price: u32) {
        (self.state::<Shop>().listed.borrow_mut()).insert(ware, (name.to_owned(), price));
    }

    fn listing(&self, ware: Ware) -> (String, u32) {
        let (id, kind, _) = ware.facts();
        let listed = self.state::<Shop>().listed.borrow().get(&ware).cloned();
        listed.unwrap_or_else(|| (format!("{kind} {id}"), STAND_IN_PRICE))
    }

    /// The user pays. If they are playing, their server and their client hear of it.
    pub fn buy(&self, user: i64, ware: Ware) {
        match ware {
            Ware::Product(id) => self.record_purchase(user, id, self.listing(ware).1),
            _ => drop(self.state::<Shop>().owned.borrow_mut().insert((user, ware))),
        }
        self.close_prompt(user, ware, true);
    }

    /// Buys or declines what the game last offered the user, and says what that was.
    pub fn answer_prompt(&self, user: i64, accepts: bool) -> Option<Ware> {
        let ware = *self.state::<Shop>().prompts.borrow().get(&user)?;
        match accepts {
            true => self.buy(user, ware),
            false => self.close_prompt(user, ware, false),
        }
        Some(ware)
    }

    fn close_prompt(&self, user: i64, ware: Ware, was_bought: bool) {
        (self.state::<Shop>().prompts.borrow_mut())
            .retain(|it, shown| (*it, *shown) != (user, ware));
        let (id, _, event) = ware.facts();
        let announce = move |engine: &Engine, player| {
            let buyer = match ware {
                Ware::Product(_) => Value::Number(user as f64),
                _ => engine.instance_value(player),
            };
            engine.fire_event(engine.service("MarketplaceService"), event, || {
                vec![
                    buyer.clone(),
                    Value::Number(id as f64),
                    Value::Boolean(was_bought),
                ]
            });
        };
        for (server, player) in self.presences(user) {
            server.soon(move |server| {
                announce(server, player);
                server.tell_client(player, move |client| {
                    client.local_player().inspect(|it| announce(client, *it));
                });
                if was_bought && matches!(ware, Ware::Product(_)) {
                    deliver_receipts(server, player);
                }
            });
        }
    }
}

fn user_in(call: Call) -> Result<i64, Raise> {
    Ok(call.engine.user_of(call.instance_of_class(1, "Player")?))
}

fn prompt(call: Call, kind: fn(i64) -> Ware) -> Outcome {
    let (user, ware) = (user_in(call)?, kind(call.int64(2)?));
    let shop = call.engine.universe().state::<Shop>();
    shop.prompts.borrow_mut().insert(user, ware);
    call.give(())
}

fn player_owns(call: Call, kind: fn(i64) -> Ware) -> Outcome {
    owns(call, "PlayerOwnsAssetAsync", user_in(call)?, kind)
}

fn owns(call: Call, method: &'static str, user: i64, kind: fn(i64) -> Ware) -> Outcome {
    let id = call.int64(2)?;
    call.ask(
        Request::read("MarketplaceService", method).about(id, user),
        move |engine| {
            let shop = engine.universe().state::<Shop>();
            Ok(vec![Value::Boolean(
                shop.owned.borrow().contains(&(user, kind(id))),
            )])
        },
    )
}

fn get_info(call: Call, _: InstanceId) -> Outcome {
    let id = call.int64(1)?;
    let kind = (!call.is_nil(2)).then(|| call.item_of(2, "InfoType"));
    let ware = match kind.transpose()?.map_or("Asset", |it| it.name()) {
        "Asset" => Ware::Asset(id),
        "GamePass" => Ware::Pass(id),
        "Product" => Ware::Product(id),
        other => Err(call
            .engine
            .not_simulated(&format!("Product information for a {other}")))?,
    };
    let request = Request::read("MarketplaceService", "GetProductInfoAsync").about(id, "");
    call.ask(request, move |engine| {
        let (name, price) = engine.universe().listing(ware);
        let (number, text) = (
            |it: i64| Value::Number(it as f64),
            |it| engine.text_value(it),
        );
        let creator = engine.record([
            ("CreatorType", text("User")),
            ("CreatorTargetId", number(crate::universe::CREATOR_ID)),
            ("HasVerifiedBadge", Value::Boolean(false)),
            ("Id", number(crate::universe::CREATOR_ID)),
            ("Name", text("Creator")),
        ])?;
        Ok(vec![engine.record([
            (
                "AssetId",
                number(if ware == Ware::Asset(id) { id } else { 0 }),
            ),
            ("Created", text("2026-01-01T00:00:00Z")),
            ("Creator", creator),
            ("Description", text("")),
            ("IconImageAssetId", number(0)),
            ("IsForSale", Value::Boolean(true)),
            ("Name", text(&name)),
            ("PriceDiscountDetails", engine.sequence([])?),
            ("PriceInRobux", number(price.into())),
            ("ProductId", number(id)),
            ("ProductType", text(ware.facts().1)),
            ("TargetId", number(id)),
            ("Updated", text("2026-01-01T00:00:00Z")),
            ("UserBasePriceInRobux", number(price.into())),
        ])?])
    })
}
