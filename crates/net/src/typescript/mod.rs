//! The `.d.ts` file that describes a module to roblox-ts.

mod names;
mod types;

use std::fmt::Write;

use self::types::Printer;
use crate::{
    api::{self, Member, Target},
    model::{Item, Schema},
};

pub use names::is_identifier;

pub fn declarations(schema: &Schema, target: Target, header: &str) -> String {
    let printer = Printer::new(schema);
    let mut out = format!("{header}\n");
    // Types are declared flat, under their Luau names, where no namespace can hide one from another.
    for declaration in &schema.declarations {
        let (name, parameters) = (
            names::safe(&declaration.type_name),
            names::parameters(declaration),
        );
        let body = printer.within(declaration).ty(declaration.body);
        let _ = writeln!(out, "export type {name}{parameters} = {body};");
    }
    let mut writer = Writer {
        schema,
        printer,
        out,
        depth: 0,
    };
    writer.members(&api::members(schema, target), &schema.items);
    writer.out
}

struct Writer<'a> {
    schema: &'a Schema,
    printer: Printer<'a>,
    out: String,
    depth: usize,
}

impl Writer<'_> {
    fn line(&mut self, text: &str) {
        let _ = writeln!(self.out, "{}{text}", "\t".repeat(self.depth));
    }

    fn members(&mut self, members: &[Member], items: &[Item]) {
        let mut scopes = items.iter().filter_map(|item| match item {
            Item::Scope { items, .. } => Some(items.as_slice()),
            _ => None,
        });
        for member in members {
            match member {
                Member::Method(method) => {
                    let signature = self.printer.signature(&method.signature);
                    self.line(&format!(
                        "export declare const {}: {signature};",
                        method.name
                    ));
                }
                Member::Object { name, methods, .. } => {
                    self.block("const", name, ": {", "};", |this| {
                        for method in methods {
                            let signature = this.printer.signature(&method.signature);
                            this.line(&format!("{}: {signature};", method.name));
                        }
                    })
                }
                Member::Scope { name, members } => {
                    self.block("namespace", name, " {", "}", |this| {
                        let items = scopes.next().unwrap_or_default();
                        this.aliases(items);
                        this.members(members, items);
                    })
                }
            }
        }
    }

    /// A scope's types, under their own names.
    fn aliases(&mut self, items: &[Item]) {
        for item in items {
            if let Item::Declaration(index) = item {
                let declaration = &self.schema.declarations[*index];
                let (name, flat) = (
                    names::safe(declaration.name.last()),
                    names::safe(&declaration.type_name),
                );
                let parameters = names::parameters(declaration);
                self.line(&format!(
                    "export type {name}{parameters} = {flat}{parameters};"
                ));
            }
        }
    }

    /// A reserved word cannot be declared, but something else can be exported as it.
    fn block(
        &mut self,
        kind: &str,
        name: &str,
        open: &str,
        close: &str,
        body: impl FnOnce(&mut Self),
    ) {
        let safe = names::safe(name);
        let export = if safe == name { "export " } else { "" };
        let declare = if self.depth == 0 { "declare " } else { "" };
        if self.depth == 0 {
            self.line("");
        }
        self.line(&format!("{export}{declare}{kind} {safe}{open}"));
        self.depth += 1;
        body(self);
        self.depth -= 1;
        self.line(close);
        if safe != name {
            self.line(&format!("export {{ {safe} as {name} }};"));
        }
    }
}
