use conductor_types::{Options, Solver};

use crate::place::{Place, with};

#[test]
fn a_comment_overrides_the_folder_s_mode() {
    let unmarked = "local _name: string = 1\nreturn nil";
    let marked = "local _name: string = 1 --> TypeMismatch\nreturn nil";
    Place::new(&[
        ("src/Strict.luau", marked),
        ("src/Off.luau", &format!("--!nocheck\n{unmarked}")),
        ("src/old/.luaurc", r#"{ "languageMode": "nocheck" }"#),
        ("src/old/Off.luau", unmarked),
        ("src/old/Strict.luau", &format!("--!strict\n{marked}")),
    ])
    .assert_marks();
}

#[test]
fn scripts_are_not_strict_by_default() {
    let main = "
        local count = 1
        count = 'one'
        local _name: string = 1 --> TypeMismatch
    ";
    Place::new(&[(".luaurc", "{}"), ("src/Main.server.luau", main)])
        .assert_marks_with(&with(Solver::Old));
}

#[test]
fn listed_globals_are_known_in_their_folder() {
    Place::new(&[
        ("src/specs/.luaurc", r#"{ "globals": ["describe"] }"#),
        ("src/specs/Inside.server.luau", "print(describe)"),
        (
            "src/Outside.server.luau",
            "print(describe) --> UnknownSymbol",
        ),
    ])
    .assert_marks();
}

#[test]
fn lints_are_not_reported() {
    Place::script("local unused = 1\nlocal unused = wait()\nlocal _: string = 1 --> TypeMismatch")
        .assert_marks();
}

#[test]
fn spans_are_bytes_whatever_the_letters_and_line_endings() {
    let text = "-- é\r\nprint('ü', math.abs('naïve'))\r\n";
    let problems = Place::script(text).problems("src/Main.server.luau", &Options::default());
    assert_eq!(problems.len(), 1);
    assert_eq!(&text[problems[0].span.clone()], "'naïve'");
}
