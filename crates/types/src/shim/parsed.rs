//! A module's syntax tree.

use std::ffi::c_void;
use std::ptr::NonNull;

use super::bridge::{Report, Reporter, Reports, Text};
use crate::paths::{Move, Paths};

/// `Paths` in `shim/requires.h`.
#[repr(C)]
struct PathCallbacks<'a, 'game> {
    paths: &'a mut Paths<'game>,
    go: extern "C" fn(&mut Paths, Move, u32, Text) -> u32,
    exists: extern "C" fn(&mut Paths, u32) -> bool,
    require: extern "C" fn(&mut Paths, u32) -> u32,
}

extern "C" fn go(paths: &mut Paths, how: Move, from: u32, name: Text) -> u32 {
    paths.go(how, from as usize, name.to_string_lossy()) as u32
}

extern "C" fn exists(paths: &mut Paths, place: u32) -> bool {
    paths.exists(place as usize)
}

extern "C" fn require(paths: &mut Paths, place: u32) -> u32 {
    (paths.require(place as usize)).map_or(u32::MAX, |index| index as u32)
}

// SAFETY: these match `shim/parse.cpp` and `shim/module.cpp`. The safe ones keep no argument after
// they return, and share no state between calls.
unsafe extern "C" {
    safe fn conductor_syntax_error(source: Text, reporter: Reporter);
    safe fn conductor_module_parse(
        name: Text,
        source: Text,
        paths: PathCallbacks,
        reporter: Reporter,
    ) -> Option<NonNull<c_void>>;
    fn conductor_parsed_free(parsed: NonNull<c_void>);
}

pub fn syntax_error(source: &str) -> Option<Report> {
    let mut reports = Reports::default();
    conductor_syntax_error(Text::new(source), reports.reporter());
    reports.0.into_iter().next()
}

pub struct Parsed {
    pub(super) pointer: NonNull<c_void>,
    /// How many dependencies a check of it reads.
    pub(super) requires: usize,
}

// SAFETY: it owns its tree, which is tied to no thread.
unsafe impl Send for Parsed {}

impl Parsed {
    /// `name` is what messages call the module. Its requires are recorded in `paths`.
    pub fn new(name: &str, source: &str, paths: &mut Paths) -> Result<Self, Report> {
        let mut reports = Reports::default();
        let callbacks = PathCallbacks {
            paths,
            go,
            exists,
            require,
        };
        let (name, source) = (Text::new(name), Text::new(source));
        let pointer = conductor_module_parse(name, source, callbacks, reports.reporter());
        Ok(Self {
            pointer: pointer.ok_or_else(|| reports.into_first())?,
            requires: paths.required.len(),
        })
    }
}

impl Drop for Parsed {
    fn drop(&mut self) {
        // SAFETY: the pointer came from `conductor_module_parse`, and is freed only here.
        unsafe { conductor_parsed_free(self.pointer) }
    }
}
