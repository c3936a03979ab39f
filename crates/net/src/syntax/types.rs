//! Parses types.

use super::{
    ast::{Kind, Member, Range, Type, TypeDeclaration, Word},
    cursor::{Cursor, Parsed, Reported},
    lexer::Kind as Token,
};
use crate::source::Span;

const STRUCT_HELP: &str = "write `{ name: Type, [\"any text\"]: Type, ..Other }`";
const MAP_HELP: &str = "write `{ [Key]: Value }`";
const MEMBERS_HELP: &str = "write `{ First, Second, \"any text\" }`";
const TAGGED_HELP: &str = "write `\"tag\" { Variant { field: Type }, Other {} }`";
const RANGE_HELP: &str = "a range is `5`, `1..`, `..9` or `1..9`";

impl Cursor<'_> {
    /// All that follows the name.
    pub fn type_declaration(&mut self, declaration: &mut TypeDeclaration) -> Parsed<()> {
        if self.eat_symbol('<') {
            declaration.parameters = self.separated('>', |this| {
                let name = this.word(&[Token::Word], "a parameter's name", "write `<A, B>`")?;
                Ok(this.undotted(name))
            })?;
        }
        let keyword = &*declaration.keyword.text;
        if !self.eat_symbol('=') && keyword != "struct" {
            self.expected("`=`", &format!("write `{keyword} Name = ...`"));
        }
        let start = self.span();
        declaration.ty = Some(if keyword == "type" || self.kind(0) == Token::Word {
            self.ty(0)?
        } else {
            let kind = self.body(keyword, 1)?;
            self.suffixes(kind, &start, 1)?
        });
        Ok(())
    }

    pub fn ty(&mut self, depth: usize) -> Parsed<Type> {
        let depth = self.deeper(depth)?;
        let start = self.span();
        let help = match self.sees('(') {
            true => "a tuple can only be the whole of `Data` or `Return`; use a struct",
            false => "write a type such as `u8`, `string(..50)`, `Name[]` or `struct { ... }`",
        };
        let name = self.word(&[Token::Word], "a type", help)?;
        let kind = match &*name.text {
            "struct" | "map" | "enum" | "set" => self.body(&name.text, depth)?,
            "Instance" if self.sees('(') && self.kind(1) == Token::Word => {
                let help = "write `Instance(Class)`";
                self.advance();
                let class = self.word(&[Token::Word], "a class", help)?;
                self.expect(')', help)?;
                Kind::Instance(self.undotted(class))
            }
            _ if self.eat_symbol('<') => {
                Kind::Named(name, self.separated('>', |this| this.ty(depth))?)
            }
            _ => Kind::Named(name, Vec::new()),
        };
        self.suffixes(kind, &start, depth)
    }

    fn body(&mut self, keyword: &str, depth: usize) -> Parsed<Kind> {
        Ok(match keyword {
            "struct" => Kind::Struct(self.fields(depth)?),
            "map" => self.map(depth)?,
            "set" => Kind::Set(self.members()?),
            _ if self.kind(0) == Token::Text => {
                let tag = self.word(&[Token::Text], "a tag", TAGGED_HELP)?;
                let variant = |this: &mut Self| {
                    Ok((this.key("a variant", TAGGED_HELP)?, this.fields(depth)?))
                };
                Kind::Tagged(tag, self.braced(TAGGED_HELP, variant)?)
            }
            _ => Kind::Enum(self.members()?),
        })
    }

    fn fields(&mut self, depth: usize) -> Parsed<Vec<Member>> {
        self.braced(STRUCT_HELP, |this| {
            if this.eat(Token::Dots) {
                return Ok(Member::Merge(this.ty(depth)?));
            }
            let name = this.key("a field", STRUCT_HELP)?;
            this.colon(STRUCT_HELP)?;
            Ok(Member::Field(name, this.ty(depth)?))
        })
    }

    fn map(&mut self, depth: usize) -> Parsed<Kind> {
        let (start, mistakes) = (self.span(), self.mistakes);
        let mut pairs = self.braced(MAP_HELP, |this| {
            this.expect('[', MAP_HELP)?;
            let key = this.ty(depth)?;
            this.expect(']', MAP_HELP)?;
            this.colon(MAP_HELP)?;
            Ok(Kind::Map(Box::new(key), Box::new(this.ty(depth)?)))
        })?;
        match pairs.pop() {
            Some(pair) if pairs.is_empty() => Ok(pair),
            _ if self.mistakes > mistakes => Err(Reported),
            _ => Err(self.refuse(
                &self.since(&start),
                "a map has one key type and one value type",
                MAP_HELP,
            )),
        }
    }

    fn members(&mut self) -> Parsed<Vec<Word>> {
        self.braced(MEMBERS_HELP, |this| {
            this.word(&[Token::Word, Token::Text], "a name", MEMBERS_HELP)
        })
    }

    /// `name` or `["any text"]`.
    fn key(&mut self, what: &str, help: &str) -> Parsed<Word> {
        if !self.eat_symbol('[') {
            return self.word(&[Token::Word], what, help);
        }
        let name = self.word(&[Token::Text], "a string", help)?;
        self.expect(']', help)?;
        Ok(name)
    }

    /// Blink's manual also writes `=` here.
    pub fn colon(&mut self, help: &str) -> Parsed<()> {
        match self.eat_symbol('=') {
            true => Ok(()),
            false => self.expect(':', help),
        }
    }

    fn suffixes(&mut self, mut kind: Kind, start: &Span, mut depth: usize) -> Parsed<Type> {
        loop {
            let ty = Type {
                kind,
                span: self.since(start),
            };
            let opens_array = self.sees('[') && self.kind(1) != Token::Text;
            if !opens_array && !self.sees('(') && !self.sees('?') {
                return Ok(ty);
            }
            depth = self.deeper(depth)?;
            let (ty, open, symbol) = (Box::new(ty), self.span(), self.text(0));
            self.advance();
            kind = match symbol {
                "?" => Kind::Optional(ty),
                "(" => Kind::Ranged(ty, self.range(&open, ')')?),
                _ if self.eat_symbol(']') => Kind::Array(ty, None),
                _ => Kind::Array(ty, Some(self.range(&open, ']')?)),
            };
        }
    }

    fn range(&mut self, open: &Span, close: char) -> Parsed<Range> {
        let min = self.number();
        let max = if self.eat(Token::Dots) {
            self.number()
        } else {
            min
        };
        if min.or(max).is_none() {
            return Err(self.expected("a number", RANGE_HELP));
        }
        self.expect(close, RANGE_HELP)?;
        Ok(Range {
            min,
            max,
            span: self.since(open),
        })
    }

    fn number(&mut self) -> Option<f64> {
        let Token::Number(number) = self.kind(0) else {
            return None;
        };
        self.advance();
        Some(number)
    }
}
