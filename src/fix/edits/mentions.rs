//! Where each name of a source occurs.

use std::collections::BTreeMap;

use crate::language::syntax::{Code, NodeRole};

/// The lines on which each name occurs.
pub struct Mentions<'a>(BTreeMap<&'a str, Vec<u32>>);

impl<'a> Mentions<'a> {
    pub fn of(code: &Code<'a>) -> Self {
        let mut lines: BTreeMap<_, Vec<u32>> = BTreeMap::new();
        for name in code
            .nodes()
            .filter(|&node| code.role(node) == NodeRole::Name)
        {
            let line = code.line_at(name.start_byte());
            lines.entry(code.text_of(name)).or_default().push(line);
        }
        Self(lines)
    }

    pub fn is_only_once(&self, name: &str) -> bool {
        self.0.get(name).is_some_and(|lines| lines.len() == 1)
    }

    /// A name that is used close by is likelier, and so is one that is declared and never used.
    pub fn nearness(&self, name: &str, line: u32) -> f64 {
        let lines = self.0.get(name).into_iter().flatten();
        let distance = lines.map(|other| other.abs_diff(line)).min().unwrap_or(0);
        if self.is_only_once(name) {
            1.5
        } else {
            0.4 + 0.6 / (1.0 + f64::from(distance) / 4.0)
        }
    }
}
