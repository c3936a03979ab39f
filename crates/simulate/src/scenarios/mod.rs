//! The scenarios: each turns a seed into a story, and names its judge.

mod early_join;
mod failing_store;
mod leak;
mod own;
mod replayed_receipt;
mod sessions;
mod shutdown;

use fastrand::Rng;

use crate::{
    cast::User,
    extension::Kind,
    judge::{Judge, is_tally},
    run::Take,
    story::{Action, Role, Step, Story},
    survey::Survey,
};

type Prepare = fn(&Survey) -> mlua::Result<Result<Scenario, String>>;

/// Each with what its findings mean.
const ALL: [(&str, Prepare, &str); 8] = [
    (
        "early-join",
        early_join::prepare,
        "A player who is there before the boot ends lacks what a later one gets, or has it twice.",
    ),
    (
        "failing-store",
        failing_store::prepare,
        "When store calls fail or hang, saved progress is overwritten by defaults or older data.",
    ),
    (
        "replayed-receipt",
        replayed_receipt::prepare,
        "When a receipt comes again, a purchase is granted twice, or confirmed and not kept.",
    ),
    (
        "leak",
        leak::prepare,
        "A departed Player is still held, or connections, threads or instances grow with each.",
    ),
    (
        "leave-mid-load",
        sessions::leave_mid_load,
        "A player who leaves during a slow load loses or doubles progress, or stays locked.",
    ),
    (
        "rejoin",
        sessions::rejoin,
        "A player who rejoins during a slow save loses or doubles progress, or stays locked.",
    ),
    (
        "server-hop",
        sessions::server_hop,
        "A player who changes servers during a slow save loses or doubles progress, or stays locked.",
    ),
    (
        "shutdown",
        shutdown::prepare,
        "Progress is not saved before a server closes.",
    ),
];

pub const BUILT_IN: usize = ALL.len();

/// The seconds that a slow call takes. Locks are stolen after much longer, which no code can help.
const DELAYS: [f64; 7] = [0.5, 1.0, 2.0, 3.0, 4.0, 6.0, 7.0];

/// An idle player is waited for this long, in seconds, even if there is a quicker way to progress.
const SHORT_IDLING: f64 = 3.0;

const LONG_WAIT: f64 = 65.0;

type Tell = Box<dyn Fn(&mut Dice) -> Story + Sync>;

pub struct Scenario {
    tell: Tell,
    pub judge: Judge,
    /// It exercises the game only if a fault hits a call.
    pub needs_strike: bool,
    /// Why finding nothing is no pass.
    pub caveat: Option<String>,
}

/// The choices of one seed.
pub struct Dice<'a> {
    survey: &'a Survey,
    seed: u64,
    rng: Rng,
}

/// What `conductor explain` says of a built-in scenario.
pub fn page(name: &str) -> Option<String> {
    let (.., meaning) = ALL.iter().find(|it| it.0 == name)?;
    Some(format!(
        "{meaning}\n\n`conductor simulate --scenario {name}` looks for it. Each finding has a \
         timeline, and the command that replays it."
    ))
}

pub fn names(survey: &Survey) -> Vec<String> {
    let own = survey.own.iter().filter(|it| it.kind == Kind::Scenario);
    let built_in = ALL.iter().map(|it| it.0.to_owned());
    built_in.chain(own.map(|it| it.name.clone())).collect()
}

/// The inner error is why the scenario cannot exercise this game.
pub fn prepare(survey: &Survey, name: &str) -> mlua::Result<Result<Scenario, String>> {
    match ALL.iter().find(|it| it.0 == name) {
        Some((_, prepare, _)) => prepare(survey),
        None => Ok(own::prepare(survey, name)),
    }
}

impl Scenario {
    fn new(judge: Judge, tell: impl Fn(&mut Dice) -> Story + Sync + 'static) -> Self {
        Self {
            tell: Box::new(tell),
            judge,
            needs_strike: false,
            caveat: None,
        }
    }

    pub fn story(&self, survey: &Survey, seed: u64) -> (Story, Take) {
        let rng = Rng::with_seed(seed ^ 0x5eed_5eed_5eed_5eed);
        let story = (self.tell)(&mut Dice { survey, seed, rng });
        // A client costs more than all the rest of a run, so a game that works without gets a sample.
        let period = if seed < 32 { 4 } else { 64 };
        let has_clients = survey.has_client_code && seed % period == 1;
        (
            story,
            Take {
                seed,
                has_clients,
                ..Take::default()
            },
        )
    }
}

/// Why the scenarios about saved data cannot exercise the game, if they cannot.
fn lacks_data(survey: &Survey) -> Option<String> {
    let why = match () {
        () if survey.records.is_empty() => "the game reads no data store for a player",
        () if survey.locks_out => "the game turns away a player who comes back",
        () if !survey.has_past() => {
            "the game saved nothing for a player; give it an action that makes progress"
        }
        () if survey
            .progress()
            .chain(survey.opaque_progress())
            .next()
            .is_none() =>
        {
            "nothing that the game saves was seen to carry over to the next visit"
        }
        () => return None,
    };
    Some(why.to_owned())
}

fn lacks_progress(survey: &Survey) -> Option<String> {
    // A library that locks also counts its sessions, which is no progress.
    let is_gain = |it: &String| {
        survey.norm(it).gain > 0.0 && !(survey.lock_with_job.is_some() && is_tally(it))
    };
    let is_idle = survey.actions.is_empty()
        && survey.idle_progress.is_none()
        && !survey.progress().any(is_gain);
    is_idle.then(|| {
        "no way was found for a player to make progress; give the game an action".to_owned()
    })
}

impl Dice<'_> {
    /// Takes turns by the seed, so that a few seeds cover every variant.
    fn variant(&self, count: u64) -> u64 {
        self.seed % count
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    /// Whether this seed waits so long. Past the first seeds, few make a long wait.
    fn affords(&mut self, seconds: f64) -> bool {
        seconds < LONG_WAIT || self.seed < 25 || self.one_in(32)
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    fn between(&mut self, least: f64, most: f64) -> f64 {
        least + self.rng.f64() * (most - least)
    }

    fn delay(&mut self) -> f64 {
        self.pick(&DELAYS)
    }

    /// One action that makes progress, if any is known.
    fn action(&mut self, user: User) -> Option<Step> {
        let actions = &self.survey.actions;
        (!actions.is_empty()).then(|| Step::Act(user, self.pick(actions)))
    }

    /// The players make some progress, in whichever way this game allows.
    fn play(&mut self, story: &mut Story, users: &[User]) {
        let survey = self.survey;
        for user in users {
            let count = self.rng.usize(1..=2);
            story.add(
                Role::Optional,
                (0..count).filter_map(|_| self.action(*user)),
            );
            let product = survey
                .products
                .first()
                .filter(|_| survey.actions.is_empty() && survey.idle_progress.is_none());
            if let Some(product) = product {
                story
                    .add(Role::Optional, [Step::Act(*user, Action::Buy(product.id))])
                    .then([Step::Settle]);
            }
        }
        let idling = survey
            .idle_progress
            .filter(|it| *it <= SHORT_IDLING || survey.actions.is_empty());
        story.then([Step::Wait(idling.unwrap_or(0.0) + self.between(0.5, 1.0))]);
    }
}
