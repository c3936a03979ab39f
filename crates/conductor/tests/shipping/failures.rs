//! What Roblox may answer, or fail to.

use crate::{
    game::assert_has,
    mock::{DEPLOY, Event, Mock, ONE, Route, TWO, deploy, game},
};

fn status(code: u16) -> Event {
    Event::Status(code, String::new())
}

#[test]
fn each_documented_status_shows_the_reply_and_the_likely_cause() {
    let game = game(ONE);
    for (route, code, cause) in [
        (Route::Versions, 400, "check the ids"),
        (Route::Versions, 403, "asset:read"),
        (Route::Versions, 404, "check the ids"),
        (Route::Locate, 401, "legacy-asset:manage"),
        (Route::File, 403, "link has probably expired"),
        (Route::Upload, 400, "invalid"),
        (Route::Upload, 401, "universe-places:write"),
        (Route::Upload, 403, "publishing is not allowed"),
        (Route::Upload, 404, "check the ids"),
        (Route::Upload, 409, "Team Create"),
        (Route::Upload, 500, "may have landed"),
        (Route::Restart, 403, "the release is live, but"),
    ] {
        let mock = Mock::new(&[1]);
        mock.plan(route, [status(code)]);
        let said = mock.run(&game, &deploy(&["--restart"]), 2);
        assert_has(&said, &format!("reply {code} to <the key>"));
        assert_has(&said, cause);
        assert_eq!(mock.count(route), 1, "{route:?} {code}");
    }
}

#[test]
fn what_did_not_land_is_tried_again_if_the_wait_is_bearable() {
    let (game, mock) = (game(ONE), Mock::new(&[1]));
    let busy = |after: &str| Event::Status(429, format!("retry-after: {after}\r\n"));
    mock.plan(Route::Locate, [status(503)]);
    mock.plan(Route::Upload, [busy("0")]);
    mock.run(&game, DEPLOY, 0);
    assert_eq!(
        (mock.count(Route::Upload), mock.state().places[&1].len()),
        (2, 2)
    );
    for after in ["3600", "Fri, 31 Dec 9999 23:59:59 GMT"] {
        mock.plan(Route::Upload, [busy(after)]);
        assert_has(&mock.run(&game, DEPLOY, 2), "429 (retry after ");
    }
    assert_eq!(mock.count(Route::Upload), 4);
}

#[test]
fn an_upload_that_times_out_is_looked_for_and_never_repeated() {
    for (event, code, result) in [
        (Event::Stall, 2, "may have landed"),
        (Event::StoreAndStall, 0, "version 2 is this release"),
    ] {
        let mock = Mock::new(&[1]);
        mock.plan(Route::Upload, [event]);
        let said = mock.run(&game(ONE), &deploy(&["--timeout", "1"]), code);
        assert_has(&said, "timed out");
        assert_has(&said, result);
        assert_eq!(mock.count(Route::Upload), 1);
    }
}

#[test]
fn a_world_that_changes_stops_every_place() {
    for changed in [1, 2] {
        let mock = Mock::new(&[1, 2]);
        mock.plan(Route::File, [Event::Usual, Event::BuilderSaves(changed)]);
        assert_has(
            &mock.run(&game(TWO), DEPLOY, 2),
            "the world changed while we worked",
        );
        assert_eq!(mock.count(Route::Upload), 0);
    }
}

#[test]
fn a_save_during_the_upload_is_reported() {
    let mock = Mock::new(&[1]);
    mock.plan(Route::Upload, [Event::BuilderSaves(1)]);
    assert_has(
        &mock.run(&game(ONE), DEPLOY, 0),
        "Their work is in version 2",
    );
}

#[test]
fn all_places_are_proved_before_any_is_uploaded() {
    let mock = Mock::new(&[1, 2]);
    mock.save(2, b"<roblox!".to_vec());
    assert_has(
        &mock.run(&game(TWO), DEPLOY, 2),
        "b (place 2): cannot read the place",
    );
    assert_eq!(mock.count(Route::Upload), 0);
}

#[test]
fn a_failure_midway_says_which_places_are_live() {
    let mock = Mock::new(&[1, 2, 3]);
    mock.plan(Route::Upload, [Event::Usual, status(409)]);
    let said = mock.run(
        &game(&format!("{TWO}\nplaces.c.id = 3")),
        &deploy(&["--restart"]),
        2,
    );
    let outcomes = "a (place 1): published, and live as version 2.\nb (place 2): failed, and is as it was.\nc (place 3): not uploaded.\n";
    assert_has(&said, outcomes);
    assert_eq!(mock.count(Route::Restart), 0);
}

#[test]
fn a_redirect_does_not_carry_the_key() {
    let mock = Mock::new(&[1]);
    mock.plan(
        Route::Locate,
        [Event::Status(
            302,
            format!("location: {}/files/1/1\r\n", mock.files_url()),
        )],
    );
    assert_has(
        &mock.run(&game(ONE), DEPLOY, 2),
        "a redirect is not followed",
    );
    assert_eq!(mock.count(Route::File), 0);
}
