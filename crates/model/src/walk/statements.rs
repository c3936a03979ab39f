use full_moon::{
    ast::{
        Assignment, Block, Expression, FunctionBody, FunctionDeclaration, GenericFor, If, LastStmt,
        Stmt, Suffix, Var, punctuated::Punctuated,
    },
    tokenizer::TokenReference,
};

use super::{
    Walk,
    value::{Condition, Value},
};
use crate::{
    FunctionId, Sides,
    syntax::{name_of, span_of, start_of},
};

/// The left side of an assignment.
#[derive(Clone, Copy)]
enum Place<'a> {
    Variable(&'a str),
    /// `at` is where the key is written.
    Field {
        base: Value<'a>,
        key: Value<'a>,
        at: usize,
    },
}

impl<'a> Walk<'a> {
    /// Leaves the site at what holds for the code that follows the block.
    pub(super) fn block(&mut self, block: &'a Block) {
        let depth = self.scopes.depth();
        self.statements(block);
        self.scopes.leave(depth);
    }

    fn statements(&mut self, block: &'a Block) {
        for statement in block.stmts() {
            self.boundary(start_of(statement));
            self.statement(statement);
        }
        let Some(last) = block.last_stmt() else {
            return;
        };
        self.boundary(start_of(last));
        if let LastStmt::Return(statement) = last {
            if self.site.function == FunctionId::TOP {
                self.model.returns_at = Some(span_of(statement));
            }
            for expression in statement.returns() {
                let value = self.expression(expression);
                if self.site.function == FunctionId::TOP {
                    self.inspect(value);
                    self.returned.push(value);
                } else {
                    self.note_result(value);
                }
            }
        }
        self.left_early = true;
        self.site.sides = Sides::NEITHER;
    }

