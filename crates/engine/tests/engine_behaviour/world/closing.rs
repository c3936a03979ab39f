use conductor_engine::{Closing, Departure};

use super::game;

const SAVE: &str = "Players.PlayerRemoving:Connect(function() print('removing') end)
    for seconds = 1, 2 do
        game:BindToClose(function(reason) local since = time() if seconds == 1 then print(reason.Name) end task.wait(seconds) print(math.round(time() - since)) end)
    end
    task.wait(10) print('too late')";

#[test]
fn bound_functions_run_together_before_or_after_players_leave() {
    for (players_leave_first, expected) in [
        (true, ["removing", "DeveloperShutdown", "1", "2"]),
        (false, ["DeveloperShutdown", "removing", "1", "2"]),
    ] {
        let live = game(SAVE, "").with_players(1);
        live.logs(1.0, &[]);
        live.server.shut_down(Closing {
            players_leave_first,
            ..Closing::default()
        });
        live.logs(2.5, &expected);
        assert!(live.server.is_closed());
        assert_eq!(live.client(1).departure(), Some(Departure::Closed));
        live.logs(20.0, &[]);
    }
}

#[test]
fn they_share_thirty_seconds() {
    let live = game(
        "game:BindToClose(function() task.wait(31) print('saved') end)",
        "",
    )
    .with_players(0);
    live.server.shut_down(Closing::default());
    live.logs(29.0, &[]);
    assert!(!live.server.is_closed());
    live.logs(9.0, &["warning: The server closed after 30 seconds, with 1 of its BindToClose functions unfinished"]);
}

#[test]
fn the_last_to_leave_can_close_the_server() {
    let live = game(SAVE, "try(game.BindToClose, game, print)").with_players(1);
    live.server.close_when_empty();
    live.logs(1.0, &["1: BindToClose can only be called on the server."]);
    live.client(1).leave();
    live.logs(20.0, &["removing", "ServerEmpty", "1", "2"]);
}
