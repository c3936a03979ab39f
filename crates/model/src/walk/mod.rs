//! The walk over a syntax tree that follows instances, modules and tables through local variables.

mod binders;
mod calls;
mod effects;
mod expressions;
mod frameworks;
mod member_paths;
mod product_ids;
mod scope;
mod statements;
mod table;
mod ui;
mod value;
mod yields;

use conductor_project::Step;
use full_moon::ast::Ast;

use self::{
    scope::Scopes,
    table::Table,
    value::{Condition, PathId, TableId, Value},
};
use crate::{
    Exports, FileModel, FunctionId, InstancePath, Origin, Require, RequireId, Sides, Site, Wanted,
    directives,
};

/// No real instance path is longer, and a limit keeps the model's size linear in the file's.
const LONGEST_PATH: usize = 64;

const SCRIPT: PathId = PathId(0);
const GAME: PathId = PathId(1);
const FOREIGN: PathId = PathId(2);
const ORIGINS: [Origin; 3] = [Origin::Script, Origin::Game, Origin::Foreign];

struct Walk<'a> {
    model: FileModel,
    scopes: Scopes<'a>,
    site: Site,
    /// By [`PathId`], after the origins: the path that each extends, by what, and its length.
    paths: Vec<(PathId, Step, usize)>,
    tables: Vec<Table<'a>>,
    /// What the file's own body returns.
    returned: Vec<Value<'a>>,
    /// What its functions return.
    results: Vec<(FunctionId, Value<'a>)>,
    /// Each binding's class, where that is a table of this file.
    bound_tables: Vec<(usize, TableId)>,
    /// How many `require` calls have been passed.
    require_count: u32,
    /// A `return`, `break` or `continue` has been passed since this was last cleared.
    left_early: bool,
    /// The keys that were given a Knit signal, and where.
    signals: Vec<(&'a str, usize)>,
    /// How many table constructors enclose the walk, within the current function.
    table_depth: usize,
    /// The function that was just written in place as a table's member.
    last_member_function: Option<Value<'a>>,
}

impl FileModel {
    pub fn new(text: &str, ast: &Ast) -> Self {
        let mut walk = Walk::run(ast, Scopes::default(), 0);
        if let Some(reassigned) = walk.scopes.corrections() {
            walk = Walk::run(ast, Scopes::knowing(reassigned), walk.require_count);
        }
        let mut model = walk.finish();
        model.directives = directives::find(text);
        model.flow = crate::flow::Flow::new(text, ast);
        model.purpose = directives::purpose(text);
        model
    }
}

impl<'a> Walk<'a> {
    fn run(ast: &'a Ast, scopes: Scopes<'a>, known_requires: u32) -> Self {
        let mut walk = Self {
            model: FileModel::default(),
            scopes,
            site: Site {
                function: FunctionId::TOP,
                sides: Sides::BOTH,
                conditional: false,
                protected: false,
            },
            paths: Vec::new(),
            tables: Vec::new(),
            returned: Vec::new(),
            results: Vec::new(),
            bound_tables: Vec::new(),
            require_count: 0,
            left_early: false,
            signals: Vec::new(),
            table_depth: 0,
            last_member_function: None,
        };
        walk.model.function_count = 1;
        // A variable declared ahead may be used before its require is reached.
        walk.reserve_requires(known_requires);
        walk.block(ast.nodes());
        walk
    }

    fn reserve_requires(&mut self, count: u32) {
        let count = self.model.requires.len().max(count as usize);
        self.model.requires.resize_with(count, || Require {
            span: 0..0,
            site: self.site,
            wanted: Wanted::Dynamic,
            writes: Vec::new(),
            reads: Vec::new(),
            escapes: false,
            handed_over: false,
            reshaped: false,
        });
    }

    fn require_mut(&mut self, id: RequireId) -> &mut Require {
        &mut self.model.requires[id.0 as usize]
    }

    fn finish(mut self) -> FileModel {
        let returned = std::mem::take(&mut self.returned);
        if returned.len() > 1 {
            returned.iter().for_each(|value| self.escape(*value));
        }
        self.finish_bindings(&returned);
        for (id, table) in std::mem::take(&mut self.tables).into_iter().enumerate() {
            let registration = table.registration;
            let exports = table.finish(&mut self.model.calls);
            if let Some(index) = registration {
                self.model.registrations[index].table = exports.clone();
            }
            if returned == [Value::Table(TableId(id))] {
                self.model.exports = exports;
            }
        }
        match returned[..] {
            [Value::Module(id)] => self.model.exports = Exports::Forward(id),
            [] | [Value::Function(_) | Value::Nil | Value::Bool(_) | Value::Text(_)] => {
                self.model.exports = Exports::NoTable;
            }
            _ => {}
        }
        self.name_signals();
        let mut model = self.model;
        let per_module = model.requires.iter_mut();
        let per_module = per_module.flat_map(|require| [&mut require.reads, &mut require.writes]);
        for names in per_module.chain([&mut model.probed_children, &mut model.foreign_writes]) {
            names.sort_unstable();
            names.dedup();
        }
        model.boundaries.sort_unstable();
        model
    }

    fn extend(&mut self, path: PathId, step: Step) -> Value<'a> {
        let length = self.last_step(path).map_or(0, |last| last.2) + 1;
        if length > LONGEST_PATH {
            return Value::Unknown;
        }
        self.paths.push((path, step, length));
        Value::Instance(PathId(ORIGINS.len() + self.paths.len() - 1))
    }

    fn last_step(&self, path: PathId) -> Option<&(PathId, Step, usize)> {
        self.paths.get(path.0.checked_sub(ORIGINS.len())?)
    }

    fn path(&self, mut id: PathId) -> InstancePath {
        let mut steps = Vec::new();
        while let Some((shorter, step, _)) = self.last_step(id) {
            steps.push(step.clone());
            id = *shorter;
        }
        steps.reverse();
        let origin = ORIGINS[id.0];
        InstancePath { origin, steps }
    }

    fn boundary(&mut self, offset: usize) {
        self.model.boundaries.push(offset as u32);
    }

    /// Narrows the current site to where `condition` holds.
    fn assume(&mut self, condition: Condition) {
        self.site.sides = self.site.sides & condition.truthy;
        self.site.conditional |= !condition.understood;
    }

    fn under<T>(&mut self, condition: Condition, walk: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.site;
        self.assume(condition);
        let result = walk(self);
        self.site = outer;
        result
    }
}
