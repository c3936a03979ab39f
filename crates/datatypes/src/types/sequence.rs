//! What number and colour sequences have in common.

use crate::binding::{Args, Fault, Kind, Outcome, Read};

const MOST_KEYPOINTS: usize = 20;

/// The keypoints that the arguments of `<name>.new` describe: a list, or one or two values.
pub(super) fn keypoints<K: Read, V: Read + Copy>(
    name: &str,
    args: &mut Args,
    keypoint: fn(f32, V) -> K,
    time: fn(&K) -> f32,
) -> Outcome<Vec<K>> {
    if args.next_kind() != Kind::Table {
        let first = args.next()?;
        return Ok(vec![keypoint(0.0, first), keypoint(1.0, args.or(first)?)]);
    }
    let fault = |problem: &str| Err(Fault::Message(format!("{name}{problem}")));
    let Some(keypoints) = args.take::<Vec<K>>() else {
        return fault(&format!(".new(): expected a table of {}", K::EXPECTED));
    };
    match keypoints.iter().map(time).collect::<Vec<_>>()[..] {
        [] | [_] => fault(": requires at least 2 keypoints"),
        ref times if times.len() > MOST_KEYPOINTS => fault(".new(): table is too long."),
        ref times if !times.is_sorted() => fault(": all keypoints must be ordered by time"),
        [0.0, .., 1.0] => Ok(keypoints),
        [0.0, ..] => fault(" must end at time=1.0"),
        _ => fault(" must start at time=0.0"),
    }
}
