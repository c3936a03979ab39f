use super::{live, serves};

#[test]
fn a_sorted_map_orders_by_sort_key_and_then_by_key() {
    serves(
        "local map = S.MemoryStoreService:GetSortedMap('m')
        print(map:SetAsync('b', 1, 60), map:SetAsync('b', 2, 60)) map:SetAsync('a', 1, 60)
        map:SetAsync('c', 3, 60, 10) map:SetAsync('d', 4, 60, 5) map:SetAsync('e', 5, 60, 'z')
        local function show(...) local text = '' for _, it in map:GetRangeAsync(...) do text ..= it.key end print(text) end
        show('Ascending', 9) show('Descending', 2) show('Ascending', 9, { sortKey = 5 }, { sortKey = 11 }) show('Ascending', 9, { key = 'a' })
        print(map:UpdateAsync('c', function(value, sortKey) return value + 1, sortKey + 1 end, 600))
        print(map:UpdateAsync('c', function() end, 600), map:GetSizeAsync()) task.wait(60) print(map:GetAsync('a'), map:GetSizeAsync())",
        &["false true", "dceab", "ba", "c", "b", "4 11", "nil 5", "nil 1"],
    );
}

#[test]
fn updates_from_two_servers_lose_nothing() {
    let game = live(
        "local map = S.MemoryStoreService:GetHashMap('m')
        for _ = 1, 10 do map:UpdateAsync('k', function(old) return (old or 0) + 1 end, 600) end
        task.wait(20) local item = map:ListItemsAsync(5):GetCurrentPage()[1] print(item.key, item.value)",
        "",
    );
    game.world.start_server(&game.place).unwrap();
    assert_eq!(game.log_after(60.0), ["k 20"]);
}

#[test]
fn a_queue_hides_what_is_read_until_it_is_removed_or_forgotten() {
    serves(
        "local queue = S.MemoryStoreService:GetQueue('q')
        queue:AddAsync('a', 600) queue:AddAsync('b', 600) queue:AddAsync('first', 600, 5)
        local items, id = queue:ReadAsync(2) print(items[1], items[2], queue:GetSizeAsync(), queue:GetSizeAsync(true))
        print((queue:ReadAsync(2, true, 1))) queue:RemoveAsync(id)
        queue:ReadAsync(1) local start = time() print(queue:ReadAsync(1)[1], time() - start > 29)",
        &["first a 3 1", "nil", "b true"],
    );
}

#[test]
fn limits_have_robloxs_errors() {
    serves(
        "local map = S.MemoryStoreService:GetSortedMap('m')
        try(map, 'SetAsync', 'k', 1, 3888001) try(map, 'GetAsync', '') try(map, 'GetAsync', ('k'):rep(129))
        try(map, 'SetAsync', 'k', ('v'):rep(32768), 1) try(map, 'SetAsync', 'k', print, 1) try(map, 'GetRangeAsync', 'Ascending', 201)
        try(S.MemoryStoreService:GetQueue('q'), 'ReadAsync', 101)
        for _ = 1, 1000 do task.spawn(map.GetAsync, map, 'k') end try(map, 'GetAsync', 'k')",
        &[
            "InvalidExpirationTime: The field 'expiration' time must be between 0 and 3,888,000.",
            "InvalidParameter: The key field is required.",
            "InvalidParameter: The provided key is not valid.",
            "ItemValueSizeTooLarge: The item value size is too large.",
            "InvalidRequest: Unable to convert value to json.",
            "InvalidRequest: Invalid value for max number of items to get.",
            "InvalidParameter: The field count must be between 1 and 100.",
            "TotalRequestsOverLimit: Request was throttled by the game's quota.",
        ],
    );
}

#[test]
fn memory_is_shared_by_all_maps_and_queues_until_it_expires() {
    serves(
        "local map, large = S.MemoryStoreService:GetHashMap('m'), ('x'):rep(30000)
        map:SetAsync('a', large, 10) S.MemoryStoreService:GetQueue('q'):AddAsync(large, 600)
        print(map:SetAsync('a', large, 10)) try(map, 'SetAsync', 'b', large, 10) task.wait(10) print(map:SetAsync('b', large, 10))",
        &["true", "TotalMemoryOverLimit: The game's memory quota is used up.", "false"],
    );
}
