use conductor_engine::StoreId;

use super::{live, serves};
use crate::run::log_of;

const STORE: &str = "local D = S.DataStoreService local store = D:GetDataStore('Saves') ";

#[track_caller]
fn stores(code: &str, expected: &[&str]) {
    serves(&format!("{STORE}{code}"), expected);
}

#[test]
fn a_name_and_a_scope_give_one_store() {
    stores(
        "print(store == D:GetDataStore('Saves', 'global'), store.ClassName, store.Name)
        D:GetDataStore('Saves', 'eu'):SetAsync('k', 1) print(store:GetAsync('k'))
        print(D:GetOrderedDataStore('Saves', 'eu'):GetAsync('k'), D:GetGlobalDataStore().ClassName)
        local options = Instance.new('DataStoreOptions') options.AllScopes = true
        local all = D:GetDataStore('Saves', '', options)
        print((all:GetAsync('eu/k')), all:ListKeysAsync():GetCurrentPage()[1].KeyName)
        try(all, 'GetAsync', 'k') try(D, 'GetDataStore', 'Saves', 'eu', options)
        try(D, 'GetDataStore', '') try(D, 'GetDataStore', ('n'):rep(51))
        try(D, 'GetDataStore', 'a', '') try(D, 'GetDataStore', 'a', ('s'):rep(51))",
        &[
            "true DataStore Saves",
            "nil nil",
            "nil DataStore",
            "1 eu/k",
            "518: Invalid key format with allScopes = true.",
            "DataStore scope should be an empty string allScopes is set to true",
            "DataStore name can't be empty string",
            "DataStore name is too long",
            "DataStore scope can't be empty string",
            "DataStore scope is too long",
        ],
    );
}

#[test]
fn a_client_has_no_stores() {
    let game = live("", "try(S.DataStoreService, 'GetDataStore', 'Saves')");
    let client = game.join(1);
    game.world.run_for(2.0);
    assert_eq!(
        log_of(client.engine()),
        ["DataStore can't be accessed from client"]
    );
}

#[test]
fn values_come_back_through_json() {
    stores(
        "local saved = { far = { [10] = 'x' }, holes = { 1, nil, 3 }, mixed = { 1, a = 2 }, nan = 0/0,
            low = -math.huge, third = 1/3, bytes = buffer.fromstring('\\255a'), no = false }
        store:SetAsync(7, saved) saved.third = 0
        local it = store:GetAsync('7')
        print(it.far['10'], it.holes[3], it.mixed.a, it.nan, it.low, it.third == 1/3, it.no)
        print(buffer.readu8(it.bytes, 0), it == store:GetAsync(7))",
        &["x 3 nil nan -inf true false", "255 false"],
    );
}

#[test]
fn what_cannot_be_stored_has_robloxs_error() {
    let utf8 = |kind| {
        format!(
            "104: Cannot store {kind} in data store. Data stores can only accept valid UTF-8 characters."
        )
    };
    stores(
        "try(store, 'GetAsync', '') try(store, 'GetAsync', ('k'):rep(51)) try(store, 'GetAsync')
        for _, value in { workspace, print, '\\255', Vector3.one, { at = Vector3.one } } do try(store, 'SetAsync', 'k', value) end
        local loop = {} loop.loop = loop try(store, 'SetAsync', 'k', loop)
        try(store, 'SetAsync', 'k', { [true] = 1 }) try(store, 'SetAsync', 'k')
        try(store, 'SetAsync', 'k', ('x'):rep(4194303))
        for _, ids in { { 1, 2, 3, 4, 5 }, { 'a' }, { 1.5 } } do try(store, 'SetAsync', 'k', 1, ids) end
        local options = Instance.new('DataStoreSetOptions') try(options, 'SetMetadata', { 1 })
        options:SetMetadata({ a = ('m'):rep(300) }) try(store, 'SetAsync', 'k', 1, nil, options)
        try(store, 'UpdateAsync', 'k', 1) try(store, 'IncrementAsync', 'k', 'a') print(store:GetAsync('k'))",
        &[
            "101: Key name can't be empty.",
            "102: Key name exceeds the 50 character limit.",
            "Argument 1 missing or nil",
            &utf8("Instance"), &utf8("Function"), &utf8("string"), &utf8("Vector3"), &utf8("Dictionary"),
            "tables cannot be cyclic",
            "Invalid table key type used",
            "Argument 2 missing or nil",
            "105: Serialized value exceeds 4MB limit.",
            "512: UserID size exceeds limit of 4",
            "513: Attribute userId format is invalid",
            "502: API Services rejected request with error. Error code: 15 Reason: The provided user ids have invalid format.",
            "Unable to cast Array to Dictionary",
            "511: Metadata attribute size exceeds 300 bytes limit.",
            "Unable to cast double to Function",
            "Unable to cast string to int",
            "nil nil",
        ],
    );
}

