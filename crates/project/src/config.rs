//! `conductor.toml`. The doc comments of its keys are docs/settings.md.

use std::{collections::BTreeMap, ops::Range, path::Path};

use conductor_diagnostic::{Diagnostic, Location};
use globset::{GlobBuilder, GlobMatcher};
use serde::{Deserialize, de::DeserializeOwned};
use toml::Spanned;

use crate::{BAD_CONFIG, disk, environment::Environment};

pub const CONFIG_FILE: &str = "conductor.toml";

/// `conductor.toml` is optional, and lies beside the project file. An unknown key or rule is an
/// error, and so is a glob that matches nothing.
///
/// ```toml
/// ignore = ["src/shared/Generated"]
///
/// [format]
/// enabled = false
///
/// [rules]
/// duplicate-sibling = "warning"
/// ```
///
/// Paths and globs start at the project folder. `*` stays within one folder, `**` crosses folders,
/// and a glob that matches a folder covers all that it holds.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Config {
    /// Pins the version of Conductor: any other refuses to run on this game.
    pub version: Option<String>,
    /// Files that get no findings.
    pub ignore: Globs,
    /// Files that were copied in from elsewhere, and count as packages.
    pub packages: Globs,
    /// The `format` step. By default it runs only in a game that has a `stylua.toml`.
    pub format: StepConfig,
    /// The `lint` step.
    pub lint: StepConfig,
    /// The `network` step. `enabled = true` also takes over the schemas that Blink compiles.
    pub network: StepConfig,
    /// The `types` step.
    pub types: TypesConfig,
    /// The `specs` step. `conductor test` runs even when it is off, and both leave out the specs and
    /// stories under `ignore`.
    pub specs: StepConfig,
    /// The `boot` step.
    pub boot: BootConfig,
    /// The `index` step.
    pub index: IndexConfig,
    /// Describes a module loader other than Conductor and Knit, which are recognised unaided. It needs
    /// `folders`, and `init` or `start`.
    pub loader: LoaderConfig,
    /// Where `conductor deploy NAME` sends the game.
    pub environments: BTreeMap<String, Environment>,
    /// The level of a rule or a selene lint, by its name.
    pub rules: BTreeMap<Spanned<String>, Level>,
    #[serde(skip)]
    text: String,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct StepConfig {
    /// `false` turns the step off.
    pub enabled: Option<bool>,
    /// Files that the step leaves out.
    pub ignore: Globs,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct TypesConfig {
    /// `false` turns the step off.
    pub enabled: Option<bool>,
    /// Files that get no type errors.
    pub ignore: Globs,
    /// Luau's type solver. The default is the old one, as in luau-lsp.
    pub solver: SolverName,
    /// A file in luau-lsp's conventions, which replaces the built-in Roblox definitions.
    pub definitions: Option<Spanned<String>>,
    /// Files of definitions that load after those, in order.
    pub extra_definitions: Vec<Spanned<String>>,
    /// Seconds for one module. The default is 20.
    pub time_limit: Option<std::num::NonZeroU32>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct IndexConfig {
    /// The default is `true` in Conductor games only.
    pub enabled: Option<bool>,
    /// Where the index of modules is kept. The default is `MODULES.md`.
    pub file: Option<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct BootConfig {
    /// The default is `true` in Conductor games, and wherever `place` is set.
    pub enabled: Option<bool>,
    /// A saved place that holds the game's world. `run` and `simulate` use it too.
    pub place: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct LoaderConfig {
    /// The folders whose modules it loads.
    pub folders: Vec<Spanned<String>>,
    /// `false` if it loads only their children. The default is `true`.
    pub deep: bool,
    /// The endings of the names that it loads. The default is any name.
    pub suffixes: Vec<String>,
    /// The method that sets a module up, and must not yield.
    pub init: Option<String>,
    /// The method that is called after that, and may yield.
    pub start: Option<String>,
    /// Which of those methods a module must have. The default is either.
    pub needs: Needs,
    /// Modules that deliberately do not board. This key alone applies to every loader.
    pub ignore: Globs,
}

impl Default for LoaderConfig {
    fn default() -> Self {
        Self {
            folders: Vec::new(),
            deep: true,
            suffixes: Vec::new(),
            init: None,
            start: None,
            needs: Needs::Either,
            ignore: Globs::default(),
        }
    }
}

/// Which of a loader's methods a module must have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Needs {
    Both,
    Either,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SolverName {
    #[default]
    Old,
    New,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Error,
    Warning,
    Off,
}

#[derive(Debug, Default, Deserialize)]
pub struct Globs(pub Vec<Spanned<PathGlob>>);

/// A glob over paths from the project folder. One that matches a folder covers all that it holds.
#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct PathGlob(GlobMatcher);

impl TryFrom<String> for PathGlob {
    type Error = globset::Error;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let text = text.replace('\\', "/");
        let pattern = text.trim_start_matches("./").trim_end_matches('/');
        let glob = GlobBuilder::new(pattern).literal_separator(true).build()?;
        Ok(Self(glob.compile_matcher()))
    }
}

impl PathGlob {
    pub fn pattern(&self) -> &str {
        self.0.glob().glob()
    }

    pub fn covers(&self, path: &str) -> bool {
        let folders = path.match_indices('/').map(|(end, _)| &path[..end]);
        folders.chain([path]).any(|path| self.0.is_match(path))
    }
}

impl Globs {
    pub fn cover(&self, path: &str) -> bool {
        self.0.iter().any(|glob| glob.get_ref().covers(path))
    }
}

impl Config {
    pub fn load(folder: &Path) -> Result<Self, Box<Diagnostic>> {
        let Some(text) = read_settings(&folder.join(CONFIG_FILE), CONFIG_FILE)? else {
            return Ok(Self::default());
        };
        refuse_other_version(&text)?;
        let config = Self {
            text: text.clone(),
            ..parse_toml(CONFIG_FILE, &text)?
        };
        let loader = &config.loader;
        let has_method = loader.init.is_some() || loader.start.is_some();
        if loader.folders.is_empty() == has_method || (!has_method && !loader.suffixes.is_empty()) {
            let at = text.find("loader").unwrap_or_default();
            let message = "a loader needs `folders`, and `init` or `start`";
            return Err(bad_config(config.locate(at..at), message));
        }
        Ok(config)
    }

    pub fn locate(&self, span: Range<usize>) -> Location {
        Location::span(CONFIG_FILE, &self.text, span)
    }

    pub fn level(&self, rule: &str) -> Option<Level> {
        self.rules.get(rule).copied()
    }

    pub fn globs(&self) -> impl Iterator<Item = &Spanned<PathGlob>> {
        let steps = [
            &self.format.ignore,
            &self.lint.ignore,
            &self.network.ignore,
            &self.types.ignore,
            &self.specs.ignore,
        ];
        let lists = [&self.ignore, &self.packages].into_iter().chain(steps);
        lists.flat_map(|globs| &globs.0)
    }
}

/// This comes before all else, since another version may have other keys.
fn refuse_other_version(text: &str) -> Result<(), Box<Diagnostic>> {
    #[derive(Deserialize)]
    struct Pin {
        version: Option<Spanned<String>>,
    }
    let ours = env!("CARGO_PKG_VERSION");
    let Some(pinned) = parse_toml::<Pin>(CONFIG_FILE, text)?
        .version
        .filter(|it| it.get_ref() != ours)
    else {
        return Ok(());
    };
    let message = format!("this game pins Conductor {pinned}, but this is Conductor {ours}");
    let fault = bad_config(Location::span(CONFIG_FILE, text, pinned.span()), message);
    Err(Box::new(fault.help(format!(
        "install {pinned}, or move the game to this version by writing \"{ours}\" here"
    ))))
}

const CORRECT_IT: &str = "correct the file and run again";

/// A fault in any tool's settings, which stops a command from running.
pub fn bad_config(location: Location, message: impl Into<String>) -> Box<Diagnostic> {
    Box::new(Diagnostic::error(BAD_CONFIG, location, message).help(CORRECT_IT))
}

/// The text of the settings file that users know as `name`, if it exists.
pub fn read_settings(path: &Path, name: &str) -> Result<Option<String>, Box<Diagnostic>> {
    disk::read_text(path)
        .map_err(|error| bad_config(Location::file(name), format!("cannot read it: {error}")))
}

pub fn parse_toml<T: DeserializeOwned>(name: &str, text: &str) -> Result<T, Box<Diagnostic>> {
    toml::from_str(text).map_err(|error| {
        let span = error.span().unwrap_or_default();
        let help = crate::lookalikes::help(text, span.start, CORRECT_IT);
        let message = error.message().replace("field", "key");
        Box::new(bad_config(Location::span(name, text, span), message).help(help))
    })
}
