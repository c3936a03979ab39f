//! Generated network code, beside Blink's.

mod compilers;
mod exports;
#[path = "../../../crates/net/tests/codec/random/mod.rs"]
mod random;
mod speed;
mod vm;

pub use exports::NetExports;

use std::{fs, path::PathBuf};

use anyhow::Result;

use compilers::Compilers;

/// The speed and size of generated network code, beside Blink
#[derive(clap::Args)]
pub struct Net {
    #[command(flatten)]
    compilers: Compilers,
    /// Real schemas, each in one file
    schemas: Vec<PathBuf>,
    /// Print a row for each event of the real schemas
    #[arg(long)]
    each_event: bool,
    /// Run one part
    #[arg(long, value_parser = ["payloads", "schemas"])]
    only: Option<String>,
}

impl Net {
    pub fn run(self) -> Result<()> {
        let runs = |part| self.only.as_ref().is_none_or(|only| only == part);
        let mut schemas = Vec::new();
        for path in &self.schemas {
            let parts: Vec<_> = path.iter().map(|it| it.to_string_lossy()).collect();
            let name = parts[parts.len().saturating_sub(2)..].join("/");
            schemas.push((name, fs::read_to_string(path)?));
        }
        if runs("payloads") {
            speed::payloads(&self.compilers)?;
        }
        if runs("schemas") && !schemas.is_empty() {
            speed::schemas(&self.compilers, &schemas, self.each_event)?;
        }
        Ok(())
    }
}
