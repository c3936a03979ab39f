//! No arguments make a member panic, crash, or raise anything but a string.

use conductor_datatypes::coverage;

use crate::samples::{SAMPLES, sample};
use crate::vm::Vm;

const CALL_EVERYTHING: &str = "
    local library, value, names, pool = ...
    for _, odd in { 0, -1, 0.5, 3, 1e308, -2^63, 0 / 0, math.huge, '', 'é\\255', true, print, workspace, {}, { 1 } } do
        table.insert(pool, odd)
    end
    table.insert(pool, vector.create(0 / 0, math.huge, 0))
    table.insert(pool, CFrame.new(0, 0, 0, 0, 0, 0, 0))
    table.insert(pool, CFrame.new(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0))
    local random, calls = Random.new(7), 0
    local function try(call, ...)
        for round = 1, 60 do
            local arguments, count = { ... }, select('#', ...)
            local same = if round % 2 == 0 then pool[random:NextInteger(#pool - 18, #pool)] else nil
            for _ = 1, random:NextInteger(0, 12) do
                count += 1
                arguments[count] = same or pool[random:NextInteger(0, #pool)]
            end
            local ok, result = pcall(call, unpack(arguments, 1, count))
            assert(ok or type(result) == 'string')
            tostring(result)
            calls += 1
        end
    end
    for _, name in names do
        local found, member = pcall(function() return value[name] end)
        if found and type(member) == 'function' then try(member, value) end
        if library and type(library[name]) == 'function' then try(library[name]) try(library[name], value) end
        try(function(new) value[name] = new end)
    end
    for _, operator in {
        function(a, b) return a + b end, function(a, b) return a - b end, function(a, b) return a * b end,
        function(a, b) return a / b end, function(a, b) return b // a end, function(a, b) return a[b] end,
    } do
        try(operator, value)
    end
    return calls";

#[test]
fn any_arguments_give_a_result_or_an_error_string() {
    let vm = Vm::new();
    let everything: Vec<_> = SAMPLES.iter().map(|(_, source)| *source).collect();
    for covered in coverage() {
        let Some(value) = sample(covered.datatype) else {
            continue;
        };
        let library = vm.value(covered.datatype).as_table().cloned();
        let pool = vm.value(&format!("{{ {} }}", everything.join(", ")));
        let arguments = (library, vm.value(value), covered.simulated, pool);
        let calls: usize = vm.lua.load(CALL_EVERYTHING).call(arguments).unwrap();
        assert!(calls > 360, "{}", covered.datatype);
    }
    vm.lua.gc_collect().unwrap();
}

#[test]
fn thousands_of_results_fit_on_the_stack() {
    let many =
        "select('#', CFrame.identity:ToWorldSpace(unpack(table.create(5000, CFrame.identity))))";
    assert_eq!(Vm::new().text(many), "5000");
}

#[test]
fn cycles_and_long_chains_of_shared_tables_are_copied() {
    let copies = "
        local ring, chain = {}, {}
        ring.next = ring
        for _ = 1, 3000 do chain = { chain } end
        local copy = SharedTable.clone(SharedTable.new(ring), true)
        return copy.next == copy, SharedTable.size(SharedTable.clone(SharedTable.new(chain), true))";
    assert_eq!(Vm::new().text(copies), "true 1");
}

#[test]
fn a_shared_table_counts_as_the_vms_memory() {
    let vm = Vm::new();
    let before = vm.lua.used_memory();
    let _kept = vm.value(
        "local shared = SharedTable.new() for i = 1, 10000 do shared[i] = i end return shared",
    );
    assert!(vm.lua.used_memory() > before + 10_000 * 16);
}
