//! What the datatypes need from the engine around them.

/// Every source of time and chance, so that a seed reproduces a run.
pub struct Environment {
    /// The virtual time, in milliseconds since 1970.
    pub unix_millis: Box<dyn Fn() -> i64>,
    /// A fresh seed, for `Random.new()` and `BrickColor.random()`.
    pub next_seed: Box<dyn Fn() -> u64>,
    /// Hears of each gap before its error is raised, so that `pcall` cannot hide it.
    pub not_simulated: Box<dyn Fn(&NotSimulated)>,
}

/// A script used something that exists in Roblox and not here.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{member} is not simulated")]
pub struct NotSimulated {
    /// Such as `User.fromId`.
    pub member: String,
    /// `chunk:line` of the use. Empty if no Luau function is running.
    pub location: String,
}
