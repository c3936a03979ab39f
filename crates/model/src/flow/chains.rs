//! Chains of indexing and calls. They are walked from the right, since each link needs to know where
//! its result goes.

use full_moon::{
    ast::{Call, Expression, FunctionArgs, Index, Prefix, Suffix, Var},
    tokenizer::TokenReference,
};

use super::{Callee, DROP, ESCAPE, Lowering, Name, REMOTE_CLASSES, Sink, SinkId, Source};
use crate::syntax::{bare, name_of, start_of, string_of, text_of};

/// Globals that neither keep what they are given nor give anything of interest. Much of a game is
/// their calls.
const PLAIN_DATA: [&str; 14] = [
    "Enum",
    "math",
    "string",
    "Color3",
    "UDim",
    "UDim2",
    "Vector2",
    "Vector3",
    "CFrame",
    "TweenInfo",
    "Font",
    "ColorSequence",
    "NumberSequence",
    "buffer",
];

/// The name after a dot.
pub fn dotted(suffix: &Suffix) -> Option<&TokenReference> {
    match suffix {
        Suffix::Index(Index::Dot { name, .. }) => Some(name),
        _ => None,
    }
}

/// The key of an index, if it is written out, and where.
pub fn key_of(suffix: &Suffix) -> Option<(&str, usize)> {
    match suffix {
        Suffix::Index(Index::Brackets { expression, .. }) => {
            Some((text_of(expression)?, start_of(expression)))
        }
        _ => dotted(suffix).map(|name| (name_of(name), start_of(name))),
    }
}

pub fn listed(arguments: &FunctionArgs) -> impl Iterator<Item = &Expression> {
    let list = match arguments {
        FunctionArgs::Parentheses { arguments, .. } => Some(arguments),
        _ => None,
    };
    list.into_iter().flatten()
}

fn first_text(arguments: &FunctionArgs) -> Option<&str> {
    match arguments {
        FunctionArgs::String(token) => string_of(token),
        _ => text_of(listed(arguments).next()?),
    }
}

impl<'a> Lowering<'a> {
    /// Returns what the whole chain is, should it be called or assigned.
    pub fn chain(
        &mut self,
        prefix: &'a Prefix,
        suffixes: Vec<&'a Suffix>,
        mut to: SinkId,
    ) -> Callee {
        if matches!(prefix, Prefix::Name(name) if PLAIN_DATA.contains(&name_of(name)) && self.local(name_of(name)).is_none())
        {
            for suffix in suffixes {
                if let Suffix::Call(Call::AnonymousCall(arguments)) = suffix {
                    self.first_argument(arguments, DROP);
                }
            }
            return Callee::Unknown;
        }
        for (index, suffix) in suffixes.iter().enumerate().rev() {
            let before = &suffixes[..index];
            to = match (suffix, key_of(suffix)) {
                (_, Some((name, at))) => self.read(name, at, to),
                (Suffix::Index(Index::Brackets { expression, .. }), _) => {
                    let key = self.add(Sink::Key { next: to });
                    self.expression(expression, key);
                    self.add(Sink::ReadAny { key, next: to })
                }
                (Suffix::Call(Call::AnonymousCall(arguments)), _) => {
                    match self.builtin(prefix, before, arguments, to) {
                        true => DROP,
                        false => {
                            let callee = self.callee(prefix, before);
                            self.call(callee, arguments, 0, to)
                        }
                    }
                }
                (Suffix::Call(Call::MethodCall(call)), _) => {
                    let base = self.base(prefix, before);
                    self.method(base, call.name(), call.args(), to)
                }
                _ => to,
            };
        }
        match prefix {
            Prefix::Name(name) => _ = self.read_variable(name, to),
            Prefix::Expression(inner) => _ = self.expression(inner, to),
            _ => {}
        }
        self.callee(prefix, &suffixes)
    }

    pub fn read(&mut self, name: &str, at: usize, next: SinkId) -> SinkId {
        let name = Name::of(name);
        self.link(Source::Field(name), next);
        self.add(Sink::Read {
            name,
            at: at as u32,
            next,
        })
    }

    fn base(&mut self, prefix: &'a Prefix, suffixes: &[&Suffix]) -> Option<u32> {
        match (prefix, suffixes) {
            (Prefix::Name(name), []) => Some(self.variable(name_of(name))),
            _ => None,
        }
    }

    pub fn callee(&mut self, prefix: &'a Prefix, suffixes: &[&Suffix]) -> Callee {
        match suffixes.split_last() {
            None => self
                .base(prefix, &[])
                .map_or(Callee::Unknown, Callee::Variable),
            Some((last, before)) => {
                key_of(last).map_or(Callee::Unknown, |(name, _)| Callee::Member {
                    base: self.base(prefix, before),
                    name: Name::of(name),
                })
            }
        }
    }

    /// `skipped` parameters come before the first argument.
    fn call(
        &mut self,
        callee: Callee,
        arguments: &'a FunctionArgs,
        skipped: u32,
        next: SinkId,
    ) -> SinkId {
        let call = self.flow.calls.len() as u32;
        self.flow.calls.push((callee, next));
        self.arguments(arguments, |this, index| {
            this.add(Sink::Argument {
                call,
                index: index + skipped,
            })
        });
        if next == DROP {
            DROP
        } else {
            self.add(Sink::Call { next })
        }
    }

    fn arguments(
        &mut self,
        arguments: &'a FunctionArgs,
        mut sink: impl FnMut(&mut Self, u32) -> SinkId,
    ) {
        match arguments {
            FunctionArgs::String(token) => {
                let to = sink(self, 0);
                self.string(token, to);
            }
            FunctionArgs::TableConstructor(table) => {
                let to = sink(self, 0);
                self.table(table, to);
            }
            _ => {
                for (argument, index) in listed(arguments).zip(0..) {
                    let to = sink(self, index);
                    self.expression(argument, to);
                }
            }
        }
    }

