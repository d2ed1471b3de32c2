//! An input format: one description that validates, generates and shrinks a problem's inputs.
//!
//! `docs/input-format.md` is the reference of the language.

mod brackets;
mod dimension;
mod error;
mod expression;
mod feasibility;
mod generate;
mod graph;
mod ids;
mod lexer;
mod parser;
mod profile;
mod reader;
pub mod reading_code;
mod recorder;
mod span;
mod syntax;
mod total;
mod values;

pub use self::dimension::Dimension;
pub use self::error::FormatError;
pub(super) use self::generate::{Extreme, LevelPlan, Levels};
pub(super) use self::profile::FieldRole;
use self::reader::ReadPurpose;
use self::reading_code::ReadStep;
use self::syntax::FormatSyntax;

use super::outline::Outline;

use crate::base::error::Flaw;
use crate::base::random::Random;

#[derive(Debug, Clone)]
pub struct Format {
    syntax: FormatSyntax,
    plan: LevelPlan,
}

impl Format {
    /// A flaw's place is in `text`.
    pub fn parse(text: &str) -> Result<Self, Flaw> {
        let syntax = parser::parse(text)?;
        feasibility::check(&syntax)?;
        let plan = LevelPlan::of(&syntax);
        Ok(Self { syntax, plan })
    }

    /// Checks an input, however it is spaced, and returns it in canonical layout.
    /// A flaw's place is in the input.
    pub fn read(&self, text: &str) -> Result<String, FormatError> {
        Ok(reader::read(&self.syntax, text, ReadPurpose::Validate)?.canonical)
    }

    /// A valid input in canonical layout: tiny at level 0, and as large as the format allows from
    /// [`Format::top_level`] on. A flaw's place is in the format, at what could not be satisfied.
    pub fn generate(&self, random: &mut Random, level: u32) -> Result<String, FormatError> {
        self.generate_at(random, &self.plan.levels(level, level), None)
    }

    pub(super) fn generate_at(
        &self,
        random: &mut Random,
        levels: &[u32],
        extreme: Option<Extreme>,
    ) -> Result<String, FormatError> {
        generate::input(&self.syntax, &self.plan, random, levels, extreme)
    }

    pub(super) fn plan(&self) -> &LevelPlan {
        &self.plan
    }

    /// How far an input goes towards each bound. All inputs give the same names, in one order.
    pub fn dimensions(&self, input: &str) -> Vec<Dimension> {
        let parsed = reader::read(&self.syntax, input, ReadPurpose::Validate);
        let largest = parsed.map_or(vec![None; self.syntax.fields], |parsed| parsed.largest);
        dimension::all(&self.plan.profiles, &largest)
    }

    /// The structure of a valid input in canonical layout. Any other text has an empty outline.
    pub(super) fn outline(&self, input: &str) -> Outline {
        let parsed = reader::read(&self.syntax, input, ReadPurpose::Outline).ok();
        let canonical = parsed.filter(|parsed| parsed.canonical == input);
        canonical.map(|parsed| parsed.outline).unwrap_or_default()
    }

    /// The valid input nearest to a draft in canonical layout, if there is one nearby.
    pub(super) fn mend(&self, draft: &str) -> Option<String> {
        Some(
            reader::read(&self.syntax, draft, ReadPurpose::Mend)
                .ok()?
                .canonical,
        )
    }

    /// The statements that read an input. No variable gets one of the `reserved` names. A flaw is
    /// a count that depends on a total other than the sum of an array.
    pub fn reading_code(&self, reserved: &[&str]) -> Result<Vec<ReadStep>, Flaw> {
        reading_code::steps(&self.syntax, &self.plan.profiles, reserved)
    }

    pub fn top_level(&self) -> u32 {
        self.plan.top_level
    }
}
