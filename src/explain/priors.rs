//! How often the fixes of real authors change each kind of line, and make each kind of edit.
//!
//! `priors.tsv` has, for each class, how many such fixes were counted and among how many chances.
//! `benches/fit.rs` writes it. A class is a path such as `token/</<=`. One with few counts or none
//! takes after the class above it.

use std::collections::HashMap;
use std::sync::LazyLock;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct ClassCounts {
    pub fixes: u64,
    pub chances: u64,
}

pub struct Priors(HashMap<&'static str, ClassCounts>);

static FITTED: LazyLock<Priors> = LazyLock::new(|| {
    let rows = include_str!("priors.tsv").lines().filter_map(|row| {
        let [class, fixes, chances] = row.split('\t').collect::<Vec<_>>().try_into().ok()?;
        Some((
            class,
            ClassCounts {
                fixes: fixes.parse().ok()?,
                chances: chances.parse().ok()?,
            },
        ))
    });
    Priors(rows.collect())
});

/// The chances that are taken for a class which is too rare to be in the table.
const RARE: u64 = 1500;

/// The data has only Python and Java, and only fixes that change a line. So it cannot count a
/// statement that is missing or needless, a search that lacks branches, nor a rule for a slip
/// of another language. The assumed counts are for classes of three steps, and finer ones inherit them.
fn assumed_fixes(class: &str) -> Option<f64> {
    let mut steps = class.split('/').skip(1);
    let (operation, kind, detail, None) =
        (steps.next()?, steps.next()?, steps.next()?, steps.next())
    else {
        return None;
    };
    match (operation, kind) {
        // There are many of them wherever there is one.
        ("statement", "insert") if detail.starts_with("field") => Some(0.2),
        ("statement", "insert" | "delete" | "skip") => (detail != "answer").then_some(10.0),
        ("branching", _) => Some(3.0),
        ("statement", "move") => (detail == "local").then_some(1.0),
        ("expression" | "type", "crashing" | "copied" | "record" | "records" | "truth") => {
            Some(1.0)
        }
        ("expression" | "type", _) => (!detail.starts_with("$a =>")).then_some(1.0),
        _ => None,
    }
}

impl Priors {
    /// The chance that one of this class is the fix.
    pub fn rate(class: &str) -> f64 {
        let counts = Self::lineage(class).filter_map(|class| FITTED.0.get(class));
        // The class above counts as much as one fix.
        let counted = counts.fold(0.01, |above, own| {
            (own.fixes as f64 + 1.0) / (own.chances as f64 + 1.0 / above)
        });
        let assumed = Self::lineage(class).map(|class| {
            let chances = || FITTED.0.get(class).map_or(RARE, |it| it.chances.max(RARE));
            assumed_fixes(class).map_or(0.0, |fixes| fixes / chances() as f64)
        });
        assumed.fold(counted, f64::max)
    }

    /// The classes above this one, the widest first, and then itself.
    pub fn lineage(class: &str) -> impl Iterator<Item = &str> {
        class
            .match_indices('/')
            .map(|(end, _)| &class[..end])
            .chain([class])
    }
}
