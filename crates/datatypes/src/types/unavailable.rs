//! Datatypes with constructors that need something that is not simulated, so no value exists.

use crate::binding::{Builder, Datatype};

/// Its ids are scoped to an experience by Roblox's servers.
#[derive(Clone)]
pub(crate) enum User {}

impl Datatype for User {
    const NAME: &'static str = "User";

    fn define(user: &mut Builder<Self>) {
        user.function_not_simulated("fromId");
        user.function_not_simulated("fromString");
    }
}

/// Roblox's reference does not describe it.
#[derive(Clone)]
pub(crate) enum InstanceHandle {}

impl Datatype for InstanceHandle {
    const NAME: &'static str = "InstanceHandle";

    fn define(handle: &mut Builder<Self>) {
        handle.function_not_simulated("new");
    }
}
