//! Finding a user among the servers, since services name users and servers hold players.

use std::rc::Rc;

use crate::{Call, Engine, InstanceId, Raise, Universe};

impl Engine {
    pub(crate) fn user_of(&self, player: InstanceId) -> i64 {
        self.kept_as(player, "UserId")
            .map_or(0, |it| it.number() as i64)
    }
}

impl Universe {
    /// Each server that the user is on, with their player there.
    pub(crate) fn presences(&self, user: i64) -> Vec<(Rc<Engine>, InstanceId)> {
        let servers = self.servers().into_iter();
        let found =
            servers.filter_map(|it| it.player_with_user_id(user).map(|player| (it, player)));
        found.collect()
    }
}

impl Call<'_> {
    /// The id of a user who must be on this server.
    pub(crate) fn present_user(self, index: usize) -> Result<i64, Raise> {
        let user = self.int64(index)?;
        match self.engine.player_with_user_id(user) {
            Some(_) => Ok(user),
            None => Err(format!("The user {user} is not connected to this server").into()),
        }
    }
}
