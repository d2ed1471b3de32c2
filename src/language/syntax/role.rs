//! The roles that nodes play in every grammar.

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