#[test]
fn an_update_keeps_only_what_it_returns() {
    stores(
        "local options = Instance.new('DataStoreSetOptions') options:SetMetadata({ tag = 'v1' })
        local version = store:SetAsync('k', 5, { 101 }, options)
        local value, info = store:UpdateAsync('k', function(old, info)
            print(old, info.Version == version, info:GetUserIds()[1], info:GetMetadata().tag, info.CreatedTime // 1000 - os.time())
            return old + 1, { 303 }
        end)
        print(value, info:GetUserIds()[1], next(info:GetMetadata()), info.UpdatedTime > info.CreatedTime)
        print(store:UpdateAsync('k', function() return nil end))
        try(store, 'UpdateAsync', 'k', function() task.wait() return 0 end)
        try(store, 'UpdateAsync', 'k', function() error('mine', 0) end)
        print(store:RemoveAsync('k')) print(store:RemoveAsync('k')) print(store:GetAsync('k'))",
        &["5 true 101 v1 0", "6 303 nil true", "nil nil", "Callbacks cannot yield", "mine", "6 DataStoreKeyInfo", "nil nil", "nil nil"],
    );
}

#[test]
fn increments_need_integers() {
    stores(
        "print((store:IncrementAsync('k')), (store:IncrementAsync('k', 9.5)), (store:IncrementAsync('k', -3)))
        store:SetAsync('k', 2.7) try(store, 'IncrementAsync', 'k')",
        &["1 11 8", "502: API Services rejected request with error. Error code: 24 Reason: Key value is not numeric."],
    );
}

#[test]
fn only_another_server_makes_an_update_run_again() {
    let code =
        "local runs = 0 for _ = 1, 10 do task.spawn(store.UpdateAsync, store, 'k', function(old)
        runs += 1 return (old or 0) + 1 end) end task.wait(30) print(runs > 10)";
    for (servers, reran) in [(1, "false"), (3, "true")] {
        let game = live(&format!("{STORE}{code}"), "");
        for _ in 1..servers {
            game.world.start_server(&game.place).unwrap();
        }
        game.world.run_for(40.0);
        let logs: Vec<_> = game
            .world
            .servers()
            .iter()
            .flat_map(|it| log_of(it.engine()))
            .collect();
        assert_eq!(logs.iter().max().unwrap(), reran);
        let total = game
            .world
            .universe()
            .read_key(&StoreId::named("Saves"), "k");
        assert_eq!(total, Some((10 * servers).to_string()));
    }
}

#[test]
fn reads_are_cached_for_four_seconds_at_no_cost() {
    let code = "local function budget() return D:GetRequestBudgetForRequestType('StandardRead') end
        store:SetAsync('k', 1) task.wait(2) local before = budget()
        print((store:GetAsync('k')), before - budget())
        task.wait(2) print((store:GetAsync('k')), before - budget()) task.wait(2)
        local fresh = Instance.new('DataStoreGetOptions') fresh.UseCache = false
        print((store:GetAsync('k')), (store:GetAsync('k', fresh)))";
    let game = live(&format!("{STORE}{code}"), "");
    for (wait, json) in [(1.0, "2"), (4.0, "3")] {
        game.world.run_for(wait);
        game.world
            .universe()
            .seed_key(&StoreId::named("Saves"), "k", json);
    }
    assert_eq!(game.log_after(5.0), ["1 0", "2 1", "2 3"]);
}

