//! What `Vector2` and `Vector3` have in common.

/// Defines the members that work the same in two and three dimensions.
macro_rules! vector_members {
    ($vector:ident) => {
        $vector.field("Magnitude", Self::length);
        $vector.field("Unit", |this| this / this.length());
        $vector.method("Abs", |this, _| Ok(this.abs()));
        $vector.method("Ceil", |this, _| Ok(this.ceil()));
        $vector.method("Floor", |this, _| Ok(this.floor()));
        $vector.method("Sign", |this, _| Ok(this.map(super::vector::sign)));
        $vector.method("Dot", |this, args| Ok(this.dot(args.next()?)));
        $vector.method("Lerp", |this, args| {
            Ok(this + (args.next::<Self>()? - this) * args.next::<f32>()?)
        });
        let extremes: [(_, _, fn(Self, Self) -> Self); 2] =
            [("Max", "max", Self::max), ("Min", "min", Self::min)];
        for (method, function, pick) in extremes {
            let extreme = move |first, args: &mut crate::binding::Args| {
                (0..args.remaining()).try_fold(first, |best, _| Ok(pick(best, args.next()?)))
            };
            $vector.method(method, extreme);
            $vector.function(function, move |args| extreme(args.next()?, args));
        }
        $vector.aliases(&[
            ("lerp", "Lerp"),
            ("magnitude", "Magnitude"),
            ("unit", "Unit"),
        ]);
    };
}
pub(super) use vector_members;

/// Unlike `f32::signum`, zero for zero.
pub(super) fn sign(number: f32) -> f32 {
    f32::from(i8::from(number > 0.0) - i8::from(number < 0.0))
}
