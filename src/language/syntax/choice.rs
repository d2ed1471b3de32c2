//! The branches by which one build holds many edits of the same place.

/// Starts a line of the switched text, and lists the edits that an error from there on is due to.
pub const EDITS_MARK: &str = "/*edits:";

/// GCC's time on a chain of `?:` grows with the square of its length.
const LONGEST_CHAIN: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    Statement,
    Condition,
    /// An expression whose value is used.
    Value,
    /// One whose value is not, in the head of a `for`.
    Effect,
}

impl Form {
    pub const ALL: &[Self] = &[Self::Statement, Self::Condition, Self::Value, Self::Effect];
}

/// The edits at one site, each with its number and the site's text under it.
pub struct Choice<'a> {
    pub form: Form,
    pub original: &'a str,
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
        if self.form == Form::Statement {
            for (place, (number, text)) in self.arms.iter().enumerate() {
                let test = if place + 1 < self.arms.len() {
                    format!("if ({edit} == {number}) ")
                } else {
                    String::new()
                };
                after += &format!("{}else {test}{{ {text} }}", Self::mark(&[*number]));
            }
        } else {
            // A value that is first matched with the original cannot hide the error of another one.
            let arm = |(number, text): &(usize, String)| match self.form {
                Form::Value => (
                    *number,
                    format!("({edit} < 0 ? ({}) : ({text}))", self.original),
                ),
                _ => (*number, format!("{cast}({text})")),
            };
            let chains = self.arms.chunks(LONGEST_CHAIN).map(|arms| {
                (
                    arms[arms.len() - 1].0,
                    format!("({})", chain(edit, arms.iter().map(arm).collect())),
                )
            });
            after = format!(" :{}", chain(edit, chains.collect()));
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

/// Chooses among values, each with the last edit that it serves. Those must be in order.
fn chain(edit: &str, values: Vec<(usize, String)>) -> String {
    let last = values.len().saturating_sub(1);
    let link = |(place, (number, value)): (usize, (usize, String))| {
        let mark = Choice::mark(&[number]);
        match place == last {
            true => format!("{mark}{value}"),
            false => format!("{mark}{edit} <= {number} ? {value} :"),
        }
    };
    values.into_iter().enumerate().map(link).collect()
}
