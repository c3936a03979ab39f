//! Asking Conductor's orchestrator how its boot went.

use conductor_engine::Engine;
use conductor_project::{Game, RUNTIME_FOLDER};
use mlua::{Function, Table};

use super::Boarded;

pub struct Boot {
    pub is_finished: bool,
    pub order: Vec<Boarded>,
    /// Each error, as the orchestrator's default reporting words it.
    pub errors: Vec<String>,
    /// The module that was last seen to hold the boot, and its phase and traceback.
    pub holder: Option<(String, String, String)>,
}

/// Nothing, unless this side has called `Conductor.start`.
pub fn boot_of(game: &Game, engine: &Engine) -> Option<Boot> {
    let orchestrator = engine.result_of_module(game.node_at(RUNTIME_FOLDER)?)?;
    let get_report: Function = orchestrator.as_table()?.raw_get("getReport").ok()?;
    engine.restart_time_limit();
    read(&get_report.call(()).ok()?).ok()
}

fn read(report: &Table) -> mlua::Result<Boot> {
    let mut boot = Boot {
        is_finished: report.get("finished")?,
        order: Vec::new(),
        errors: Vec::new(),
        holder: None,
    };
    let text = |table: &Table, key| {
        Ok::<_, mlua::Error>(table.get::<mlua::LuaString>(key)?.to_string_lossy())
    };
    for entry in report.get::<Vec<Table>>("order")? {
        boot.order.push(Boarded {
            name: text(&entry, "name")?,
            state: text(&entry, "state")?,
        });
    }
    for problem in report.get::<Vec<Table>>("problems")? {
        let text = |key| text(&problem, key);
        let traceback = text("traceback")?;
        match text("kind")?.as_str() {
            "error" => (boot.errors).push(format!(
                "{} {}\n{traceback}",
                text("path")?,
                text("message")?
            )),
            _ => boot.holder = Some((text("name")?, text("phase")?, traceback)),
        }
    }
    Ok(boot)
}
