//! What differs between the languages: one table for each.

mod c;
mod java;
mod javascript;
mod python;
mod python_idioms;
mod python_output;
mod rust;

use tree_sitter::Node;

use super::code::Code;
use super::edits::Proposals;
use super::switch::Choice;
use super::variables::Variable;
use super::wrap::Wrap;
use crate::language::Syntax;

/// What a node of any grammar is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NodeRole {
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
    Switch,
    /// An expression as a statement.
    Statement,
    Declaration,
    /// The body of a class or a struct.
    Members,
    Comprehension,
    Assignment,
    Binary,
    Unary,
    /// `++` or `--`.
    Step,
    Cast,
    Parenthesized,
    Call,
    Arguments,
    /// A table, a tuple, or a pattern of several names.
    List,
    Index,
    Member,
    Name,
    /// A member's name, in the grammars that tell it from a variable's.
    Field,
    Number,
    /// A string or a character.
    Text,
    Truth,
    Import,
    Other,
}

/// What a runtime is told.
#[derive(Debug, Clone, Copy)]
pub struct RuntimeSettings {
    pub probes: usize,
    pub budget: u64,
    /// It reads the number of an edit, and another budget, from a file.
    pub switched: bool,
}

pub struct Dialect {
    pub role: fn(kind: &str) -> NodeRole,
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
    runtime: fn(&Code<'_>, RuntimeSettings) -> Wrap,
    /// Prints the counts at this node, in a language with no hook for the program's end.
    pub report_at: fn(&Code<'_>, Node<'_>) -> Option<Wrap>,

    /// The patterns in which a node declares variables.
    pub declared_by: for<'t> fn(&Code<'_>, Node<'t>) -> Vec<Node<'t>>,
    pub sees_later_globals: bool,
    pub words: Words,
    /// Proposes the edits that only this language has.
    pub idioms: for<'a> fn(&mut Proposals<'a>, Node<'a>),
    /// What to write for a node that opens a file by name, so that standard input is read.
    pub redirect: fn(&Code<'_>, Node<'_>) -> Option<String>,
    pub switching: Switching,
}

/// The pieces from which edits are written.
pub struct Words {
    pub not: &'static str,
    pub and: &'static str,
    pub or: &'static str,
    pub always: &'static str,
    pub guard: fn(test: &str, statement: &str) -> String,
    pub choice: fn(test: &str, then: &str, otherwise: &str) -> String,
    /// The statement that sorts a list.
    pub sorting: fn(&Variable<'_>) -> Option<String>,
    pub semicolon: &'static str,
    /// Before `min` and `max`. None where there are none.
    pub math: fn(&Code<'_>) -> Option<&'static str>,
    /// After an integer of more than 32 bits.
    pub long_suffix: &'static str,
    /// Statements that end the program or the function.
    pub stops: &'static [&'static str],
    /// Names that are taken for each other.
    pub confused: &'static [(&'static str, &'static str)],
    /// Types, and the names that go with them, each with its wider one.
    pub wider: &'static [(&'static str, &'static str)],
    /// A statement that holds one of these writes to standard output.
    pub prints: &'static [&'static str],
}

/// How one build holds many edits.
pub enum Switching {
    /// Each edit is a branch beside the code that it changes.
    Branches(fn(&Choice<'_>) -> (String, String)),
    /// The build only loads the edited text from the switch file.
    Loader(fn(&Code<'_>) -> String),
}

fn guard_as_in_c(test: &str, statement: &str) -> String {
    format!("if ({test}) {statement}")
}

fn choice_as_in_c(test: &str, then: &str, otherwise: &str) -> String {
    format!("({test} ? {then} : {otherwise})")
}

fn fields<'t>(node: Node<'t>, name: &str) -> Vec<Node<'t>> {
    node.children_by_field_name(name, &mut node.walk())
        .collect()
}

/// Whether the first argument is a file's name.
fn opens_a_file(code: &Code<'_>, call: Node<'_>) -> bool {
    let first = call
        .child_by_field_name("arguments")
        .and_then(|list| list.named_child(0));
    first.is_some_and(|name| {
        code.role(name) == NodeRole::Text && !code.text_of(name).contains("/dev/")
    })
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

    pub fn runtime_for(&self, code: &Code<'_>, mut settings: RuntimeSettings) -> Wrap {
        // The largest that every language counts to exactly.
        settings.budget = settings.budget.clamp(1, 1 << 53);
        (self.runtime)(code, settings)
    }
}
