//! `QueryDescendants`, and the selectors that it takes.

use rbx_types::Variant;

use super::Behaviour;
use crate::{Call, Engine, InstanceId, Outcome, Raise, instance::Stored};

/// Parsing and matching recurse once for each selector in a row or in a bracket.
const LONGEST: usize = 1_000;

pub const BEHAVIOURS: &[Behaviour] = &[Behaviour {
    methods: &[("QueryDescendants", query)],
    ..Behaviour::of("Instance")
}];

/// Each step holds for a child, or else for any descendant, of what the step before it matched.
type Selector<'a> = Vec<(bool, Vec<Test<'a>>)>;

enum Test<'a> {
    Class(&'a str),
    Tag(&'a str),
    Name(&'a str),
    Property(&'a str, &'a str),
    Attribute(&'a str, Option<&'a str>),
    Not(Vec<Selector<'a>>),
    Has(Vec<Selector<'a>>),
}

fn query(call: Call, root: InstanceId) -> Outcome {
    let text = call.text(1)?;
    let mut parser = Parser(&text);
    let list = (text.len() <= LONGEST).then(|| parser.list()).flatten();
    let list = list.filter(|_| parser.0.trim().is_empty());
    let list = list.ok_or_else(|| format!("Invalid selector \"{text}\""))?;
    call.give(select(call.engine, root, &list)?)
}

fn select(engine: &Engine, root: InstanceId, list: &[Selector]) -> Result<Vec<InstanceId>, Raise> {
    let mut found = Vec::new();
    for id in engine.subtree_of(root).split_off(1) {
        if any(list, |selector| matches(engine, root, id, selector))? {
            found.push(id);
        }
    }
    Ok(found)
}

fn any<T>(
    items: impl IntoIterator<Item = T>,
    test: impl FnMut(T) -> Result<bool, Raise>,
) -> Result<bool, Raise> {
    let mut results = items.into_iter().map(test);
    results
        .find(|it| !matches!(it, Ok(false)))
        .unwrap_or(Ok(false))
}

fn matches(
    engine: &Engine,
    root: InstanceId,
    id: InstanceId,
    steps: &[(bool, Vec<Test>)],
) -> Result<bool, Raise> {
    let Some(((is_child, tests), before)) = steps.split_last() else {
        return Ok(id == root);
    };
    if id == root || any(tests, |test| Ok(!holds(engine, root, id, test)?))? {
        return Ok(false);
    }
    engine.heed_limits()?;
    let up = |id: &InstanceId| engine.parent_of(*id).filter(|_| *id != root);
    let above = std::iter::successors(up(&id), up).take(if *is_child { 1 } else { usize::MAX });
    any(above, |above| matches(engine, root, above, before))
}

fn holds(engine: &Engine, root: InstanceId, id: InstanceId, test: &Test) -> Result<bool, Raise> {
    let node = |test: &dyn Fn(&crate::instance::Node) -> bool| test(&engine.store.borrow()[id]);
    Ok(match *test {
        Test::Class(class) => engine.class_of(id).is_a(class),
        Test::Tag(tag) => node(&|it| it.tags().iter().any(|own| own == tag)),
        Test::Name(name) => node(&|it| it.name() == name),
        Test::Attribute(name, text) => node(&|it| {
            let mut named = it.attributes().iter().filter(|it| it.0 == name);
            named.any(|(_, value)| text.is_none_or(|text| spells(text, value)))
        }),
        Test::Property(name, text) => match engine.class_of(id).property(name) {
            Some(property) => {
                matches!(engine.read(id, property)?, Stored::Data(it) if spells(text, &it))
            }
            None => false,
        },
        Test::Not(ref list) => !any(list, |selector| matches(engine, root, id, selector))?,
        Test::Has(ref list) => !select(engine, id, list)?.is_empty(),
    })
}

fn spells(text: &str, value: &Variant) -> bool {
    match value {
        Variant::Bool(value) => text.parse() == Ok(*value),
        Variant::String(value) => text == value,
        // Many properties keep only single precision.
        Variant::Float64(value) => {
            text.parse() == Ok(*value) || text.parse::<f32>().map(f64::from) == Ok(*value)
        }
        _ => false,
    }
}

/// What is left to read.
struct Parser<'a>(&'a str);

impl<'a> Parser<'a> {
    fn take(&mut self, token: &str) -> bool {
        let rest = self.0.trim_start().strip_prefix(token);
        self.0 = rest.unwrap_or(self.0);
        rest.is_some()
    }

    fn word(&mut self, also: &str) -> Option<&'a str> {
        if self.take("\"") || self.take("'") {
            let (word, rest) = self.0.split_once(['"', '\''])?;
            self.0 = rest;
            return Some(word);
        }
        let text = self.0.trim_start();
        let is_end = |it: char| !(it.is_alphanumeric() || "_-".contains(it) || also.contains(it));
        let (word, rest) = text.split_at(text.find(is_end).unwrap_or(text.len()));
        self.0 = rest;
        Some(word).filter(|word| !word.is_empty())
    }

    fn list(&mut self) -> Option<Vec<Selector<'a>>> {
        let mut list = vec![Selector::new()];
        loop {
            let is_child = !self.take(">>") && self.take(">");
            let mut tests = Vec::from_iter(self.word("").map(Test::Class));
            while self.0.starts_with(['.', '#', '[', ':']) {
                tests.push(self.test()?);
            }
            tests.first()?;
            list.last_mut()?.push((is_child, tests));
            if self.take(",") {
                list.push(Selector::new());
            } else if !self.0.trim_start().starts_with('>') {
                return Some(list);
            }
        }
    }

    fn test(&mut self) -> Option<Test<'a>> {
        let (test, closer) = if self.take(".") {
            return self.word("").map(Test::Tag);
        } else if self.take("#") {
            return self.word("").map(Test::Name);
        } else if self.take(":not(") {
            (Test::Not(self.list()?), ")")
        } else if self.take(":has(") {
            (Test::Has(self.list()?), ")")
        } else {
            let is_attribute = self.take("[").then(|| self.take("$"))?;
            let name = self.word("")?;
            let value = if self.take("=") {
                Some(self.word(".")?)
            } else {
                None
            };
            match is_attribute {
                true => (Test::Attribute(name, value), "]"),
                false => (Test::Property(name, value?), "]"),
            }
        };
        self.take(closer).then_some(test)
    }
}
