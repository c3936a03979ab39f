//! Exports keep Blink's bytes. `bench net-exports` compares them with Blink itself.

use crate::game::game;

#[track_caller]
fn stores(fields: &str, value: &str, hex: &str) {
    let server = format!(
        "local bytes = Net.Save.Write({value})
        print((buffer.tostring(bytes):gsub('.', function(it) return ('%02x'):format(it:byte()) end)))
        assert(buffer.tostring(Net.Save.Write(Net.Save.Read(bytes))) == buffer.tostring(bytes))"
    );
    let log = game(&format!("export struct Save {{ {fields} }}"), &server, "")
        .with_players(0)
        .log(1.0);
    assert_eq!(log, [hex.replace(' ', "")]);
}

#[test]
fn fixed_parts_come_before_variable_ones() {
    stores(
        "a: string(..9), b: u8?, c: boolean, d: boolean",
        "{ a = 'hi', b = 7, c = true, d = false }",
        "02 01 01 00 6869 07",
    );
    stores(
        "a: struct { s: string(..9), n: u8 }[]",
        "{ a = { { s = 'x', n = 1 }, { s = 'y', n = 2 } } }",
        "0200 0101 0102 78 79",
    );
    stores(
        "a: boolean[2], b: set { x, y }",
        "{ a = { false, true }, b = { y = true } }",
        "02 0001",
    );
}

#[test]
fn a_maps_entries_go_field_by_field() {
    stores(
        "a: map { [string(..9)]: struct { s: string(..9), n: u8 } }",
        "{ a = { k = { s = 'x', n = 5 } } }",
        "0100 016b 0178 05",
    );
}

#[test]
fn numbers_are_cut_and_a_cframes_formats_stay_swapped() {
    stores(
        "a: f16, b: f16, c: f16",
        "{ a = 1.0009, b = -65504, c = 0 / 0 }",
        "003c fffb 01fc",
    );
    stores(
        "a: CFrame<f16, u8>",
        "{ a = CFrame.new(1, 2, 3.9) }",
        "010203 0000 0000 0000",
    );
    stores(
        "a: DateTime, b: u8",
        "{ a = DateTime.fromUnixTimestamp(2), b = 9 }",
        "0000000000000040 09",
    );
}

#[test]
fn bad_bytes_and_bad_values_raise_at_the_callers_line() {
    let server = "try(function() Net.Save.Read(buffer.create(1)) end)
        try(function() Net.Save.Read(buffer.fromstring('\\9\\0\\0')) end)
        try(function() Net.Save.Write({ level = 1 }) end)";
    game(
        "export struct Save { level: u8(..5), coins: u16 }",
        server,
        "",
    )
    .plays(&[
        "line 1: Cannot read the buffer: the data ends inside Save.coins",
        "line 2: Cannot read the buffer: Save.level is not from 0 to 5",
        "line 3: Save.Write: value.coins must be a whole number, from 0 to 65535, got nil",
    ]);
}
