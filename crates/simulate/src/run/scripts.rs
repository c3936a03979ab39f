//! Running a game's own actions, invariants and scenarios.

use std::rc::Rc;

use conductor_engine::{Engine, ScriptError};
use conductor_harness::Stage;
use mlua::{Table, Value};

use super::{Run, backend::Backend};
use crate::{
    cast::User,
    extension::{self, Entry, Kind},
    fault::{Calls, Effect, Fault},
    trace::Failure,
};

/// In seconds.
const LONGEST_CALL: f64 = 600.0;
const LONGEST_SCENARIO: f64 = 3600.0;

type Family = (&'static str, fn(&Fault) -> bool);

/// The functions of `context.faults`, each with the faults that it starts.
const FAMILIES: [Family; 3] = [
    ("slowStores", |it| matches!(it.effect, Effect::Slow(_))),
    ("failStores", |it| {
        it.calls != Calls::Confirmations && !matches!(it.effect, Effect::Slow(_))
    }),
    ("loseConfirmations", |it| it.calls == Calls::Confirmations),
];

fn faults(engine: &Engine, backend: &Rc<Backend>) -> mlua::Result<Table> {
    let table = engine.lua().create_table()?;
    for (name, is_wanted) in FAMILIES {
        let backend = backend.clone();
        let start = engine.function(name, move |call| {
            backend.release(call.engine.clock().elapsed(), is_wanted);
            call.give(())
        })?;
        table.set(name, start)?;
    }
    let backend = backend.clone();
    let heal = engine.function("heal", move |call| {
        backend.heal();
        call.give(())
    })?;
    table.set("heal", heal)?;
    Ok(table)
}

impl Run<'_> {
    fn stage(&mut self, index: usize) -> mlua::Result<Rc<Stage>> {
        let server = self.host(index)?;
        if let Some(stage) = &self.hosts[&index].stage {
            return Ok(stage.clone());
        }
        let stage = Rc::new(Stage::new(&self.world, &self.survey.place, &server)?);
        (stage.context()).set("faults", faults(server.engine(), &self.backend)?)?;
        (self.hosts.entry(index)).and_modify(|it| it.stage = Some(stage.clone()));
        Ok(stage)
    }

    /// Says whether it succeeded.
    fn call(&mut self, index: usize, entry: &Entry, first: Option<Table>) -> mlua::Result<bool> {
        let (stage, server) = (self.stage(index)?, self.host(index)?);
        let arguments = first.into_iter().chain([stage.context().clone()]);
        let arguments = arguments.map(Value::Table).collect();
        let limit = if entry.kind == Kind::Scenario {
            LONGEST_SCENARIO
        } else {
            LONGEST_CALL
        };
        let error: Option<ScriptError> = match extension::function(&stage, server.engine(), entry)?
        {
            Ok(function) => stage.call(function, arguments, limit)?.err(),
            Err(error) => Some(error),
        };
        self.catch_up();
        let Some(error) = error else {
            return Ok(true);
        };
        self.note(format!("{entry} fails on server {}", index + 1));
        self.trace.failures.push(Failure {
            title: entry.to_string(),
            is_action: entry.kind == Kind::Action,
            error,
        });
        Ok(false)
    }

    /// A game's own code may assume that the player's data has loaded.
    pub(super) fn run_action(&mut self, user: User, entry: &Entry) -> mlua::Result<()> {
        let presence = &self.present[&user];
        let (host, visit) = (presence.host, presence.visit);
        if self.trace.visits[visit].loaded.is_none() {
            return Ok(());
        }
        let (stage, presence) = (self.stage(host)?, &self.present[&user]);
        let engine = presence.server.engine();
        let handle = match &presence.client {
            Some(client) => stage.guest(client)?,
            None => engine.lua().create_table_from([
                ("name", engine.text_value(&user.name())),
                ("userId", Value::Number(user.id() as f64)),
                ("player", engine.instance_value(presence.seat.player)),
            ])?,
        };
        self.note(format!("{} does {entry}", user.name()));
        let has_succeeded = self.call(host, entry, Some(handle))?;
        self.trace.visits[visit].is_whole &= has_succeeded;
        Ok(())
    }

    pub(super) fn check_invariants(&mut self) -> mlua::Result<()> {
        let (survey, now) = (self.survey, self.now());
        for entry in survey.own.iter().filter(|it| it.kind == Kind::Invariant) {
            let ready = self.hosts.iter().filter(|(_, host)| {
                let has_booted = |started| now + 0.02 >= started + survey.boot.seconds;
                host.started.is_some_and(has_booted) && !host.server.engine().is_stopped()
            });
            for index in ready.map(|it| *it.0).collect::<Vec<_>>() {
                let has_failed = self.trace.failures.iter().any(|it| !it.is_action);
                if !has_failed && !survey.is_learning {
                    self.call(index, entry, None)?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn run_scenario(&mut self, entry: &Entry) -> mlua::Result<()> {
        self.backend.hold_back();
        self.call(0, entry, None)?;
        self.backend.heal();
        for (index, server) in self.world.servers().iter().enumerate() {
            self.trace.jobs.insert(index, server.engine().job_id());
        }
        let has_started = !self.hosts[&0].server.engine().script_starts().is_empty();
        (self.hosts.entry(0)).and_modify(|it| it.started = has_started.then_some(0.0));
        Ok(())
    }
}
