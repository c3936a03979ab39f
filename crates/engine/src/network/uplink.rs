//! What a client has to tell its server at the end of the frame, in order.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
};

use crate::{Engine, FRAMES_PER_SECOND, InstanceId};

/// For each class of remote event.
const EVENTS_PER_SECOND: f64 = 500.0;

/// Runs on the server, and gets the Player who sent it.
type Upward = Box<dyn FnOnce(&Engine, InstanceId)>;

#[derive(Default)]
struct Uplink {
    /// Each with whether it counts against the rate.
    reliable: RefCell<VecDeque<(bool, Upward)>>,
    unreliable: RefCell<Vec<Upward>>,
    meters: [Meter; 2],
}

/// The events that are not yet paid for, as of a frame.
#[derive(Default)]
struct Meter(Cell<(f64, u64)>);

impl Meter {
    fn admit(&self, now: u64) -> bool {
        let (debt, then) = self.0.get();
        let debt = (debt - (now - then) as f64 * EVENTS_PER_SECOND / FRAMES_PER_SECOND).max(0.0);
        let fits = debt + 1.0 <= EVENTS_PER_SECOND;
        self.0.set((debt + f64::from(fits), now));
        fits
    }
}

impl Engine {
    pub(crate) fn tell_server(&self, message: impl FnOnce(&Engine, InstanceId) + 'static) {
        self.queue_upward(false, Box::new(message));
    }

    /// Above the rate, a reliable event waits its turn and an unreliable one is lost.
    pub(crate) fn send_event_up(&self, is_reliable: bool, message: Upward) {
        let uplink = self.state::<Uplink>();
        if is_reliable {
            self.queue_upward(true, message);
        } else if uplink.meters[1].admit(self.clock.frame()) {
            uplink.unreliable.borrow_mut().push(message);
        }
    }

    fn queue_upward(&self, is_metered: bool, message: Upward) {
        let uplink = self.state::<Uplink>();
        (uplink.reliable.borrow_mut()).push_back((is_metered, message));
    }

    pub(crate) fn take_uplink(&self) -> Vec<Upward> {
        let (uplink, now) = (self.state::<Uplink>(), self.clock.frame());
        let mut reliable = uplink.reliable.borrow_mut();
        let may_go = |it: &mut (bool, Upward)| !it.0 || uplink.meters[0].admit(now);
        let due = std::iter::from_fn(|| Some(reliable.pop_front_if(may_go)?.1));
        let messages = due.chain(uplink.unreliable.take()).collect();
        if !reliable.is_empty() {
            // The world skips a frame in which nothing is due.
            self.soon(|_| {});
        }
        messages
    }
}
