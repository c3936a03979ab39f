//! Input past these limits is refused. Each is far above what real games use.

/// Levels of folders, of nested projects, and of JSON objects and arrays.
pub const NESTING: usize = 200;
/// Bytes in one script.
pub const SCRIPT_SIZE: u64 = 4 << 20;
/// Bytes in any other file that Rojo reads.
pub const FILE_SIZE: u64 = 512 << 20;
/// Bytes in a file of settings, a manifest or a baseline.
pub const SETTINGS_SIZE: u64 = 64 << 20;
/// Files and folders under all of a project's paths.
pub const ENTRIES: usize = 1_000_000;
/// Levels of instances in a place: deeper than any world, and shallow enough for walks that recurse.
pub const PLACE_NESTING: usize = 1_000;
