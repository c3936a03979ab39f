//! What the layout says of a schema.

use conductor_diagnostic::Severity;

fn verdict(from: &str, channel: &str, data: &str) -> Option<(Severity, String)> {
    let text = format!(
        "struct Marker {{}} event Send {{ From: {from}, Type: {channel}, Call: SingleSync, Data: {data} }}"
    );
    let (_, mut findings) = conductor_net::read_text(&text);
    assert!(findings.len() < 2, "{findings:?}");
    findings.pop().map(|it| (it.severity, it.message))
}

#[test]
fn an_unreliable_event_is_measured_exactly() {
    let severity = |data| verdict("Server", "Unreliable", data).map(|it| it.0);
    for fits in [
        "buffer(995)",
        "string(..993)",
        "boolean[7960]",
        "enum \"k\" { A { a: buffer(994) }, B { b: buffer(994) } }",
    ] {
        assert_eq!(severity(fits), None, "{fits}");
    }
    for may_exceed in [
        "string(..994)",
        "buffer(995)?",
        "unknown",
        "map { [u8]: u8 }",
        "Instance[..250]",
    ] {
        assert_eq!(
            severity(may_exceed),
            Some(Severity::Warning),
            "{may_exceed}"
        );
    }
    for exceeds in [
        "buffer(996)",
        "vector[100]",
        "Instance[250]",
        "f64[65535][65535][65535][65535][65535]",
    ] {
        assert_eq!(severity(exceeds), Some(Severity::Error), "{exceeds}");
    }
    let (_, message) = verdict("Server", "Unreliable", "vector[100]").unwrap();
    assert!(
        message.starts_with("`Send` always takes at least 1201 bytes (1200 of data)"),
        "{message}"
    );
}

#[test]
fn a_client_may_not_count_what_takes_no_bytes() {
    for free in [
        "Marker[][]",
        "string(0)[..9]",
        "Marker[60000]",
        "struct { a: u8, b: Marker[20][20] }",
        "map { [Marker]: Marker }",
    ] {
        assert_eq!(
            verdict("Client", "Reliable", free).map(|it| it.0),
            Some(Severity::Error),
            "{free}"
        );
        assert_eq!(verdict("Server", "Reliable", free), None, "{free}");
    }
    for paid in [
        "Marker",
        "Marker[3]",
        "Marker?[]",
        "Instance[]",
        "map { [u8]: Marker }",
    ] {
        assert_eq!(verdict("Client", "Reliable", paid), None, "{paid}");
    }
}

#[test]
fn a_schema_that_luau_could_not_load_is_refused() {
    let message = |text: &str| conductor_net::read_text(text).1.remove(0).message;
    let events = (0..=8000)
        .map(|it| format!("event E{it} {{ From: Server, Type: Reliable, Call: Polling }}\n"));
    assert_eq!(
        message(&events.collect::<String>()),
        "`E8000` is past the limit of 8000 events, functions and exports"
    );
    let fields: String = (0..43_000).map(|it| format!("f{it}: CFrame,")).collect();
    assert_eq!(
        message(&format!("export struct Wide {{ {fields} }}")),
        "`Wide` holds a type with more fields than one Luau function can read"
    );
}
