//! Results that Roblox's reference states, and how each datatype prints.

use crate::vm::{Vm, expect_each};

#[test]
fn vectors() {
    expect_each(
        "
        type(Vector3.one), typeof(vector.one), Vector3.new(1, 2, 3) == vector.create(1, 2, 3) --> vector Vector3 true
        ({ [Vector3.new(1, 2, 3)] = 'found' })[Vector3.new(1, 2, 3)] --> found
        Vector3.new(), Vector3.new(1), Vector3.new(nil, '2'), Vector3.new({}, 1, 1) --> 0, 0, 0 1, 0, 0 0, 2, 0 0, 1, 1
        Vector3.new(0.1, 0, 0).X, Vector2.new(0.1, 1e10) --> 0.10000000149011612 0.100000001, 1e+10
        Vector3.new(3, 4, 0).Magnitude, Vector2.new(3, 4).Unit, Vector2.zero.Unit --> 5 0.600000024, 0.800000012 nan, nan
        Vector3.new(-2.6, 5.1, 0):Sign(), Vector3.new(-2.6, 5.1, 8.8):Floor() --> -1, 1, 0 -3, 5, 8
        Vector3.FromNormalId(Enum.NormalId.Front), Vector3.FromAxis(Enum.Axis.Y) --> 0, 0, -1 0, 1, 0
        Vector3.yAxis:Cross(Vector3.xAxis), Vector3.new(1, 2, 3):Dot(Vector3.new(4, 5, 6)) --> 0, 0, -1 32
        Vector3.yAxis:Angle(Vector3.xAxis, Vector3.zAxis) < 0, Vector3.yAxis:Angle(Vector3.xAxis) > 0 --> true true
        Vector3.one:FuzzyEq(Vector3.new(1.000001, 1, 1)), Vector3.one:FuzzyEq(Vector3.new(1.000001, 1, 1), 1e-8) --> true false
        (Vector3.one * 1e6):FuzzyEq(Vector3.one * (1e6 + 1)), (Vector2.one * 1e6):FuzzyEq(Vector2.one * (1e6 + 1)) --> true false
        Vector3.new(1, 2, 1):Max(Vector3.new(2, 1, 2)), Vector2.min(Vector2.one, Vector2.xAxis, Vector2.yAxis) --> 2, 2, 2 0, 0
        Vector2.zero:Lerp(Vector2.new(4, 8), 1.5), 12 / Vector2.new(3, 4), Vector2.new(-7, 7) // 2 --> 6, 12 4, 3 -4, 3
        Vector2.yAxis:Cross(Vector2.xAxis), Vector2.yAxis:Angle(Vector2.xAxis, true) < 0 --> -1 true
        Vector3int16.new(32768, -1.5, 1.5), 2 * Vector2int16.new(20000, 1) --> -32768, -2, 1 -25536, 2
        Vector2int16.new(-7, 7) / 2, Vector2int16.new(-7, 7) / Vector2int16.new(2, 2) --> -3, 3 -4, 3
        ",
        Vm::text,
    );
}

#[test]
fn cframes() {
    expect_each(
        "
        CFrame.new(5, 10, 0):ToWorldSpace(CFrame.new(0, 2, 0)) --> 5, 12, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1
        CFrame.new(5, 10, 0):PointToWorldSpace(), CFrame.identity.LookVector --> 5, 10, 0 -0, -0, -1
        CFrame.new(5, 0, 0):PointToObjectSpace(Vector3.one, Vector3.zero) --> -4, 1, 1 -5, 0, 0
        CFrame.new(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12):GetComponents() --> 1 2 3 4 5 6 7 8 9 10 11 12
        CFrame.new(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12).RightVector --> 4, 7, 10
        CFrame.Angles(0, math.pi / 2, 0) --> 0, 0, 0, -4.37113883e-08, 0, 1, 0, 1, 0, -1, 0, -4.37113883e-08
        CFrame.new(0, 0, 0, 0, 5, 0, 0) --> 0, 0, 0, -1, 0, 0, 0, 1, 0, 0, 0, -1
        CFrame.new(Vector3.zero, Vector3.yAxis).UpVector == Vector3.xAxis --> true
        CFrame.fromMatrix(Vector3.zero, Vector3.xAxis, Vector3.yAxis * 2).ZVector --> 0, 0, 1
        CFrame.identity:ToAxisAngle() --> 1, 0, 0 0
        CFrame.new(1, 2, 3) - Vector3.one == CFrame.new(Vector3.new(0, 1, 2)) --> true
        CFrame.identity:FuzzyEq(CFrame.Angles(0, 1e-6, 0)), CFrame.identity:FuzzyEq(CFrame.Angles(0, 1e-3, 0)) --> true false
        ",
        Vm::text,
    );
}

