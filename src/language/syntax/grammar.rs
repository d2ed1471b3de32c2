//! What a language supplies so that its sources can be read, instrumented and edited.

use tree_sitter::Node;

use super::choice::{Choice, Form};
use super::code::{Code, Dialect};
use super::hooks::Tracing;
use super::vocabulary::Words;
use super::wrap::Wrap;

pub struct Grammar {
    pub dialect: Dialect,
    pub coverage: CoverageRuntime,
    pub tracing: Option<Tracing>,
    pub idioms: Idioms,
}

/// The code that instrumentation adds to a source.
pub struct CoverageRuntime {
    /// The name of the function that adds one to a counter.
    pub hit: &'static str,
    /// What goes around a number to record it and pass it on, with `#` for its slot.
    pub operand: Option<(&'static str, &'static str)>,
    /// Writes the call that logs a value beside some terms, and may put another in its place.
    pub angel: Option<fn(value: &str, terms: &[String]) -> String>,
    /// Puts the definitions of those into the source.
    pub install: fn(&Code<'_>, RuntimeSettings) -> Wrap,
    /// What else a node needs, such as printing the counts where the program ends.
    pub adapt: fn(&Code<'_>, Node<'_>, RuntimeSettings) -> Option<Wrap>,
}

#[derive(Debug, Clone, Copy)]
pub struct RuntimeSettings {
    pub counters: usize,
    /// The places at which operands are recorded. Each has two slots.
    pub watched: usize,
    /// The program stops once its counters add up to this.
    pub budget: u64,
    /// Whether it reads the number of an edit, and another budget, from the switch file.
    pub switched: bool,
}

/// What edits need to know of a language.
pub struct Idioms {
    /// The expressions and statements that it can build. `fix/edits/rules.rs` has the notation.
    pub rules: &'static str,
    /// What to write for a node that opens a file by name, so that a standard stream is used.
    pub redirect: fn(&Code<'_>, Node<'_>) -> Option<String>,
    pub switching: Switching,
    /// Where the compiler infers types from use, so that an edit can change them far away.
    pub inference: Option<Inference>,
}

pub struct Inference {
    /// What a build of many edits adds, so that none of them decides the type of a variable.
    pub type_pins: fn(&Code<'_>) -> Vec<Wrap>,
    /// Calls that change the type of the expression that they are added to.
    pub retyping_calls: Words,
}

/// How one build holds many edits.
pub enum Switching {
    /// Each edit is a branch beside the code that it changes, if that has one of these forms.
    Branches(fn(&Choice<'_>) -> (String, String), &'static [Form]),
    /// The build only loads the edited text from the switch file.
    /// The string is the part of the coverage runtime that the loader holds, so that each edited
    /// text need not compile it again.
    Loader(fn(&Code<'_>) -> String, &'static str),
}
