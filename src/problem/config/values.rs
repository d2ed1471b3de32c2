//! Values that read the same in a flag and in harness.toml.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::str::FromStr;

use serde::Deserialize;

use crate::problem::{Comparison, Tolerance};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Seed {
    Fixed(u64),
    Random,
}

impl Seed {
    /// JavaScript, and so most readers of JSON, would round a larger number.
    const END: u64 = 1 << 53;

    pub fn draw(self) -> u64 {
        match self {
            Self::Fixed(seed) => seed,
            // Nine digits are plenty, and easy to type again.
            Self::Random => RandomState::new().hash_one(0) % 1_000_000_000,
        }
    }
}

impl Default for Seed {
    fn default() -> Self {
        Self::Fixed(0)
    }
}

impl FromStr for Seed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse() {
            Ok(seed @ ..Self::END) => Ok(Self::Fixed(seed)),
            _ if text == "random" => Ok(Self::Random),
            _ => Err(format!(
                "a seed is a whole number from 0 to 2^53 - 1, or `random`, not `{text}`"
            )),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Compare {
    /// The same words, whatever white space is between them
    Tokens,
    /// The same lines, whatever blanks are at their ends
    Lines,
    /// The same bytes
    Exact,
    /// The same words, with numbers equal within --tolerance
    Float,
}

/// The error that the user allows in a number.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct StatedTolerance {
    error: Tolerance,
    /// Otherwise it is absolute or relative, and either suffices.
    is_absolute: bool,
}

impl StatedTolerance {
    const ABSOLUTE: &str = "abs:";

    /// None for a relative error that almost any number would meet.
    pub fn new(error: f64, is_absolute: bool) -> Option<Self> {
        (is_absolute || error < 1.0).then_some(Self {
            error: Tolerance(error),
            is_absolute,
        })
    }

    pub fn applied_to(self, comparison: Comparison) -> Comparison {
        Comparison {
            absolute_error: Some(self.error),
            relative_error: (!self.is_absolute).then_some(self.error),
            ..comparison
        }
    }
}

impl FromStr for StatedTolerance {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let absolute = text.strip_prefix(Self::ABSOLUTE);
        let error: Tolerance = absolute.unwrap_or(text).parse()?;
        if error.0 >= 1.0 && absolute.is_none() {
            return Err(format!(
                "a relative error of {text} would let almost any number pass. Six places are 1e-6; for an absolute error of {text}, write {}{text}",
                Self::ABSOLUTE
            ));
        }
        let is_absolute = absolute.is_some();
        Ok(Self { error, is_absolute })
    }
}

impl fmt::Display for StatedTolerance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.is_absolute { Self::ABSOLUTE } else { "" };
        write!(f, "{kind}{}", self.error)
    }
}

/// The name of a file in a program's own folder.
#[derive(Debug, Clone)]
pub struct LocalName(pub std::path::PathBuf);

impl FromStr for LocalName {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let is_file = crate::base::files::is_local_name(name.as_ref()) && !name.ends_with('/');
        is_file.then(|| Self(name.into())).ok_or_else(|| {
            "a relative name with no `..` is needed, such as input.txt or src/input.txt".to_owned()
        })
    }
}
