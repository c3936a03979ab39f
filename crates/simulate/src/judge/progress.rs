//! Progress that is lost or doubled between sessions or at a shutdown, and locks that stay held.

use conductor_engine::Fate;

use super::{Case, Pair, Symptom, Verdict, is_tally, regression};
use crate::{
    blame,
    cast::{LEAD, User},
    facts::{Facts, amount, show},
    trace::{Save, Visit, seconds},
};

const LOCK_SESSIONS: &str = "a new session must not load until the last one has saved: hold a session lock in the record, as ProfileStore does";
const RELEASE: &str =
    "after a load returns, check that the player is still there, and release the lock if not";
const SAVE_ON_CLOSE: &str = "in game:BindToClose, save all players at once, and wait for those saves and for any that are already under way";

/// A load that takes this many seconds longer than usual, with no fault, has waited for a lock.
const LOCK_WAIT: f64 = 3.0;

/// For a story whose last visit comes after all faults, to see what is left.
pub fn between_sessions(case: &Case) -> Verdict {
    let fallen = regression::judge(case)?;
    if !fallen.is_empty() {
        return Ok(fallen);
    }
    let pair = case.pair(LEAD)?;
    let (Some(probe), Some(calm_probe)) = (pair.rough.visits.last(), pair.calm.visits.last())
    else {
        return Ok(Vec::new());
    };
    let saved = [
        pair.rough.history.at(probe.joined),
        pair.calm.history.at(calm_probe.joined),
    ];
    let changed = unsaved(case, &pair, saved).or_else(|| overwritten(case, &pair, saved));
    let changed = changed.or_else(|| doubled(case, &pair));
    let symptom = changed.map(|(path, message)| Symptom {
        help: LOCK_SESSIONS,
        ..about(case, LEAD, &path, message)
    });
    Ok(Vec::from_iter(
        symptom.or_else(|| held_lock(case, &pair, saved)),
    ))
}

pub fn at_shutdown(case: &Case) -> Verdict {
    let fallen = regression::judge(case)?;
    if !fallen.is_empty() {
        return Ok(fallen);
    }
    let survey = case.survey;
    for user in case.story.users() {
        let pair = case.pair(user)?;
        let Some(visit) = pair.rough.visits.first().filter(|it| it.loaded.is_some()) else {
            continue;
        };
        let (saved, due) = (pair.rough.history.last(), pair.calm.history.last());
        let shown = survey
            .mirrors
            .iter()
            .map(|it| (&it.1, amount(visit.shown(), &it.0)));
        let shown = shown.filter(|it| survey.is_progress(it.0));
        let moved = |it: &&String| amount(due, it) > amount(&pair.calm.history.first, it);
        let only_tallies = survey.progress().filter(moved).all(|it| is_tally(it));
        let has_saved_any = pair
            .rough
            .history
            .saves
            .iter()
            .any(|it| it.at > visit.left - 1.0);
        let unseen = survey
            .progress()
            .filter(moved)
            .filter(|it| !is_tally(it) || (only_tallies && !has_saved_any));
        // Both runs play alike until the shutdown, so only a count of saves has any leeway.
        let unseen = unseen.map(|it| {
            (
                it,
                amount(due, it)
                    - if has_saved_any {
                        pair.leeway(it).0
                    } else {
                        0.0
                    },
            )
        });
        if let Some((path, least)) = shown.chain(unseen).find(|it| amount(saved, it.0) < it.1) {
            let (name, kept) = (user.personalise(path), show(saved.get(path)));
            let least = least.max(amount(due, path));
            let message = format!(
                "progress is not saved before the server closes: {name} stays at {kept}, and should be {least}"
            );
            let mut symptom = about(case, user, path, message);
            let calm_save = pair.calm.history.saves.last().map(|it| it.trip);
            symptom.site = calm_save.map_or(symptom.site, |it| blame::store_call(case, user, it));
            return Ok(vec![Symptom {
                cause: "unsaved".to_owned(),
                help: SAVE_ON_CLOSE,
                ..symptom
            }]);
        }
    }
    Ok(Vec::new())
}

