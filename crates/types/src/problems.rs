//! Turns what the shim reports into a module's problems.

use std::time::Duration;

use conductor_project::{Game, NodeId};

use crate::Problem;
use crate::lines::Lines;
use crate::shim::Report;

pub fn from_reports(
    game: &Game,
    node: NodeId,
    reports: Vec<Report>,
    time_limit: Duration,
) -> Vec<Problem> {
    if reports.is_empty() {
        return Vec::new();
    }
    let lines = Lines::new(game.source(node).unwrap_or_default());
    let mut problems: Vec<Problem> = (reports.into_iter())
        .map(|report| Problem {
            span: lines.span(report.location),
            message: match report.kind.as_str() {
                Problem::TIMEOUT => format!("Type checking did not finish within {time_limit:?}"),
                Problem::CRASH => format!("Luau's type checker failed: {}", report.message),
                _ => report.message,
            },
            kind: report.kind,
        })
        .collect();
    // Spans in the Luau that is generated from a data file point at nothing that a user wrote.
    if game.tree[node].luau_file().is_none() {
        problems.retain(Problem::is_failure);
    }
    // Luau checks some expressions twice, and then reports them twice.
    problems.sort_by(|a, b| order(a).cmp(&order(b)));
    problems.dedup();
    problems
}

fn order(problem: &Problem) -> (usize, usize, &str, &str) {
    (
        problem.span.start,
        problem.span.end,
        &problem.kind,
        &problem.message,
    )
}
