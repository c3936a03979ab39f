//! What a script is told when it gets something wrong, or uses what is not simulated.

use conductor_datatypes::NotSimulated;

use crate::vm::{Vm, expect_each};

#[test]
fn errors_are_strings() {
    expect_each(
        "
        return Vector3.one.Size --> Size is not a valid member of Vector3
        CFrame.identity:Invert() --> Invert is not a valid member of CFrame
        Vector3.one.X = 2 --> X cannot be assigned to
        Color3.new().R = 1 --> R cannot be assigned to
        return Enum.Colour --> Colour is not a valid member of \"Enum\"
        return Enum.Material.Cheese --> Cheese is not a valid member of \"Enum.Material\"
        return UDim.new()[true] --> spec:1: invalid argument #2 (string expected, got boolean)
        Vector3.one:Dot(Vector2.one) --> spec:1: invalid argument #2 to 'Dot' (Vector3 expected, got Vector2)
        CFrame.identity.Inverse() --> spec:1: missing argument #1 to 'Inverse' (CFrame expected)
        CFrame.new(1, nil, 3) --> spec:1: invalid argument #2 to 'new' (number expected, got nil)
        CFrame.new(1, 2, 3, 4) --> Invalid number of arguments: 4
        return Vector2.one + 1 --> spec:1: invalid argument #2 (Vector2 expected, got number)
        return Vector3.one * CFrame.identity --> spec:1: invalid argument #1 (CFrame expected, got Vector3)
        return Vector3.one + 1 --> spec:1: attempt to perform arithmetic (add) on Vector3 and number
        return Vector2int16.new(1, 1) / 0 --> Divide by zero exception
        TweenInfo.new(1, Enum.EasingDirection.In) --> spec:1: invalid argument #2 to 'new' (Enum.EasingStyle expected, got EnumItem)
        Color3.fromHex('+1+2+3') --> Unable to convert characters to hex value
        NumberRange.new(2, 1) --> NumberRange: invalid range
        NumberSequence.new({}) --> NumberSequence: requires at least 2 keypoints
        NumberSequence.new(table.create(21, NumberSequenceKeypoint.new(0, 0))) --> NumberSequence.new(): table is too long.
        NumberSequence.new({ NumberSequenceKeypoint.new(1, 0), NumberSequenceKeypoint.new(0, 0) }) --> NumberSequence: all keypoints must be ordered by time
        ColorSequence.new(table.create(2, ColorSequenceKeypoint.new(0, Color3.new()))) --> ColorSequence must end at time=1.0
        ColorSequence.new(table.create(2, ColorSequenceKeypoint.new(1, Color3.new()))) --> ColorSequence must start at time=0.0
        BrickColor.palette(128) --> palette index out of bounds (128)
        DateTime.fromUniversalTime(2023, 2, 29) --> 2023-2-29 is not a valid date
        DateTime.fromUnixTimestamp(1e12) --> DateTime must be between the years 1400 and 9999
        Font.fromEnum(Enum.Font.Unknown) --> Enum.Font.Unknown has no Font
        Random.new():Shuffle({ 1, nil, 3 }) --> Shuffle cannot take an array with nil holes
        RaycastParams.new():AddToFilter(1) --> spec:1: invalid argument #2 to 'AddToFilter' (Instance expected, got number)
        SharedTable.new().f = print --> A SharedTable cannot hold a value of type function
        SharedTable.cloneAndFreeze(SharedTable.new()).x = 1 --> attempt to modify a frozen SharedTable
        ",
        Vm::error,
    );
}

#[test]
fn a_proxy_cannot_pass_for_a_datatype() {
    let forged = "local fake = newproxy(true) getmetatable(fake).__type = 'CFrame' return CFrame.identity:Lerp(fake, 1)";
    assert!(
        Vm::new()
            .error(forged)
            .ends_with("(CFrame expected, got userdata)")
    );
}

#[test]
fn the_engine_hears_of_a_gap_that_pcall_catches() {
    let vm = Vm::new();
    let caught = vm
        .text("local now = DateTime.now()\nreturn pcall(now.FormatLocalTime, now, 'LL', 'fr-fr')");
    assert_eq!(
        caught,
        "false DateTime:FormatLocalTime for \"fr-fr\" is not simulated"
    );
    let gap = NotSimulated {
        member: "DateTime:FormatLocalTime for \"fr-fr\"".into(),
        location: "spec:2".into(),
    };
    assert_eq!(*vm.gaps.borrow(), [gap]);
}