#[test]
fn one_version_survives_each_hour_for_thirty_days() {
    let code = "local function count() return #store:ListVersionsAsync('k'):GetCurrentPage() end
        local lost = store:SetAsync('k', 'a') local kept = store:SetAsync('k', 'b')
        task.wait(3600) local before = os.time() * 1000 store:SetAsync('k', 'c') store:RemoveAsync('k')
        print(store:GetVersionAsync('k', lost), (store:GetVersionAsync('k', kept)), (store:GetVersionAtTimeAsync('k', before)))
        print(count(), store:ListVersionsAsync('k', 'Descending'):GetCurrentPage()[1].IsDeleted)
        try(store, 'GetVersionAsync', 'k', 'bogus') try(store, 'GetVersionAtTimeAsync', 'k', -1)
        task.wait(31 * 86400) print(count())";
    assert_eq!(
        live(&format!("{STORE}{code}"), "").log_after(32.0 * 86400.0),
        [
            "nil b b",
            "3 true",
            "502: API Services rejected request with error. Error code: 25 Reason: The provided version is not valid.",
            "InvalidTimestamp: Timestamp must be positive and not more than ten minutes in the future.",
            "1",
        ]
    );
}

#[test]
fn keys_and_stores_are_listed_in_pages() {
    stores(
        "for _, key in { 'a1', 'a2', 'a3', 'b' } do store:SetAsync(key, 1) end store:RemoveAsync('a1')
        local pages = store:ListKeysAsync('a', 2) print(#pages:GetCurrentPage(), pages.IsFinished)
        print(store:ListKeysAsync('a', 2, pages.Cursor):GetCurrentPage()[1].KeyName)
        pages:AdvanceToNextPageAsync() print(pages.IsFinished, pages.Cursor == '') try(pages, 'AdvanceToNextPageAsync')
        print(#store:ListKeysAsync('', 0, '', true):GetCurrentPage())
        D:GetDataStore('Empty'):GetAsync('k') local all = D:ListDataStoresAsync():GetCurrentPage() print(#all, all[1].DataStoreName)",
        &["2 false", "a3", "true true", "No pages to advance to", "3", "1 Saves"],
    );
}

#[test]
fn an_ordered_store_ranks_integers() {
    stores(
        "local ranks = D:GetOrderedDataStore('Ranks')
        for key, value in { a = 5, b = 1, c = 9, d = 5, e = -2, f = 7 } do ranks:SetAsync(key, value) end
        local function show(pages) local text = '' for _, it in pages:GetCurrentPage() do text ..= it.key .. it.value end print(text) end
        local pages = ranks:GetSortedAsync(false, 4) show(pages) pages:AdvanceToNextPageAsync() show(pages)
        show(ranks:GetSortedAsync(true, 10, 1, 5)) print(ranks:GetAsync('c'))
        local batch = ranks:BatchGetAsync({ 'a', 'z' }) print(batch.a.value, batch.z)
        try(ranks, 'SetAsync', 'a', 1.5) try(ranks, 'SetAsync', 'a', { 1 }) try(ranks, 'GetSortedAsync', true, 101)
        try(ranks, 'GetSortedAsync', true, 1, 0.5) try(ranks, 'GetSortedAsync', true, 1, 2, 1)",
        &[
            "c9f7d5a5", "b1e-2", "b1a5d5", "9 nil", "5 nil",
            "103: double is not allowed in data stores.",
            "103: Array is not allowed in data stores.",
            "106: PageSize must be within a predefined range",
            "106: MaxValue and MinValue must be integers.",
            "107: MaxValue must be greater than or equal to MinValue.",
        ],
    );
}

#[test]
fn calls_over_budget_wait_in_a_queue_of_thirty() {
    let code = "D:SetRateLimitForRequestType('StandardWrite', 60, 0) local done = {}
        for index = 1, 90 do task.spawn(function() store:SetAsync(index, 1) table.insert(done, index) end) end
        try(store, 'SetAsync', 'k', 1) try(store, 'UpdateAsync', 'k', print)
        task.wait(10.5) print(#done) task.wait(20) print(#done, done[90])";
    let log = live(&format!("{STORE}{code}"), "").log_after(60.0);
    assert!(
        log[..30]
            .iter()
            .all(|it| it.starts_with("warning: DataStore request was added to queue"))
    );
    assert_eq!(
        log[30..],
        [
            "302: SetAsync request dropped. Request was throttled but queue was full.",
            "304: UpdateAsync request dropped. Request was throttled but queue was full.",
            "70",
            "90 90",
        ]
    );
}

#[test]
fn budgets_start_with_a_burst_and_refill_by_players() {
    let code = "local function budget(kind) return D:GetRequestBudgetForRequestType(kind) end
        store:UpdateAsync('k', function() return 1 end) print(budget('GetAsync'), budget('StandardWrite'), budget('OrderedList'))
        task.wait(1) local ranks = D:GetOrderedDataStore('Ranks') for index = 1, 100 do task.spawn(ranks.SetAsync, ranks, index, 1) end
        task.wait(60) print(budget('OrderedWrite')) task.wait(600) print(budget('OrderedWrite'))
        try(D, 'SetRateLimitForRequestType', 'UpdateAsync', 1, 1) try(D, 'SetRateLimitForRequestType', 'GetAsync', 61, 1)";
    let game = live(&format!("{STORE}{code}"), "");
    game.join(1);
    assert_eq!(
        game.log_after(700.0),
        [
            "499 499 30",
            "35",
            "105",
            "The rate limit for UpdateAsync cannot be configured",
            "baseLimit for GetAsync must be between 0 and 60"
        ]
    );
}

#[test]
fn a_key_and_a_whole_game_have_limits_too() {
    stores(
        "local large = ('x'):rep(2200000) store:SetAsync('k', large) try(store, 'SetAsync', 'k', large)
        task.wait(60) print(#store:SetAsync('k', large))
        D:SetRateLimitForRequestType('StandardRemove', 10000, 0) task.wait(10)
        for index = 1, 900 do task.spawn(store.RemoveAsync, store, index) end try(store, 'RemoveAsync', 'k')",
        &[
            "KeyThrottled: The request rate exceeds the allowed maximum for the key.",
            "47",
            "StandardRemoveExperienceThrottled: StandardRemove request was throttled by experience limits.",
        ],
    );
}

#[test]
fn a_key_gives_twenty_five_megabytes_a_minute() {
    stores(
        "store:SetAsync('k', ('x'):rep(3900000))
        local fresh, reads = Instance.new('DataStoreGetOptions'), 0 fresh.UseCache = false
        while reads < 9 and pcall(store.GetAsync, store, 'k', fresh) do reads += 1 end
        print(reads) try(store, 'GetAsync', 'k', fresh) task.wait(60) print(#store:GetAsync('k', fresh))",
        &["6", "KeyThrottled: The request rate exceeds the allowed maximum for the key.", "3900000"],
    );
}

#[test]
fn each_kind_of_call_has_its_code_for_a_full_queue() {
    let code = "local ranks = D:GetOrderedDataStore('Ranks')
        local function flood(kind, target, method, ...)
            D:SetRateLimitForRequestType(kind, 1, 0)
            for index = 1, 40 do task.spawn(pcall, target[method], target, index, ...) end
            print(select(2, pcall(target[method], target, 'k', ...)):sub(1, 3))
        end
        flood('StandardRead', store, 'GetAsync') flood('StandardWrite', store, 'IncrementAsync')
        flood('OrderedList', ranks, 'GetSortedAsync', 1) flood('StandardRemove', store, 'RemoveAsync')";
    let mut log = live(&format!("{STORE}{code}"), "").log_after(1.0);
    log.retain(|it| !it.starts_with("warning"));
    assert_eq!(log, ["301", "303", "305", "306"]);
}

#[test]
fn a_whole_game_has_limits_on_reads_writes_and_lists() {
    stores(
        "for _, it in { { 'StandardRead', 'GetAsync' }, { 'StandardWrite', 'IncrementAsync' }, { 'StandardList', 'ListVersionsAsync' } } do
            D:SetRateLimitForRequestType(it[1], 10000, 0) task.wait(10)
            for index = 1, 900 do task.spawn(store[it[2]], store, index) end
            print(select(2, pcall(store[it[2]], store, 'k')):match('%a+')) end",
        &["StandardReadExperienceThrottled", "StandardWriteExperienceThrottled", "StandardListExperienceThrottled"],
    );
}
