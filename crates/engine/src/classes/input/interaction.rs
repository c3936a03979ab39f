//! Clicking, prompting and touching an instance that a test names.

use super::devices::pointer;
use crate::{
    Client, Engine, InstanceId, Phase, Server,
    classes::{Behaviour, gui},
};

pub const BEHAVIOURS: &[Behaviour] = &[
    fires("BasePart", &["TouchEnded", "Touched"]),
    fires("ClickDetector", &["MouseClick"]),
    fires("Humanoid", &["Touched"]),
    fires(
        "ProximityPrompt",
        &[
            "PromptButtonHoldBegan",
            "PromptButtonHoldEnded",
            "TriggerEnded",
            "Triggered",
        ],
    ),
    fires(
        "ProximityPromptService",
        &[
            "PromptButtonHoldBegan",
            "PromptButtonHoldEnded",
            "PromptTriggerEnded",
            "PromptTriggered",
        ],
    ),
];

pub const fn fires(class: &'static str, events: &'static [&'static str]) -> Behaviour {
    Behaviour {
        events,
        ..Behaviour::of(class)
    }
}

/// Whether the instance has this property, and it is false.
fn is_off(engine: &Engine, id: InstanceId, property: &str) -> bool {
    engine.kept_as(id, property).is_some_and(|it| !it.is_true())
}

impl Server {
    /// Fires `Touched` on two of the server's parts, there and on each client that has both.
    pub fn touch(&self, a: InstanceId, b: InstanceId) -> Result<(), String> {
        self.contact("Touched", [a, b])
    }

    pub fn end_touch(&self, a: InstanceId, b: InstanceId) -> Result<(), String> {
        self.contact("TouchEnded", [a, b])
    }

    fn contact(&self, event: &'static str, parts: [InstanceId; 2]) -> Result<(), String> {
        let (engine, workspace) = (self.engine(), self.engine().service("Workspace"));
        for id in parts {
            if !(engine.class_of(id).is_a("BasePart")
                && engine.store.borrow().contains(workspace, id))
            {
                return Err(format!(
                    "{} is not a part in Workspace",
                    engine.full_name(id)
                ));
            }
        }
        engine.soon(move |server| {
            server.tell_everyone(move |client| {
                if let [Some(a), Some(b)] = parts.map(|it| client.received(it)) {
                    fire_contact(client, event, [a, b]);
                }
            });
            fire_contact(server, event, parts);
        });
        Ok(())
    }
}

fn fire_contact(engine: &Engine, event: &'static str, [a, b]: [InstanceId; 2]) {
    if is_off(engine, a, "CanTouch") || is_off(engine, b, "CanTouch") {
        return;
    }
    for (part, other) in [(a, b), (b, a)] {
        let humanoid = engine
            .parent_of(part)
            .and_then(|it| engine.child_of_class(it, "Humanoid"));
        engine.fire_event(part, event, || vec![engine.instance_value(other)]);
        if let Some(humanoid) = humanoid {
            engine.fire_event(humanoid, event, || {
                [other, part].map(|it| engine.instance_value(it)).to_vec()
            });
        }
    }
}

impl Client {
    /// Uses a GuiButton, ClickDetector or ProximityPrompt of this client's, from any distance.
    /// The error says why a player could not.
    pub fn click(&self, id: InstanceId) -> Result<(), String> {
        let (engine, class) = (self.engine(), self.engine().class_of(id));
        let refusal = |why: &str| Err(format!("{} cannot be clicked: {why}", engine.full_name(id)));
        let (home, work): (_, fn(&Engine, InstanceId)) = match class.name {
            _ if class.is_a("GuiButton") => ("PlayerGui", |engine, id| {
                drop(gui::pointer::click(engine, id, pointer(engine)))
            }),
            "ClickDetector" => ("Workspace", |engine, id| {
                on_both_sides(engine, id, "MouseClick")
            }),
            "ProximityPrompt" => ("Workspace", prompt),
            _ => return refusal("it is not a button, a ClickDetector or a ProximityPrompt"),
        };
        let lineage: Vec<_> = engine.store.borrow().lineage(id).collect();
        let is_home = |it: &InstanceId| [home, "Workspace"].contains(&engine.class_of(*it).name);
        if !lineage.iter().any(is_home) {
            return refusal(&format!("it is not in {home}"));
        }
        match why_off(engine, id) {
            Some(why) => refusal(&why),
            None => {
                engine.soon(move |engine| work(engine, id));
                Ok(())
            }
        }
    }
}

/// The property, its own or an ancestor's, that keeps a player from using it.
pub fn why_off(engine: &Engine, id: InstanceId) -> Option<String> {
    let store = engine.store.borrow();
    let inherited = (store.lineage(id))
        .flat_map(|it| ["Enabled", "Visible", "Interactable"].map(|name| (it, name)));
    let (it, name) =
        (inherited.chain([(id, "Active")])).find(|(it, name)| is_off(engine, *it, name))?;
    Some(format!("{}.{name} is false", store[it].name()))
}

fn prompt(engine: &Engine, id: InstanceId) {
    let trigger = move |engine: &Engine| {
        on_both_sides(engine, id, "Triggered");
        on_both_sides(engine, id, "TriggerEnded");
    };
    let seconds = engine.get(id, "HoldDuration").map_or(0.0, |it| it.number());
    if seconds <= 0.0 {
        return trigger(engine);
    }
    on_both_sides(engine, id, "PromptButtonHoldBegan");
    engine.after(
        crate::frames_of_wait(seconds),
        Phase::Network,
        move |engine| {
            on_both_sides(engine, id, "PromptButtonHoldEnded");
            trigger(engine);
        },
    );
}

/// Fires an event that passes the player, on their client and then on the server.
fn on_both_sides(client: &Engine, id: InstanceId, event: &'static str) {
    let fire = move |engine: &Engine, id, player| {
        engine.fire_event(id, event, || vec![engine.instance_value(player)]);
        let of_service = match event {
            "MouseClick" => return,
            "Triggered" => "PromptTriggered",
            "TriggerEnded" => "PromptTriggerEnded",
            same => same,
        };
        engine.fire_event(engine.service("ProximityPromptService"), of_service, || {
            [id, player].map(|it| engine.instance_value(it)).to_vec()
        });
    };
    client
        .local_player()
        .inspect(|player| fire(client, id, *player));
    if let Some(original) = client.original(id) {
        client.tell_server(move |server, player| fire(server, original, player));
    }
}
