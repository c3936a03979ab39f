//! The examples outside the guides.

use std::collections::BTreeMap;

use conductor_project::{Config, config::parse_toml};

use super::{
    Page,
    guides::{follow, plain_game},
};
use crate::{
    game::{Game, NONE, assert_has},
    help::subcommands,
};

#[test]
fn every_command_and_flag_exists() {
    let game = Game::empty();
    let with_help = |name: String| (game.run(&[&name, "-h"]).out, name);
    let helps = subcommands(&game).into_iter().map(with_help);
    let helps = BTreeMap::from_iter(helps.map(|(help, name)| (name, help)));
    let mut unknown = Vec::new();
    for page in Page::all() {
        let lines = page.blocks.iter().flat_map(|it| it.code.lines());
        for line in lines.chain(page.spans.iter().map(String::as_str)) {
            let line = line.trim_start_matches([' ', '$']);
            let mut words = line.split_whitespace().take_while(|it| !"#|".contains(it));
            let (Some("conductor"), Some(name)) = (words.next(), words.next()) else {
                continue;
            };
            let mut flags = words.filter(|it| it.starts_with('-'));
            let exists = match helps.get(name) {
                Some(help) => flags.all(|flag| help.split([' ', ',']).any(|it| it == flag)),
                None => ["--version", "--help", "SUBCOMMAND"].contains(&name),
            };
            if !exists {
                unknown.push(format!("{}: {line}", page.path));
            }
        }
    }
    assert_eq!(unknown, NONE);
}

#[test]
fn every_block_is_valid_in_its_language() {
    let mut invalid = Vec::new();
    for page in Page::all() {
        for block in &page.blocks {
            let is_valid = match block.language.as_str() {
                "toml" => parse_toml::<Config>("", &block.code).is_ok(),
                "json" => serde_json::from_str::<serde_json::Value>(&block.code).is_ok(),
                // A rule shows only the lines that matter.
                "lua" if page.path == "docs/rules.md" => true,
                "lua" => full_moon::parse(&block.code).is_ok(),
                _ => true,
            };
            if !is_valid {
                invalid.push(format!("{}: {}", page.path, block.code));
            }
        }
    }
    assert_eq!(invalid, NONE);
}

#[test]
fn the_schemas_compile_and_their_event_arrives() {
    let (page, game) = (Page::read("docs/network.md"), plain_game());
    let schemas = page.blocks.iter().filter(|it| it.language == "blink");
    game.write("game.blink", String::from_iter(schemas.map(|it| &*it.code)));
    assert_eq!(game.run(&["net", "game.blink"]).code, 0);

    let (send, listen) = page.example("Buy.Fire").code.split_once('\n').unwrap();
    let listen = listen.replace(" end)", " print(item, count) end)");
    let head = "local Network = require(script.Parent.Network)";
    game.write("src/server/Main.server.luau", format!("{head}\n{listen}"));
    game.write("src/client/Main.client.luau", format!("{head}\n{send}"));
    assert_has(&game.run(&["run"]).out, "Sword 1");
}

#[test]
fn a_games_own_simulation_runs() {
    let game = plain_game();
    follow(&game, &Page::read("docs/test-and-simulate.md").blocks[0]);
    let head = "local Players, ReplicatedStorage = game:GetService('Players'), game:GetService('ReplicatedStorage')";
    let shop = "Instance.new('RemoteEvent', ReplicatedStorage).Name = 'Sell'
        ReplicatedStorage.Sell.OnServerEvent:Connect(function(player) player:SetAttribute('Coins', -1) end)";
    let page = Page::read("docs/simulate.md");
    let example = &page.example("invariants").code;
    game.write("src/server/Shop.server.luau", format!("{head}\n{shop}"));
    game.write(
        "src/server/Shop.simulate.luau",
        format!("{head}\n{example}"),
    );
    let run = game.run(&["simulate", "--scenario", "gift,rejoin", "--seeds", "1"]);
    assert_has(&(run.out + &run.err), "no one is in debt");
}

