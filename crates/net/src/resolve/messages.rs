//! Events and functions, and their keys.

use super::{
    Resolver,
    scopes::{Meaning, Space},
};
use crate::{
    model::{Budget, Call, Event, Function, Item, Side, Yield},
    syntax::ast::{Entry, Word},
};

const EVENT_KEYS: [&str; 7] = [
    "From",
    "Type",
    "Call",
    "Poll",
    "Data",
    "EventsPerSecond",
    "BytesPerSecond",
];
const FUNCTION_KEYS: [&str; 6] = [
    "Yield",
    "Data",
    "Return",
    "EventsPerSecond",
    "BytesPerSecond",
    "Timeout",
];

const SIDES: [(&str, Side); 2] = [("Server", Side::Server), ("Client", Side::Client)];
const CHANNELS: [(&str, bool); 2] = [("Reliable", true), ("Unreliable", false)];
const CALLS: [(&str, Call); 5] = [
    ("SingleSync", Call::SingleSync),
    ("SingleAsync", Call::SingleAsync),
    ("ManySync", Call::ManySync),
    ("ManyAsync", Call::ManyAsync),
    ("Polling", Call::Polling),
];
const YIELDS: [(&str, Yield); 3] = [
    ("Coroutine", Yield::Coroutine),
    ("Future", Yield::Future),
    ("Promise", Yield::Promise),
];

/// The entries of one event or function, each under its key's proper name.
struct Keys<'a> {
    owner: &'a Word,
    entries: Vec<(&'static str, &'a Entry)>,
}

impl<'a> Keys<'a> {
    fn get(&self, key: &str) -> Option<&'a Entry> {
        self.entries.iter().find(|it| it.0 == key).map(|it| it.1)
    }
}

impl Resolver<'_> {
    pub fn event(&mut self, word: &Word, entries: &[Entry]) -> Option<Item> {
        let errors = self.all.findings.errors();
        self.define(Space::Members, word, Meaning::Message);
        let keys = self.keys(word, entries, &EVENT_KEYS);
        let from = self.required(&keys, "From", &SIDES);
        let reliable = self.required(&keys, "Type", &CHANNELS);
        let call = self.required(&keys, "Call", &CALLS);
        let polls = keys.get("Poll").and_then(|it| self.boolean(it)) == Some(true);
        let data = keys
            .get("Data")
            .map_or(Some(Vec::new()), |it| self.payload(it));
        let budget = self.budget(&keys);
        let limit = keys.get("EventsPerSecond").or(keys.get("BytesPerSecond"));
        if let (Some(limit), Some(Side::Server)) = (limit, from) {
            let message = "a budget limits what a player sends, but this event is from the server";
            return self.refuse(&limit.key.span, message, "remove it");
        }
        let event = Event {
            name: self.name(word)?,
            from: from?,
            reliable: reliable?,
            call: if polls || self.all.settings.use_polling {
                Call::Polling
            } else {
                call?
            },
            data: data?,
            budget,
        };
        self.is_sound_since(errors).then(|| {
            self.all.schema.events.push(event);
            Item::Event(self.all.schema.events.len() - 1)
        })
    }

    pub fn function(&mut self, word: &Word, entries: &[Entry]) -> Option<Item> {
        let errors = self.all.findings.errors();
        self.define(Space::Members, word, Meaning::Message);
        let keys = self.keys(word, entries, &FUNCTION_KEYS);
        let yields = self.required(&keys, "Yield", &YIELDS);
        let [data, returns] = ["Data", "Return"].map(|key| {
            keys.get(key)
                .map_or(Some(Vec::new()), |it| self.payload(it))
        });
        let timeout = keys.get("Timeout").and_then(|it| self.seconds(it));
        let budget = self.budget(&keys);
        let options = &self.all.settings.options;
        let lacking = match yields? {
            Yield::Future if options.future_library.is_none() => Some("Future"),
            Yield::Promise if options.promise_library.is_none() => Some("Promise"),
            _ => None,
        };
        if let Some(library) = lacking {
            let message = format!("this needs a {library} library, and the schema names none");
            let help =
                format!("add `option {library}Library = \"ReplicatedStorage.Packages.{library}\"`");
            return self.refuse(&keys.get("Yield")?.span, message, help);
        }
        let function = Function {
            name: self.name(word)?,
            yields: yields?,
            data: data?,
            returns: returns?,
            budget,
            timeout: timeout.unwrap_or(self.all.settings.timeout()),
        };
        self.is_sound_since(errors).then(|| {
            self.all.schema.functions.push(function);
            Item::Function(self.all.schema.functions.len() - 1)
        })
    }

    fn is_sound_since(&self, errors: usize) -> bool {
        !self.damaged && self.all.findings.errors() == errors
    }

    fn keys<'a>(
        &mut self,
        owner: &'a Word,
        entries: &'a [Entry],
        known: &[&'static str],
    ) -> Keys<'a> {
        let mut keys = Keys {
            owner,
            entries: Vec::new(),
        };
        for entry in entries {
            match known
                .iter()
                .find(|key| key.eq_ignore_ascii_case(&entry.key.text))
            {
                Some(key) if keys.get(key).is_some() => {
                    self.refuse::<()>(
                        &entry.key.span,
                        format!("`{key}` is given twice"),
                        "remove one of them",
                    );
                }
                Some(key) => keys.entries.push((key, entry)),
                None => {
                    // It is most likely the key that would be reported as missing.
                    self.damaged = true;
                    self.unknown_key(&entry.key, "key", known);
                }
            }
        }
        keys
    }

    fn required<T: Copy>(&mut self, keys: &Keys, key: &str, choices: &[(&str, T)]) -> Option<T> {
        if let Some(entry) = keys.get(key) {
            return self.choice(entry, choices);
        }
        let names: Vec<&str> = choices.iter().map(|it| it.0).collect();
        let help = format!("add `{key}:` with one of {}", names.join(", "));
        self.lack(
            &keys.owner.span,
            format!("`{}` has no `{key}`", keys.owner.text),
            help,
        )
    }

    fn budget(&mut self, keys: &Keys) -> Budget {
        Budget {
            events_per_second: keys.get("EventsPerSecond").and_then(|it| self.rate(it)),
            bytes_per_second: keys.get("BytesPerSecond").and_then(|it| self.rate(it)),
        }
    }
}
