//! `Region3`.

use glam::Vec3;
use rbx_types::Region3;

use crate::binding::{Builder, Datatype, Fault};
use crate::variant::{from_stored, to_stored};
use crate::{CFrame, digits};

impl Datatype for Region3 {
    const NAME: &'static str = "Region3";

    fn define(region: &mut Builder<Self>) {
        region.function("new", |args| {
            let mut corner = || args.or(Vec3::ZERO).map(to_stored);
            Ok(Self::new(corner()?, corner()?))
        });
        region.field("CFrame", centre);
        region.field("Size", size);
        region.method("ExpandToGrid", |this, args| {
            let cell: f32 = args.next()?;
            if cell <= 0.0 || cell.is_nan() {
                return Err(Fault::message("Resolution has to be a positive number"));
            }
            let min = (from_stored(this.min) / cell).floor() * cell;
            let max = (from_stored(this.max) / cell).ceil() * cell;
            Ok(Self::new(to_stored(min), to_stored(max)))
        });
        region.comparable();
        region.text(|this| {
            let centre = digits::exact(centre(this).components());
            format!("{centre}; {}", digits::exact(size(this).to_array()))
        });
    }
}

fn centre(region: Region3) -> CFrame {
    CFrame::at(from_stored(region.min).midpoint(from_stored(region.max)))
}

fn size(region: Region3) -> Vec3 {
    from_stored(region.max) - from_stored(region.min)
}
