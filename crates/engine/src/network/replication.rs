//! Turning a server's changes into messages.

use std::rc::Rc;

use super::{Audience, Downward, image::Position, outbox::Outbox};
use crate::{Engine, InstanceId, session::Seat};

/// What of an instance has changed.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Aspect {
    Name,
    /// By its slot.
    Property(u16),
    Attribute(String),
    Tags,
}

impl Engine {
    /// Sends a player who has just been added all that there is, and every change from now on.
    pub(crate) fn send_world(&self, seat: &Rc<Seat>) {
        let (game, player) = (self.game(), seat.player);
        if !self.listening.replicates.replace(true) {
            self.store.borrow_mut()[game].audience = Audience::Everyone;
            (self.children_of(game).into_iter()).for_each(|it| self.assign_audiences(it));
        }
        seat.first_message.set(self.next_message_number());
        let rest = self.positions_under(game);
        let outline = [game, self.service("Players")];
        let mut first = rest.clone();
        first.retain(|it| outline.contains(&it.id));
        first.extend(self.positions_under(player));
        let sent_once = self.positions_under(self.service("ReplicatedFirst"));
        first.extend(sent_once.into_iter().map(|position| Position {
            audience: Audience::Everyone,
            ..position
        }));
        self.draft(Audience::Only(player), |server| {
            let (first, rest) = (server.images_of(first), server.images_of(rest));
            let runs_scripts = server.runs_scripts();
            Box::new(move |client| client.board(&first, &rest, runs_scripts))
        });
    }

    fn assign_audiences(&self, root: InstanceId) {
        let subtree = self.subtree_of(root);
        let mut store = self.store.borrow_mut();
        for id in subtree {
            store[id].audience = Audience::due_to(&store, &store[id]);
        }
    }

    /// Hears of a move before any script does, so that what a handler sends comes after it.
    pub(crate) fn replicate_move(&self, id: InstanceId) {
        let store = self.store.borrow();
        let (old, new) = (store[id].audience, Audience::due_to(&store, &store[id]));
        let parent = store[id].parent();
        drop(store);
        if old == new && (old == Audience::Nobody || !self.state::<Outbox>().streams.get()) {
            if old != Audience::Nobody {
                self.tell(old, move |client| client.take_move(id, parent));
            }
            return;
        }
        self.assign_audiences(id);
        if old != Audience::Nobody {
            self.tell(old, move |client| client.lose_unless(new, id));
        }
        self.send_subtree(new, id);
    }

    fn send_subtree(&self, audience: Audience, root: InstanceId) {
        if audience != Audience::Nobody {
            let positions = self.positions_under(root);
            self.draft(audience, |server| {
                let images = server.images_of(positions);
                Box::new(move |client| client.take_images(&images))
            });
        }
    }

    pub(crate) fn replicate_destruction(&self, id: InstanceId) {
        let audience = self.store.borrow()[id].audience;
        if audience != Audience::Nobody {
            self.tell(audience, move |client| client.take_destruction(id));
        }
    }

    /// However often it changes in a frame, it is sent once, in the turn of its first change.
    #[inline]
    pub(crate) fn replicate(&self, id: InstanceId, aspect: impl Fn() -> Aspect) {
        if self.listening.provenance.get() {
            self.note_change(id, aspect());
        }
        if self.listening.replicates.get() {
            self.draft_change(id, aspect);
        }
    }

    #[inline(never)]
    fn draft_change(&self, id: InstanceId, aspect: impl FnOnce() -> Aspect) {
        let audience = self.store.borrow()[id].audience;
        if audience == Audience::Nobody {
            return;
        }
        let (aspect, outbox) = (aspect(), self.state::<Outbox>());
        if outbox.changed.borrow_mut().insert((id, aspect.clone())) {
            self.draft(audience, move |server| server.final_value(id, aspect));
        }
    }

    fn final_value(&self, id: InstanceId, aspect: Aspect) -> Downward {
        fn apply(id: InstanceId, change: impl Fn(&Engine, InstanceId) + 'static) -> Downward {
            Box::new(move |client| {
                client
                    .received(id)
                    .into_iter()
                    .for_each(|it| change(client, it))
            })
        }
        let node = &self.store.borrow()[id];
        match aspect {
            Aspect::Name => {
                let name = node.name().to_owned();
                apply(id, move |client, id| client.rename(id, &name))
            }
            Aspect::Property(slot) => {
                let kept = node.values.iter().find(|it| it.0 == slot).cloned();
                apply(id, move |client, id| {
                    (kept.iter()).for_each(|(slot, value)| client.take_value(id, *slot, value));
                })
            }
            Aspect::Attribute(name) => {
                let found = node.attributes().iter().find(|it| it.0 == name);
                let value = found.map(|it| it.1.clone());
                apply(id, move |client, id| {
                    client.set_attribute(id, &name, value.clone())
                })
            }
            Aspect::Tags => {
                let tags = node.tags().to_vec();
                apply(id, move |client, id| client.set_tags(id, &tags))
            }
        }
    }

    pub(crate) fn stream_out(&self, player: InstanceId, id: InstanceId) {
        self.state::<Outbox>().streams.set(true);
        self.tell_client(player, move |client| client.withhold(id, true));
    }

    pub(crate) fn stream_in(&self, player: InstanceId, id: InstanceId) {
        self.tell_client(player, move |client| client.withhold(id, false));
        self.send_subtree(Audience::Only(player), id);
    }
}
