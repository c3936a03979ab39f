//! Finding which member of an enum a value is.

use std::{ops::Range, sync::Arc};

use super::{Path, Writer};
use crate::{layout::Part, luau::code::quoted};

/// Up to here, comparing with each member is faster than a look-up. An error lists no more either.
const FEW_MEMBERS: usize = 8;

impl Writer<'_> {
    /// Returns a variable that holds the member's index. `each` emits what one member alone needs.
    pub(super) fn member(
        &mut self,
        part: &Part,
        members: &Arc<[String]>,
        value: &str,
        path: &Path,
        each: impl Fn(&mut Self, usize),
    ) -> String {
        let shown = members
            .iter()
            .take(FEW_MEMBERS)
            .map(|it| format!("\"{it}\""));
        let expected = format!("one of {}", shown.collect::<Vec<_>>().join(", "));
        if members.len() > FEW_MEMBERS {
            let indexes = self.shared.members(part, members, true);
            let index = self.code.local("index", format!("{indexes}[{value}]"));
            self.raise_if(
                format!("not {index}"),
                value,
                &(expected + " and more"),
                path,
            );
            if !part.children().is_empty() {
                self.branches(&index, 0..members.len(), &each);
            }
            return index;
        }
        let index = self.code.typed_local("index", "number", 0);
        for (number, member) in members.iter().enumerate() {
            match number {
                0 => self
                    .code
                    .open(format!("if {value} == {} then", quoted(member))),
                _ => self
                    .code
                    .turn(format!("elseif {value} == {} then", quoted(member))),
            }
            self.code.line(format!("{index} = {number}"));
            each(self, number);
        }
        self.code.turn("else");
        let statement = self.invalid(value, &expected, path);
        self.code.line(statement);
        self.code.close();
        index
    }

    /// Halves the members at each step, as the reader does.
    fn branches(&mut self, index: &str, members: Range<usize>, each: &impl Fn(&mut Self, usize)) {
        if members.len() == 1 {
            return each(self, members.start);
        }
        let middle = members.start + members.len() / 2;
        self.code.open(format!("if {index} < {middle} then"));
        self.branches(index, members.start..middle, each);
        self.code.turn("else");
        self.branches(index, middle..members.end, each);
        self.code.close();
    }
}
