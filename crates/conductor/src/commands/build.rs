use std::path::{Path, PathBuf};

use conductor_diagnostic::{Diagnostic, Severity, counted};
use conductor_project::{save, shipped};
use conductor_ship::{Format, Node, read_file, splice::splice};

use crate::{
    flags::ProjectArgument,
    output::{self, Exit},
    reports::{self, ship::refuse},
};

/// Build a place or model as Rojo does, or splice the build into a saved place
#[derive(clap::Args)]
pub struct Build {
    #[command(flatten)]
    project: ProjectArgument,
    /// Where to write it: an .rbxl, .rbxlx, .rbxm or .rbxmx file
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// A saved place whose world is kept. It is not changed
    #[arg(long, value_name = "PLACE")]
    into: Option<PathBuf>,
}

impl Build {
    pub fn run(self) -> Exit {
        self.build().unwrap_or_else(|exit| exit)
    }

    fn build(&self) -> Result<Exit, Exit> {
        let extension = self
            .output
            .extension()
            .unwrap_or_default()
            .to_ascii_lowercase();
        let (format, is_place) = match (extension.to_str(), &self.into) {
            (Some("rbxl"), _) => (Format::Binary, true),
            (Some("rbxlx"), _) => (Format::Xml, true),
            (Some("rbxm"), None) => (Format::Binary, false),
            (Some("rbxmx"), None) => (Format::Xml, false),
            (_, None) => {
                return Err(output::complain(
                    "the output's name must end in .rbxl, .rbxlx, .rbxm or .rbxmx",
                ));
            }
            _ => {
                return Err(output::complain(
                    "a spliced place's name must end in .rbxl or .rbxlx",
                ));
            }
        };
        let real = |path: &Path| path.canonicalize().ok();
        if self
            .into
            .as_deref()
            .and_then(real)
            .is_some_and(|input| Some(input) == real(&self.output))
        {
            return Err(output::complain(
                "the output is the place that --into names, which is never changed; name another file",
            ));
        }
        let project_file = (self.project.open()).map_err(|fault| output::refuse(&fault))?;
        let code = code_of(&project_file, self.into.is_some())?;
        let (bytes, mut summary) = match &self.into {
            None => {
                let (instances, scripts) = (code.instance_count(), code.script_count());
                let summary = format!(
                    "Built {}, with {}.\n",
                    counted(instances, "instance"),
                    counted(scripts, "script")
                );
                (code.write(format, is_place).map_err(refuse)?, summary)
            }
            Some(path) => {
                let place = read_file(path).map_err(refuse)?;
                output::progress(&format!("Splicing into {}", path.display()));
                let spliced =
                    splice(&place, code, format).map_err(|it| refuse(it.about(path.display())))?;
                (
                    spliced.bytes,
                    reports::ship::changes(&spliced.changes, Some(&spliced.proof)),
                )
            }
        };
        let name = self.output.display();
        save::file(&self.output, &bytes)
            .map_err(|error| output::complain(&format!("cannot write {name}: {error}")))?;
        summary += &format!("Wrote {name}.\n");
        Ok(output::print(&summary, Exit::Success))
    }
}

/// What an absolute project file builds. Its faults are printed. A path that is missing must not be
/// shipped `into_world`, where its empty instance would replace all that is there.
pub fn code_of(project_file: &Path, into_world: bool) -> Result<Node, Exit> {
    let refuse_all = |faults: Vec<Diagnostic>| {
        faults.iter().for_each(output::mention);
        Exit::CouldNotRun
    };
    let shipped = shipped::build(project_file).map_err(refuse_all)?;
    if into_world && !shipped.holes.is_empty() {
        return Err(refuse_all(shipped.holes));
    }
    for fault in shipped.holes.into_iter().chain(shipped.warnings) {
        output::mention(&fault.severity(Severity::Warning));
    }
    Ok(shipped.root.into())
}
