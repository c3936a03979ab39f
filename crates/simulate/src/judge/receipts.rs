//! A purchase that is granted twice, or confirmed and not kept.

use super::{Case, Course, Symptom, Verdict};
use crate::{blame, cast::LEAD, facts::amount};

const RECORD_THE_ID: &str = "record the PurchaseId in the same write as the grant, look for it before granting, and allow for a second call while the first one waits";
const SAVE_FIRST: &str = "return PurchaseGranted only once the grant is saved, and NotProcessedYet if that save fails; if the timeline shows another session saving over it, add a session lock";

pub fn judge(case: &Case) -> Verdict {
    let (survey, purchases) = (case.survey, &case.rough.purchases);
    let is_bought = |id| purchases.iter().any(|it| it.product == id);
    let Some(product) = survey.products.iter().find(|it| is_bought(it.id)) else {
        return Ok(Vec::new());
    };
    let pair = case.pair(LEAD)?;
    if !pair.calm.visits.iter().all(|it| it.is_whole) {
        return Ok(Vec::new());
    }
    let has_loaded = pair.rough.visits.last().is_some_and(|it| it.is_whole);
    let is_confirmed = has_loaded && purchases.iter().all(|it| it.is_resolved);
    for grant in &product.grants {
        let path = &grant.path;
        let last = |course: &Course| match (grant.is_shown, course.visits.last()) {
            (true, Some(visit)) => amount(visit.shown(), path),
            _ => amount(course.history.last(), path),
        };
        let most = |course: &Course| {
            let shown = course.visits.iter().map(|it| amount(it.shown(), path));
            shown.fold(last(course), f64::max)
        };
        let (below, above) = pair.leeway(path);
        let (name, half, id) = (LEAD.personalise(path), grant.amount / 2.0, product.id);
        // An outage may rightly cost whatever else those visits gained.
        let others = grant.usual_gain * (pair.rough.visits.len() - 1) as f64;
        let ((got, due), (kept, owed)) = (
            (most(&pair.rough), most(&pair.calm)),
            (last(&pair.rough), last(&pair.calm)),
        );
        let (cause, help, message) = if got > due + above.max(half) {
            (
                "twice",
                RECORD_THE_ID,
                format!(
                    "a purchase of product {id} is granted twice: {name} reaches {got}, and {due} with no fault"
                ),
            )
        } else if grant.is_kept && is_confirmed && kept < owed - (below + others).max(half) {
            (
                "not kept",
                SAVE_FIRST,
                format!(
                    "a purchase of product {id} is confirmed and not kept: {name} ends at {kept}, and at {owed} with no fault"
                ),
            )
        } else {
            continue;
        };
        let sites = pair.calm.visits.iter().filter_map(|it| it.sites.get(path));
        let granting = sites.take(1).filter(|site| {
            site.iter().any(|it| {
                survey
                    .receipt_handlers
                    .iter()
                    .any(|handler| handler.file == it.file && handler.line <= it.line)
            })
        });
        let saved = survey
            .mirrors
            .iter()
            .find(|it| it.0 == *path)
            .map_or(path, |it| &it.1);
        return Ok(vec![Symptom {
            cause: cause.to_owned(),
            site: survey.receipt_handlers.iter().take(1).cloned().collect(),
            notes: granting
                .filter_map(|it| blame::note(survey.game(), it, "the grant"))
                .collect(),
            subject: Some((LEAD, saved.clone())),
            message,
            help,
            ..Symptom::default()
        }]);
    }
    Ok(Vec::new())
}
