//! Times, as `[days.]hours:minutes:seconds[.fraction]`.

use silverpoint_scene::Repeat;

use super::literal::{Advice, Literal};

const SECONDS_PER_DAY: f64 = 86_400.0;

/// A span of seconds.
pub(crate) struct Time(pub(crate) f64);

fn seconds(text: &str) -> Option<f64> {
    let part = |digits: &str| {
        let is_plain = digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        digits.parse::<f64>().ok().filter(|_| is_plain)
    };
    let (first, minutes, seconds) = match text.split(':').map(str::trim).collect::<Vec<_>>()[..] {
        [days] if !days.contains('.') => return Some(part(days)? * SECONDS_PER_DAY),
        [first, minutes] => (first, minutes, "0"),
        [first, minutes, seconds] => (first, minutes, seconds),
        _ => return None,
    };
    let (days, hours) = first.split_once('.').unwrap_or(("0", first));
    Some(part(days)? * SECONDS_PER_DAY + part(hours)? * 3600.0 + part(minutes)? * 60.0 + part(seconds)?)
}

impl Literal for Time {
    fn parse(text: &str) -> Result<Self, Advice> {
        let signed = text.strip_prefix('-').map_or_else(|| seconds(text), |rest| Some(-seconds(rest)?));
        let advice = || "write a time as hours:minutes:seconds, such as 0:0:1.5".to_owned();
        signed.filter(|seconds| seconds.is_finite()).map(Self).ok_or_else(advice)
    }

    fn spell(&self) -> String {
        let (sign, total) = (if self.0 < 0.0 { "-" } else { "" }, self.0.abs());
        let whole = |unit: f64| (total / unit).floor();
        let days = if total < SECONDS_PER_DAY { String::new() } else { format!("{}.", whole(SECONDS_PER_DAY)) };
        let split = format!("{days}{}:{}:{}", whole(3600.0) % 24.0, whole(60.0) % 60.0, total % 60.0);
        if seconds(&split) == Some(total) { format!("{sign}{split}") } else { format!("{sign}0:0:{total}") }
    }
}

/// The length of one pass of a timeline; `None` for the natural one.
pub(crate) struct Duration(pub(crate) Option<f64>);

impl Literal for Duration {
    fn parse(text: &str) -> Result<Self, Advice> {
        match text.to_ascii_lowercase().as_str() {
            "automatic" => Ok(Self(None)),
            "forever" => Ok(Self(Some(f64::INFINITY))),
            _ => Time::parse(text).map(|time| Self(Some(time.0))),
        }
    }

    fn spell(&self) -> String {
        match self.0 {
            None => "Automatic".to_owned(),
            Some(f64::INFINITY) => "Forever".to_owned(),
            Some(seconds) => Time(seconds).spell(),
        }
    }
}

impl Literal for Repeat {
    fn parse(text: &str) -> Result<Self, Advice> {
        let repeat = match text.strip_suffix(['x', 'X']) {
            Some(times) => f64::parse(times.trim_end()).map(Self::Times),
            None if text.eq_ignore_ascii_case("Forever") => Ok(Self::Forever),
            None => Time::parse(text).map(|time| Self::Seconds(time.0)),
        };
        repeat.map_err(|_| "write a count such as 3x, a time such as 0:0:5, or Forever".to_owned())
    }

    fn spell(&self) -> String {
        match *self {
            Self::Times(times) => times.spell() + "x",
            Self::Seconds(seconds) => Time(seconds).spell(),
            _ => "Forever".to_owned(),
        }
    }
}
