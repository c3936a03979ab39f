//! `ColorSequence` and its keypoints.

use rbx_types::{ColorSequence, ColorSequenceKeypoint as Keypoint};

use super::sequence::keypoints;
use crate::binding::{Builder, Datatype};
use crate::digits;

impl Datatype for ColorSequence {
    const NAME: &'static str = "ColorSequence";

    fn define(sequence: &mut Builder<Self>) {
        sequence.function("new", |args| {
            let keypoints = keypoints(Self::NAME, args, Keypoint::new, |keypoint| keypoint.time)?;
            Ok(Self { keypoints })
        });
        sequence.field("Keypoints", |this| this.keypoints);
        sequence.comparable();
        sequence.text(|this| this.keypoints.into_iter().map(text).collect());
    }
}

impl Datatype for Keypoint {
    const NAME: &'static str = "ColorSequenceKeypoint";

    fn define(keypoint: &mut Builder<Self>) {
        keypoint.function("new", |args| Ok(Self::new(args.next()?, args.next()?)));
        keypoint.field("Time", |this| this.time);
        keypoint.field("Value", |this| this.color);
        keypoint.comparable();
        keypoint.text(text);
    }
}

/// The last number is an envelope, which Roblox writes although no script can set it.
fn text(Keypoint { time, color }: Keypoint) -> String {
    digits::spaced([time, color.r, color.g, color.b, 0.0])
}
