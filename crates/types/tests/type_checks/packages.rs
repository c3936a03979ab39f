use crate::place::Place;

const PURSE: &str = "
    export type Purse = { coins: number }
    export type Pocket<T> = { item: T }
    return { limit = 1 }
";

const USER: &str = r#"
    local Purse = require(game.ReplicatedStorage.Packages.Purse)
    local _good: Purse.Purse = { coins = 1 }
    local function _use(purse: Purse.Purse, pocket: Purse.Pocket<number>)
        local _coins: string = purse.coins --> TypeMismatch
        local _item: string = pocket.item --> TypeMismatch
    end
    local _limit: string = Purse.limit --> TypeMismatch
"#;

#[test]
fn types_are_seen_through_wally_s_links() {
    let link = r#"return require(script.Parent._Index["example_purse@1.0.0"]["purse"])"#;
    Place::new(&[
        ("Packages/Purse.lua", link),
        ("Packages/_Index/example_purse@1.0.0/purse/init.lua", PURSE),
        ("src/Main.server.luau", USER),
    ])
    .assert_marks();
}

#[test]
fn types_are_seen_through_pesde_s_links() {
    let require = r#"require(script.Parent[".pesde"]:FindFirstChild("example+purse").purse)"#;
    let links = [
        r#"return require("./.pesde/example+purse/purse")"#.to_owned(),
        format!("local module = {require}\nreturn module"),
        format!("local module = {require}\nexport type Purse = module.Purse\nreturn module"),
    ];
    for link in links {
        Place::new(&[
            ("roblox_packages/Purse.luau", &link),
            (
                "roblox_packages/.pesde/example+purse/purse/init.luau",
                PURSE,
            ),
            (
                "src/Main.server.luau",
                &USER.replace(".Packages.", ".Pesde."),
            ),
        ])
        .assert_marks();
    }
}

#[test]
fn a_link_to_a_missing_package_is_any() {
    let user = "
        local Purse = require(game.ReplicatedStorage.Packages.Purse)
        local _pocket: Purse.Pocket<number> = Purse.new()
        local _control: string = 1 --> TypeMismatch
    ";
    Place::new(&[
        (
            "Packages/Purse.lua",
            "return require(script.Parent._Index.purse)",
        ),
        ("Packages/_Index/other/init.lua", "return {}"),
        ("src/Main.server.luau", user),
    ])
    .assert_marks();
}

#[test]
fn a_game_s_own_module_passes_on_no_types() {
    let user = "
        local Purse = require(script.Parent.Link)
        local _purse: Purse.Purse --> UnknownSymbol
    ";
    Place::new(&[
        ("src/Link.luau", "return require(script.Parent.Purse)"),
        ("src/Purse.luau", PURSE),
        ("src/Main.server.luau", user),
    ])
    .assert_marks();
}
