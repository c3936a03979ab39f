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
    plan::{Block, Hook, Session},
    selection::{Path, Selection, names},
};

/// The virtual seconds that the threads which tests leave behind get, to show an error.
const AFTERMATH: f64 = 10.0;

/// TestEZ sets this in `_G`, and libraries look for it.
const RUNNING_FLAG: &str = "__TESTEZ_RUNNING_TEST__";

pub struct FileRun {
    pub driver: Rc<Driver>,
    path: String,
    selection: Selection,
    session: Rc<Session>,
    ledger: Ledger,
}

/// Each `init.spec` above a spec, outermost first, and then the spec.
pub fn modules_of(tree: &Tree, spec: NodeId) -> Vec<NodeId> {
    let above = tree.lineage(spec).skip(1);
    let inits = above.filter_map(|folder| tree.children_named(folder, "init.spec").first());
    let inits = inits.filter(|it| **it != spec && tree[**it].is_module());
    let mut modules: Vec<_> = [spec].into_iter().chain(inits.copied()).collect();
    modules.reverse();
    modules
}

impl FileRun {
    pub fn new(driver: Rc<Driver>, path: String, selection: Selection) -> mlua::Result<Self> {
        Ok(Self {
            session: Session::new(&driver.engine)?,
            ledger: Ledger::default(),
            driver,
            path,
            selection,
        })
    }

    /// The last module's blocks, inside the others', which lend only their hooks.
    pub async fn plan(&mut self, modules: &[NodeId]) -> mlua::Result<Block> {
        let owner = self.open_step(&[], "(loading the file)");
        let mut blocks = Vec::new();
        for module in modules {
            self.session.focused.take();
            blocks.push(self.declare(owner, *module).await?);
        }
        let nest = |inner, outer| Block {
            children: vec![inner],
            ..outer
        };
        Ok(blocks
            .into_iter()
            .rev()
            .reduce(nest)
            .unwrap_or_else(|| Block::new(None, None)))
    }

    async fn declare(&mut self, owner: Owner, module: NodeId) -> mlua::Result<Block> {
        let engine = &self.driver.engine;
        let require = engine.lua().globals().get("require")?;
        let module = engine.instance_value(engine.instance_of(module));
        self.session.open(Block::new(None, None));
        match self.call(owner, require, vec![module]).await.as_deref() {
            Some([Value::Function(spec)]) => {
                self.session.equip(spec)?;
                self.call(owner, spec.clone(), Vec::new()).await;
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
        self.session
            .focused
            .borrow()
            .iter()
            .cloned()
            .map(Line::from)
            .collect()
    }

    pub async fn run(&mut self, plan: &Block) -> mlua::Result<()> {
        let engine = &self.driver.engine;
        engine
            .lua()
            .globals()
            .get::<Table>("_G")?
            .raw_set(RUNNING_FLAG, true)?;
        self.run_block(&[plan], &Context::outermost(&self.driver)?, true)
            .await
    }

    pub fn finish(mut self) -> Vec<TestResult> {
        let owner = self.open_step(&[], "(after the last test)");
        self.driver.idle(AFTERMATH);
        self.settle(owner);
        self.ledger.into_results()
    }

    async fn run_block(
        &mut self,
        path: &Path<'_>,
        outer: &Context,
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
            Some(body) => self.run_test(path, body, &context, can_run).await,
            None => {
                let needs_hooks = can_run && self.selection.runs_any(&self.path, path);
                let is_ready = needs_hooks
                    && self
                        .run_hooks(path, Hook::BeforeAll, "(beforeAll)", &context)
                        .await;
                for child in &block.children {
                    Box::pin(self.run_block(&[path, &[child]].concat(), &context, is_ready))
                        .await?;
                }
                if needs_hooks && !self.driver.engine.is_stopped() {
                    self.run_hooks(path, Hook::AfterAll, "(afterAll)", &context)
                        .await;
                }
            }
        }
        self.session.extensions.0.borrow_mut().truncate(extensions);
        Ok(())
    }

    async fn run_hooks(
        &mut self,
        path: &Path<'_>,
        kind: Hook,
        name: &str,
        context: &Context,
    ) -> bool {
        let owner = self.open_step(path, name);
        self.call_each(owner, path[path.len() - 1].hooks(kind), context)
            .await
    }

    async fn run_test(
        &mut self,
        path: &Path<'_>,
        body: &Function,
        context: &Context,
        can_run: bool,
    ) {
        let status = match self.selection.choice(&self.path, path) {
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
        let hooks = |kind| path.iter().flat_map(move |block| block.hooks(kind));
        if self
            .call_each(owner, hooks(Hook::BeforeEach), context)
            .await
        {
            self.call_each(owner, [body].into_iter(), context).await;
            self.call_each(owner, hooks(Hook::AfterEach).rev(), context)
                .await;
        }
        self.ledger.result(owner).ms = start.elapsed().as_secs_f64() * 1000.0;
    }

    fn open_step(&mut self, path: &Path, name: &str) -> Owner {
        let names = [names(path), vec![name.to_owned()]].concat();
        self.ledger
            .open(TestResult::new(names, Status::Passed), false)
    }

    /// Stops at the first that fails, and says whether none did.
    async fn call_each(
        &mut self,
        owner: Owner,
        functions: impl Iterator<Item = &Function>,
        context: &Context,
    ) -> bool {
        for function in functions {
            let arguments = vec![Value::Table(context.table.clone())];
            if self
                .call(owner, function.clone(), arguments)
                .await
                .is_none()
            {
                return false;
            }
        }
        true
    }

    /// What the function returns, unless it fails.
    async fn call(
        &mut self,
        owner: Owner,
        function: Function,
        arguments: Vec<Value>,
    ) -> Option<Vec<Value>> {
        let returned = self.driver.call(owner, function, arguments).await;
        self.settle(owner);
        if !self.driver.engine.is_stopped() {
            return returned
                .map_err(|error| self.ledger.fail(owner, error))
                .ok();
        }
        // The reason has been charged, perhaps to an earlier test that left a thread behind.
        let result = self.ledger.result(owner);
        if result.status == Status::Passed {
            result.status = Status::NotRun;
        }
        None
    }

    fn settle(&mut self, owner: Owner) {
        self.ledger.record(owner, self.driver.take_events());
        for failure in self.session.failures.take() {
            self.ledger.fail(owner, failure);
        }
    }
}
