//! Lexical scopes, and the variables whose value changes after they are declared.

use rustc_hash::FxHashMap;

use super::value::Value;

/// A local, by the offset of its declaration, or a global, by name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Identity<'a> {
    Local(usize),
    Global(&'a str),
}

struct Local<'a> {
    name: &'a str,
    declared_at: usize,
    value: Value<'a>,
    shadowed: Option<usize>,
}

/// The one value that each reassigned variable can be taken to hold.
#[derive(Default)]
pub struct Reassigned<'a>(FxHashMap<Identity<'a>, Value<'a>>);

#[derive(Default)]
pub struct Scopes<'a> {
    locals: Vec<Local<'a>>,
    by_name: FxHashMap<&'a str, usize>,
    /// From an earlier walk of the same file.
    known: Reassigned<'a>,
    seen: Reassigned<'a>,
    /// The walk relied on a variable that it later saw assigned.
    misled: bool,
}

impl<'a> Scopes<'a> {
    pub fn knowing(known: Reassigned<'a>) -> Self {
        Self {
            known,
            ..Self::default()
        }
    }

    /// What a second walk must know from the start, if this one went wrong for lack of it.
    pub fn corrections(&mut self) -> Option<Reassigned<'a>> {
        self.misled.then(|| std::mem::take(&mut self.seen))
    }

    pub fn depth(&self) -> usize {
        self.locals.len()
    }

    pub fn leave(&mut self, depth: usize) {
        for local in self.locals.drain(depth..).rev() {
            match local.shadowed {
                Some(index) => self.by_name.insert(local.name, index),
                None => self.by_name.remove(local.name),
            };
        }
    }

    /// Whether reading the variable will give `value`.
    pub fn declare(&mut self, name: &'a str, declared_at: usize, value: Value<'a>) -> bool {
        let known = self.known.0.get(&Identity::Local(declared_at));
        let held = known.copied().unwrap_or(value);
        let shadowed = self.by_name.insert(name, self.locals.len());
        self.locals.push(Local {
            name,
            declared_at,
            value: held,
            shadowed,
        });
        held == value
    }

    /// `None` for a global that the file never assigns.
    pub fn read(&self, name: &'a str) -> Option<Value<'a>> {
        match self.by_name.get(name) {
            Some(index) => Some(self.locals[*index].value),
            None => self.known.0.get(&Identity::Global(name)).copied(),
        }
    }

    /// Whether reading the variable will give `value`. That is so for a local that starts as nil and
    /// is assigned only a module or a function, which is how both are declared ahead of their use.
    pub fn assign(&mut self, name: &'a str, value: Value<'a>) -> bool {
        let (identity, before) = match self.by_name.get(name).map(|index| &self.locals[*index]) {
            Some(local) => (Identity::Local(local.declared_at), local.value),
            None => (Identity::Global(name), Value::Global(name, None)),
        };
        let is_first = before == Value::Nil && !self.seen.0.contains_key(&identity);
        let held = match value {
            Value::Module(_) | Value::Registered(..) | Value::Function(_) if is_first => value,
            _ => Value::Unknown,
        };
        self.seen.0.insert(identity, held);
        self.misled |= before != Value::Unknown;
        self.known.0.get(&identity) == Some(&value)
    }
}
