//! What a language supplies so that its sources can be read, instrumented and edited.

use tree_sitter::Node;

use super::choice::Choice;
use super::code::{Code, Dialect};
use super::replacement::Replacements;
use super::variables::Variable;
use super::vocabulary::Words;
use super::wrap::Wrap;

pub struct Grammar {
    pub dialect: Dialect,
    pub coverage: CoverageRuntime,
    pub idioms: Idioms,
}

/// The code that instrumentation adds to a source.
pub struct CoverageRuntime {
    /// The name of the function that adds one to a counter.
    pub hit: &'static str,
    /// Puts the definition of that function into the source.
    pub install: fn(&Code<'_>, RuntimeSettings) -> Wrap,
    /// Prints the counts at this node, in a language with no hook for the program's end.
    pub report_at: fn(&Code<'_>, Node<'_>) -> Option<Wrap>,
}

#[derive(Debug, Clone, Copy)]
pub struct RuntimeSettings {
    pub counters: usize,
    /// The program stops once its counters add up to this.
    pub budget: u64,
    /// Whether it reads the number of an edit, and another budget, from the switch file.
    pub switched: bool,
}

/// The edits that are particular to a language.
pub struct Idioms {
    pub propose: for<'a> fn(&mut Replacements<'a>, Node<'a>),
    /// The cast that makes an operand 64 bits wide.
    pub wide_cast: Option<&'static str>,
    /// Writes the statement that clears a variable.
    pub reset: Option<fn(&Variable<'_>) -> Option<String>>,
    /// Writes the statement that sorts a list.
    pub sorting: fn(&Variable<'_>) -> Option<String>,
    /// What to write for a node that opens a file by name, so that a standard stream is used.
    pub redirect: fn(&Code<'_>, Node<'_>) -> Option<String>,
    pub switching: Switching,
    /// Whether the compiler infers types from use, so that an edit can change them far away.
    pub infers_types: bool,
    /// Calls that change the type of the expression that they are added to.
    pub retyping_calls: Words,
}

/// How one build holds many edits.
pub enum Switching {
    /// Each edit is a branch beside the code that it changes.
    Branches(fn(&Choice<'_>) -> (String, String)),
    /// The build only loads the edited text from the switch file.
    Loader(fn(&Code<'_>) -> String),
}
