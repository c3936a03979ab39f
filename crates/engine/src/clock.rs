//! The one source of time in a world. It moves only when the world steps.

use std::cell::Cell;

pub const FRAMES_PER_SECOND: f64 = 60.0;

/// 2026-01-01 00:00:00 UTC.
const START: f64 = 1_767_225_600.0;

/// Roblox's fine clocks never give one value twice, and libraries order their changes by that.
const COST_OF_A_READING: f64 = 1e-9;

/// A script that reads a fine clock this often in one frame is waiting for it to move.
const CHEAP_READINGS: u32 = 1_000;
const COST_OF_A_SPIN: f64 = 1e-6;

pub struct Clock {
    frame: Cell<u64>,
    /// The Unix time at frame 0.
    start: Cell<f64>,
    readings: Cell<u32>,
    /// Seconds spent inside frames, reading a fine clock.
    busy: Cell<f64>,
}

impl Clock {
    pub(crate) fn new() -> Self {
        Self {
            frame: Cell::new(0),
            start: Cell::new(START),
            readings: Cell::new(0),
            busy: Cell::new(0.0),
        }
    }

    pub fn frame(&self) -> u64 {
        self.frame.get()
    }

    /// Seconds since the world began.
    pub fn elapsed(&self) -> f64 {
        self.frame() as f64 / FRAMES_PER_SECOND
    }

    pub fn unix_time(&self) -> f64 {
        self.start.get() + self.elapsed()
    }

    /// Changes the date. No waiting thread wakes for it.
    pub fn set_unix_time(&self, seconds: f64) {
        self.start.set(seconds - self.elapsed());
    }

    /// `time` as a fine clock shows it, which is later at each reading.
    pub(crate) fn finely(&self, time: f64) -> f64 {
        let readings = self.readings.replace(self.readings.get().saturating_add(1));
        let cost = if readings < CHEAP_READINGS {
            COST_OF_A_READING
        } else {
            COST_OF_A_SPIN
        };
        self.busy
            .set(self.busy.get() + cost.max(2.0 * time * f64::EPSILON));
        time + self.busy.get()
    }

    pub(crate) fn move_to(&self, frame: u64) {
        self.frame.set(frame);
        self.readings.set(0);
    }
}
