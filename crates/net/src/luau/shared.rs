//! What the readers and writers of one module have in common: tables of enum members, and the
//! functions of parts that are too large to repeat.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::code::{quoted, stem, table};
use crate::layout::Part;

/// Later tables lie in one list, as Luau allows a module only 200 locals.
const LOCAL_TABLES: usize = 32;

/// Luau allows 32,768 functions directly inside another, and the messages need most of those.
const FUNCTIONS_IN_A_GROUP: usize = 1_000;

#[derive(Default)]
pub struct Shared {
    table_definitions: Vec<String>,
    function_definitions: Vec<String>,
    tables: FxHashMap<(Arc<[String]>, bool), String>,
    functions: FxHashSet<String>,
    /// A reader will compare a count with the length of a side list that this module sends.
    pub marks_side_end: bool,
    /// And with one that it receives.
    pub counts_slots: bool,
    pub sends_unknown: bool,
}

impl Shared {
    /// A list of the members, or else a table from each to its index.
    pub fn members(&mut self, part: &Part, members: &Arc<[String]>, by_name: bool) -> String {
        let count = self.tables.len() + 1;
        let entry = self.tables.entry((members.clone(), by_name));
        let name = entry.or_insert_with(|| {
            let list = table(&members.iter().map(|it| quoted(it)).collect::<Vec<_>>());
            let (role, value) = match by_name {
                true => ("indexes", format!("indexesOf({list})")),
                false => ("members", list),
            };
            let (keyword, name) = match count <= LOCAL_TABLES {
                true => ("local ", format!("{}_{count}_{role}", label(part, "Enum"))),
                false => ("", format!("enums[{}]", count - LOCAL_TABLES)),
            };
            self.table_definitions
                .push(format!("{keyword}{name} = {value}"));
            name
        });
        name.clone()
    }

    /// The name of a part's function, and whether it is still to be defined.
    pub fn function(&mut self, verb: &str, part: &Part) -> (String, bool) {
        let name = format!("codecs.{verb}{}_{}", label(part, "Part"), part.id);
        (name.clone(), self.functions.insert(name))
    }

    pub fn define(&mut self, name: &str, function: &str) {
        self.function_definitions
            .push(format!("{name} = {function}"));
    }

    pub fn definitions(self) -> Vec<String> {
        let (mut definitions, functions) = (self.table_definitions, self.function_definitions);
        if functions.len() <= FUNCTIONS_IN_A_GROUP {
            return [definitions, functions].concat();
        }
        let groups = functions
            .chunks(FUNCTIONS_IN_A_GROUP)
            .map(|it| it.join("\n\n"));
        definitions.extend(
            groups.map(|it| format!("do\nlocal function define()\n{it}\nend\ndefine()\nend")),
        );
        definitions
    }
}

fn label(part: &Part, otherwise: &str) -> String {
    stem(part.name.as_deref().unwrap_or(otherwise))
}