/// Where an example goes in a new game: its page, text that it holds, its file, and that file with
/// `EXAMPLE` in its place.
const FRAGMENTS: &[[&str; 4]] = &[
    ["framework", "InitPriority", "server/ShopService", "EXAMPLE"],
    ["data", "export type Pet", "server/Core/Data/ProfileTemplate", "EXAMPLE"],
    [
        "data",
        "setEntry",
        "server/PetService",
        "local DataService = require(script.Parent.Core.Data.DataService)
        local function adopt(player) EXAMPLE print('adopted', DataService.inspect(player).Pets.Owned) end
        return { onInit = function() DataService.observeProfiles(adopt) end, onStart = function() end }",
    ],
    [
        "data",
        "MusicVolume.set",
        "client/VolumeController",
        "local ReplicatedStorage = game:GetService('ReplicatedStorage')
        return { onInit = function() EXAMPLE end, onStart = function() end }",
    ],
    [
        "data",
        "PurchaseService.product",
        "server/Pack",
        "local PurchaseService = require(script.Parent.Core.Purchases.PurchaseService)
        local Network = require(script.Parent.Network)
        EXAMPLE return pack",
    ],
    [
        "ui",
        "function Shop(",
        "client/Shop",
        "local ReplicatedStorage = game:GetService('ReplicatedStorage')
        local React, UIValue = require(ReplicatedStorage.Vendor.React), require(ReplicatedStorage.Conductor.UIValue)
        local Button = require(script.Parent.UI.Button)
        EXAMPLE return Shop",
    ],
    [
        "ui",
        "ShopController.onStart",
        "client/ShopController",
        "local Conductor = game:GetService('ReplicatedStorage').Conductor
        local Screen, UIValue = require(Conductor.Screen), require(Conductor.UIValue)
        local Shop, Theme = require(script.Parent.Shop), require(script.Parent.UI.Theme)
        local ShopController = { onInit = function() end }
        EXAMPLE return ShopController",
    ],
    [
        "stories",
        "reactRoblox",
        "client/Play.story",
        "local Vendor = game:GetService('ReplicatedStorage').Vendor
        local React, ReactRoblox = require(Vendor.React), require(Vendor.ReactRoblox)
        local Button = require(script.Parent.UI.Button)
        EXAMPLE",
    ],
    ["stories", "ada.click", "server/ManualScreen.spec", IN_A_TEST],
    ["admin", "owner.run", "server/ManualConsole.spec", IN_A_TEST],
    ["testing", "clock.advance", "server/ManualClock.spec", "return function() EXAMPLE end"],
    [
        "data",
        "Data.Migration",
        "server/ManualMigration.spec",
        "return function() it('renames', function() EXAMPLE
            local save = { Currency = { Coins = 5 } }
            migrations[1](save)
            expect(save).to.deepEqual({ Currency = { Gold = 5 } })
        end) end",
    ],
    [
        "sound",
        "Catalogue.new",
        "server/ManualSounds.spec",
        "local Catalogue = require(game:GetService('ReplicatedStorage').Conductor.Sound.Catalogue)
        local function sounds() EXAMPLE end
        return function() it('names cues', function() expect(sounds().Coin.name).to.equal('Coin') end) end",
    ],
];

const IN_A_TEST: &str = "local ReplicatedStorage = game:GetService('ReplicatedStorage')
    return function() it('runs', function(context) context.world.start() EXAMPLE end) end";

#[test]
fn the_frameworks_examples_work_together_in_a_new_game() {
    let game = Game::fresh();
    for page in ["docs/running.md", "docs/stories.md"] {
        follow(&game, Page::read(page).example("$ conductor"));
    }
    follow(
        &game,
        Page::read("docs/framework.md").example("$ conductor where"),
    );

    for [page, text, file, frame] in FRAGMENTS {
        let page = Page::read(&format!("docs/{page}.md"));
        let example = format!("\n{}", page.example(text).code);
        game.write(
            &format!("src/{file}.luau"),
            frame.replace("EXAMPLE", &example),
        );
    }
    game.write(
        "src/server/Core/Data/ProfileHistory.json",
        r#"{ "versions": [] }"#,
    );
    game.run(&["check", "--fix", "--skip", "format,lint,types,specs,boot"]);

    let run = game.run(&["run"]);
    assert_has(&run.out, "Passed: 0 uncaught errors");
    assert_has(&run.out, "adopted");
    assert_has(&game.run(&["test", "-t", "Manual"]).out, "Passed: 5 passed");
    assert_has(
        &game.run(&["story", "--out", "out", "-t", "Play"]).out,
        "1 of 1",
    );
}
