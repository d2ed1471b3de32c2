//! What differs between the languages: one table for each.

mod c;
mod java;
mod javascript;
mod python;
mod rust;

use tree_sitter::Node;

use super::code::Code;
use super::wrap::Wrap;
use crate::language::Syntax;

/// What a node of any grammar is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The root, where it holds statements that run.
    Script,
    Function,
    Block,
    If,
    /// A clause that ends in its body: `else`, `catch`.
    Else,
    Loop,
    Case,
    Return,
    Break,
    Continue,
    Other,
}

/// What a runtime is told.
#[derive(Debug, Clone, Copy)]
pub struct Settings {
    pub probes: usize,
    pub budget: u64,
    /// It reads the number of an edit, and another budget, from a file.
    pub switched: bool,
}

pub struct Dialect {
    pub grammar: fn() -> tree_sitter::Language,
    pub role: fn(kind: &str) -> Role,
    /// Overwrites uses of macros with code of the same length that the grammar can read.
    pub mask_macros: fn(&Code<'_>, &mut [u8]),
    /// Whether all that is in this node may be evaluated by the compiler.
    pub is_constant: fn(&Code<'_>, Node<'_>) -> bool,
    /// Blocks are marked by indentation.
    pub is_indented: bool,
    /// How statements start that nothing may precede.
    leading: &'static [&'static str],
    /// The runtime's function that counts.
    pub hit: &'static str,
    runtime: fn(&Code<'_>, Settings) -> Wrap,
    /// Prints the counts at this node, in a language with no hook for the program's end.
    pub report_at: fn(&Code<'_>, Node<'_>) -> Option<Wrap>,
}

impl Dialect {
    pub fn of(syntax: Syntax) -> Option<&'static Self> {
        match syntax {
            Syntax::C => Some(&c::C),
            Syntax::Cpp => Some(&c::CPP),
            Syntax::Java => Some(&java::JAVA),
            Syntax::Rust => Some(&rust::RUST),
            Syntax::Python => Some(&python::PYTHON),
            Syntax::JavaScript => Some(&javascript::JAVASCRIPT),
            _ => None,
        }
    }

    pub fn must_lead(&self, code: &Code<'_>, statement: Node<'_>) -> bool {
        let text = code.text_of(statement);
        self.leading.iter().any(|start| text.starts_with(start))
    }

    pub fn runtime_for(&self, code: &Code<'_>, mut settings: Settings) -> Wrap {
        // The largest that every language counts to exactly.
        settings.budget = settings.budget.clamp(1, 1 << 53);
        (self.runtime)(code, settings)
    }
}