    fn statement(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::LocalAssignment(local) => self.local(local.names(), local.expressions()),
            Stmt::ConstAssignment(local) => self.local(local.names(), local.expressions()),
            Stmt::LocalFunction(local) => self.local_function(local.name(), local.body()),
            Stmt::ConstFunction(local) => self.local_function(local.name(), local.body()),
            Stmt::FunctionDeclaration(function) => self.function_declaration(function),
            Stmt::Assignment(assignment) => self.assignment(assignment),
            Stmt::CompoundAssignment(assignment) => {
                let place = self.place(assignment.lhs());
                self.discard(assignment.rhs());
                self.store(place, Value::Unknown);
            }
            Stmt::FunctionCall(call) => drop(self.chain(call.prefix(), call.suffixes())),
            Stmt::Do(inner) => self.block(inner.block()),
            Stmt::If(branches) => self.branches(branches),
            Stmt::GenericFor(each) => self.generic_for(each),
            Stmt::NumericFor(count) => {
                for bound in [count.start(), count.end()].into_iter().chain(count.step()) {
                    self.discard(bound);
                }
                self.repeat(Condition::UNKNOWN, |walk| {
                    walk.declare(count.index_variable(), Value::Number);
                    walk.statements(count.block());
                });
            }
            Stmt::While(repeated) => {
                let condition = self.condition(repeated.condition());
                self.repeat(condition, |walk| walk.statements(repeated.block()));
            }
            Stmt::Repeat(repeated) => self.repeat(Condition::TRUE, |walk| {
                walk.statements(repeated.block());
                walk.boundary(start_of(repeated.until_token()));
                walk.condition(repeated.until());
            }),
            // Types are erased, so a `require` in a `typeof` never runs.
            _ => {}
        }
    }

    fn declare(&mut self, name: &'a TokenReference, value: Value<'a>) {
        if !self.scopes.declare(name_of(name), start_of(name), value) {
            self.escape(value);
        }
    }

    fn local(&mut self, names: &'a Punctuated<TokenReference>, values: &'a Punctuated<Expression>) {
        let values: Vec<_> = values.iter().map(|value| self.expression(value)).collect();
        let rest = if values.is_empty() {
            Value::Nil
        } else {
            Value::Unknown
        };
        for (index, name) in names.iter().enumerate() {
            self.declare(name, values.get(index).copied().unwrap_or(rest));
        }
    }

    fn local_function(&mut self, name: &'a TokenReference, body: &'a FunctionBody) {
        self.declare(name, Value::Function(FunctionId(self.model.function_count)));
        self.function(body, None, false);
    }

    fn function_declaration(&mut self, function: &'a FunctionDeclaration) {
        let method = function.name().method_name();
        let mut names = function.name().names().iter().chain(method);
        let Some(first) = names.next() else { return };
        let mut place = Place::Variable(name_of(first));
        for name in names {
            let base = match place {
                Place::Variable(_) => self.variable(first),
                Place::Field { base, key, .. } => self.read_field(base, key),
            };
            let key = Value::Text(name_of(name));
            place = Place::Field {
                base,
                key,
                at: start_of(name),
            };
        }
        let member = match place {
            Place::Variable(_) => None,
            Place::Field { base, key, .. } => Some((base, key)),
        };
        let value = self.function(function.body(), member, method.is_some());
        self.store(place, value);
    }

    fn assignment(&mut self, assignment: &'a Assignment) {
        let places: Vec<_> = assignment
            .variables()
            .iter()
            .map(|var| self.place(var))
            .collect();
        let mut expressions = assignment.expressions().iter();
        for place in places {
            let value = match (place, expressions.next()) {
                (Place::Field { base, key, .. }, Some(value)) => {
                    self.member_value(base, key, value)
                }
                (Place::Variable(_), Some(value)) => self.expression(value),
                (_, None) => Value::Unknown,
            };
            self.store(place, value);
        }
        expressions.for_each(|extra| self.discard(extra));
    }

    fn place(&mut self, var: &'a Var) -> Place<'a> {
        let Var::Expression(var) = var else {
            return Place::Variable(if let Var::Name(name) = var {
                name_of(name)
            } else {
                ""
            });
        };
        let suffixes: Vec<&Suffix> = var.suffixes().collect();
        let leading = &suffixes[..suffixes.len().saturating_sub(1)];
        let base = self.chain(var.prefix(), leading.iter().copied());
        let key = match suffixes.last() {
            Some(Suffix::Index(index)) => self.key(index),
            _ => Value::Unknown,
        };
        // Past the dot or the bracket.
        let at = suffixes.last().map_or(0, |suffix| start_of(suffix) + 1);
        Place::Field { base, key, at }
    }

    fn store(&mut self, place: Place<'a>, value: Value<'a>) {
        match place {
            Place::Variable(name) if self.scopes.assign(name, value) => {}
            Place::Variable(_) => self.escape(value),
            Place::Field { base, key, at } => self.write_field(base, key, at, value),
        }
    }

    fn branches(&mut self, statement: &'a If) {
        let (outer, left_before) = (self.site, std::mem::take(&mut self.left_early));
        let first = (
            statement.if_token(),
            statement.condition(),
            statement.block(),
        );
        let others = statement.else_if().into_iter().flatten();
        let others = others.map(|it| (it.else_if_token(), it.condition(), it.block()));
        // The sides on which some branch runs to its end, and whether that is all that decides it.
        let (mut sides, mut conditional) = (Sides::NEITHER, outer.conditional);
        let mut run = |walk: &mut Self, block: Option<&'a Block>| {
            let entered = walk.site;
            walk.left_early = false;
            block.into_iter().for_each(|block| walk.block(block));
            sides = sides | walk.site.sides;
            conditional |= walk.left_early && walk.site.conditional;
            walk.site = entered;
            walk.left_early
        };
        let mut left = left_before;
        for (keyword, test, block) in [first].into_iter().chain(others) {
            self.boundary(start_of(keyword));
            let condition = self.condition(test);
            left |= self.under(condition, |walk| run(walk, Some(block)));
            self.assume(!condition);
        }
        left |= run(self, statement.else_block());
        (self.site.sides, self.site.conditional) = (sides, conditional);
        self.left_early = left;
    }

    fn generic_for(&mut self, each: &'a GenericFor) {
        let mut element = Value::Unknown;
        for expression in each.expressions() {
            match self.expression(expression) {
                Value::Listing { under, deep } => element = Value::Each { under, deep },
                other => self.inspect(other),
            }
        }
        let runs = if element == Value::Unknown {
            Condition::UNKNOWN
        } else {
            Condition::FILTER
        };
        self.repeat(runs, |walk| {
            for (index, name) in each.names().iter().enumerate() {
                walk.declare(name, if index == 1 { element } else { Value::Unknown });
            }
            walk.statements(each.block());
        });
    }

    /// A loop's body, which has a scope of its own and may not run at all.
    fn repeat(&mut self, runs: Condition, body: impl FnOnce(&mut Self)) {
        let (depth, left_early) = (self.scopes.depth(), self.left_early);
        self.under(runs, body);
        self.scopes.leave(depth);
        self.left_early = left_early;
    }
}
