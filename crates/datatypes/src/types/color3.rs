//! `Color3`.

use glam::Vec3;
use rbx_types::{Color3, Color3uint8};

use crate::binding::{Args, Builder, Datatype, Each, Fault};
use crate::digits;

impl Datatype for Color3 {
    const NAME: &'static str = "Color3";

    fn define(color: &mut Builder<Self>) {
        color.function("new", |args| Ok(from_channels(three_numbers(args))));
        color.function("fromRGB", |args| {
            Ok(from_channels(three_numbers(args) / 255.0))
        });
        color.function("fromHSV", |args| {
            Ok(from_hsv(args.next()?, args.next()?, args.next()?))
        });
        color.function("fromHex", |args| {
            from_hex(&args.next::<String>()?)
                .ok_or_else(|| Fault::message("Unable to convert characters to hex value"))
        });
        color.function("toHSV", |args| Ok(Each(to_hsv(args.next()?))));
        color.field("R", |this| this.r);
        color.field("G", |this| this.g);
        color.field("B", |this| this.b);
        color.method("ToHSV", |this, _| Ok(Each(to_hsv(this))));
        color.method("ToHex", |this, _| {
            let Color3uint8 { r, g, b } = this.into();
            Ok(format!("{r:02x}{g:02x}{b:02x}"))
        });
        color.method("Lerp", |this, args| {
            let (from, to) = (channels(this), channels(args.next()?));
            Ok(from_channels(from + (to - from) * args.next::<f32>()?))
        });
        color.aliases(&[("r", "R"), ("g", "G"), ("b", "B"), ("lerp", "Lerp")]);
        color.comparable();
        color.text(|this| digits::short(channels(this).to_array()));
    }
}

pub(super) fn three_numbers(args: &mut Args) -> Vec3 {
    Vec3::new(args.or_zero(), args.or_zero(), args.or_zero())
}

pub(super) fn channels(color: Color3) -> Vec3 {
    Vec3::new(color.r, color.g, color.b)
}

pub(super) fn from_channels(channels: Vec3) -> Color3 {
    Color3::new(channels.x, channels.y, channels.z)
}

fn from_hsv(hue: f32, saturation: f32, value: f32) -> Color3 {
    let channel = |offset: f32| {
        let sector = (offset + hue * 6.0).rem_euclid(6.0);
        value * (1.0 - saturation * sector.min(4.0 - sector).clamp(0.0, 1.0))
    };
    Color3::new(channel(5.0), channel(3.0), channel(1.0))
}

/// Roblox's reference gives pure red a hue of 1, not 0.
fn to_hsv(color: Color3) -> [f32; 3] {
    let Color3 { r, g, b } = color;
    let value = channels(color).max_element();
    let range = value - channels(color).min_element();
    if range == 0.0 || value == 0.0 {
        return [0.0, 0.0, value];
    }
    let sector = if value == r {
        (g - b) / range + if g > b { 0.0 } else { 6.0 }
    } else if value == g {
        (b - r) / range + 2.0
    } else {
        (r - g) / range + 4.0
    };
    [sector / 6.0, range / value, value]
}

fn from_hex(text: &str) -> Option<Color3> {
    let text = text.strip_prefix('#').unwrap_or(text);
    let digit = |digit: char| digit.to_digit(16).map(|digit| digit as u8);
    let [r, g, b] = match text.chars().map(digit).collect::<Option<Vec<_>>>()?[..] {
        [r, g, b] => [r * 17, g * 17, b * 17],
        [r1, r0, g1, g0, b1, b0] => [r1 * 16 + r0, g1 * 16 + g0, b1 * 16 + b0],
        _ => return None,
    };
    Some(Color3uint8::new(r, g, b).into())
}
