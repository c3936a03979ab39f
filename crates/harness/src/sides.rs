//! Whether a spec runs as the server or as a client.

use conductor_engine::{CLIENT_ONLY, Side};
use conductor_project::{NodeId, Tree};

use crate::FileResult;

/// The side that the spec's container belongs to, unless both share it.
pub fn of(tree: &Tree, spec: NodeId) -> Option<Side> {
    match tree.service_of(spec)?.class.as_str() {
        "ServerScriptService" | "ServerStorage" => Some(Side::Server),
        "ReplicatedFirst" | "StarterGui" | "StarterPack" | "StarterPlayer" => Some(Side::Client),
        _ => None,
    }
}

/// Whether a run on the server failed for asking to render.
pub fn needs_a_client(result: &FileResult) -> bool {
    let mut problems = result.tests.iter().flat_map(|test| &test.problems);
    problems.any(|problem| problem.message.contains(CLIENT_ONLY))
}
