//! Amounts as people write and read them.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    serde::Serialize,
    serde::Deserialize,
)]
pub struct Bytes(pub u64);

impl Bytes {
    pub const fn kib(count: u64) -> Self {
        Self(count << 10)
    }

    pub const fn mib(count: u64) -> Self {
        Self(count << 20)
    }

    /// As a flag would take it, with nothing rounded away.
    pub fn exactly(self) -> String {
        if self.0.is_multiple_of(1 << 20) {
            format!("{}MiB", self.0 >> 20)
        } else {
            format!("{}B", self.0)
        }
    }
}

impl FromStr for Bytes {
    type Err = String;

    /// Statements write "512 MB" and mean 512 MiB, so every unit is a power of 1024.
    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let unit_start = text.find(char::is_alphabetic).unwrap_or(text.len());
        let (number, unit) = text.split_at(unit_start);
        let shift = match unit.to_ascii_lowercase().as_str() {
            "b" => Some(0),
            "k" | "kb" | "kib" => Some(10),
            "m" | "mb" | "mib" => Some(20),
            "g" | "gb" | "gib" => Some(30),
            _ => None,
        };
        let (Some(shift), Ok(number)) = (shift, number.trim().parse::<f64>()) else {
            return Err(format!(
                "`{text}` is not a size with a unit, such as 512MiB"
            ));
        };
        let bytes = number * (1u64 << shift) as f64;
        if !(1.0..=(1u64 << 40) as f64).contains(&bytes) {
            return Err(format!("`{text}` is not between 1 B and 1024 GiB"));
        }
        Ok(Self(bytes as u64))
    }
}

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (shift, unit) = [(30, "GiB"), (20, "MiB"), (10, "KiB")]
            .into_iter()
            .find(|(shift, _)| self.0 >> shift > 0)
            .unwrap_or((0, "B"));
        let amount = self.0 as f64 / (1u64 << shift) as f64;
        let decimals = usize::from(amount < 100.0 && amount.fract() != 0.0);
        f.pad(&format!("{amount:.decimals$} {unit}"))
    }
}

/// A positive duration with a unit: `1s`, `1.5s`, `250ms`, `2m`.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    const LONGEST: Duration = Duration::from_secs(30 * 24 * 3600);
    match humantime::parse_duration(text.trim()) {
        Ok(duration) if duration >= Duration::from_millis(1) && duration <= LONGEST => Ok(duration),
        Ok(_) => Err(format!("`{text}` is not between 1ms and 30 days")),
        Err(_) => Err(format!(
            "`{text}` is not a duration with a unit, such as 1s or 250ms"
        )),
    }
}

/// `0.4 ms`, `37 ms`, `1 s`, `1.25 s`.
pub fn show_millis(millis: f64) -> String {
    if millis < 9.95 {
        format!("{millis:.1} ms")
    } else if millis < 999.5 {
        format!("{millis:.0} ms")
    } else {
        format!("{} s", (millis / 10.0).round() / 100.0)
    }
}

pub fn millis(duration: Duration) -> f64 {
    duration.as_micros() as f64 / 1000.0
}

pub fn show_duration(duration: Duration) -> String {
    show_millis(millis(duration))
}

/// `1,024`
pub fn grouped(number: impl fmt::Display) -> String {
    let digits = number.to_string();
    let mut grouped = String::new();
    for (place, digit) in digits.chars().enumerate() {
        if grouped.ends_with(|last: char| last.is_ascii_digit())
            && (digits.len() - place).is_multiple_of(3)
        {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// `1 case`, `1,024 cases`.
pub fn counted(count: impl fmt::Display, noun: &str) -> String {
    let count = grouped(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_read_as_statements_write_them() {
        for text in ["512MiB", "512 MB", "512m", "0.5GiB", " 524288 kb "] {
            assert_eq!(text.parse(), Ok(Bytes::mib(512)), "{text}");
        }
        for text in ["512", "", "MiB", "-1MiB", "0B", "9999999GiB", "12 parsecs"] {
            assert!(text.parse::<Bytes>().is_err(), "{text}");
        }
    }

    #[test]
    fn durations_need_a_unit_and_a_sane_value() {
        assert_eq!(parse_duration("1.5s"), Ok(Duration::from_millis(1500)));
        for text in ["1", "0s", "-1s", "999years"] {
            assert!(parse_duration(text).is_err(), "{text}");
        }
    }

    #[test]
    fn amounts_are_shown_briefly() {
        assert_eq!(Bytes::mib(512).to_string(), "512 MiB");
        assert_eq!(Bytes::kib(1536).to_string(), "1.5 MiB");
        assert_eq!(show_millis(0.44), "0.4 ms");
        assert_eq!(show_millis(1000.0), "1 s");
        assert_eq!(show_millis(1254.0), "1.25 s");
        assert_eq!(counted(1, "case"), "1 case");
        assert_eq!(counted(1_234_567, "case"), "1,234,567 cases");
    }
}
