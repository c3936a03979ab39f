//! What is simulated, for the engine's coverage page.

use std::collections::BTreeSet;

use crate::types::definitions;

/// The datatypes of the pinned API whose values only the engine can make.
const ENGINE_OWNED: [&str; 3] = ["Instance", "RBXScriptConnection", "RBXScriptSignal"];

/// One datatype's constructors, constants, fields and methods, each list in order.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Coverage {
    pub datatype: &'static str,
    pub simulated: Vec<&'static str>,
    /// These raise "not simulated", or belong to values that nothing here can make.
    pub not_simulated: Vec<&'static str>,
}

/// Every datatype of the pinned API that has members, but for instances and signals.
pub fn coverage() -> Vec<Coverage> {
    let api = conductor_api::api();
    let of = |datatype: &'static str| {
        let definition = definitions().iter().find(|known| known.name == datatype);
        let works = |name: &&str| {
            definition.is_some_and(|definition| {
                definition.names().any(|known| known == *name) && !definition.gaps.contains(name)
            })
        };
        let members = api.datatypes[datatype].members.keys();
        let statics = api
            .libraries
            .get(datatype)
            .into_iter()
            .flat_map(|library| library.keys());
        let names: BTreeSet<_> = members.chain(statics).map(String::as_str).collect();
        let named = names.into_iter().filter(|name| !name.starts_with("__"));
        let (simulated, not_simulated) = named.partition(works);
        Coverage {
            datatype,
            simulated,
            not_simulated,
        }
    };
    (api.datatypes.keys().map(String::as_str))
        .filter(|datatype| !ENGINE_OWNED.contains(datatype))
        .map(of)
        .filter(|coverage| !(coverage.simulated.is_empty() && coverage.not_simulated.is_empty()))
        .collect()
}
