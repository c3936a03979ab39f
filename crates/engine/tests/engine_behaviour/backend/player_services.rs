use conductor_engine::{Departure, Fate, Visitor};

use super::{live, serves};
use crate::run::log_of;

#[test]
fn the_filter_needs_its_author_and_hides_blocked_words() {
    let game = live(
        "local T = S.TextService try(T, 'FilterStringAsync', 'hi', 9) local player = S.Players:WaitForChild('Player1')
        local result = T:FilterStringAsync('a darn word', 1)
        print(result:GetNonChatStringForBroadcastAsync(), S.Chat:FilterStringForBroadcast('hi', player), S.TextChatService:CanUserChatAsync(1))",
        "",
    );
    game.world.universe().block_word("darn");
    game.join(1);
    assert_eq!(
        game.log_after(5.0),
        [
            "The user 9 is not connected to this server",
            "a #### word hi true"
        ]
    );
}

#[test]
fn a_chat_message_goes_through_the_server_to_those_it_allows() {
    let game = live(
        "local C = S.TextChatService local command = Instance.new('TextChatCommand', C) command.PrimaryAlias = '/give'
        command.Triggered:Connect(function(source, text) print(source.UserId, text) end)
        C.TextChannels.RBXGeneral.ShouldDeliverCallback = function(_, source) return source.UserId ~= 3 end",
        "local C = S.TextChatService C.ChatWindowConfiguration.Enabled = false
        C.OnIncomingMessage = function(message) local it = Instance.new('TextChatMessageProperties') it.PrefixText = '[VIP] ' .. message.PrefixText return it end
        C.MessageReceived:Connect(function(it) print(it.PrefixText, it.Text, it.TextSource.UserId) end) task.wait(1)
        if S.Players.LocalPlayer.UserId == 1 then for _, text in { 'hello', '/give all' } do C.TextChannels.RBXGeneral:SendAsync(text) end end",
    );
    let clients = [1, 2, 3].map(|user| game.join(user));
    assert_eq!(game.log_after(5.0), ["1 /give all"]);
    assert_eq!(
        clients.map(|it| log_of(it.engine()).join("|")),
        ["[VIP] Player1: hello 1", "[VIP] Player1: hello 1", ""]
    );
}

#[test]
fn a_badge_is_awarded_once_to_a_player_who_is_here() {
    let game = live(
        "local B = S.BadgeService S.Players:WaitForChild('Player1')
        print(B:AwardBadgeAsync(1, 5), B:AwardBadge(1, 5), B:AwardBadge(2, 5), B:UserHasBadgeAsync(1, 5), B:CheckUserBadgesAsync(1, { 4, 5 })[1])",
        "",
    );
    game.join(1);
    assert_eq!(game.log_after(5.0), ["true false false true 5"]);
}

#[test]
fn a_teleport_takes_the_player_away_with_its_data_or_fails() {
    let game = live(
        "local T = S.TeleportService local player = S.Players:WaitForChild('Player1') if time() > 5 then return end
        local options = Instance.new('TeleportOptions') options:SetTeleportData({ round = 3 }) options.ShouldReserveServer = true
        T:Teleport(13, player) print(select(2, T.TeleportInitFailed:Wait()).Name)
        print(#T:TeleportAsync(42, { player }, options).ReservedServerAccessCode)",
        "local data = S.TeleportService:GetLocalPlayerTeleportData() print(data and data.round)",
    );
    let universe = game.world.universe();
    universe.set_faults(|_, it| {
        if it.target == "13" {
            Fate::Refused(String::new())
        } else {
            Fate::Normal
        }
    });
    let before = game.join(1);
    assert_eq!(game.log_after(10.0), ["Failure", "36"]);
    assert_eq!(
        (before.departure(), universe.teleports()[0].place),
        (Some(Departure::Left), 42)
    );
    let after = game
        .world
        .start_server(&game.place)
        .unwrap()
        .join(Visitor::numbered(1))
        .unwrap();
    game.world.run_for(2.0);
    assert_eq!(
        [log_of(before.engine()), log_of(after.engine())],
        [["nil"], ["3"]]
    );
}

#[test]
fn a_client_can_switch_and_query_robloxs_own_interface() {
    let game = live(
        "",
        "local G, player = S.StarterGui, S.Players.LocalPlayer G:SetCoreGuiEnabled('Chat', false) G:SetCore('ChatActive', false)
        print(G:GetCoreGuiEnabled('Chat'), G:GetCoreGuiEnabled('Health'), G:GetCoreGuiEnabled('All'), G:GetCore('ChatActive'))
        try(G, 'SetCore', 'Typo', true) print(S.GuiService:GetGuiInset().Y, S.GuiService.TopbarInset.Height, S.GuiService.MenuIsOpen)
        print(S.PolicyService:GetPolicyInfoForPlayerAsync(player).ArePaidRandomItemsRestricted, S.VRService.VREnabled, #game.JobId, game.PlaceId)
        try(S.AnalyticsService, 'LogCustomEvent', player)",
    );
    let client = game.join(1);
    game.world.run_for(2.0);
    assert_eq!(
        log_of(client.engine()),
        [
            "false true false false",
            "SetCore: Typo has not been registered by the CoreScripts",
            "58 58 false",
            "false false 36 1",
            "Argument 2 missing or nil"
        ]
    );
}

#[test]
fn collision_groups_are_registered_and_paired() {
    serves(
        "local P = S.PhysicsService P:RegisterCollisionGroup('Ghosts') P:CollisionGroupSetCollidable('Ghosts', 'Default', false)
        print(P:CollisionGroupsAreCollidable('Default', 'Ghosts'), P:CollisionGroupsAreCollidable('Ghosts', 'Ghosts'), #P:GetRegisteredCollisionGroups())
        P:UnregisterCollisionGroup('Ghosts') print(P:IsCollisionGroupRegistered('Ghosts'))",
        &["false true 2", "false"],
    );
}

#[test]
fn users_are_looked_up_and_log_templates_are_filled() {
    let game = live(
        "local users = S.UserService:GetUserInfosByUserIdsAsync({ -5, 1 })
        S.LogService:Warn('{count} user: {name} {other}', { count = #users, name = users[1].Username })",
        "",
    );
    game.join(1);
    assert_eq!(game.log_after(1.0), ["warning: 1 user: Player1 {other}"]);
}

#[test]
fn filtered_text_can_be_had_for_one_user() {
    let game = live(
        "local result = S.TextService:FilterStringAsync('hi', S.Players.PlayerAdded:Wait().UserId)
        local start = time() print(result:GetNonChatStringForUserAsync(1), time() > start)",
        "",
    );
    game.world.run_for(1.0);
    game.join(1);
    assert_eq!(game.log_after(5.0), ["hi true"]);
}
