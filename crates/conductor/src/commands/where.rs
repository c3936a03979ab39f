use std::{fmt::Write, path::PathBuf};

use conductor_check::directory::{self, Answer, Match, Query};
use conductor_diagnostic::human::inert;

use super::build_identity;
use crate::{
    flags::{Format, ProjectArgument},
    output::{self, Exit},
};

/// Find a module by its name, or the code that uses an event or a tag
#[derive(clap::Args)]
#[command(
    override_usage = "conductor where NAME [PROJECT]\n       conductor where --event NAME [PROJECT]\n       conductor where --tag NAME [PROJECT]"
)]
pub struct Where {
    /// A module's name, or part of it
    #[arg(required_unless_present_any = ["event", "tag"])]
    name: Option<String>,
    /// A Rojo project file, or its folder [default: the nearest one upward]
    #[arg(conflicts_with_all = ["event", "tag"])]
    project: Option<PathBuf>,
    /// Find the code that declares, fires or hears this event
    #[arg(long, value_name = "NAME", conflicts_with = "tag")]
    event: Option<String>,
    /// Find the code that adds or looks for this tag
    #[arg(long, value_name = "NAME")]
    tag: Option<String>,
    /// How to print the answer
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
}

impl Where {
    pub fn run(self) -> Exit {
        // After `--event` or `--tag`, the first word without a flag is the project.
        let first_word = self.name.as_ref().map(PathBuf::from);
        let (query, project) = match (&self.event, &self.tag) {
            (Some(event), _) => (Query::Event(event), first_word),
            (_, Some(tag)) => (Query::Tag(tag), first_word),
            _ => (
                Query::Module(self.name.as_deref().unwrap_or_default()),
                self.project,
            ),
        };
        let answer = ProjectArgument { project }.open().and_then(|project_file| {
            directory::search(&project_file, query, build_identity().as_deref())
        });
        let answer = match answer {
            Ok(answer) => answer,
            Err(fault) => return output::refuse(&fault),
        };
        let exit = Exit::of(!answer.matches.is_empty());
        let text = match self.format {
            Format::Json => {
                serde_json::to_string(&answer).expect("strings and numbers serialize") + "\n"
            }
            Format::Human => render(&answer, query),
        };
        output::print_plain(&text, exit)
    }
}

fn render(answer: &Answer, query: Query) -> String {
    let lack = match query {
        Query::Module(name) => format!("No module is called `{name}`"),
        Query::Event(name) => format!("No code names the event `{name}`"),
        Query::Tag(name) => format!("No code names the tag `{name}`"),
    };
    let lead = match (answer.exact, answer.matches.is_empty()) {
        (true, _) => None,
        (_, true) => Some(format!("{lack}, or anything like it.\n")),
        _ => Some(format!("{lack}. These come near:\n")),
    };
    let unread = answer
        .unread
        .iter()
        .map(|file| format!("{} could not be read, and was not searched.\n", inert(file)));
    let parts: Vec<String> = lead
        .into_iter()
        .chain(answer.matches.iter().map(entry))
        .chain(unread)
        .collect();
    parts.join("\n")
}

fn entry(found: &Match) -> String {
    let mut out = format!("{} · {} · {}\n", inert(&found.name), found.kind, found.side);
    let lists = [("events", &found.events), ("tags", &found.tags)].into_iter();
    let lists = lists.filter(|(_, names)| !names.is_empty());
    let lists = lists.map(|(label, names)| format!("{label:<8}{}", names.join(", ")));
    let uses = found.uses.iter().map(|it| {
        let doubt = if it.certain { "" } else { " (perhaps)" };
        format!("{:<7} {} at line {}{doubt}", it.act, it.event, it.line)
    });
    for line in [found.file.clone()]
        .into_iter()
        .chain(found.purpose.clone())
        .chain(lists)
        .chain(uses)
    {
        let _ = writeln!(out, "  {}", inert(&line));
    }
    out
}
