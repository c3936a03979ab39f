//! The pinned `@rbxts/types`, fetched by npm and checked against the lockfile's hash.

use std::{fs, path::Path, process::Command};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::typescript::Declarations;

pub struct Package {
    folder: TempDir,
    /// The day on which this version was published. The package itself does not say.
    pub published: String,
}

impl Package {
    /// Installs what `sources/package.json` pins into a temporary folder.
    pub fn install(sources: &Path) -> Result<Self> {
        let folder = TempDir::new()?;
        for name in ["package.json", "package-lock.json"] {
            fs::copy(sources.join(name), folder.path().join(name))
                .with_context(|| format!("cannot copy {name}"))?;
        }
        let output = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" })
            .args(["ci", "--ignore-scripts", "--no-audit", "--prefer-offline"])
            .current_dir(&folder)
            .output()
            .context("cannot run npm; install Node.js")?;
        ensure!(
            output.status.success(),
            "`npm ci` failed:\n{}",
            String::from_utf8_lossy(&output.stderr)
        );

        let manifest: serde_json::Value =
            serde_json::from_slice(&fs::read(sources.join("package.json"))?)?;
        let published = manifest["config"]["published"]
            .as_str()
            .context("package.json lacks config.published")?
            .to_owned();
        Ok(Self { folder, published })
    }

    /// The declarations of these files of the package, merged as TypeScript merges them.
    pub fn parse(&self, files: &[&str]) -> Result<Declarations> {
        let root = self.folder.path().join("node_modules/@rbxts/types");
        let mut declarations = Declarations::default();
        for file in files {
            let context = || format!("in {file} of @rbxts/types");
            let source = fs::read_to_string(root.join(file)).with_context(context)?;
            declarations.read(&source).with_context(context)?;
        }
        Ok(declarations)
    }
}
