//! What the walk gathers about one table.

use std::ops::Range;

use super::value::Value;
use crate::{Call, Callee, Exports, Member, Site};

#[derive(Default)]
pub struct Table<'a> {
    pub members: Vec<Member>,
    /// The values that its constructor lists without a key.
    pub elements: Vec<Value<'a>>,
    /// Its members that are literal strings.
    pub texts: Vec<(&'a str, &'a str)>,
    pub open: bool,
    pub open_on_load: bool,
    /// It is open for some other reason than being returned or given a metatable.
    pub loose: bool,
    pub metatable: Option<Value<'a>>,
    /// What its `__index` field is set to.
    pub index: Option<Value<'a>>,
    /// A required module was stored in it, so what is read from it may be one.
    pub holds_module: bool,
    /// Members that reshape or pass on their first parameter.
    pub reshaping: Vec<&'a str>,
    pub calls: Vec<MemberCall<'a>>,
    /// Into the model's registrations.
    pub registration: Option<usize>,
}

/// A call of a member that may be defined further down.
pub struct MemberCall<'a> {
    pub name: &'a str,
    pub is_method: bool,
    pub site: Site,
    pub span: Range<usize>,
    pub later: bool,
}

impl<'a> Table<'a> {
    pub fn text(&self, key: &str) -> Option<&'a str> {
        self.texts
            .iter()
            .find(|(name, _)| *name == key)
            .map(|(_, text)| *text)
    }

    /// Adds the calls of its members to `calls`, now that all of them are known.
    pub fn finish(mut self, calls: &mut Vec<Call>) -> Exports {
        self.members.sort_by(|a, b| a.name.cmp(&b.name));
        self.reshaping.sort_unstable();
        for member in &mut self.members {
            member.reshapes_receiver |= self.reshaping.binary_search(&&*member.name).is_ok();
        }
        let mut exports = Exports::Table {
            members: self.members,
            open: self.open,
            open_on_load: self.open_on_load,
        };
        let mut reshaped = false;
        for MemberCall {
            name,
            is_method,
            site,
            span,
            later,
        } in self.calls
        {
            for member in exports.named(name) {
                reshaped |= is_method && member.reshapes_receiver;
                calls.extend(member.function.map(|function| Call {
                    site,
                    callee: Callee::Local(function),
                    span: span.clone(),
                    later,
                }));
            }
        }
        if let Exports::Table { open, .. } = &mut exports {
            *open |= reshaped;
        }
        exports
    }
}
