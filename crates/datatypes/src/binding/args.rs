//! A call's arguments, taken from left to right.

use std::ffi::c_int;

use super::{Fault, Kind, Outcome, Read, Stack, Table};

pub struct Args<'a> {
    pub(crate) stack: Stack<'a>,
    /// The function's name, or nothing for an operator.
    function: &'a str,
    position: c_int,
    count: c_int,
}

impl<'a> Args<'a> {
    #[inline]
    pub(super) fn new(stack: Stack<'a>, function: &'a str) -> Self {
        Self {
            stack,
            function,
            position: 1,
            count: stack.top(),
        }
    }

    /// How many arguments have not been taken.
    pub(crate) fn remaining(&self) -> c_int {
        (self.count + 1 - self.position).max(0)
    }

    /// Takes the next argument if `read`, given its stack index, accepts it.
    #[inline]
    pub(crate) fn take_with<T>(&mut self, read: impl FnOnce(c_int) -> Option<T>) -> Option<T> {
        let value = (self.position <= self.count).then(|| read(self.position))??;
        self.position += 1;
        Some(value)
    }

    /// Takes the next argument if it is a `T`.
    #[inline]
    pub(crate) fn take<T: Read>(&mut self) -> Option<T> {
        let stack = self.stack;
        self.take_with(|index| stack.read(index))
    }

    /// Takes the next argument if it is `nil` or absent.
    #[inline]
    pub(crate) fn take_nil(&mut self) -> bool {
        let is_nil = self.next_kind() == Kind::Nil;
        self.position += c_int::from(is_nil);
        is_nil
    }

    #[inline]
    pub(crate) fn next_kind(&self) -> Kind {
        match self.position <= self.count {
            true => self.stack.kind(self.position),
            false => Kind::Nil,
        }
    }

    /// Takes the next argument whatever it is, and gives its stack index.
    pub(crate) fn any(&mut self) -> Outcome<c_int> {
        self.take_with(Some).ok_or_else(|| self.mismatch("value"))
    }

    #[inline]
    pub(crate) fn next<T: Read>(&mut self) -> Outcome<T> {
        self.take().ok_or_else(|| self.mismatch(T::EXPECTED))
    }

    #[inline]
    pub(crate) fn or<T: Read>(&mut self, default: T) -> Outcome<T> {
        match self.take_nil() {
            true => Ok(default),
            false => self.next(),
        }
    }

    /// Takes the next argument. Roblox's plain constructors read anything but a number as zero.
    #[inline]
    pub(crate) fn or_zero<T: Read + Default>(&mut self) -> T {
        self.take().unwrap_or_else(|| {
            self.position += 1;
            T::default()
        })
    }

    pub(crate) fn table(&mut self) -> Outcome<Table<'a>> {
        let stack = self.stack;
        let table = self.take_with(|index| Table::at(stack, index));
        table.ok_or_else(|| self.mismatch("table"))
    }

    pub(crate) fn rest<T: Read>(&mut self) -> Outcome<Vec<T>> {
        (0..self.remaining()).map(|_| self.next()).collect()
    }

    /// The error for a next argument that is not what was `expected`, in Luau's words.
    #[cold]
    pub(crate) fn mismatch(&self, expected: &str) -> Fault {
        let position = self.position;
        let to = match self.function {
            "" => String::new(),
            function => format!(" to '{function}'"),
        };
        Fault::Argument(if position > self.count {
            format!("missing argument #{position}{to} ({expected} expected)")
        } else {
            let got = self.stack.type_name(position);
            format!("invalid argument #{position}{to} ({expected} expected, got {got})")
        })
    }
}
