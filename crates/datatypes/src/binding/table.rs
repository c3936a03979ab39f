//! Tables, read and written without their metamethods.

use std::ffi::{CStr, c_int};

use mlua::ffi;

use super::{Kind, Push, Read, Stack};

/// A table on the stack.
#[derive(Clone, Copy)]
pub(crate) struct Table<'a> {
    stack: Stack<'a>,
    index: c_int,
}

impl<'a> Table<'a> {
    pub fn at(stack: Stack<'a>, index: c_int) -> Option<Self> {
        // SAFETY: by `Stack::new`.
        let index = unsafe { ffi::lua_absindex(stack.state, index) };
        (stack.kind(index) == Kind::Table).then_some(Self { stack, index })
    }

    /// Pushes a new table.
    pub(super) fn create(stack: Stack<'a>) -> Self {
        // SAFETY: by `Stack::new`.
        unsafe { ffi::lua_createtable(stack.state, 0, 0) };
        let index = stack.top();
        Self { stack, index }
    }

    pub fn length(self) -> c_int {
        // SAFETY: `index` holds a table.
        unsafe { ffi::lua_objlen_(self.stack.state, self.index) }
    }

    /// Gives `read` the stack index of the item at `position`.
    pub fn item<T>(self, position: c_int, read: impl FnOnce(c_int) -> T) -> T {
        // SAFETY: `index` holds a table.
        unsafe { ffi::lua_rawgeti_(self.stack.state, self.index, position) };
        let item = read(self.stack.top());
        self.stack.pop(1);
        item
    }

    /// Luau raises its own error if the table is frozen.
    pub fn swap(self, first: c_int, second: c_int) {
        let state = self.stack.state;
        // SAFETY: `index` holds a table, and each write pops what a read pushed.
        unsafe {
            ffi::lua_rawgeti_(state, self.index, first);
            ffi::lua_rawgeti_(state, self.index, second);
            ffi::lua_rawseti_(state, self.index, first);
            ffi::lua_rawseti_(state, self.index, second);
        }
    }

    /// Pops the top value into a field.
    pub(super) fn store(self, name: &CStr) {
        // SAFETY: `index` holds a table, and callers have pushed the value.
        unsafe { ffi::lua_rawsetfield(self.stack.state, self.index, name.as_ptr()) }
    }

    pub(super) fn freeze(self) {
        // SAFETY: `index` holds a table.
        unsafe { ffi::lua_setreadonly(self.stack.state, self.index, 1) }
    }
}

impl<T: Read> Read for Vec<T> {
    const EXPECTED: &'static str = "table";

    fn read(stack: Stack, index: c_int) -> Option<Self> {
        let table = Table::at(stack, index)?;
        (1..=table.length())
            .map(|position| table.item(position, |item| stack.read(item)))
            .collect()
    }
}

impl<T: Push> Push for Vec<T> {
    fn push_onto(self, stack: Stack) {
        let table = Table::create(stack);
        for (position, item) in (1..).zip(self) {
            stack.push(item);
            // SAFETY: `index` holds a table, and the write pops the item.
            unsafe { ffi::lua_rawseti_(stack.state, table.index, position) }
        }
    }
}

/// A table with these fields.
pub(crate) struct Record<T, const N: usize>(pub [(&'static CStr, T); N]);

impl<T: Push, const N: usize> Push for Record<T, N> {
    fn push_onto(self, stack: Stack) {
        let table = Table::create(stack);
        for (name, value) in self.0 {
            stack.push(value);
            table.store(name);
        }
    }
}
