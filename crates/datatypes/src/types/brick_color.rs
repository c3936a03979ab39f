//! `BrickColor`. The colours and their names are `rbx_types`' table.

use std::sync::LazyLock;

use glam::Vec3;
use rbx_types::{BrickColor, Color3};

use super::color3::{channels, from_channels, three_numbers};
use super::random::Random;
use crate::binding::{Args, Builder, Datatype, Fault, Kind, Outcome};

/// The numbers of the colours in Studio's picker, from Roblox's reference.
const PALETTE: [u16; 128] = [
    141, 301, 107, 26, 1012, 303, 1011, 304, 28, 1018, 302, 305, 306, 307, 308, 1021, 309, 310,
    1019, 135, 102, 23, 1010, 312, 313, 37, 1022, 1020, 1027, 311, 315, 1023, 1031, 316, 151, 317,
    318, 319, 1024, 314, 1013, 1006, 321, 322, 104, 1008, 119, 323, 324, 325, 320, 11, 1026, 1016,
    1032, 1015, 327, 1005, 1009, 29, 328, 1028, 208, 45, 329, 330, 331, 1004, 21, 332, 333, 24,
    334, 226, 1029, 335, 336, 342, 343, 338, 1007, 339, 133, 106, 340, 341, 1001, 1, 9, 1025, 337,
    344, 345, 1014, 105, 346, 347, 348, 349, 1030, 125, 101, 350, 192, 351, 352, 353, 354, 1002, 5,
    18, 217, 355, 356, 153, 357, 358, 359, 360, 38, 361, 362, 199, 194, 363, 364, 365, 1003,
];
const HIGHEST_NUMBER: u16 = 1032;
const DEFAULT: BrickColor = BrickColor::MediumStoneGrey;
/// The reference's name for the colour that `rbx_types` calls "Dirt brown". Both find it.
const MEDIUM_BROWN: &str = "Medium brown";

impl Datatype for BrickColor {
    const NAME: &'static str = "BrickColor";

    fn define(brick: &mut Builder<Self>) {
        for name in ["new", "New"] {
            brick.function(name, new);
        }
        for name in ["random", "Random"] {
            brick.function(name, |args| {
                from_palette(Random::unseeded(args).integer(0, 127))
            });
        }
        brick.function("palette", |args| from_palette(args.next()?));
        for (name, color) in [
            ("Black", Self::Black),
            ("Blue", Self::BrightBlue),
            ("DarkGray", Self::DarkStoneGrey),
            ("Gray", DEFAULT),
            ("Green", Self::DarkGreen),
            ("Red", Self::BrightRed),
            ("White", Self::White),
            ("Yellow", Self::BrightYellow),
        ] {
            brick.function(name, move |_| Ok(color));
        }
        brick.field("Name", name);
        brick.field("Number", |this| this as u16);
        brick.field("Color", color);
        brick.field("r", |this| color(this).r);
        brick.field("g", |this| color(this).g);
        brick.field("b", |this| color(this).b);
        brick.comparable();
        brick.text(name);
    }
}

/// The colour with the least total difference over the three channels.
pub fn nearest_brick_color(target: Color3) -> BrickColor {
    static ALL: LazyLock<Vec<(BrickColor, Vec3)>> = LazyLock::new(|| {
        let all = (0..=HIGHEST_NUMBER).filter_map(BrickColor::from_number);
        all.map(|brick| (brick, channels(color(brick)))).collect()
    });
    let distances =
        (ALL.iter()).map(|&(brick, rgb)| (brick, (rgb - channels(target)).abs().element_sum()));
    distances
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map_or(DEFAULT, |(brick, _)| brick)
}

fn name(brick: BrickColor) -> String {
    match brick {
        BrickColor::DirtBrown => MEDIUM_BROWN.into(),
        _ => brick.to_string(),
    }
}

fn color(brick: BrickColor) -> Color3 {
    brick.to_color3uint8().into()
}

fn new(args: &mut Args) -> Outcome<BrickColor> {
    Ok(match args.next_kind() {
        Kind::Number if args.remaining() >= 3 => {
            nearest_brick_color(from_channels(three_numbers(args)))
        }
        Kind::Number => {
            let number = u16::try_from(args.next::<i64>()?).ok();
            number.and_then(BrickColor::from_number).unwrap_or(DEFAULT)
        }
        Kind::String => match args.next::<String>()?.as_str() {
            MEDIUM_BROWN => BrickColor::DirtBrown,
            name => BrickColor::from_name(name).unwrap_or(DEFAULT),
        },
        Kind::Nil if args.remaining() == 0 => DEFAULT,
        _ => nearest_brick_color(args.next()?),
    })
}

fn from_palette(index: i64) -> Outcome<BrickColor> {
    let number = usize::try_from(index)
        .ok()
        .and_then(|index| PALETTE.get(index));
    (number.copied().and_then(BrickColor::from_number))
        .ok_or_else(|| Fault::Message(format!("palette index out of bounds ({index})")))
}
