//! What the data stores hold: each key's versions, as JSON.

use std::{cell::Cell, cell::RefCell, collections::BTreeMap, rc::Rc};

use super::{Entry, Universe, Window};

/// In milliseconds, as all times here are.
const HOUR: i64 = 3_600_000;
const RETENTION: i64 = 30 * 24 * HOUR;

/// For one key, in kilobytes a minute.
const READ_THROUGHPUT: usize = 25 * 1024;
const WRITE_THROUGHPUT: usize = 4 * 1024;

/// An ordered store and an ordinary one of the same name have nothing in common.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct StoreId {
    pub name: String,
    pub scope: String,
    pub is_ordered: bool,
}

/// What one write gives a key.
#[derive(Debug, Clone, Default)]
pub struct Content {
    /// `None` marks the key as removed.
    pub json: Option<Rc<str>>,
    pub user_ids: Vec<f64>,
    pub metadata: Option<String>,
}

pub struct Version {
    pub id: String,
    pub content: Content,
    /// When the key was made, and when this version was.
    pub created: i64,
    pub updated: i64,
}

#[derive(Default)]
struct Record {
    /// Oldest first.
    versions: Vec<Rc<Version>>,
    reads: Window,
    writes: Window,
}

#[derive(Default)]
struct Records {
    stores: RefCell<BTreeMap<StoreId, BTreeMap<String, Record>>>,
    writes: Cell<u64>,
}

impl StoreId {
    /// The ordinary store that `GetDataStore(name)` gives.
    pub fn named(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            scope: "global".to_owned(),
            is_ordered: false,
        }
    }
}

impl Universe {
    /// The key's value, as JSON. Like [`Universe::seed_key`], it takes no time and no budget.
    pub fn read_key(&self, store: &StoreId, key: &str) -> Option<String> {
        Some(self.latest(store, key)?.content.json.as_deref()?.to_owned())
    }

    pub fn seed_key(&self, store: &StoreId, key: &str, json: &str) {
        let content = Content {
            json: Some(json.into()),
            ..Content::default()
        };
        self.commit(store, key, content);
    }

    pub fn entry(&self, store: &StoreId, key: &str) -> Entry {
        let content = self.latest(store, key).map(|it| it.content.clone());
        let Content { json, metadata, .. } = content.unwrap_or_default();
        Entry {
            store: store.clone(),
            key: key.to_owned(),
            json: json.as_deref().map(str::to_owned),
            metadata,
        }
    }

    pub fn seed_entry(&self, entry: &Entry) {
        let content = Content {
            json: entry.json.as_deref().map(Rc::from),
            metadata: entry.metadata.clone(),
            ..Content::default()
        };
        self.commit(&entry.store, &entry.key, content);
    }

    pub(super) fn write_count(&self) -> u64 {
        self.state::<Records>().writes.get()
    }

    /// Every store that has been written to.
    pub fn stores(&self) -> Vec<StoreId> {
        let records = self.state::<Records>();
        let stores = records.stores.borrow();
        let is_written = |it: &Record| !it.versions.is_empty();
        let written = stores.iter().filter(|it| it.1.values().any(is_written));
        written.map(|it| it.0.clone()).collect()
    }

    /// The keys that have a value, in order.
    pub fn keys(&self, store: &StoreId) -> Vec<String> {
        let entries = self.entries(store).into_iter();
        let live = entries.filter(|(_, it)| it.content.json.is_some());
        live.map(|(key, _)| key).collect()
    }

    /// Each key with its latest version, removed keys included.
    pub(crate) fn entries(&self, store: &StoreId) -> Vec<(String, Rc<Version>)> {
        let records = self.state::<Records>();
        let stores = records.stores.borrow();
        let keys = stores.get(store).into_iter().flatten();
        keys.filter_map(|(key, it)| Some((key.clone(), it.versions.last()?.clone())))
            .collect()
    }

    fn with_record<R>(&self, store: &StoreId, key: &str, work: impl FnOnce(&mut Record) -> R) -> R {
        let records = self.state::<Records>();
        let mut stores = records.stores.borrow_mut();
        let keys = stores.entry(store.clone()).or_default();
        work(keys.entry(key.to_owned()).or_default())
    }

    pub(crate) fn milliseconds(&self) -> i64 {
        (self.clock.unix_time() * 1000.0) as i64
    }

    pub(crate) fn latest(&self, store: &StoreId, key: &str) -> Option<Rc<Version>> {
        self.with_record(store, key, |record| record.versions.last().cloned())
    }

    /// Oldest first, without those that were replaced too long ago.
    pub(crate) fn versions(&self, store: &StoreId, key: &str) -> Vec<Rc<Version>> {
        let oldest = self.milliseconds() - RETENTION;
        self.with_record(store, key, |Record { versions, .. }| {
            let successors = versions.iter().skip(1);
            let expired = successors.take_while(|it| it.updated < oldest).count();
            versions[expired..].to_vec()
        })
    }

    /// A write replaces any version from the same UTC hour. A removal keeps what it removes.
    pub(crate) fn commit(&self, store: &StoreId, key: &str, content: Content) -> Rc<Version> {
        let (records, updated) = (self.state::<Records>(), self.milliseconds());
        records.writes.update(|count| count + 1);
        self.with_record(store, key, |Record { versions, .. }| {
            let live = versions.last().filter(|it| it.content.json.is_some());
            let created = live.map_or(updated, |it| it.created);
            let count = records.writes.get();
            let version = Rc::new(Version {
                id: format!("{created:016X}.{count:010X}.{updated:016X}.01"),
                content,
                created,
                updated,
            });
            if store.is_ordered || version.content.json.is_some() {
                versions.retain(|it| !store.is_ordered && it.updated / HOUR != updated / HOUR);
            }
            versions.push(version.clone());
            version
        })
    }

    /// Counts a request against the key's throughput, unless that would pass the limit.
    pub(crate) fn admit_bytes(
        &self,
        store: &StoreId,
        key: &str,
        bytes: usize,
        is_write: bool,
    ) -> bool {
        let (kilobytes, now) = (bytes.div_ceil(1024).max(1), self.clock.elapsed());
        self.with_record(store, key, |record| match is_write {
            true => record.writes.admit(kilobytes, WRITE_THROUGHPUT, now),
            false => record.reads.admit(kilobytes, READ_THROUGHPUT, now),
        })
    }
}
