//! One value of each datatype that a script can make.

pub const SAMPLES: &[(&str, &str)] = &[
    ("Axes", "Axes.new(Enum.Axis.X)"),
    ("BrickColor", "BrickColor.Red()"),
    ("CFrame", "CFrame.Angles(1, 2, 3) + Vector3.one"),
    ("CatalogSearchParams", "CatalogSearchParams.new()"),
    ("Color3", "Color3.new(1, 0.5, 0)"),
    ("ColorSequence", "ColorSequence.new(Color3.new())"),
    (
        "ColorSequenceKeypoint",
        "ColorSequenceKeypoint.new(0, Color3.new())",
    ),
    ("Content", "Content.fromAssetId(1)"),
    ("DateTime", "DateTime.now()"),
    ("DockWidgetPluginGuiInfo", "DockWidgetPluginGuiInfo.new()"),
    ("Enum", "Enum.Material"),
    ("EnumItem", "Enum.Material.Wood"),
    ("Enums", "Enum"),
    ("Faces", "Faces.new(Enum.NormalId.Top)"),
    ("FloatCurveKey", "FloatCurveKey.new(0, 1)"),
    ("Font", "Font.fromName('Arimo')"),
    ("NumberRange", "NumberRange.new(1, 2)"),
    ("NumberSequence", "NumberSequence.new(1, 2)"),
    ("NumberSequenceKeypoint", "NumberSequenceKeypoint.new(0, 1)"),
    ("OverlapParams", "OverlapParams.new()"),
    ("Path2DControlPoint", "Path2DControlPoint.new()"),
    ("PathWaypoint", "PathWaypoint.new()"),
    ("PhysicalProperties", "PhysicalProperties.new(1, 0.5, 0.25)"),
    ("Random", "Random.new(1)"),
    ("Ray", "Ray.new(Vector3.one, Vector3.xAxis)"),
    ("RaycastParams", "RaycastParams.new()"),
    ("Rect", "Rect.new(1, 2, 3, 4)"),
    ("Region3", "Region3.new(Vector3.zero, Vector3.one)"),
    (
        "Region3int16",
        "Region3int16.new(Vector3int16.new(), Vector3int16.new(1, 2, 3))",
    ),
    (
        "RotationCurveKey",
        "RotationCurveKey.new(0, CFrame.identity)",
    ),
    (
        "SecurityCapabilities",
        "SecurityCapabilities.new(Enum.SecurityCapability.UI)",
    ),
    ("SharedTable", "SharedTable.new({ 1 })"),
    ("TweenInfo", "TweenInfo.new()"),
    ("UDim", "UDim.new(0.5, 1)"),
    ("UDim2", "UDim2.new(0.5, 1, 0.25, 2)"),
    ("ValueCurveKey", "ValueCurveKey.new(0, 'a')"),
    ("Vector2", "Vector2.new(1, 2)"),
    ("Vector2int16", "Vector2int16.new(1, 2)"),
    ("Vector3", "Vector3.new(1, 2, 3)"),
    ("Vector3int16", "Vector3int16.new(1, 2, 3)"),
];

pub fn sample(datatype: &str) -> Option<&'static str> {
    let found = SAMPLES.iter().find(|(name, _)| *name == datatype);
    found.map(|(_, source)| *source)
}
