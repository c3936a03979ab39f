//! Encoding and decoding.

use anyhow::Result;
use mlua::{IntoLua, Lua, ObjectLike, Table, Value};

use super::{compilers::Compilers, vm::Vm};

const TYPES: &str = "
struct Small { id: u16, position: vector, kind: u8, isHeld: boolean }
struct Bytes { id: u8, x: u8, y: u8, z: u8, orientation: u8, animation: u8 }
struct Mixed { id: u32, position: vector, health: u16, state: enum { Idle, Walk, Run, Jump }, a: boolean, b: boolean }
struct Line { author: string(..37), text: string(..37) }
enum Action = \"kind\" { Move { to: vector }, Hit { target: u16, damage: u8 }, Wait {}, Use { slot: u8, isHeld: boolean } }
";

#[derive(Clone, Copy)]
struct Case {
    per_frame: usize,
    /// In each collection: exactly, if `is_full`, and else at most.
    items: usize,
    is_full: bool,
    method: &'static str,
    players: usize,
    /// Of one round.
    seconds: f64,
}

const REAL: Case = Case {
    per_frame: 10,
    items: 16,
    is_full: false,
    method: "Fire",
    players: 1,
    seconds: 0.002,
};

const fn case(per_frame: usize, items: usize) -> Case {
    Case {
        per_frame,
        items,
        is_full: true,
        seconds: 0.008,
        ..REAL
    }
}

const fn to_fifty(method: &'static str, per_frame: usize) -> Case {
    Case {
        method,
        players: 50,
        ..case(per_frame, 0)
    }
}

const PAYLOADS: [(&str, &str, &str, Case); 10] = [
    (
        "Small event, 100 a frame",
        "SingleSync",
        "Small",
        case(100, 0),
    ),
    ("The same, 1 a frame", "SingleSync", "Small", case(1, 0)),
    (
        "The same, 100 a frame, async",
        "SingleAsync",
        "Small",
        case(100, 0),
    ),
    (
        "100 structs of six `u8`",
        "SingleSync",
        "Bytes[]",
        case(1, 100),
    ),
    (
        "100 structs: vector, enum, 2 flags",
        "SingleSync",
        "Mixed[]",
        case(1, 100),
    ),
    ("1,000 booleans", "SingleSync", "boolean[]", case(1, 125)),
    (
        "20 structs of two strings",
        "SingleSync",
        "Line[]",
        case(1, 20),
    ),
    (
        "Map of 10 × 5 tagged enums",
        "SingleSync",
        "map { [u16]: Action[..5] }",
        case(1, 10),
    ),
    (
        "`Fire` over 50 players, encoding",
        "SingleSync",
        "Small",
        to_fifty("Fire", 100),
    ),
    (
        "`FireAll` to 50, 20 a frame, encoding",
        "SingleSync",
        "Small",
        to_fifty("FireAll", 20),
    ),
];

impl IntoLua for Case {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        let table = lua.create_table()?;
        table.set("perFrame", self.per_frame)?;
        table.set("items", self.items)?;
        table.set("isFull", self.is_full)?;
        table.set("method", self.method)?;
        table.set("players", self.players)?;
        table.set("seconds", self.seconds)?;
        Ok(Value::Table(table))
    }
}

/// Blink's figure, then ours.
struct Timing {
    encode: [f64; 2],
    decode: [f64; 2],
    bytes: [f64; 2],
}

impl Timing {
    fn ratio(&self) -> f64 {
        (self.encode[0] + self.decode[0]) / (self.encode[1] + self.decode[1])
    }

    fn cells(&self) -> String {
        let pair = |[theirs, ours]: [f64; 2]| match theirs {
            0.0 => String::new(),
            ..2.0 => format!("{theirs:.2} / {ours:.2}"),
            _ => format!("{theirs:.1} / {ours:.1}"),
        };
        format!(
            "{} | {} | {:.1}x",
            pair(self.encode),
            pair(self.decode),
            self.ratio()
        )
    }
}

