use full_moon::{
    ast::{
        Block, Expression, FunctionBody, FunctionDeclaration, GenericFor, Index, LastStmt, Stmt,
        Suffix, Var, punctuated::Punctuated,
    },
    tokenizer::TokenReference,
};

use super::{DROP, ESCAPE, Lowering, Name, Sink, Source, chains::key_of, decisions::is_nil};
use crate::syntax::{bare, name_of, start_of};

impl<'a> Lowering<'a> {
    pub fn block(&mut self, block: &'a Block) {
        self.scoped(|this| this.statements(block));
    }

    fn scoped(&mut self, lower: impl FnOnce(&mut Self)) {
        let depth = self.locals.len();
        lower(self);
        self.locals.truncate(depth);
    }

    fn statements(&mut self, block: &'a Block) {
        block
            .stmts()
            .for_each(|statement| self.statement(statement));
        if let Some(LastStmt::Return(statement)) = block.last_stmt() {
            let mut to = self.add(
                self.function
                    .map_or(Sink::Export, |function| Sink::Return { function }),
            );
            for result in statement.returns() {
                self.expression(result, std::mem::replace(&mut to, ESCAPE));
            }
            self.note_return(statement);
        }
    }

    fn statement(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::LocalAssignment(local) => self.locals(local.names(), local.expressions()),
            Stmt::ConstAssignment(local) => self.locals(local.names(), local.expressions()),
            Stmt::LocalFunction(local) => self.local_function(local.name(), local.body()),
            Stmt::ConstFunction(local) => self.local_function(local.name(), local.body()),
            Stmt::FunctionDeclaration(function) => self.function_declaration(function),
            Stmt::Assignment(assignment) => {
                let mut values = assignment.expressions().iter();
                for (place, value) in assignment.variables().iter().zip(&mut values) {
                    self.assign(place, value);
                }
                values.for_each(|extra| self.test(extra));
            }
            Stmt::CompoundAssignment(assignment) => self.test(assignment.rhs()),
            Stmt::FunctionCall(call) => {
                _ = self.chain(call.prefix(), call.suffixes().collect(), DROP)
            }
            Stmt::Do(inner) => self.block(inner.block()),
            Stmt::If(choice) => {
                self.note_choice(statement);
                let others = choice
                    .else_if()
                    .into_iter()
                    .flatten()
                    .map(|it| (it.condition(), it.block()));
                for (test, block) in [(choice.condition(), choice.block())]
                    .into_iter()
                    .chain(others)
                {
                    self.test(test);
                    self.block(block);
                }
                choice
                    .else_block()
                    .into_iter()
                    .for_each(|block| self.block(block));
            }
            Stmt::GenericFor(each) => self.scoped(|this| this.generic_for(each)),
            Stmt::NumericFor(count) => self.scoped(|this| {
                [count.start(), count.end()]
                    .into_iter()
                    .chain(count.step())
                    .for_each(|it| this.test(it));
                this.declare(name_of(count.index_variable()));
                this.statements(count.block());
            }),
            Stmt::While(repeated) => {
                self.test(repeated.condition());
                self.block(repeated.block());
            }
            Stmt::Repeat(repeated) => self.scoped(|this| {
                this.statements(repeated.block());
                this.test(repeated.until());
            }),
            _ => {}
        }
    }

    fn test(&mut self, expression: &'a Expression) {
        self.expression(expression, DROP);
    }

    fn set(&mut self, variable: u32, value: &'a Expression) {
        let held = self.feed(Sink::Variable(variable), |this, to| {
            this.expression(value, to)
        });
        if !is_nil(value) {
            self.define(Source::Variable(variable), held);
        }
    }

    fn locals(
        &mut self,
        names: &'a Punctuated<TokenReference>,
        values: &'a Punctuated<Expression>,
    ) {
        let variables: Vec<_> = names
            .iter()
            .map(|name| (name_of(name), self.new_variable()))
            .collect();
        let mut values = values.iter();
        for (&(_, variable), value) in variables.iter().zip(&mut values) {
            self.is_fresh[variable as usize] =
                matches!(bare(value), Expression::TableConstructor(_));
            self.set(variable, value);
        }
        values.for_each(|extra| self.test(extra));
        self.locals.extend(variables);
    }

    fn local_function(&mut self, name: &'a TokenReference, body: &'a FunctionBody) {
        let variable = self.declare(name_of(name));
        self.named_function(variable, body);
    }

    fn named_function(&mut self, variable: u32, body: &'a FunctionBody) {
        let to = self.add(Sink::Variable(variable));
        let function = self.function(body, false, to);
        self.define(Source::Variable(variable), function);
    }

    fn function_declaration(&mut self, declaration: &'a FunctionDeclaration) {
        let method = declaration.name().method_name();
        let names: Vec<&TokenReference> = declaration.name().names().iter().chain(method).collect();
        let [first, between @ .., last] = &names[..] else {
            let variable = self.variable(names.first().map_or("", |it| name_of(it)));
            return self.named_function(variable, declaration.body());
        };
        let key = |name: &TokenReference| Name::of(name_of(name));
        let table = self.held_by(first, false);
        let to = names[1..].iter().fold(table, |table, name| {
            self.add(Sink::Store {
                key: key(name),
                table,
            })
        });
        let value = self.function(declaration.body(), method.is_some(), to);
        self.define(Source::Field(key(last)), value);
        let mut to = self.add(Sink::Write {
            name: key(last),
            at: start_of(last) as u32,
            value,
        });
        for name in between.iter().rev() {
            to = self.read(name_of(name), start_of(name), to);
        }
        self.read_variable(first, to);
    }

    fn assign(&mut self, place: &'a Var, value: &'a Expression) {
        let var = match place {
            Var::Expression(var) => var,
            Var::Name(name) => {
                let variable = self.variable(name_of(name));
                return self.set(variable, value);
            }
            _ => return,
        };
        let mut before: Vec<&Suffix> = var.suffixes().collect();
        let Some(last) = before.pop() else { return };
        let key = key_of(last);
        if let Suffix::Index(Index::Brackets { expression, .. }) = last {
            self.expression(expression, ESCAPE);
        }
        let name = key.map_or(Name::ANY, |it| Name::of(it.0));
        let table = self.holder(var.prefix(), &before, key.is_none());
        // A parent is not held by its child.
        let to = if name == Name::of("Parent") {
            DROP
        } else {
            self.add(Sink::Store { key: name, table })
        };
        let held = self.expression(value, to);
        let mut written = DROP;
        if let Some((key, at)) = key.filter(|_| !is_nil(value)) {
            self.define(Source::Field(name), held);
            self.note_signal(key, at, value);
            written = self.add(Sink::Write {
                name,
                at: at as u32,
                value: held,
            });
        }
        self.chain(var.prefix(), before, written);
    }

    fn generic_for(&mut self, each: &'a GenericFor) {
        let variables: Vec<_> = each
            .names()
            .iter()
            .map(|name| (name_of(name), self.new_variable()))
            .collect();
        let next = variables
            .get(1)
            .map_or(DROP, |it| self.add(Sink::Variable(it.1)));
        let to = self.add(Sink::ReadAny { key: DROP, next });
        for expression in each.expressions() {
            self.expression(expression, to);
        }
        self.locals.extend(variables);
        self.statements(each.block());
    }
}
