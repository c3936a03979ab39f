//! Whether a function plainly can return something other than an `Enum.ProductPurchaseDecision`.

use std::ops::Range;

use full_moon::{
    ast::{
        BinOp, Block, Call, Expression, FunctionBody, FunctionCall, LastStmt, Prefix, Return, Stmt,
        Suffix, Var,
    },
    node::Node,
    tokenizer::{Symbol, TokenType},
};

use super::{
    Callee, Ending, Lowering, Name,
    chains::{key_of, listed},
};
use crate::syntax::{bare, end_of, name_of, span_of, text_of};

/// Roblox also takes an enum item's name or number for it.
const DECISIONS: [&str; 2] = ["NotProcessedYet", "PurchaseGranted"];

fn is_symbol(expression: &Expression, symbol: Symbol) -> bool {
    matches!(bare(expression), Expression::Symbol(token) if *token.token_type() == TokenType::Symbol { symbol })
}

pub fn is_nil(expression: &Expression) -> bool {
    is_symbol(expression, Symbol::Nil)
}

impl<'a> Lowering<'a> {
    pub fn note_return(&mut self, statement: &'a Return) {
        let first = statement.returns().iter().next();
        let is_undecided = first.is_none_or(|it| self.is_undecided(it));
        if let Some(function) = self.function {
            let function = &mut self.flow.functions[function as usize];
            function.has_return = true;
            if is_undecided {
                function
                    .undecided
                    .get_or_insert_with(|| stored_span(statement));
            }
        }
    }

    pub fn note_ending(&mut self, function: u32, body: &'a FunctionBody) {
        if can_finish(body.block()) {
            let last_calls = last_calls(body.block())
                .map(|calls| calls.into_iter().map(|it| self.called(it)).collect());
            self.flow.functions[function as usize].ending = Some(Ending {
                span: stored_span(body.end_token()),
                last_calls,
            });
        }
    }

    pub fn note_choice(&mut self, choice: &Stmt) {
        if self.sets_receipts {
            let all = branches(choice);
            self.flow
                .choices
                .push(all.iter().map(|it| stored_span(*it)).collect());
            // What follows an `if` is the other branch to one that returns.
            let rest = end_of(choice) as u32..u32::MAX;
            let exits = all.into_iter().filter(|it| !can_finish(it));
            (self.flow.choices).extend(exits.map(|it| vec![stored_span(it), rest.clone()]));
        }
    }

    fn is_undecided(&mut self, result: &'a Expression) -> bool {
        match bare(result) {
            Expression::BinaryOperator {
                binop: BinOp::Or(_),
                rhs,
                ..
            } => self.is_undecided(rhs),
            // `a and b` is nil or false when `a` is.
            Expression::BinaryOperator { .. }
            | Expression::UnaryOperator { .. }
            | Expression::TableConstructor(_)
            | Expression::Function(_) => true,
            Expression::Symbol(_) => !is_symbol(result, Symbol::Ellipsis),
            Expression::String(_) => !text_of(result).is_some_and(|it| DECISIONS.contains(&it)),
            Expression::IfExpression(choice) => {
                let others = choice
                    .else_if_expressions()
                    .into_iter()
                    .flatten()
                    .map(|it| it.expression());
                others
                    .chain([choice.if_expression(), choice.else_expression()])
                    .any(|it| self.is_undecided(it))
            }
            Expression::Var(Var::Expression(var)) if is_named(var.prefix(), "Enum") => {
                let keys: Vec<Option<&str>> = var
                    .suffixes()
                    .map(|it| key_of(it).map(|key| key.0))
                    .collect();
                match keys[..] {
                    [Some(_)] => true,
                    [Some(name), Some(item)] => {
                        name != "ProductPurchaseDecision" || !DECISIONS.contains(&item)
                    }
                    _ => false,
                }
            }
            Expression::FunctionCall(call) => {
                let callee = self.called(call);
                if let Some(function) = self.function.filter(|_| !matches!(callee, Callee::Unknown))
                {
                    self.flow.functions[function as usize]
                        .delegates
                        .push(callee);
                }
                is_named(call.prefix(), "pcall") && call.suffixes().count() == 1
            }
            _ => false,
        }
    }

    fn called(&mut self, call: &'a FunctionCall) -> Callee {
        let mut before: Vec<&Suffix> = call.suffixes().collect();
        match (before.pop(), self.callee(call.prefix(), &before)) {
            (Some(Suffix::Call(Call::MethodCall(method))), Callee::Variable(base)) => {
                Callee::Member {
                    base: Some(base),
                    name: Name::of(name_of(method.name())),
                }
            }
            (Some(Suffix::Call(Call::AnonymousCall(_))), callee) => callee,
            _ => Callee::Unknown,
        }
    }
}

/// In the narrower offsets that a flow keeps.
fn stored_span(code: &impl Node) -> Range<u32> {
    let span = span_of(code);
    span.start as u32..span.end as u32
}

fn is_named(prefix: &Prefix, name: &str) -> bool {
    matches!(prefix, Prefix::Name(token) if name_of(token) == name)
}

fn always_raises(call: &FunctionCall) -> bool {
    let is_false = |it: &Suffix| match it {
        Suffix::Call(Call::AnonymousCall(arguments)) => {
            (listed(arguments).next()).is_some_and(|it| is_nil(it) || is_symbol(it, Symbol::False))
        }
        _ => false,
    };
    is_named(call.prefix(), "error")
        || (is_named(call.prefix(), "assert") && call.suffixes().next().is_some_and(is_false))
}

/// Whether the code after a block can be reached from it.
fn can_finish(block: &Block) -> bool {
    block.last_stmt().is_none()
        && block.stmts().all(|statement| match statement {
            Stmt::FunctionCall(call) => !always_raises(call),
            Stmt::Do(inner) => can_finish(inner.block()),
            Stmt::If(choice) => {
                choice.else_block().is_none() || branches(statement).into_iter().any(can_finish)
            }
            Stmt::While(repeated) => {
                !is_symbol(repeated.condition(), Symbol::True) || breaks(repeated.block())
            }
            Stmt::Repeat(repeated) => {
                breaks(repeated.block())
                    || (!is_symbol(repeated.until(), Symbol::False) && can_finish(repeated.block()))
            }
            _ => true,
        })
}

/// The call that ends each path through a block that can finish, or nothing if one ends otherwise.
fn last_calls(block: &Block) -> Option<Vec<&FunctionCall>> {
    match block.stmts().last()? {
        Stmt::FunctionCall(call) => Some(vec![call]),
        Stmt::If(choice) if choice.else_block().is_none() => None,
        last @ (Stmt::If(_) | Stmt::Do(_)) => {
            let open = branches(last).into_iter().filter(|it| can_finish(it));
            Some(open.map(last_calls).collect::<Option<Vec<_>>>()?.concat())
        }
        _ => None,
    }
}

/// Whether a loop's body has a `break` of its own.
fn breaks(block: &Block) -> bool {
    matches!(block.last_stmt(), Some(LastStmt::Break(_)))
        || block.stmts().flat_map(branches).any(breaks)
}

fn branches(statement: &Stmt) -> Vec<&Block> {
    match statement {
        Stmt::Do(inner) => vec![inner.block()],
        Stmt::If(choice) => {
            let others = choice.else_if().into_iter().flatten().map(|it| it.block());
            others
                .chain([choice.block()])
                .chain(choice.else_block())
                .collect()
        }
        _ => Vec::new(),
    }
}
