//! AnalyticsService. A game cannot read its events back, so their arguments are only checked.

use super::Behaviour;
use crate::{Call, InstanceId, Outcome};

pub const BEHAVIOURS: &[Behaviour] = &[Behaviour {
    methods: &[
        ("LogCustomEvent", |call, _| log(call, &[2], &[])),
        ("LogEconomyEvent", |call, _| {
            call.item_of(2, "AnalyticsEconomyFlowType")?;
            log(call, &[3, 6], &[4, 5])
        }),
        ("LogFunnelStepEvent", |call, _| log(call, &[2], &[])),
        ("LogOnboardingFunnelStepEvent", |call, _| {
            log(call, &[], &[2])
        }),
        ("LogProgressionCompleteEvent", log_progress),
        ("LogProgressionEvent", |call, _| {
            call.item_of(3, "AnalyticsProgressionType")?;
            log(call, &[2], &[4])
        }),
        ("LogProgressionFailEvent", log_progress),
        ("LogProgressionStartEvent", log_progress),
    ],
    ..Behaviour::of("AnalyticsService")
}];

fn log_progress(call: Call, _: InstanceId) -> Outcome {
    log(call, &[2], &[3])
}

/// Takes the places of the required strings and numbers.
fn log(call: Call, texts: &[usize], numbers: &[usize]) -> Outcome {
    call.instance_of_class(1, "Player")?;
    texts.iter().try_for_each(|it| call.text(*it).map(drop))?;
    numbers
        .iter()
        .try_for_each(|it| call.number(*it).map(drop))?;
    call.give(())
}
