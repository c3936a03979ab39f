//! Finding the modules and the sides that never finished booting.

use conductor_engine::{Departure, Wait, WaitingThread};
use conductor_project::Game;

use super::{
    State, TroubleKind,
    report::{describe, for_any_player},
    troubles::{Troubles, unfold},
};
use crate::{Line, Problem};

pub fn any(game: &Game, states: &[State]) -> bool {
    states.iter().any(|state| !of_side(game, state).is_empty())
}

pub fn find(states: &[State], troubles: &mut Troubles) {
    for state in states {
        for thread in &state.threads {
            if let Wait::Child {
                path,
                place_may_own: true,
            } = &thread.on
            {
                let kind = TroubleKind::NeedsPlace(for_any_player(state, path));
                troubles.add(
                    &state.label,
                    kind,
                    at(thread, "it is still waiting".to_owned()),
                );
            }
        }
    }
    // Whatever could not run may be what the others wait for.
    if !troubles.has_gap() {
        for state in states {
            for problem in of_side(troubles.game, state) {
                // With no line of its own to show, it would only repeat the error that caused it.
                if !(problem.traceback.is_empty() && troubles.has_error_on(&state.label)) {
                    troubles.add(&state.label, TroubleKind::Unfinished, problem);
                }
            }
        }
    }
}

fn at(thread: &WaitingThread, message: String) -> Problem {
    let traceback = thread.frames.iter().cloned().map(Line::from).collect();
    Problem { message, traceback }
}

fn of_side(game: &Game, state: &State) -> Vec<Problem> {
    if state.engine.is_stopped()
        && state
            .client
            .as_ref()
            .is_none_or(|it| it.departure().is_none())
    {
        return Vec::new();
    }
    // A module that waits for another is held up by that one, which is the one to name.
    let loading = state
        .threads
        .iter()
        .filter(|it| it.loads_module && it.on != Wait::Module);
    let stuck = loading.map(|thread| {
        let wait = describe(state, &thread.on);
        at(
            thread,
            format!("this module never finished loading: it waits for {wait}"),
        )
    });
    let stuck: Vec<_> = stuck.collect();
    let departure = state.client.as_ref().and_then(|it| it.departure());
    let message = match (&state.boot, &state.client, departure) {
        (.., Some(Departure::Kicked(why))) => format!("it never boarded, as it was kicked: {why}"),
        (.., Some(_)) => return Vec::new(),
        _ if !stuck.is_empty() => return stuck,
        (_, Some(client), _) if !client.is_loaded() => "it never finished joining".to_owned(),
        (Some(boot), ..) if !boot.is_finished => match &boot.holder {
            Some((name, phase, traceback)) => format!("{name} never finished {phase}\n{traceback}"),
            None => "the orchestrator never finished".to_owned(),
        },
        (None, client, _) if has_passengers(game, client.is_some()) => {
            "it never boarded: no script there called Conductor.start".to_owned()
        }
        _ => return Vec::new(),
    };
    let traceback = Vec::new();
    vec![unfold(game, Problem { message, traceback })]
}

/// Whether a Conductor game has modules that are written to be started on this kind of side.
fn has_passengers(game: &Game, is_client: bool) -> bool {
    let suffix = if is_client { "Controller" } else { "Service" };
    let is_passenger = |(node, _, file): (_, _, &conductor_project::SourceFile)| {
        game.tree[node].is_module()
            && game.tree[node].name.ends_with(suffix)
            && !file.in_package
            && !game.config.loader.ignore.cover(&file.path)
            && file.text_or_empty().contains("onInit")
    };
    game.uses_runtime() && game.scripts().any(is_passenger)
}
