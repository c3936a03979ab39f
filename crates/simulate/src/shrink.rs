//! Making a story as short and as mild as it can be while it still fails.

use crate::story::{Role, Step, Story};

/// Each attempt costs a run or two.
const MOST_ATTEMPTS: u32 = 150;

pub fn shrink(
    story: &Story,
    mut fails: impl FnMut(&Story) -> mlua::Result<bool>,
) -> mlua::Result<Story> {
    let (mut least, mut attempts) = (story.clone(), 0);
    'again: while attempts < MOST_ATTEMPTS {
        let mut has_shrunk = false;
        for at in (0..least.lines.len()).rev() {
            for candidate in simpler(&least, at) {
                attempts += 1;
                if fails(&candidate)? {
                    (least, has_shrunk) = (candidate, true);
                    break;
                }
                if attempts >= MOST_ATTEMPTS {
                    break 'again;
                }
            }
        }
        if !has_shrunk {
            break;
        }
    }
    Ok(least)
}

/// The story without this line, and with milder forms of it.
fn simpler(story: &Story, at: usize) -> Vec<Story> {
    let (role, step) = &story.lines[at];
    let milder = match step {
        Step::Disturb(fault) => fault.milder(),
        _ => Vec::new(),
    };
    let without = matches!(role, Role::Fault | Role::Optional).then_some(None);
    let forms = without.into_iter().chain(milder.into_iter().map(Some));
    let with = |form: Option<_>| {
        let mut story = story.clone();
        story
            .lines
            .splice(at..=at, form.map(|it| (*role, Step::Disturb(it))));
        story
    };
    forms.map(with).collect()
}
