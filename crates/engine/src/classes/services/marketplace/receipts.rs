//! Purchases of developer products, which come to a server until one confirms them.

use std::cell::RefCell;

use conductor_datatypes::{EnumItem, read};
use mlua::{Function, Value};

use crate::{
    Call, Ending, Engine, Event, Frame, InstanceId, Outcome, Raise, Request, Side, Universe,
    classes::services::{arguments::integer_in, guid, objects::item},
    inspect::definition_of,
    signal::{ConnectionId, Handler},
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Purchase {
    pub id: String,
    pub user: i64,
    pub product: i64,
    pub price: u32,
    /// A server has granted it, and the backend has recorded that.
    pub is_resolved: bool,
}

#[derive(Default)]
struct Purchases(RefCell<Vec<Purchase>>);

struct Binding {
    kind: EnumItem,
    /// Empty for a handler of all products.
    products: Vec<i64>,
    handler: Function,
    connection: ConnectionId,
}

#[derive(Default)]
struct Bindings(RefCell<Vec<Binding>>);

impl Universe {
    /// Oldest first.
    pub fn purchases(&self) -> Vec<Purchase> {
        self.state::<Purchases>().0.borrow().clone()
    }

    /// Brings the user's unresolved receipts to their server again, as Roblox does when it shows
    /// them a prompt for a product.
    pub fn redeliver_receipts(&self, user: i64) {
        for (server, player) in self.presences(user) {
            server.soon(move |server| deliver_receipts(server, player));
        }
    }

    /// Brings the user's newest receipt again, as when Roblox has failed to record its decision.
    pub fn replay_receipt(&self, user: i64) -> Option<()> {
        let purchases = self.state::<Purchases>();
        (purchases.0.borrow_mut().iter_mut())
            .rfind(|it| it.user == user)?
            .is_resolved = false;
        self.redeliver_receipts(user);
        Some(())
    }

    pub(super) fn record_purchase(&self, user: i64, product: i64, price: u32) {
        self.state::<Purchases>().0.borrow_mut().push(Purchase {
            id: guid(&self.chance).replace('-', ""),
            user,
            product,
            price,
            is_resolved: false,
        });
    }
}

impl Engine {
    /// Where each function begins that this server has set to handle receipts.
    pub fn receipt_handlers(&self) -> Vec<Frame> {
        let mut all: Vec<_> = with_bindings(self, |bindings| {
            bindings.iter().map(|it| it.handler.clone()).collect()
        });
        all.extend(self.assigned(self.service("MarketplaceService"), "ProcessReceipt"));
        all.iter().filter_map(definition_of).collect()
    }
}

fn request(method: &'static str, purchase: &Purchase) -> Request {
    Request::read("MarketplaceService", method).about(purchase.product, &purchase.id)
}

/// Brings each of the player's unresolved purchases to this server, in no fixed order.
pub fn deliver_receipts(server: &Engine, player: InstanceId) {
    let (universe, user) = (server.universe(), server.user_of(player));
    let mut due = universe.purchases();
    due.retain(|it| it.user == user && !it.is_resolved);
    universe.chance.borrow_mut().shuffle(&mut due);
    for purchase in due {
        let (fetch, id) = (request("ProcessReceipt", &purchase), purchase.id.clone());
        let is_open = move |server: &Engine| {
            let all = server.universe().purchases();
            Ok(all.iter().any(|it| it.id == id && !it.is_resolved))
        };
        server.request(&fetch, is_open, move |server, is_open| {
            if matches!(is_open, Ok(true)) && server.player_with_user_id(user).is_some() {
                // It fails only when the VM is out of memory, and the purchase then stays open.
                let _ = process(server, purchase);
            }
        });
    }
}

fn process(server: &Engine, purchase: Purchase) -> Result<(), Raise> {
    let (handler, granted) = match bound_handler(server, purchase.product) {
        Some(handler) => (handler, item("ReceiptDecision", "Processed")),
        None => match server.assigned(server.service("MarketplaceService"), "ProcessReceipt") {
            Some(handler) => (handler, item("ProductPurchaseDecision", "PurchaseGranted")),
            None => {
                resolve(server, purchase);
                return Ok(());
            }
        },
    };
    let receipt = server.record([
        ("CurrencySpent", Value::Number(purchase.price.into())),
        ("CurrencyType", server.enum_value("CurrencyType", "Robux")),
        (
            "PlaceIdWherePurchased",
            server.stored_value(&server.get(server.game(), "PlaceId")?),
        ),
        ("PlayerId", Value::Number(purchase.user as f64)),
        ("ProductId", Value::Number(purchase.product as f64)),
        (
            "ProductPurchaseChannel",
            server.enum_value("ProductPurchaseChannel", "InExperience"),
        ),
        ("PurchaseId", server.text_value(&purchase.id)),
        (
            "ReceiptType",
            server.enum_value("ReceiptType", "DeveloperProduct"),
        ),
    ])?;
    let on_end = move |server: &Engine, ending: Ending| match ending {
        Ok(values) if values.first().and_then(|it| read(server.lua(), it)) == Some(granted) => {
            resolve(server, purchase);
        }
        Ok(_) => {}
        Err(thrown) => server.report(Event::Uncaught(thrown.error)),
    };
    server.supervise(Value::Function(handler), vec![receipt], on_end)?;
    Ok(())
}

fn resolve(server: &Engine, purchase: Purchase) {
    let confirmation = request("ProcessReceipt", &purchase).writing();
    let record = move |server: &Engine| {
        let purchases = server.universe().state::<Purchases>();
        for it in purchases.0.borrow_mut().iter_mut() {
            it.is_resolved |= it.id == purchase.id;
        }
        Ok(())
    };
    server.request(&confirmation, record, |_, _| {});
}

fn with_bindings<R>(server: &Engine, work: impl FnOnce(&mut Vec<Binding>) -> R) -> R {
    let bindings = server.state::<Bindings>();
    let mut bindings = bindings.0.borrow_mut();
    bindings.retain(|it| server.signals.is_connected(it.connection));
    work(&mut bindings)
}

fn bound_handler(server: &Engine, product: i64) -> Option<Function> {
    with_bindings(server, |bindings| {
        let all = || {
            bindings
                .iter()
                .filter(|it| it.kind.name() == "DeveloperProduct")
        };
        let own = all().find(|it| it.products.contains(&product));
        Some(
            own.or_else(|| all().find(|it| it.products.is_empty()))?
                .handler
                .clone(),
        )
    })
}

pub fn bind_handler(call: Call, _: InstanceId) -> Outcome {
    call.only_on(
        Side::Server,
        "BindReceiptHandler can only be called on the server",
    )?;
    let (engine, kind, handler) = (
        call.engine,
        call.item_of(1, "ReceiptType")?,
        call.handler(2)?,
    );
    let filter = (!call.is_nil(3)).then(|| call.array(3)).transpose()?;
    let products: Option<Vec<_>> = filter.iter().flatten().map(integer_in).collect();
    let products = products.ok_or("The filter must hold only product ids")?;
    let connection = with_bindings(engine, |bindings| {
        let overlaps = |it: &Binding| {
            it.products == products || it.products.iter().any(|id| products.contains(id))
        };
        if bindings.iter().any(|it| it.kind == kind && overlaps(it)) {
            return Err("A handler is already bound for these receipts");
        }
        let (signal, listener) = (
            engine.new_signal("Receipt", None),
            Handler::Always(handler.clone(), engine.current_run()),
        );
        let connection = engine.signals.connect(signal, engine.owner(), listener);
        bindings.push(Binding {
            kind,
            products,
            handler,
            connection,
        });
        Ok(connection)
    })?;
    call.give(engine.connection_value(connection)?)
}
