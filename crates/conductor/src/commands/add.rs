use conductor_check::addition;
use conductor_diagnostic::{Diagnostic, Location};
use conductor_scaffold::{Addition, Kind, Lock};

use super::build_identity;
use crate::{
    flags::ProjectArgument,
    output::{self, Exit},
};

/// Write a new module into a Conductor game
#[derive(clap::Args)]
pub struct Add {
    #[arg(value_enum)]
    kind: What,
    /// Such as `Shop`, or `Shop/Basket` for a module in another's feature folder
    name: String,
    #[command(flatten)]
    project: ProjectArgument,
    /// Put a binder on the client, and not on the server
    #[arg(long)]
    client: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum What {
    /// A module that boards on the server
    Service,
    /// A module that boards on the client
    Controller,
    /// A React component, and its story
    Component,
    /// A command for the admin console
    Command,
    /// Behaviour for each instance that has a tag
    Binder,
}

impl Add {
    pub fn run(self) -> Exit {
        let (kind, on_client) = match self.kind {
            What::Service => (Kind::Service, false),
            What::Controller => (Kind::Controller, true),
            What::Component => (Kind::Component, true),
            What::Command => (Kind::Command, false),
            What::Binder => (Kind::Binder, self.client),
        };
        if self.client && !on_client {
            return output::complain(
                "services and commands run on the server, so leave out --client",
            );
        }
        match self.add(kind, on_client) {
            Ok(lines) => output::print_plain(&(lines.join("\n") + "\n"), Exit::Success),
            Err(fault) => output::refuse(&fault),
        }
    }

    fn add(&self, kind: Kind, on_client: bool) -> Result<Vec<String>, Box<Diagnostic>> {
        let module = Addition::new(kind, &self.name)?;
        let (project_file, build) = (self.project.open()?, build_identity());
        // Two at once would each write an index without the other's module.
        let _lock = Lock::for_adding(&project_file, &output::progress)?;
        let (game, folder) = addition::boarded_folder(&project_file, on_client, build.as_deref())?;
        let folder = folder.ok_or_else(|| {
            let side = if on_client { "client" } else { "server" };
            let message =
                format!("no {side} script of this game hands a folder to `Conductor.start`");
            let fault = Diagnostic::error("add", Location::file(&game.project_file), message);
            Box::new(
                fault.help("`conductor add` is for games that start as `conductor new` makes them"),
            )
        })?;
        let files = module.write(&game, &folder)?;
        // The files are there by now, whatever keeps them from being tidied.
        let notes = addition::settle(&project_file, &files, build.as_deref())
            .inspect_err(|fault| output::mention(fault))
            .unwrap_or_default();
        let written = files.iter().map(|path| format!("Wrote {path}."));
        Ok(written.chain(notes).collect())
    }
}
