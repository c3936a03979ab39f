//! An early player who lacks what a later one gets, or has it twice.

use conductor_engine::{Datum, Frame, Site};

use super::{Case, Pair, Symptom, Verdict};
use crate::{
    blame,
    cast::User,
    facts::{Facts, amount, show},
    trace::Visit,
};

const MEET_THEM: &str = "after connecting to PlayerAdded, run the handler for each of Players:GetPlayers(); likewise for a Character that is already there";
const MEET_ONCE: &str = "connect to PlayerAdded and loop over Players:GetPlayers() with no yield between, and only once";

struct Difference<'a> {
    path: &'a String,
    is_extra: bool,
    message: String,
}

pub fn judge(case: &Case) -> Verdict {
    for user in case.story.users() {
        let symptoms = of_user(case, user)?;
        if !symptoms.is_empty() {
            return Ok(symptoms);
        }
    }
    let calm = &case.calm()?.errors;
    let is_new = |frames: &[Frame]| !calm.iter().any(|it| it.1.frames.first() == frames.first());
    let error = case.rough.errors.iter().find(|it| is_new(&it.1.frames));
    Ok(Vec::from_iter(error.map(|(_, error)| {
        let cause = blame::without_position(error);
        let message =
            format!("this fails for a player who is there early, and not for a later one: {cause}");
        symptom(case, message, MEET_ONCE, error.frames.clone())
    })))
}

fn symptom(case: &Case, message: String, help: &'static str, site: Vec<Frame>) -> Symptom {
    let line = blame::line(case.survey.game(), &site);
    Symptom {
        cause: line.map_or(String::new(), |it| it.file.clone()),
        message,
        help,
        site,
        ..Symptom::default()
    }
}

fn of_user(case: &Case, user: User) -> mlua::Result<Vec<Symptom>> {
    let (pair, game) = (case.pair(user)?, case.survey.game());
    let (Some(early), Some(later)) = (pair.rough.visits.first(), pair.calm.visits.first()) else {
        return Ok(Vec::new());
    };
    if let (Some((reason, site)), None) = (&early.kick, &later.kick) {
        let message = format!("a player who is there before the boot ends is kicked: {reason}");
        return Ok(vec![symptom(case, message, MEET_ONCE, site.to_vec())]);
    }
    let mut found = differences(case, &pair, user, [early.shown(), later.shown()]);
    if found.is_empty() {
        found = differences(
            case,
            &pair,
            user,
            [pair.rough.history.last(), pair.calm.history.last()],
        );
    }
    found.sort_by_key(|it| it.path.len());
    let (mut direct, mut indirect) = (Vec::<Symptom>::new(), None);
    for difference in found {
        let visit = if difference.is_extra { early } else { later };
        let site = visit
            .sites
            .get(difference.path)
            .cloned()
            .unwrap_or_default();
        let listener = missed_listener(case, early, &site)?.filter(|_| !difference.is_extra);
        let help = if difference.is_extra {
            MEET_ONCE
        } else {
            MEET_THEM
        };
        let blamed = listener.unwrap_or(&site).to_vec();
        let mut symptom = symptom(case, difference.message, help, blamed);
        if listener.is_none() {
            indirect.get_or_insert(symptom);
        } else if direct.iter().all(|it| it.cause != symptom.cause) {
            (symptom.notes).extend(blame::note(game, &site, "a later player gets it here"));
            direct.push(symptom);
        }
    }
    // What has no listener of its own may only follow from another's fault.
    if direct.is_empty() {
        direct.extend(indirect);
    }
    Ok(direct)
}

/// The connection to `PlayerAdded` that would have led to `site`, if it never heard of the player.
fn missed_listener<'a>(
    case: &'a Case,
    early: &Visit,
    site: &[Frame],
) -> mlua::Result<Option<&'a Site>> {
    let (game, records) = (case.survey.game(), &case.survey.records);
    let loads = || {
        case.rough
            .trips_of(early.user, records)
            .map(|it| &it.request.site)
    };
    let has_served = |file: &str| {
        let mut sites = early.sites.values();
        sites.any(|site| site.iter().any(|it| it.file == file))
    };
    let usual_load = case.calm()?.trips_of(early.user, records).next();
    let usual_load = usual_load.filter(|_| {
        site.is_empty() || loads().all(|it| Some(it) != usual_load.map(|it| &it.request.site))
    });
    let frames = site.iter().rev().chain(
        usual_load
            .iter()
            .flat_map(|it| it.request.site.iter().rev()),
    );
    let in_file = |file: &str| {
        let mut listeners = case.rough.join_listeners.iter();
        listeners.find(|it| blame::own_line(game, it).is_some_and(|line| line.file == file))
    };
    let mut unserved = frames.filter(|it| !has_served(&it.file));
    let nearest = unserved.find_map(|it| in_file(&it.file));
    Ok(nearest.or(case.rough.join_listeners.last().filter(|_| site.is_empty())))
}

fn differences<'a>(
    case: &Case,
    pair: &Pair,
    user: User,
    [early, later]: [&'a Facts; 2],
) -> Vec<Difference<'a>> {
    let difference = |(path, due): (&'a String, &Datum)| {
        let norm = case.survey.norm(path);
        let ((below, above), more) = (pair.leeway(path), amount(early, path) - amount(later, path));
        let is_extra = match (early.get(path), due) {
            _ if norm.is_erratic => return None,
            (None, _) => false,
            (Some(got), Datum::Text(_)) if got != due => false,
            _ if norm.wanders() => return None,
            _ if more > above || more < -below => more > 0.0,
            _ => return None,
        };
        let (name, got, due) = (
            user.personalise(path),
            show(early.get(path)),
            show(Some(due)),
        );
        let is_instance = !path.ends_with(".Value")
            && !path.contains(['@', '/'])
            && !path.starts_with("Character.Humanoid.");
        let what = match (early.contains_key(path), is_instance && is_extra) {
            (false, _) => format!("never gets {name}, which a later player does"),
            (_, true) => format!("gets {got} of {name}, where a later player gets {due}"),
            _ if is_extra => {
                format!("gets something twice: {name} is {got}, and {due} for a later player")
            }
            _ => format!("misses something: {name} is {got}, and {due} for a later player"),
        };
        let message = format!("a player who is there before the boot ends {what}");
        Some(Difference {
            path,
            is_extra,
            message,
        })
    };
    later.iter().filter_map(difference).collect()
}
