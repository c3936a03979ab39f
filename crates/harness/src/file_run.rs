//! One spec file: loading it, and then running its tests and hooks in TestEZ's order.

use std::{rc::Rc, time::Instant};

use conductor_engine::{Owner, ScriptError};
use conductor_project::{NodeId, Tree};
use mlua::{Function, Table, Value};

use crate::{
    Line, Status, TestResult,
    context::Context,
    driver::Driver,
    ledger::Ledger,
    plan::{Block, Hook, Modifier, Session},
};

/// The virtual seconds that the threads which tests leave behind get, to show an error.
const AFTERMATH: f64 = 10.0;

/// TestEZ sets this in `_G`, and libraries look for it.
const RUNNING_FLAG: &str = "__TESTEZ_RUNNING_TEST__";

/// Which tests run.
#[derive(Clone, Copy)]
pub struct Selection<'a> {
    /// Each is in lower case. A test is left out unless its file and name hold one of them.
    pub filters: &'a [String],
    /// Some test in some file is focused, so the others are skipped.
    pub only_focused: bool,
}

impl Selection<'_> {
    pub fn admits(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        self.filters.is_empty() || self.filters.iter().any(|it| name.contains(it))
    }
}

pub struct FileRun<'a> {
    driver: &'a Driver,
    path: &'a str,
    session: Rc<Session>,
    ledger: Ledger,
}

/// The blocks around a test, outermost first.
type Path<'a> = [&'a Block];

impl<'a> FileRun<'a> {
    pub fn new(driver: &'a Driver, path: &'a str) -> mlua::Result<Self> {
        Ok(Self {
            session: Session::new(&driver.engine)?,
            ledger: Ledger::default(),
            driver,
            path,
        })
    }

    /// The file's blocks, inside those of each `init.spec` above it, which lend only their hooks.
    pub fn plan(&mut self, tree: &Tree, module: NodeId) -> mlua::Result<Block> {
        let owner = self.open_step(&[], "(loading the file)");
        let above = tree.lineage(module).skip(1);
        let inits = above.filter_map(|folder| tree.children_named(folder, "init.spec").first());
        let mut inits: Vec<_> = inits
            .filter(|it| **it != module && tree[**it].is_module())
            .collect();
        inits.reverse();
        let mut outer = Vec::new();
        for init in inits {
            outer.push(self.declare(owner, *init)?);
        }
        let own = self.declare(owner, module)?;
        Ok(outer.into_iter().rfold(own, |inner, outer| Block {
            children: vec![inner],
            ..outer
        }))
    }

    fn declare(&mut self, owner: Owner, module: NodeId) -> mlua::Result<Block> {
        let engine = &self.driver.engine;
        let require = engine.lua().globals().get("require")?;
        let module = engine.instance_value(engine.instance_of(module));
        self.session.open(Block::new(None, None));
        match self.call(owner, require, vec![module]).as_deref() {
            Some([Value::Function(spec)]) => {
                self.session.equip(spec)?;
                self.call(owner, spec.clone(), Vec::new());
            }
            Some(_) => {
                let message = "a spec must return a function, which declares its tests".to_owned();
                self.ledger.fail(
                    owner,
                    ScriptError {
                        message,
                        frames: Vec::new(),
                    },
                );
            }
            None => {}
        }
        Ok(self.session.close_file())
    }

    pub fn focused(&self) -> Vec<Line> {
        let focused = self.session.focused.borrow();
        let own = focused
            .iter()
            .filter(|frame| !frame.file.contains("init.spec.") || frame.file == self.path);
        own.cloned().map(Line::from).collect()
    }

    pub fn run(mut self, plan: &Block, selection: Selection) -> mlua::Result<Vec<TestResult>> {
        let engine = &self.driver.engine;
        engine
            .lua()
            .globals()
            .get::<Table>("_G")?
            .raw_set(RUNNING_FLAG, true)?;
        self.run_block(&[plan], &Context::outermost(engine)?, selection, true)?;
        let owner = self.open_step(&[], "(after the last test)");
        self.driver.idle(AFTERMATH);
        self.settle(owner);
        Ok(self.ledger.into_results())
    }

