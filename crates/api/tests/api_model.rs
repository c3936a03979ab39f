//! Facts from Roblox's engine reference that the model must hold.

use conductor_api::{ClassTag, MemberKind, MemberTag, api, has_member, is_service};

fn property(class: &str, name: &str) -> &'static str {
    match api().member(class, name).map(|member| &member.kind) {
        Some(MemberKind::Property(ty)) => ty,
        other => panic!("{class}.{name} is {other:?}"),
    }
}

fn overloads(class: &str, name: &str) -> Vec<String> {
    match api().member(class, name).map(|member| &member.kind) {
        Some(MemberKind::Method(all)) => all.iter().map(|it| it.function_type()).collect(),
        other => panic!("{class}.{name} is {other:?}"),
    }
}

fn has_tag(class: &str, name: &str, tag: MemberTag) -> bool {
    api().member(class, name).unwrap().tags.contains(&tag)
}

#[test]
fn members_of_every_kind_are_found_through_superclasses() {
    for name in [
        "Shape",
        "Anchored",
        "Touched",
        "Destroy",
        "ClassName",
        "clone",
    ] {
        assert!(has_member("Part", name), "{name}");
    }
    assert!(has_member("RemoteFunction", "OnServerInvoke"));
}

#[test]
fn other_names_are_not_members() {
    // `Tags` and `size` exist only in files, and a child may take either name.
    for name in ["Text", "Tags", "size", "Anchor", "", "Anchored,Archivable"] {
        assert!(!has_member("Part", name), "{name}");
    }
    assert!(!has_member("Folder", ""));
    assert!(!has_member("NoSuchClass", "Name"));
}

#[test]
fn services_are_known_by_tag_and_not_by_name() {
    for name in ["Players", "Workspace", "Debris", "CoreGui", "Selection"] {
        assert!(is_service(name), "{name}");
    }
    for name in ["Part", "StarterPlayerScripts", "ShopService"] {
        assert!(!is_service(name), "{name}");
    }
}

#[test]
fn the_name_table_agrees_with_the_model() {
    for (name, class) in &api().classes {
        assert_eq!(is_service(name), class.tags.contains(&ClassTag::Service));
        assert_eq!(api().ancestry(name).last().unwrap().0, "Object", "{name}");
        for member in class.members.keys() {
            assert!(has_member(name, member), "{name}.{member}");
        }
    }
}

#[test]
fn only_references_that_scripts_must_test_are_optional() {
    assert_eq!(property("Part", "Parent"), "Instance?");
    assert_eq!(property("Player", "Character"), "Model?");
    assert_eq!(property("Players", "LocalPlayer"), "Player");
    assert_eq!(property("Workspace", "CurrentCamera"), "Camera");
}

#[test]
fn signatures_keep_overloads_tuples_and_variadics() {
    assert_eq!(
        overloads("Folder", "WaitForChild"),
        [
            "(name: string) -> Instance",
            "(name: string, timeout: number) -> Instance?"
        ]
    );
    assert_eq!(
        overloads("Model", "GetBoundingBox"),
        ["() -> (CFrame, Vector3)"]
    );
    assert_eq!(
        overloads("RemoteEvent", "FireClient"),
        ["(player: Player, ...any) -> ()"]
    );
}

#[test]
fn tags_say_how_a_member_may_be_used() {
    assert!(has_tag("DataStore", "UpdateAsync", MemberTag::Yields));
    assert!(!has_tag("Part", "FindFirstChild", MemberTag::Yields));
    assert!(has_tag("Part", "Mass", MemberTag::ReadOnly));
    assert!(!has_tag("Part", "Size", MemberTag::ReadOnly));
    assert!(has_tag("Part", "Velocity", MemberTag::Deprecated));
    assert!(has_tag("Plugin", "CreateToolbar", MemberTag::PluginOnly));
    assert!(has_tag(
        "Workspace",
        "StreamingEnabled",
        MemberTag::PluginWrite
    ));
}

#[test]
fn an_alias_is_the_member_that_it_names() {
    let classes = api().classes.values().map(|it| &it.members);
    let datatypes = api().datatypes.values().map(|it| &it.members);
    for members in classes.chain(datatypes) {
        for alias in members
            .values()
            .filter(|it| it.tags.contains(&MemberTag::Alias))
        {
            assert_eq!(
                alias.kind,
                members[alias.replacement.as_ref().unwrap()].kind
            );
        }
    }
    let magnitude = &api().datatypes["Vector3"].members["magnitude"];
    assert_eq!(magnitude.replacement.as_deref(), Some("Magnitude"));
}

#[test]
fn enums_have_values_and_former_names() {
    assert_eq!(api().enums["Material"].items["Plastic"], 256);
    assert_eq!(
        api().enums["RaycastFilterType"].renamed["Blacklist"],
        "Exclude"
    );
}

#[test]
fn the_date_and_version_are_the_models() {
    let lengths: Vec<_> = conductor_api::DATE.split('-').map(str::len).collect();
    assert_eq!(lengths, [4, 2, 2]);
    assert_eq!(conductor_api::DATE, api().date);
    assert_eq!(conductor_api::ROBLOX_VERSION, api().roblox_version);
}
