//! Finds a solution's samples with no set-up.

use std::path::{Path, PathBuf};

use super::listing::{files_in, modified, stem_of};
use super::solutions::{Owner, Owners};
use super::{Delivery, LARGEST_BODY};
use crate::base::error::{Error, Result};
use crate::base::files::lies_here;
use crate::base::text;
use crate::language::{LanguageConfig, compiled_text};
use crate::model::Case;
use crate::model::note::ProblemNote;
use crate::problem::Problem;
use crate::problem::case_files::{self, Content, Listing, StoredCase};
use crate::problem::config::Config;

const FOLDERS: [&str; 3] = ["test", "tests", "cases"];

/// The words that start the name of a sample, where it has no number.
const SAMPLE_WORDS: [&str; 3] = ["sample", "example", "test"];

/// They come from one place: from files of their own, or from inside one document.
#[derive(Default)]
pub struct Samples {
    pub listing: Listing,
    /// A statement or a file of the CPH extension, and the samples in it.
    quoted: Option<(PathBuf, Vec<QuotedSample>)>,
    /// What else that file of CPH's says.
    delivery: Option<Delivery>,
}

pub(super) struct QuotedSample {
    pub input: String,
    pub answer: Option<String>,
}

impl Samples {
    pub(super) fn quoted_in(file: &Path, samples: Vec<QuotedSample>) -> Self {
        Self {
            quoted: (!samples.is_empty()).then(|| (file.to_owned(), samples)),
            ..Self::default()
        }
    }

    pub fn in_folder(folder: &Path) -> Result<Self> {
        Ok(Self {
            listing: case_files::list(folder)?,
            ..Self::default()
        })
    }

    /// Near the solution first, then in the current folder. There may be none.
    pub fn find(solution: &Path, languages: &[LanguageConfig]) -> Result<Self> {
        let (home, mut found) = (solution.parent().unwrap_or(Path::new("")), Self::default());
        for place in [home, Path::new("")] {
            let searched = Path::new(".").join(place);
            let owners = Owners::in_folder(&searched, solution, languages);
            for folder in FOLDERS.map(|name| place.join(name)) {
                if folder.is_dir() {
                    found.offer(case_files::list_to_depth(&folder, usize::MAX)?, &owners);
                }
            }
            // Before loose files, since it is for this very source.
            if let Some(file) = cph_file(place, solution).filter(|_| found.is_empty()) {
                let delivery = Delivery::parse(&text::read(&file, LARGEST_BODY)?)
                    .map_err(|cause| Error::in_file(&file, cause))?;
                if delivery.interactive != Some(true) && !delivery.tests.is_empty() {
                    let quoted = delivery.tests.iter().map(|sample| QuotedSample {
                        input: text::plain_line_ends(&sample.input),
                        answer: sample.answer().map(str::to_owned),
                    });
                    found.quoted = Some((file, quoted.collect()));
                    found.delivery = Some(delivery);
                }
            }
            found.offer(beside(&searched, solution), &owners);
            if !found.is_empty() || place == "" {
                break;
            }
        }
        Ok(found)
    }

    pub fn is_empty(&self) -> bool {
        self.count() == 0
    }

    pub fn count(&self) -> usize {
        self.listing.cases.len() + self.quoted.as_ref().map_or(0, |(_, all)| all.len())
    }

    /// The start of each input.
    pub fn starts(&self) -> Vec<String> {
        let quoted = self.quoted.iter().flat_map(|(_, all)| all);
        let quoted = quoted.map(|sample| sample.input.clone());
        self.listing.starts().into_iter().chain(quoted).collect()
    }

    /// Supplies what the user's own settings leave open.
    pub fn fill_in(&self, config: &mut Config) -> Result<()> {
        match self.delivery.as_ref().zip(self.quoted.as_ref()) {
            Some((delivery, (file, _))) => delivery.fill_in(config, file),
            None => Ok(()),
        }
    }

    /// A loose `input.txt` is what was last tried by hand. Beside a generator, its `output.txt`
    /// is what a stress script left, and may well be the wrong answer that stopped it.
    pub fn leave_out_scratch(&mut self, has_generator: bool) {
        let is_scratch = |case: &mut StoredCase| {
            let name = case.name.to_lowercase();
            let is_numbered = name.contains(char::is_numeric)
                || SAMPLE_WORDS.iter().any(|word| name.starts_with(word));
            let is_left_over =
                |answer: &PathBuf| has_generator && stem_of(answer).starts_with("out");
            lies_here(&case.input) && !is_numbered && case.answer.as_ref().is_none_or(is_left_over)
        };
        if has_generator {
            self.listing.unused.clear();
        }
        let scratch = self.listing.cases.extract_if(.., is_scratch);
        let answered: Vec<_> = scratch
            .filter(|it| it.answer.is_some())
            .map(|it| it.input)
            .collect();
        self.listing.unused.extend(answered);
    }

