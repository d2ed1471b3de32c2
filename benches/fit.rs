//! Writes `src/explain/priors.tsv`: how often authors' own fixes change each class of line, and
//! make each class of edit. `docs/fix.md` says which data the table in the repository counts.
//!
//! `cargo bench --bench fit -- FOLDER...`. Every folder below those that holds `faultyVersion.*`,
//! `correctVersion.*` and `faultLocation.txt` is one fault, as ConDefects lays them out.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::ops::ControlFlow;
use std::path::Path;

use judge::base::parallel::Cores;
use judge::explain::{ClassCounts, Priors, suspects};
use judge::fix::edits::{Clues, edits};
use judge::language::Syntax;
use judge::language::syntax::{Code, NodeRole};
use parking_lot::Mutex;

/// Code farther from the fault than so many lines is mostly a template that never runs.
const REACH: u32 = 25;
/// A class is kept if it has a fix, or so many chances that having none is telling.
const TELLING_CHANCES: u64 = 1500;

#[derive(Default)]
struct Table {
    classes: BTreeMap<String, ClassCounts>,
    faults: u32,
    /// The faults whose fix is, token for token, one of the edits.
    reached: u32,
}

fn main() {
    let folders: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .collect();
    let entries = folders.iter().flat_map(walkdir::WalkDir::new).flatten();
    let faults = entries.filter(|it| it.path().file_stem() == Some("faultyVersion".as_ref()));
    let table = Mutex::new(Table::default());
    let cores = Cores::new(std::thread::available_parallelism().map_or(1, usize::from));
    cores.each(faults, |fault| {
        let mut own = Table::default();
        own.count(fault.path());
        table.lock().absorb(own);
        ControlFlow::Continue(())
    });
    let table = table.into_inner();
    assert!(table.faults > 0, "name a folder of faults");
    let rows = table
        .classes
        .iter()
        .filter(|(_, it)| it.fixes > 0 || it.chances >= TELLING_CHANCES);
    let text: String = rows
        .map(|(class, it)| format!("{class}\t{}\t{}\n", it.fixes, it.chances))
        .collect();
    fs::write(
        Path::new(env!("CARGO_MANIFEST_DIR")).join("src/explain/priors.tsv"),
        text,
    )
    .unwrap();
    println!(
        "{} faults, of which {} have their author's fix among the edits",
        table.faults, table.reached
    );
}

impl Table {
    fn add(&mut self, class: &str, is_the_fix: bool) {
        for class in Priors::lineage(class) {
            let counts = self.classes.entry(class.to_owned()).or_default();
            counts.chances += 1;
            counts.fixes += u64::from(is_the_fix);
        }
    }

    fn absorb(&mut self, other: Self) {
        for (class, more) in other.classes {
            let counts = self.classes.entry(class).or_default();
            counts.chances += more.chances;
            counts.fixes += more.fixes;
        }
        self.faults += other.faults;
        self.reached += other.reached;
    }

    fn count(&mut self, path: &Path) -> Option<()> {
        let read = |path: &Path| fs::read_to_string(path).ok();
        let (wrong, right) = (
            read(path)?,
            read(
                &path
                    .with_file_name("correctVersion")
                    .with_extension(path.extension()?),
            )?,
        );
        let line: u32 = read(&path.with_file_name("faultLocation.txt"))?
            .trim()
            .parse()
            .ok()?;
        let syntax = Syntax::of(path);
        let ((code, grammar), (mended, _)) = (syntax.parse(&wrong)?, syntax.parse(&right)?);
        let away = |offset| code.line_at(offset).abs_diff(line);
        for step in code
            .nodes()
            .filter(|&it| code.is_step(it) && away(it.start_byte()) <= REACH)
        {
            self.add(
                &suspects::class_of(&code, step),
                away(step.start_byte()) == 0,
            );
        }
        let keeps_indents = path.extension()? == "py";
        let (wanted, mut is_reached) = (essence(&right, keeps_indents), false);
        for edit in edits(&code, grammar, &clues(&mended), &|offset| {
            f64::from(away(offset) <= REACH)
        }) {
            let is_near = edit
                .changes
                .iter()
                .any(|change| away(change.range.start) <= 2);
            let is_the_fix = is_near && essence(&edit.apply(&wrong), keeps_indents) == wanted;
            self.add(&edit.class, is_the_fix);
            is_reached |= is_the_fix;
        }
        self.faults += 1;
        self.reached += u32::from(is_reached);
        Some(())
    }
}

/// The data has no tests, so the strings that the right program prints stand in for the answers.
fn clues(right: &Code<'_>) -> Clues {
    let printed = right
        .nodes()
        .filter(|&it| right.role(it) == NodeRole::Text && right.is_in_a_print(it));
    let words: BTreeSet<String> = printed
        .flat_map(|it| {
            right
                .text_of(it)
                .trim_matches(['"', '\''])
                .split_whitespace()
        })
        .map(str::to_owned)
        .collect();
    Clues {
        answer_words: words,
        ..Clues::default()
    }
}

/// A source without its spacing, its brackets and its choice of quotes.
fn essence(text: &str, keeps_indents: bool) -> String {
    let lines = text
        .lines()
        .filter(|line| !["", "pass"].contains(&line.trim()));
    let mut result = String::new();
    for line in lines {
        if keeps_indents {
            result.push('\n');
            result.extend(line.chars().take_while(|letter| letter.is_whitespace()));
        }
        result.extend(
            line.chars()
                .filter(|&letter| !letter.is_whitespace() && !"(){}'\"".contains(letter)),
        );
    }
    result
}
