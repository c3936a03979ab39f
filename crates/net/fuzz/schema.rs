#![no_main]

#[path = "../tests/language/promises.rs"]
mod promises;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| promises::hold_for(bytes));
