//! The layouts in `shim/bridge.h`.

use std::marker::PhantomData;

#[repr(C)]
pub struct Slice<'a, T> {
    data: *const T,
    size: usize,
    borrowed: PhantomData<&'a [T]>,
}

// SAFETY: it is a shared slice in all but layout.
unsafe impl<T: Sync> Send for Slice<'_, T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for Slice<'_, T> {}

impl<'a, T> From<&'a [T]> for Slice<'a, T> {
    fn from(items: &'a [T]) -> Self {
        Self {
            data: items.as_ptr(),
            size: items.len(),
            borrowed: PhantomData,
        }
    }
}

pub type Text<'a> = Slice<'a, u8>;

impl<'a> Text<'a> {
    pub fn new(text: &'a str) -> Self {
        text.as_bytes().into()
    }

    pub fn list(texts: &'a [impl AsRef<str>]) -> Vec<Self> {
        texts.iter().map(|text| Self::new(text.as_ref())).collect()
    }

    /// Luau's strings are bytes, and an escape such as `\xff` can put any of them in a message.
    pub fn to_string_lossy(&self) -> String {
        // SAFETY: a `Text` is made from a slice, or by the shim's `borrow`, which is never null
        // and whose bytes outlive the callback that receives them.
        let bytes = unsafe { std::slice::from_raw_parts(self.data, self.size) };
        String::from_utf8_lossy(bytes).into_owned()
    }
}

/// Lines and byte columns, both counted from zero.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Location {
    pub start_line: u32,
    pub start_column: u32,
    pub end_line: u32,
    pub end_column: u32,
}

pub struct Report {
    pub kind: String,
    pub location: Location,
    pub message: String,
}

#[repr(C)]
pub struct Reporter<'a> {
    reports: &'a mut Reports,
    callback: extern "C" fn(&mut Reports, Text, Location, Text),
}

#[derive(Default)]
pub struct Reports(pub Vec<Report>);

impl Reports {
    pub fn reporter(&mut self) -> Reporter<'_> {
        extern "C" fn push(reports: &mut Reports, kind: Text, location: Location, message: Text) {
            reports.0.push(Report {
                kind: kind.to_string_lossy(),
                location,
                message: message.to_string_lossy(),
            });
        }
        Reporter {
            reports: self,
            callback: push,
        }
    }

    /// The reason why the shim returned null.
    pub fn into_first(self) -> Report {
        (self.0.into_iter().next()).expect("the shim reports why it fails")
    }
}
