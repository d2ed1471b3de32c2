//! Syntax trees and tokens, and the tables by which a language describes its own.

mod choice;

mod code;
mod grammar;
mod hooks;
mod plumbing;
mod role;
mod tokens;
mod variables;
mod vocabulary;
mod walk;
mod wrap;

pub use choice::{Choice, EDITS_MARK, Form};

pub use code::{Code, Dialect, OperatorSpan, named_field};
pub use grammar::{CoverageRuntime, Grammar, Idioms, Inference, RuntimeSettings, Switching};
pub use hooks::{Displayed, Hooks, Tracing};
pub use plumbing::Plumbing;
pub use role::NodeRole;
pub use tokens::{Token, after, tokenize};
pub use variables::{Variable, Variables, is_word_of};
pub use vocabulary::{Vocabulary, Words, words_in};
pub use walk::{
    ancestors, below, fields, first_part, holds, inside, last_part, parts, unwrapped, wrapped,
};
pub use wrap::{Wrap, with_wraps};
