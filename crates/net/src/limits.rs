//! What a schema may not exceed. Each is far above real use, and keeps compiling quick.

/// Of the schema and its imports together. A file counts each time it is imported.
pub const SOURCE_BYTES: usize = 4 << 20;
pub const IMPORTS: usize = 2_000;
/// Of types in types, and of scopes and imports in each other.
pub const NESTING: usize = 32;
/// Of a name or a string.
pub const TOKEN_BYTES: usize = 1_000;
/// Of a tuple, and of the parameters of a generic.
pub const ARGUMENTS: usize = 32;
pub const ENUM_MEMBERS: usize = 65_536;
/// Of an array or a map.
pub const ITEMS: u32 = 65_535;
/// Names and types, once generics and merges are written out.
pub const PARTS: usize = 1_000_000;
pub const FINDINGS: usize = 1_000;
