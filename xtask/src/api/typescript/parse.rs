//! Reads declarations from tree-sitter's syntax tree.

use anyhow::{Context, Result, bail};
use tree_sitter::{Node, Parser};

use super::{Declarations, Doc, Field, Function, Generics, Parameter, Type};

impl Declarations {
    /// Adds the declarations in `source`.
    pub fn read(&mut self, source: &str) -> Result<()> {
        let mut parser = Parser::new();
        parser.set_language(&tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into())?;
        let tree = parser.parse(source, None).context("the parser gave up")?;
        let mut node = tree.root_node();
        if node.has_error() {
            while let Some(child) = children(node).into_iter().find(Node::has_error) {
                node = child;
            }
            bail!("cannot parse line {}", node.start_position().row + 1);
        }
        Source(source).block(node, self);
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Source<'a>(&'a str);

impl<'a> Source<'a> {
    fn text(self, node: Node) -> &'a str {
        &self.0[node.byte_range()]
    }

    fn name(self, node: Node) -> String {
        let name = node.child_by_field_name("name");
        name.map_or("new", |it| self.text(it).trim_matches('"'))
            .into()
    }

    /// The children of `node`, each with the comment before it.
    fn documented(self, node: Node) -> Vec<(Node, Doc)> {
        let mut doc = Doc::default();
        let mut documented = Vec::new();
        for child in node.named_children(&mut node.walk()) {
            if child.kind() == "comment" {
                doc = Doc::parse(self.text(child));
            } else {
                documented.push((child, std::mem::take(&mut doc)));
            }
        }
        documented
    }

    fn block(self, node: Node, into: &mut Declarations) {
        for (statement, doc) in self.documented(node) {
            self.statement(statement, doc, into);
        }
    }

    fn statement(self, node: Node, doc: Doc, into: &mut Declarations) {
        let child = |field| node.child_by_field_name(field);
        match node.kind() {
            "ambient_declaration"
            | "export_statement"
            | "expression_statement"
            | "lexical_declaration" => {
                for inner in children(node) {
                    self.statement(inner, doc.clone(), into);
                }
            }
            "internal_module" => {
                if let Some(body) = child("body") {
                    self.block(body, into.namespaces.entry(self.name(node)).or_default());
                }
            }
            "interface_declaration" => {
                let interface = into.interfaces.entry(self.name(node)).or_default();
                interface.doc = doc;
                interface.generics = self.generics(node);
                let mut parts = children(node).into_iter();
                if let Some(clause) = parts.find(|it| it.kind() == "extends_type_clause")
                    && let Type::Named(name, _) = self.ty(clause.child_by_field_name("type"))
                {
                    interface.extends = Some(name);
                }
                let members = child("body").into_iter().flat_map(|it| self.documented(it));
                let fields = members.filter_map(|(member, doc)| self.field(member, doc));
                interface.fields.extend(fields);
            }
            "type_alias_declaration" => {
                into.aliases
                    .insert(self.name(node), self.ty(child("value")));
            }
            _ => into.values.extend(self.field(node, doc)),
        }
    }

    fn field(self, node: Node, doc: Doc) -> Option<Field> {
        let has = |token| node.children(&mut node.walk()).any(|it| it.kind() == token);
        let declared = || self.ty(node.child_by_field_name("type"));
        let (ty, read_only) = match node.kind() {
            "variable_declarator" => (declared(), true),
            "property_signature" if has("?") => (declared().or_undefined(), has("readonly")),
            "property_signature" => (declared(), has("readonly")),
            "method_signature" if has("get") => (self.function(node).returns, true),
            "method_signature" if has("set") => (self.function(node).parameters.pop()?.ty, false),
            "method_signature" | "function_signature" | "construct_signature" => {
                (Type::Function(self.function(node)), false)
            }
            _ => return None,
        };
        Some(Field {
            name: self.name(node),
            doc,
            read_only,
            ty,
        })
    }

    fn generics(self, node: Node) -> Generics {
        let list = node.child_by_field_name("type_parameters");
        let parameters = list.into_iter().flat_map(children);
        parameters
            .map(|it| (self.name(it), self.ty(it.child_by_field_name("constraint"))))
            .collect()
    }

    fn function(self, node: Node) -> Box<Function> {
        let child = |field| node.child_by_field_name(field);
        let mut function = Function {
            generics: self.generics(node),
            is_method: false,
            parameters: Vec::new(),
            returns: self.ty(child("return_type").or(child("type"))),
        };
        for parameter in child("parameters").into_iter().flat_map(children) {
            let pattern = parameter.child_by_field_name("pattern");
            let name = pattern.map_or("_", |it| self.text(it));
            let mut ty = self.ty(parameter.child_by_field_name("type"));
            if name == "this" {
                function.is_method = !matches!(ty, Type::Named(name, _) if name == "void");
                continue;
            }
            if parameter.kind() == "optional_parameter" {
                ty = ty.or_undefined();
            }
            function.parameters.push(Parameter {
                name: name.trim_start_matches("...").into(),
                is_rest: name.starts_with("..."),
                ty,
            });
        }
        Box::new(function)
    }

    fn ty(self, node: Option<Node>) -> Type {
        let Some(node) = node else {
            return Type::Opaque;
        };
        let first = children(node).first().copied();
        let each = |list| children(list).into_iter().map(|it| self.ty(Some(it)));
        match node.kind() {
            "type_annotation" | "parenthesized_type" | "readonly_type" | "constraint" => {
                self.ty(first)
            }
            "predefined_type" | "type_identifier" | "nested_type_identifier" => {
                Type::named(self.text(node))
            }
            "generic_type" => {
                let arguments = node.child_by_field_name("type_arguments");
                Type::Named(
                    self.name(node),
                    arguments.into_iter().flat_map(each).collect(),
                )
            }
            "array_type" => Type::Named("Array".into(), vec![self.ty(first)]),
            "literal_type" => match first.map(|it| it.kind()) {
                Some("true" | "false") => Type::named("boolean"),
                Some("number" | "unary_expression") => Type::Number(self.text(node).into()),
                Some(kind) => Type::named(kind),
                None => Type::Opaque,
            },
            "index_type_query" => Type::named("string"),
            "type_predicate_annotation" => Type::named("boolean"),
            "union_type" => Type::Union(each(node).collect()),
            "tuple_type" => Type::Tuple(each(node).collect()),
            "required_parameter" => self.ty(node.child_by_field_name("type")),
            "optional_parameter" => self.ty(node.child_by_field_name("type")).or_undefined(),
            "optional_type" => self.ty(first).or_undefined(),
            "function_type" => Type::Function(self.function(node)),
            "constructor_type" => Type::Constructor(self.function(node)),
            "object_type" => Type::Object,
            "lookup_type" => Type::Lookup(first.map_or("", |it| self.text(it)).into()),
            _ => Type::Opaque,
        }
    }
}

fn children(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk())
        .filter(|child| child.kind() != "comment")
        .collect()
}
