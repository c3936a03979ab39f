//! A saved record that falls back to defaults or to an earlier state.

use conductor_engine::{Fate, Trip};

use super::{Case, Symptom, Verdict};
use crate::{
    blame,
    cast::User,
    facts::{amount, show},
    trace::{History, Save, seconds},
};

const KEEP_DEFAULTS_OUT: &str = "never save for a player whose data has not loaded: kick them, or mark the session as one that does not save";
const KEEP_ORDER: &str = "let one session at a time own the record (a session lock, as ProfileStore has), and never retry a save after a newer one";

pub fn judge(case: &Case) -> Verdict {
    for user in case.story.users() {
        if let Some(symptom) = of_user(case, user)? {
            return Ok(vec![symptom]);
        }
    }
    Ok(Vec::new())
}

fn of_user(case: &Case, user: User) -> mlua::Result<Option<Symptom>> {
    let survey = case.survey;
    let history = case.rough.history(user, &survey.records);
    let mut paths: Vec<_> = survey.progress().collect();
    paths.sort_by_key(|it| {
        (
            super::is_tally(it),
            !survey.mirrors.iter().any(|pair| pair.1 == **it),
        )
    });
    for (before, save) in history.changes() {
        let is_default = |path: &str| {
            let (new, veteran) = (
                amount(&survey.defaults, path),
                amount(&survey.past.facts, path),
            );
            case.story.has_past
                && veteran > new
                && amount(&save.facts, path) < (new + veteran) / 2.0
        };
        let fallen = paths
            .iter()
            .filter(|it| amount(&save.facts, it) < amount(before, it));
        let reset = survey.opaque_progress().filter(|it| {
            save.facts.get(*it) == survey.defaults.get(*it)
                && before.get(*it) != save.facts.get(*it)
        });
        let suspects = fallen
            .map(|it| (*it, is_default(it)))
            .chain(reset.map(|it| (it, true)));
        for (path, is_default) in suspects {
            let calm = case.calm()?.history(user, &survey.records);
            let mut states = calm.saves.iter().map(|it| &it.facts);
            let is_usual = match is_default {
                true => states.any(|it| {
                    it.get(path) == save.facts.get(path)
                        || amount(it, path) < amount(&save.facts, path)
                }),
                false => survey.norm(path).is_spent || calm.ever_falls(path),
            };
            if !is_usual || is_outdated(case, &history, (user, path), save) {
                let (old, new) = (show(before.get(path)), show(save.facts.get(path)));
                let what = if is_default { "defaults" } else { "older data" };
                let name = user.personalise(path);
                let message = format!(
                    "saved progress is overwritten by {what}: {name} falls from {old} to {new}"
                );
                return Ok(Some(accuse(case, (user, path), save, is_default, message)));
            }
        }
    }
    Ok(None)
}

/// Whether another server has added to the fact since the player left the one that now saves it.
fn is_outdated(case: &Case, history: &History, (user, path): (User, &str), save: &Save) -> bool {
    let mut visits = case.rough.visits_of(user).into_iter();
    let own = visits.rfind(|it| it.job == save.trip.job && it.joined < save.at);
    history.changes().any(|(before, other)| {
        other.trip.job != save.trip.job
            && own.is_some_and(|it| (it.left..save.at).contains(&other.at))
            && amount(&other.facts, path) > amount(before, path)
    })
}

fn accuse(
    case: &Case,
    (user, path): (User, &str),
    save: &Save,
    is_default: bool,
    message: String,
) -> Symptom {
    let mut symptom = Symptom {
        cause: format!(
            "{} {}",
            if is_default { "defaults" } else { "progress" },
            save.trip.request.target
        ),
        help: if is_default {
            KEEP_DEFAULTS_OUT
        } else {
            KEEP_ORDER
        },
        site: blame::store_call(case, user, save.trip),
        subject: Some((user, path.to_owned())),
        is_final: true,
        message,
        ..Symptom::default()
    };
    let is_missed_read = |it: &&Trip| {
        !it.request.is_write
            && it.fate != Fate::Normal
            && seconds(it.sent) < save.at
            && it.request.target == save.trip.request.target
    };
    let read = case
        .rough
        .trips_of(user, &case.survey.records)
        .find(is_missed_read);
    if let Some(read) = read.filter(|_| is_default) {
        let note = match read.fate {
            Fate::Delayed(_) => "this load had not returned",
            _ => "this load failed",
        };
        symptom
            .notes
            .extend(blame::note(case.survey.game(), &read.request.site, note));
    }
    symptom
}
