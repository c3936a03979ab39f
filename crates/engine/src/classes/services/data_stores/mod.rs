//! DataStoreService, and the store objects that it hands out.

mod budgets;
mod contents;
mod keys;
mod listings;
mod versions;

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use super::Behaviour;
use crate::{
    Call, Engine, InstanceId, Outcome, Raise, Request, Side, Site, StoreId, universe::Version,
};

/// For a store's name, a scope and a key, in bytes.
const NAME_LENGTH: usize = 50;

pub const BEHAVIOURS: &[Behaviour] = &[
    Behaviour {
        methods: &[
            ("GetDataStore", |call, _| get_store(call, false)),
            ("GetGlobalDataStore", |call, _| {
                give_store(call, String::new(), "u".into(), false)
            }),
            ("GetOrderedDataStore", |call, _| get_store(call, true)),
            ("GetRequestBudgetForRequestType", budgets::get_budget),
            ("ListDataStoresAsync", listings::list_stores),
            ("SetRateLimitForRequestType", budgets::set_rate_limit),
        ],
        ..Behaviour::of("DataStoreService")
    },
    Behaviour {
        methods: &[
            ("BatchGetAsync", listings::batch_get),
            ("GetAsync", keys::get),
            ("IncrementAsync", keys::increment),
            ("RemoveAsync", keys::remove),
            ("SetAsync", keys::set),
            ("UpdateAsync", keys::update),
        ],
        ..Behaviour::of("GlobalDataStore")
    },
    Behaviour {
        methods: &[
            ("GetVersionAsync", versions::get),
            ("GetVersionAtTimeAsync", versions::get_at_time),
            ("ListKeysAsync", listings::list_keys),
            ("ListVersionsAsync", versions::list),
        ],
        ..Behaviour::of("DataStore")
    },
    Behaviour {
        methods: &[("GetSortedAsync", listings::get_sorted)],
        ..Behaviour::of("OrderedDataStore")
    },
    Behaviour {
        methods: contents::KEY_INFO,
        ..Behaviour::of("DataStoreKeyInfo")
    },
    Behaviour {
        // Version 2 of the API, which is all that it ever switched on, is always on.
        methods: &[("SetExperimentalFeatures", |call, _| {
            call.give(call.dictionary(1).map(drop)?)
        })],
        defaults: &[("AllScopes", || false.into())],
        ..Behaviour::of("DataStoreOptions")
    },
    Behaviour {
        defaults: &[("UseCache", || true.into())],
        ..Behaviour::of("DataStoreGetOptions")
    },
    Behaviour {
        methods: contents::WRITE_OPTIONS,
        ..Behaviour::of("DataStoreSetOptions")
    },
    Behaviour {
        methods: contents::WRITE_OPTIONS,
        ..Behaviour::of("DataStoreIncrementOptions")
    },
];

/// A key's value, or the knowledge that it has none.
type Found = Option<Rc<Version>>;

/// What is behind one store object.
struct Handle {
    /// The scope is empty for a store of all scopes, whose keys then start with theirs.
    id: StoreId,
    /// With the time at which each was learned.
    cache: RefCell<BTreeMap<(String, String), (f64, Found)>>,
}

#[derive(Default)]
struct Handles(RefCell<BTreeMap<StoreId, InstanceId>>);

/// The key that a call names.
#[derive(Clone)]
struct Address {
    handle: Rc<Handle>,
    store: StoreId,
    key: String,
    site: Site,
}

fn on_server(call: Call) -> Result<(), Raise> {
    call.only_on(Side::Server, "DataStore can't be accessed from client")
}

fn get_store(call: Call, is_ordered: bool) -> Outcome {
    let options = call.optional_instance(3).ok().flatten();
    let all_scopes = options.map(|it| call.engine.get(it, "AllScopes"));
    let has_all_scopes = !is_ordered && all_scopes.transpose()?.is_some_and(|it| it.is_true());
    let (name, scope) = (call.string(1)?, call.string_or(2, "global")?);
    let refusal = match (name.len(), scope.len()) {
        (0, _) => "DataStore name can't be empty string",
        (length, _) if length > NAME_LENGTH => "DataStore name is too long",
        (_, 1..) if has_all_scopes => {
            "DataStore scope should be an empty string allScopes is set to true"
        }
        (_, 0) if !has_all_scopes => "DataStore scope can't be empty string",
        (_, length) if length > NAME_LENGTH => "DataStore scope is too long",
        _ => return give_store(call, name, scope, is_ordered),
    };
    Err(refusal.into())
}

fn give_store(call: Call, name: String, scope: String, is_ordered: bool) -> Outcome {
    on_server(call)?;
    let (engine, handles) = (call.engine, call.engine.state::<Handles>());
    let id = StoreId {
        name,
        scope,
        is_ordered,
    };
    if let Some(known) = handles.0.borrow().get(&id) {
        return call.give(*known);
    }
    let class = if is_ordered {
        "OrderedDataStore"
    } else {
        "DataStore"
    };
    let store = engine.object(class, [("Name", id.name.as_str().into())])?;
    handles.0.borrow_mut().insert(id.clone(), store);
    let cache = RefCell::default();
    call.give(engine.back(store, Handle { id, cache }))
}

impl Address {
    fn new(engine: &Engine, store: InstanceId, key: &str) -> Result<Self, Raise> {
        let handle = engine.backing::<Handle>(store)?;
        let (scope, key) = match &*handle.id.scope {
            "" => (key.split_once('/')).ok_or("518: Invalid key format with allScopes = true.")?,
            scope => (scope, key),
        };
        match key.len() {
            0 => Err("101: Key name can't be empty.".into()),
            1..=NAME_LENGTH => Ok(Self {
                store: StoreId {
                    scope: scope.to_owned(),
                    ..handle.id.clone()
                },
                key: key.to_owned(),
                site: engine.vm.frames().into(),
                handle,
            }),
            _ => Err("102: Key name exceeds the 50 character limit.".into()),
        }
    }

    fn of(call: Call, store: InstanceId) -> Result<Self, Raise> {
        Self::new(call.engine, store, &call.text(1)?)
    }

    fn request(&self, method: &'static str) -> Request {
        Request {
            store: Some(self.store.clone()),
            site: self.site.clone(),
            ..Request::read("DataStoreService", method).about(&self.store.name, &self.key)
        }
    }

    /// Counts the bytes of `json` against the key's throughput.
    fn meter(&self, engine: &Engine, json: Option<&str>, is_write: bool) -> Result<(), Raise> {
        let bytes = json.map_or(0, str::len);
        match (engine.universe()).admit_bytes(&self.store, &self.key, bytes, is_write) {
            true => Ok(()),
            false => Err(
                "KeyThrottled: The request rate exceeds the allowed maximum for the key.".into(),
            ),
        }
    }
}
