//! The two ways in which Roblox meters requests.

use std::collections::VecDeque;

const MINUTE: f64 = 60.0;

/// Unused budget adds up for this many minutes, as on the live servers that were recorded.
const MINUTES_SAVED: f64 = 3.0;

/// A budget that refills steadily.
pub struct Bucket {
    pub level: f64,
    filled_at: f64,
}

impl Bucket {
    pub fn new(level: f64, now: f64) -> Self {
        let filled_at = now;
        Self { level, filled_at }
    }

    /// A start-up burst above the usual ceiling is kept until it is spent.
    pub fn refill(&mut self, per_minute: f64, now: f64) {
        let earned = per_minute * (now - self.filled_at) / MINUTE;
        let ceiling = self.level.max(per_minute * MINUTES_SAVED);
        *self = Self::new((self.level + earned).min(ceiling), now);
    }
}

/// What was used in the last minute.
#[derive(Default)]
pub struct Window {
    uses: VecDeque<(f64, usize)>,
    total: usize,
}

impl Window {
    /// Counts `amount`, unless that would pass the limit.
    pub fn admit(&mut self, amount: usize, limit: usize, now: f64) -> bool {
        while let Some((_, old)) = self.uses.pop_front_if(|it| it.0 <= now - MINUTE) {
            self.total -= old;
        }
        let fits = self.total + amount <= limit;
        if fits {
            self.uses.push_back((now, amount));
            self.total += amount;
        }
        fits
    }
}
