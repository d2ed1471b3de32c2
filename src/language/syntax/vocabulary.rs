//! The keywords, names and rules of a language that edits are written from.

pub type Words = &'static [&'static str];

pub struct Vocabulary {
    pub not: &'static str,
    pub and: &'static str,
    pub or: &'static str,
    /// A condition that always holds.
    pub always: &'static str,
    pub else_if: &'static str,
    pub empty_statement: &'static str,
    pub semicolon: &'static str,
    pub integer_division: &'static str,

    /// Writes a statement that runs only if the test holds.
    pub guard: fn(test: &str, statement: &str) -> String,
    /// Writes a conditional expression.
    pub choice: fn(test: &str, then: &str, otherwise: &str) -> String,
    /// What this source must write before `min` and `max`. None if the language lacks them.
    pub math: fn(source: &str) -> Option<&'static str>,
    /// What follows an integer literal of more than 32 bits.
    pub long_suffix: &'static str,
    /// Statements that end the program or the function.
    pub stops: Words,
    /// Names and operators that can stand for each other. Spaces part the members of a family.
    pub families: Words,
    /// Types, and the names that go with them, each with its wider one.
    pub wider: &'static [(&'static str, &'static str)],
    /// A statement that holds one of these writes to standard output.
    pub prints: Words,

    /// Whether `-1 % 2` is negative.
    pub has_negative_remainders: bool,
    /// Whether operators, calls and lists take values of any type and number, so that edits need
    /// not preserve either.
    pub is_duck_typed: bool,
}

impl Vocabulary {
    /// What most languages with braces share.
    pub const BRACED: Self = Self {
        not: "!",
        and: "&&",
        or: "||",
        always: "true",
        else_if: "else if",
        empty_statement: "{}",
        semicolon: ";",
        integer_division: "/",

        guard: |test, statement| format!("if ({test}) {statement}"),
        choice: |test, then, otherwise| format!("({test} ? {then} : {otherwise})"),
        math: |_| None,
        long_suffix: "",
        stops: &["return;"],
        families: &[],
        wider: &[],
        prints: &[],

        has_negative_remainders: true,
        is_duck_typed: false,
    };
}

/// The names and numbers of a text.
pub fn words_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}
