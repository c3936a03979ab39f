//! The standard libraries that `std` in `selene.toml` names.

use std::path::Path;

use conductor_diagnostic::{Diagnostic, Lines, Location};
use conductor_project::{
    config::{bad_config, parse_toml, read_settings},
    paths,
};
use selene_lib::standard_library::{StandardLibrary, v1};

/// A longer chain of bases can only be a loop.
const LONGEST_CHAIN: usize = 16;

pub struct Libraries<'a> {
    pub root: &'a Path,
    /// Where a game's own library files are.
    pub folder: &'a Path,
}

impl Libraries<'_> {
    /// Joins the libraries in `a+b`, which the file `asker` names. As in selene, a file in the folder
    /// comes before a built-in library of its name.
    pub fn collect(
        &self,
        names: &str,
        asker: &str,
        depth: usize,
    ) -> Result<StandardLibrary, Box<Diagnostic>> {
        let fault = |message: String| bad_config(Location::file(asker), message);
        if depth > LONGEST_CHAIN {
            return Err(fault(format!("the library `{names}` is based on itself")));
        }
        let mut joined: Option<StandardLibrary> = None;
        for name in names.split('+') {
            let library = match self.read(name)? {
                Some((mut library, file)) => {
                    if let Some(base) = library.base.clone() {
                        library.extend(self.collect(&base, &file, depth + 1)?);
                    }
                    library
                }
                None if name == "roblox" => conductor_api::lint_library(),
                None => StandardLibrary::from_name(name).ok_or_else(|| {
                    fault(format!(
                        "the library `{name}` has no {name}.yml beside selene.toml"
                    ))
                })?,
            };
            match &mut joined {
                Some(first) => first.extend(library),
                None => joined = Some(library),
            }
        }
        Ok(joined.unwrap_or_default())
    }

    fn read(&self, name: &str) -> Result<Option<(StandardLibrary, String)>, Box<Diagnostic>> {
        for extension in ["toml", "yml", "yaml"] {
            let path = self.folder.join(format!("{name}.{extension}"));
            let file = paths::relative(self.root, &path);
            let Some(text) = read_settings(&path, &file)? else {
                continue;
            };
            let library = match extension {
                "toml" => parse_toml::<v1::StandardLibrary>(&file, &text)?.into(),
                _ => serde_yaml::from_str(&text).map_err(|error| {
                    let line = error.location().map_or(1, |at| at.line());
                    let location =
                        Location::span(&file, &text, Lines::new(&text).span(&text, line));
                    bad_config(location, error.to_string())
                })?,
            };
            return Ok(Some((library, file)));
        }
        Ok(None)
    }
}
