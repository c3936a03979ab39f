use conductor_engine::{SignalMode, Visitor};

use super::{find, game};

#[test]
fn changes_arrive_after_the_latency_at_their_final_value() {
    let live = game(
        "task.wait(2) local it = workspace.Floor
        it.Transparency = 0.25 it.Transparency = 0.5 it:SetAttribute('At', time()) it:AddTag('Hot') it.Name = 'Lava'",
        "local it = workspace.Floor
        it.Changed:Connect(function(name) print(name, it[name]) end)
        it.AttributeChanged:Connect(function(name) print(math.round((time() - it:GetAttribute(name)) * 1000)) end)
        game:GetService('CollectionService'):GetInstanceAddedSignal('Hot'):Connect(print)",
    )
    .with_players(0);
    live.join(Visitor {
        latency: Some(0.25),
        ..Visitor::numbered(1)
    });
    live.logs(
        3.0,
        &["1: Transparency 0.5", "1: 250", "1: Lava", "1: Name Lava"],
    );
}

#[test]
fn a_clients_changes_stay_local_until_the_server_overrides_them() {
    game(
        "task.wait(1) local it = workspace.Floor
        print(it.Transparency, it:GetAttribute('A'), workspace:FindFirstChild('Mine'), Shared:FindFirstChild('Other'))
        it.Transparency = 0.5 it:AddTag('Server')",
        "local it = workspace.Floor
        it.Transparency = 1 it:SetAttribute('A', 1) it:AddTag('Client') make('Part', 'Mine', workspace) Shared.Other:Destroy()
        task.wait(2) print(it.Transparency, it:GetAttribute('A'), table.concat(it:GetTags()))",
    )
    .plays(&["0 nil nil Other", "1: 0.5 1 Server"]);
}

#[test]
fn a_client_sees_no_server_container_and_no_other_players_gui() {
    game(
        "task.wait(1) make('Folder', 'Late', game.ReplicatedFirst) print(Players.Player1:FindFirstChild('PlayerScripts'))",
        "task.wait(2)
        print(#game.ServerStorage:GetChildren(), #game.ServerScriptService:GetChildren(), #game.ReplicatedFirst:GetChildren(),
            Players.Player1:FindFirstChild('PlayerGui'), Players.Player2:FindFirstChild('PlayerGui'), workspace.CurrentCamera)",
    )
    .file("storage/Secret.luau", "return 1")
    .with_players(2)
    .logs(3.0, &["nil", "1: 0 0 0 PlayerGui nil Camera", "2: 0 0 0 nil PlayerGui Camera"]);
}

#[test]
fn a_parent_comes_before_its_children_and_every_move_is_seen() {
    game(
        "task.wait(1)
        local batch = make('Folder', 'Batch') make('Part', 'P', batch) batch:SetAttribute('A', 1)
        batch.Parent = Shared batch:SetAttribute('A', 2) make('Part', 'Brief', batch):Destroy()
        task.wait(1) batch.Parent = game.ServerStorage
        task.wait(1) batch.P:Destroy() batch.Parent = Shared
        task.wait(1) batch:Destroy()",
        "local known
        Shared.ChildAdded:Connect(function(it)
            print('added', #it:GetChildren(), it:GetAttribute('A'), it == known)
            if known then return end
            known = it
            it.ChildAdded:Connect(function(child) print('+', child) end)
            it.ChildRemoved:Connect(function(child) print('-', child) end)
            it.Destroying:Connect(function() print('destroying') end)
        end)
        Shared.ChildRemoved:Connect(function(it) print('removed', it.Parent) end)",
    )
    .signals(SignalMode::Immediate)
    .plays(&[
        "1: added 0 2 false",
        "1: + P",
        "1: + Brief",
        "1: - Brief",
        "1: removed nil",
        "1: - P",
        "1: added 0 2 true",
        "1: destroying",
        "1: removed nil",
    ]);
}

#[test]
fn one_who_joins_late_gets_the_world_as_it_is() {
    let live = game(
        "workspace.Floor:Destroy() local model = make('Model', 'M', workspace)
        model.PrimaryPart = make('Part', 'P', model) model:AddTag('T') game:GetService('Teams'):SetAttribute('A', 1)",
        "print(workspace:FindFirstChild('Floor'), game:GetService('CollectionService'):GetTagged('T')[1].PrimaryPart,
            game.Teams:GetAttribute('A'), Players.Player1.Character)",
    )
    .with_players(1);
    live.logs(1.0, &["1: nil P 1 nil"]);
    live.join(Visitor::numbered(2));
    live.logs(1.0, &["2: nil P 1 Player1"]);
}

#[test]
fn an_instance_streams_out_and_in_for_one_client() {
    let live = game(
        "local link = make('ObjectValue', 'Link', Shared)
        task.wait(1.5) link.Value = workspace.Floor workspace.Floor.Transparency = 1 make('Decal', 'D', workspace.Floor)",
        "local floor = workspace.Floor
        floor.AncestryChanged:Connect(function(_, parent) print(parent, floor.Transparency, floor:FindFirstChild('D')) end)
        Shared.Link.Changed:Connect(function(it) print('link', it == floor) end)",
    )
    .with_players(2);
    live.logs(1.0, &[]);
    let floor = find(live.server.engine(), "workspace.Floor");
    live.client(1).stream_out(floor).unwrap();
    live.logs(1.0, &["1: nil 0 nil", "2: link true"]);
    live.client(1).stream_in(floor).unwrap();
    live.logs(1.0, &["1: Workspace 1 D", "1: link true"]);
    let refusal = live
        .client(1)
        .stream_out(find(live.server.engine(), "game.Lighting"));
    assert_eq!(
        refusal.unwrap_err(),
        "Lighting cannot be streamed, as it is not in Workspace"
    );
}

#[test]
fn persistent_loaded_fires_on_both_sides() {
    let code = "print(workspace.PersistentLoaded:Wait())";
    game(code, code).plays(&["Player1", "1: Player1"]);
}
