//! How many requests a server and a game may make, and the queues in which the rest wait.

use std::{
    cell::RefCell,
    collections::{BTreeMap, VecDeque},
};

use crate::{
    Call, Engine, Event, Flow, InstanceId, Outcome, Parked, Phase, Raise, Reply, Request,
    universe::Bucket,
};

const QUEUE_LENGTH: usize = 30;

/// How often a queue looks for new budget, in frames.
const QUEUE_PERIOD: u64 = 6;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    Read,
    Write,
    List,
    Remove,
}

/// A use, and whether it is of an ordered store.
type Kind = (Use, bool);

/// Requests a minute: a base, and more for each player.
type Rate = (f64, f64);

type Start = Box<dyn FnOnce(&Engine, Result<(), Raise>)>;

/// Each call with the budgets that it needs.
type Queue = VecDeque<(Vec<Kind>, Start)>;

#[derive(Default)]
struct Budgets {
    buckets: RefCell<BTreeMap<Kind, (Bucket, Rate)>>,
    queues: RefCell<BTreeMap<Kind, Queue>>,
}

#[derive(Default)]
struct GameBudgets(RefCell<BTreeMap<Kind, Bucket>>);

/// A server's start-up burst, as recorded on a live one, and its rate.
fn server_terms(kind: Kind) -> (f64, Rate) {
    match kind {
        (Use::List, _) => (30.0, (5.0, 2.0)),
        (Use::Write | Use::Remove, true) => (100.0, (30.0, 5.0)),
        _ => (500.0, (60.0, 40.0)),
    }
}

fn game_rate((usage, _): Kind) -> Rate {
    match usage {
        Use::Read | Use::Remove => (300.0, 40.0),
        Use::Write => (300.0, 20.0),
        Use::List => (300.0, 2.0),
    }
}

fn with_budget<R>(
    engine: &Engine,
    kind: Kind,
    work: impl FnOnce(&mut Bucket, &mut Rate) -> R,
) -> R {
    let (budgets, now) = (engine.state::<Budgets>(), engine.clock.elapsed());
    let players = engine.players().len() as f64;
    let (burst, rate) = server_terms(kind);
    let mut buckets = budgets.buckets.borrow_mut();
    let (bucket, rate) = (buckets.entry(kind)).or_insert_with(|| (Bucket::new(burst, now), rate));
    bucket.refill(rate.0 + rate.1 * players, now);
    work(bucket, rate)
}

fn level(engine: &Engine, kinds: &[Kind]) -> f64 {
    let levels = (kinds.iter()).map(|kind| with_budget(engine, *kind, |it, _| it.level.floor()));
    levels.fold(f64::INFINITY, f64::min)
}

/// Takes from the server's budget, which has enough, and from the game's, which may not.
fn spend(engine: &Engine, kind: Kind) -> Result<(), Raise> {
    with_budget(engine, kind, |bucket, _| bucket.level -= 1.0);
    let (universe, now, (base, each)) =
        (engine.universe(), engine.clock.elapsed(), game_rate(kind));
    let budgets = universe.state::<GameBudgets>();
    let mut buckets = budgets.0.borrow_mut();
    // It starts full, as the game was there before this server.
    let bucket = (buckets.entry(kind)).or_insert_with(|| Bucket::new(0.0, f64::MIN));
    bucket.refill(base + each * universe.user_count() as f64, now);
    if bucket.level < 1.0 {
        let name = format!(
            "{}{:?}",
            if kind.1 { "Ordered" } else { "Standard" },
            kind.0
        );
        let why = "request was throttled by experience limits.";
        return Err(format!("{name}ExperienceThrottled: {name} {why}").into());
    }
    bucket.level -= 1.0;
    Ok(())
}

fn dropped(method: &str) -> Raise {
    let (code, name) = match method {
        "GetAsync" | "BatchGetAsync" => (301, "GetAsync"),
        "SetAsync" => (302, method),
        "IncrementAsync" => (303, method),
        "UpdateAsync" => (304, method),
        "GetSortedAsync" => (305, "GetSorted"),
        "RemoveAsync" => (306, method),
        _ => {
            let why = "request dropped. Request was throttled.";
            return format!("{method}Throttle: {method} {why}").into();
        }
    };
    format!("{code}: {name} request dropped. Request was throttled but queue was full.").into()
}

