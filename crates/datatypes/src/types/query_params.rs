//! `RaycastParams` and `OverlapParams`.

use super::enum_item::known;
use crate::EnumItem;
use crate::binding::{Builder, Datatype, Instance, Kind, Userdata};

/// Which parts a query considers.
#[derive(Clone, PartialEq)]
struct Filter {
    exclude: Option<Vec<Instance>>,
    include: Option<Vec<Instance>>,
    descendants: Vec<Instance>,
    filter_type: EnumItem,
    collision_group: String,
    respect_can_collide: bool,
    brute_force: bool,
}

impl Default for Filter {
    fn default() -> Self {
        Self {
            exclude: None,
            include: None,
            descendants: Vec::new(),
            filter_type: known("RaycastFilterType", "Exclude"),
            collision_group: "Default".into(),
            respect_can_collide: false,
            brute_force: false,
        }
    }
}

fn filter_members<T: Userdata + Default + PartialEq>(
    params: &mut Builder<T>,
    filter: fn(&mut T) -> &mut Filter,
) {
    params.function("new", |_| Ok(T::default()));
    params.stored("ExcludeInstances", move |this| &mut filter(this).exclude);
    params.stored("IncludeInstances", move |this| &mut filter(this).include);
    params.stored("FilterDescendantsInstances", move |this| {
        &mut filter(this).descendants
    });
    params.stored_item("FilterType", move |this| &mut filter(this).filter_type);
    params.stored("CollisionGroup", move |this| {
        &mut filter(this).collision_group
    });
    params.stored("RespectCanCollide", move |this| {
        &mut filter(this).respect_can_collide
    });
    params.stored("BruteForceAllSlow", move |this| {
        &mut filter(this).brute_force
    });
    params.method_mut("AddToFilter", move |this, args| {
        let instances = match args.next_kind() {
            Kind::Table => args.next()?,
            _ => vec![args.next()?],
        };
        filter(this).descendants.extend(instances);
        Ok(())
    });
    params.comparable();
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct RaycastParams {
    filter: Filter,
    ignore_water: bool,
}

impl Datatype for RaycastParams {
    const NAME: &'static str = "RaycastParams";

    fn define(params: &mut Builder<Self>) {
        filter_members(params, |this| &mut this.filter);
        params.stored("IgnoreWater", |this| &mut this.ignore_water);
    }
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct OverlapParams {
    filter: Filter,
    max_parts: i32,
    tolerance: f32,
}

impl Datatype for OverlapParams {
    const NAME: &'static str = "OverlapParams";

    fn define(params: &mut Builder<Self>) {
        filter_members(params, |this| &mut this.filter);
        params.stored("MaxParts", |this| &mut this.max_parts);
        params.property(
            "Tolerance",
            |this| this.tolerance,
            |this, args| {
                this.tolerance = args.next::<f32>()?.clamp(0.0, 0.05);
                Ok(())
            },
        );
    }
}
