//! `NumberSequence` and its keypoints.

use rbx_types::{NumberSequence, NumberSequenceKeypoint as Keypoint};

use super::sequence::keypoints;
use crate::binding::{Builder, Datatype};
use crate::digits;

impl Datatype for NumberSequence {
    const NAME: &'static str = "NumberSequence";

    fn define(sequence: &mut Builder<Self>) {
        sequence.function("new", |args| {
            let keypoint = |time, value| Keypoint::new(time, value, 0.0);
            let keypoints = keypoints(Self::NAME, args, keypoint, |keypoint| keypoint.time)?;
            Ok(Self { keypoints })
        });
        sequence.field("Keypoints", |this| this.keypoints);
        sequence.comparable();
        sequence.text(|this| this.keypoints.into_iter().map(text).collect());
    }
}

impl Datatype for Keypoint {
    const NAME: &'static str = "NumberSequenceKeypoint";

    fn define(keypoint: &mut Builder<Self>) {
        keypoint.function("new", |args| {
            Ok(Self::new(args.next()?, args.next()?, args.or(0.0)?))
        });
        keypoint.field("Time", |this| this.time);
        keypoint.field("Value", |this| this.value);
        keypoint.field("Envelope", |this| this.envelope);
        keypoint.comparable();
        keypoint.text(text);
    }
}

fn text(keypoint: Keypoint) -> String {
    digits::spaced([keypoint.time, keypoint.value, keypoint.envelope])
}
