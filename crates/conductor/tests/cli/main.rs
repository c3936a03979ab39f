//! The real binary, run on small games.

mod bad_input;
mod baseline;
mod cache;
mod client_requires_server;
mod format;
mod game;
mod index;
mod install;
mod layout_rules;
mod lifecycle;
mod lint;
mod manual;
mod missing_member;
mod new;
mod other_loaders;
mod output;
mod packages;
mod require_cycle;
mod settings;
mod tree;
mod unresolved_require;
mod watch;
mod where_command;
