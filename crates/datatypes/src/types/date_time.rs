//! `DateTime`. Local time is UTC, as on Roblox's servers, so no run depends on its machine.

use std::ops::RangeInclusive;

use chrono::{Datelike, NaiveDate, NaiveDateTime, Timelike};

use super::date_format;
use crate::binding::{Args, Builder, Datatype, Fault, Outcome, Record};

/// The years 1400 to 9999.
const MILLIS: RangeInclusive<f64> = -17_987_443_200_000.0..=253_402_300_799_999.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct DateTime(NaiveDateTime);

impl Datatype for DateTime {
    const NAME: &'static str = "DateTime";

    fn define(time: &mut Builder<Self>) {
        time.function("now", |args| {
            from_millis((args.stack.environment().unix_millis)() as f64)
        });
        time.function("fromUnixTimestamp", |args| {
            from_millis(args.next::<f64>()?.floor() * 1000.0)
        });
        time.function("fromUnixTimestampMillis", |args| from_millis(args.next()?));
        time.function("fromIsoDate", |args| Ok(from_iso(&args.next::<String>()?)));
        time.field("UnixTimestamp", |this| this.0.and_utc().timestamp());
        time.field("UnixTimestampMillis", Self::millis);
        time.method("ToIsoDate", |this, _| {
            Ok(this.0.format("%Y-%m-%dT%H:%M:%SZ").to_string())
        });
        for (from, to, format) in [
            (
                "fromUniversalTime",
                "ToUniversalTime",
                "FormatUniversalTime",
            ),
            ("fromLocalTime", "ToLocalTime", "FormatLocalTime"),
        ] {
            time.function(from, from_units);
            time.method(to, |this, _| Ok(this.units()));
            time.method(format, move |this, args| {
                let (pattern, locale): (String, String) = (args.next()?, args.next()?);
                match locale.to_lowercase().as_str() {
                    "en-us" | "en" => Ok(date_format::english(this.0, &pattern)),
                    _ => Err(Fault::NotSimulated(format!(
                        "DateTime:{format} for \"{locale}\""
                    ))),
                }
            });
        }
        time.comparable();
        time.text(|this| this.millis().to_string());
    }
}

impl DateTime {
    fn millis(self) -> i64 {
        self.0.and_utc().timestamp_millis()
    }

    fn units(self) -> Record<u32, 7> {
        let Self(time) = self;
        Record([
            (c"Year", time.year().unsigned_abs()),
            (c"Month", time.month()),
            (c"Day", time.day()),
            (c"Hour", time.hour()),
            (c"Minute", time.minute()),
            (c"Second", time.second()),
            (c"Millisecond", time.and_utc().timestamp_subsec_millis()),
        ])
    }
}

fn from_millis(millis: f64) -> Outcome<DateTime> {
    let millis = Some(millis.floor()).filter(|millis| MILLIS.contains(millis));
    let time = millis.and_then(|millis| chrono::DateTime::from_timestamp_millis(millis as i64));
    time.map(|time| DateTime(time.naive_utc()))
        .ok_or_else(|| Fault::message("DateTime must be between the years 1400 and 9999"))
}

/// The date must exist. The time of day may overflow into other days.
fn from_units(args: &mut Args) -> Outcome<DateTime> {
    let mut unit = |default: f64| args.or(default).map(f64::floor);
    let (year, month, day) = (unit(1970.0)?, unit(1.0)?, unit(1.0)?);
    let date = NaiveDate::from_ymd_opt(year as i32, month as u32, day as u32)
        .ok_or_else(|| Fault::Message(format!("{year}-{month}-{day} is not a valid date")))?;
    let mut millis = DateTime(date.into()).millis() as f64;
    for length in [3_600_000.0, 60_000.0, 1000.0, 1.0] {
        millis += unit(0.0)? * length;
    }
    from_millis(millis)
}

fn from_iso(text: &str) -> Option<DateTime> {
    let zoned = chrono::DateTime::parse_from_rfc3339(text).map(|time| time.naive_utc());
    let time = zoned.or_else(|_| text.parse()).ok()?;
    from_millis(DateTime(time).millis() as f64).ok()
}
