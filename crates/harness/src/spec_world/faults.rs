//! Making Roblox's backend fail or drag.

use std::{cell::Cell, rc::Rc};

use conductor_engine::{Call, Engine, Fate, Outcome, Request};

use super::{Method, handle};
use crate::driver::Driver;

const ERROR: &str = "502: API Services rejected request with error: the spec asked for this";

const SERVICES: [&str; 9] = [
    "BadgeService",
    "DataStoreService",
    "GroupService",
    "HttpService",
    "MarketplaceService",
    "MemoryStoreService",
    "MessagingService",
    "TeleportService",
    "TextService",
];

struct Fault {
    service: String,
    writes_only: bool,
    /// The one server that it strikes, by address.
    server: Option<*const Engine>,
    fate: Fate,
    is_over: Cell<bool>,
}

const FAULT: &[Method<Rc<Fault>>] = &[("stop", |_, fault, call| {
    fault.is_over.set(true);
    call.give(())
})];

impl Fault {
    fn strikes(&self, side: &Engine, request: &Request) -> bool {
        !self.is_over.get()
            && self.service == request.service
            && (request.is_write || !self.writes_only)
            && self.server.is_none_or(|it| std::ptr::eq(it, side))
    }
}

/// `fault(service, fate, which?)`
pub fn begin(driver: &Rc<Driver>, server: Option<&Engine>, call: Call) -> Outcome {
    let usage = || {
        call.raise(
            r#"fault takes a service's name; "refuse", "loseReply" or seconds of delay; and "writes" or nothing"#,
        )
    };
    let fate = match (&*call.text(2).map_err(|_| usage())?, call.number(2)) {
        ("refuse", _) => Fate::Refused(ERROR.to_owned()),
        ("loseReply", _) => Fate::ReplyLost(ERROR.to_owned()),
        (_, Ok(seconds)) if seconds >= 0.0 => Fate::Delayed(seconds),
        _ => return Err(usage()),
    };
    let service = call.text(1)?.into_owned();
    if !SERVICES.contains(&&*service) {
        return Err(call.raise(format_args!(
            "the services that can fail are {}",
            SERVICES.join(", ")
        )));
    } else if !(call.is_nil(3) || call.text(3)? == "writes") {
        return Err(usage());
    }
    let fault = Rc::new(Fault {
        service,
        writes_only: !call.is_nil(3),
        server: server.map(std::ptr::from_ref),
        fate,
        is_over: Cell::new(false),
    });
    let judged = fault.clone();
    (driver.world.universe()).add_faults(move |side, request| {
        match judged.strikes(side, request) {
            true => judged.fate.clone(),
            false => Fate::Normal,
        }
    });
    call.give(handle(driver, fault, FAULT)?)
}
