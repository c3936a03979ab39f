//! Looking for broken requires past the point where a game needs its place.
//!
//! The game runs again, unseen, with an empty folder for each thing that it lacked. Most of what
//! goes wrong then comes of those folders. A require of something that is not in a folder which
//! Rojo owns does not, so only that is kept.

use conductor_engine::Place;
use conductor_project::{Amendment, Game};

use super::{Playtest, Script, Trouble, TroubleKind};
use crate::findings::blamed;

/// Each costs a build and a run.
const ROUNDS: usize = 3;

pub fn add_broken_requires(game: &Game, script: Script, troubles: &mut Vec<Trouble>) {
    let (mut amendment, mut latest) = (Amendment::default(), troubles.clone());
    for _ in 0..ROUNDS {
        let known = amendment.stand_ins.len();
        amendment
            .stand_ins
            .extend(latest.iter().filter_map(lacked_path));
        if amendment.stand_ins.len() == known {
            return;
        }
        let playtest = Place::load(&game.project_path(), &amendment, false).and_then(Playtest::new);
        let Ok(Ok(report)) = playtest.map(|it| it.play(script, None, &mut drop)) else {
            return;
        };
        latest = report.troubles;
        for trouble in latest.iter().filter(|it| is_broken_require(game, it)) {
            let line = |it: &Trouble| blamed(&it.problem, game).cloned();
            if !troubles.iter().any(|known| line(known) == line(trouble)) {
                troubles.push(trouble.clone());
            }
        }
    }
}

fn lacked_path(trouble: &Trouble) -> Option<String> {
    let TroubleKind::NeedsPlace(what) = &trouble.kind else {
        return None;
    };
    let (service, _) = what.split_once('.')?;
    (service != "Players" && !service.contains(' ')).then(|| what.clone())
}

fn is_broken_require(game: &Game, trouble: &Trouble) -> bool {
    let line = blamed(&trouble.problem, game).and_then(|at| at.text(game));
    let member = trouble
        .problem
        .message
        .split_once(" is not a valid member of ");
    let parent = member.and_then(|(_, rest)| rest.split('"').nth(1));
    let is_owned = |path| {
        let mut nodes = game.tree.nodes();
        nodes.any(|(id, node)| !node.open && game.tree.full_name(id) == path)
    };
    trouble.kind == TroubleKind::Error
        && line.is_some_and(|it| it.contains("require("))
        && parent.is_some_and(is_owned)
}
