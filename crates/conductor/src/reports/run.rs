//! A game's output and the summary of its run, for a terminal. No real time appears in either.

use std::fmt::Write;

use conductor_diagnostic::{
    Diagnostic, Severity, counted,
    human::{self, DIM, GREEN, RED, YELLOW, inert},
};
use conductor_harness::{
    NOT_SIMULATED,
    playtest::{
        Level, NEEDS_PLACE, OutputLine, PlaytestReport, Script, UNCAUGHT_ERROR, UNFINISHED_BOOT,
        name_sides,
    },
};

/// Each rule, with the noun and the words that count its findings in the last line.
const TALLIES: [(&str, &str, &str); 4] = [
    (UNCAUGHT_ERROR, "uncaught error", ""),
    (UNFINISHED_BOOT, "unfinished boot", ""),
    (NEEDS_PLACE, "line", " in need of the place"),
    (NOT_SIMULATED, "use", " of what is not simulated"),
];

pub fn line(line: &OutputLine) -> String {
    let mark = match line.level {
        Level::Print => String::new(),
        Level::Warning => format!("{YELLOW}warning:{YELLOW:#} "),
        Level::Error => format!("{RED}error:{RED:#} "),
        Level::NeedsPlace => format!("{YELLOW}needs the place:{YELLOW:#} "),
        Level::NotSimulated => format!("{YELLOW}not simulated:{YELLOW:#} "),
    };
    let rows = line.text.trim_end_matches('\n').split('\n');
    let row = |text: &str| {
        let text = inert(text.trim_end_matches('\r'));
        format!("{DIM}[{}]{DIM:#} {mark}{text}\n", line.side)
    };
    rows.map(row).collect()
}

pub fn summary(report: &PlaytestReport, findings: &[Diagnostic], script: Script) -> String {
    let mut out = "\n".to_owned();
    write_boots(&mut out, report);
    write_waiting(&mut out, report);
    if !report.silent_events.is_empty() {
        let names = Vec::from_iter(report.silent_events.iter().map(|it| inert(it))).join("\n  ");
        let _ = writeln!(
            out,
            "Events that are not simulated, and never fire:\n  {names}\n"
        );
    }
    for finding in findings {
        let _ = writeln!(out, "{}", human::diagnostic(finding));
    }
    let tallies = TALLIES.iter().filter_map(|(rule, noun, rest)| {
        let count = findings.iter().filter(|it| it.rule == *rule).count();
        (count > 0 || *rule == UNCAUGHT_ERROR).then(|| counted(count, noun) + rest)
    });
    let (style, word) = match findings.iter().map(|it| it.severity).min() {
        Some(Severity::Error) => (RED, "Failed"),
        Some(Severity::Warning) => (YELLOW, "Incomplete"),
        None => (GREEN, "Passed"),
    };
    let _ = writeln!(
        out,
        "{style}{word}: {}.{style:#} {DIM}{}, {} s, seed {}{DIM:#}",
        Vec::from_iter(tallies).join(", "),
        counted(script.players as usize, "player"),
        script.seconds,
        script.settings.seed,
    );
    out
}

fn write_boots(out: &mut String, report: &PlaytestReport) {
    for boot in &report.boots {
        let _ = writeln!(out, "Boot order on {}:", name_sides(&boot.sides));
        if boot.scripts.is_empty() {
            let _ = writeln!(out, "  {DIM}no script started{DIM:#}");
        }
        for script in &boot.scripts {
            let _ = writeln!(out, "  {DIM}script{DIM:#} {}", inert(script));
        }
        for module in &boot.modules {
            let (name, state) = (inert(&module.name), inert(&module.state));
            let _ = writeln!(out, "  {DIM}module{DIM:#} {name} {DIM}{state}{DIM:#}");
        }
        out.push('\n');
    }
}

fn write_waiting(out: &mut String, report: &PlaytestReport) {
    if report.waiting.is_empty() {
        return;
    }
    let total = report.waiting.iter().map(|it| it.count).sum();
    let _ = writeln!(out, "{} still waiting:", counted(total, "thread"));
    for waiter in &report.waiting {
        let (file, on) = (inert(&waiter.file), inert(&waiter.on));
        let (line, sides) = (waiter.line, name_sides(&waiter.sides));
        let count = waiter.count;
        let _ = writeln!(
            out,
            "  {file}:{line} for {on} {DIM}({count} on {sides}){DIM:#}"
        );
    }
    out.push('\n');
}