/// Parks the caller, and passes it to `start` once there is budget for all of `uses`.
pub fn pay(
    call: Call,
    request: &Request,
    (uses, is_ordered): (&[Use], bool),
    start: impl FnOnce(&Engine, Parked) + 'static,
) -> Outcome {
    let (engine, caller) = (call.engine, call.park()?);
    let kinds: Vec<_> = uses.iter().map(|usage| (*usage, is_ordered)).collect();
    let (budgets, queue) = (engine.state::<Budgets>(), kinds[0]);
    let waiting = budgets.queues.borrow().get(&queue).map_or(0, VecDeque::len);
    if waiting == 0 && level(engine, &kinds) >= 1.0 {
        kinds.iter().try_for_each(|kind| spend(engine, *kind))?;
        start(engine, caller);
        return Ok(Flow::Yield);
    }
    if waiting == QUEUE_LENGTH {
        return Err(dropped(request.method));
    }
    engine.report(Event::Warning(format!(
        "DataStore request was added to queue. If request queue fills, further requests will be \
         dropped. Try sending fewer requests. Key = {}",
        request.key
    )));
    let start: Start = Box::new(move |engine, paid| match paid {
        Ok(()) => start(engine, caller),
        Err(error) => caller.wake(engine, &Err(error)),
    });
    (budgets.queues.borrow_mut().entry(queue).or_default()).push_back((kinds, start));
    if waiting == 0 {
        serve_later(engine, queue);
    }
    Ok(Flow::Yield)
}

/// As [`Call::ask`], once there is budget.
pub fn ask(
    call: Call,
    request: Request,
    (usage, is_ordered): Kind,
    work: impl FnOnce(&Engine) -> Reply + 'static,
) -> Outcome {
    pay(
        call,
        &request.clone(),
        (&[usage], is_ordered),
        move |engine, caller| {
            engine.request(&request, work, move |engine, reply| {
                caller.wake(engine, &reply)
            });
        },
    )
}

fn serve_later(engine: &Engine, queue: Kind) {
    engine.after(QUEUE_PERIOD, Phase::TaskWaits, move |engine| {
        let budgets = engine.state::<Budgets>();
        let mut queues = budgets.queues.borrow_mut();
        let (waiting, mut served) = (queues.entry(queue).or_default(), Vec::new());
        while let Some((kinds, start)) = waiting.pop_front_if(|it| level(engine, &it.0) >= 1.0) {
            served.push((start, kinds.iter().try_for_each(|it| spend(engine, *it))));
        }
        if !waiting.is_empty() {
            serve_later(engine, queue);
        }
        drop(queues);
        for (start, paid) in served {
            start(engine, paid);
        }
    });
}

/// The budgets that an item of `Enum.DataStoreRequestType` stands for.
fn kinds_of(call: Call, name: &str) -> Result<&'static [Kind], Raise> {
    super::on_server(call)?;
    Ok(match name {
        "GetAsync" | "StandardRead" => &[(Use::Read, false)],
        "SetIncrementAsync" | "StandardWrite" => &[(Use::Write, false)],
        "UpdateAsync" => &[(Use::Read, false), (Use::Write, false)],
        "ListAsync" | "GetVersionAsync" | "RemoveVersionAsync" | "StandardList" => {
            &[(Use::List, false)]
        }
        "StandardRemove" => &[(Use::Remove, false)],
        "OrderedRead" => &[(Use::Read, true)],
        "SetIncrementSortedAsync" | "OrderedWrite" => &[(Use::Write, true)],
        "GetSortedAsync" | "OrderedList" => &[(Use::List, true)],
        "OrderedRemove" => &[(Use::Remove, true)],
        _ => &[],
    })
}

pub fn get_budget(call: Call, _: InstanceId) -> Outcome {
    match kinds_of(call, call.item_of(1, "DataStoreRequestType")?.name())? {
        // Nothing can spend the budget for `OnUpdate`, which has the rate of ordered writes.
        [] => call.give(30.0 + 5.0 * call.engine.players().len() as f64),
        kinds => call.give(level(call.engine, kinds)),
    }
}

pub fn set_rate_limit(call: Call, _: InstanceId) -> Outcome {
    let name = call.item_of(1, "DataStoreRequestType")?.name();
    let &[kind] = kinds_of(call, name)? else {
        return Err(format!("The rate limit for {name} cannot be configured").into());
    };
    let (base, each) = (call.number(2)?.trunc(), call.number(3)?.trunc());
    // The older request types can only be lowered.
    let most = match name.ends_with("Async") {
        true => server_terms(kind).1,
        false => (10_000.0, 200.0),
    };
    for (what, limit, most) in [
        ("baseLimit", base, most.0),
        ("perPlayerLimit", each, most.1),
    ] {
        if !(0.0..=most).contains(&limit) {
            return Err(format!("{what} for {name} must be between 0 and {most}").into());
        }
    }
    let per_minute = base + each * call.engine.players().len() as f64;
    with_budget(call.engine, kind, |bucket, rate| {
        (bucket.level, *rate) = (bucket.level.min(per_minute), (base, each));
    });
    call.give(())
}