    fn run_block(
        &mut self,
        path: &Path,
        outer: &Context,
        selection: Selection,
        can_run: bool,
    ) -> mlua::Result<()> {
        let block = path[path.len() - 1];
        if let Some(error) = block.error.clone() {
            let owner = self.open_step(path, "(declaring the tests)");
            self.ledger.fail(owner, error);
        }
        let context = outer.inner(&self.driver.engine)?;
        let extensions = self.session.extensions.0.borrow().len();
        let can_run = can_run && !self.driver.engine.is_stopped();
        match &block.body {
            Some(body) => self.run_test(path, body, &context, selection, can_run),
            None => {
                let needs_hooks = can_run && self.holds_chosen_test(path, selection);
                let is_ready =
                    needs_hooks && self.run_hooks(path, Hook::BeforeAll, "(beforeAll)", &context);
                for child in &block.children {
                    self.run_block(&[path, &[child]].concat(), &context, selection, is_ready)?;
                }
                if needs_hooks && !self.driver.engine.is_stopped() {
                    self.run_hooks(path, Hook::AfterAll, "(afterAll)", &context);
                }
            }
        }
        self.session.extensions.0.borrow_mut().truncate(extensions);
        Ok(())
    }

    fn run_hooks(&mut self, path: &Path, kind: Hook, name: &str, context: &Context) -> bool {
        let owner = self.open_step(path, name);
        for hook in path[path.len() - 1].hooks(kind) {
            self.call_with(owner, hook, context);
        }
        self.ledger.result(owner).status == Status::Passed
    }

    fn run_test(
        &mut self,
        path: &Path,
        body: &Function,
        context: &Context,
        selection: Selection,
        can_run: bool,
    ) {
        let status = match self.choice(path, selection) {
            None => return,
            Some(false) => Status::Skipped,
            Some(true) if can_run => Status::Passed,
            Some(true) => Status::NotRun,
        };
        let declared_at = path[path.len() - 1].declared_at.as_ref();
        let result = TestResult {
            line: declared_at
                .filter(|it| it.file == self.path)
                .map(|it| it.line),
            ..TestResult::new(names(path), status)
        };
        let (owner, start) = (self.ledger.open(result, true), Instant::now());
        if status != Status::Passed {
            return;
        }
        let mut before = path.iter().flat_map(|block| block.hooks(Hook::BeforeEach));
        if before.all(|hook| self.call_with(owner, hook, context)) {
            self.call_with(owner, body, context);
            let mut after = path
                .iter()
                .flat_map(|block| block.hooks(Hook::AfterEach))
                .rev();
            after.all(|hook| self.call_with(owner, hook, context));
        }
        self.ledger.result(owner).ms = start.elapsed().as_secs_f64() * 1000.0;
    }

    /// Whether the test is to run, or `None` if the filters leave it out.
    fn choice(&self, path: &Path, selection: Selection) -> Option<bool> {
        let is_admitted =
            |separator| selection.admits(&format!("{} {}", self.path, names(path).join(separator)));
        let is_named = is_admitted(" ") || is_admitted(" > ");
        let mut modifiers = path.iter().rev().map(|block| block.modifier);
        is_named.then(|| match selection.only_focused {
            true => modifiers.find(|it| *it != Modifier::None) == Some(Modifier::Focus),
            false => modifiers.all(|it| it != Modifier::Skip),
        })
    }

    fn holds_chosen_test(&self, path: &Path, selection: Selection) -> bool {
        let block = path[path.len() - 1];
        (block.body.is_some() && self.choice(path, selection) == Some(true))
            || (block.children.iter())
                .any(|child| self.holds_chosen_test(&[path, &[child]].concat(), selection))
    }

    fn open_step(&mut self, path: &Path, name: &str) -> Owner {
        let names = [names(path), vec![name.to_owned()]].concat();
        self.ledger
            .open(TestResult::new(names, Status::Passed), false)
    }

    fn call_with(&mut self, owner: Owner, function: &Function, context: &Context) -> bool {
        let arguments = vec![Value::Table(context.table.clone())];
        self.call(owner, function.clone(), arguments).is_some()
    }

    /// What the function returns, unless it fails.
    fn call(
        &mut self,
        owner: Owner,
        function: Function,
        arguments: Vec<Value>,
    ) -> Option<Vec<Value>> {
        let ending = self
            .driver
            .call(owner, Value::Function(function), arguments);
        self.settle(owner);
        match ending {
            // The reason for the stop has been charged, perhaps to the test that left a thread behind.
            _ if self.driver.engine.is_stopped() => {
                let result = self.ledger.result(owner);
                if result.status == Status::Passed {
                    result.status = Status::NotRun;
                }
                None
            }
            ending => ending.map_err(|error| self.ledger.fail(owner, error)).ok(),
        }
    }

    fn settle(&mut self, owner: Owner) {
        self.ledger.record(owner, self.driver.engine.take_events());
        for failure in self.session.failures.take() {
            self.ledger.fail(owner, failure);
        }
    }
}

fn names(path: &Path) -> Vec<String> {
    path.iter().filter_map(|block| block.name.clone()).collect()
}
