use std::{cell::RefCell, rc::Rc};

use conductor_engine::{Fate, HttpResponse, StoreId};

use super::{live, serves};

#[test]
fn a_write_can_fail_before_or_after_it_is_applied_or_hang() {
    let game = live(
        "local store = S.DataStoreService:GetDataStore('Saves')
        for _, key in { 'refused', 'lost', 'late', 'hung' } do
            print(key, select(2, pcall(store.UpdateAsync, store, key, function() return 1 end)), time() // 10)
        end",
        "",
    );
    game.world
        .universe()
        .set_faults(|_, request| match &*request.key {
            _ if !request.is_write => Fate::Normal,
            "refused" => Fate::Refused("502: no".into()),
            "lost" => Fate::ReplyLost("502: maybe".into()),
            "late" => Fate::Delayed(20.0),
            _ => Fate::Delayed(f64::INFINITY),
        });
    assert_eq!(
        game.log_after(600.0),
        ["refused 502: no 0", "lost 502: maybe 0", "late 1 2"]
    );
    assert_eq!(
        game.world.universe().keys(&StoreId::named("Saves")),
        ["late", "lost"]
    );
}

#[test]
fn every_service_passes_the_one_seam() {
    let game = live(
        "S.DataStoreService:GetDataStore('Saves'):ListKeysAsync() S.MessagingService:PublishAsync('news', 1)
        S.MemoryStoreService:GetQueue('line'):AddAsync(1, 9) S.BadgeService:UserHasBadgeAsync(1, 2)
        S.MarketplaceService:UserOwnsGamePassAsync(1, 3)",
        "",
    );
    let seen = Rc::new(RefCell::new(Vec::new()));
    let list = seen.clone();
    game.world.universe().set_faults(move |_, it| {
        list.borrow_mut()
            .push(format!("{} {} {}", it.method, it.target, it.is_write));
        Fate::Normal
    });
    assert!(game.log_after(5.0).is_empty());
    assert_eq!(
        *seen.borrow(),
        [
            "ListKeysAsync Saves false",
            "PublishAsync news true",
            "AddAsync line true",
            "UserHasBadgeAsync 2 false",
            "UserOwnsGamePassAsync 3 false"
        ]
    );
}

#[test]
fn a_request_goes_to_the_stub() {
    let game = live(
        "local H = S.HttpService print(H:PostAsync('https://game.test/echo', 'hi')) try(H, 'GetAsync', 'https://game.test/gone')
        local reply = H:RequestAsync({ Url = 'https://game.test/gone', Method = 'PUT', Headers = { a = 'b' } })
        print(reply.Success, reply.StatusCode, reply.Headers.a)",
        "",
    );
    game.world.universe().stub_http(|request| {
        let (status, message) = if request.url.ends_with("echo") {
            (200, "OK")
        } else {
            (404, "Not Found")
        };
        Some(HttpResponse {
            status,
            status_message: message.into(),
            headers: request.headers.clone(),
            body: request.body.clone(),
        })
    });
    assert_eq!(
        game.log_after(5.0),
        ["hi", "HTTP 404 (Not Found)", "false 404 b"]
    );
}

#[test]
fn a_request_with_no_stub_is_not_simulated() {
    serves(
        "local H = S.HttpService pcall(H.GetAsync, H, 'https://game.test') try(H, 'GetAsync', 'game')
        try(H, 'RequestAsync', {}) try(H, 'RequestAsync', { Url = 'https://game.test', Body = 'b' })",
        &[
            "gap at 1: HttpService:GetAsync with no stub is not simulated",
            "URL must be http",
            "Invalid request options",
            "Invalid request options, Body should be empty for 'GET' or 'HEAD' method",
        ],
    );
}
