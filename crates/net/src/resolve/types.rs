//! Resolves references, and the types that are made of others.

use std::sync::Arc;

use conductor_diagnostic::{counted, nearest};
use rustc_hash::FxHashMap;

use super::{
    Resolver, every,
    graph::{Fault, Graph},
    primitives,
    scopes::{Meaning, Space},
};
use crate::{
    ClassUse, limits,
    model::{Field, Reference, Type, TypeId, Variant},
    source::Span,
    syntax::ast::{self, Kind, Member, Word},
};

const SUGGESTIONS: usize = 100;

impl Resolver<'_> {
    pub fn ty(&mut self, written: &ast::Type) -> Option<TypeId> {
        let span = &written.span;
        let ty = match &written.kind {
            Kind::Named(name, arguments) if primitives::NAMES.contains(&&*name.text) => {
                self.primitive(name, arguments)?
            }
            Kind::Named(name, arguments) => return self.reference(name, arguments, span),
            Kind::Instance(class) => {
                let (name, location) = (class.text.clone(), self.source.locate(&class.span));
                self.all.classes.push(ClassUse {
                    name: name.clone(),
                    location,
                });
                Type::Instance {
                    class: Some(name).filter(|it| &**it != "Instance"),
                }
            }
            Kind::Struct(members) => Type::Struct(self.fields(members, None)?),
            Kind::Map(key, value) => {
                let (key, value) = (self.ty(key), self.ty(value));
                Type::Map {
                    key: key?,
                    value: value?,
                    length: None,
                }
            }
            Kind::Set(flags) => Type::Set(self.names(flags, "flag")?),
            Kind::Enum(members) => {
                self.count_members(members.len(), span)?;
                Type::Enum(self.names(members, "member")?)
            }
            Kind::Tagged(tag, variants) => self.tagged(tag, variants, span)?,
            Kind::Ranged(inner, range) => {
                let inner = self.ty(inner)?;
                self.ranged(inner, range)?
            }
            Kind::Optional(inner) => Type::Optional(self.ty(inner)?),
            Kind::Array(item, range) => {
                let item = self.ty(item);
                let length = match range {
                    Some(range) => Some(self.length(range, limits::ITEMS)?),
                    None => None,
                };
                Type::Array {
                    item: item?,
                    length,
                }
            }
        };
        self.built(span, |graph| graph.add(ty))
    }

    /// Reports at `span` why the graph could not do something.
    pub fn built<T>(
        &mut self,
        span: &Span,
        build: impl FnOnce(&mut Graph) -> Result<T, Fault>,
    ) -> Option<T> {
        if self.all.graph.is_full() {
            return None;
        }
        let (message, help) = match build(&mut self.all.graph) {
            Ok(built) => return Some(built),
            Err(Fault::TooDeep) => (
                format!(
                    "this type is nested over {} deep, counting the types that it names",
                    limits::NESTING
                ),
                "flatten it",
            ),
            Err(Fault::TooLarge) => (
                format!(
                    "with generics and merges written out, the schema passes {} parts here",
                    limits::PARTS
                ),
                "use fewer distinct instances of generics, or split the schema",
            ),
            Err(Fault::OptionalInMap) => (
                "the key and the value of a map cannot be optional".to_owned(),
                "remove the `?`: a key with no value is simply not in the map",
            ),
        };
        self.refuse(span, message, help)
    }

    fn reference(&mut self, name: &Word, arguments: &[ast::Type], span: &Span) -> Option<TypeId> {
        let given = arguments.len();
        let arguments = every(arguments.iter().map(|it| self.ty(it)));
        let parameter = self.parameters.iter().position(|it| it.text == name.text);
        let declaration = match parameter {
            Some(_) => None,
            None => Some(self.find_declaration(name)?),
        };
        let wanted = declaration.map_or(0, |it| self.all.schema.declarations[it].parameters.len());
        if given != wanted {
            let message = format!(
                "`{}` takes {}, but has {given}",
                name.text,
                counted(wanted, "type argument")
            );
            let help = match wanted {
                0 => format!("write `{}` alone", name.text),
                _ => format!(
                    "write `{}<{}>`, with your types",
                    name.text,
                    vec!["u8"; wanted].join(", ")
                ),
            };
            return self.refuse(span, message, help);
        }
        let arguments = arguments?;
        self.built(span, |graph| match declaration {
            Some(declaration) => graph.instance(Reference {
                declaration,
                arguments,
            }),
            None => graph.add(Type::Parameter(parameter.unwrap_or_default())),
        })
    }

    fn find_declaration(&mut self, name: &Word) -> Option<usize> {
        let (part, scope, space) = match self.all.scopes.find_type(self.scope, &name.text) {
            Ok(Meaning::Type(declaration)) => return Some(declaration),
            Ok(_) => return None,
            Err(missing) => missing,
        };
        let (scopes, source) = (&self.all.scopes, self.source);
        // Each suggestion costs a look at every name.
        let suggests = self.all.findings.errors() < SUGGESTIONS;
        self.all.findings.error(|| {
            let parameters = self.parameters.iter().map(|it| &*it.text);
            let known = scopes
                .names(scope, space)
                .chain(parameters)
                .chain(primitives::NAMES);
            let help = match (
                primitives::advice(part),
                nearest(part, known.take_while(|_| suggests)),
            ) {
                (Some(advice), _) => advice.to_owned(),
                (_, Some(near)) => format!("did you mean `{near}`?"),
                _ => {
                    "declare or import it above this line; a type cannot refer to itself".to_owned()
                }
            };
            let what = if space == Space::Types {
                "type"
            } else {
                "scope"
            };
            let within = match part.len() < name.text.len() {
                true => format!(" for `{}`", name.text),
                false => String::new(),
            };
            source.error(
                &name.span,
                format!("there is no {what} `{part}`{within}"),
                help,
            )
        });
        None
    }

    fn fields(&mut self, members: &[Member], tag: Option<&Word>) -> Option<Arc<[Field]>> {
        let mut named: Vec<(Word, Option<TypeId>)> = Vec::new();
        let mut is_whole = true;
        for member in members {
            match member {
                Member::Field(name, ty) => named.push((name.clone(), self.ty(ty))),
                Member::Merge(other) => match self.merged(other) {
                    Some(fields) => named.extend(fields.iter().map(|field| {
                        (
                            Word {
                                text: field.name.clone(),
                                span: other.span.clone(),
                            },
                            Some(field.ty),
                        )
                    })),
                    None => is_whole = false,
                },
            }
        }
        self.distinct(named.iter().map(|(name, _)| name), "field")?;
        if let Some((name, _)) = named
            .iter()
            .find(|(name, _)| tag.is_some_and(|tag| tag.text == name.text))
        {
            let message = format!(
                "`{}` is the tag of this enum, so it cannot be a field",
                name.text
            );
            return self.refuse(&name.span, message, "rename the field or the tag");
        }
        let fields = named.into_iter().map(|(name, ty)| {
            Some(Field {
                name: name.text,
                ty: ty?,
            })
        });
        fields.collect::<Option<_>>().filter(|_| is_whole)
    }

    fn merged(&mut self, other: &ast::Type) -> Option<Arc<[Field]>> {
        let id = self.ty(other)?;
        let Type::Struct(fields) = self.all.graph.types[id].clone() else {
            return self.refuse(
                &other.span,
                "only a struct can be merged",
                "make this a field, with a name",
            );
        };
        self.built(&other.span, |graph| graph.spend(fields.len()))?;
        Some(fields)
    }

    fn tagged(
        &mut self,
        tag: &Word,
        variants: &[(Word, Vec<Member>)],
        span: &Span,
    ) -> Option<Type> {
        self.count_members(variants.len(), span)?;
        let distinct = self.distinct(variants.iter().map(|(name, _)| name), "variant");
        let variants = every(variants.iter().map(|(name, members)| {
            Some(Variant {
                name: name.text.clone(),
                fields: self.fields(members, Some(tag))?,
            })
        }));
        distinct?;
        Some(Type::Tagged {
            tag: tag.text.clone(),
            variants: variants?.into(),
        })
    }

    fn count_members(&mut self, count: usize, span: &Span) -> Option<()> {
        match count {
            0 => self.lack(
                span,
                "this enum is empty, so no value can be sent",
                "give it a member",
            ),
            1..=limits::ENUM_MEMBERS => Some(()),
            _ => self.refuse(
                span,
                format!("this enum has over {} members", limits::ENUM_MEMBERS),
                "send a string",
            ),
        }
    }

    fn names(&mut self, words: &[Word], what: &str) -> Option<Arc<[String]>> {
        self.distinct(words.iter(), what)?;
        Some(words.iter().map(|it| it.text.to_string()).collect())
    }

    pub fn distinct<'w>(
        &mut self,
        words: impl Iterator<Item = &'w Word>,
        what: &str,
    ) -> Option<()> {
        let mut seen = FxHashMap::default();
        let mut result = Some(());
        for word in words {
            if let Some(earlier) = seen.insert(&word.text, &word.span) {
                result = self.report(|source| {
                    let message = format!("the {what} `{}` is here twice", word.text);
                    let finding = source.error(&word.span, message, "remove or rename one of them");
                    finding.related(source.locate(earlier), "the other is here")
                });
            }
        }
        result
    }
}
