//! Which calls suspend their thread.

use std::ops::Range;

use conductor_api::MemberTag;
use conductor_project::Step;

use super::{FOREIGN, GAME, Walk, value::Value};
use crate::Yield;

/// Methods of signals and promises, which libraries copy the names of.
const WAITS: [&str; 5] = ["Wait", "wait", "await", "awaitStatus", "expect"];
/// Besides those that end in `Async`, the engine's methods whose names no library uses for less.
const DISTINCTIVE: [&str; 7] = [
    "InvokeServer",
    "InvokeClient",
    "IsInGroup",
    "GetRankInGroup",
    "GetRoleInGroup",
    "IsFriendsWith",
    "LoadCharacter",
];

impl<'a> Walk<'a> {
    pub(super) fn note_function_yield(&mut self, callee: Value<'a>, span: Range<usize>) {
        let name = match callee {
            Value::Global("wait", None) => "wait",
            Value::Global("task", Some("wait")) => "task.wait",
            Value::Global("coroutine", Some("yield")) => "coroutine.yield",
            _ => return,
        };
        self.note_yield(name, span, None);
    }

    pub(super) fn note_method_yield(
        &mut self,
        receiver: Value<'a>,
        name: &str,
        arguments: &[Value<'a>],
        span: Range<usize>,
    ) {
        match (receiver, name, arguments) {
            // The game's own methods are followed, and judged by what they do.
            (
                Value::Module(_)
                | Value::Table(_)
                | Value::Registered(..)
                | Value::Receiver { is_self: true, .. },
                ..,
            ) => {}
            (Value::Instance(path), "WaitForChild", [Value::Text(child), ..]) => {
                let child = self.extend(path, Step::Child((*child).to_owned()));
                self.note_yield(name, span, Some(child));
            }
            (_, "WaitForChild", _) => self.note_yield(name, span, Some(Value::Unknown)),
            (_, "expect", [_, ..]) => {}
            _ if WAITS.contains(&name) || self.is_engine_yield(receiver, name) => {
                self.note_yield(name, span, None);
            }
            _ => {}
        }
    }

    fn is_engine_yield(&self, receiver: Value<'a>, name: &str) -> bool {
        let yields = |member: &conductor_api::Member| member.tags.contains(&MemberTag::Yields);
        if let Value::Instance(path) = receiver
            && let Some((GAME, Step::Service(class) | Step::Index(class), _)) = self.last_step(path)
        {
            return conductor_api::api().member(class, name).is_some_and(yields);
        }
        let mut classes =
            std::iter::once_with(conductor_api::api).flat_map(|api| api.classes.values());
        DISTINCTIVE.contains(&name)
            || (name.ends_with("Async")
                && classes.any(|class| class.members.get(name).is_some_and(yields)))
    }

    fn note_yield(&mut self, name: &str, span: Range<usize>, child: Option<Value<'a>>) {
        let unless_present = child.map(|child| match child {
            Value::Instance(path) => self.path(path),
            _ => self.path(FOREIGN),
        });
        self.model.yields.push(Yield {
            site: self.site,
            span,
            name: name.to_owned(),
            unless_present,
        });
    }
}
