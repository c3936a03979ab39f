//! The `option` lines, and the files that they ask for.

use conductor_diagnostic::{Diagnostic, Location};

use super::Resolver;
use crate::{
    INVALID_SCHEMA,
    api::Target,
    model::{Casing, Options, Side},
    source::{Findings, file_name, without_extension},
    syntax::ast::Entry,
};

const DEFAULT_TIMEOUT: f64 = 30.0;

const OUTPUTS: [(&str, Target); 3] = [
    ("ServerOutput", Target::Side(Side::Server)),
    ("ClientOutput", Target::Side(Side::Client)),
    ("TypesOutput", Target::Types),
];
/// Blink's, then from [`FIRST_OF_OURS`] on those that it lacks.
const NAMES: [&str; 18] = [
    "ServerOutput",
    "ClientOutput",
    "TypesOutput",
    "Typescript",
    "Casing",
    "WriteValidations",
    "SyncValidation",
    "ManualReplication",
    "UsePolling",
    "RemoteScope",
    "FutureLibrary",
    "PromiseLibrary",
    "UseColon",
    "NonFiniteFloats",
    "BinaryStrings",
    "EventsPerSecond",
    "BytesPerSecond",
    "Timeout",
];
const FIRST_OF_OURS: usize = 13;
const CASINGS: [(&str, Casing); 3] = [
    ("Pascal", Casing::Pascal),
    ("Camel", Casing::Camel),
    ("Snake", Casing::Snake),
];

/// A file that a schema compiles to.
#[derive(Debug, Clone)]
pub struct Output {
    pub path: String,
    pub target: Target,
    pub is_typescript: bool,
    /// The option that asks for it.
    pub location: Location,
}

#[derive(Default)]
pub struct Settings {
    pub options: Options,
    pub use_polling: bool,
    timeout: Option<f64>,
    pub typescript: bool,
    /// By [`OUTPUTS`]. The inner `None` is an option whose value is wrong.
    modules: [Option<Option<Output>>; 3],
}

impl Settings {
    pub fn timeout(&self) -> f64 {
        self.timeout.unwrap_or(DEFAULT_TIMEOUT)
    }

    /// The options that a schema must have to be compiled, and does not.
    pub fn lacks(&self) -> Vec<&'static str> {
        let required = OUTPUTS.iter().zip(&self.modules).take(2);
        required
            .filter(|it| it.1.is_none())
            .map(|it| it.0.0)
            .collect()
    }

    pub fn outputs(&self, sources: &[String], findings: &mut Findings) -> Vec<Output> {
        let mut outputs: Vec<Output> = Vec::new();
        for module in self.modules.iter().flatten().flatten() {
            // Windows and macOS ignore letter case.
            let is_it = |path: &String| path.to_lowercase() == module.path.to_lowercase();
            let other = match (
                sources.iter().any(is_it),
                outputs.iter().any(|it| is_it(&it.path)),
            ) {
                (true, _) => "a part of the schema",
                (_, true) => "another of this schema's outputs",
                _ => {
                    outputs.push(module.clone());
                    outputs.extend(self.declarations_beside(module));
                    continue;
                }
            };
            let message = format!("{} is {other}", module.path);
            let finding = Diagnostic::error(INVALID_SCHEMA, module.location.clone(), message);
            findings.error(|| finding.help("give each output a file of its own"));
        }
        outputs
    }

    fn declarations_beside(&self, module: &Output) -> Option<Output> {
        let stem = without_extension(&module.path);
        let path = match stem
            .strip_suffix("init")
            .filter(|_| file_name(stem) == "init")
        {
            Some(folder) => format!("{folder}index.d.ts"),
            None => format!("{stem}.d.ts"),
        };
        let is_wanted = self.typescript && module.target != Target::Types;
        is_wanted.then(|| Output {
            path,
            is_typescript: true,
            ..module.clone()
        })
    }
}

impl Resolver<'_> {
    pub fn options(&mut self, entries: &[Entry]) -> Settings {
        let mut settings = Settings::default();
        for entry in entries {
            self.option(entry, &mut settings);
        }
        settings
    }

    /// An imported file's options do nothing, which Blink's users know of Blink's options only.
    pub fn ignore_options(&mut self, entries: &[Entry]) {
        self.options(entries);
        for Entry { key, .. } in entries
            .iter()
            .filter(|it| NAMES[FIRST_OF_OURS..].contains(&&*it.key.text))
        {
            let message = format!("`{}` does nothing in an imported file", key.text);
            let help = "set it in the schema that has the outputs, or on the event or the type";
            self.all
                .findings
                .warning(|| self.source.warning(&key.span, message, help));
        }
    }

    fn option(&mut self, entry: &Entry, settings: &mut Settings) -> Option<()> {
        let options = &mut settings.options;
        match &*entry.key.text {
            "Typescript" => settings.typescript = self.boolean(entry)?,
            "Casing" => options.casing = self.choice(entry, &CASINGS)?,
            "WriteValidations" => options.write_validations = self.boolean(entry)?,
            "SyncValidation" => options.sync_validation = self.boolean(entry)?,
            "ManualReplication" => options.manual_replication = self.boolean(entry)?,
            "UsePolling" => settings.use_polling = self.boolean(entry)?,
            "RemoteScope" => options.remote_scope = self.text(entry)?,
            "FutureLibrary" => options.future_library = Some(self.text(entry).unwrap_or_default()),
            "PromiseLibrary" => {
                options.promise_library = Some(self.text(entry).unwrap_or_default())
            }
            "UseColon" => _ = self.boolean(entry)?,
            "NonFiniteFloats" => options.non_finite_floats = self.boolean(entry)?,
            "BinaryStrings" => options.binary_strings = self.boolean(entry)?,
            "EventsPerSecond" => options.budget.events_per_second = self.rate(entry),
            "BytesPerSecond" => options.budget.bytes_per_second = self.rate(entry),
            "Timeout" => settings.timeout = self.seconds(entry),
            key => match OUTPUTS.iter().position(|it| it.0 == key) {
                Some(index) => settings.modules[index] = Some(self.output(entry, OUTPUTS[index].1)),
                None => self.unknown_key(&entry.key, "option", &NAMES)?,
            },
        }
        Some(())
    }

    fn output(&mut self, entry: &Entry, target: Target) -> Option<Output> {
        let written = self.text(entry)?;
        let stem = without_extension(&written);
        if ["", "."].contains(&file_name(stem)) || written.contains(char::is_control) {
            return self.refuse(
                &entry.span,
                "this is not the path of a file",
                "write a path such as \"src/Network.luau\"",
            );
        }
        let file = match target {
            Target::Types => written.clone(),
            Target::Side(_) => format!("{stem}.luau"),
        };
        Some(Output {
            path: self.files.resolve(&self.source.path, &file),
            target,
            is_typescript: false,
            location: self.source.locate(&entry.span),
        })
    }
}
