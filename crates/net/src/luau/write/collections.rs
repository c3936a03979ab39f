//! Writing arrays and maps.

use super::{Path, Writer};
use crate::{
    layout::{Count, Part, Shape},
    luau::{
        code::{Spot, times},
        rules::{beyond, bounds_of, count_in_words},
    },
    model::Number,
};

impl Writer<'_> {
    /// Checks a length, whether or not writes are validated, and stores it.
    pub(super) fn count(
        &mut self,
        count: Count,
        length: &str,
        [kind, unit]: [&str; 2],
        value: &str,
        spot: &Spot,
        path: &Path,
    ) {
        if let Some(condition) = beyond(length, bounds_of(count), Number::U32.limits()) {
            let expected = format!("a {kind} of {} {unit}", count_in_words(count));
            self.raise_if(condition, value, &expected, path);
        }
        if let Some(prefix) = count.prefix {
            self.store_whole(prefix, spot, length);
        }
    }

    fn list(
        &mut self,
        count: Count,
        has_holes: bool,
        value: &str,
        spot: &Spot,
        path: &Path,
    ) -> String {
        self.expect_type(value, "table", path);
        let length = match has_holes {
            true => format!("math.max(table.maxn({value}), {})", count.length.min),
            false => format!("#{value}"),
        };
        let length = self.code.local("count", length);
        if self.policy.validates {
            let condition = match has_holes {
                true => {
                    format!("{length} // 1 ~= {length} or {length} == 0 and next({value}) ~= nil")
                }
                false => format!("{length} == 0 and next({value}) ~= nil"),
            };
            self.raise_if(condition, value, "a list", path);
        }
        self.count(count, &length, ["list", "items"], value, spot, path);
        length
    }

    pub(super) fn array(
        &mut self,
        count: Count,
        item: &Part,
        value: &str,
        spot: &Spot,
        path: &Path,
    ) {
        let has_holes = matches!(
            item.shape,
            Shape::Optional(_) | Shape::Unknown | Shape::Instance { optional: true, .. }
        );
        self.shared.marks_side_end |= item.size.is_only_slots();
        let length = self.list(count, has_holes, value, spot, path);
        let head = match item.head {
            0 => self.reserve(0),
            bytes => self.reserve(times(&length, bytes)),
        };
        let index = self.code.fresh("index");
        self.code.open(format!("for {index} = 1, {length} do"));
        let each = self
            .code
            .typed_local("item", "any", format!("{value}[{index}]"));
        self.scope(|writer| writer.part(item, &each, &head, &path.item(&index)));
        if item.head > 0 {
            self.code.line(format!("{head} += {}", item.head));
        }
        self.code.close();
    }

    pub(super) fn booleans(&mut self, count: Count, value: &str, spot: &Spot, path: &Path) {
        let length = self.list(count, false, value, spot, path);
        let start = self.reserve(format!("({length} + 7) // 8"));
        let call = format!("writeBooleans(out, {start}, {value}, {length})");
        let index = self.code.local("index", call);
        self.raise_if(
            &index,
            &format!("{value}[{index}]"),
            "a boolean",
            &path.item(&index),
        );
    }

    pub(super) fn map(
        &mut self,
        count: Count,
        [key, item]: [&Part; 2],
        value: &str,
        spot: &Spot,
        path: &Path,
    ) {
        self.shared.marks_side_end |= key.size.and(item.size).is_only_slots();
        self.expect_type(value, "table", path);
        let length = self.code.local("count", 0);
        let (each_key, each) = (self.code.fresh("key"), self.code.fresh("item"));
        self.code.open(format!(
            "for {each_key}: any, {each}: any in {value} :: any do"
        ));
        self.code.line(format!("{length} += 1"));
        self.scope(|writer| {
            let head = writer.reserve(key.head.saturating_add(item.head));
            writer.part(key, &each_key, &head, &path.then("'s key"));
            writer.part(item, &each, &head.after(key.head), &path.item(&each_key));
        });
        self.code.close();
        self.count(count, &length, ["map", "entries"], &length, spot, path);
    }
}