/// Interpreted, then native.
fn time(vms: &[Vm; 2], event: usize, case: Case) -> Result<[Timing; 2]> {
    let time = |vm: &Vm| {
        let it: [f64; 6] = vm.harness.call_function("time", (event + 1, case))?;
        let it = it.map(|figure| if figure.is_finite() { figure } else { 0.0 });
        anyhow::Ok(Timing {
            encode: [it[0], it[3]],
            decode: [it[1], it[4]],
            bytes: [it[2], it[5]],
        })
    };
    Ok([time(&vms[0])?, time(&vms[1])?])
}

fn vms(compilers: &Compilers, schema: &str) -> Result<[Vm; 2]> {
    let compiled = compilers.compile(schema)?;
    Ok([Vm::new(&compiled, false)?, Vm::new(&compiled, true)?])
}

fn print_row(name: &str, [interpreted, native]: &[Timing; 2]) {
    let [theirs, ours] = native.bytes;
    println!(
        "| {name} | {theirs:.0} / {ours:.0} | {} | {} |",
        interpreted.cells(),
        native.cells()
    );
}

/// The geometric mean of each mode's ratios, and the least of them.
fn summary(timings: &[[Timing; 2]]) -> String {
    let mode = |mode: usize| {
        let ratios = timings.iter().map(|it| it[mode].ratio());
        let mean = (ratios.clone().map(f64::ln).sum::<f64>() / timings.len() as f64).exp();
        format!("{mean:.2}x | {:.2}x", ratios.fold(f64::INFINITY, f64::min))
    };
    let larger = timings.iter().filter(|it| it[0].bytes[1] > it[0].bytes[0]);
    format!(
        "{} | {} | {} | {}",
        timings.len(),
        mode(0),
        mode(1),
        larger.count()
    )
}

const SUMMARY: &str = "\n| Schema | Events | Interpreted | Least | Native | Least | Larger |\n|---|---|---|---|---|---|---|";

pub fn payloads(compilers: &Compilers) -> Result<()> {
    println!(
        "| Payload | Bytes | Interpreted: encode | decode | both | Native: encode | decode | both |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    let mut round_trips = Vec::new();
    for from in ["Client", "Server"] {
        let cases = PAYLOADS
            .iter()
            .filter(|it| from == "Server" || it.3.players == 1);
        println!("| **From the {}** |", from.to_lowercase());
        for &(name, call, data, case) in cases {
            let event = format!(
                "event Send {{ From: {from}, Type: Reliable, Call: {call}, Data: {data} }}"
            );
            let timings = time(&vms(compilers, &format!("{TYPES}{event}"))?, 0, case)?;
            print_row(name, &timings);
            round_trips.extend((case.players == 1).then_some(timings));
        }
    }
    let (up, down) = round_trips.split_at(round_trips.len() / 2);
    println!("{SUMMARY}");
    for (name, timings) in [
        ("From the client", up),
        ("From the server", down),
        ("Both", &round_trips),
    ] {
        println!("| {name} | {} |", summary(timings));
    }
    Ok(())
}

pub fn schemas(
    compilers: &Compilers,
    schemas: &[(String, String)],
    each_event: bool,
) -> Result<()> {
    println!("{SUMMARY}");
    let mut all = Vec::new();
    for (name, schema) in schemas {
        let (vms, first) = (vms(compilers, schema)?, all.len());
        let events: Vec<Table> = vms[0].harness.get("events")?;
        for (index, event) in events.iter().enumerate() {
            all.push(time(&vms, index, REAL)?);
            if each_event {
                print_row(
                    &event.get::<Vec<String>>("path")?.join("."),
                    &all[all.len() - 1],
                );
            }
        }
        println!("| {name} | {} |", summary(&all[first..]));
    }
    println!("| All | {} |", summary(&all));
    Ok(())
}
