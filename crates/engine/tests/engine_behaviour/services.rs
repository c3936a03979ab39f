use conductor_engine::SignalMode::Immediate;

use crate::run::script;

#[test]
fn collections_hold_only_what_is_in_the_game() {
    script(
        "local Tags, folder = game:GetService('CollectionService'), Instance.new('Folder')
        Tags:GetInstanceAddedSignal('t'):Connect(function(it) print('added', it) end)
        Tags:GetInstanceRemovedSignal('t'):Connect(function(it) print('removed', it) end)
        local part = Instance.new('Part', folder) Tags:AddTag(part, 't') print(#Tags:GetTagged('t'), part:HasTag('t'))
        folder.Parent = workspace part:AddTag('t') folder.Parent = script print(Tags:GetAllTags()[1])
        part:RemoveTag('t') part:AddTag('t') folder:Destroy() print(#Tags:GetTagged('t'))",
    )
    .signals(Immediate)
    .logs(&["0 true", "added Part", "t", "removed Part", "added Part", "removed Part", "0"]);
}

#[test]
fn debris_destroys_when_the_time_is_up() {
    script(
        "local part = Instance.new('Part', workspace) game:GetService('Debris'):AddItem(part)
        part.Destroying:Wait() print(time() // 1, part.Parent)",
    )
    .logs(&["10 nil"]);
}

#[test]
fn json_and_guids_have_robloxs_forms() {
    script(
        r#"local Http = game:GetService('HttpService')
        print(Http:JSONEncode({ list = { 1, 2.5, 'a"\n', {}, print } }), Http:JSONDecode('{"a":[null,2]}').a[2])
        try(Http.JSONDecode, Http, '{') print(Http:UrlEncode('a b&é'))
        print(Http:GenerateGUID():match('^{%x+%-%x+%-4%x+%-[89ab]%x+%-%x+}$') ~= nil, #Http:GenerateGUID(false))"#,
    )
    .logs(&[r#"{"list":[1,2.5,"a\"\n",[],null]} 2"#, "Can't parse JSON", "a%20b%26%C3%A9", "true 36"]);
}

#[test]
fn a_place_has_the_standard_services() {
    script(
        "print(game.Workspace == workspace, workspace.CurrentCamera, game.StarterPlayer.StarterPlayerScripts)
        print(game:FindService('Teams'), game:GetService('Teams') == game.Teams, game.Players.LocalPlayer, game.PlaceId)",
    )
    .logs(&["true Camera StarterPlayerScripts", "nil true nil 1"]);
}

#[test]
fn a_tags_first_and_last_use_are_announced_later() {
    script(
        "local Tags = game:GetService('CollectionService') Tags.TagAdded:Connect(print) Tags.TagRemoved:Connect(warn)
        script:AddTag('t') workspace:AddTag('t') print(Tags:HasTag(nil, 't')) task.wait()
        script:RemoveTag('t') workspace:RemoveTag('t') print('removed')",
    )
    .signals(Immediate)
    .logs(&["false", "t", "removed", "warning: t"]);
}

#[test]
fn a_class_that_is_no_service_gives_nil() {
    script("print(game:GetService('Part'))").logs(&["nil"]);
}

#[test]
fn what_only_a_renderer_or_physics_would_show_is_accepted_or_refused_as_in_roblox() {
    script(
        "local part = Instance.new('Part') Instance.new('ParticleEmitter', part):Emit(5) Instance.new('Trail'):Clear()
        print((part:CanSetNetworkOwnership())) part.Parent = workspace part:SetNetworkOwner(nil)
        print(part:CanSetNetworkOwnership()) part.Anchored = true try(part.SetNetworkOwnershipAuto, part)",
    )
    .logs(&[
        "false",
        "true",
        "Network Ownership API cannot be called on Anchored parts or parts welded to Anchored parts.",
    ]);
}

#[test]
fn user_settings_are_one_object_with_no_flag_on() {
    script(
        "local settings = UserSettings()
        print(settings == UserSettings(), settings:IsUserFeatureEnabled('UserX'), settings:GetService('UserGameSettings').ClassName)",
    )
    .logs(&["true false UserGameSettings"]);
}
