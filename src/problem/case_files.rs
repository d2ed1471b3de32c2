//! Cases on disk, read as people save them.

use std::io::Read;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

pub use super::case_names::{Content, Listing, StoredCase, is_marked, pair_up};
use super::{Comparison, Evaluator, Layout, Problem, store, tokens};
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::base::units::Bytes;
use crate::input::schedule::Patience;
use crate::model::Case;
use crate::model::note::ProblemNote;

/// So much of a file tells whether it is text.
const HEAD: Bytes = Bytes(512);
const SAMPLE_START: Bytes = Bytes::kib(64);

fn head_of(file: &Path, length: Bytes) -> Option<Vec<u8>> {
    // Opening a pipe would wait for its writer.
    let file = file.is_file().then(|| std::fs::File::open(file).ok())??;
    text::take(file.take(length.0), length).ok()
}

/// A file that cannot be read counts as text, so that reading it says what is wrong.
pub fn content_of(file: &Path) -> Content {
    match head_of(file, HEAD) {
        Some(head) if head.is_empty() => Content::Empty,
        Some(head) if head.contains(&0) && encoding_rs::Encoding::for_bom(&head).is_none() => {
            Content::Binary
        }
        _ => Content::Text,
    }
}

/// A clone that was made without Git LFS has a short pointer in the place of each large file.
pub fn refuse_lfs_pointer(file: &Path) -> Result<()> {
    let head = head_of(file, HEAD).unwrap_or_default();
    let head = String::from_utf8_lossy(&head);
    if head.starts_with("version ") && head.contains("/spec/v1") && head.contains("\noid sha256:") {
        let cause = "a Git LFS pointer, and not the file itself: run `git lfs pull`";
        return Err(Error::in_file(file, cause));
    }
    Ok(())
}

/// The cases in a folder, down to this `depth`. There may be none.
pub fn list_to_depth(folder: &Path, depth: usize) -> Result<Listing> {
    // Such as the `._NAME.in` that macOS leaves in an archive.
    let is_hidden = |entry: &DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
    let walk = WalkDir::new(folder)
        .min_depth(1)
        .max_depth(depth)
        .follow_links(true);
    let mut files = Vec::new();
    let is_saved = |entry: &DirEntry| store::is_saved_below(folder, entry.path());
    for entry in (walk.into_iter()).filter_entry(|entry| !is_hidden(entry) && !is_saved(entry)) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => files.push(entry.into_path()),
            // A link that leads nowhere is an error only if it turns out to be a case.
            Err(error) if error.depth() > 0 && error.path().is_some_and(Path::is_symlink) => {
                files.extend(
                    error
                        .path()
                        .filter(|link| !link.is_dir())
                        .map(Path::to_owned),
                );
            }
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                let cause = error.io_error().map(text::describe).unwrap_or_default();
                return Err(Error::in_file(&path, cause));
            }
        }
    }
    Ok(pair_up(folder, &files, content_of))
}

/// The cases in and below a folder, which must have some.
pub fn list(folder: &Path) -> Result<Listing> {
    let listing = list_to_depth(folder, usize::MAX)?;
    if listing.cases.is_empty() {
        let cause = "no NAME.in file in this folder, nor an input under another usual name, such as input1.txt";
        return Err(Error::in_file(folder, cause));
    }
    Ok(listing)
}

impl Listing {
    /// Every file that is read.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.cases.iter().flat_map(StoredCase::files)
    }

    /// The start of each input, which is all of a sample.
    pub fn starts(&self) -> Vec<String> {
        let start = |case: &StoredCase| head_of(&case.input, SAMPLE_START).unwrap_or_default();
        (self.cases.iter())
            .map(|case| text::decode(&start(case)))
            .collect()
    }

    pub fn note_on_unused(&self) -> Option<ProblemNote> {
        (!self.unused.is_empty()).then(|| ProblemNote::UnusedFiles(self.unused.clone()))
    }
}

