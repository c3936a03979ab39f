//! The parser's place in the tokens, and how it finds its footing after a mistake.

use super::{
    SYNTAX,
    ast::Word,
    lexer::{self, Kind, Token},
};
use crate::{
    limits,
    source::{Findings, Source, Span},
};

pub const TYPE_KEYWORDS: [&str; 5] = ["type", "struct", "map", "enum", "set"];
pub const OTHER_KEYWORDS: [&str; 6] = ["event", "function", "scope", "option", "import", "export"];

/// A mistake that has its finding.
pub struct Reported;

pub type Parsed<T> = Result<T, Reported>;

pub struct Cursor<'a> {
    source: &'a Source,
    tokens: Vec<Token>,
    findings: &'a mut Findings,
    at: usize,
    /// The token at which the last mistake was found. One token gets one finding.
    blamed: Option<usize>,
    pub mistakes: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(source: &'a Source, tokens: Vec<Token>, findings: &'a mut Findings) -> Self {
        Self {
            source,
            tokens,
            findings,
            at: 0,
            blamed: None,
            mistakes: 0,
        }
    }

    fn token(&self, ahead: usize) -> &Token {
        &self.tokens[(self.at + ahead).min(self.tokens.len() - 1)]
    }

    pub fn kind(&self, ahead: usize) -> Kind {
        self.token(ahead).kind
    }

    pub fn text(&self, ahead: usize) -> &'a str {
        &self.source.text[self.token(ahead).span.clone()]
    }

    pub fn span(&self) -> Span {
        self.token(0).span.clone()
    }

    /// From `start` to the end of the last token taken.
    pub fn since(&self, start: &Span) -> Span {
        start.start
            ..self.tokens[self.at.saturating_sub(1)]
                .span
                .end
                .max(start.end)
    }

    pub fn advance(&mut self) {
        self.at = (self.at + 1).min(self.tokens.len() - 1);
    }

    pub fn sees(&self, symbol: char) -> bool {
        self.kind(0) == Kind::Symbol(symbol)
    }

    pub fn eat(&mut self, kind: Kind) -> bool {
        let found = self.kind(0) == kind;
        self.at += usize::from(found);
        found
    }

    pub fn eat_symbol(&mut self, symbol: char) -> bool {
        self.eat(Kind::Symbol(symbol))
    }

    pub fn expect(&mut self, symbol: char, help: &str) -> Parsed<()> {
        match self.eat_symbol(symbol) {
            true => Ok(()),
            false => Err(self.expected(&format!("`{symbol}`"), help)),
        }
    }

    /// Takes a token of one of these kinds, which are words or strings.
    pub fn word(&mut self, kinds: &[Kind], what: &str, help: &str) -> Parsed<Word> {
        let text = match self.kind(0) {
            kind if !kinds.contains(&kind) || self.starts_declaration() => {
                return Err(self.expected(what, help));
            }
            Kind::Text => lexer::contents(self.text(0)).into(),
            _ => self.text(0).into(),
        };
        let span = self.span();
        self.advance();
        Ok(Word { text, span })
    }

    pub fn expected(&mut self, what: &str, help: &str) -> Reported {
        let found = match self.kind(0) {
            Kind::End => "the end of the file".to_owned(),
            Kind::Text => "a string".to_owned(),
            _ => format!("`{}`", self.text(0)),
        };
        self.refuse(
            &self.span(),
            &format!("expected {what}, found {found}"),
            help,
        )
    }

    pub fn refuse(&mut self, span: &Span, message: &str, help: &str) -> Reported {
        self.mistakes += 1;
        if self.blamed.replace(self.at) != Some(self.at) && self.kind(0) != Kind::Bad {
            let finding = || self.source.error(span, message, help).subject(SYNTAX);
            self.findings.error(finding);
        }
        Reported
    }

    /// One level further in than `depth`.
    pub fn deeper(&mut self, depth: usize) -> Parsed<usize> {
        if depth < limits::NESTING {
            return Ok(depth + 1);
        }
        let message = format!("this is nested over {} deep", limits::NESTING);
        Err(self.refuse(&self.span(), &message, "flatten it"))
    }

    /// Whether these tokens can only be the start of a declaration, although keywords may be names.
    pub fn starts_declaration(&self) -> bool {
        let (keyword, opens) = (self.text(0), self.kind(2));
        match self.kind(1) {
            Kind::Text => keyword == "import",
            Kind::Word if keyword == "export" => opens == Kind::Word,
            Kind::Word => {
                matches!(opens, Kind::Symbol('{' | '=' | '<'))
                    && (TYPE_KEYWORDS.contains(&keyword) || OTHER_KEYWORDS.contains(&keyword))
            }
            _ => false,
        }
    }

    fn is_cut_off(&self) -> bool {
        self.kind(0) == Kind::End || self.starts_declaration()
    }

    pub fn unclosed(&mut self, open: &Span) -> Reported {
        self.refuse(open, "this `{` is never closed", "add the `}`")
    }

    /// Items between braces. One that does not parse is left out.
    pub fn braced<T>(
        &mut self,
        help: &str,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let open = self.span();
        self.expect('{', help)?;
        let mut items = Vec::new();
        while !self.eat_symbol('}') {
            if self.is_cut_off() {
                self.unclosed(&open);
                break;
            }
            let start = self.at;
            let parsed = item(self).map(|it| items.push(it));
            if self.eat_symbol(',') && parsed.is_ok() {
                continue;
            }
            if parsed.is_ok() && !self.sees('}') && !self.is_cut_off() {
                self.expected("`,` or `}`", "put a comma between entries");
                if self.starts_line() && self.kind(0) != Kind::Bad {
                    continue;
                }
            }
            self.skip_item(start);
        }
        Ok(items)
    }

    /// Items up to `close`, after the symbol that opens them.
    pub fn separated<T>(
        &mut self,
        close: char,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat_symbol(close) {
            if items.len() == limits::ARGUMENTS {
                let message = format!("this list has over {} entries", limits::ARGUMENTS);
                return Err(self.refuse(&self.span(), &message, "gather them in a struct"));
            }
            items.push(item(self)?);
            if !self.sees(close) && !self.eat_symbol(',') {
                let help = format!("put a comma between entries, and `{close}` after the last");
                return Err(self.expected(&format!("`,` or `{close}`"), &help));
            }
        }
        Ok(items)
    }

    fn starts_line(&self) -> bool {
        let gap = self.tokens[self.at - 1].span.end..self.span().start;
        self.source.text[gap].contains(['\n', '\r'])
    }

    /// Goes on to the item after the one that began at `start`, or to the end of its list.
    fn skip_item(&mut self, start: usize) {
        let reached = std::mem::replace(&mut self.at, start);
        let (mut braces, mut brackets) = (0, 0);
        while !self.is_cut_off() {
            let is_new = self.at >= reached;
            let starts_entry = self.kind(0) == Kind::Word && self.kind(1) == Kind::Symbol(':');
            match self.kind(0) {
                Kind::Word if braces == 0 && starts_entry && is_new && self.at > start => return,
                Kind::Symbol('}') if braces == 0 && is_new => return,
                Kind::Symbol(',') if braces == 0 && brackets <= 0 && self.at + 1 >= reached => {
                    return self.advance();
                }
                Kind::Symbol('{') => braces += 1,
                Kind::Symbol('}') => braces -= 1,
                Kind::Symbol('(' | '[' | '<') => brackets += 1,
                Kind::Symbol(')' | ']' | '>') => brackets -= 1,
                _ => {}
            }
            self.advance();
        }
        self.at = self.at.max(reached);
    }

    /// Goes on to the next declaration, or to the brace that closes the scope. With `whole`, it passes
    /// over declarations that are in braces.
    pub fn skip_declaration(&mut self, in_scope: bool, whole: bool) {
        let mut braces = 0;
        while self.kind(0) != Kind::End && !(self.starts_declaration() && (braces <= 0 || !whole)) {
            match self.kind(0) {
                Kind::Symbol('{') => braces += 1,
                Kind::Symbol('}') if braces == 0 && in_scope => return,
                Kind::Symbol('}') => braces -= 1,
                _ => {}
            }
            self.advance();
        }
    }
}