#[test]
fn colours() {
    expect_each(
        "
        Color3.new(1, 1, 1):Lerp(Color3.new(), 0.85), Color3.fromRGB(163, 162, 165) --> 0.15, 0.15, 0.15 0.639216, 0.635294, 0.647059
        Color3.fromRGB(255, 0, 0):ToHSV() --> 1 1 1
        Color3.fromHSV(1, 1, 1), Color3.fromHSV(0, 0, 1), Color3.fromHSV(0.5, 1, 1) --> 1, 0, 0 1, 1, 1 0, 1, 1
        Color3.fromRGB(236, 0, 140):ToHex(), Color3.fromHex('#FA0') == Color3.fromRGB(255, 170, 0) --> ec008c true
        BrickColor.new('Pastel Blue').Number, BrickColor.new(1004), BrickColor.palette(87) --> 11 Really red White
        BrickColor.new('pastel blue'), BrickColor.new(4), BrickColor.new(65537) --> Medium stone grey Medium stone grey Medium stone grey
        BrickColor.new('Dirt brown'), BrickColor.new('Medium brown').Number --> Medium brown 361
        BrickColor.new(0.99, 0, 0), BrickColor.new(Color3.new(0, 0, 1)), BrickColor.Green() --> Really red Really blue Dark green
        ColorSequence.new(Color3.new(1, 0, 0), Color3.new(0, 0, 1)) --> 0 1 0 0 0 1 0 0 1 0
        ",
        Vm::text,
    );
}

#[test]
fn layout_and_shapes() {
    expect_each(
        "
        UDim2.new(0, 300, 1, 0), UDim.new(0.1, -2.9) --> {0, 300}, {1, 0} 0.100000001, -2
        UDim2.new(1, 100, 1, 50) - UDim2.new(0.5, 30, 0, 10) --> {0.5, 70}, {1, 40}
        UDim2.new(UDim.new(0.5, 0), UDim.new(0.25, 0)) == UDim2.fromScale(0.5, 0.25) --> true
        UDim2.new():Lerp(UDim2.new(1, 10, 0, 20), 0.5), UDim2.fromOffset(1, 2).Height --> {0.5, 5}, {0, 10} 0, 2
        Rect.new(80, 10, 10, 80), Rect.new(Vector2.one, Vector2.new(4, 3)).Width --> 10, 10, 80, 80 3
        Ray.new(Vector3.zero, Vector3.xAxis * 2).Unit --> {0, 0, 0}, {1, 0, 0}
        Ray.new(Vector3.zero, Vector3.xAxis):Distance(Vector3.new(-3, 4, 0)) --> 5
        Region3.new(Vector3.one, Vector3.one * 5):ExpandToGrid(4) --> 4, 4, 4, 1, 0, 0, 0, 1, 0, 0, 0, 1; 8, 8, 8
        Region3.new(Vector3.one, Vector3.zero).Size --> -1, -1, -1
        Axes.new(Enum.NormalId.Bottom, Enum.Axis.Z), Axes.new(Enum.Axis.X).Left --> Y, Z true
        Faces.new(Enum.NormalId.Front, 'Top', Enum.Axis.X, Enum.NormalId.Left) --> Left, Front
        NumberRange.new(2), NumberSequence.new(0.5, 1).Keypoints[2] --> 2 2  1 1 0
        PhysicalProperties.new(1000, -1, 0.5), PhysicalProperties.new(Enum.Material.Ice).FrictionWeight --> 100, 0, 0.5, 1, 1, 1 3
        ",
        Vm::text,
    );
}