impl StoredCase {
    /// The input first.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        let answers = self.answer.iter().chain(&self.other_answers);
        [&self.input].into_iter().chain(answers)
    }

    /// Names the files that these cases were read from.
    pub fn note_on<'a>(cases: impl IntoIterator<Item = &'a Self>) -> ProblemNote {
        let files = |case: &Self| (case.input.clone(), case.answer.clone());
        ProblemNote::CaseFiles(cases.into_iter().map(files).collect())
    }

    /// One file that the user named, with the answer beside it if there is one.
    pub fn of_input(input: &Path) -> Self {
        let folder = input.with_file_name(".");
        let listed = list_to_depth(&folder, 1).unwrap_or_default().cases;
        let own = listed
            .into_iter()
            .find(|case| case.input.file_name() == input.file_name());
        let beside = |file: &PathBuf| Some(input.with_file_name(file.file_name()?));
        let mut answers = (own.iter().flat_map(|case| case.files().skip(1))).filter_map(beside);
        Self {
            name: input.display().to_string(),
            input: input.to_owned(),
            answer: answers.next(),
            other_answers: answers.collect(),
        }
    }

    fn read_answer(&self, largest: Bytes) -> Result<Option<String>> {
        let Some(file) = &self.answer else {
            return Ok(None);
        };
        let read =
            |path| text::read_bytes(path, largest).map(|it| text::decode_with_line_ends(&it));
        let answer = read(file)?;
        for other in &self.other_answers {
            if !tokens(answer.as_bytes()).eq(tokens(read(other)?.as_bytes())) {
                let cause = format!(
                    "it has two answers that differ, {} and {}. Remove the one that is not right",
                    file.display(),
                    other.display()
                );
                return Err(Error::in_file(&self.input, cause));
            }
        }
        Ok(Some(answer))
    }

    /// A stored answer that the reference contradicts is a fault of the case, never of a candidate.
    pub fn read(&self, problem: &Problem) -> Result<Case> {
        self.files().try_for_each(|file| refuse_lfs_pointer(file))?;
        let input = text::read(&self.input, problem.scale.largest_file)?;
        let answer = self.read_answer(problem.scale.largest_file)?;
        let case = mended_case(&self.name, &input, answer, problem)
            .map_err(|error| error.about(&self.input))?;
        if let Some(answer) = &self.answer
            && let Some([stored, reference]) = contradiction(&case, problem)?
        {
            let input = self.input.display();
            let cause =
                format!("says `{stored}`, but the reference's answer to {input} is `{reference}`");
            return Err(Error::in_file(answer, cause));
        }
        Ok(case)
    }
}

/// The start of the case's answer and of the reference's, if they do not agree.
fn contradiction(case: &Case, problem: &Problem) -> Result<Option<[String; 2]>> {
    let Some(reference) = problem.answer_within(&case.input, Patience::Brief)? else {
        return Ok(None);
    };
    let brief = |output: &str| {
        let words: Vec<&str> = output.split_whitespace().take(20).collect();
        text::start_of(&words.join(" "), 60).to_owned()
    };
    let ruling = problem
        .evaluator_of(case)
        .check(case, reference.as_bytes())?;
    Ok((!ruling.is_right).then(|| [case.answer(), &reference].map(brief)))
}

/// As [`mended_case`], where the reference must agree with the answer.
pub fn checked_case(
    name: &str,
    input: &str,
    answer: Option<String>,
    problem: &Problem,
) -> Result<Case> {
    let is_answered = answer.is_some();
    let case = mended_case(name, input, answer, problem)?;
    if is_answered && let Some([stored, reference]) = contradiction(&case, problem)? {
        return Err(Error::Usage(format!(
            "its answer is `{stored}`, but the reference's is `{reference}`"
        )));
    }
    Ok(case)
}

/// The case of a stored input and answer. Spaces from a web page are made plain in both, or in
/// neither: they are meant where an exact answer has them.
pub fn mended_case(
    name: &str,
    input: &str,
    answer: Option<String>,
    problem: &Problem,
) -> Result<Case> {
    let is_exact = matches!(
        problem.evaluator,
        Evaluator::Comparison(Comparison {
            layout: Layout::Exact,
            ..
        })
    );
    let are_meant = is_exact
        && answer
            .as_ref()
            .is_some_and(|answer| answer.contains(text::is_web_space));
    let mend = |text: &str| {
        if are_meant {
            text.to_owned()
        } else {
            text::plain_spaces(text)
        }
    };
    let input = problem.validator.read_input(&mend(input))?;
    let Some(answer) = answer else {
        return problem.case(name, input);
    };
    let mended = mend(&text::plain_line_ends(&answer));
    Ok(Case {
        unmended: (mended != answer).then(|| answer.into_bytes()),
        ..Case::new(name, input, Some(mended))
    })
}

/// A valid input in canonical layout.
pub fn read_input(path: &Path, problem: &Problem) -> Result<String> {
    let text = text::read(path, problem.scale.largest_file)?;
    problem
        .validator
        .read_input(&text)
        .map_err(|error| error.about(path))
}

/// What had to be changed in a file to give `input`.
pub fn mendings(bytes: &[u8], input: &str) -> Vec<&'static str> {
    let saved = text::decode_with_line_ends(bytes);
    let plain = text::plain_spaces(&text::plain_line_ends(&saved));
    let lacks_line_end = !plain.is_empty() && !plain.ends_with('\n');
    let all = [
        (saved.as_bytes() != bytes, "its encoding or byte order mark"),
        (saved.contains('\r'), "CRLF or CR line ends"),
        (
            saved.contains(text::is_web_space) && !input.contains(text::is_web_space),
            "non-breaking or invisible spaces",
        ),
        (lacks_line_end, "a missing last line end"),
        (
            input
                .strip_suffix('\n')
                .filter(|_| lacks_line_end)
                .unwrap_or(input)
                != plain
                && !input.contains(text::is_web_space),
            "its spacing",
        ),
    ];
    all.into_iter()
        .filter_map(|(found, what)| found.then_some(what))
        .collect()
}
