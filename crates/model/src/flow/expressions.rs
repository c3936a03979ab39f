use full_moon::{
    ast::{BinOp, Expression, Field, FunctionBody, Parameter, Suffix, TableConstructor, Var},
    tokenizer::{Symbol, TokenReference, TokenType},
};

use super::{Callee, DROP, ESCAPE, Function, Lowering, Name, Sink, SinkId, Source, chains::dotted};
use crate::syntax::{bare, name_of, start_of, string_of, text_of};

/// The longest name that Roblox gives an instance.
const LONGEST_NAME: usize = 100;

impl<'a> Lowering<'a> {
    /// Returns what the expression is, should it be called or assigned.
    pub fn expression(&mut self, expression: &'a Expression, to: SinkId) -> Callee {
        match bare(expression) {
            Expression::BinaryOperator { lhs, binop, rhs } => {
                let (left, right) = match binop {
                    BinOp::Or(_) => (to, to),
                    BinOp::And(_) => (DROP, to),
                    BinOp::TwoDots(_) => {
                        self.link(Source::Computed, to);
                        (DROP, DROP)
                    }
                    _ => (DROP, DROP),
                };
                self.expression(lhs, left);
                self.expression(rhs, right);
            }
            Expression::UnaryOperator { expression, .. } => _ = self.expression(expression, DROP),
            Expression::Function(function) => return self.function(function.body(), false, to),
            Expression::FunctionCall(call) => {
                _ = self.chain(call.prefix(), call.suffixes().collect(), to)
            }
            Expression::Var(Var::Expression(var)) => {
                return self.chain(var.prefix(), var.suffixes().collect(), to);
            }
            Expression::Var(Var::Name(name)) => return self.read_variable(name, to),
            Expression::IfExpression(choice) => {
                let others = choice.else_if_expressions().into_iter().flatten();
                let others = others.map(|it| (it.condition(), it.expression()));
                for (test, result) in others.chain([(choice.condition(), choice.if_expression())]) {
                    self.expression(test, DROP);
                    self.expression(result, to);
                }
                self.expression(choice.else_expression(), to);
            }
            Expression::TableConstructor(table) => self.table(table, to),
            Expression::InterpolatedString(string) => {
                self.link(Source::Computed, to);
                string
                    .expressions()
                    .for_each(|it| _ = self.expression(it, DROP));
            }
            Expression::String(token) => self.string(token, to),
            Expression::Symbol(token)
                if *token.token_type()
                    == TokenType::Symbol {
                        symbol: Symbol::Ellipsis,
                    } =>
            {
                self.link(Source::Computed, to)
            }
            _ => {}
        }
        Callee::Unknown
    }

    pub fn read_variable(&mut self, name: &'a TokenReference, to: SinkId) -> Callee {
        let variable = self.variable(name_of(name));
        self.link(
            if name_of(name) == "script" {
                Source::Script
            } else {
                Source::Variable(variable)
            },
            to,
        );
        Callee::Variable(variable)
    }

    pub fn string(&mut self, token: &TokenReference, to: SinkId) {
        if let Some(text) = string_of(token).filter(|it| to != DROP && it.len() <= LONGEST_NAME) {
            self.link(Source::Text(Name::of(text)), to);
            self.flow
                .remote_names
                .extend(self.makes_remotes.then(|| text.to_owned()));
        }
    }

    pub fn table(&mut self, constructor: &'a TableConstructor, table: SinkId) {
        let mut items = None;
        for field in constructor.fields() {
            let (key, value) = match field {
                Field::NameKey { key, value, .. } => (Some((name_of(key), start_of(key))), value),
                Field::ExpressionKey { key, value, .. } => {
                    self.expression(key, ESCAPE);
                    (text_of(key).map(|text| (text, start_of(key))), value)
                }
                Field::NoKey(value) => (None, value),
                _ => continue,
            };
            let Some((key, at)) = key else {
                let to = *items.get_or_insert_with(|| {
                    self.add(Sink::Store {
                        key: Name::ANY,
                        table,
                    })
                });
                self.expression(value, to);
                continue;
            };
            let store = Sink::Store {
                key: Name::of(key),
                table,
            };
            let held = self.feed(store, |this, to| this.expression(value, to));
            if !matches!(bare(value), Expression::Number(_)) {
                self.define(Source::Field(Name::of(key)), held);
            }
            self.note_signal(key, at, value);
        }
    }

    pub fn note_signal(&mut self, key: &str, at: usize, value: &Expression) {
        let Expression::FunctionCall(call) = bare(value) else {
            return;
        };
        let called = call
            .suffixes()
            .find(|it| !matches!(it, Suffix::Call(_)))
            .and_then(dotted);
        if matches!(
            called.map(name_of),
            Some("CreateSignal" | "CreateUnreliableSignal")
        ) {
            self.flow.signals.push((key.to_owned(), at as u32));
        }
    }

    pub fn define(&mut self, place: Source, value: Callee) {
        let function = match value {
            Callee::Function(function) => Some(function),
            _ => None,
        };
        self.flow.definitions.push((place, function));
    }

    pub fn function(&mut self, body: &'a FunctionBody, has_self: bool, value: SinkId) -> Callee {
        let (id, depth, first) = (
            self.flow.functions.len() as u32,
            self.locals.len(),
            self.is_fresh.len() as u32,
        );
        let written = body
            .parameters()
            .iter()
            .filter_map(|parameter| match parameter {
                Parameter::Name(name) => Some(name_of(name)),
                _ => None,
            });
        for name in has_self.then_some("self").into_iter().chain(written) {
            self.declare(name);
        }
        let parameters = first..self.is_fresh.len() as u32;
        self.flow.functions.push(Function {
            parameters,
            value,
            undecided: None,
            delegates: Vec::new(),
            has_return: false,
            ending: None,
        });
        let outer = self.function.replace(id);
        self.block(body.block());
        self.note_ending(id, body);
        self.function = outer;
        self.locals.truncate(depth);
        Callee::Function(id)
    }
}
