//! The names that are known at a point of a format, and what can be done with each.

use crate::base::error::Flaw;
use crate::input::format::ids::FieldId;
use crate::input::format::lexer::FormatToken;
use crate::input::format::syntax::{Field, FieldKind};
use crate::input::format::total::Total;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Integer(FieldId),
    Text(FieldId),
    Word(FieldId),
    Array {
        id: FieldId,
        distinct: bool,
    },
    Grid(FieldId),
    /// A decimal or an array of them. Arithmetic cannot use either.
    Decimal,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// It has one value, string or array here.
    Current,
    /// It belongs to a kind of line, and the repetition around that has not ended.
    Hidden,
    /// It stands for all its values in a repetition or a list, which only a total can use.
    HeldBy(FieldId),
}

pub struct Name {
    text: String,
    meaning: Meaning,
    pub standing: Standing,
}

/// A name in the argument of a total.
#[derive(Clone, Copy)]
pub struct Mention {
    pub meaning: Meaning,
    pub standing: Standing,
    /// Only its length is asked for.
    pub is_length: bool,
}

#[derive(Default)]
pub struct Scope {
    pub names: Vec<Name>,
    pub has_index: bool,
    /// Collected while the argument of a total is parsed.
    pub mentions: Option<Vec<Mention>>,
    pub totals: Vec<Total>,
    /// How many sums over the whole input are bounded so far.
    pub sums: usize,
}

impl Scope {
    pub fn add(&mut self, text: String, meaning: Meaning) {
        self.names.push(Name {
            text,
            meaning,
            standing: Standing::Current,
        });
    }

    pub fn declare(&mut self, field: &Field) {
        let id = field.id;
        let meaning = match &field.kind {
            FieldKind::Number(bounds) if bounds.places == 0 => Meaning::Integer(id),
            FieldKind::Array(array) if array.elements.places == 0 => Meaning::Array {
                id,
                distinct: array.distinct,
            },
            FieldKind::Number(_) | FieldKind::Array(_) => Meaning::Decimal,
            FieldKind::Text(..) | FieldKind::Joined(_) => Meaning::Text(id),
            FieldKind::Word(_) => Meaning::Word(id),
            FieldKind::List(_, item) => {
                self.declare(item);
                return self.change_from(self.names.len() - 1, Standing::HeldBy(id));
            }
        };
        self.add(field.name.clone(), meaning);
    }

    /// Gives all but the first `kept` names another standing.
    pub fn change_from(&mut self, kept: usize, standing: Standing) {
        for name in &mut self.names[kept..] {
            name.standing = standing;
        }
    }

    /// The meaning of a name, if it has a single value here.
    pub fn meaning(&self, text: &str) -> Option<Meaning> {
        let name = self.latest(text)?;
        (name.standing == Standing::Current).then_some(name.meaning)
    }

    /// Whether a name stands for strings or words, one or many.
    pub fn is_text(&self, text: &str) -> bool {
        let meaning = self.latest(text).map(|name| name.meaning);
        matches!(
            meaning,
            Some(Meaning::Text(_) | Meaning::Word(_) | Meaning::Grid(_))
        )
    }

    pub fn mention(&mut self, token: FormatToken<'_>, is_length: bool) -> Result<Meaning, Flaw> {
        let text = token.text;
        let refuse = |why: &str| Err(token.place.flaw(format!("`{text}` {why}")));
        let Some(&Name {
            meaning, standing, ..
        }) = self.latest(text)
        else {
            return refuse("is not known here; name it earlier, in this block or one around it");
        };
        let is_namesake = |name: &&Name| name.text == text && name.standing == standing;
        if standing != Standing::Current && self.names.iter().filter(is_namesake).count() > 1 {
            return refuse("names several values of one block; give each a name of its own");
        }
        match &mut self.mentions {
            Some(mentions) => mentions.push(Mention {
                meaning,
                standing,
                is_length,
            }),
            None if standing == Standing::Current && !matches!(meaning, Meaning::Grid(_)) => {}
            None => {
                return refuse(
                    "is not known here as one value; it has many, which only a total such as `count` or `sum` can use",
                );
            }
        }
        Ok(meaning)
    }

    fn latest(&self, text: &str) -> Option<&Name> {
        let mut names = self.names.iter().rev();
        names.find(|name| name.text == text && name.standing != Standing::Hidden)
    }
}
