//! What a game has given a player, as far as instances show it.

use std::collections::BTreeSet;

use rbx_types::Variant;

use super::{Site, provenance::Provenance};
use crate::{Engine, InstanceId, classes::people::teams, instance::Stored};

const HUMANOID: [&str; 4] = ["WalkSpeed", "JumpPower", "JumpHeight", "MaxHealth"];

#[derive(Debug, Clone, PartialEq)]
pub enum Datum {
    Number(f64),
    Text(String),
}

/// One instance, which counts 1, or one value or attribute of it.
#[derive(Debug, Clone)]
pub struct Belonging {
    /// Such as `Player.leaderstats.Coins.Value` or `Character@Speed`.
    pub path: String,
    pub datum: Datum,
    pub is_instance: bool,
    /// What placed or last set it.
    pub site: Site,
    id: InstanceId,
    attribute: Option<String>,
}

fn datum_of(value: &Variant) -> Option<Datum> {
    Some(match value {
        Variant::Float64(number) => Datum::Number(*number),
        Variant::Float32(number) => Datum::Number((*number).into()),
        Variant::Int32(number) => Datum::Number((*number).into()),
        Variant::Int64(number) => Datum::Number(*number as f64),
        Variant::Bool(truth) => Datum::Number(u8::from(*truth).into()),
        Variant::String(text) => Datum::Text(text.clone()),
        _ => return None,
    })
}

impl Engine {
    /// Of the Player, the character, and whatever else a script has placed under the player's name
    /// or user id. It needs [`Engine::keep_provenance`].
    pub fn belongings(&self, player: InstanceId) -> Vec<Belonging> {
        let (mut list, mut seen) = (Vec::new(), BTreeSet::new());
        let character = self.character_of(player);
        let own = [(Some(player), "Player"), (character, "Character")];
        let own = (own.into_iter()).filter_map(|(id, name)| Some((id?, name.to_owned())));
        let named = self.named_after(player).into_iter();
        for (root, path) in own.chain(named.map(|id| (id, self.full_name(id)))) {
            self.gather(root, path, &mut seen, &mut list);
        }
        let mut add = |path: String, datum| {
            list.push(Belonging {
                is_instance: false,
                site: Site::default(),
                id: player,
                attribute: None,
                path,
                datum,
            });
        };
        if let Some(team) = teams::team_of(self, player) {
            add("Player.Team".to_owned(), Datum::Text(self.full_name(team)));
        }
        if let Some(humanoid) = character.and_then(|it| self.child_of_class(it, "Humanoid")) {
            for name in HUMANOID {
                let number = self.get(humanoid, name).map_or(0.0, |it| it.number());
                add(format!("Character.Humanoid.{name}"), Datum::Number(number));
            }
        }
        list
    }

    fn named_after(&self, player: InstanceId) -> Vec<InstanceId> {
        let (user, provenance) = (self.user_of(player).to_string(), self.state::<Provenance>());
        let (store, placings) = (self.store.borrow(), provenance.placings.borrow());
        let is_theirs = |id: &InstanceId| {
            let name = store[*id].name();
            (name.contains(store[player].name()) || name.contains(&user))
                && store.contains(self.game(), *id)
        };
        placings.keys().copied().filter(is_theirs).collect()
    }

    fn gather(
        &self,
        root: InstanceId,
        path: String,
        seen: &mut BTreeSet<InstanceId>,
        list: &mut Vec<Belonging>,
    ) {
        let (store, provenance) = (self.store.borrow(), self.state::<Provenance>());
        let (placings, changes) = (provenance.placings.borrow(), provenance.changes.borrow());
        let mut open = vec![(root, path)];
        while let Some((id, path)) = open.pop() {
            if !seen.insert(id) {
                continue;
            }
            let placing = placings.get(&id);
            let mut add = |suffix: &str, attribute: Option<String>, datum| {
                let change = (!suffix.is_empty()).then(|| changes.get(&(id, attribute.clone())));
                list.push(Belonging {
                    path: format!("{path}{suffix}"),
                    is_instance: suffix.is_empty(),
                    site: change.flatten().or(placing).cloned().unwrap_or_default(),
                    id,
                    attribute,
                    datum,
                });
            };
            let is_value = store[id].class.is_a("ValueBase");
            if placing.is_some() || is_value || id == root {
                add("", None, Datum::Number(1.0));
            }
            if is_value
                && let Ok(Stored::Data(value)) = self.get(id, "Value")
                && let Some(datum) = datum_of(&value)
            {
                add(".Value", None, datum);
            }
            for (name, value) in store[id].attributes() {
                let datum = datum_of(value).unwrap_or(Datum::Text(format!("{:?}", value.ty())));
                add(&format!("@{name}"), Some(name.clone()), datum);
            }
            for tag in store[id].tags() {
                add(&format!("#{tag}"), None, Datum::Number(1.0));
            }
            let path_of = |child: InstanceId| (child, format!("{path}.{}", store[child].name()));
            let children: Vec<_> = store.children(id).map(path_of).collect();
            open.extend(children.into_iter().rev());
        }
    }

    /// Adds to a numeric value or attribute, as a script of the game's might.
    pub fn add_to(&self, belonging: &Belonging, amount: f64) {
        let (Datum::Number(number), id) = (&belonging.datum, belonging.id) else {
            return;
        };
        self.resumption_point(|| match &belonging.attribute {
            Some(name) => self.set_attribute(id, name, Some((number + amount).into())),
            None => drop(self.set(id, "Value", number + amount)),
        });
    }
}
