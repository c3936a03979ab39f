//! The arguments and results of one call to a native function.
//!
//! Every block here is sound for the same reasons: the thread is running this call, an index is
//! used only if it is an argument's, room is made before each push, and no argument is ever popped.

use std::{ffi::CStr, marker::PhantomData, slice};

use mlua::{Value, ffi};

use super::{Pinned, State, Tag, Vm, payload_at, push_pinned, push_userdata};

#[derive(Clone, Copy)]
pub struct Stack<'a> {
    state: State,
    count: i32,
    call: PhantomData<&'a ()>,
}

impl<'a> Stack<'a> {
    /// # Safety
    /// `state` must be running a native function with `count` arguments for all of `'a`.
    pub(super) unsafe fn new(state: State, count: i32) -> Self {
        let call = PhantomData;
        Self { state, count, call }
    }

    pub fn count(self) -> usize {
        self.count as usize
    }

    /// Arguments are counted from 1.
    fn slot(self, index: usize) -> Option<i32> {
        (1..=self.count()).contains(&index).then_some(index as i32)
    }

    pub fn is_nil(self, index: usize) -> bool {
        // SAFETY: see the module's comment.
        let is_nil = |slot| unsafe { ffi::lua_type(self.state, slot) == ffi::LUA_TNIL };
        self.slot(index).is_none_or(is_nil)
    }

    pub fn is_truthy(self, index: usize) -> bool {
        // SAFETY: see the module's comment.
        let is_truthy = |slot| unsafe { ffi::lua_toboolean(self.state, slot) != 0 };
        self.slot(index).is_some_and(is_truthy)
    }

    /// A number, or a string that spells one.
    pub fn number(self, index: usize) -> Option<f64> {
        let mut is_number = 0;
        // SAFETY: see the module's comment.
        let number = unsafe { ffi::lua_tonumberx(self.state, self.slot(index)?, &mut is_number) };
        (is_number != 0).then_some(number)
    }

    /// Reads an argument through the datatypes' view of the stack, given its index there.
    pub fn datatype<T>(
        self,
        index: usize,
        read: impl FnOnce(conductor_datatypes::Stack<'a>, i32) -> Option<T>,
    ) -> Option<T> {
        read(self.datatypes(), self.slot(index)?)
    }

    /// For one push.
    pub fn datatypes(self) -> conductor_datatypes::Stack<'a> {
        // SAFETY: see the module's comment. Every engine installs the datatypes before any call.
        unsafe {
            ffi::lua_rawcheckstack(self.state, 16);
            conductor_datatypes::Stack::new(self.state)
        }
    }

    /// A string, or a number, which becomes its string.
    pub fn bytes(self, index: usize) -> Option<&'a [u8]> {
        let mut length = 0;
        // SAFETY: the argument keeps the string alive for the whole call.
        unsafe {
            let text = ffi::lua_tolstring(self.state, self.slot(index)?, &mut length);
            (!text.is_null()).then(|| slice::from_raw_parts(text.cast(), length))
        }
    }

    pub fn payload(self, index: usize, tag: Tag) -> Option<u64> {
        // SAFETY: see the module's comment.
        unsafe { payload_at(self.state, self.slot(index)?, tag) }
    }

    pub fn value(self, vm: &Vm, index: usize) -> mlua::Result<Value> {
        self.slot(index)
            .map_or(Ok(Value::Nil), |slot| self.copy(vm, slot))
    }

    /// The value that this closure was made with.
    pub fn bound(self, vm: &Vm) -> mlua::Result<Value> {
        self.copy(vm, ffi::lua_upvalueindex(2))
    }

    fn copy(self, vm: &Vm, slot: i32) -> mlua::Result<Value> {
        // SAFETY: see the module's comment. Only the copy is popped.
        unsafe {
            ffi::lua_pushvalue(self.room(), slot);
            vm.pop(self.state)
        }
    }

    /// Lends the name of the method, inside `__namecall`. `look_up` must not run Luau.
    pub fn with_method_name<R>(self, look_up: impl FnOnce(&[u8]) -> R) -> R {
        // SAFETY: the thread keeps the name until it makes another method call, which `look_up`
        // does not.
        look_up(unsafe {
            let name = ffi::lua_namecallatom(self.state, std::ptr::null_mut());
            name.as_ref()
                .map_or(&[], |_| CStr::from_ptr(name).to_bytes())
        })
    }

    /// What `typeof` gives.
    pub fn type_of(self, vm: &Vm, value: &Value) -> String {
        // SAFETY: see the module's comment. The name is copied while its value is on the stack.
        unsafe {
            vm.push(self.state, value);
            let name = self.datatypes().type_name(-1);
            ffi::lua_pop(self.state, 1);
            name
        }
    }

    /// What `tostring` gives. An error in `__tostring` ends the call.
    pub fn to_text(self, vm: &Vm, value: &Value) -> String {
        let mut length = 0;
        // SAFETY: see the module's comment. The text is copied while it is on the stack.
        unsafe {
            vm.push(self.state, value);
            let text = ffi::luaL_tolstring_(self.room(), -1, &mut length);
            let text = String::from_utf8_lossy(slice::from_raw_parts(text.cast(), length));
            let text = text.into_owned();
            ffi::lua_pop(self.state, 2);
            text
        }
    }

    /// What `==` gives. An error in `__eq` ends the call.
    pub fn are_equal(self, vm: &Vm, a: &Value, b: &Value) -> bool {
        // SAFETY: see the module's comment. Only the two copies are popped.
        unsafe {
            vm.push(self.state, a);
            vm.push(self.state, b);
            let are_equal = ffi::lua_equal(self.room(), -1, -2) != 0;
            ffi::lua_pop(self.state, 2);
            are_equal
        }
    }

    pub fn can_yield(self) -> bool {
        // SAFETY: see the module's comment.
        unsafe { ffi::lua_isyieldable(self.state) != 0 }
    }

    fn room(self) -> State {
        // SAFETY: see the module's comment.
        unsafe { ffi::lua_rawcheckstack(self.state, 4) };
        self.state
    }

    pub fn push(self, vm: &Vm, value: &Value) {
        // SAFETY: see the module's comment.
        unsafe {
            match *value {
                Value::Nil => ffi::lua_pushnil(self.room()),
                Value::Boolean(value) => ffi::lua_pushboolean(self.room(), value.into()),
                Value::Number(value) => ffi::lua_pushnumber(self.room(), value),
                Value::Vector(it) => ffi::lua_pushvector(self.room(), it.x(), it.y(), it.z()),
                _ => vm.push(self.state, value),
            }
        }
    }

    pub fn push_bytes(self, bytes: &[u8]) {
        // SAFETY: see the module's comment. Luau copies the bytes.
        unsafe { ffi::lua_pushlstring_(self.room(), bytes.as_ptr().cast(), bytes.len()) }
    }

    pub fn push_pinned(self, pinned: Pinned) {
        // SAFETY: see the module's comment.
        unsafe { push_pinned(self.state, pinned) }
    }

    pub fn push_userdata(self, tag: Tag, payload: u64) {
        // SAFETY: see the module's comment.
        unsafe { push_userdata(self.state, tag, payload) }
    }

    pub fn push_list(self, items: &[Pinned]) {
        // SAFETY: see the module's comment. Each item is popped into the table below it.
        unsafe {
            ffi::lua_createtable(self.room(), items.len() as i32, 0);
            for (item, index) in items.iter().zip(1..) {
                push_pinned(self.state, *item);
                ffi::lua_rawseti_(self.state, -2, index);
            }
        }
    }
}