/// It blames the last save before the last visit, which is the one that others should have waited for.
fn about(case: &Case, user: User, path: &str, message: String) -> Symptom {
    let trips = || case.rough.trips_of(user, &case.survey.records);
    let holds_it = |it: &&conductor_engine::Trip| path.starts_with(&it.request.target);
    let trip = trips()
        .filter(holds_it)
        .rfind(|it| it.request.is_write)
        .or_else(|| trips().next());
    Symptom {
        cause: format!("progress {}", trip.map_or("", |it| &it.request.target)),
        site: trip.map_or(Vec::new(), |it| blame::store_call(case, user, it)),
        subject: Some((user, path.to_owned())),
        message,
        ..Symptom::default()
    }
}

/// Whether its server sent it as the visit ended, or later.
fn is_last_save(save: &Save, visit: &Visit) -> bool {
    save.trip.job == visit.job && seconds(save.trip.sent) >= visit.left - 0.1
}

/// The path of a fact, and what is wrong with it.
type Change = Option<(String, String)>;

/// The player left with more than is saved.
fn unsaved(case: &Case, pair: &Pair, saved: [&Facts; 2]) -> Change {
    let most = |visits: &[&Visit], path: &str| {
        let whole = visits.iter().rev().skip(1).filter(|it| it.is_whole);
        whole
            .map(|it| amount(it.shown(), path))
            .fold(f64::MIN, f64::max)
    };
    case.survey.mirrors.iter().find_map(|(shown, path)| {
        let (had, kept) = (most(&pair.rough.visits, shown), amount(saved[0], path));
        let is_usual =
            most(&pair.calm.visits, shown) > amount(saved[1], path) || pair.is_spent(path);
        (had > kept && case.survey.is_progress(path) && !is_usual).then(|| {
            let name = LEAD.personalise(path);
            (
                path.clone(),
                format!("progress is lost: the player left with {had}, and {name} ends at {kept}"),
            )
        })
    })
}

/// Less is saved than in the calm run, and a session loaded too early or its save was never kept.
fn overwritten(case: &Case, pair: &Pair, saved: [&Facts; 2]) -> Change {
    let (rough, calm) = (&pair.rough, &pair.calm);
    if !rough
        .visits
        .iter()
        .chain(&calm.visits)
        .all(|it| it.is_whole)
    {
        return None;
    }
    let loaded_too_early = |visit: &Visit, path: &str| {
        let loaded = visit.loaded.unwrap_or(visit.joined);
        let trips = case.rough.trips_of(LEAD, &case.survey.records);
        let reads = trips.filter(|it| {
            !it.request.is_write && it.job == visit.job && seconds(it.sent) >= visit.joined
        });
        let read = reads
            .filter_map(|it| it.arrived.map(seconds))
            .find(|it| *it <= loaded);
        rough.history.changes().any(|(before, save)| {
            read.is_some_and(|read| save.at > read)
                && amount(&save.facts, path) > amount(before, path)
                && (save.trip.job != visit.job || seconds(save.trip.sent) < loaded)
        })
    };
    let never_saved = |visit| !rough.history.saves.iter().any(|it| is_last_save(it, visit));
    // Both runs are alike until the first visit ends, so what its actions earned is due in both.
    let first_discarded = |path: &str| {
        let norm = case.survey.norm(path);
        let due = calm
            .visits
            .get(1)
            .map(|it| calm.history.at(it.joined).get(path));
        (norm.gain, norm.rate, norm.spread) == (0.0, 0.0, 0.0)
            && due.is_some_and(|due| due != rough.history.first.get(path))
            && rough
                .history
                .saves
                .iter()
                .all(|it| Some(it.facts.get(path)) != due)
    };
    let later = || rough.visits.iter().rev().skip(1);
    let mut paths = case.survey.progress().filter(|it| !is_tally(it));
    let path = paths.find(|path| {
        amount(saved[0], path) < amount(saved[1], path) - pair.leeway(path).0
            && (first_discarded(path)
                || later().any(|it| loaded_too_early(it, path) || never_saved(it)))
    })?;
    let (name, [kept, due]) = (LEAD.personalise(path), saved.map(|it| show(it.get(path))));
    Some((
        path.clone(),
        format!(
            "progress is lost: {name} ends at {kept}, and at {due} when each save lands before the next load"
        ),
    ))
}

