//! docs/commands.md, from what `-h` prints.

use super::page::assert_current;
use crate::{game::Game, help::subcommands};

/// The lines under a heading of the help.
fn part<'a>(help: &'a str, heading: &'a str) -> impl Iterator<Item = &'a str> {
    let lines = help.lines().skip_while(move |it| *it != heading).skip(1);
    lines.map(str::trim).take_while(|it| !it.is_empty())
}

fn section(name: &str, help: &str) -> String {
    let (_, rest) = help.split_once("Usage: ").unwrap();
    let usage = rest.lines().map(str::trim).take_while(|it| !it.is_empty());
    let usage = Vec::from_iter(usage).join("`, `");
    let mut section = format!("\n## {name}\n\n`{}`\n", usage.replace(".exe", ""));

    let arguments = part(help, "Arguments:").chain(part(help, "Options:"));
    let rows: String = arguments
        .filter(|it| !it.starts_with("[PROJECT]") && !it.starts_with("-h,"))
        .map(|line| {
            let (argument, meaning) = line.split_once("  ").unwrap_or((line, ""));
            format!(
                "| `{argument}` | {} |\n",
                meaning.trim().replace('|', "\\|")
            )
        })
        .collect();
    if !rows.is_empty() {
        section += &format!("\n| Argument | Meaning |\n|---|---|\n{rows}");
    }
    let examples = Vec::from_iter(part(help, "Examples:")).join("\n");
    section + &format!("\n```sh\n{examples}\n```\n")
}

#[test]
fn the_page_is_current() {
    let game = Game::empty();
    let overview = game.run(&["--help"]).out;
    let exit_codes = overview.lines().find(|it| it.starts_with("Exit codes"));
    let mut index = format!(
        "`PROJECT` is a Rojo project file or its folder. The default is the nearest one, from the current\n\
        folder upward. {}\n\n| Command | Does |\n|---|---|\n",
        exit_codes.unwrap()
    );
    let mut sections = String::new();
    for name in subcommands(&game) {
        let help = game.run(&[&name, "-h"]).out;
        let purpose = help.lines().next().unwrap();
        index += &format!("| [`{name}`](#{name}) | {purpose} |\n");
        sections += &section(&name, &help);
    }
    assert_current("commands.md", "Commands", "the help", &(index + &sections));
}
