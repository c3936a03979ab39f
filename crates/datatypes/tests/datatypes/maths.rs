//! Laws that must hold for seeded random inputs.

use crate::vm::Vm;

/// Asserts `law` for 300 fresh values each of the frames `a` and `b`, the vectors `u` and `v`, and
/// `t` from 0 to 1.
fn holds(law: &str) {
    let source = format!(
        "
        local random = Random.new(2024)
        local function near(x, y)
            if typeof(x) == 'CFrame' then
                return near(x.Position, y.Position) and near(x.XVector, y.XVector) and near(x.YVector, y.YVector) and near(x.ZVector, y.ZVector)
            end
            return (if type(x) == 'number' then math.abs(x - y) else (x - y).Magnitude) < 1e-3
        end
        local function point() return random:NextUnitVector() * random:NextNumber(0.1, 20) end
        local function frame() return CFrame.fromAxisAngle(point(), random:NextNumber(-7, 7)) + point() end
        for _ = 1, 300 do
            local a, b, u, v, t = frame(), frame(), point(), point(), random:NextNumber()
            if not (function() {law} end)() then return `fails for {{a}} / {{b}} / {{u}} / {{v}} / {{t}}` end
        end
        return 'holds'"
    );
    assert_eq!(Vm::new().text(&source), "holds", "{law}");
}

#[test]
fn frames_compose_and_invert() {
    holds("return near(a * a:Inverse(), CFrame.identity) and near((a * b) * u, a * (b * u))");
    holds(
        "return near(a:ToObjectSpace(a:ToWorldSpace(b)), b) and near(a:PointToObjectSpace(a * u), u)",
    );
    holds(
        "return near(a:VectorToWorldSpace(u), a.Rotation * u) and near(a:VectorToObjectSpace(a.Rotation * u), u)",
    );
    holds(
        "return CFrame.new(a:GetComponents()) == a and CFrame.fromMatrix(a.Position, a.XVector, a.YVector, a.ZVector) == a",
    );
}

#[test]
fn euler_angles_round_trip_in_every_order_and_in_gimbal_lock() {
    holds(
        "for _, order in Enum.RotationOrder:GetEnumItems() do
            local product, locked = CFrame.identity, CFrame.identity
            for position, axis in order.Name:split('') do
                local along = Vector3.FromAxis(Enum.Axis[axis])
                product *= CFrame.fromAxisAngle(along, u[axis])
                locked *= CFrame.fromAxisAngle(along, if position == 2 then math.sign(v.X) * math.pi / 2 else u[axis])
            end
            assert(near(CFrame.fromEulerAngles(u.X, u.Y, u.Z, order), product))
            for _, rotation in { a.Rotation, locked } do
                local x, y, z = rotation:ToEulerAngles(order)
                assert(near(CFrame.fromEulerAngles(x, y, z, order), rotation))
            end
        end
        return near(CFrame.fromOrientation(a:ToOrientation()), a.Rotation)",
    );
}

#[test]
fn rotations_take_the_shortest_arc() {
    holds(
        "return near(CFrame.fromAxisAngle(a:ToAxisAngle()), a.Rotation) and select(2, a:ToAxisAngle()) < 3.1416",
    );
    holds("return near(a:AngleBetween(a:Lerp(b, t)), a:AngleBetween(b) * t) and a:Lerp(b, 1) == b");
    holds("return near(a:Lerp(b, t).Position, a.Position:Lerp(b.Position, t))");
    holds(
        "local turn = CFrame.fromRotationBetweenVectors(u, v) return near(turn * u.Unit, v.Unit) and near(turn:AngleBetween(CFrame.identity), u:Angle(v))",
    );
    holds("return near(CFrame.fromRotationBetweenVectors(u, -u) * u, -u)");
}

#[test]
fn looking_and_orthonormalizing_give_rotations() {
    holds(
        "local look = CFrame.lookAt(u, v) return near(look.LookVector, (v - u).Unit) and near(look.RightVector.Y, 0) and look.UpVector.Y >= 0",
    );
    holds("return near(CFrame.lookAlong(a.Position, a.LookVector * 3, a.UpVector), a)");
    holds(
        "return near(CFrame.fromMatrix(a.Position, a.XVector * 2, a.YVector + a.XVector * t, a.ZVector * 3):Orthonormalize(), a)",
    );
}

#[test]
fn angles_keep_their_digits_near_zero_and_pi() {
    holds(
        "local turn = (t - 0.5) / 1000 + (if u.X < 0 then math.pi else 0)
        local x, y = math.cos(turn), math.sin(turn)
        return math.abs(Vector2.xAxis:Angle(Vector2.new(x, y), true) - math.atan2(y, x)) < 1e-6
            and math.abs(Vector3.xAxis:Angle(Vector3.new(x, y, 0), Vector3.zAxis) - math.atan2(y, x)) < 1e-6",
    );
}

#[test]
fn colours_and_dates_round_trip() {
    holds(
        "local c = Color3.new(t, u.X % 1, u.Y % 1) local d = Color3.fromHSV(c:ToHSV()) return near(c.R, d.R) and near(c.G, d.G) and near(c.B, d.B)",
    );
    holds("local c = Color3.fromRGB(t * 256 // 1, 0, 255) return Color3.fromHex(c:ToHex()) == c");
    holds(
        "local brick = BrickColor.palette(t * 128) return BrickColor.new(brick.Color).Color == brick.Color",
    );
    holds(
        "local date = DateTime.fromUnixTimestamp(t * 4e9)
        local units, expected = date:ToUniversalTime(), os.date('!*t', date.UnixTimestamp)
        return units.Day == expected.day and units.Hour == expected.hour and DateTime.fromIsoDate(date:ToIsoDate()) == date
            and DateTime.fromUniversalTime(units.Year, units.Month, units.Day, units.Hour, units.Minute, units.Second) == date",
    );
}

#[test]
fn numbers_print_as_printf_does() {
    holds(
        "local x = Vector2.new(u.X * 10 ^ (v.X // 1), 10 ^ (v.Y // 1))
        return tostring(x) == string.format('%.9g, %.9g', x.X, x.Y) and tostring(Color3.new(x.X, x.Y)) == string.format('%g, %g, 0', x.X, x.Y)",
    );
}
