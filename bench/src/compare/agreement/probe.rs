//! The script that both sides run. It returns a line for each expression and input.

/// The line of an expression that raised an error.
pub const FAILED: &str = "error";

/// Inputs come from plain arithmetic, so neither side's datatypes or generator shape them.
const INPUTS: &str = "
local state = 1
local function n(low, high)
    state = state * 48271 % 2147483647
    return (low or -10) + ((high or 10) - (low or -10)) * state / 2147483647
end
local function t() return n(0, 1) end
local function i(low, high) return math.floor(n(low or -100, (high or 100) + 1)) end
local function item(family)
    local items = Enum[family]:GetEnumItems()
    table.sort(items, function(a, b) return a.Value < b.Value end)
    return items[i(1, #items)]
end
local function v2() return Vector2.new(n(), n()) end
local function v3() return Vector3.new(n(), n(), n()) end
local function w2() return Vector2int16.new(i(), i()) end
local function w3() return Vector3int16.new(i(), i(), i()) end
local function c3() return Color3.new(t(), t(), t()) end
local function ud() return UDim.new(n(), i()) end
local function ud2() return UDim2.new(n(), i(), n(), i()) end
local function quaternion()
    local x, y, z, w = n(), n(), n(), n()
    local length = math.sqrt(x * x + y * y + z * z + w * w)
    return x / length, y / length, z / length, w / length
end
local function cf()
    local x, y, z, w = quaternion()
    return CFrame.new(n(), n(), n(),
        1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w),
        2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w),
        2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y))
end
local function with(value, use) return use(value) end
";

/// Writes a value as its type and fields, so that `tostring` plays no part.
const FLATTEN: &str = "
local FIELDS = {
    Axes = 'X Y Z Top Bottom Left Right Front Back', BrickColor = 'Number Name Color r g b',
    Color3 = 'R G B', ColorSequence = 'Keypoints', ColorSequenceKeypoint = 'Time Value',
    Content = 'SourceType Uri', EnumItem = 'Name Value', Faces = 'Top Bottom Left Right Front Back',
    Font = 'Family Weight Style', NumberRange = 'Min Max', NumberSequence = 'Keypoints',
    NumberSequenceKeypoint = 'Time Value Envelope',
    PhysicalProperties = 'Density Friction Elasticity FrictionWeight ElasticityWeight',
    Ray = 'Origin Direction', Rect = 'Min Max Width Height', Region3 = 'CFrame Size',
    Region3int16 = 'Min Max', UDim = 'Scale Offset', UDim2 = 'X Y', Vector2 = 'X Y',
    Vector2int16 = 'X Y', Vector3 = 'X Y Z', Vector3int16 = 'X Y Z',
}
local function flatten(out, ...)
    for index = 1, select('#', ...) do
        local value = select(index, ...)
        local kind = typeof(value)
        if kind == 'table' then
            flatten(out, unpack(value))
        elseif kind == 'CFrame' then
            flatten(out, kind, value:GetComponents())
        elseif FIELDS[kind] then
            flatten(out, kind)
            for _, field in FIELDS[kind]:split(' ') do flatten(out, value[field]) end
        else
            table.insert(out, tostring(value))
        end
    end
    return table.concat(out, '\\t')
end
";

pub fn script<'a>(expressions: impl Iterator<Item = &'a str>, seed: u32, samples: usize) -> String {
    let cases: String = expressions
        .map(|source| format!("function() return {source} end,\n"))
        .collect();
    format!(
        "{INPUTS}{FLATTEN}
        local lines = {{}}
        for case, evaluate in {{ {cases} }} do
            for sample = 1, {samples} do
                -- Starting afresh keeps the sides in step after an error.
                math.randomseed({seed} * 1000003 % 2 ^ 30 + case * {samples} + sample)
                state = math.random(1, 2147483646)
                local ok, line = pcall(function() return flatten({{}}, evaluate()) end)
                table.insert(lines, if ok then line else '{FAILED}')
            end
        end
        return table.concat(lines, '\\n')"
    )
}
