//! `describe`, `it` and the hooks: the globals with which a spec declares its tests.

use std::{cell::RefCell, rc::Rc};

use conductor_engine::{Call, Engine, Flow, Frame, Outcome, Raise, ScriptError};
use mlua::{Function, Value};

use crate::expect::{self, Extensions};

#[derive(Clone, Copy, PartialEq)]
pub enum Modifier {
    None,
    Focus,
    Skip,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Hook {
    BeforeAll,
    BeforeEach,
    AfterEach,
    AfterAll,
}

/// A `describe`, or with a body an `it`. A spec file is a block too, with no name.
pub struct Block {
    pub name: Option<String>,
    pub declared_at: Option<Frame>,
    pub modifier: Modifier,
    pub body: Option<Function>,
    pub hooks: Vec<(Hook, Function)>,
    pub children: Vec<Block>,
    /// What kept it from being declared in full.
    pub error: Option<ScriptError>,
}

/// What the globals of one spec file share with the code that runs it.
#[derive(Default)]
pub struct Session {
    /// The blocks that are being declared, outermost first. Empty while tests run.
    open: RefCell<Vec<Block>>,
    /// Where a block was focused.
    pub focused: RefCell<Vec<Frame>>,
    /// The calls of `fail` that no test has been charged with yet.
    pub failures: RefCell<Vec<ScriptError>>,
    pub extensions: Rc<Extensions>,
    globals: RefCell<Vec<(&'static str, Value)>>,
}

type Global = fn(&Rc<Session>, Call) -> Outcome;

const GLOBALS: [(&[&str], Global); 14] = [
    (&["describe"], |it, call| describe(it, call, Modifier::None)),
    (&["describeFOCUS", "fdescribe"], |it, call| {
        describe(it, call, Modifier::Focus)
    }),
    (&["describeSKIP", "xdescribe"], |it, call| {
        describe(it, call, Modifier::Skip)
    }),
    (&["it"], |it, call| test(it, call, Modifier::None)),
    (&["itFOCUS", "fit"], |it, call| {
        test(it, call, Modifier::Focus)
    }),
    (&["itSKIP", "itFIXME", "xit"], |it, call| {
        test(it, call, Modifier::Skip)
    }),
    (&["beforeAll"], |it, call| hook(it, call, Hook::BeforeAll)),
    (&["beforeEach"], |it, call| hook(it, call, Hook::BeforeEach)),
    (&["afterEach"], |it, call| hook(it, call, Hook::AfterEach)),
    (&["afterAll"], |it, call| hook(it, call, Hook::AfterAll)),
    (&["FOCUS"], |it, call| modify(it, call, Modifier::Focus)),
    (&["SKIP", "FIXME"], |it, call| {
        modify(it, call, Modifier::Skip)
    }),
    (&["fail"], fail),
    // TestEZ keeps it for old specs, and it does nothing there either.
    (&["HACK_NO_XPCALL"], |_, _| Ok(Flow::Return)),
];

impl Block {
    pub fn new(name: Option<String>, declared_at: Option<Frame>) -> Self {
        Self {
            name,
            declared_at,
            modifier: Modifier::None,
            body: None,
            hooks: Vec::new(),
            children: Vec::new(),
            error: None,
        }
    }

    pub fn hooks(&self, kind: Hook) -> impl DoubleEndedIterator<Item = &Function> {
        (self.hooks.iter().filter(move |hook| hook.0 == kind)).map(|hook| &hook.1)
    }
}

impl Session {
    pub fn new(engine: &Engine) -> mlua::Result<Rc<Self>> {
        let session = Rc::new(Self::default());
        let mut globals = vec![("expect", expect::global(engine, &session.extensions)?)];
        for (names, run) in GLOBALS {
            let session = session.clone();
            let function = engine.function(names[0], move |call| run(&session, call))?;
            globals.extend(
                names
                    .iter()
                    .map(|name| (*name, Value::Function(function.clone()))),
            );
        }
        session.globals.replace(globals);
        Ok(session)
    }

