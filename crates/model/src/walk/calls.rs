//! Chains of indexing and calls, and the functions of Luau and Roblox that the model understands.

use std::ops::Range;

use conductor_project::Step;
use full_moon::{
    ast::{self, FunctionArgs, Index, Prefix, Suffix},
    tokenizer::TokenReference,
};

use super::{
    FOREIGN, GAME, Walk,
    expressions::literal,
    table::MemberCall,
    value::{Condition, PathId, Value},
};
use crate::{
    Call, Callee, RequireId, Sides, Wanted,
    syntax::{end_of, name_of, span_of, start_of},
};

/// Functions that neither keep nor change their arguments.
const READERS: [&str; 11] = [
    "print", "warn", "type", "typeof", "tostring", "pairs", "ipairs", "next", "rawget", "rawequal",
    "rawlen",
];

#[derive(Clone, Copy, PartialEq)]
enum Manner {
    Plain,
    /// With `:`.
    Method,
    /// In a thread of its own, or when an event fires.
    Later,
}

impl<'a> Walk<'a> {
    pub(super) fn chain(
        &mut self,
        prefix: &'a Prefix,
        suffixes: impl Iterator<Item = &'a Suffix>,
    ) -> Value<'a> {
        let mut suffixes = suffixes.peekable();
        let mut value = match (prefix, suffixes.peek()) {
            (Prefix::Name(name), Some(Suffix::Call(ast::Call::AnonymousCall(arguments))))
                if name_of(name) == "require" =>
            {
                suffixes.next();
                let first = self.arguments(arguments).first().copied();
                // A game's own `require` takes what it likes, and may return any module.
                let is_builtin = self.scopes.read("require").is_none();
                let span = start_of(name)..end_of(arguments);
                self.require(first.filter(|_| is_builtin), span)
            }
            (Prefix::Name(name), _) => self.variable(name),
            (Prefix::Expression(expression), _) => self.expression(expression),
            _ => Value::Unknown,
        };
        // The last name in the chain so far, which is where a call of it is reported.
        let mut named = match prefix {
            Prefix::Name(name) => span_of(name),
            _ => start_of(prefix)..start_of(prefix),
        };
        for suffix in suffixes {
            value = match suffix {
                Suffix::Index(index) => {
                    if let Index::Dot { name, .. } = index {
                        named = span_of(name);
                        self.note_event(value, name_of(name), named.start);
                        self.note_player_gui(name_of(name), &named);
                    }
                    let key = self.key(index);
                    let field = self.read_field(value, key);
                    let span = start_of(index) + 1..end_of(index);
                    self.extend_member_path(value, key, span).unwrap_or(field)
                }
                Suffix::Call(ast::Call::AnonymousCall(arguments)) => {
                    self.call(value, arguments, named.clone())
                }
                Suffix::Call(ast::Call::MethodCall(call)) => self.method(value, call),
                _ => value,
            };
        }
        value
    }

    pub(super) fn key(&mut self, index: &'a Index) -> Value<'a> {
        match index {
            Index::Dot { name, .. } => Value::Text(name_of(name)),
            Index::Brackets { expression, .. } => self.expression(expression),
            _ => Value::Unknown,
        }
    }

    fn arguments(&mut self, arguments: &'a FunctionArgs) -> Vec<Value<'a>> {
        match arguments {
            FunctionArgs::Parentheses { arguments, .. } => {
                arguments.iter().map(|it| self.expression(it)).collect()
            }
            FunctionArgs::String(token) => vec![literal(token)],
            FunctionArgs::TableConstructor(table) => vec![self.table(table)],
            _ => Vec::new(),
        }
    }

    fn require(&mut self, argument: Option<Value<'a>>, span: Range<usize>) -> Value<'a> {
        let wanted = match argument {
            Some(Value::Instance(path)) => Wanted::Instance(self.path(path)),
            Some(Value::Text(text)) => Wanted::Text(text.to_owned()),
            Some(Value::Each { under, deep }) => {
                let under = self.path(under);
                Wanted::Each { under, deep }
            }
            Some(Value::Inside(path)) => Wanted::Inside(self.path(path)),
            Some(Value::Number) => Wanted::AssetId,
            _ => Wanted::Dynamic,
        };
        let (id, site) = (RequireId(self.require_count), self.site);
        self.require_count += 1;
        self.reserve_requires(self.require_count);
        let require = self.require_mut(id);
        (require.span, require.site, require.wanted) = (span, site, wanted);
        Value::Module(id)
    }

    fn call(
        &mut self,
        callee: Value<'a>,
        written: &'a FunctionArgs,
        span: Range<usize>,
    ) -> Value<'a> {
        let name = match callee {
            Value::Global(global, field) => (global, field),
            _ => ("", None),
        };
        if let ("pcall" | "xpcall", None) = name {
            return self.protected_call(written, span);
        }
        let arguments = self.arguments(written);
        if let Value::Member(module, function) = callee
            && let Some(result) = self.framework_call(module, function, &arguments, &span)
        {
            return result;
        }
        self.note_function_yield(callee, span.clone());
        let argument = |index| arguments.get(index).copied().unwrap_or(Value::Nil);
        match name {
            ("pairs" | "ipairs", None) if matches!(argument(0), Value::Listing { .. }) => {
                return argument(0);
            }
            (reader, None) if READERS.contains(&reader) => {
                arguments.iter().for_each(|value| self.inspect(*value));
                return Value::Unknown;
            }
            ("table", Some("freeze")) => return argument(0),
            ("table", Some("clone")) => return Value::Fresh,
            ("table", Some("insert")) => {
                arguments.iter().for_each(|value| self.escape(*value));
                return Value::Unknown;
            }
            ("setmetatable", None) => {
                self.set_metatable(argument(0), argument(1));
                return argument(0);
            }
            ("rawset", None) => {
                self.reshape_directly(argument(0));
                self.escape(argument(2));
                return argument(0);
            }
            ("assert", None) => {
                let condition = self.test(argument(0));
                self.site.sides = self.site.sides & condition.truthy;
                return argument(0);
            }
            ("error", None) => self.site.sides = Sides::NEITHER,
            ("Instance", Some("new")) => {
                self.note_creation(argument(0), &span);
                self.fill(argument(1));
            }
            ("task", Some("spawn" | "defer")) | ("coroutine", Some("wrap")) | ("spawn", None) => {
                self.record_call(argument(0), &span, Manner::Later);
            }
            ("task", Some("delay")) | ("delay", None) => {
                self.record_call(argument(1), &span, Manner::Later)
            }
            _ => self.record_call(callee, &span, Manner::Plain),
        }
        self.hand_over(&arguments);
        Value::Unknown
    }

    fn protected_call(&mut self, written: &'a FunctionArgs, span: Range<usize>) -> Value<'a> {
        let outer = self.site;
        self.site.protected = true;
        let arguments = self.arguments(written);
        let function = arguments.first().copied().unwrap_or(Value::Nil);
        match last_name_of_first(written).map(|name| (name_of(name), span_of(name))) {
            Some(("require", _)) => {
                let module = self.require(arguments.last().copied(), span);
                self.escape(module);
            }
            // `pcall(store.GetAsync, store, key)`
            Some((name, span))
                if arguments.len() > 1
                    && !matches!(
                        function,
                        Value::Function(_) | Value::Field(..) | Value::Member(..)
                    ) =>
            {
                self.note_method_yield(arguments[1], name, &arguments[2..], span);
            }
            _ => self.record_call(function, &span, Manner::Plain),
        }
        self.hand_over(&arguments);
        self.site = outer;
        Value::Unknown
    }

    fn method(&mut self, receiver: Value<'a>, call: &'a ast::MethodCall) -> Value<'a> {
        let name = name_of(call.name());
        let arguments = self.arguments(call.args());
        let first = arguments.first().copied().unwrap_or(Value::Nil);
        let span = start_of(call.name())..end_of(call.name());
        self.hand_over(&arguments);
        self.inspect(receiver);
        self.note_method_yield(receiver, name, &arguments, span.clone());
        self.note_event(receiver, name, span.start);
        self.note_tag(name, &arguments, span.start);
        if let (true, Value::Text(child)) = (name.contains("Child"), first) {
            self.note_player_gui(child, &span);
        }
        match name {
            "Connect" | "Once" => self.record_call(first, &span, Manner::Later),
            "Clone" | "clone" => self.displace(receiver),
            "patch" => self.note_patch(call.args()),
            "IsA" => return Value::Condition(Condition::FILTER),
            // Cmdr moves the modules that it is handed into its own folders.
            "RegisterCommandsIn" | "RegisterTypesIn" | "RegisterHooksIn" => {
                if let Value::Instance(under) = first {
                    self.displace(Value::Inside(under));
                }
            }
            _ => {}
        }
        match receiver {
            Value::Instance(path) => return self.instance_method(path, name, &arguments),
            Value::Each { under, .. } | Value::Inside(under) if name.contains("Child") => {
                return Value::Inside(under);
            }
            Value::Unknown
            | Value::Fresh
            | Value::Nested(_)
            | Value::Field(..)
            | Value::Each { .. }
                if matches!(name, "GetChildren" | "GetDescendants") =>
            {
                return self.instance_method(FOREIGN, name, &arguments);
            }
            Value::Module(_)
            | Value::Table(_)
            | Value::Receiver { .. }
            | Value::Registered(..)
            | Value::Binder(_) => {
                let member = self.read_field(receiver, Value::Text(name));
                self.record_call(member, &span, Manner::Method);
            }
            _ => {}
        }
        Value::Unknown
    }

    fn instance_method(
        &mut self,
        path: PathId,
        method: &str,
        arguments: &[Value<'a>],
    ) -> Value<'a> {
        if let ("FindFirstChild", [Value::Text(name), ..])
        | ("WaitForChild", [Value::Text(name), _]) = (method, arguments)
        {
            self.model.probed_children.push((*name).to_owned());
        }
        let under = path;
        let step = match (method, arguments) {
            ("GetService" | "FindService" | "service", [Value::Text(name)]) if path == GAME => {
                Step::Service((*name).to_owned())
            }
            ("WaitForChild", [Value::Text(name), ..])
            | ("FindFirstChild", [Value::Text(name)] | [Value::Text(name), Value::Bool(false)]) => {
                Step::Child((*name).to_owned())
            }
            ("FindFirstAncestor", [Value::Text(name)]) => Step::Ancestor((*name).to_owned()),
            ("GetChildren", _) => return Value::Listing { under, deep: false },
            ("GetDescendants", _) => return Value::Listing { under, deep: true },
            ("IsServer", _) if self.is_service(path, "RunService") => {
                return Value::Condition(Condition::ON_SERVER);
            }
            ("IsClient", _) if self.is_service(path, "RunService") => {
                return Value::Condition(!Condition::ON_SERVER);
            }
            _ if method.contains("Child") => return Value::Inside(under),
            _ => return Value::Unknown,
        };
        self.extend(path, step)
    }

    fn record_call(&mut self, callee: Value<'a>, span: &Range<usize>, manner: Manner) {
        let (site, span, later) = (self.site, span.clone(), manner == Manner::Later);
        let is_method = manner == Manner::Method;
        let callee = match callee {
            Value::Function(id) => Callee::Local(id),
            Value::Member(module, name) => Callee::Member {
                module,
                name: name.to_owned(),
                is_method,
            },
            Value::RegisteredMember(role, module, name) => Callee::Registered {
                role,
                module: module.to_owned(),
                name: name.to_owned(),
            },
            Value::Field(table, name) => {
                let call = MemberCall {
                    name,
                    is_method,
                    site,
                    span,
                    later,
                };
                return self.tables[table.0].calls.push(call);
            }
            _ => return,
        };
        self.model.calls.push(Call {
            site,
            callee,
            span,
            later,
        });
    }

    /// The values are passed to a function that may do anything with them.
    fn hand_over(&mut self, arguments: &[Value<'a>]) {
        for argument in arguments {
            if let Value::Module(id) = argument {
                self.require_mut(*id).handed_over = true;
            }
            self.escape(*argument);
        }
    }
}

/// The `b` of a first argument that is written `b` or `a.b`.
fn last_name_of_first(written: &FunctionArgs) -> Option<&TokenReference> {
    let FunctionArgs::Parentheses { arguments, .. } = written else {
        return None;
    };
    match arguments.iter().next()? {
        ast::Expression::Var(ast::Var::Name(name)) => Some(name),
        ast::Expression::Var(ast::Var::Expression(var)) => match var.suffixes().last()? {
            Suffix::Index(Index::Dot { name, .. }) => Some(name),
            _ => None,
        },
        _ => None,
    }
}
