//! The conventions that the type checker and luau-lsp rely on in the definitions.

use std::collections::HashSet;

use conductor_api::{api, definitions};

fn has_line(wanted: &str) -> bool {
    definitions().lines().any(|line| line.trim() == wanted)
}

#[test]
fn the_first_line_lists_creatable_classes_and_services() {
    let first = definitions().lines().next().unwrap();
    let json = first.strip_prefix("--#METADATA#").unwrap();
    let metadata: serde_json::Value = serde_json::from_str(json).unwrap();
    let lists = |key: &str, name: &str| metadata[key].as_array().unwrap().contains(&name.into());
    assert!(lists("CREATABLE_INSTANCES", "Part"));
    assert!(!lists("CREATABLE_INSTANCES", "BasePart"));
    assert!(lists("SERVICES", "Players"));
    assert!(!lists("SERVICES", "Part"));
}

#[test]
fn declarations_are_spelled_as_luau_lsp_expects() {
    for line in [
        "declare extern type EnumMaterial extends EnumItem with end",
        "declare extern type EnumMaterial_INTERNAL extends Enum with",
        "Material: EnumMaterial_INTERNAL,",
        "declare Enum: ENUM_LIST",
        "export type RBXScriptSignal<T... = ...any> = {",
        "OnServerEvent: RBXScriptSignal<(Player, ...any)>",
        "OnServerInvoke: ((player: Player, ...any) -> ...any)?",
        "function GetService(self, className: string): Instance",
        "function __unm(self): Vector3",
        "@[deprecated { use = \"Destroy\" }] function destroy(self): nil",
        "declare workspace: Workspace",
    ] {
        assert!(has_line(line), "{line}");
    }
}

#[test]
fn each_type_is_declared_once_and_after_its_superclass() {
    let mut declared = HashSet::new();
    for line in definitions().lines() {
        let Some(header) = line.strip_prefix("declare extern type ") else {
            continue;
        };
        let words: Vec<_> = header.split(' ').collect();
        if words[1] == "extends" {
            assert!(declared.contains(words[2]), "{line}");
        }
        assert!(declared.insert(words[0]), "{line}");
    }
    assert!(
        api()
            .classes
            .keys()
            .all(|it| declared.contains(it.as_str()))
    );
}

#[test]
fn base_part_is_declared_before_raycast_result_is_used() {
    let position = |text| definitions().find(text).unwrap();
    assert!(position("declare extern type BasePart ") < position("RaycastResult"));
}
