use conductor_engine::{Departure, Visitor};

use super::game;

const BAN: &str = "local function ban(id, seconds)
    Players:BanAsync({ UserIds = { id }, Duration = seconds, DisplayReason = 'No', PrivateReason = '' }) end ";

#[test]
fn a_ban_evicts_and_keeps_out_until_it_ends_or_is_lifted() {
    let server = format!(
        "{BAN} Players.PlayerAdded:Connect(function(it) print('added', it) end)
        task.wait(1) ban(1, 4) ban(2, -1) task.wait(8) Players:UnbanAsync({{ UserIds = {{ 2 }} }})"
    );
    let live = game(&server, "").with_players(1);
    let banned = Some(Departure::Kicked("No".to_owned()));
    live.logs(2.0, &["added Player1"]);
    assert_eq!(live.client(1).departure(), banned);

    let again = live.join(Visitor::numbered(1));
    live.logs(5.0, &[]);
    assert_eq!(again.departure(), banned);

    live.join(Visitor::numbered(1));
    live.join(Visitor::numbered(2));
    live.logs(5.0, &["added Player1"]);
    live.join(Visitor::numbered(2));
    live.logs(1.0, &["added Player2"]);
}

#[test]
fn a_bad_ban_is_refused() {
    game(
        &format!("{BAN} try(ban, 1, 0) try(ban, nil, 5) print(game.CreatorId)"),
        &format!("{BAN} try(ban, 1, 5)"),
    )
    .plays(&[
        "Duration must be a positive number of seconds, or -1",
        "UserIds must be an array of 1 to 50 user ids",
        "1000000000",
        "1: Bans can only be changed by the server",
    ]);
}
