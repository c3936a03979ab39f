//! Parses options, imports, scopes, events, functions and the heads of types.

use conductor_diagnostic::nearest;

use super::{
    ast::{Body, Declaration, Entry, File, TypeDeclaration, Value, Word},
    cursor::{Cursor, OTHER_KEYWORDS, Parsed, TYPE_KEYWORDS},
    lexer::Kind,
};
use crate::source::Span;

const OPTION_HELP: &str = "write `option Name = value`";
const ENTRY_HELP: &str = "write `{ Key: value, Key: value }`";

impl Cursor<'_> {
    pub fn file(mut self) -> File {
        let mut options = Vec::new();
        let declarations = self.declarations(0, &mut options);
        File {
            options,
            declarations,
        }
    }

    /// Up to the end of the file, or of the scope.
    fn declarations(&mut self, depth: usize, options: &mut Vec<Entry>) -> Vec<Declaration> {
        let mut all = Vec::new();
        let in_scope = depth > 0;
        while self.kind(0) != Kind::End && !(in_scope && self.sees('}')) {
            let parsed = if self.text(0) == "option" {
                if in_scope || !all.is_empty() {
                    let message = "an option must come before all declarations";
                    self.refuse(&self.span(), message, "move it to the top of the file");
                }
                self.option(options)
            } else {
                self.declaration(depth, options, &mut all)
            };
            if parsed.is_err() {
                self.skip_declaration(in_scope, false);
            }
        }
        all
    }

    fn option(&mut self, options: &mut Vec<Entry>) -> Parsed<()> {
        self.advance();
        let key = self.word(&[Kind::Word], "an option's name", OPTION_HELP)?;
        let assigned = self.expect('=', OPTION_HELP);
        let start = self.span();
        let (value, result) = match assigned.and_then(|()| self.value()) {
            Ok(value) => (value, Ok(())),
            Err(mistake) => (Value::Broken, Err(mistake)),
        };
        options.push(Entry {
            key,
            value,
            span: self.since(&start),
        });
        result
    }

    /// Once it has a name it joins `all` even if the rest fails, so that its uses are no errors.
    fn declaration(
        &mut self,
        depth: usize,
        options: &mut Vec<Entry>,
        all: &mut Vec<Declaration>,
    ) -> Parsed<()> {
        let mistakes = self.mistakes;
        let export = (self.text(0) == "export").then(|| self.span());
        if export.is_some() {
            self.advance();
        }
        let keyword = self.keyword(&export)?;
        let name = self.name(&keyword)?;
        let mut body = match &*keyword.text {
            "import" => Body::Import { alias: None },
            "scope" => Body::Scope(Vec::new()),
            "event" => Body::Event(Vec::new()),
            "function" => Body::Function(Vec::new()),
            _ => Body::Type(TypeDeclaration {
                keyword,
                export,
                parameters: Vec::new(),
                ty: None,
            }),
        };
        let result = match &mut body {
            Body::Import { alias } => self.alias().map(|it| *alias = it),
            Body::Scope(inner) => self.scope(depth, options).map(|it| *inner = it),
            Body::Event(entries) | Body::Function(entries) => {
                self.entries().map(|it| *entries = it)
            }
            Body::Type(declaration) => self.type_declaration(declaration),
        };
        all.push(Declaration {
            name,
            body,
            damaged: self.mistakes > mistakes,
        });
        result
    }

    /// Always takes a token.
    fn keyword(&mut self, export: &Option<Span>) -> Parsed<Word> {
        let (text, span) = (self.text(0), self.span());
        let is_type = TYPE_KEYWORDS.contains(&text);
        if !is_type && !["event", "function", "scope", "import"].contains(&text) {
            let help = match nearest(text, TYPE_KEYWORDS.into_iter().chain(OTHER_KEYWORDS)) {
                Some(near) => format!("did you mean `{near}`?"),
                None if text == "}" => "remove it: nothing is open here".to_owned(),
                None => "start with event, function, scope, import, type, struct, map, enum or set"
                    .to_owned(),
            };
            let mistake = self.expected("a declaration", &help);
            self.advance();
            return Err(mistake);
        }
        if let Some(export) = export.as_ref().filter(|_| !is_type) {
            self.refuse(export, "only a type can be exported", "remove `export`");
        }
        self.advance();
        Ok(Word {
            text: text.into(),
            span,
        })
    }

    fn name(&mut self, keyword: &Word) -> Parsed<Word> {
        if &*keyword.text == "import" {
            return self.word(
                &[Kind::Text],
                "a path in quotes",
                "write `import \"./File\"`",
            );
        }
        let help = format!("write a name after `{}`", keyword.text);
        let name = self.word(&[Kind::Word], "a name", &help)?;
        Ok(self.undotted(name))
    }

    pub fn undotted(&mut self, name: Word) -> Word {
        if name.text.contains('.') {
            let help = "to group declarations, put them in a `scope`";
            self.refuse(&name.span, "a name cannot hold a dot", help);
        }
        name
    }

    fn alias(&mut self) -> Parsed<Option<Word>> {
        if self.text(0) != "as" {
            return Ok(None);
        }
        self.advance();
        let name = self.word(&[Kind::Word, Kind::Text], "a name", "write `as Name`")?;
        Ok(Some(self.undotted(name)))
    }

    fn scope(&mut self, depth: usize, options: &mut Vec<Entry>) -> Parsed<Vec<Declaration>> {
        let depth = self
            .deeper(depth)
            .inspect_err(|_| self.skip_declaration(true, true))?;
        let open = self.span();
        self.expect('{', "write `scope Name { ... }`")?;
        let inner = self.declarations(depth, options);
        if !self.eat_symbol('}') {
            self.unclosed(&open);
        }
        Ok(inner)
    }

    fn entries(&mut self) -> Parsed<Vec<Entry>> {
        if self.sees('=') {
            let help =
                "remove the `=`: Conductor reads the language of Blink 0.18, not of Blink 1.0";
            self.expected("`{`", help);
            self.advance();
        }
        self.braced(ENTRY_HELP, |this| {
            let key = this.word(&[Kind::Word], "a key", ENTRY_HELP)?;
            this.colon(ENTRY_HELP)?;
            let start = this.span();
            let value = this.value()?;
            Ok(Entry {
                key,
                value,
                span: this.since(&start),
            })
        })
    }

    fn value(&mut self) -> Parsed<Value> {
        match self.kind(0) {
            Kind::Number(number) => {
                self.advance();
                Ok(Value::Number(number))
            }
            Kind::Symbol('(') => self.tuple(),
            Kind::Word if !self.starts_declaration() => Ok(Value::Type(self.ty(0)?)),
            _ => {
                let help = "write a word, a type, a number, or a string in quotes";
                Ok(Value::Text(self.word(&[Kind::Text], "a value", help)?.text))
            }
        }
    }

    fn tuple(&mut self) -> Parsed<Value> {
        self.advance();
        let types = self.separated(')', |this| {
            if this.kind(1) == Kind::Symbol(':') {
                this.refuse(
                    &this.span(),
                    "the parts of a tuple have no names",
                    "remove the name, or use a struct",
                );
                this.advance();
                this.advance();
            }
            this.ty(0)
        })?;
        if self.sees('[') || self.sees('?') {
            let message = "a tuple cannot be optional, or the item of an array";
            return Err(self.refuse(&self.span(), message, "use a struct"));
        }
        Ok(Value::Tuple(types))
    }
}
