use conductor_project::Step;
use full_moon::{
    ast::{
        BinOp, Expression, Field, FunctionBody, Parameter, TableConstructor, UnOp, Var,
        luau::IfExpression,
    },
    tokenizer::{Symbol, TokenReference, TokenType},
};

use super::{
    GAME, SCRIPT, Table, Walk,
    value::{Condition, TableId, Value},
};
use crate::{
    FunctionId,
    syntax::{end_of, name_of, start_of},
};

impl<'a> Walk<'a> {
    pub(super) fn expression(&mut self, expression: &'a Expression) -> Value<'a> {
        match expression {
            Expression::Parentheses { expression, .. }
            | Expression::TypeAssertion { expression, .. } => self.expression(expression),
            Expression::BinaryOperator { lhs, binop, rhs } => self.binary(lhs, binop, rhs),
            Expression::UnaryOperator { unop, expression } => {
                let condition = self.condition(expression);
                match unop {
                    UnOp::Not(_) => Value::Condition(!condition),
                    _ => Value::Number,
                }
            }
            Expression::Function(function) => self.function(function.body(), None, false),
            Expression::FunctionCall(call) => self.chain(call.prefix(), call.suffixes()),
            Expression::Var(Var::Expression(var)) => self.chain(var.prefix(), var.suffixes()),
            Expression::Var(Var::Name(name)) => self.variable(name),
            Expression::IfExpression(branches) => self.if_expression(branches),
            Expression::TableConstructor(table) => self.table(table),
            Expression::InterpolatedString(string) => {
                for part in string.expressions() {
                    self.condition(part);
                }
                Value::Unknown
            }
            Expression::Number(token) | Expression::String(token) | Expression::Symbol(token) => {
                literal(token)
            }
            _ => Value::Unknown,
        }
    }

    pub(super) fn condition(&mut self, expression: &'a Expression) -> Condition {
        let value = self.expression(expression);
        self.test(value)
    }

    pub(super) fn discard(&mut self, expression: &'a Expression) {
        let value = self.expression(expression);
        self.escape(value);
    }

    pub(super) fn variable(&mut self, name: &'a TokenReference) -> Value<'a> {
        let name = name_of(name);
        self.scopes.read(name).unwrap_or_else(|| match name {
            "script" => Value::Instance(SCRIPT),
            "game" | "Game" => Value::Instance(GAME),
            "workspace" => self.extend(GAME, Step::Service("Workspace".to_owned())),
            _ => Value::Global(name, None),
        })
    }

    fn binary(&mut self, lhs: &'a Expression, op: &BinOp, rhs: &'a Expression) -> Value<'a> {
        let left = self.expression(lhs);
        let first = self.test(left);
        if let BinOp::And(_) | BinOp::Or(_) = op {
            let is_and = matches!(op, BinOp::And(_));
            let right = self.under(if is_and { first } else { !first }, |walk| {
                walk.expression(rhs)
            });
            let second = self.test(right);
            // `a and b` is `a` only when that is nil or false.
            if !is_and {
                self.escape(left);
            }
            self.escape(right);
            let either = if is_and {
                first.and(second)
            } else {
                first.or(second)
            };
            return if either == Condition::UNKNOWN {
                Value::Unknown
            } else {
                Value::Condition(either)
            };
        }
        let right = self.expression(rhs);
        let second = self.test(right);
        let equal = match (left, right) {
            (Value::Condition(_), Value::Bool(true)) => first,
            (Value::Condition(_), Value::Bool(false)) | (Value::Instance(_), Value::Nil) => !first,
            (Value::Bool(true), Value::Condition(_)) => second,
            (Value::Bool(false), Value::Condition(_)) | (Value::Nil, Value::Instance(_)) => !second,
            _ => return Value::Unknown,
        };
        match op {
            BinOp::TwoEqual(_) => Value::Condition(equal),
            BinOp::TildeEqual(_) => Value::Condition(!equal),
            _ => Value::Unknown,
        }
    }

    fn if_expression(&mut self, branches: &'a IfExpression) -> Value<'a> {
        let outer = self.site;
        let others = branches.else_if_expressions().into_iter().flatten();
        let others = others.map(|branch| (branch.condition(), branch.expression()));
        for (test, result) in [(branches.condition(), branches.if_expression())]
            .into_iter()
            .chain(others)
        {
            let condition = self.condition(test);
            self.under(condition, |walk| walk.discard(result));
            self.assume(!condition);
        }
        self.discard(branches.else_expression());
        self.site = outer;
        Value::Unknown
    }

    pub(super) fn table(&mut self, constructor: &'a TableConstructor) -> Value<'a> {
        let table = if self.table_depth == 0 {
            self.tables.push(Table::default());
            Value::Table(TableId(self.tables.len() - 1))
        } else {
            Value::Fresh
        };
        self.table_depth += 1;
        for field in constructor.fields() {
            let at = start_of(field);
            self.boundary(at);
            self.note_ids(field);
            let (key, value) = match field {
                Field::NameKey { key, value, .. } => (Value::Text(name_of(key)), value),
                Field::ExpressionKey { key, value, .. } => (self.expression(key), value),
                Field::NoKey(value) => (Value::Number, value),
                _ => continue,
            };
            let value = self.member_value(table, key, value);
            match (table, key) {
                (Value::Table(_), _) => self.write_field(table, key, at, value),
                (_, Value::Text("__index")) => {}
                (_, Value::Text(name)) if value == Value::KnitSignal => {
                    self.signals.push((name, at))
                }
                _ => [key, value].into_iter().for_each(|part| self.escape(part)),
            }
        }
        self.table_depth -= 1;
        self.boundary(start_of(constructor.braces().tokens().1));
        table
    }

    /// An expression that is about to be stored in `base[key]`.
    pub(super) fn member_value(
        &mut self,
        base: Value<'a>,
        key: Value<'a>,
        expression: &'a Expression,
    ) -> Value<'a> {
        match expression {
            Expression::Function(function) => {
                self.function(function.body(), Some((base, key)), false)
            }
            _ => self.expression(expression),
        }
    }

    /// `member` is the table and key that the function is stored under, if any.
    pub(super) fn function(
        &mut self,
        body: &'a FunctionBody,
        member: Option<(Value<'a>, Value<'a>)>,
        has_implicit_self: bool,
    ) -> Value<'a> {
        let id = FunctionId(self.model.function_count);
        self.model.function_count += 1;
        let (outer, left_early, depth) = (self.site, self.left_early, self.scopes.depth());
        let table_depth = std::mem::take(&mut self.table_depth);
        self.site.function = id;

        let implicit = has_implicit_self.then(|| ("self", start_of(body.parameters_parentheses())));
        let written = body.parameters().iter().map(|parameter| match parameter {
            Parameter::Name(name) => (name_of(name), start_of(name)),
            _ => ("...", start_of(parameter)),
        });
        for (index, (name, at)) in implicit.into_iter().chain(written).enumerate() {
            let is_self = name == "self";
            let value = match member.filter(|_| index == 0) {
                Some((Value::Table(table), Value::Text(member))) => Value::Receiver {
                    table,
                    member,
                    is_self,
                },
                // A method that this file adds to another module may be handed that module.
                Some((module @ Value::Module(_), _)) if is_self => module,
                _ => Value::Unknown,
            };
            if name == "..." || !self.scopes.declare(name, at, value) {
                self.escape(value);
            }
        }
        self.block(body.block());
        self.boundary(end_of(body.end_token()));

        self.scopes.leave(depth);
        (self.site, self.left_early, self.table_depth) = (outer, left_early, table_depth);
        self.last_member_function = member.map(|_| Value::Function(id));
        Value::Function(id)
    }
}

pub(super) fn literal(token: &TokenReference) -> Value<'_> {
    match token.token_type() {
        TokenType::StringLiteral { literal, .. } if !literal.contains(['\\', '\n']) => {
            Value::Text(literal.as_str())
        }
        TokenType::Number { .. } => Value::Number,
        TokenType::Symbol { symbol } => match symbol {
            Symbol::Nil => Value::Nil,
            Symbol::True => Value::Bool(true),
            Symbol::False => Value::Bool(false),
            _ => Value::Unknown,
        },
        _ => Value::Unknown,
    }
}
