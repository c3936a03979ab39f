//! One frame: RunService's events and the timers, in Roblox's order.

use mlua::Value;

use crate::{Engine, Phase, Side, classes::run_service, clock::FRAMES_PER_SECOND};

enum Step {
    Timers(Phase),
    /// An event of RunService.
    Event(&'static str),
    RenderBindings,
}

/// A server never has handlers for the steps that render.
const FRAME: [Step; 12] = [
    Step::Timers(Phase::LegacyWaits),
    Step::Timers(Phase::Network),
    Step::Event("PreAnimation"),
    Step::Event("Stepped"),
    Step::Event("PreSimulation"),
    Step::Event("PostSimulation"),
    Step::Timers(Phase::TaskWaits),
    Step::Event("Heartbeat"),
    Step::RenderBindings,
    Step::Event("RenderStepped"),
    Step::Event("PreRender"),
    Step::Timers(Phase::EndOfFrame),
];

const FRAME_TIME: Value = Value::Number(1.0 / FRAMES_PER_SECOND);

impl Engine {
    /// Frames in which nothing listens and nothing is due are skipped, so waiting costs nothing.
    pub(crate) fn next_busy_frame(&self) -> Option<u64> {
        let is_heard = |step: &Step| match step {
            Step::Timers(_) => false,
            Step::Event(name) => self.heard_event(self.run_service(), name).is_some(),
            Step::RenderBindings => self.side == Side::Client && run_service::has_bindings(self),
        };
        match FRAME.iter().any(is_heard) {
            _ if self.is_stopped() => None,
            true => Some(self.clock.frame() + 1),
            false => self.scheduler.next_timer(),
        }
    }

    pub(crate) fn run_frame(&self) {
        for step in &FRAME {
            match *step {
                Step::Timers(phase) => self.run_timers(phase),
                Step::Event(name) => self.resumption_point(|| {
                    self.fire_event(self.run_service(), name, || match name {
                        "Stepped" => vec![Value::Number(self.clock.elapsed()), FRAME_TIME],
                        _ => vec![FRAME_TIME],
                    });
                }),
                Step::RenderBindings if self.side == Side::Client => {
                    self.resumption_point(|| run_service::run_bindings(self, &[FRAME_TIME]));
                }
                Step::RenderBindings => {}
            }
        }
    }
}
