//! The C functions behind every member, and putting them in a VM.

use std::ffi::{CStr, CString, c_int};
use std::ptr;

use mlua::ffi;

use super::definition::{Member, Native};
use super::{Args, Definition, Fault, Stack, Table};

/// Gives the datatype its metatable, and its global table if it has one.
pub(crate) fn install(stack: Stack, definition: &'static Definition) {
    let metatable = Table::create(stack);
    stack.push(definition.name);
    metatable.store(c"__type");
    stack.push("The metatable is locked");
    metatable.store(c"__metatable");
    let dispatchers: [(_, ffi::lua_CFunction); 3] = [
        (c"__index", index),
        (c"__newindex", assign),
        (c"__namecall", call_method),
    ];
    for (name, dispatcher) in dispatchers {
        push_closure(stack, dispatcher, None, definition);
        metatable.store(name);
    }
    store_functions(stack, metatable, &definition.metamethods);
    metatable.freeze();
    (definition.adopt_metatable)(stack);

    if definition.functions.is_empty() {
        return;
    }
    let library = Table::create(stack);
    store_functions(stack, library, &definition.functions);
    for constant in &definition.constants {
        run(stack, constant);
        library.store(&constant.c_name);
    }
    library.freeze();
    let name = CString::new(definition.name).unwrap_or_default();
    // SAFETY: by `Stack::new`; the library is on top.
    unsafe { ffi::lua_setglobal(stack.state, name.as_ptr()) }
}

fn store_functions(stack: Stack, table: Table, natives: &'static [Native]) {
    for native in natives {
        push_closure(stack, call, Some(&native.c_name), native);
        table.store(&native.c_name);
    }
}

/// Pushes `function`, which must take `T` as the type of its [`context`].
fn push_closure<T>(
    stack: Stack,
    function: ffi::lua_CFunction,
    name: Option<&'static CStr>,
    context: &'static T,
) {
    // SAFETY: by `Stack::new`. Luau keeps both pointers, which are valid for ever.
    unsafe {
        ffi::lua_pushlightuserdata(stack.state, ptr::from_ref(context).cast_mut().cast());
        ffi::lua_pushcclosured(
            stack.state,
            function,
            name.map_or(ptr::null(), CStr::as_ptr),
            1,
        );
    }
}

/// # Safety
///
/// `state` is running a closure that [`push_closure`] made with a `T`.
#[inline]
unsafe fn context<'a, T>(state: *mut ffi::lua_State) -> (Stack<'a>, &'static T) {
    // SAFETY: a C function may raise and has 20 free slots; its upvalue is the `&'static T`.
    unsafe {
        let context = ffi::lua_tolightuserdata(state, ffi::lua_upvalueindex(1));
        (Stack::new(state), &*context.cast::<T>())
    }
}

#[inline]
fn run(stack: Stack, native: &Native) -> c_int {
    (native.body)(&mut Args::new(stack, native.name)).unwrap_or_else(|fault| fault.raise(stack))
}

/// The key of an `__index` or `__newindex` call, as text.
#[inline]
fn key<'a>(stack: Stack<'a>) -> &'a [u8] {
    let mut length = 0;
    // SAFETY: by `Stack::new`. The string stays in its slot until the call ends.
    unsafe {
        let start = ffi::lua_tolstring(stack.state, 2, &mut length);
        if start.is_null() {
            let got = stack.type_name(2);
            Fault::Argument(format!("invalid argument #2 (string expected, got {got})"))
                .raise(stack)
        }
        std::slice::from_raw_parts(start.cast(), length)
    }
}

#[cold]
fn no_member(stack: Stack, definition: &Definition, key: &[u8]) -> ! {
    Fault::no_member(&String::from_utf8_lossy(key), definition.name).raise(stack)
}

unsafe extern "C-unwind" fn call(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: this function is only ever pushed with a `Native`.
    let (stack, native) = unsafe { context::<Native>(state) };
    run(stack, native)
}

unsafe extern "C-unwind" fn index(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `install` pushes this function with a `Definition`.
    let (stack, definition) = unsafe { context::<Definition>(state) };
    let key = key(stack);
    match definition.members.get(key).map(AsRef::as_ref) {
        Some(Member::Field { get, .. }) => run(stack, get),
        Some(Member::Method(method)) => {
            let create = || push_closure(stack, call, Some(&method.c_name), method);
            stack.push_interned(ptr::from_ref(method).cast(), create);
            1
        }
        None => match &definition.other_keys {
            Some(get) => run(stack, get),
            None => no_member(stack, definition, key),
        },
    }
}

unsafe extern "C-unwind" fn assign(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `install` pushes this function with a `Definition`.
    let (stack, definition) = unsafe { context::<Definition>(state) };
    let key = key(stack);
    match definition.members.get(key).map(AsRef::as_ref) {
        Some(Member::Field { set: Some(set), .. }) => run(stack, set),
        _ => {
            let key = String::from_utf8_lossy(key);
            Fault::Message(format!("{key} cannot be assigned to")).raise(stack)
        }
    }
}

unsafe extern "C-unwind" fn call_method(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `install` pushes this function with a `Definition`. The method's name is null, or a
    // constant of the calling function.
    let ((stack, definition), name) = unsafe {
        let name = ffi::lua_namecallatom(state, ptr::null_mut());
        let name = if name.is_null() {
            c""
        } else {
            CStr::from_ptr(name)
        };
        (context::<Definition>(state), name.to_bytes())
    };
    match definition.members.get(name).map(AsRef::as_ref) {
        Some(Member::Method(method)) => run(stack, method),
        _ => no_member(stack, definition, name),
    }
}
