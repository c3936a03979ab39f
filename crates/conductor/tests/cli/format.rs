use crate::game::{Game, NONE, assert_has};

const UNTIDY: &str = "--[[\n\tA note.\n]]\nlocal speed   =   16\n\nreturn speed\n";
const TIDY: &str = "--[[\n\tA note.\n]]\nlocal speed = 16\n\nreturn speed\n";

fn crlf(text: &str) -> String {
    text.replace('\n', "\r\n")
}

#[test]
fn it_is_off_without_a_stylua_toml_and_on_with_an_empty_one() {
    let game = Game::new(&[("shared/A.luau", UNTIDY)]);
    let run = game.check(&["--fix"]);
    assert_eq!(
        (
            run.code,
            &*run.status("format"),
            &*game.read("shared/A.luau")
        ),
        (0, "off", UNTIDY)
    );
    assert_eq!(
        game.write("stylua.toml", "").rules(),
        ["unformatted shared/A.luau:4"]
    );
}

#[test]
fn each_file_keeps_its_line_endings_unless_they_are_configured() {
    let game = Game::new(&[
        ("stylua.toml", ""),
        ("shared/A.luau", &crlf(UNTIDY)),
        ("shared/B.luau", &crlf(TIDY)),
        ("shared/C.luau", UNTIDY),
    ]);
    assert_eq!(
        game.rules(),
        ["unformatted shared/A.luau:4", "unformatted shared/C.luau:4"]
    );
    assert_eq!(game.check(&["--fix"]).code, 0);
    assert_eq!(
        ["A", "B", "C"].map(|name| game.read(&format!("shared/{name}.luau"))),
        [crlf(TIDY), crlf(TIDY), TIDY.to_owned()]
    );

    game.write("stylua.toml", "line_endings = 'Unix'");
    assert_has(&game.check(&[]).first(), "line endings");
    game.check(&["--fix"]);
    assert_eq!(game.read("shared/B.luau"), TIDY);
}

#[test]
fn the_nearest_settings_and_ignore_files_apply() {
    let spaced = "do\n  print(1)\nend\n";
    let game = Game::new(&[
        ("stylua.toml", ""),
        (".styluaignore", "Generated/\r\n*.snap.luau\r\n"),
        (
            "client/.stylua.toml",
            "indent_type = 'Spaces'\nindent_width = 2",
        ),
        ("client/A.client.luau", spaced),
        ("server/A.server.luau", spaced),
        ("shared/Generated/A.luau", UNTIDY),
        ("shared/A.snap.luau", UNTIDY),
    ]);
    assert_eq!(game.rules(), ["unformatted server/A.server.luau:2"]);
}

#[test]
fn a_fix_never_reorders_requires() {
    let main =
        "local B = require(script.Parent.B)\nlocal A = require(script.Parent.A)\nprint(A, B)\n";
    let game = Game::new(&[
        ("stylua.toml", "[sort_requires]\nenabled = true"),
        ("server/Main.server.luau", main),
        ("server/A.luau", TIDY),
        ("server/B.luau", TIDY),
    ]);
    assert_eq!(
        game.check(&["--fix"]).findings(),
        ["unformatted server/Main.server.luau:1"]
    );
    assert_eq!(game.read("server/Main.server.luau"), main);
}

#[test]
fn a_fix_leaves_broken_files_and_packages_alone() {
    let game = Game::new(&[
        ("stylua.toml", ""),
        ("shared/Broken.luau", "local x   = = 1"),
        ("shared/Packages/_Index/a/init.luau", UNTIDY),
    ]);
    assert_eq!(
        game.check(&["--fix"]).findings(),
        ["syntax-error shared/Broken.luau:1"]
    );
    assert_eq!(game.read("shared/Broken.luau"), "local x   = = 1");
    assert_eq!(game.read("shared/Packages/_Index/a/init.luau"), UNTIDY);
}

#[cfg(unix)]
#[test]
fn a_fix_keeps_links_and_permissions() {
    use std::{
        fs,
        os::unix::fs::{PermissionsExt, symlink},
    };

    let game = Game::new(&[("stylua.toml", ""), ("elsewhere/Real.luau", UNTIDY)]);
    let (real, link) = (
        game.root.join("elsewhere/Real.luau"),
        game.root.join("shared/Link.luau"),
    );
    fs::set_permissions(&real, fs::Permissions::from_mode(0o750)).unwrap();
    symlink(&real, &link).unwrap();
    assert_eq!(game.check(&["--fix"]).findings(), NONE);
    assert!(link.is_symlink());
    assert_eq!(game.read("elsewhere/Real.luau"), TIDY);
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o750);
}

#[test]
fn bad_settings_fail_this_step_alone() {
    let run = Game::new(&[
        ("stylua.toml", "\ncolumn_wdth = 80"),
        ("shared/A.luau", TIDY),
    ])
    .check(&[]);
    assert_eq!(run.findings(), ["bad-config stylua.toml:2"]);
    assert_eq!(
        [
            run.status("format"),
            run.status("lint"),
            run.status("project")
        ],
        ["failed", "passed", "passed"]
    );
}
