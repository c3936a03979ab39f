//! Chains of names that start at a required module, such as `Network.Feedback.Notify.Fire`.

use std::ops::Range;

use super::{Walk, value::Value};
use crate::MemberPath;

/// No real chain is longer, and a limit keeps the model's size linear in the file's.
const LONGEST: usize = 24;

impl<'a> Walk<'a> {
    /// The value of `base[key]`, if that extends such a chain. `span` is where the key is written.
    pub(super) fn extend_member_path(
        &mut self,
        base: Value<'a>,
        key: Value<'a>,
        span: Range<usize>,
    ) -> Option<Value<'a>> {
        let paths = &mut self.model.member_paths;
        let (module, mut names, name) = match (base, key) {
            (Value::Member(module, first), Value::Text(name)) => {
                (module, vec![first.to_owned()], name)
            }
            (Value::Nested(at), Value::Text(name)) if paths[at].names.len() < LONGEST => {
                (paths[at].module, paths[at].names.clone(), name)
            }
            _ => return None,
        };
        names.push(name.to_owned());
        paths.push(MemberPath {
            module,
            names,
            span,
            escapes: false,
        });
        Some(Value::Nested(paths.len() - 1))
    }
}
