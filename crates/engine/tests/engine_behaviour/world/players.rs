use conductor_engine::{Departure, Membership, SignalMode, Visitor};

use super::game;

const WATCH: &str = "Players.PlayerAdded:Connect(function(it) print('added', it, it.UserId) end)
    Players.PlayerRemoving:Connect(function(it, reason) print('removing', it.Parent, reason.Name) end)
    Players.ChildRemoved:Connect(function(it) print('removed', it) end) ";

#[test]
fn both_sides_see_a_player_come_and_go() {
    let live = game(WATCH, WATCH)
        .signals(SignalMode::Immediate)
        .with_players(1);
    live.logs(1.0, &["added Player1 1"]);
    let second = live.join(Visitor::numbered(2));
    live.logs(1.0, &["added Player2 2", "1: added Player2 2"]);
    second.leave();
    live.logs(
        1.0,
        &[
            "removing Players Unknown",
            "removed Player2",
            "1: removing Players Unknown",
            "1: removed Player2",
        ],
    );
    assert_eq!(second.departure(), Some(Departure::Left));
    assert_eq!(live.server.clients().len(), 1);
}

#[test]
fn an_early_player_is_there_before_any_script_connects() {
    let live = game(
        &format!("{WATCH} print(Players:GetPlayers()[1], Players.LocalPlayer)"),
        "",
    )
    .host();
    live.join(Visitor::numbered(1));
    live.server.start_scripts();
    live.logs(1.0, &["Player1 nil"]);
}

#[test]
fn a_user_is_on_a_server_once() {
    let live = game("", "").with_players(1);
    let error = live.server.join(Visitor::numbered(1)).err().unwrap();
    assert!(
        error
            .to_string()
            .ends_with("the user 1 is already on this server")
    );
    live.client(1).leave();
    live.join(Visitor::numbered(1));
    live.logs(1.0, &[]);
    assert!(live.client(2).is_loaded());
}

#[test]
fn a_client_may_kick_only_itself() {
    let live = game(
        "Players.PlayerRemoving:Connect(function(it, reason) print(it, reason.Name) end) task.wait(2) Players.Player2:Kick('Go')",
        "task.wait(1) if Players.LocalPlayer.UserId == 1 then try(Players.Player2.Kick, Players.Player2) Players.LocalPlayer:Kick() end
        task.wait(5) print('still here')",
    )
    .with_players(2);
    live.logs(
        9.0,
        &[
            "Player1 CreatorKick",
            "Player2 CreatorKick",
            "1: Cannot kick a non-local Player from a LocalScript",
        ],
    );
    assert_eq!(
        live.client(2).departure(),
        Some(Departure::Kicked("Go".to_owned()))
    );
}

#[test]
fn newcomers_even_out_the_teams() {
    game(
        "for _, name in { 'Bright red', 'Bright blue' } do
            local team = make('Team', name, game:GetService('Teams')) team.TeamColor = BrickColor.new(name)
            team.PlayerAdded:Connect(function(it) print(it, '+', team) end)
            team.PlayerRemoved:Connect(function(it) print(it, '-', team) end)
        end
        task.wait(1) Players.Player1.TeamColor = BrickColor.new('Bright blue') Players.Player2.Neutral = true",
        "task.wait(2) local it = Players.LocalPlayer print(it.Team, it.Neutral, #it.Team:GetPlayers())",
    )
    .with_players(2)
    .logs(3.0, &[
        "Player1 + Bright red",
        "Player2 + Bright blue",
        "Player1 - Bright red",
        "Player1 + Bright blue",
        "Player2 - Bright blue",
        "1: Bright blue false 1",
        "2: Bright blue true 1",
    ]);
}

#[test]
fn a_visitor_brings_groups_and_friends() {
    let live = game(
        "local it = Players.PlayerAdded:Wait()
        print(it:IsInGroup(7), it:GetRankInGroup(7), it:GetRoleInGroup(7), it:GetRankInGroup(8), it:GetRoleInGroup(8))
        print(game:GetService('GroupService'):GetGroupsAsync(1)[1].Name, it:IsFriendsWith(9), Players:GetNameFromUserIdAsync(1))",
        "",
    )
    .with_players(0);
    let group = Membership {
        id: 7,
        name: "Makers".to_owned(),
        rank: 200,
        role: "Admin".to_owned(),
    };
    live.join(Visitor {
        groups: vec![group],
        friends: vec![9],
        ..Visitor::numbered(1)
    });
    live.logs(3.0, &["true 200 Admin 0 Guest", "Makers true Player1"]);
}
