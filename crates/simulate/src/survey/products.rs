//! Finding the game's developer products, and what each grants.

use std::collections::BTreeMap;

use conductor_engine::Datum;

use super::Survey;
use crate::{
    cast::LEAD,
    facts::{Facts, LENGTH, PURCHASE, amount, is_number},
    judge::is_tally,
    story::{Action, Step, Story},
    trace::Trace,
};

/// Each id costs a run.
const MOST_IDS: usize = 60;
const MOST_PRODUCTS: usize = 3;

/// For a handler that ignores the id, and how many of the game's are tried beside it.
const ANY_ID: i64 = 1_234_567_891;
const IDS_BESIDE_ANY: usize = 6;

/// In seconds.
const TIME_TO_GRANT: f64 = 4.0;

pub struct Product {
    pub id: i64,
    /// Otherwise only a new player was seen to get anything for it.
    pub has_past: bool,
    pub grants: Vec<Grant>,
}

#[derive(PartialEq)]
pub struct Grant {
    pub path: String,
    pub amount: f64,
    /// What the fact gains anyway in a visit that soon follows another.
    pub usual_gain: f64,
    pub is_shown: bool,
    /// It is still there at the next visit.
    pub is_kept: bool,
}

impl Survey {
    /// The whole numbers in the game's code that could be a product's id, the likeliest first.
    pub(super) fn product_ids(&self) -> Vec<i64> {
        let game = self.game();
        let mut ranks: BTreeMap<i64, (u8, usize)> = BTreeMap::new();
        for (node, _) in game.tree.nodes() {
            let (Some(source), file) = (game.source(node), game.origin(node).file) else {
                continue;
            };
            if game.is_package(&file) || file.contains(".spec.") {
                continue;
            }
            let text = format!("{file}\n{source}").to_lowercase();
            let is_about = ["product", "receipt"].iter().any(|it| text.contains(it));
            for line in text
                .lines()
                .filter(|it| !it.contains("rbxasset") && !it.contains("http"))
            {
                let words =
                    line.split(|it: char| !it.is_ascii_alphanumeric() && it != '_' && it != '.');
                let numbers = words.filter(|it| it.starts_with(char::is_numeric));
                for id in numbers.filter_map(|it| it.replace('_', "").parse::<i64>().ok()) {
                    let is_key = line.contains(&format!("[{id}]"));
                    let is_named = line.contains("product") || line.contains("id");
                    let signs = [
                        id >= 100_000,
                        id >= 100_000,
                        is_about,
                        is_about,
                        is_key || is_named,
                        line.contains("product"),
                    ];
                    let rank = (signs.iter().filter(|it| !**it).count() as u8, ranks.len());
                    let known = ranks.entry(id).or_insert(rank);
                    known.0 = known.0.min(rank.0);
                }
            }
        }
        let mut ids: Vec<_> = ranks.into_iter().filter(|(_, rank)| rank.0 <= 4).collect();
        ids.sort_by_key(|it| it.1);
        let likely = ids.into_iter().take(MOST_IDS).map(|it| it.0);
        [ANY_ID].into_iter().chain(likely).collect()
    }

    /// The outcomes of a visit with this purchase, and of the next.
    fn try_buying(&mut self, id: Option<i64>, has_past: bool) -> mlua::Result<(Trace, [Facts; 2])> {
        let buy = id.map_or(Step::Wait(2.0 / 60.0), |it| {
            Step::Act(LEAD, Action::Buy(it))
        });
        let mut story = Story {
            has_past,
            ..self.visit([buy, Step::Wait(TIME_TO_GRANT)])
        };
        story.arrive(LEAD, 0).depart(LEAD);
        let trace = self.run(&story)?;
        self.note_records(&trace);
        let mut first = self.history(&trace).at(trace.visits[1].joined).clone();
        first.extend(trace.visits[0].shown().clone());
        let second = self.outcome(&trace);
        Ok((trace, [first, second]))
    }

    pub(super) fn find_products(&mut self) -> mlua::Result<()> {
        if self.receipt_handlers.is_empty() {
            return Ok(());
        }
        self.find_products_for(self.has_past())?;
        // A veteran may own all that there is to buy.
        if self.products.is_empty() && self.has_past() {
            self.find_products_for(false)?;
        }
        Ok(())
    }

    fn find_products_for(&mut self, has_past: bool) -> mlua::Result<()> {
        let (_, without) = self.try_buying(None, has_past)?;
        for (tried, id) in self.product_ids().into_iter().enumerate() {
            let takes_any = self.products.first().is_some_and(|it| it.id == ANY_ID);
            if self.products.len() == MOST_PRODUCTS || (takes_any && tried > IDS_BESIDE_ANY) {
                break;
            }
            let (trace, with) = self.try_buying(Some(id), has_past)?;
            let grants = self.grants(&with, &without, trace.visits[0].shown());
            let is_new = !grants.is_empty() && self.products.iter().all(|it| it.grants != grants);
            let history = self.history(&trace);
            if is_new
                && trace.visits[0].is_whole
                && !self.progress().any(|it| history.ever_falls(it))
            {
                self.note_saves(&history);
                self.products.push(Product {
                    id,
                    has_past,
                    grants,
                });
            }
        }
        Ok(())
    }

    fn grants(&self, with: &[Facts; 2], without: &[Facts; 2], shown: &Facts) -> Vec<Grant> {
        let is_receipt = |path: &str| {
            let list = path
                .strip_suffix(LENGTH)
                .or(path.rsplit_once('[').map(|it| it.0));
            let holds_id = |(inner, it): (&String, &Datum)| {
                list.is_some_and(|list| inner.starts_with(&format!("{list}[")))
                    && matches!(it, Datum::Text(text) if text.contains(PURCHASE))
            };
            path.contains(PURCHASE) || with[0].iter().any(holds_id)
        };
        let grant = |path: &String| {
            let [now, later] =
                [0, 1].map(|it| amount(&with[it], path) - amount(&without[it], path));
            let norm = self.norm(path);
            let is_clear = now > norm.step.min(norm.rate * 2.0) && !norm.is_erratic;
            (is_clear && is_number(&with[0], path) && !is_receipt(path)).then(|| Grant {
                is_shown: shown.contains_key(path),
                usual_gain: (amount(&without[1], path) - amount(&without[0], path)).max(0.0),
                is_kept: later > now / 2.0,
                path: path.clone(),
                amount: now,
            })
        };
        let mut grants: Vec<_> = with[0].keys().filter_map(grant).collect();
        // What shows nowhere may be the game's bookkeeping, such as a count of its saves.
        let has_shown = grants.iter().any(|it| it.is_shown && it.is_kept);
        let has_sum = grants.iter().any(|it| it.amount > 1.0);
        grants.retain(|it| {
            it.is_shown || !(has_shown || is_tally(&it.path) || (has_sum && it.amount == 1.0))
        });
        grants.sort_by_key(|it| !it.is_shown);
        grants
    }
}
