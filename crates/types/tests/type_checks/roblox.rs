use conductor_types::Solver;

use crate::place::{Place, with};

#[test]
fn class_names_decide_what_calls_return() {
    Place::script(
        r#"
        local part = Instance.new("Part")
        part.Anchored = true
        part.Anchored = 1 --> TypeMismatch
        local _copy: Part = part:Clone()
        local _twin: Part = Instance.fromExisting(part)
        local _light: PointLight? = part:FindFirstChildOfClass("PointLight")
        local _base: BasePart? = part:FindFirstChildWhichIsA("BasePart")
        local _model: Model? = part:FindFirstAncestorOfClass("Model")
        local _tool: Tool? = part:FindFirstAncestorWhichIsA("Tool")
        local _sound: Sound? = part:FindFirstChildOfClass("Decal") --> TypeMismatch
        local _found: { Decal } = part:QueryDescendants("Model:not(A, B) >> Decal.Lit")
        local _mixed: { Decal | Sound } = part:QueryDescendants("Decal, Folder > Sound")
        local function _players(root: DataModel): Players
            return root:GetService("Players")
        end
        "#,
    )
    .assert_marks();
}

#[test]
fn misspelt_names_are_reported() {
    Place::script(
        r#"
        local part = Instance.new("Part")
        Instance.new("Prat") --> GenericError
        Instance.new("Players") --> GenericError
        part:IsA("Prat") --> UnknownSymbol
        part:FindFirstChildOfClass("Prat") --> UnknownSymbol
        part:QueryDescendants("Model > Prat") --> UnknownSymbol
        part:GetPropertyChangedSignal("Anchored")
        part:GetPropertyChangedSignal("Moored") --> UnknownProperty
        part:ResetPropertyToDefault("Moored") --> UnknownProperty
        local material = part.Material
        material:IsA("Materiel") --> UnknownSymbol
        local function _service(root: DataModel)
            root:GetService("Playres") --> GenericError
        end
        "#,
    )
    .assert_marks();
}

#[test]
fn tests_of_class_narrow_a_value() {
    Place::script(
        r#"
        local function _use(thing: Instance, item: EnumItem, either: Part | string)
            if thing:IsA("BasePart") then
                thing.Anchored = true
            end
            print(thing.Anchored) --> UnknownProperty
            if item:IsA("Material") then
                local _material: Enum.Material = item
            end
            if typeof(either) == "Instance" then
                either.Anchored = true
            end
        end
        "#,
    )
    .assert_marks();
}

#[test]
fn enums_are_types_under_enum() {
    Place::script(
        r#"
        local _wood: Enum.Material = Enum.Material.Wood
        local _key: Enum.Material = Enum.KeyCode.A --> TypeMismatch
        local _inner: EnumMaterial --> UnknownSymbol
        print(Enum.Material.Cheese) --> UnknownProperty
        "#,
    )
    .assert_marks();
}

#[test]
fn instances_and_enum_items_can_be_compared() {
    Place::script(
        r#"
        local function _same(thing: Instance, part: Part, item: EnumItem)
            return thing == part and item == Enum.Material.Wood
        end
        "#,
    )
    .assert_marks();
}

#[test]
fn services_and_players_know_their_children() {
    let main = r#"
        local function _use(storage: ReplicatedStorage, player: Player)
            local _a: ModuleScript = storage.Code.Shared
            local _b: ModuleScript = storage:WaitForChild("Code"):FindFirstChild("Shared")
            local _c: ModuleScript = storage:FindFirstChild("Shared", true)
            local _d: Folder = storage.Code.Shared:FindFirstAncestor("Code")
            local _e: Folder = storage.Code.Shared.Parent
            local _f: LocalScript = player.PlayerScripts.Camera
            local _g: Instance = storage:WaitForChild("Late", 5) --> TypeMismatch
            print(storage.Code.Nothing) --> UnknownProperty
        end
    "#;
    Place::new(&[
        ("src/Main.server.luau", main),
        ("src/Shared.luau", "return {}"),
        ("client/Camera.client.luau", ""),
    ])
    .assert_marks();
}

#[test]
fn only_the_new_solver_types_script_game_and_workspace() {
    let place = Place::script(
        "
        print(script.Parent.Main, workspace.Map, game.ReplicatedStorage.Code)
        print(script.Nothing) --> UnknownProperty
        print(workspace.Map.Nothing) --> UnknownProperty
        print(game.Nothing) --> UnknownProperty
        ",
    );
    place.assert_marks_with(&with(Solver::New));
    assert_eq!(place.check(&with(Solver::Old))[0].problems, []);
}
