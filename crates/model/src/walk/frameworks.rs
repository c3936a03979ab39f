//! The calls by which loaders are handed modules, and by which code names events and tags.

use std::ops::Range;

use conductor_project::Step;

use super::{Walk, value::Value};
use crate::{
    Exports, Handover, InstancePath, Lookup, Mention, Registration, RequireId, Role, Topic, Wanted,
};

const TAG_METHODS: [&str; 6] = [
    "AddTag",
    "RemoveTag",
    "HasTag",
    "GetTagged",
    "GetInstanceAddedSignal",
    "GetInstanceRemovedSignal",
];
const REMOTE_MEMBERS: [&str; 9] = [
    "FireServer",
    "FireClient",
    "FireAllClients",
    "InvokeServer",
    "InvokeClient",
    "OnServerEvent",
    "OnClientEvent",
    "OnServerInvoke",
    "OnClientInvoke",
];
const KNIT_SIGNAL_METHODS: [&str; 5] = ["Connect", "Once", "Wait", "Fire", "Observe"];

impl<'a> Walk<'a> {
    /// The result of calling a module's function, if that is all that the call does.
    pub(super) fn framework_call(
        &mut self,
        module: RequireId,
        function: &str,
        arguments: &[Value<'a>],
        span: &Range<usize>,
    ) -> Option<Value<'a>> {
        let first = arguments.first().copied().unwrap_or(Value::Nil);
        let tag = match (function, first) {
            ("start", _) => {
                self.hand_folders(module, None, true, first);
                None
            }
            ("observeTag", Value::Text(tag)) => Some(tag),
            ("new", _) if self.is_named(module, "binder") => {
                if let Value::Text(tag) = first {
                    self.mention(Topic::Tag, tag.to_owned(), span.start);
                }
                return Some(self.bind(module, arguments.get(1).copied(), span));
            }
            ("new", Value::Table(table)) if self.is_named(module, "component") => {
                self.tables[table.0].text("Tag")
            }
            ("define", Value::Table(table)) if self.is_named(module, "command") => {
                let table = &self.tables[table.0];
                if !table.open && table.members.iter().all(|it| it.name != "role") {
                    self.model.roleless_commands.push((module, span.clone()));
                }
                None
            }
            _ if self.is_named(module, "knit") => {
                return self.knit_call(module, function, first, span);
            }
            _ => None,
        };
        if let Some(tag) = tag {
            self.mention(Topic::Tag, tag.to_owned(), span.start);
        }
        None
    }

    fn knit_call(
        &mut self,
        knit: RequireId,
        function: &str,
        first: Value<'a>,
        span: &Range<usize>,
    ) -> Option<Value<'a>> {
        let role = if function.contains("Controller") {
            Role::Controller
        } else {
            Role::Service
        };
        match (function, first) {
            ("CreateSignal" | "CreateUnreliableSignal" | "CreateProperty", _) => {
                Some(Value::KnitSignal)
            }
            ("CreateService" | "CreateController", _) => {
                let mut name = None;
                if let Value::Table(table) = first {
                    let table = &mut self.tables[table.0];
                    // Anyone can ask Knit for it by name, and add to it.
                    table.open = true;
                    table.registration = Some(self.model.registrations.len());
                    name = table.text("Name").map(str::to_owned);
                }
                let (span, table) = (span.clone(), Exports::Unknown);
                self.model.registrations.push(Registration {
                    role,
                    name,
                    span,
                    table,
                });
                Some(first)
            }
            ("GetService" | "GetController", Value::Text(name)) => {
                self.model.lookups.push(Lookup {
                    role,
                    name: name.to_owned(),
                    span: span.clone(),
                    site: self.site,
                });
                Some(Value::Registered(role, name))
            }
            ("AddServices" | "AddServicesDeep" | "AddControllers" | "AddControllersDeep", _) => {
                self.hand_folders(knit, Some(role), function.ends_with("Deep"), first);
                None
            }
            _ => None,
        }
    }

    fn hand_folders(
        &mut self,
        loader: RequireId,
        role: Option<Role>,
        deep: bool,
        given: Value<'a>,
    ) {
        let path = |value: &Value| match value {
            Value::Instance(path) => Some(self.path(*path)),
            _ => None,
        };
        let folders: Option<Vec<InstancePath>> = match given {
            Value::Table(table) if !self.tables[table.0].open => {
                self.tables[table.0].elements.iter().map(path).collect()
            }
            other => path(&other).map(|folder| vec![folder]),
        };
        let site = self.site;
        self.model.handovers.push(Handover {
            loader,
            role,
            folders,
            deep,
            site,
        });
    }

    /// Whether the last name in a require's path has `word` in it.
    fn is_named(&self, module: RequireId, word: &str) -> bool {
        let name = match &self.model.requires[module.0 as usize].wanted {
            Wanted::Instance(path) => path.last_name(),
            Wanted::Text(text) => text.rsplit('/').next(),
            _ => None,
        };
        name.is_some_and(|name| name.to_ascii_lowercase().contains(word))
    }

    /// `base` is indexed with `member`, or that method of it is called.
    pub(super) fn note_event(&mut self, base: Value<'a>, member: &str, at: usize) {
        let event = match base {
            Value::Instance(path) if REMOTE_MEMBERS.contains(&member) => match self.last_step(path)
            {
                Some((_, Step::Index(name) | Step::Child(name), _)) => name.clone(),
                _ => return,
            },
            Value::RegisteredMember(Role::Service, service, signal)
                if KNIT_SIGNAL_METHODS.contains(&member) =>
            {
                format!("{service}.{signal}")
            }
            _ => return,
        };
        self.mention(Topic::Event, event, at);
    }

    pub(super) fn note_tag(&mut self, method: &str, arguments: &[Value<'a>], at: usize) {
        if let (true, Some(Value::Text(tag))) = (TAG_METHODS.contains(&method), arguments.last()) {
            self.mention(Topic::Tag, (*tag).to_owned(), at);
        }
    }

    /// A signal is written before or after the service that it belongs to has its name.
    pub(super) fn name_signals(&mut self) {
        let service = self
            .model
            .registrations
            .first()
            .and_then(|it| it.name.clone());
        for (signal, at) in std::mem::take(&mut self.signals) {
            let name = service
                .as_ref()
                .map_or(signal.to_owned(), |service| format!("{service}.{signal}"));
            self.mention(Topic::Event, name, at);
        }
    }

    fn mention(&mut self, topic: Topic, name: String, at: usize) {
        self.model.mentions.push(Mention { topic, name, at });
    }
}
