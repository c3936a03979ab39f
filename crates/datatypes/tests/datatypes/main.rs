//! The datatypes, as a script and as the engine see them.

mod api;
mod hostile;
mod maths;
mod misuse;
mod reference;
mod samples;
mod state;
mod variants;
mod vm;