#[test]
fn dates() {
    expect_each(
        "
        DateTime.now(), DateTime.now():ToIsoDate(), DateTime.now().UnixTimestamp --> 1577961045678 2020-01-02T10:30:45Z 1577961045
        DateTime.fromIsoDate('2020-01-02T11:30:45.678+01:00') == DateTime.now(), DateTime.fromIsoDate('soon') --> true nil
        DateTime.fromUniversalTime(), DateTime.fromLocalTime(1970, 1, 1, 2.5, 90, -10):ToIsoDate() --> 0 1970-01-01T03:29:50Z
        DateTime.fromUnixTimestampMillis(-1):ToUniversalTime().Millisecond, DateTime.fromUnixTimestampMillis(-1).UnixTimestamp --> 999 -1
        DateTime.fromUnixTimestamp(-17987443200):ToLocalTime().Year, DateTime.fromUnixTimestamp(253402300799):ToIsoDate() --> 1400 9999-12-31T23:59:59Z
        DateTime.fromUniversalTime(1986, 9, 4, 20, 30, 25):FormatUniversalTime('LLLL', 'en-us') --> Thursday, September 4, 1986 8:30 PM
        DateTime.fromUniversalTime(1986, 9, 4, 20, 30, 25):FormatLocalTime('llll|L|l|LTS', 'en-us') --> Thu, Sep 4, 1986 8:30 PM|09/04/1986|9/4/1986|8:30:25 PM
        DateTime.now():FormatUniversalTime('YY DDDD DDD d dd HH hh m s S SS SSS a [all] é', 'en-US') --> 20 002 2 4 Th 10 10 30 45 6 67 678 am all é
        ",
        Vm::text,
    );
}

#[test]
fn enums_and_the_rest() {
    expect_each(
        "
        Enum, Enum.Material, Enum.Material.Wood, Enum.Material.Wood.Value --> Enums Material Enum.Material.Wood 512
        Enum.RaycastFilterType.Blacklist, Enum.Axis:FromValue(2), Enum.Axis:FromName('W') --> Enum.RaycastFilterType.Exclude Enum.Axis.Z nil
        Enum.Axis.X:IsA('Axis'), Enum.Axis.X == Enum.NormalId.Right --> true false
        TweenInfo.new() --> Time:1 DelayTime:0 RepeatCount:0 Reverses:False EasingDirection:Out EasingStyle:Quad
        TweenInfo.new(2, 'Sine', 0, -1, true).EasingDirection --> Enum.EasingDirection.In
        Font.fromEnum(Enum.Font.SourceSansItalic) --> Font { Family = rbxasset://fonts/families/SourceSansPro.json, Weight = Regular, Style = Italic }
        Font.fromEnum(Enum.Font.BuilderSansExtraBold) == Font.fromName('BuilderSans', Enum.FontWeight.ExtraBold) --> true
        Font.fromId(12, Enum.FontWeight.SemiBold).Bold, Font.fromId(12).Family --> true rbxassetid://12
        Content.fromAssetId(12).Uri, Content.fromUri('') == Content.none, Content.fromObject(workspace).Object == workspace --> rbxassetid://12 true true
        SecurityCapabilities.new(Enum.SecurityCapability.UI):Add(Enum.SecurityCapability.Chat):Contains(Enum.SecurityCapability.Chat) --> true
        SecurityCapabilities.new(Enum.SecurityCapability.UI):Remove(Enum.SecurityCapability.UI) == SecurityCapabilities.new() --> true
        getmetatable(CFrame.identity), table.isfrozen(CFrame) --> The metatable is locked true
        ",
        Vm::text,
    );
}
