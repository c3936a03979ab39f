//! Encoding and decoding with generated network modules, beside Blink's.

use anyhow::Result;
use mlua::{IntoLua, Lua, ObjectLike, Table, Value};

use crate::{
    bench::Bench,
    net::{compilers::compile, vm::Vm},
    table::{
        Row,
        Target::{self, Ratio},
        unless_absent,
    },
};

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
    ("Small event, 1 a frame", "SingleSync", "Small", case(1, 0)),
    (
        "Small event, 100 a frame, async",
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

/// One event. Each pair is Blink's figure, then ours.
struct Timing {
    name: String,
    /// To encode and decode it: interpreted, then native.
    ms: [[f64; 2]; 2],
    bytes: [f64; 2],
}

impl Timing {
    fn of(vms: &[Vm; 2], name: String, event: usize, case: Case) -> Result<Self> {
        let time = |vm: &Vm| {
            let it: [f64; 6] = vm.harness.call_function("time", (event + 1, case))?;
            // What was not decoded has no time.
            anyhow::Ok(it.map(|figure| if figure.is_finite() { figure } else { 0.0 }))
        };
        let modes = [time(&vms[0])?, time(&vms[1])?];
        Ok(Self {
            name,
            ms: modes.map(|it| [(it[0] + it[1]) / 1e3, (it[3] + it[4]) / 1e3]),
            bytes: [modes[0][2], modes[0][5]],
        })
    }
}

fn vms(bench: &Bench, schema: &str) -> Result<[Vm; 2]> {
    let compiled = compile(bench, schema)?;
    Ok([Vm::new(&compiled, false)?, Vm::new(&compiled, true)?])
}

fn print_row(job: &str, ms: [[f64; 2]; 2], targets: [Target; 2]) {
    Row::new(format!("Network: {job}"))
        .beside("Blink", ms[0], targets[0])
        .beside("Blink", ms[1], targets[1])
        .print();
}

/// The geometric mean, and the events on which we do worst.
fn summarise(kind: &str, timings: &[Timing]) {
    let count = timings.len();
    let mean = |mode: usize, side: usize| {
        (timings.iter().map(|it| it.ms[mode][side].ln()).sum::<f64>() / count as f64).exp()
    };
    let means = [0, 1].map(|mode| [mean(mode, 0), mean(mode, 1)]);
    print_row(
        &format!("mean of {count} {kind}"),
        means,
        [Ratio(2.0), Ratio(3.0)],
    );

    let ratio = |[theirs, ours]: [f64; 2]| theirs / ours;
    let least = |of: &dyn Fn(&Timing) -> f64| timings.iter().min_by(|a, b| of(a).total_cmp(&of(b)));
    if let Some(it) = least(&|it| ratio(it.ms[0]).min(ratio(it.ms[1]))) {
        print_row(
            &format!("the worst of them ({})", it.name),
            it.ms,
            [Ratio(1.0); 2],
        );
    }
    if let Some(it) = least(&|it| ratio(it.bytes)) {
        let row = Row::of_bytes(format!("Network: the worst size of the {kind}"));
        row.beside("Blink", it.bytes, Ratio(1.0)).print();
    }
}

pub fn run(bench: &Bench) -> Result<()> {
    payloads(bench)?;
    unless_absent("Network: real schemas", schemas(bench))
}

fn payloads(bench: &Bench) -> Result<()> {
    let mut round_trips = Vec::new();
    for from in ["Client", "Server"] {
        let cases = PAYLOADS
            .iter()
            .filter(|it| from == "Server" || it.3.players == 1);
        for &(name, call, data, case) in cases {
            let event = format!(
                "event Send {{ From: {from}, Type: Reliable, Call: {call}, Data: {data} }}"
            );
            let vms = vms(bench, &format!("{TYPES}{event}"))?;
            let timing = Timing::of(&vms, format!("{name}, from the {from}"), 0, case)?;
            match (case.players, case.method) {
                (1, _) => round_trips.push(timing),
                (_, "FireAll") => print_row(name, timing.ms, [Ratio(10.0); 2]),
                _ => print_row(name, timing.ms, [Ratio(1.0); 2]),
            }
        }
    }
    summarise("payloads", &round_trips);
    Ok(())
}

fn schemas(bench: &Bench) -> Result<()> {
    let mut all = Vec::new();
    for (game, schema) in bench.schemas()? {
        let vms = vms(bench, &schema)?;
        let events: Vec<Table> = vms[0].harness.get("events")?;
        for (index, event) in events.iter().enumerate() {
            let name = event.get::<Vec<String>>("path")?.join(".");
            all.push(Timing::of(&vms, format!("{name} of {game}"), index, REAL)?);
        }
    }
    summarise("events of real schemas", &all);
    Ok(())
}
