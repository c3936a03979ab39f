//! Input past these limits is refused. Each is far above what real games use.

/// Levels of folders, of nested projects, and of values in JSON and YAML.
pub const NESTING: usize = 200;
/// Bytes in one script.
pub const SCRIPT_SIZE: u64 = 4 << 20;
/// Bytes that a binary place or model unpacks to.
pub const UNPACKED_SIZE: usize = 2 << 30;
/// Instances in a binary place or model.
pub const INSTANCES: usize = 5_000_000;
/// Values that the aliases of one YAML file stand for.
pub const ALIASED_VALUES: usize = 1_000_000;
/// Bytes in any other file that Rojo reads.
pub const FILE_SIZE: u64 = 512 << 20;
/// Bytes in a file of settings, a manifest or a baseline.
pub const SETTINGS_SIZE: u64 = 64 << 20;
/// Files and folders under all of a project's paths.
pub const ENTRIES: usize = 1_000_000;
/// Levels of instances in a place: deeper than any world, and shallow enough for walks that recurse.
pub const PLACE_NESTING: usize = 1_000;
