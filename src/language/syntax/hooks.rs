//! What a language supplies so that a run can be traced. `language/trace/record.rs` has the
//! records that its runtime prints.

use tree_sitter::Node;

use super::code::Code;
use super::variables::Variable;
use super::wrap::Wrap;

pub enum Tracing {
    /// Calls are put between its statements.
    Hooks(Hooks),
    /// It traces itself. This writes the program that runs the source so, for so many steps.
    Loader(fn(&Code<'_>, u32) -> String),
}

pub struct Hooks {
    /// Puts the runtime into the source. It ends the program after so many steps.
    pub install: fn(&Code<'_>, u32) -> Wrap,
    /// Declares the variable `#`, and gives it the number of a new call.
    pub enter: &'static str,
    /// The name of the function that prints a step: its kind, its line and its call.
    pub step: &'static str,
    /// Writes the statement that prints a value. None for one that cannot be shown.
    pub show: fn(&Displayed<'_>) -> Option<String>,
    /// Teaches the runtime a type that this node defines.
    pub describe: fn(&Code<'_>, Node<'_>) -> Option<Wrap>,
    /// A statement may give away what it only reads, so only what it writes is shown.
    pub moves_values: bool,
    /// Its runtime cannot look into every value, so a part that is assigned is shown by itself.
    pub shows_parts: fn(&Variable<'_>) -> bool,
}

pub struct Displayed<'a> {
    /// As the record has it.
    pub label: &'a str,
    pub expression: &'a str,
    /// None for a part of a variable.
    pub variable: Option<&'a Variable<'a>>,
}
