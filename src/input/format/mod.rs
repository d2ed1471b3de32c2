//! An input format: one description that validates, generates and shrinks a problem's inputs.
//!
//! `docs/input-format.md` is the reference of the language.

mod expression;
mod generate;
mod graph;
mod lexer;
mod parser;
mod reader;
mod recorder;
mod syntax;

use self::generate::Plan;
use self::syntax::Syntax;
use super::reduce::outline::Outline;
use super::reduce::shrinker::{self, Guide};
use crate::error::Flaw;
use crate::random::Random;
use crate::shrink::Search;
use crate::shrink::Stop;

#[derive(Debug, Clone)]
pub struct Format {
    syntax: Syntax,
    plan: Plan,
}

impl Format {
    /// A flaw's place is in `text`.
    pub fn parse(text: &str) -> Result<Self, Flaw> {
        let syntax = parser::parse(text)?;
        let plan = Plan::of(&syntax);
        Ok(Self { syntax, plan })
    }

    /// Checks an input, however it is spaced, and returns it in canonical layout.
    /// A flaw's place is in the input.
    pub fn read(&self, text: &str) -> Result<String, Flaw> {
        reader::read(&self.syntax, text)
    }

    /// A valid input in canonical layout: tiny at level 0, and as large as the format allows from
    /// [`Format::top_level`] on. A flaw's place is in the format, at what could not be satisfied.
    pub fn generate(&self, random: &mut Random, level: u32) -> Result<String, Flaw> {
        generate::input(&self.syntax, &self.plan, random, level)
    }

    pub fn top_level(&self) -> u32 {
        self.plan.top_level
    }

    /// Proposes smaller inputs, all of them valid, until none helps.
    pub fn shrink(&self, search: &mut Search<'_>) -> Result<(), Stop> {
        shrinker::run(search, &mut &self.syntax)
    }
}

impl Guide for &Syntax {
    fn outline(&self, input: &str) -> Outline {
        reader::outline(self, input)
    }

    fn admit(&mut self, draft: String) -> Result<Option<String>, Stop> {
        Ok(reader::mend(self, &draft))
    }
}