    /// Gives the globals to the script that `function` is written in. Luau caches no global that was
    /// nil when a script loaded, so its fast paths stay on.
    pub fn equip(&self, function: &Function) -> mlua::Result<()> {
        let environment = function.environment().filter(|it| !it.is_readonly());
        let Some(environment) = environment else {
            return Ok(());
        };
        for (name, value) in self.globals.borrow().iter() {
            if environment.raw_get::<Value>(*name)?.is_nil() {
                environment.raw_set(*name, value)?;
            }
        }
        Ok(())
    }

    pub fn open(&self, block: Block) {
        self.open.borrow_mut().push(block);
    }

    pub fn close(&self, error: Option<ScriptError>) -> Option<Block> {
        let block = self.open.borrow_mut().pop()?;
        Some(Block { error, ..block })
    }

    /// Ends the declaring of a file, also where a `describe` never returned.
    pub fn close_file(&self) -> Block {
        let outermost = self.open.take().into_iter().next();
        outermost.unwrap_or_else(|| Block::new(None, None))
    }

    fn with_open<R>(&self, call: Call, work: impl FnOnce(&mut Block) -> R) -> Result<R, Raise> {
        let result = self.open.borrow_mut().last_mut().map(work);
        result.ok_or_else(|| call.raise("tests and hooks cannot be declared while a test runs"))
    }

    fn declare(&self, call: Call, modifier: Modifier) -> Result<(Block, Function), Raise> {
        self.with_open(call, |_| ())?;
        let (Ok(name), Ok(function)) = (call.text(1), call.function(2)) else {
            return Err(call.raise("this takes a name and a function"));
        };
        self.equip(&function)?;
        let block = Block::new(Some(name.into_owned()), self.note(call, modifier));
        Ok((Block { modifier, ..block }, function))
    }

    /// Gives the place of the call.
    fn note(&self, call: Call, modifier: Modifier) -> Option<Frame> {
        let frame = call.engine.error_here("").frames.into_iter().next();
        if modifier == Modifier::Focus {
            self.focused.borrow_mut().extend(frame.clone());
        }
        frame
    }
}

fn describe(session: &Rc<Session>, call: Call, modifier: Modifier) -> Outcome {
    let (block, function) = session.declare(call, modifier)?;
    session.open(block);
    let session = session.clone();
    call.delegate(Value::Function(function), Vec::new(), move |_, ending| {
        let block = session.close(ending.err().map(|thrown| thrown.error));
        if let Some(parent) = session.open.borrow_mut().last_mut() {
            parent.children.extend(block);
        }
        Ok(Vec::new())
    })
}

fn test(session: &Rc<Session>, call: Call, modifier: Modifier) -> Outcome {
    // A skipped test may be only a name.
    let block = match session.declare(call, modifier) {
        Ok((block, body)) => Block {
            body: Some(body),
            ..block
        },
        Err(_) if modifier == Modifier::Skip && call.is_nil(2) => Block {
            body: Some(call.engine.function("", |_| Ok(Flow::Return))?),
            modifier,
            ..Block::new(
                Some(call.text(1)?.into_owned()),
                session.note(call, modifier),
            )
        },
        Err(error) => return Err(error),
    };
    session.with_open(call, |parent| {
        if parent.children.iter().any(|it| it.name == block.name) {
            let name = block.name.unwrap_or_default();
            return Err(call.raise(format_args!("Duplicate it block found: {name}")));
        }
        parent.children.push(block);
        Ok(Flow::Return)
    })?
}

fn hook(session: &Rc<Session>, call: Call, kind: Hook) -> Outcome {
    let function = call
        .function(1)
        .map_err(|_| call.raise("a hook takes a function"))?;
    session.equip(&function)?;
    call.give(session.with_open(call, |block| block.hooks.push((kind, function)))?)
}

fn modify(session: &Rc<Session>, call: Call, modifier: Modifier) -> Outcome {
    session.with_open(call, |block| block.modifier = modifier)?;
    session.note(call, modifier);
    Ok(Flow::Return)
}

/// The test goes on, and has failed.
fn fail(session: &Rc<Session>, call: Call) -> Outcome {
    let message = match call.value(1)? {
        Value::Nil => "fail() was called.".to_owned(),
        message => call.to_text(&message),
    };
    session
        .failures
        .borrow_mut()
        .push(call.engine.error_here(message));
    Ok(Flow::Return)
}
