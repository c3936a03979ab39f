//! The things on a server that a player can set off, and setting them off without a client.

use mlua::Value;

use crate::{Engine, InstanceId, classes::bindables::run_callback};

const INVOKE: &str = "OnServerInvoke";
const EVENTS: [&str; 4] = ["OnServerEvent", "MouseClick", "Triggered", "Touched"];

/// It goes by name, so that it means the same on every server.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Control {
    pub path: String,
    /// The event or callback that the game listens to.
    pub member: &'static str,
}

impl Control {
    pub fn is_remote(&self) -> bool {
        self.member.starts_with("OnServer")
    }
}

impl Engine {
    /// The remotes, ClickDetectors, prompts and parts that the game listens to.
    pub fn controls(&self) -> Vec<Control> {
        let all = self.heard_controls().into_iter();
        all.map(|(_, control)| control).collect()
    }

    fn heard_controls(&self) -> Vec<(InstanceId, Control)> {
        let control = |id| {
            let event = (EVENTS.into_iter()).find(|it| self.heard_event(id, it).is_some());
            let member = event.or_else(|| self.assigned(id, INVOKE).map(|_| INVOKE))?;
            let path = self.full_name(id);
            Some((id, Control { path, member }))
        };
        let all = self.subtree_of(self.game()).into_iter();
        all.filter_map(control).collect()
    }

    /// Only a remote gets the argument. Nothing happens if this server has no such control.
    pub fn use_control(&self, control: &Control, player: InstanceId, argument: Option<f64>) {
        let found = (self.heard_controls().into_iter()).find(|it| it.1 == *control);
        let user = match control.member {
            "Touched" => (self.character_of(player))
                .and_then(|character| self.child_named(character, "HumanoidRootPart")),
            _ => Some(player),
        };
        let (Some((id, _)), Some(user)) = (found, user) else {
            return;
        };
        // A careful game checks that the character is really there.
        if let ("Touched", Ok(there)) = (control.member, self.get(id, "CFrame")) {
            let _ = self.set(user, "CFrame", there);
        }
        let mut arguments = vec![self.instance_value(user)];
        arguments.extend(argument.filter(|_| control.is_remote()).map(Value::Number));
        self.resumption_point(|| match control.member {
            INVOKE => run_callback(self, id, INVOKE, arguments, |_, _| {}),
            event => self.fire_event(id, event, || arguments.clone()),
        });
    }
}
