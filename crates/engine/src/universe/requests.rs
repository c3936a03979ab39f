//! The one path from a server to Roblox's backend, on which a test can delay or fail any call.

use std::{
    cell::{Cell, RefCell},
    ops::RangeInclusive,
    rc::Rc,
};

use super::{StoreId, Universe, trips::Ticket};
use crate::{Call, Engine, FRAMES_PER_SECOND, Flow, Outcome, Phase, Raise, Reply, Site};

/// In frames, each way.
const LATENCY: RangeInclusive<u64> = 2..=5;

/// One trip to the backend. `UpdateAsync` makes two, a read and a write, for each attempt.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Request {
    pub service: &'static str,
    pub method: &'static str,
    /// The store, topic or URL, if the call names one.
    pub target: String,
    /// The key, user or purchase, if the call names one.
    pub key: String,
    pub is_write: bool,
    /// For a call on one key of a data store: that store, and where the call was made.
    pub store: Option<StoreId>,
    pub site: Site,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Fate {
    Normal,
    /// It arrives this many seconds late. An infinity means never.
    Delayed(f64),
    /// It has no effect, and the caller gets this error.
    Refused(String),
    /// It has its effect, and the caller gets this error all the same.
    ReplyLost(String),
}

type Judge = Rc<dyn Fn(&Engine, &Request) -> Fate>;

#[derive(Default)]
struct Faults(RefCell<Vec<Judge>>);

/// The frames in which a side's last request arrives and is answered. Only a fault reorders them.
#[derive(Default)]
struct Line([Cell<u64>; 2]);

impl Request {
    pub(crate) fn read(service: &'static str, method: &'static str) -> Self {
        Self {
            service,
            method,
            target: String::new(),
            key: String::new(),
            is_write: false,
            store: None,
            site: Site::default(),
        }
    }

    pub(crate) fn about(self, target: impl ToString, key: impl ToString) -> Self {
        let (target, key) = (target.to_string(), key.to_string());
        Self {
            target,
            key,
            ..self
        }
    }

    pub(crate) fn writing(self) -> Self {
        let is_write = true;
        Self { is_write, ..self }
    }
}

impl Universe {
    /// `judge` is asked once for each request, with the side that makes it.
    pub fn set_faults(&self, judge: impl Fn(&Engine, &Request) -> Fate + 'static) {
        self.state::<Faults>().0.take();
        self.add_faults(judge);
    }

    /// Keeps the earlier judges, who are asked about what this one lets through.
    pub fn add_faults(&self, judge: impl Fn(&Engine, &Request) -> Fate + 'static) {
        self.state::<Faults>().0.borrow_mut().push(Rc::new(judge));
    }
}

impl Engine {
    /// Runs `work` when the request reaches the backend, and `then` when the answer is back.
    pub(crate) fn request<T: 'static>(
        &self,
        request: &Request,
        work: impl FnOnce(&Engine) -> Result<T, Raise> + 'static,
        then: impl FnOnce(&Engine, Result<T, Raise>) + 'static,
    ) {
        let judges = self.universe().state::<Faults>().0.borrow().clone();
        let mut fates = judges.iter().rev().map(|judge| judge(self, request));
        let fate = fates.find(|it| *it != Fate::Normal).unwrap_or(Fate::Normal);
        let delay = match fate {
            Fate::Delayed(seconds) => (seconds * FRAMES_PER_SECOND) as u64,
            _ => 0,
        };
        let ticket = Ticket::issue(self, request, &fate);
        let frames = self.frames_of_leg(0).saturating_add(delay);
        self.after(frames, Phase::TaskWaits, move |engine| {
            let result = match fate {
                Fate::Normal | Fate::Delayed(_) => ticket.arrive(engine, work),
                Fate::Refused(error) => Err(error.into()),
                Fate::ReplyLost(error) => ticket.arrive(engine, work).and(Err(error.into())),
            };
            let frames = engine.frames_of_leg(1);
            engine.after(frames, Phase::TaskWaits, move |engine| {
                ticket.answer(engine);
                then(engine, result);
            });
        });
    }

    fn frames_of_leg(&self, leg: usize) -> u64 {
        let (line, now) = (self.state::<Line>(), self.clock.frame());
        let latency = self.universe().chance.borrow_mut().u64(LATENCY);
        line.0[leg].set(line.0[leg].get().max(now + latency));
        line.0[leg].get() - now
    }
}

impl Call<'_> {
    /// Yields until the backend has answered with what `work` gives.
    pub(crate) fn ask(
        self,
        request: Request,
        work: impl FnOnce(&Engine) -> Reply + 'static,
    ) -> Outcome {
        let caller = self.park()?;
        (self.engine).request(&request, work, move |engine, reply| {
            caller.wake(engine, &reply)
        });
        Ok(Flow::Yield)
    }
}
