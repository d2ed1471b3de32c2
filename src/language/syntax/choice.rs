//! The branches by which one build holds many edits of the same place.

/// Starts a line of the switched text, and lists the edits that an error from there on is due to.
pub const EDITS_MARK: &str = "/*edits:";

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    Statement,
    Condition,
    /// An expression whose value is used.
    Value,
    /// One whose value is not, in the head of a `for`.
    Effect,
}

/// The edits at one site, each with its number and the site's text under it.
pub struct Choice<'a> {
    pub form: Form,
    pub arms: &'a [(usize, String)],
}

impl Choice<'_> {
    pub fn mark(edits: &[usize]) -> String {
        let edits: Vec<String> = edits.iter().map(usize::to_string).collect();
        format!("\n{EDITS_MARK}{}*/", edits.join(" "))
    }

    /// The mark before the original code. An error there is blamed on all the edits of this choice.
    pub fn opening(&self) -> String {
        Self::mark(&self.arms.iter().map(|(edit, _)| *edit).collect::<Vec<_>>())
    }

    /// The condition that one of them is on, where `edit` is the number in the switch.
    pub fn is_on(&self, edit: &str) -> String {
        let runs = self
            .arms
            .chunk_by(|left, right| left.0 + 1 == right.0)
            .map(|run| match run {
                [(first, _), .., (last, _)] => format!("{edit} >= {first} && {edit} <= {last}"),
                _ => format!("{edit} == {}", run[0].0),
            });
        runs.collect::<Vec<_>>().join(" || ")
    }

    /// What goes before and after the original, in a language with `?:`. `discard` takes any value.
    pub fn in_c_syntax(&self, edit: &str, discard: &str) -> (String, String) {
        let (opening, is_on, end) = (self.opening(), self.is_on(edit), Self::mark(&[]));
        let (open, cast) = match self.form {
            Form::Statement | Form::Value => ("", ""),
            Form::Condition => ("", "!!"),
            Form::Effect if discard.starts_with('(') => ("", discard),
            Form::Effect => (discard, ""),
        };
        let mut after = String::new();
        for (place, (number, text)) in self.arms.iter().enumerate() {
            after += &Self::mark(&[*number]);
            after += &match (self.form, place + 1 == self.arms.len()) {
                (Form::Statement, false) => format!("else if ({edit} == {number}) {{ {text} }}"),
                (Form::Statement, true) => format!("else {{ {text} }}"),
                (_, false) => format!(": {edit} == {number} ? {cast}({text})"),
                (_, true) => format!(": {cast}({text})"),
            };
        }
        match self.form {
            Form::Statement => (
                format!("{opening}{{ if (!({is_on})) {{ "),
                format!(" }}{after}{end}}}"),
            ),
            _ => (
                format!("{opening}{open}(!({is_on}) ? {cast}("),
                format!("){after}{end})"),
            ),
        }
    }
}
