use conductor_types::{SyntaxCause, syntax_error};

fn cause(text: &str) -> Option<SyntaxCause> {
    syntax_error(text).map(|error| error.cause)
}

#[test]
fn current_luau_parses() {
    let text = "
        const limit = 1
        export type function Same(t) return t end
        @native local function first<T>(items: { T }): T? return items[1] end
        print(`{first<<number>>({ limit // 2 })}`, if limit then 1 else 2)
    ";
    assert_eq!(syntax_error(text), None);
    assert_eq!(syntax_error(""), None);
}

#[test]
fn the_first_mistake_is_located() {
    let text = "-- é\r\nlocal a = = 1\nlocal b = )";
    let error = syntax_error(text).unwrap();
    assert_eq!(error.cause, SyntaxCause::Mistake);
    assert_eq!(&text[error.span.start..], "= 1\nlocal b = )");
    assert!(error.message.contains("got '='"), "{error:?}");
}

#[test]
fn spans_can_always_slice_the_text() {
    for text in ["local é", "x = '\\xff' '\\xff' é", "f(", "--[[", "x = 'é\n"] {
        let error = syntax_error(text).unwrap();
        assert!(text.get(error.span).is_some(), "{text}");
    }
}

#[test]
fn a_zero_byte_does_not_hide_the_rest_of_a_file() {
    assert_eq!(syntax_error("f()\ng()\0 )))").unwrap().span, 7..8);
}

#[test]
fn exported_values_are_too_new() {
    for text in [
        "export function f() end",
        "local a\nexport local b = 1",
        "export const c = 1",
        "@native export function f() end",
    ] {
        assert_eq!(cause(text), Some(SyntaxCause::TooNew), "{text}");
    }
    assert_eq!(cause("export f"), Some(SyntaxCause::Mistake));
}

#[test]
fn depth_is_bounded_in_every_shape() {
    // The start, what repeats before the middle, the middle, and what repeats after it.
    let shapes = [
        ("x = ", "(", "1", ")"),
        ("x = ", "{", "", "}"),
        ("x = ", "not ", "1", ""),
        ("x = ", "1 .. ", "1", ""),
        ("x = ", "1 + ", "1", ""),
        ("x = ", "if a then 1 else ", "1", ""),
        ("x = if a then 1 ", "elseif a then 1 ", "else 1", ""),
        ("x = a", ".b", "", ""),
        ("x = a", "[1]", "", ""),
        ("f", "()", "", ""),
        ("a", ":b()", "", ""),
        ("", "do ", "", "end "),
        ("if a then ", "elseif a then ", "end", ""),
        ("function a", ".b", "() end", ""),
        ("type T = ", "A | ", "A", ""),
        ("type T = ", "A & ", "A", ""),
        ("type T = ", "{", "A", "}"),
        ("type T = ", "() -> ", "A", ""),
        ("type T = () -> ...typeof(a", ".b", ")", ""),
    ];
    for (start, before, middle, after) in shapes {
        let text = |count| [start, &before.repeat(count), middle, &after.repeat(count)].concat();
        assert_eq!(cause(&text(200)), None, "{start}{before}");
        let too_deep = Some(SyntaxCause::TooDeep);
        assert_eq!(cause(&text(100_000)), too_deep, "{start}{before}");
    }
}