    /// The first argument goes to `to`, and the others nowhere.
    fn first_argument(&mut self, arguments: &'a FunctionArgs, to: SinkId) {
        self.arguments(arguments, |_, index| if index == 0 { to } else { DROP });
    }

    /// A call that looks something up by the name in its first argument.
    fn lookup(&mut self, arguments: &'a FunctionArgs, next: SinkId) -> SinkId {
        if let Some(name) = first_text(arguments) {
            return self.read(name, start_of(arguments), next);
        }
        let key = self.add(Sink::Key { next });
        self.first_argument(arguments, key);
        self.add(Sink::ReadAny { key, next })
    }

    fn method(
        &mut self,
        base: Option<u32>,
        name: &TokenReference,
        arguments: &'a FunctionArgs,
        to: SinkId,
    ) -> SinkId {
        let mut listing = || {
            self.add(Sink::Store {
                key: Name::ANY,
                table: to,
            })
        };
        let sink = match name_of(name) {
            "FindFirstChild"
                if listed(arguments).count() > 1 && first_text(arguments).is_none() =>
            {
                self.lookup(arguments, to);
                Sink::Descend { next: to }
            }
            "WaitForChild" | "FindFirstChild" | "FindFirstAncestor" | "GetService" => {
                return self.lookup(arguments, to);
            }
            "GetChildren" => Sink::ReadAny {
                key: DROP,
                next: listing(),
            },
            "GetDescendants" | "QueryDescendants" => Sink::Descend { next: listing() },
            "FindFirstChildOfClass" | "FindFirstChildWhichIsA" => Sink::Descend { next: to },
            "Clone" => return ESCAPE,
            method => {
                let called = self.call(
                    Callee::Member {
                        base,
                        name: Name::of(method),
                    },
                    arguments,
                    1,
                    to,
                );
                return self.read(method, start_of(name), called);
            }
        };
        self.add(sink)
    }

    /// Whether this is a call of one of Luau's, Roblox's or Knit's functions whose effect is known.
    fn builtin(
        &mut self,
        prefix: &'a Prefix,
        before: &[&Suffix],
        arguments: &'a FunctionArgs,
        to: SinkId,
    ) -> bool {
        let Prefix::Name(token) = prefix else {
            return false;
        };
        let global = if self.local(name_of(token)).is_none() {
            name_of(token)
        } else {
            ""
        };
        let member = match before {
            [] => "",
            [.., last] => dotted(last).map_or("[]", name_of),
        };
        match (global, member) {
            ("require", "") => {
                self.link(Source::Require(start_of(token) as u32), to);
                if let Sink::Variable(variable) = self.flow.sinks[to.0 as usize] {
                    self.flow.modules.push((variable, start_of(token) as u32));
                }
                self.first_argument(arguments, DROP);
            }
            ("print" | "warn" | "error" | "type" | "typeof" | "tostring", "") => {
                self.first_argument(arguments, DROP);
            }
            ("assert" | "pairs" | "ipairs" | "setmetatable", "")
            | ("table", "freeze" | "clone")
            | (_, "CreateService" | "CreateController") => self.first_argument(arguments, to),
            ("table", "insert") => {
                let table = listed(arguments)
                    .next()
                    .map_or(ESCAPE, |it| self.holder_of(it));
                let item = self.add(Sink::Store {
                    key: Name::ANY,
                    table,
                });
                self.arguments(arguments, |_, index| if index == 0 { DROP } else { item });
            }
            ("Instance", "new") => {
                if first_text(arguments).is_none_or(|class| REMOTE_CLASSES.contains(&class)) {
                    self.link(Source::NewRemote, to);
                }
                self.first_argument(arguments, DROP);
            }
            (_, "GetService") => _ = self.lookup(arguments, to),
            _ => return false,
        }
        true
    }

    fn holder_of(&mut self, table: &'a Expression) -> SinkId {
        match bare(table) {
            Expression::Var(Var::Expression(var)) => {
                self.holder(var.prefix(), &var.suffixes().collect::<Vec<_>>(), true)
            }
            Expression::Var(Var::Name(name)) => self.held_by(name, true),
            _ => ESCAPE,
        }
    }

    /// Where the table that a chain leads to goes, once something is put in it. A value under a named
    /// key is found again by that name, but one under a computed key only through the table.
    pub fn holder(
        &mut self,
        prefix: &'a Prefix,
        suffixes: &[&Suffix],
        mut is_computed: bool,
    ) -> SinkId {
        let keys: Vec<Option<Name>> = suffixes
            .iter()
            .map(|it| key_of(it).map(|key| Name::of(key.0)))
            .collect();
        is_computed &= keys.iter().all(Option::is_none);
        let table = match prefix {
            Prefix::Name(name) if suffixes.iter().all(|it| matches!(it, Suffix::Index(_))) => {
                self.held_by(name, is_computed)
            }
            _ if is_computed => ESCAPE,
            _ => DROP,
        };
        keys.into_iter().fold(table, |table, key| {
            self.add(Sink::Store {
                key: key.unwrap_or(Name::ANY),
                table,
            })
        })
    }

    pub fn held_by(&mut self, name: &'a TokenReference, is_computed: bool) -> SinkId {
        match self.variable(name_of(name)) {
            variable if is_computed && !self.is_fresh[variable as usize] => ESCAPE,
            variable => self.add(Sink::Variable(variable)),
        }
    }
}
