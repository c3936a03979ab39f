//! The few moments of a run that explain its symptom.

use conductor_engine::{Fate, Trip};

use crate::{
    blame,
    facts::show,
    fault::is_receipt,
    judge::{Case, Symptom},
    trace::{Trace, seconds},
};

const MOST_MOMENTS: usize = 24;

#[derive(Debug, Clone, PartialEq)]
pub struct Moment {
    pub seconds: f64,
    pub text: String,
}

pub fn of(case: &Case, symptom: &Symptom) -> Vec<Moment> {
    let trace = &case.rough;
    let mut all = trace.events.clone();
    all.extend(trace.trips.iter().filter_map(|it| call(trace, it)));
    let errors = trace
        .errors
        .iter()
        .filter(|it| !case.survey.errors.contains(&it.1))
        .take(2);
    all.extend(errors.map(|(at, it)| {
        (
            *at,
            format!("an error is raised: {}", blame::without_position(it)),
        )
    }));
    if let Some((user, path)) = &symptom.subject {
        for (before, save) in trace.history(*user, &case.survey.records).changes() {
            let (old, new) = (before.get(path), save.facts.get(path));
            let (who, name) = (caller(trace, save.trip), user.personalise(path));
            if old != new {
                all.push((
                    save.at,
                    format!(
                        "{who} lands: {name} goes from {} to {}",
                        show(old),
                        show(new)
                    ),
                ));
            }
        }
    }
    all.sort_by(|a, b| a.0.total_cmp(&b.0));
    let runs = all.chunk_by(|a, b| a.1 == b.1).map(|run| Moment {
        seconds: run[0].0,
        text: match run.len() {
            1 => run[0].1.clone(),
            count => format!("{} ({count} times)", run[0].1),
        },
    });
    let mut moments: Vec<_> = runs.collect();
    if moments.len() > MOST_MOMENTS {
        let left_out = MOST_MOMENTS / 2..moments.len() - MOST_MOMENTS / 2 + 1;
        let (seconds, text) = (
            moments[left_out.start].seconds,
            format!("({} more)", left_out.len()),
        );
        moments.splice(left_out, [Moment { seconds, text }]);
    }
    moments
}

fn server(trace: &Trace, trip: &Trip) -> usize {
    let found = trace.jobs.iter().find(|it| *it.1 == trip.job);
    found.map_or(1, |it| it.0 + 1)
}

fn caller(trace: &Trace, trip: &Trip) -> String {
    format!("server {}'s {}", server(trace, trip), trip.request.method)
}

fn call(trace: &Trace, trip: &Trip) -> Option<(f64, String)> {
    let request = &trip.request;
    if is_receipt(request) {
        let number = 1 + trace.purchases.iter().position(|it| it.id == request.key)?;
        let server = server(trace, trip);
        return Some(match (request.is_write, &trip.fate) {
            (false, _) => (
                seconds(trip.answered?),
                format!("receipt {number} reaches server {server}"),
            ),
            (true, Fate::Normal) => (
                seconds(trip.sent),
                format!("server {server} confirms receipt {number}"),
            ),
            (true, _) => (
                seconds(trip.sent),
                format!(
                    "server {server} confirms receipt {number}, and Roblox fails to record that"
                ),
            ),
        });
    }
    let fate = match &trip.fate {
        Fate::Normal => return None,
        Fate::Delayed(f64::INFINITY) => "hangs".to_owned(),
        Fate::Delayed(delay) => format!("is {delay} s slow"),
        Fate::Refused(error) => format!("fails with {}", error.split(':').next().unwrap_or(error)),
        Fate::ReplyLost(_) => "succeeds, and its reply is lost".to_owned(),
    };
    let (who, store, key) = (caller(trace, trip), &request.target, &request.key);
    Some((seconds(trip.sent), format!("{who} of {store}/{key} {fate}")))
}
