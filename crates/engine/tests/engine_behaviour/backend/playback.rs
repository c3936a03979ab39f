use super::{live, serves};
use crate::run::log_of;

const TWEEN: &str = "local value = Instance.new('NumberValue') local function tween(goal, ...)
    local it = S.TweenService:Create(value, TweenInfo.new(1, Enum.EasingStyle.Linear, Enum.EasingDirection.In, ...), { Value = goal })
    it.Completed:Connect(function(state) print(state.Name, math.round(value.Value)) end) it:Play() return it end ";

#[test]
fn a_tween_pauses_is_replaced_and_completes() {
    serves(
        &format!(
            "{TWEEN}local first = tween(60) task.wait(0.5) first:Pause() task.wait(5)
        print(first.PlaybackState.Name, value.Value, first.Instance == value, first.TweenInfo.Time)
        first:Play() task.wait(0.25) tween(0)"
        ),
        &["Paused 30 true 1", "Cancelled 45", "Completed 0"],
    );
}

#[test]
fn a_tween_waits_reverses_and_repeats() {
    serves(
        &format!(
            "{TWEEN}local it = tween(60, 1, true, 2) it:Pause() print(it.PlaybackState.Name)
        task.wait(3) print(value.Value) it.Completed:Wait() print(math.round(time()))"
        ),
        &["Delayed", "60", "8", "Completed 0"],
    );
}

#[test]
fn tweens_take_robloxs_types_and_curves() {
    serves(
        "local T, frame = S.TweenService, Instance.new('Frame')
        T:Create(frame, TweenInfo.new(), { Size = UDim2.new(1, 10, 0, 0), Visible = false, ZIndex = 4, BorderMode = 'Inset' }):Play()
        task.wait(0.5) print(frame.Size.X.Scale, frame.ZIndex) task.wait(1) print(frame.Size, frame.Visible, frame.BorderMode.Name)
        try(T, 'Create', frame, TweenInfo.new(), { Sise = 1 }) try(T, 'Create', frame, TweenInfo.new(), { Name = 'a' })
        print(pcall(T.Create, T, frame, TweenInfo.new(), { Size = 1 }) == false)
        print(T:GetValue(0.25, 'Quad', 'InOut'), T:GetValue(2, 'Elastic', 'In'), T:GetValue(0.5, 'Bounce', 'Out'), T:GetValue(0.2, 'Back', 'In') < 0)",
        &[
            "0.75 3",
            "{1, 10}, {0, 0} false Inset",
            "TweenService:Create no property named 'Sise' for object 'Frame'",
            "TweenService:Create property named 'Name' on object 'Frame' is not a data type that can be tweened",
            "true",
            "0.125 1 0.765625 true",
        ],
    );
}

#[test]
fn a_sound_loads_plays_pauses_loops_and_ends() {
    let game = live(
        "local sound = Instance.new('Sound') sound.SoundId = 'song' sound.Volume = 11
        local function show() print(math.round(sound.TimePosition), sound.IsPlaying) end
        print(sound.IsLoaded, sound.TimeLength, sound.Volume) sound.Loaded:Wait() print(sound.TimeLength)
        sound.Ended:Connect(function(id) print('ended', id, math.round(time())) end)
        sound.TimePosition = 2 sound:Play() task.wait(1) sound:Pause() task.wait(5) show()
        sound.Pitch = 2 sound:Resume() task.wait(1) show() sound:Stop() show()
        sound:Play() show() task.wait(10) show()
        sound.Looped = true sound:Play() sound.DidLoop:Wait() print(sound.DidLoop:Wait())",
        "",
    );
    game.world.universe().set_sound_length("song", 10.0);
    assert_eq!(
        game.log_after(60.0),
        [
            "false 0 10",
            "10",
            "3 false",
            "5 true",
            "0 false",
            "2 true",
            "ended song 11",
            "0 false",
            "song 2"
        ]
    );
}

#[test]
fn a_client_follows_the_servers_sound_and_tween() {
    let game = live(
        "local sound = Instance.new('Sound', workspace) sound.SoundId = 'song' task.wait(2) sound:Play()
        S.TweenService:Create(sound, TweenInfo.new(0.5), { Volume = 2 }):Play()",
        "local sound = workspace:WaitForChild('Sound') sound.Played:Wait() print(sound.Playing)
        sound.Ended:Connect(function() print(sound.Playing, sound.Volume) end)",
    );
    let client = game.join(1);
    assert!(game.log_after(10.0).is_empty());
    assert_eq!(log_of(client.engine()), ["true", "false 2"]);
}

#[test]
fn preloading_names_each_asset() {
    serves(
        "local folder = Instance.new('Folder') Instance.new('Sound', folder).SoundId = 'rbxassetid://1' local start = time()
        S.ContentProvider:PreloadAsync({ folder, 'bad' }, function(id, status) print(id, status.Name) end) print(time() > start)",
        &["rbxassetid://1 Success", "bad Success", "true"],
    );
}

#[test]
fn the_time_of_day_has_three_views() {
    serves(
        "local L = S.Lighting print(L.ClockTime) L.ClockTime = 25.5 print(L.TimeOfDay, L:GetMinutesAfterMidnight())
        L.TimeOfDay = '6:15' print(L.ClockTime) L:SetMinutesAfterMidnight(60) print(L.TimeOfDay)",
        &["14", "01:30:00 90", "6.25", "01:00:00"],
    );
}

#[test]
fn debris_holds_a_thousand_items() {
    serves(
        "local pile = Instance.new('Folder')
        for index = 1, 1002 do local it = Instance.new('Folder', pile) it.Name = index S.Debris:AddItem(it) end
        print(pile:GetChildren()[1], #pile:GetChildren()) task.wait(11) print(#pile:GetChildren())",
        &["3 1000", "0"],
    );
}

#[test]
fn an_audio_player_goes_on_from_where_it_stopped() {
    serves(
        "local player = Instance.new('AudioPlayer') print(player.IsReady) player.Asset = 'song'
        player:Play() task.wait(0.5) player:Stop() task.wait(5) print(player.IsPlaying, player.TimePosition > 0.4)
        local start = time() player:Play() player.Ended:Wait() print(time() - start < 0.6, player.IsPlaying)",
        &["false", "false true", "true false"],
    );
}

#[test]
fn a_wire_needs_both_pins_and_no_cycle() {
    serves(
        "local function wire(from, to) local it = Instance.new('Wire', workspace) it.SourceInstance = from it.TargetInstance = to return it.Connected end
        local player, a, b = Instance.new('AudioPlayer'), Instance.new('AudioFader'), Instance.new('AudioEcho')
        print(wire(player, a), wire(a, b), wire(b, a), wire(Instance.new('AudioFader'), player), wire(a, workspace), wire(a))",
        &["true true false false false false"],
    );
}

#[test]
fn a_local_sound_is_a_copy_and_a_group_is_joined_by_property() {
    let game = live(
        "local group = Instance.new('SoundGroup') local sound = Instance.new('Sound', group)
        print(sound.Volume, sound.SoundGroup) sound.SoundGroup = group print(sound.SoundGroup)
        try(S.SoundService, 'PlayLocalSound', sound)",
        "local sound = Instance.new('Sound') S.SoundService:PlayLocalSound(sound) print(sound.IsPlaying)",
    );
    let client = game.join(1);
    assert_eq!(
        game.log_after(2.0),
        [
            "0.5 nil",
            "SoundGroup",
            "SoundService:PlayLocalSound only works on a client."
        ]
    );
    assert_eq!(log_of(client.engine()), ["false"]);
}
