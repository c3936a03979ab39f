//! `DockWidgetPluginGuiInfo`.

use crate::EnumItem;
use crate::binding::{Builder, Datatype};

const SIZES: [&str; 4] = ["FloatingXSize", "FloatingYSize", "MinWidth", "MinHeight"];

#[derive(Clone)]
pub(crate) struct DockWidgetInfo {
    dock_state: EnumItem,
    enabled: bool,
    overrides_restore: bool,
    sizes: [i32; SIZES.len()],
}

impl Datatype for DockWidgetInfo {
    const NAME: &'static str = "DockWidgetPluginGuiInfo";

    fn define(info: &mut Builder<Self>) {
        info.function("new", |args| {
            Ok(Self {
                dock_state: args.item_or("InitialDockState", "Right")?,
                enabled: args.or(false)?,
                overrides_restore: args.or(false)?,
                sizes: [args.or(0)?, args.or(0)?, args.or(0)?, args.or(0)?],
            })
        });
        info.field("InitialDockState", |this| this.dock_state);
        info.field("InitialEnabled", |this| this.enabled);
        info.field("InitialEnabledShouldOverrideRestore", |this| {
            this.overrides_restore
        });
        for (position, name) in SIZES.into_iter().enumerate() {
            info.field(name, move |this| this.sizes[position]);
        }
    }
}