    /// The first place with cases for the solution supplies them all. The others are named.
    fn offer(&mut self, listing: Listing, owners: &Owners) {
        let is_first = self.is_empty();
        // A solution with samples of its own gets no others. A scratch `a.in` is no sample.
        let has_its_own = (listing.cases.iter())
            .any(|case| case.answer.is_some() && owners.of(&case.name) == Owner::ThisSolution);
        self.listing.unused.extend(listing.unused);
        for case in listing.cases {
            match owners.of(&case.name) {
                Owner::AnotherSolution => {}
                Owner::ThisSolution if is_first => self.listing.cases.push(case),
                Owner::Nobody if is_first && !has_its_own => self.listing.cases.push(case),
                _ => self.listing.unused.push(case.input),
            }
        }
    }

    pub fn files(&self) -> Vec<PathBuf> {
        let quoted = self.quoted.iter().map(|(file, _)| file);
        self.listing.files().chain(quoted).cloned().collect()
    }

    /// Which files were used, and which were not.
    pub fn notes(&self) -> impl Iterator<Item = ProblemNote> {
        let used = match &self.quoted {
            Some((file, _)) => ProblemNote::CaseFiles(vec![(file.clone(), None)]),
            None => StoredCase::note_on(&self.listing.cases),
        };
        [used].into_iter().chain(self.listing.note_on_unused())
    }

    pub fn read(&self, problem: &Problem) -> Result<Vec<Case>> {
        let Some((file, quoted)) = &self.quoted else {
            let cases = self.listing.cases.iter();
            return cases.map(|case| case.read(problem)).collect();
        };
        let numbered = (1..).zip(quoted);
        numbered
            .map(|(number, QuotedSample { input, answer })| {
                case_files::checked_case(
                    &format!("sample-{number}"),
                    input,
                    answer.clone(),
                    problem,
                )
                .map_err(|error| {
                    error.about(Path::new(&format!("sample {number} of {}", file.display())))
                })
            })
            .collect()
    }
}

/// `.cph/.NAME_HASH.prob`, the newest of them: the hash is of a path that may have moved.
fn cph_file(place: &Path, solution: &Path) -> Option<PathBuf> {
    let start = format!(".{}_", solution.file_name()?.to_str()?);
    let is_its = |file: &PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let hash = name
            .strip_prefix(&start)
            .and_then(|rest| rest.strip_suffix(".prob"));
        hash.is_some_and(|hash| !hash.contains(['_', '.']))
    };
    files_in(&place.join(".cph"))
        .filter(is_its)
        .max_by_key(|file| modified(file))
}

/// The loose files of a folder in which the solution is also run by hand.
fn beside(place: &Path, solution: &Path) -> Listing {
    let source = compiled_text(solution).unwrap_or_default();
    // What the solution itself writes to is the output of an earlier run.
    let is_its_output = |file: &Path| {
        let name = file.file_name().unwrap_or_default().display().to_string();
        let is_named = ['"', '\''].iter().any(|quote| {
            source.contains(&format!("{quote}{name}{quote}"))
                || source.contains(&format!("{quote}./{name}{quote}"))
        });
        is_named && name.to_lowercase().contains("out")
            || stem_of(file) == stem_of(solution) && case_files::content_of(file) == Content::Empty
    };
    let in_place = |file: PathBuf| file.strip_prefix(".").map_or(file.clone(), Path::to_owned);
    let files = files_in(place).filter(|file| !stem_of(file).starts_with('.'));
    let mut files: Vec<PathBuf> = files.map(in_place).collect();
    files.sort();
    let content = |file: &Path| match is_its_output(file) {
        true => Content::Scratch,
        false => case_files::content_of(file),
    };
    let mut listing = case_files::pair_up(&in_place(place.to_owned()), &files, content);
    // Any file may lie beside a source, so a number in its name says nothing.
    let name = |file: &PathBuf| PathBuf::from(file.file_name().unwrap_or_default());
    listing
        .unused
        .retain(|file| case_files::is_marked(&name(file)));
    listing
}
