//! What the survey found, for a reader who wants to know what a pass covers.

use conductor_diagnostic::counted;

use super::Survey;
use crate::story::Action;

const MOST_LISTED: usize = 4;

fn listed(title: &str, items: Vec<String>) -> Option<String> {
    let shown = items[..items.len().min(MOST_LISTED)].join(", ");
    match items.len().saturating_sub(MOST_LISTED) {
        _ if items.is_empty() => None,
        0 => Some(format!("{title}: {shown}.")),
        more => Some(format!("{title}: {shown} and {more} more.")),
    }
}

impl Survey {
    pub fn summary(&self) -> Vec<String> {
        let action = |it: &Action| match it {
            Action::Earn(path) => format!("adding to {path}"),
            Action::Use(control, _) => format!("{}.{}", control.path, control.member),
            Action::Buy(id) => format!("product {id}"),
            Action::Own(entry, _) => entry.to_string(),
        };
        let idling =
            (self.idle_progress).map(|it| format!("idling for {}", counted(it as usize, "second")));
        let progress = self.progress().chain(self.opaque_progress());
        let lines = [
            listed("Saved progress", progress.cloned().collect()),
            listed(
                "Ways to make it",
                self.actions.iter().map(action).chain(idling).collect(),
            ),
            listed(
                "Products",
                self.products.iter().map(|it| it.id.to_string()).collect(),
            ),
            (self.client_effect.as_ref())
                .map(|it| format!("Every player has a client, as {it} depends on it.")),
        ];
        lines.into_iter().flatten().collect()
    }
}
