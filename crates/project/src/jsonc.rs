//! JSON with comments, parsed as Rojo parses it, but keeping each value's position.

use std::sync::OnceLock;

use conductor_diagnostic::{Diagnostic, Lines, Location};
use jsonc_parser::{
    Scanner,
    ast::{ObjectProp, Value},
    common::Ranged,
    tokens::Token,
};

use crate::{BAD_PROJECT, limits, lookalikes};

pub struct JsonFile<'a> {
    pub path: &'a str,
    pub text: &'a str,
    lines: OnceLock<Lines>,
}

impl<'a> JsonFile<'a> {
    pub fn new(path: &'a str, text: &'a str) -> Self {
        let lines = OnceLock::new();
        Self { path, text, lines }
    }

    pub fn locate(&self, node: &impl Ranged) -> Location {
        let lines = self.lines.get_or_init(|| Lines::new(self.text));
        lines.locate(self.path, self.text, node.start()..node.end())
    }

    /// The value, or `None` for a file that holds none.
    pub fn parse(&self) -> Result<Option<Value<'a>>, Box<Diagnostic>> {
        self.refuse_deep_nesting()?;
        match jsonc_parser::parse_to_ast(self.text, &Default::default(), &Default::default()) {
            Ok(parsed) => Ok(parsed.value),
            Err(error) => Err(self.fault(
                self.locate(&error.range()),
                format!("this is not valid JSON: {}", error.kind()),
            )),
        }
    }

    /// The keys of a file that must hold one object.
    pub fn parse_object(&self) -> Result<Vec<ObjectProp<'a>>, Box<Diagnostic>> {
        match self.parse()? {
            Some(Value::Object(object)) => Ok(object.properties),
            _ => Err(self.fault(
                Location::file(self.path),
                "this file must hold one JSON object".to_owned(),
            )),
        }
    }

    /// The parser recurses once for each level, so it must not see absurd ones.
    fn refuse_deep_nesting(&self) -> Result<(), Box<Diagnostic>> {
        let mut scanner = Scanner::new(self.text);
        let mut depth = 0usize;
        while let Ok(Some(token)) = scanner.scan() {
            match token {
                Token::OpenBrace | Token::OpenBracket => depth += 1,
                Token::CloseBrace | Token::CloseBracket => depth = depth.saturating_sub(1),
                _ => {}
            }
            if depth > limits::NESTING {
                let span = scanner.token_start()..scanner.token_end();
                let message = format!("this JSON is nested more than {} deep", limits::NESTING);
                return Err(self.fault(Location::span(self.path, self.text, span), message));
            }
        }
        Ok(())
    }

    fn fault(&self, location: Location, message: String) -> Box<Diagnostic> {
        let usual = "correct the JSON; comments and trailing commas are allowed";
        let help = lookalikes::help(self.text, location.bytes().unwrap_or_default().start, usual);
        Box::new(Diagnostic::error(BAD_PROJECT, location, message).help(help))
    }
}
