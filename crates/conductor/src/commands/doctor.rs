use std::{path::Path, time::Duration};

use conductor_diagnostic::{counted, human::inert};
use conductor_project::Config;
use conductor_scaffold::doctor::{self, Examination, Health};
use serde_json::json;

use crate::{
    flags::{Format, ProjectArgument},
    output::{self, Exit},
};

/// Run each outside tool, and say which that this game needs are missing or broken
#[derive(clap::Args)]
pub struct Doctor {
    #[command(flatten)]
    project: ProjectArgument,
    /// How long each tool may take
    #[arg(long, value_name = "SECONDS", default_value_t = 20)]
    timeout: u64,
    /// How to print the results
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
}

impl Doctor {
    pub fn run(self) -> Exit {
        // It is also of use before there is a game.
        let project_file = match self.project.locate() {
            Err(fault) if self.project.project.is_some() => return output::refuse(&fault),
            located => located.ok(),
        };
        let root = project_file.as_deref().and_then(Path::parent);
        if let Some(Err(fault)) = root.map(Config::load) {
            return output::refuse(&fault);
        }
        let (folder, limit) = (
            root.unwrap_or(".".as_ref()),
            Duration::from_secs(self.timeout),
        );
        let tools = doctor::examine(folder, project_file.as_deref(), limit);
        let faults = (tools.iter())
            .filter(|it| it.is_needed && !matches!(it.health, Health::Runs(_)))
            .count();
        let exit = Exit::of(faults == 0);
        if self.format == Format::Json {
            let tools: Vec<_> = tools.iter().map(object).collect();
            let text = json!({ "ok": faults == 0, "tools": tools }).to_string();
            return output::print_plain(&(text + "\n"), exit);
        }
        let game = if root.is_some() {
            "this game"
        } else {
            "a new game"
        };
        let verdict = match faults {
            0 => format!("Passed: all that {game} needs runs."),
            _ => format!(
                "Failed: {game} needs {} that did not run.",
                counted(faults, "tool")
            ),
        };
        let rows: String = tools.iter().map(row).collect();
        let text = format!("conductor {}\n\n{rows}\n{verdict}\n", *crate::VERSION);
        output::print_plain(&text, exit)
    }
}

fn status(health: &Health) -> (&'static str, Option<&str>) {
    match health {
        Health::Runs(version) => ("ok", Some(version)),
        Health::Missing => ("missing", None),
        Health::Broken(cause) => ("broken", Some(cause)),
    }
}

fn object(tool: &Examination) -> serde_json::Value {
    let (status, detail) = status(&tool.health);
    json!({ "name": tool.program, "needed": tool.is_needed, "status": status, "detail": detail })
}

fn row(tool: &Examination) -> String {
    let need = if tool.is_needed { "needed" } else { "optional" };
    let (status, detail) = status(&tool.health);
    let (version, cause) = match tool.health {
        Health::Runs(_) => (detail, None),
        _ => (None, detail),
    };
    let (program, shown) = (tool.program, inert(version.unwrap_or(status)));
    let mut text = format!("{program:<6} {shown:<10} {need}, for {}\n", tool.purpose);
    for line in cause.unwrap_or_default().lines() {
        text += &format!("  {}\n", inert(line));
    }
    if version.is_none() && (tool.is_needed || cause.is_some()) {
        text += &format!("  help: {}\n", tool.source);
    }
    text
}
