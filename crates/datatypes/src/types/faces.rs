//! `Faces` and `Axes`. Their bits are in the order of `Enum.NormalId` and `Enum.Axis`.

use rbx_types::{Axes, Faces};

use crate::EnumItem;
use crate::binding::{Args, Builder, Datatype};

const FACES: [&str; 6] = ["Right", "Top", "Back", "Left", "Bottom", "Front"];
const AXES: [&str; 3] = ["X", "Y", "Z"];

impl Datatype for Faces {
    const NAME: &'static str = "Faces";

    fn define(faces: &mut Builder<Self>) {
        faces.function("new", |args| Ok(Self::from_bits(bits(args, &["NormalId"]))));
        for (bit, name) in FACES.into_iter().enumerate() {
            faces.field(name, move |this| has(this.bits(), bit));
        }
        faces.comparable();
        faces.text(|this| text(this.bits(), &FACES));
    }
}

impl Datatype for Axes {
    const NAME: &'static str = "Axes";

    fn define(axes: &mut Builder<Self>) {
        axes.function("new", |args| {
            let faces = bits(args, &["Axis", "NormalId"]);
            Ok(Self::from_bits((faces | faces >> 3) & 0b111))
        });
        for (position, name) in AXES.into_iter().chain(FACES).enumerate() {
            axes.field(name, move |this| has(this.bits(), position % 3));
        }
        axes.comparable();
        axes.text(|this| text(this.bits(), &AXES));
    }
}

/// A bit for each argument that is an item of one of the enums. Roblox ignores any other.
fn bits(args: &Args, families: &[&str]) -> u8 {
    (1..=args.remaining())
        .filter_map(|index| args.stack.read::<EnumItem>(index))
        .filter(|item| families.contains(&item.family().name()))
        .fold(0, |bits, item| bits | 1 << item.value())
}

fn has(bits: u8, bit: usize) -> bool {
    bits >> bit & 1 == 1
}

fn text(bits: u8, names: &[&str]) -> String {
    let present = (0..names.len()).filter(|&bit| has(bits, bit));
    present.map(|bit| names[bit]).collect::<Vec<_>>().join(", ")
}
