//! Finding what a player can do that makes saved progress.

use conductor_engine::{Control, ScriptError};

use super::Survey;
use crate::{
    blame::without_position,
    cast::LEAD,
    extension::Kind,
    facts::{Facts, amount},
    story::{Action, Step},
    trace::Trace,
};

/// Each costs a run or two.
pub const MOST_CONTROLS: usize = 12;
const MOST_VALUES: usize = 3;

/// What a remote gets, in case it takes an amount.
const AMOUNT: f64 = 5.0;

pub fn uses(control: &Control) -> Vec<Action> {
    let arguments = [None, Some(AMOUNT)]
        .into_iter()
        .take(1 + usize::from(control.is_remote()));
    arguments
        .map(|it| Action::Use(control.clone(), it))
        .collect()
}

impl Survey {
    fn try_action(&self, action: Option<&Action>) -> mlua::Result<Trace> {
        let act = action.map(|it| Step::Act(LEAD, it.clone()));
        self.run(&self.visit(act.into_iter().chain([Step::Wait(0.5)])))
    }

    /// Gives the error of one of the game's own actions that fails even with no fault.
    pub(super) fn find_actions(&mut self) -> mlua::Result<Option<ScriptError>> {
        let idle = self.history(&self.try_action(None)?).last().clone();
        for entry in self
            .own
            .clone()
            .into_iter()
            .filter(|it| it.kind == Kind::Action)
        {
            let mut action = Action::Own(entry.clone(), false);
            let mut trace = self.try_action(Some(&action))?;
            if !trace.failures.is_empty() {
                action = Action::Own(entry, true);
                trace = self.try_action(Some(&action))?;
            }
            if let Some(mut failure) = trace.failures.pop() {
                let (title, cause) = (failure.title, without_position(&failure.error));
                failure.error.message = format!("{title} fails even with no fault: {cause}");
                return Ok(Some(failure.error));
            }
            self.note_own_action(&trace, &idle);
            self.actions.push(action);
        }
        if !self.has_past() {
            return Ok(None);
        }
        let values = self.past.marks.iter().take(MOST_VALUES);
        let mut choices: Vec<_> = values.map(|it| vec![Action::Earn(it.0.clone())]).collect();
        choices.extend(self.controls.iter().take(MOST_CONTROLS).map(uses));
        for forms in choices {
            for action in forms {
                let trace = self.try_action(Some(&action))?;
                if self.only_gains(&trace, &idle) {
                    self.note_saves(&self.history(&trace));
                    self.actions.push(action);
                    break;
                }
            }
        }
        Ok(None)
    }

    /// The progress of which there is less after this visit than after an idle one.
    fn spent(&self, trace: &Trace, idle: &Facts) -> Vec<String> {
        let history = self.history(trace);
        let is_less =
            |it: &&String| history.ever_falls(it) || amount(history.last(), it) < amount(idle, it);
        self.progress().filter(is_less).cloned().collect()
    }

    /// What it spends is still progress, which must not fall to defaults.
    fn note_own_action(&mut self, trace: &Trace, idle: &Facts) {
        let spent = self.spent(trace, idle);
        self.note_saves(&self.history(trace));
        for path in spent {
            let norm = self.norms.entry(path).or_default();
            (norm.falls, norm.is_spent) = (false, true);
        }
    }

    fn only_gains(&self, trace: &Trace, idle: &Facts) -> bool {
        let history = self.history(trace);
        let has_gained = |path: &String| {
            let norm = self.norm(path);
            let gain = amount(history.last(), path) - amount(idle, path);
            !norm.falls
                && !norm.is_erratic
                && gain > norm.rate * 0.5
                && (gain != norm.step || norm.rate == 0.0)
        };
        trace.visits[0].is_whole
            && self.spent(trace, idle).is_empty()
            && history.last().keys().any(has_gained)
    }
}
