//! What is compared. `n`, `t` and `i` give numbers, fractions and integers; `v3`, `cf` and the
//! others give datatypes. All are defined in `probe`.

/// One expression on each line.
pub const AGREED: &str = "
    v3() + v3(), v3() - v3(), v3() * v3(), v3() / v3(), -v3()
    v3() * n(), v3() / n(), v3() // n(), v3() // v3()
    n() * v3()
    v3().Magnitude, v3().Unit
    v3():Abs(), v3():Ceil(), v3():Floor(), v3():Sign()
    v3():Cross(v3()), v3():Dot(v3())
    v3():Lerp(v3(), n(-1, 2))
    v3():Max(v3()), v3():Min(v3())
    v3():Angle(v3())
    v3():Angle(v3(), v3())
    with(v3(), function(v) return v:FuzzyEq(v, 1e-5), v:FuzzyEq(v3(), 1e-5), v == v * 1, v == v3() end)
    v3():FuzzyEq(v3())
    Vector3.fromAxis(item('Axis'))
    Vector3.fromNormalId(item('NormalId'))
    Vector3.zero, Vector3.one, Vector3.xAxis, Vector3.yAxis, Vector3.zAxis, Vector3.new(n())
    v2() + v2(), v2() - v2(), v2() * v2(), v2() / v2(), -v2()
    v2() * n(), v2() / n(), v2() // n(), v2() // v2()
    v2().Magnitude, v2().Unit
    v2():Abs(), v2():Ceil(), v2():Floor(), v2():Sign()
    v2():Cross(v2())
    v2():Dot(v2())
    v2():Lerp(v2(), n(-1, 2))
    v2():Max(v2()), v2():Min(v2())
    v2():Angle(v2())
    with(v2():Angle(v2(), true), function(a) return math.cos(a), a < -0.001 end)
    with(v2(), function(v) return v:FuzzyEq(v + v2() / 100, 0.07) end)
    w2() + w2(), w2() - w2(), w2() * w2(), w2() * i(), -w2()
    w3() + w3(), w3() - w3(), w3() * w3(), w3() * i(), -w3()
    w2() / i(1, 9), w3() / i(1, 9)
    CFrame.identity, CFrame.new(), CFrame.new(v3()), CFrame.new(n(), n(), n())
    cf()
    CFrame.new(n(), n(), n(), quaternion())
    CFrame.new(v3(), v3())
    CFrame.lookAt(v3(), v3())
    CFrame.lookAt(v3(), v3(), v3())
    CFrame.lookAlong(v3(), v3())
    CFrame.Angles(n(), n(), n()), CFrame.fromEulerAnglesXYZ(n(), n(), n())
    CFrame.fromEulerAnglesYXZ(n(), n(), n()), CFrame.fromOrientation(n(), n(), n())
    CFrame.fromEulerAngles(n(), n(), n(), item('RotationOrder'))
    CFrame.fromAxisAngle(v3().Unit, n())
    CFrame.fromMatrix(v3(), v3(), v3(), v3())
    CFrame.fromMatrix(v3(), v3(), v3())
    CFrame.fromRotationBetweenVectors(v3().Unit, v3().Unit)
    cf() * cf(), cf() * v3(), cf() + v3(), cf() - v3()
    cf().Position, cf().Rotation, cf().X, cf().Y, cf().Z
    cf().LookVector, cf().RightVector, cf().UpVector
    cf().XVector, cf().YVector, cf().ZVector
    cf():Inverse()
    cf():Lerp(cf(), t())
    cf():Orthonormalize()
    cf():ToWorldSpace(cf(), cf())
    cf():ToObjectSpace(cf(), cf())
    cf():PointToWorldSpace(v3(), v3())
    cf():PointToObjectSpace(v3(), v3())
    cf():VectorToWorldSpace(v3(), v3())
    cf():VectorToObjectSpace(v3(), v3())
    cf():ToEulerAnglesXYZ()
    cf():ToEulerAnglesYXZ()
    cf():ToOrientation()
    cf():ToEulerAngles(item('RotationOrder'))
    CFrame.fromAxisAngle(cf():ToAxisAngle())
    cf():AngleBetween(cf())
    with(cf(), function(c) return c:FuzzyEq(c, 1e-3), c:FuzzyEq(cf(), 1e-3) end)
    c3(), Color3.fromRGB(i(0, 255), i(0, 255), i(0, 255))
    Color3.fromHSV(t(), t(), t())
    c3():ToHSV()
    c3():Lerp(c3(), t())
    Color3.fromRGB(i(0, 255), i(0, 255), i(0, 255)):ToHex()
    Color3.fromHex(string.format('#%06x', i(0, 0xffffff)))
    Color3.fromHex(string.format('%03X', i(0, 0xfff)))
    BrickColor.new(i(1001, 1032)), BrickColor.new(i(327, 360)), BrickColor.new(i(301, 325))
    BrickColor.new(BrickColor.new(i(1001, 1032)).Name)
    BrickColor.White(), BrickColor.Gray(), BrickColor.DarkGray(), BrickColor.Black()
    BrickColor.Red(), BrickColor.Yellow(), BrickColor.Green(), BrickColor.Blue()
    ud() + ud(), ud() - ud(), -ud()
    UDim.new(n(), n())
    ud2() + ud2(), ud2() - ud2(), -ud2(), ud2().Width, ud2().Height
    UDim2.new(ud(), ud()), UDim2.fromScale(n(), n()), UDim2.fromOffset(i(), i())
    ud2():Lerp(ud2(), t())
    Rect.new(v2(), v2()), Rect.new(n(), n(), n(), n())
    NumberRange.new(n()), NumberRange.new(n(-10, 0), n(0, 10))
    NumberSequence.new(n()), NumberSequence.new(n(), n())
    NumberSequence.new({ NumberSequenceKeypoint.new(0, n()), NumberSequenceKeypoint.new(t(), n(), t()), NumberSequenceKeypoint.new(1, n()) })
    ColorSequence.new(c3()), ColorSequence.new(c3(), c3())
    ColorSequence.new({ ColorSequenceKeypoint.new(0, c3()), ColorSequenceKeypoint.new(t(), c3()), ColorSequenceKeypoint.new(1, c3()) })
    Ray.new(v3(), v3()), Ray.new(v3(), v3()).Unit
    Ray.new(v3(), v3()).Unit:ClosestPoint(v3())
    Ray.new(v3(), v3()).Unit:Distance(v3())
    Region3.new(v3(), v3())
    Region3.new(-v3():Abs(), v3():Abs()):ExpandToGrid(4)
    Region3int16.new(w3(), w3())
    Axes.new(item('Axis'), item('NormalId'))
    Faces.new(item('NormalId'), item('NormalId'), item('NormalId'))
    PhysicalProperties.new(n(0.1, 10), t(), t()), PhysicalProperties.new(n(0.1, 10), t(), t(), t(), t())
    Font.new('rbxassetid://1', item('FontWeight'), item('FontStyle')), Font.fromId(i(1, 1e6)), Font.fromName('Arimo')
    Font.fromName('Arimo', item('FontWeight')).Bold
    with(item('Font'), function(f) return f.Value > 2 and f.Value < 100 and not f.Name:find('Gotham') and Font.fromEnum(f) end)
    Content.fromUri('rbxassetid://' .. i(1, 1e6)), Content.none
    Content.fromAssetId(i(1, 1e6))
    item('KeyCode'), item('Material'), tostring(item('EasingStyle'))
