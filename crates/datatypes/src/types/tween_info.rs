//! `TweenInfo`.

use crate::binding::{Builder, Datatype};
use crate::{EnumItem, digits};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TweenInfo {
    pub time: f32,
    pub easing_style: EnumItem,
    pub easing_direction: EnumItem,
    /// Negative for no end.
    pub repeat_count: i32,
    pub reverses: bool,
    pub delay_time: f32,
}

impl Datatype for TweenInfo {
    const NAME: &'static str = "TweenInfo";

    fn define(info: &mut Builder<Self>) {
        info.function("new", |args| {
            Ok(Self {
                time: args.or(1.0)?,
                easing_style: args.item_or("EasingStyle", "Quad")?,
                easing_direction: args.item_or("EasingDirection", "Out")?,
                repeat_count: args.or(0)?,
                reverses: args.or(false)?,
                delay_time: args.or(0.0)?,
            })
        });
        info.field("Time", |this| this.time);
        info.field("EasingStyle", |this| this.easing_style);
        info.field("EasingDirection", |this| this.easing_direction);
        info.field("RepeatCount", |this| this.repeat_count);
        info.field("Reverses", |this| this.reverses);
        info.field("DelayTime", |this| this.delay_time);
        info.comparable();
        info.text(|this| {
            format!(
                "Time:{} DelayTime:{} RepeatCount:{} Reverses:{} EasingDirection:{} EasingStyle:{}",
                digits::short([this.time]),
                digits::short([this.delay_time]),
                this.repeat_count,
                if this.reverses { "True" } else { "False" },
                this.easing_direction.name(),
                this.easing_style.name(),
            )
        });
    }
}