fn doubled(case: &Case, pair: &Pair) -> Change {
    let (survey, saved) = (
        case.survey,
        [&pair.rough, &pair.calm].map(|it| it.history.last()),
    );
    let is_spent = |path: &str| {
        pair.is_spent(path)
            || survey
                .mirrors
                .iter()
                .any(|it| it.0 == path && pair.is_spent(&it.1))
    };
    let excess = |[rough, calm]: [&Facts; 2], path: &String| {
        let is_fair = !is_tally(path)
            && !survey.norm(path).is_erratic
            && !survey.norm(path).wanders()
            && !is_spent(path)
            && amount(calm, path) > 0.0;
        (is_fair && amount(rough, path) > amount(calm, path) + pair.leeway(path).1).then(|| {
            let (name, got, due) = (
                LEAD.personalise(path),
                show(rough.get(path)),
                show(calm.get(path)),
            );
            (
                path.clone(),
                format!("progress is doubled: {name} ends at {got}, and at {due} with no fault"),
            )
        })
    };
    // A game that saves only on a timer keeps more of a longer run, and none of that is doubled.
    let is_saved = |visit: &&Visit| {
        pair.calm
            .history
            .saves
            .iter()
            .any(|it| is_last_save(it, visit))
    };
    let keeps_all = survey.autosave.is_none() || pair.calm.visits.iter().all(is_saved);
    if !keeps_all || !pair.calm.visits.iter().all(|it| it.is_whole) {
        return None;
    }
    survey
        .progress()
        .find_map(|path| excess(saved, path))
        .or_else(|| {
            let (probe, calm) = (pair.rough.visits.last()?, pair.calm.visits.last()?);
            let mut paths = probe.shown().keys();
            paths.find_map(|path| excess([probe.shown(), calm.shown()], path))
        })
}

fn held_lock(case: &Case, pair: &Pair, saved: [&Facts; 2]) -> Option<Symptom> {
    let (probe, calm) = (pair.rough.visits.last()?, pair.calm.visits.first()?);
    let is_held = |it: &&String| {
        case.survey.norm(it).is_lock && amount(saved[0], it) != 0.0 && amount(saved[1], it) == 0.0
    };
    let held = saved[0].keys().find(is_held);
    let wait = |visit: &Visit| visit.loaded.map(|it| it - visit.joined);
    let effect = match (
        &probe.kick,
        wait(probe),
        wait(calm).filter(|_| calm.is_whole)?,
    ) {
        (Some(_), ..) => Some("is kicked".to_owned()),
        (_, None, _) => Some("never gets their data".to_owned()),
        (_, Some(wait), usual) if wait > usual + LOCK_WAIT => Some("must wait for it".to_owned()),
        _ => None,
    };
    let message = match (held.map(|it| LEAD.personalise(it)), effect) {
        (None, None) => return None,
        (Some(name), _) => {
            format!("a lock stays held after the player has left: {name} is still set")
        }
        (None, Some(effect)) => format!(
            "a lock stays held after the player has left: on the next server, the player {effect}"
        ),
    };
    let took_it = pair.rough.history.changes().filter(|(before, save)| {
        save.at <= probe.joined
            && held.is_some_and(|it| amount(before, it) == 0.0 && amount(&save.facts, it) != 0.0)
    });
    let trips = || case.rough.trips_of(LEAD, &case.survey.records);
    let trip = took_it
        .last()
        .map(|it| it.1.trip)
        .or_else(|| trips().find(|it| it.fate != Fate::Normal))
        .or_else(|| trips().next());
    Some(Symptom {
        cause: "lock".to_owned(),
        help: RELEASE,
        site: trip.map_or(Vec::new(), |it| blame::store_call(case, LEAD, it)),
        subject: held.map(|it| (LEAD, it.clone())),
        message,
        ..Symptom::default()
    })
}
