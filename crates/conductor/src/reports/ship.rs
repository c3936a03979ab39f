//! What `build`, `deploy` and `rollback` print.

use conductor_diagnostic::{
    counted,
    human::{DIM, GREEN, RED, YELLOW, inert},
};
use conductor_ship::{
    Refusal,
    release::{Outcome, Staged, Target},
    splice::{Changes, Proof},
};

use crate::output::{self, Exit};

/// Scripts that are named for each kind of change.
const NAMED: usize = 20;

pub fn refuse(refusal: Refusal) -> Exit {
    output::complain(&format!(
        "{}\n  help: {}",
        inert(&refusal.message),
        inert(&refusal.help)
    ))
}

pub fn warning(text: &str) -> String {
    format!("{YELLOW}warning{YELLOW:#}: {}\n", inert(text))
}

pub fn changes(changes: &Changes, proof: Option<&Proof>) -> String {
    let Changes {
        added,
        changed,
        removed,
        ..
    } = changes;
    let mut out = format!(
        "Scripts: {} added, {} changed, {} removed.\n",
        added.len(),
        changed.len(),
        removed.len()
    );
    for (paths, sign, style) in [
        (added, '+', GREEN),
        (changed, '~', YELLOW),
        (removed, '-', RED),
    ] {
        for path in paths.iter().take(NAMED) {
            out += &format!("  {style}{sign}{style:#} {}\n", inert(path));
        }
        if paths.len() > NAMED {
            out += &format!(
                "  {style}{sign}{style:#} {DIM}and {} more{DIM:#}\n",
                paths.len() - NAMED
            );
        }
    }
    if let Some(proof) = proof {
        out += &format!(
            "Kept {}. Read back and found equal: {}, and {} byte for byte {DIM}({} ms){DIM:#}.\n",
            counted(changes.kept, "world instance"),
            counted(proof.values, "value"),
            counted(proof.columns, "column"),
            proof.time.as_millis(),
        );
    }
    out.extend(changes.warnings.iter().map(|text| warning(text)));
    out
}

pub fn staged(place: &Staged) -> String {
    let target = inert(&place.target.to_string());
    let notes: String = place.notes.iter().map(|note| inert(note) + "\n").collect();
    let changes = changes(&place.changes, place.proof.as_ref());
    format!(
        "\n{target}, {} KiB\n{notes}{changes}",
        place.bytes.len().div_ceil(1024)
    )
}

pub fn outcome(target: &Target, outcome: &Outcome, publish: bool) -> String {
    let result = match outcome {
        Outcome::Uploaded { version, .. } if publish => {
            format!("{GREEN}published{GREEN:#}, and live as version {version}")
        }
        Outcome::Uploaded { version, .. } => {
            format!("{GREEN}saved{GREEN:#} as version {version}, which is not live")
        }
        Outcome::Failed(_) => format!("{RED}failed{RED:#}, and is as it was"),
        Outcome::Unknown(_) => format!("{RED}unknown{RED:#}: the upload may have landed"),
        Outcome::NotTried => format!("{YELLOW}not uploaded{YELLOW:#}"),
    };
    let warning = match outcome {
        Outcome::Uploaded {
            warning: Some(text),
            ..
        } => warning(text),
        _ => String::new(),
    };
    format!("{}: {result}.\n{warning}", inert(&target.to_string()))
}
