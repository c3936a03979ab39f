//! `PathWaypoint`.

use glam::Vec3;

use crate::EnumItem;
use crate::binding::{Builder, Datatype};

#[derive(Clone, PartialEq)]
pub(crate) struct PathWaypoint {
    position: Vec3,
    action: EnumItem,
    label: String,
}

impl Datatype for PathWaypoint {
    const NAME: &'static str = "PathWaypoint";

    fn define(waypoint: &mut Builder<Self>) {
        waypoint.function("new", |args| {
            Ok(Self {
                position: args.or(Vec3::ZERO)?,
                action: args.item_or("PathWaypointAction", "Walk")?,
                label: args.or(String::new())?,
            })
        });
        waypoint.field("Position", |this| this.position);
        waypoint.field("Action", |this| this.action);
        waypoint.field("Label", |this| this.label);
        waypoint.comparable();
    }
}
