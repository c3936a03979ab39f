//! Walks a scope's declarations, and gives each its name.

use super::{
    Resolver, primitives,
    scopes::{Meaning, Space, Symbol},
};
use crate::{
    api::Verb,
    limits,
    model::{Declaration, Item, Name, Reference, Type, TypeId},
    syntax::ast::{self, Body, TypeDeclaration, Word},
};

impl Resolver<'_> {
    pub fn declarations(&mut self, declarations: &[ast::Declaration]) -> Vec<Item> {
        let mut items = Vec::new();
        for declaration in declarations {
            if self.all.graph.is_full() {
                break;
            }
            self.damaged = declaration.damaged;
            let word = &declaration.name;
            items.extend(match &declaration.body {
                Body::Import { alias } => self.import(word, alias.as_ref()),
                Body::Scope(inner) => self.inner_scope(word, inner),
                Body::Event(entries) => self.event(word, entries),
                Body::Function(entries) => self.function(word, entries),
                Body::Type(declaration) => self.declared_type(word, declaration),
            });
        }
        items
    }

    fn inner_scope(&mut self, word: &Word, inner: &[ast::Declaration]) -> Option<Item> {
        let name = self.name(word)?;
        let outer = self.scope;
        let scope = self.all.scopes.open(name.path.clone(), Some(outer));
        let defined = self.define(Space::Members, word, Meaning::Scope(scope));
        self.scope = scope;
        let items = self.declarations(inner);
        self.scope = outer;
        defined.map(|()| Item::Scope { name, items })
    }

    pub fn name(&mut self, word: &Word) -> Option<Name> {
        let mut path = self.all.scopes.path(self.scope).to_vec();
        if path.len() > limits::NESTING {
            let message = format!("scopes and imports nest over {} deep here", limits::NESTING);
            return self.refuse(&word.span, message, "flatten them");
        }
        path.push(word.text.to_string());
        let parts = path.iter().map(|part| 1 + part.len() / 32).sum();
        self.built(&word.span, |graph| graph.spend(parts))?;
        Some(Name {
            path,
            location: self.source.locate(&word.span),
        })
    }

    pub fn define(&mut self, space: Space, word: &Word, meaning: Meaning) -> Option<()> {
        let name = &word.text;
        if let Some(earlier) = self.all.scopes.visible(self.scope, space, name) {
            let earlier = earlier.location.clone();
            let help = "rename one of them; a scope cannot reuse a name from around it either";
            return self.report(|source| {
                let finding = source.error(&word.span, format!("`{name}` is declared twice"), help);
                finding.related(earlier, "it is first declared here")
            });
        }
        let symbol = Symbol {
            meaning,
            location: self.source.locate(&word.span),
        };
        self.all
            .scopes
            .define(self.scope, space, name.clone(), symbol);
        if primitives::NAMES.contains(&&**name) {
            return self.refuse(
                &word.span,
                format!("`{name}` is a built-in type"),
                "choose another name",
            );
        }
        self.claim_key(word, space)
    }

    /// Refuses a name that the module's table would hold twice.
    fn claim_key(&mut self, word: &Word, space: Space) -> Option<()> {
        let (name, all) = (&*word.text, &*self.all);
        let is_export = matches!(
            all.scopes.own(self.scope, Space::Types, name).map(|it| it.meaning),
            Some(Meaning::Type(index)) if all.schema.declarations[index].export.is_some()
        );
        let is_member = all.scopes.own(self.scope, Space::Members, name).is_some();
        let methods =
            [Verb::StepReplication, Verb::OnRefused].map(|it| it.name(all.settings.options.casing));
        let is_method = all.scopes.path(self.scope).is_empty() && methods.contains(&name);
        let message = if is_export && is_member {
            format!("`{name}` is both an export and an event, a function or a scope")
        } else if name == "StepReplication" || (is_method && (is_export || space == Space::Members))
        {
            format!("`{name}` is reserved for a function of the generated modules")
        } else {
            return Some(());
        };
        self.refuse(&word.span, message, "choose another name")
    }

    fn declared_type(&mut self, word: &Word, declaration: &TypeDeclaration) -> Option<Item> {
        self.parameters.clone_from(&declaration.parameters);
        let index = self.add_declaration(word, declaration);
        self.parameters.clear();
        let meaning = index
            .filter(|_| !self.damaged)
            .map_or(Meaning::Broken, Meaning::Type);
        self.define(Space::Types, word, meaning)?;
        index.map(Item::Declaration)
    }

    fn add_declaration(&mut self, word: &Word, declaration: &TypeDeclaration) -> Option<usize> {
        let TypeDeclaration {
            keyword,
            export,
            parameters,
            ty,
        } = declaration;
        let distinct = self.distinct(parameters.iter(), "parameter");
        let written = ty.as_ref()?;
        let body = self.ty(written)?;
        self.match_kind(keyword, written, body)?;
        distinct?;
        let name = self.name(word)?;
        let index = self.all.schema.declarations.len();
        self.all.graph.declare(body);
        self.all.schema.declarations.push(Declaration {
            name,
            type_name: String::new(),
            parameters: parameters.iter().map(|it| it.text.to_string()).collect(),
            body,
            export: None,
        });
        self.all.schema.declarations[index].export = match export {
            None => None,
            Some(span) if !parameters.is_empty() => {
                let help = "export a declaration that fills it in, such as `export type B = A<u8>`";
                self.refuse(span, "a generic type cannot be exported", help)
            }
            Some(span) if self.all.graph.measure(body).has_reference => {
                let message = format!(
                    "`{}` gets no `Read` or `Write`: a buffer cannot hold its Instance or `unknown`",
                    word.text
                );
                let help = "remove `export`, or store a name or an id in its place";
                self.all
                    .findings
                    .warning(|| self.source.warning(span, message, help));
                None
            }
            Some(span) => {
                let reference = Reference {
                    declaration: index,
                    arguments: Vec::new(),
                };
                self.built(span, |graph| graph.instance(reference))
            }
        };
        Some(index)
    }

    /// `type` can name anything, but `map A = B` needs `B` to be a map.
    fn match_kind(&mut self, keyword: &Word, written: &ast::Type, mut body: TypeId) -> Option<()> {
        let types = &self.all.graph.types;
        while let Type::Optional(inner) | Type::Array { item: inner, .. } = types[body] {
            body = inner;
        }
        match (&*keyword.text, &types[body]) {
            ("type", _)
            | ("struct", Type::Struct(_))
            | ("map", Type::Map { .. })
            | ("set", Type::Set(_))
            | ("enum", Type::Enum(_) | Type::Tagged { .. }) => Some(()),
            (keyword, _) => {
                let article = if keyword == "enum" { "an" } else { "a" };
                let help = format!("write `type` in place of `{keyword}`");
                self.refuse(
                    &written.span,
                    format!("this is not {article} {keyword}"),
                    help,
                )
            }
        }
    }
}
