//! What a server has to tell its clients at the end of the frame, in order.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use rustc_hash::FxHashSet;

use super::{Aspect, Audience};
use crate::{Engine, InstanceId, session::Seat};

/// Runs on each client that gets it.
pub type Downward = Box<dyn Fn(&Engine)>;

/// Runs on the server as the frame ends, so that it sends each value as it finally is.
type Draft = Box<dyn FnOnce(&Engine) -> Downward>;

#[derive(Default)]
pub struct Outbox {
    drafts: RefCell<Vec<(Audience, Draft)>>,
    /// These go after all the others.
    unreliable: RefCell<Vec<(Audience, Downward)>>,
    sent: Cell<u64>,
    /// What already has a draft.
    pub(super) changed: RefCell<FxHashSet<(InstanceId, Aspect)>>,
    /// Whether any client may lack a part of Workspace.
    pub(super) streams: Cell<bool>,
}

/// One frame's messages, shared by all clients.
pub struct Batch {
    first_number: u64,
    messages: Vec<(Audience, Downward)>,
}

impl Batch {
    fn messages_for(&self, seat: &Seat) -> impl Iterator<Item = &Downward> {
        let before_joining = seat.first_message.get().saturating_sub(self.first_number);
        let later = self.messages.iter().skip(before_joining as usize);
        later.filter_map(|(audience, it)| audience.includes(seat.player).then_some(it))
    }

    pub fn has_any_for(&self, seat: &Seat) -> bool {
        self.messages_for(seat).next().is_some()
    }

    pub fn deliver(&self, client: &Engine, seat: &Seat) {
        self.messages_for(seat).for_each(|message| message(client));
    }
}

impl Engine {
    pub(super) fn draft(
        &self,
        audience: Audience,
        draft: impl FnOnce(&Engine) -> Downward + 'static,
    ) {
        if self.listening.replicates.get() {
            let outbox = self.state::<Outbox>();
            outbox.drafts.borrow_mut().push((audience, Box::new(draft)));
        }
    }

    pub(super) fn next_message_number(&self) -> u64 {
        let outbox = self.state::<Outbox>();
        outbox.sent.get() + outbox.drafts.borrow().len() as u64
    }

    /// Runs `message` on clients, in its turn among the changes that they are sent.
    pub(crate) fn tell(&self, audience: Audience, message: impl Fn(&Engine) + 'static) {
        self.draft(audience, |_| Box::new(message));
    }

    pub(crate) fn tell_client(&self, player: InstanceId, message: impl Fn(&Engine) + 'static) {
        self.tell(Audience::Only(player), message);
    }

    pub(crate) fn tell_everyone(&self, message: impl Fn(&Engine) + 'static) {
        self.tell(Audience::Everyone, message);
    }

    pub(crate) fn tell_unreliably(&self, audience: Audience, message: Downward) {
        if self.listening.replicates.get() {
            let outbox = self.state::<Outbox>();
            outbox.unreliable.borrow_mut().push((audience, message));
        }
    }

    pub(crate) fn take_batch(&self) -> Option<Rc<Batch>> {
        let outbox = self.state::<Outbox>();
        let drafts = outbox.drafts.take().into_iter();
        let written = drafts.map(|(audience, draft)| (audience, draft(self)));
        let messages: Vec<_> = written.chain(outbox.unreliable.take()).collect();
        if messages.is_empty() {
            return None;
        }
        outbox.changed.borrow_mut().clear();
        Some(Rc::new(Batch {
            first_number: (outbox.sent).replace(outbox.sent.get() + messages.len() as u64),
            messages,
        }))
    }
}
