use conductor_engine::SignalMode::Immediate;

use crate::run::{Run, script};

/// `new(name, parent, class)` makes a Folder unless told otherwise.
fn tree(code: &str) -> Run {
    script(&format!(
        "local function new(name, parent, class) local it = Instance.new(class or 'Folder') \
         it.Name = name it.Parent = parent return it end \
         local function hear(it, ...) for _, event in {{ ... }} do \
         it[event]:Connect(function(...) print(`{{it}}.{{event}}`, ...) end) end end {code}"
    ))
}

#[test]
fn relatives_are_found() {
    tree(
        "local a = new('A', workspace, 'Model') local b = new('B', a) local c = new('C', b, 'Part')
        local d = new('Name', a)
        print(c:GetFullName(), a.B.C, a.Name, a:FindFirstChild('Name') == d, a:FindFirstChild('C'))
        print(a:FindFirstChild('C', true), a:FindFirstChildWhichIsA('BasePart', true), b:FindFirstChildOfClass('BasePart'))
        print(c:FindFirstAncestor('A'), c:FindFirstAncestorOfClass('Folder'), c:FindFirstAncestorWhichIsA('WorldRoot'))
        print(c:IsDescendantOf(game), a:IsAncestorOf(a), c:IsA('Instance'), c:IsA('Model'), typeof(c))
        print(unpack(a:GetDescendants())) print(unpack(a:getChildren()))",
    )
    .logs(&[
        "Workspace.A.B.C C A true nil",
        "C C nil",
        "A B Workspace",
        "true false true false Instance",
        "B C Name",
        "B Name",
    ]);
}

#[test]
fn a_wide_folder_finds_the_same_child_as_a_scan() {
    tree(
        "local folder, all, random, wrong = new('Wide'), {}, Random.new(1), 0
        local function name() return tostring(random:NextInteger(1, 12)) end
        for i = 1, 60 do all[i] = new(name(), folder) end
        for _ = 1, 3000 do
            local it, wanted, first = all[random:NextInteger(1, 60)], name(), nil
            if random:NextNumber() < 0.5 then it.Name = name() else it.Parent = if it.Parent then nil else folder end
            for _, child in folder:GetChildren() do if child.Name == wanted then first = child break end end
            if folder:FindFirstChild(wanted) ~= first then wrong += 1 end
        end
        print(wrong)",
    )
    .logs(&["0"]);
}

#[test]
fn a_move_fires_in_order() {
    tree(
        "local old, target = new('Old'), new('New') local x = new('X', old) local y = new('Y', x)
        hear(old, 'DescendantRemoving', 'ChildRemoved') hear(target, 'DescendantAdded', 'ChildAdded')
        hear(x, 'AncestryChanged', 'Changed') hear(y, 'AncestryChanged')
        x:GetPropertyChangedSignal('Parent'):Connect(function() print('Parent') end)
        x.Parent = target x.Parent = target",
    )
    .signals(Immediate)
    .logs(&[
        "Old.DescendantRemoving X",
        "Old.DescendantRemoving Y",
        "Old.ChildRemoved X",
        "New.DescendantAdded X",
        "New.DescendantAdded Y",
        "New.ChildAdded X",
        "Y.AncestryChanged X New",
        "X.AncestryChanged X New",
        "X.Changed Parent",
        "Parent",
    ]);
}

#[test]
fn destroy_locks_disconnects_and_takes_the_children() {
    let code = "local x = new('X', workspace) local y = new('Y', x) hear(y, 'Destroying')
        local connection = x.Destroying:Connect(function() print('parent', x.Parent) x:Destroy() end)
        x:Destroy() print(y.Parent, connection.Connected) try(function() x.Parent = workspace end)";
    let locked = "The Parent property of X is locked, current parent: NULL, new parent Workspace";
    tree(code).logs(&["nil false", locked, "parent nil", "Y.Destroying"]);
    tree(code)
        .signals(Immediate)
        .logs(&["parent Workspace", "Y.Destroying", "nil false", locked]);
}

#[test]
fn impossible_parents_are_refused() {
    tree(
        "local a = new('A') local b = new('B', a)
        try(function() a.Parent = a end) try(function() a.Parent = b end) try(workspace.Destroy, workspace)
        a.DescendantRemoving:Connect(function() b.Parent = workspace end) b.Parent = nil print(b.Parent)",
    )
    .signals(Immediate)
    .logs(&[
        "Attempt to set A as its own parent",
        "Attempt to set parent of A to A.B would result in circular reference",
        "The Parent property of Workspace is locked, current parent: Game, new parent NULL",
        "warning: Something unexpectedly tried to set the parent of B to Workspace while trying to \
         set the parent of B. Current parent is A.",
        "nil",
    ]);
}

#[test]
fn a_clone_remaps_what_lies_inside_it() {
    tree(
        "local model = new('M', workspace, 'Model') model.PrimaryPart = new('P', model, 'Part')
        new('Out', model, 'ObjectValue').Value = workspace
        local hidden = new('Hidden', model) hidden.Archivable = false new('Under', hidden)
        model:AddTag('t') model:SetAttribute('n', 1)
        local copy = model:Clone()
        print(copy.Parent, copy.PrimaryPart == copy.P, copy.Out.Value, #copy:GetDescendants())
        print(copy:HasTag('t'), copy:GetAttribute('n'), hidden:Clone(), #Instance.fromExisting(hidden):GetChildren())",
    )
    .logs(&["nil true Workspace 2", "true 1 nil 0"]);
}

#[test]
fn wait_for_child_returns_times_out_or_warns() {
    tree(
        "local a = new('A') local b = new('B', a) print(a:WaitForChild('B'), time())
        print(a:WaitForChild('C', 1), time() // 1)
        task.delay(1, new, 'C', a) print(a:WaitForChild('C'), time() // 1)
        task.delay(6, function() b.Name = 'D' end) print(a:WaitForChild('D'), time() // 1)",
    )
    .logs(&[
        "B 0",
        "nil 1",
        "C 2",
        "warning: Infinite yield possible on 'A:WaitForChild(\"D\")'",
        "D 8",
    ]);
}

#[test]
fn a_very_deep_tree_needs_no_stack() {
    tree(
        "local root = new('Root') local last = root for _ = 1, 50000 do last = new('x', last) end
        print(#root:Clone():GetDescendants()) root:Destroy() print(last.Parent)",
    )
    .logs(&["50000", "nil"]);
}

#[test]
fn selectors_query_the_descendants() {
    tree(
        "local root = new('Root') local model = new('M', root, 'Model') local a = new('A', model, 'Part')
        local b = new('B b', new('F', model), 'Part') new('C', root, 'WedgePart').Transparency = 0.1
        a:AddTag('Red') b:SetAttribute('Fuel', 75) b.Anchored = true
        for _, selector in {
            'BasePart', '> BasePart', 'Model > Part', 'Model >> Part', 'Part.Red, #F', '#\"B b\"', '[Anchored = true]',
            '[Transparency = 0.1]', '[$Fuel=75]', 'Part:not([$Fuel])', ':has(> .Red)', ':not(Model > Part, BasePart)',
        } do
            print(unpack(root:QueryDescendants(selector)))
        end
        try(root.QueryDescendants, root, 'Part[')",
    )
    .logs(&[
        "A B b C", "C", "A", "A B b", "A F", "B b", "B b", "C", "B b", "A", "M", "M F",
        "Invalid selector \"Part[\"",
    ]);
}