";

/// Each with what Roblox's reference says, which is what Conductor does.
pub const DISPUTED: &[(&str, &str)] = &[
    (
        "v2():Angle(v2(), true)",
        "The angle between them. Lune's is off by up to 0.0005 near 0 and pi.",
    ),
    ("n() / v3()", "An operator takes a number on either side."),
    ("Vector3.new(n(), 0, n()):Sign()", "The sign of zero is 0."),
    (
        "with(v3() * 100, function(v) return v:FuzzyEq(v + Vector3.one * 1e-3, 1e-5) end)",
        "The tolerance grows with each component.",
    ),
    (
        "w3() / Vector3int16.new(i(1, 9), i(1, 9), i(1, 9))",
        "Dividing by a vector rounds down.",
    ),
    (
        "Vector3int16.new(i(32768, 60000), 0, 0)",
        "A component out of range overflows.",
    ),
    (
        "Vector3int16.new(n(), n(), n())",
        "A component is rounded down.",
    ),
    (
        "CFrame.new(n(), n(), n(), n(), n(), n(), n())",
        "The quaternion is normalized.",
    ),
    ("CFrame.fromAxisAngle(v3(), n())", "The axis is normalized."),
    (
        "cf():ToAxisAngle()",
        "No range is given. Both are the same rotation, and ours has an angle of at most pi.",
    ),
    ("Color3.new(t(), 0, 0):ToHSV()", "Red has a hue of 1."),
    (
        "BrickColor.new(i(0, 1100))",
        "An unknown number gives Medium stone grey, and 361 is Medium brown.",
    ),
    (
        "BrickColor.new(c3())",
        "The nearest colour to the given channels. Lune first cuts them to 8 bits.",
    ),
    (
        "BrickColor.palette(i(0, 127))",
        "The palette counts from 0.",
    ),
    (
        "(pcall(NumberRange.new, n(), n()))",
        "The minimum must not exceed the maximum.",
    ),
    (
        "(pcall(NumberSequence.new, { NumberSequenceKeypoint.new(t(), n()) }))",
        "A sequence needs two keypoints.",
    ),
    (
        "PhysicalProperties.new(n(), n(), n())",
        "Each number is clamped to its range.",
    ),
    (
        "with(item('Material'), function(m) return m.Name ~= 'Air' and m.Name ~= 'Water' and PhysicalProperties.new(m) end)",
        "The guide to materials has the numbers that we give.",
    ),
    (
        "with(item('Font'), function(f) return f.Name ~= 'Unknown' and Font.fromEnum(f) end)",
        "Gotham maps to Montserrat, and Arial to Arimo.",
    ),
];
