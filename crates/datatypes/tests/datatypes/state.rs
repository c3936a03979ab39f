//! The datatypes that change: generators, parameters, fonts and shared tables.

use crate::vm::Vm;

#[test]
fn the_environment_decides_every_unseeded_value() {
    let run = |seed| {
        Vm::seeded(seed)
            .text("Random.new():NextNumber(), Random.new():NextNumber(), BrickColor.random()")
    };
    assert_eq!(run(1), run(1));
    assert_ne!(run(1), run(2));
    assert_eq!(
        Vm::new().text("Random.new():NextNumber() == Random.new():NextNumber()"),
        "false"
    );
}

#[test]
fn a_seed_gives_the_sequence_of_luaus_own_generator() {
    let compare = "
        math.randomseed(42)
        local random = Random.new(42.9)
        for _ = 1, 200 do
            assert(random:Clone():NextNumber() == random:Clone():NextNumber())
            assert(random:NextNumber() == math.random())
            assert(random:NextInteger(1000, -5) == math.random(-5, 1000))
        end
        return true";
    assert_eq!(Vm::new().text(compare), "true");
}

#[test]
fn shuffles_and_directions_are_uniform() {
    let spread = "
        local random, counts, sum = Random.new(3), {}, Vector3.zero
        for _ = 1, 6000 do
            local list = { 1, 2, 3 }
            random:Shuffle(list)
            local order = table.concat(list)
            counts[order] = (counts[order] or 0) + 1
            local direction = random:NextUnitVector()
            assert(math.abs(direction.Magnitude - 1) < 1e-6)
            sum += direction
        end
        local even = 0
        for _, count in counts do even += if math.abs(count - 1000) < 100 then 1 else 0 end
        return even, sum.Magnitude / 6000 < 0.03";
    assert_eq!(Vm::new().text(spread), "6 true");
}

#[test]
fn parameters_keep_their_own_lists_of_instances() {
    let filter = "
        return coroutine.wrap(function()
            local params, list = OverlapParams.new(), { workspace }
            params.FilterDescendantsInstances = list
            table.clear(list)
            table.clear(params.FilterDescendantsInstances)
            params:AddToFilter(workspace)
            params.FilterType = 'Include'
            params.Tolerance = 1
            local kept = params.FilterDescendantsInstances
            return #kept, kept[2] == workspace, params.IncludeInstances, params.FilterType, params.Tolerance < 0.06
        end)()";
    assert_eq!(
        Vm::new().text(filter),
        "2 true nil Enum.RaycastFilterType.Include true"
    );
}

#[test]
fn a_fonts_boldness_follows_its_weight() {
    let bold = "local font = Font.fromName('Arimo') font.Bold = true return font.Weight";
    assert_eq!(Vm::new().text(bold), "Enum.FontWeight.Bold");
}

#[test]
fn a_shared_table_holds_updates_and_lists_its_entries() {
    let session = "
        local shared = SharedTable.new({ 'a', count = 1, nested = { 'b' } })
        local shallow, deep = SharedTable.clone(shared), SharedTable.cloneAndFreeze(shared, true)
        local old = SharedTable.increment(shared, 'count', 2)
        SharedTable.update(shared, 1, function(text) return text .. '!' end)
        shared.nested[1] = 'c'
        shared.nested = nil
        local entries = {}
        for key, value in shared do table.insert(entries, `{key}={value}`) end
        return old, table.concat(entries, ','), shallow.nested[1], deep.nested[1], SharedTable.isFrozen(deep.nested)";
    assert_eq!(Vm::new().text(session), "1 1=a!,count=3 c b true");
}
