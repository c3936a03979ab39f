//! A spec's answers to HttpService. No request leaves the process.

use std::{cell::RefCell, rc::Rc};

use conductor_engine::{Call, HttpRequest, HttpResponse, Outcome};
use mlua::Value;

use super::{Method, handle};
use crate::driver::Driver;

struct Stub {
    prefix: String,
    status: u16,
    body: Vec<u8>,
    /// The method, URL and body of each request that it has answered.
    requests: RefCell<Vec<(String, String, Vec<u8>)>>,
}

/// Oldest first.
#[derive(Default, Clone)]
pub struct Stubs(Rc<RefCell<Vec<Rc<Stub>>>>);

const STUB: &[Method<Rc<Stub>>] = &[("requests", |_, stub, call| {
    let (lua, list) = (call.engine.lua(), call.engine.lua().create_table()?);
    for (method, url, body) in stub.requests.borrow().iter() {
        let request = lua.create_table_from([("method", &**method), ("url", url)])?;
        request.set("body", lua.create_string(body)?)?;
        list.push(request)?;
    }
    call.give(list)
})];

/// `stubHttp(prefix, body, status?)`
pub fn stub(driver: &Rc<Driver>, stubs: &Stubs, call: Call) -> Outcome {
    let (Value::String(body), status) = (call.value(2)?, call.optional_number(3)?) else {
        return Err(call.raise("stubHttp takes the start of a URL, and a body as a string"));
    };
    let stub = Rc::new(Stub {
        prefix: call.text(1)?.into_owned(),
        status: status.unwrap_or(200.0) as u16,
        body: body.as_bytes().to_vec(),
        requests: RefCell::default(),
    });
    stubs.0.borrow_mut().push(stub.clone());
    let stubs = stubs.clone();
    driver
        .world
        .universe()
        .stub_http(move |it| stubs.answer(it));
    call.give(handle(driver, stub, STUB)?)
}

impl Stubs {
    fn answer(&self, request: &HttpRequest) -> Option<HttpResponse> {
        let stubs = self.0.borrow();
        let stub = stubs
            .iter()
            .rfind(|it| request.url.starts_with(&it.prefix))?;
        let seen = (
            request.method.clone(),
            request.url.clone(),
            request.body.clone(),
        );
        stub.requests.borrow_mut().push(seen);
        Some(HttpResponse {
            status: stub.status,
            status_message: if stub.status == 200 { "OK" } else { "" }.to_owned(),
            headers: Vec::new(),
            body: stub.body.clone(),
        })
    }
}
