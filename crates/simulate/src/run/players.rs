//! Players joining, acting and leaving.

use std::{collections::BTreeMap, rc::Rc};

use conductor_engine::{Belonging, Client, Departure, FRAMES_PER_SECOND, Seat, Server, Ware};

use super::Run;
use crate::{
    cast::{LEAD, User},
    facts,
    story::{Action, Step},
    trace::Visit,
};

/// What `Action::Earn` adds.
const EARNINGS: f64 = 7.0;

/// With `Take::has_clients`, so many players have one.
const SAMPLED_CLIENTS: u8 = 2;

/// The players of `Step::Rush`, who come in threes.
const RUSH: std::ops::Range<u8> = 40..97;

pub struct Presence {
    pub host: usize,
    /// Its place in the trace.
    pub visit: usize,
    pub server: Rc<Server>,
    pub seat: Rc<Seat>,
    pub client: Option<Rc<Client>>,
}

impl Presence {
    pub fn belongings(&self) -> Vec<Belonging> {
        self.server.engine().belongings(self.seat.player)
    }
}

impl Run<'_> {
    fn needs_client(&self, user: User) -> bool {
        let uses_one =
            |step: &Step| matches!(step, Step::Act(it, Action::Own(_, true)) if *it == user);
        self.survey.client_effect.is_some()
            || (self.take.has_clients && user.0 <= SAMPLED_CLIENTS)
            || self.story.steps(self.take.is_calm).any(uses_one)
    }

    pub(super) fn join(&mut self, user: User, host: usize) -> mlua::Result<()> {
        let server = self.host(host)?;
        if self.present.contains_key(&user) || server.engine().is_stopped() {
            return Ok(());
        }
        let client = self.needs_client(user).then(|| server.join(user.visitor()));
        let client = client.transpose()?;
        client.iter().for_each(|it| it.engine().keep_provenance());
        let seat = match &client {
            Some(client) => client.seat().clone(),
            None => server.join_without_client(user.visitor()),
        };
        let visit = self.trace.visits.len();
        self.trace.visits.push(Visit {
            job: server.engine().job_id(),
            joined: self.now(),
            left: self.now(),
            loaded: None,
            kick: None,
            is_whole: false,
            looks: Vec::new(),
            sites: BTreeMap::new(),
            user,
        });
        self.present.insert(
            user,
            Presence {
                host,
                visit,
                server,
                seat,
                client,
            },
        );
        self.note(format!("{} joins server {}", user.name(), host + 1));
        self.wait(1.0 / FRAMES_PER_SECOND);
        Ok(())
    }

    pub(super) fn look(&mut self, user: User) {
        let (Some(presence), now) = (self.present.get(&user), self.now()) else {
            return;
        };
        let (belongings, visit) = (
            presence.belongings(),
            &mut self.trace.visits[presence.visit],
        );
        visit.looks.push((now, facts::shown(user, &belongings)));
        let sites = belongings.into_iter();
        visit.sites = (sites.map(|it| (facts::path_of(user, &it), it.site))).collect();
    }

    pub(super) fn leave(&mut self, user: User) {
        self.look(user);
        let Some(presence) = self.present.get(&user) else {
            return;
        };
        if user == LEAD && self.survey.is_learning {
            let starts = presence
                .client
                .as_ref()
                .map(|it| it.engine().script_starts());
            self.trace.has_client_code = starts.is_some_and(|it| !it.is_empty());
            self.trace.controls = presence.server.engine().controls();
        }
        presence.server.dismiss(&presence.seat);
        self.note(format!("{} leaves", user.name()));
        self.wait(1.0 / FRAMES_PER_SECOND);
    }

    pub(super) fn note_departures(&mut self) {
        let gone = self
            .present
            .extract_if(.., |_, it| it.seat.departure().is_some());
        for (user, presence) in gone.collect::<Vec<_>>() {
            self.trace.visits[presence.visit].left = self.now();
            if let Some(Departure::Kicked(message)) = presence.seat.departure() {
                self.note(format!("{} is kicked: {message}", user.name()));
                let visit = &mut self.trace.visits[presence.visit];
                let site = presence.server.engine().kick_site(presence.seat.player);
                (visit.kick, visit.is_whole) = (Some((message, site)), false);
            }
        }
    }

    pub(super) fn act(&mut self, user: User, action: &Action) -> mlua::Result<()> {
        let Some(presence) = self.present.get(&user) else {
            return Ok(());
        };
        let (engine, name) = (presence.server.engine().clone(), user.name());
        match action {
            Action::Earn(path) => {
                let mut all = presence.belongings().into_iter();
                if let Some(found) = all.find(|it| facts::path_of(user, it) == *path) {
                    engine.add_to(&found, EARNINGS);
                    self.note(format!("{name} earns {EARNINGS} in {}", found.path));
                }
            }
            Action::Use(control, argument) => {
                let mut control = control.clone();
                control.path = user.personalise(&control.path);
                engine.use_control(&control, presence.seat.player, *argument);
                let with = argument.map_or(String::new(), |it| format!(" with {it}"));
                self.note(format!(
                    "{name} sets off {}.{}{with}",
                    control.path, control.member
                ));
            }
            Action::Buy(product) => self.buy(user, *product),
            Action::Own(entry, _) => self.run_action(user, entry)?,
        }
        self.wait(2.0 / FRAMES_PER_SECOND);
        Ok(())
    }

    pub(super) fn buy(&mut self, user: User, product: i64) {
        self.world.universe().buy(user.id(), Ware::Product(product));
        self.note(format!("{} buys product {product}", user.name()));
    }

    pub(super) fn prompt(&mut self, user: User) {
        if self.present.contains_key(&user) {
            self.world.universe().redeliver_receipts(user.id());
            self.note(format!("{} is shown a purchase prompt", user.name()));
            self.wait(2.0 / FRAMES_PER_SECOND);
        }
    }

    pub(super) fn rush(&mut self) -> mlua::Result<()> {
        for first in RUSH.step_by(3) {
            let group = [first, first + 1, first + 2].map(User);
            group.iter().try_for_each(|user| self.join(*user, 0))?;
            self.wait(self.survey.load + 1.0);
            group.into_iter().for_each(|user| self.leave(user));
            self.wait(1.0);
        }
        Ok(())
    }
}
