//! selene's verdicts under the generated library.

use std::sync::LazyLock;

use selene_lib::{Checker, CheckerConfig};

static CHECKER: LazyLock<Checker<serde_json::Value>> = LazyLock::new(|| {
    Checker::new(CheckerConfig::default(), conductor_api::lint_library()).unwrap()
});

/// The lints that fire on `source`.
fn lints(source: &str) -> Vec<&'static str> {
    let findings = CHECKER.test_on(&full_moon::parse(source).unwrap());
    findings.iter().map(|it| it.diagnostic.code).collect()
}

#[test]
fn correct_code_is_clean() {
    for source in [
        "print(game:GetService('Players'), Instance.new('Part'))",
        "print(workspace.Map.Spawn.Position, game.Workspace.Terrain.WaterColor.R)",
        "print(script.Name:lower(), workspace.CurrentCamera.CFrame.LookVector)",
        "script.Parent = workspace",
        "workspace.Gravity = 0",
        "workspace.ChildAdded:Connect(print)",
        "print(Enum.Material.Plastic.Value, Enum.KeyCode:FromName('E'))",
        "print(plugin:CreateToolbar('Tools'))",
        "print(math.isnan(math.tau), SecurityCapabilities.fromCurrent())",
    ] {
        assert_eq!(lints(source), [""; 0], "{source}");
    }
}

#[test]
fn misuse_is_found() {
    for source in [
        "print(game:GetService('Playerz'))",
        "print(Instance.new('BasePart'))",
        "print(Enum.Material.Plastik)",
        "print(workspace.GetChildren())",
        "print(workspace:GetChildren(1))",
        "game.PlaceId = 1",
    ] {
        assert_eq!(
            lints(source),
            ["incorrect_standard_library_use"],
            "{source}"
        );
    }
}

#[test]
fn deprecations_are_found() {
    for source in [
        "print(Enum.RaycastFilterType.Blacklist)",
        "print(workspace:findFirstChild('Map'))",
        "print(Instance.new('Part', workspace))",
    ] {
        assert_eq!(lints(source), ["deprecated"], "{source}");
    }
}

#[test]
fn roact_properties_are_checked_against_the_classes() {
    let element = |property| {
        lints(&format!(
            "local Roact = require(script.Roact)\n\
             return Roact.createElement('Frame', {{ {property} = true }})"
        ))
    };
    assert_eq!(element("Visible"), [""; 0]);
    assert_eq!(element("Visable"), ["roblox_incorrect_roact_usage"]);
}
