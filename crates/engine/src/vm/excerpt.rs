//! Making one function of a script anew, without running the script.
//!
//! Luau loads only a chunk's main function. So the bytecode gets another main function, which
//! does nothing but return a closure of the one that is wanted.

use std::{ffi::CStr, mem};

use mlua::{Function, Value, ffi};

use super::{Bytecode, Vm};

/// The first two bytes: the versions of the bytecode and of its types that this file can read.
const VERSIONS: [u8; 2] = [14, 3];

const LOADNIL: u8 = 2;
const CLOSEUPVALS: u8 = 11;
const NEWCLOSURE: u8 = 19;
const RETURN: u8 = 22;
const CAPTURE: u8 = 70;
const BY_REFERENCE: u8 = 1;

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn number(&mut self) -> Option<usize> {
        let length = self.0.iter().position(|byte| byte & 0x80 == 0)? + 1;
        let digits = self.bytes(length)?.iter().rev();
        Some(digits.fold(0, |sum, byte| sum << 7 | usize::from(byte & 0x7f)))
    }

    fn sized(&mut self) -> Option<&'a [u8]> {
        let length = self.number()?;
        self.bytes(length)
    }
}

fn write_number(out: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

impl Bytecode {
    /// A chunk that returns this one's function number `wanted`, with each upvalue nil.
    pub fn excerpt(&self, wanted: usize) -> Option<Self> {
        let mut reader = Reader(self.bytes.strip_prefix(&VERSIONS)?);
        for _string in 0..reader.number()? {
            reader.sized()?;
        }
        while reader.bytes(1)? != [0] {
            let _name_of_a_userdata_type = reader.number()?;
        }
        let mut bytes = self.bytes[..self.bytes.len() - reader.0.len()].to_vec();
        let count = reader.number()?;
        let functions: Vec<_> = (0..count).map(|_| reader.sized()).collect::<Option<_>>()?;
        let main = main_function(wanted, *functions.get(wanted)?.get(2)?);
        write_number(&mut bytes, count + 1);
        for function in functions.into_iter().chain([&main[..]]) {
            write_number(&mut bytes, function.len());
            bytes.extend(function);
        }
        write_number(&mut bytes, count);
        let native = false;
        Some(Self { bytes, native })
    }
}

fn main_function(child: usize, upvalues: u8) -> Vec<u8> {
    let mut code: Vec<_> = (0..upvalues).map(|it| [LOADNIL, it, 0, 0]).collect();
    code.push([NEWCLOSURE, upvalues, 0, 0]);
    code.extend((0..upvalues).map(|it| [CAPTURE, BY_REFERENCE, it, 0]));
    code.extend([[CLOSEUPVALS, 0, 0, 0], [RETURN, upvalues, 2, 0]]);
    // Its registers; then no parameters, upvalues, varargs, flags or types.
    let mut out = vec![upvalues + 1, 0, 0, 0, 0, 0];
    write_number(&mut out, code.len());
    out.extend(code.as_flattened());
    // No constants, and one child.
    out.extend([0, 1]);
    write_number(&mut out, child);
    // No line, name, line table, names of locals or feedback slots.
    out.extend([0; 5]);
    out
}

impl Vm {
    /// The name of the chunk that a Luau function is in, and its number there.
    pub fn source_of(&self, function: &Function) -> Option<(String, usize)> {
        let state = self.current.get();
        // SAFETY: `current` is live, and a zeroed record is a valid one to fill. The handle keeps
        // the function, and so its chunk's name, alive.
        unsafe {
            let mut record: ffi::lua_Debug = mem::zeroed();
            self.push(state, &Value::Function(function.clone()));
            ffi::lua_getinfo(state, -1, c"sp".as_ptr(), &mut record);
            ffi::lua_pop(state, 1);
            let name = CStr::from_ptr(record.source)
                .to_str()
                .ok()?
                .strip_prefix('=')?;
            Some((name.to_owned(), record.bytecodeid.try_into().ok()?))
        }
    }

    /// `index` counts from 1. Past the last there is none.
    pub fn upvalue(&self, function: &Function, index: u8) -> Option<Value> {
        let state = self.current.get();
        // SAFETY: `current` is live. The call pushes a value only if there is one, and both that
        // and the function are popped.
        unsafe {
            self.push(state, &Value::Function(function.clone()));
            ffi::lua_rawcheckstack(state, 1);
            let exists = !ffi::lua_getupvalue(state, -1, index.into()).is_null();
            let value = exists.then(|| self.pop(state).unwrap_or(Value::Nil));
            ffi::lua_pop(state, 1);
            value
        }
    }

    /// Does nothing to a function that is not written in Luau.
    pub fn set_upvalue(&self, function: &Function, index: u8, value: &Value) {
        let state = self.current.get();
        // SAFETY: `current` is live, and the stack is put back as it was.
        unsafe {
            let top = ffi::lua_gettop(state);
            self.push(state, &Value::Function(function.clone()));
            self.push(state, value);
            if ffi::lua_isLfunction(state, -2) != 0 {
                ffi::lua_setupvalue(state, -2, index.into());
            }
            ffi::lua_settop(state, top);
        }
    }
}
