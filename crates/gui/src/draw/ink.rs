//! Colours, and the UIGradient that multiplies them.

use glam::{Vec2, Vec3, Vec4};
use rbx_types::Variant;
use tiny_skia::{Color, GradientStop, LinearGradient, Shader, SpreadMode, Transform};

use super::canvas::point;
use crate::{Bounds, Object};

pub struct Gradient {
    from: Vec2,
    to: Vec2,
    /// Each with its time. The last component is the opacity.
    stops: Vec<(f32, Vec4)>,
}

pub fn color(rgba: Vec4) -> Color {
    let [r, g, b, a] = rgba
        .to_array()
        .map(|it| crate::source::tame(it).clamp(0.0, 1.0));
    Color::from_rgba(r, g, b, a).unwrap_or(Color::BLACK)
}

pub fn ink(rgb: Vec3, opacity: f32, gradient: Option<&Gradient>) -> Shader<'static> {
    let rgba = rgb.extend(opacity);
    let shader = gradient.and_then(|it| {
        let stops =
            (it.stops.iter()).map(|(time, stop)| GradientStop::new(*time, color(*stop * rgba)));
        let (from, to) = (point(it.from), point(it.to));
        LinearGradient::new(
            from,
            to,
            stops.collect(),
            SpreadMode::Pad,
            Transform::identity(),
        )
    });
    shader.unwrap_or(Shader::SolidColor(color(rgba)))
}

pub fn gradient_in(object: Object) -> Option<Object> {
    (object.children()).find(|it| it.class() == "UIGradient" && it.flag("Enabled"))
}

impl Gradient {
    /// The one in `object`, laid over `bounds`.
    pub fn of(object: Object, bounds: Bounds) -> Option<Self> {
        let gradient = gradient_in(object)?;
        let (Variant::ColorSequence(colors), Variant::NumberSequence(transparencies)) =
            (gradient.get("Color")?, gradient.get("Transparency")?)
        else {
            return None;
        };
        let colors = colors.keypoints.iter();
        let colors: Vec<_> = colors
            .map(|it| (it.time, Vec3::new(it.color.r, it.color.g, it.color.b)))
            .collect();
        let opacities = transparencies.keypoints.iter();
        let opacities: Vec<_> = opacities
            .map(|it| (it.time, Vec3::splat(1.0 - it.value)))
            .collect();
        let mut times: Vec<_> = colors.iter().chain(&opacities).map(|it| it.0).collect();
        times.sort_by(f32::total_cmp);
        times.dedup();
        let stop = |time| {
            (
                time,
                sample(&colors, time).extend(sample(&opacities, time).x),
            )
        };

        // Its ends are where a line through the center meets the edges.
        let direction = Vec2::from_angle(gradient.number("Rotation").to_radians());
        let half = direction * (bounds.size() / 2.0 / direction.abs()).min_element();
        let center = bounds.center() + gradient.vector("Offset") * bounds.size();
        Some(Self {
            from: center - half,
            to: center + half,
            stops: times.into_iter().map(stop).collect(),
        })
    }
}

fn sample(keypoints: &[(f32, Vec3)], time: f32) -> Vec3 {
    let after = keypoints.partition_point(|it| it.0 <= time);
    match (keypoints[..after].last(), keypoints.get(after)) {
        (Some(a), Some(b)) => a.1.lerp(b.1, (time - a.0) / (b.0 - a.0)),
        (one, other) => one.or(other).map_or(Vec3::ONE, |it| it.1),
    }
}
