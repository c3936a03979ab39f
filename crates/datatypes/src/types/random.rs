//! `Random`, on the generator that Luau's `math.random` uses: PCG32 (XSH RR).

use std::f64::consts::TAU;

use glam::DVec3;

use crate::binding::{Args, Builder, Datatype, Fault, Kind};

#[derive(Clone)]
pub(crate) struct Random {
    state: u64,
}

impl Datatype for Random {
    const NAME: &'static str = "Random";

    fn define(random: &mut Builder<Self>) {
        random.function("new", |args| {
            Ok(match args.or(None::<f64>)? {
                Some(seed) => Self::seeded(seed.floor() as i64 as u64),
                None => Self::unseeded(args),
            })
        });
        random.method("Clone", |this, _| Ok(this));
        random.method_mut("NextInteger", |this, args| {
            Ok(this.integer(args.next()?, args.next()?))
        });
        random.method_mut("NextNumber", |this, args| {
            let (min, max): (f64, f64) = match args.remaining() {
                0 => (0.0, 1.0),
                _ => (args.next()?, args.next()?),
            };
            Ok(min + (max - min) * this.fraction())
        });
        random.method_mut("NextUnitVector", |this, _| {
            // A sphere has the same area at every height, so a uniform height is fair.
            let height = this.fraction() * 2.0 - 1.0;
            let radius = (1.0 - height * height).sqrt();
            let (sine, cosine) = (this.fraction() * TAU).sin_cos();
            Ok(DVec3::new(radius * cosine, radius * sine, height).as_vec3())
        });
        random.method_mut("Shuffle", |this, args| {
            let (table, stack) = (args.table()?, args.stack);
            let is_hole = |position| table.item(position, |item| stack.kind(item) == Kind::Nil);
            if (1..=table.length()).any(is_hole) {
                return Err(Fault::message(
                    "Shuffle cannot take an array with nil holes",
                ));
            }
            for last in (2..=table.length()).rev() {
                table.swap(last, this.integer(1, last.into()) as i32);
            }
            Ok(())
        });
    }
}

impl Random {
    pub(super) fn unseeded(args: &Args) -> Self {
        Self::seeded((args.stack.environment().next_seed)())
    }

    fn seeded(seed: u64) -> Self {
        let mut random = Self { state: 0 };
        random.next_u32();
        random.state = random.state.wrapping_add(seed);
        random.next_u32();
        random
    }

    fn next_u32(&mut self) -> u32 {
        let old = self.state;
        self.state = old
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(105);
        ((((old >> 18) ^ old) >> 27) as u32).rotate_right((old >> 59) as u32)
    }

    fn next_u64(&mut self) -> u64 {
        u64::from(self.next_u32()) | u64::from(self.next_u32()) << 32
    }

    fn fraction(&mut self) -> f64 {
        self.next_u64() as f64 / 2f64.powi(64)
    }

    /// Between the two bounds, in either order, and including both.
    pub(super) fn integer(&mut self, a: i64, b: i64) -> i64 {
        let count = u128::from(a.abs_diff(b)) + 1;
        let offset = match count <= 1 << 32 {
            true => (count * u128::from(self.next_u32())) >> 32,
            false => (count * u128::from(self.next_u64())) >> 64,
        };
        a.min(b).wrapping_add(offset as i64)
    }
}
