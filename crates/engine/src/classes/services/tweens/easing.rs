//! The curves of `Enum.EasingStyle`, and the values between two of a tweenable type.

use std::f64::consts::{FRAC_PI_2, TAU};

use conductor_datatypes::EnumItem;
use rbx_types::{Color3, Rect, UDim, UDim2, Variant, Vector2, Vector2int16};

use crate::instance::Stored;

/// The usual constants of Robert Penner's curves.
const OVERSHOOT: f64 = 1.70158;
const PERIOD: f64 = 0.3;

pub fn ease(alpha: f64, style: EnumItem, direction: EnumItem) -> f64 {
    let curve = |alpha| ease_in(alpha, style.name());
    match (alpha.clamp(0.0, 1.0), direction.name()) {
        (end @ (0.0 | 1.0), _) => end,
        (alpha, "In") => curve(alpha),
        (alpha, "Out") => 1.0 - curve(1.0 - alpha),
        (alpha @ ..0.5, _) => curve(2.0 * alpha) / 2.0,
        (alpha, _) => 1.0 - curve(2.0 - 2.0 * alpha) / 2.0,
    }
}

fn ease_in(t: f64, style: &str) -> f64 {
    let growth = (10.0 * (t - 1.0)).exp2();
    match style {
        "Sine" => 1.0 - (t * FRAC_PI_2).cos(),
        "Back" => t * t * ((OVERSHOOT + 1.0) * t - OVERSHOOT),
        "Quad" => t.powi(2),
        "Cubic" => t.powi(3),
        "Quart" => t.powi(4),
        "Quint" => t.powi(5),
        "Bounce" => 1.0 - bounce(1.0 - t),
        "Elastic" => -growth * ((t - 1.0 - PERIOD / 4.0) * TAU / PERIOD).sin(),
        "Exponential" => growth,
        "Circular" => 1.0 - (1.0 - t * t).sqrt(),
        _ => t,
    }
}

/// Four arcs, each a quarter as deep as the last.
fn bounce(t: f64) -> f64 {
    let (middle, depth) = match t * 2.75 {
        ..1.0 => (0.0, 1.0),
        ..2.0 => (1.5, 0.25),
        ..2.5 => (2.25, 0.0625),
        _ => (2.625, 0.015625),
    };
    (t * 2.75 - middle).powi(2) + 1.0 - depth
}

/// `None` for a type that cannot be tweened. A boolean or an enum changes halfway.
pub fn between(from: &Stored, to: &Stored, alpha: f64) -> Option<Stored> {
    let mix = |a: f64, b: f64| a + (b - a) * alpha;
    let single = |a: f32, b: f32| mix(a.into(), b.into()) as f32;
    let short = |a: i16, b: i16| mix(a.into(), b.into()) as i16;
    let udim = |a: UDim, b: UDim| {
        UDim::new(
            single(a.scale, b.scale),
            mix(a.offset.into(), b.offset.into()) as i32,
        )
    };
    let vector = |a: Vector2, b: Vector2| Vector2::new(single(a.x, b.x), single(a.y, b.y));
    let (Stored::Data(a), Stored::Data(b)) = (from, to) else {
        return None;
    };
    Some(Stored::Data(match (a, b) {
        (Variant::Bool(_) | Variant::Enum(_), _) => if alpha < 0.5 { a } else { b }.clone(),
        (Variant::Float64(a), Variant::Float64(b)) => mix(*a, *b).into(),
        (Variant::CFrame(_), _) => {
            return Some(from.cframe().lerp(to.cframe(), alpha as f32).into());
        }
        (Variant::Vector3(_), _) => {
            return Some(from.vector().lerp(to.vector(), alpha as f32).into());
        }
        (Variant::Vector2(a), Variant::Vector2(b)) => vector(*a, *b).into(),
        (Variant::Vector2int16(a), Variant::Vector2int16(b)) => {
            Vector2int16::new(short(a.x, b.x), short(a.y, b.y)).into()
        }
        (Variant::Color3(a), Variant::Color3(b)) => {
            Color3::new(single(a.r, b.r), single(a.g, b.g), single(a.b, b.b)).into()
        }
        (Variant::UDim(a), Variant::UDim(b)) => udim(*a, *b).into(),
        (Variant::UDim2(a), Variant::UDim2(b)) => UDim2::new(udim(a.x, b.x), udim(a.y, b.y)).into(),
        (Variant::Rect(a), Variant::Rect(b)) => {
            Rect::new(vector(a.min, b.min), vector(a.max, b.max)).into()
        }
        _ => return None,
    }))
}
