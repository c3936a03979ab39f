//! The global types, and the interfaces of the modules that have been checked against them.

use std::ffi::c_void;
use std::ptr::NonNull;
use std::sync::OnceLock;
use std::time::Duration;

use conductor_project::{Mode, NodeId, Tree};

use super::Parsed;
use super::bridge::{Report, Reporter, Reports, Slice, Text};
use crate::Solver;

type Pointer = NonNull<c_void>;

/// As in `shim/roblox.h`.
#[repr(C)]
struct ClassNames<'a> {
    services: Slice<'a, Text<'a>>,
    creatable: Slice<'a, Text<'a>>,
}

/// As in `shim/tree.h`.
#[repr(C)]
struct Instance<'a> {
    name: Text<'a>,
    class: Text<'a>,
    parent: u32,
    first_child: u32,
    next_sibling: u32,
}

/// `Settings` in `shim/module.cpp`.
#[repr(C)]
struct RawSettings<'a> {
    mode: u32,
    instance: u32,
    in_package: bool,
    time_limit_seconds: f64,
    globals: Slice<'a, Text<'a>>,
    dependencies: Slice<'a, Option<Pointer>>,
}

// SAFETY: these match `shim/environment.cpp` and `shim/module.cpp`.
unsafe extern "C" {
    fn conductor_environment_new(
        new_solver: bool,
        definitions: Slice<Text>,
        class_names: ClassNames,
        instances: Slice<Instance>,
        failed: &mut usize,
        reporter: Reporter,
    ) -> Option<Pointer>;
    fn conductor_environment_free(environment: Pointer);
    fn conductor_module_check(
        environment: Pointer,
        parsed: Pointer,
        settings: RawSettings,
        reporter: Reporter,
    ) -> Option<Pointer>;
    fn conductor_interface_free(interface: Pointer);
}

/// A C++ object that is only read once it is made, and the function that deletes it.
struct Owned(Pointer, unsafe extern "C" fn(Pointer));

// SAFETY: neither an environment nor an interface is tied to a thread.
unsafe impl Send for Owned {}
// SAFETY: Luau is built to check modules in parallel against shared globals and interfaces, and
// the types of instances, which are made on first use, are behind a mutex.
unsafe impl Sync for Owned {}

impl Drop for Owned {
    fn drop(&mut self) {
        // SAFETY: the pointer is paired with its own deleter, which reads nothing that it borrowed.
        unsafe { (self.1)(self.0) }
    }
}

pub struct Settings<'a> {
    pub node: NodeId,
    pub mode: Mode,
    pub globals: &'a [String],
    pub in_package: bool,
    pub time_limit: Duration,
    /// One for each of the module's requires. `None`, or one that is not yet checked, is `any`.
    pub dependencies: &'a [Option<NodeId>],
    /// Whether to keep its interface for others.
    pub is_required: bool,
}

/// Interfaces point into each other and into the environment, so all are owned and freed together.
pub struct Analyzer<'tree> {
    environment: Option<Owned>,
    interfaces: Vec<OnceLock<Owned>>,
    instances: Vec<Instance<'tree>>,
}

impl<'tree> Analyzer<'tree> {
    /// The first of `definitions` is Roblox's. An error comes with the index of the faulty one.
    pub fn new(
        tree: &'tree Tree,
        solver: Solver,
        definitions: &[&str],
        services: &[String],
        creatable: &[String],
    ) -> Result<Self, (usize, Report)> {
        let instances = instances(tree);
        let (services, creatable) = (Text::list(services), Text::list(creatable));
        let mut reports = Reports::default();
        let mut failed = 0;
        // SAFETY: the environment keeps only `instances`, whose buffer the analyzer holds on to.
        let environment = unsafe {
            conductor_environment_new(
                solver == Solver::New,
                Text::list(definitions).as_slice().into(),
                ClassNames {
                    services: services.as_slice().into(),
                    creatable: creatable.as_slice().into(),
                },
                instances.as_slice().into(),
                &mut failed,
                reports.reporter(),
            )
        };
        let environment = environment.ok_or_else(|| (failed, reports.into_first()))?;
        Ok(Self {
            environment: Some(Owned(environment, conductor_environment_free)),
            interfaces: instances.iter().map(|_| OnceLock::new()).collect(),
            instances,
        })
    }

    pub fn check(&self, parsed: Parsed, settings: &Settings) -> Vec<Report> {
        assert_eq!(settings.dependencies.len(), parsed.requires);
        assert!((settings.node.0 as usize) < self.instances.len());
        let environment = self.environment.as_ref().expect("only `drop` takes it");
        let slot = |node: NodeId| &self.interfaces[node.0 as usize];
        let dependencies: Vec<Option<Pointer>> = (settings.dependencies.iter())
            .map(|node| Some(slot((*node)?).get()?.0))
            .collect();
        let globals = Text::list(settings.globals);
        let raw = RawSettings {
            mode: match settings.mode {
                Mode::NoCheck => 0,
                Mode::NonStrict => 1,
                Mode::Strict => 2,
            },
            instance: settings.node.0,
            in_package: settings.in_package,
            time_limit_seconds: settings.time_limit.as_secs_f64(),
            globals: globals.as_slice().into(),
            dependencies: dependencies.as_slice().into(),
        };

        let mut reports = Reports::default();
        // SAFETY: the syntax tree is ours alone, the indices were checked above, and every
        // dependency was checked against this environment and lives as long as it.
        let interface = unsafe {
            conductor_module_check(environment.0, parsed.pointer, raw, reports.reporter())
        };
        let interface = interface.map(|pointer| Owned(pointer, conductor_interface_free));
        if let Some(interface) = interface.filter(|_| settings.is_required) {
            slot(settings.node).get_or_init(|| interface);
        }
        reports.0
    }
}

impl Drop for Analyzer<'_> {
    /// Frees the types on another thread, as nobody needs to wait for that.
    fn drop(&mut self) {
        let types = (
            std::mem::take(&mut self.interfaces),
            self.environment.take(),
        );
        // If no thread can be started, the closure is dropped here and frees them all the same.
        let _ = std::thread::Builder::new().spawn(move || drop(types));
    }
}

fn instances(tree: &Tree) -> Vec<Instance<'_>> {
    let index = |node: Option<&NodeId>| node.map_or(u32::MAX, |node| node.0);
    let mut instances: Vec<Instance> = (tree.nodes())
        .map(|(_, node)| Instance {
            name: Text::new(&node.name),
            class: Text::new(&node.class),
            parent: index(node.parent.as_ref()),
            first_child: index(node.children.first()),
            next_sibling: index(None),
        })
        .collect();
    for pair in tree.nodes().flat_map(|(_, node)| node.children.windows(2)) {
        instances[pair[0].0 as usize].next_sibling = pair[1].0;
    }
    instances
}
