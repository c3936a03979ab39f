//! What every reader of a syntax tree asks of its nodes.

use std::ops::Range;

use full_moon::{
    ast::Expression,
    node::Node,
    tokenizer::{TokenReference, TokenType},
};

pub fn name_of(token: &TokenReference) -> &str {
    match token.token_type() {
        TokenType::Identifier { identifier } => identifier.as_str(),
        _ => "",
    }
}

pub fn start_of(node: &impl Node) -> usize {
    node.start_position().map_or(0, |at| at.bytes())
}

pub fn end_of(node: &impl Node) -> usize {
    node.end_position().map_or(0, |at| at.bytes())
}

pub fn span_of(node: &impl Node) -> Range<usize> {
    start_of(node)..end_of(node)
}

/// An expression without its parentheses and casts.
pub fn bare(mut expression: &Expression) -> &Expression {
    while let Expression::Parentheses {
        expression: inner, ..
    }
    | Expression::TypeAssertion {
        expression: inner, ..
    } = expression
    {
        expression = inner;
    }
    expression
}

pub fn text_of(expression: &Expression) -> Option<&str> {
    match bare(expression) {
        Expression::String(token) => string_of(token),
        _ => None,
    }
}

pub fn string_of(token: &TokenReference) -> Option<&str> {
    match token.token_type() {
        TokenType::StringLiteral { literal, .. } => Some(literal.as_str()),
        _ => None,
    }
}
