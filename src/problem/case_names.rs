//! Which files of a folder are inputs, and which is the answer of each, by the names that people
//! and their tools give them.
//!
//! A name says whether a file is an input or an answer, and the rest of the name pairs the two.
//! A file that may only be some program's output gives way to any other answer.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

const INPUT_EXTENSIONS: [&str; 3] = ["in", "inp", "input"];
const ANSWER_EXTENSIONS: [&str; 7] = ["out", "ans", "a", "output", "answer", "expected", "exp"];
const INPUT_WORDS: [&str; 4] = ["in", "inp", "input", "inputs"];
const ANSWER_WORDS: [&str; 6] = ["ans", "answer", "answers", "expected", "exp", "correct"];
/// Beside `ans1.txt`, `out1.txt` is what a program printed.
const OUTPUT_WORDS: [&str; 3] = ["out", "output", "outputs"];
/// A Kattis data folder has these, in which `.ans` is the answer.
const KATTIS_GROUPS: [&str; 2] = ["sample", "secret"];
const KATTIS_NO_CASES: [&str; 4] = [
    "invalid_input",
    "invalid_inputs",
    "invalid_output",
    "valid_output",
];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StoredCase {
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    /// Further files with as good a claim to be the answer. They must agree with it.
    pub other_answers: Vec<PathBuf>,
}

/// As much of a file's content as decides what it can be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Text,
    Empty,
    /// Such as a compiled program.
    Binary,
    /// What an earlier run of the solution printed.
    Scratch,
}

#[derive(Debug, Default)]
pub struct Listing {
    /// Samples first, then by name, with numbers in order.
    pub cases: Vec<StoredCase>,
    /// The other files that look like a part of a case.
    pub unused: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Input,
    Answer,
    /// An answer only if there is no other.
    Output,
    /// Says nothing of itself, such as `01`: an input if it has an answer.
    Unmarked,
    /// Named like a part of a case, in a way that cannot be paired, such as `1.in.old`.
    Stray,
}

/// Pairs up the `files` that are in and below `folder`.
pub fn pair_up(folder: &Path, files: &[PathBuf], content: impl Fn(&Path) -> Content) -> Listing {
    let within = |file: &Path| file.strip_prefix(folder).unwrap_or(file).to_owned();
    let is_in = |file: &Path, names: &[&str]| {
        file.parent().is_some_and(|parent| {
            parent
                .iter()
                .any(|part| names.iter().any(|name| part == *name))
        })
    };
    let own_name = Path::new(folder.file_name().unwrap_or_default());
    let mut families: BTreeMap<String, BTreeSet<(Part, &PathBuf)>> = BTreeMap::new();
    let mut listing = Listing::default();
    for file in files {
        let relative = within(file);
        let Some((key, part)) = classify(&relative).filter(|_| !is_in(&relative, &KATTIS_NO_CASES))
        else {
            continue;
        };
        let is_kattis_output = file.extension().is_some_and(|extension| extension == "out")
            && is_in(&own_name.join(relative), &KATTIS_GROUPS);
        let part = if is_kattis_output { Part::Output } else { part };
        let is_scratch = part == Part::Output && (key.is_empty() || key.ends_with('/'));
        match (part, content(file)) {
            (Part::Unmarked, Content::Binary) => {}
            (Part::Answer | Part::Output, Content::Binary | Content::Scratch) => {
                listing.leave_out(part, file)
            }
            // An empty `output.txt` waits for a program to fill it.
            (_, Content::Empty) if is_scratch => listing.leave_out(part, file),
            _ => _ = families.entry(key).or_default().insert((part, file)),
        }
    }

    for members in families.into_values() {
        let having = |wanted: Part| -> Vec<&PathBuf> {
            let fitting = members.iter().filter(|(part, _)| *part == wanted);
            fitting.map(|(_, file)| *file).collect()
        };
        let mut answers = having(Part::Answer);
        if answers.is_empty() {
            answers = having(Part::Output);
        }
        if answers.iter().any(|file| content(file) == Content::Text) {
            answers.retain(|file| content(file) == Content::Text);
        }
        let mut inputs = having(Part::Input);
        if inputs.is_empty() && !answers.is_empty() {
            inputs.extend(having(Part::Unmarked).first());
        }
        for (part, file) in &members {
            if inputs.is_empty() || !inputs.contains(file) && !answers.contains(file) {
                listing.leave_out(*part, file);
            }
        }
        // Two inputs cannot share an answer, so the second runs without one.
        let mut answers = answers.into_iter().cloned();
        listing
            .cases
            .extend(inputs.into_iter().map(|input| StoredCase {
                name: name_of(&within(input)),
                input: input.clone(),
                answer: answers.next(),
                other_answers: answers.by_ref().collect(),
            }));
    }
    listing.cases.sort_by_cached_key(|case| {
        (
            !case.name.starts_with("sample"),
            case.input
                .extension()
                .is_none_or(|extension| extension != "in"),
            in_natural_order(&case.name),
        )
    });
    listing.unused.sort();
    listing
}

impl Listing {
    /// Keeps its name for the report, if it looks like a part of a case.
    fn leave_out(&mut self, part: Part, file: &Path) {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let looks_like_a_case = match part {
            Part::Unmarked => name.contains(|each: char| each.is_ascii_digit()),
            _ => name != "a.out",
        };
        self.unused
            .extend(looks_like_a_case.then(|| file.to_owned()));
    }
}

fn is_among(names: &[&str], word: &str) -> bool {
    names.iter().any(|name| word.eq_ignore_ascii_case(name))
}

fn by_word(word: &str) -> Option<Part> {
    let parts: [(&[&str], Part); 3] = [
        (&INPUT_WORDS, Part::Input),
        (&ANSWER_WORDS, Part::Answer),
        (&OUTPUT_WORDS, Part::Output),
    ];
    let found = parts.iter().find(|(words, _)| is_among(words, word));
    found.map(|(_, part)| *part)
}

/// Whether a name has a word such as `in` or `answer`, and not only a number.
pub fn is_marked(file: &Path) -> bool {
    classify(file).is_some_and(|(_, part)| part != Part::Unmarked)
}

/// The key that a file shares with the other part of its case. None for a source and its like.
fn classify(file: &Path) -> Option<(String, Part)> {
    let path = file.to_string_lossy().replace('\\', "/");
    let plain = without_extension(&path, &["txt", "dat"]).unwrap_or(&path);
    let file_name = plain.rsplit('/').next()?;
    let (stem, extension) = file_name.rsplit_once('.').unwrap_or((file_name, ""));
    let folder = &plain[..plain.len() - file_name.len()];
    let by_extension = (is_among(&INPUT_EXTENSIONS, extension).then_some(Part::Input))
        .or(is_among(&ANSWER_EXTENSIONS, extension).then_some(Part::Answer));
    if let Some(part) = by_extension {
        // `in/1.in` goes with `out/1.out`.
        let folders = folder.split('/').filter(|name| by_word(name).is_none());
        return Some((folders.collect::<Vec<_>>().join("/") + stem, part));
    }
    // The case's number may stand last, as in `sum.in.1a` and `A.in1`.
    let is_a_number = chunks(extension, char::is_alphabetic)
        .next()
        .is_none_or(|start| start.starts_with(char::is_numeric) || by_word(start).is_some());
    if !is_a_number && plain.len() == path.len() {
        let is_stray = stem.split('.').skip(1).any(|word| by_word(word).is_some());
        return is_stray.then(|| (path.clone(), Part::Stray));
    }
    // USACO's `I.1` and `O.1`.
    match stem {
        _ if extension.is_empty() => {}
        "i" | "I" => return Some((format!("{folder}.{extension}"), Part::Input)),
        "o" | "O" => return Some((format!("{folder}.{extension}"), Part::Answer)),
        _ => {}
    }
    let words: Vec<&str> = chunks(plain, char::is_alphabetic).collect();
    let parts: Vec<Option<Part>> = words.iter().map(|word| by_word(word)).collect();
    let Some(last) = parts.iter().rposition(Option::is_some) else {
        return Some((plain.to_owned(), Part::Unmarked));
    };
    // `expected_output` is one word, and it means an answer.
    let joins_two = |place: usize| {
        matches!(words[place], "_" | "-" | " " | ".")
            && matches!(parts.get(place.wrapping_sub(1)), Some(Some(Part::Answer)))
            && matches!(parts.get(place + 1), Some(Some(_)))
    };
    let part = match parts[last]? {
        Part::Output if last > 0 && joins_two(last - 1) => Part::Answer,
        part => part,
    };
    let rest = (0..words.len()).filter(|&place| parts[place].is_none() && !joins_two(place));
    let key: String = rest.map(|place| words[place]).collect();
    Some((key.trim_start_matches('/').replace("//", "/"), part))
}

fn without_extension<'a>(path: &'a str, extensions: &[&str]) -> Option<&'a str> {
    let (stem, extension) = path.rsplit_once('.')?;
    extensions
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
        .then_some(stem)
}

fn name_of(input: &Path) -> String {
    let path = input.to_string_lossy().replace('\\', "/");
    let plain = without_extension(&path, &["txt", "dat"]).unwrap_or(&path);
    without_extension(plain, &INPUT_EXTENSIONS)
        .unwrap_or(plain)
        .to_owned()
}

/// Stretches of characters that are all of a kind, or all not.
fn chunks(mut text: &str, is_of_kind: fn(char) -> bool) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let kind = is_of_kind(text.chars().next()?);
        let chunk;
        (chunk, text) = text.split_at(
            text.find(|each| is_of_kind(each) != kind)
                .unwrap_or(text.len()),
        );
        Some(chunk)
    })
}

fn in_natural_order(name: &str) -> Vec<(usize, String)> {
    let digits = |chunk: &str| chunk.bytes().filter(u8::is_ascii_digit).count();
    chunks(name, |each| each.is_ascii_digit())
        .map(|chunk| (digits(chunk), chunk.to_owned()))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paired(names: &str) -> String {
        let files: Vec<PathBuf> = names.split(' ').map(PathBuf::from).collect();
        let listing = pair_up(Path::new(""), &files, |_| Content::Text);
        let cases = listing.cases.iter().map(|case| {
            format!(
                "{}>{}",
                case.input.display(),
                case.answer.clone().unwrap_or_default().display()
            )
        });
        let unused = listing
            .unused
            .iter()
            .map(|file| format!("?{}", file.display()));
        cases.chain(unused).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn the_namings_that_people_have_are_paired() {
        for pair in [
            "1.in 1.out",
            "1.IN 1.ANS",
            "in1.txt out1.txt",
            "in1.txt ans1.txt",
            "input1.txt output1.txt",
            "01 01.a",
            "I.1 O.1",
            "1.in.txt 1.out.txt",
            "in/1.txt out/1.txt",
            "in/1.in out/1.out",
            "input/input00.txt output/output00.txt",
            "sol_input0.txt sol_output0.txt",
            "a.in a.out",
            "answer.in answer.out",
            "1.txt 1.ans",
            "x/in/1 x/out/1",
            "sum.in.1 sum.out.1",
            "input.txt output.txt",
            "sum.in.1a sum.out.1a",
            "A.in1 A.ans1",
            "input_2.txt expected_output_2.txt",
        ] {
            assert_eq!(paired(pair), pair.replace(' ', ">"));
        }
    }

    #[test]
    fn what_looks_like_a_case_and_is_not_run_is_listed() {
        assert_eq!(
            paired("10.in 2.in 2.out 3.out 4.txt a.out main.cpp README"),
            "2.in>2.out 10.in> ?3.out ?4.txt"
        );
        assert_eq!(
            paired("in1.txt out1.txt ans1.txt"),
            "in1.txt>ans1.txt ?out1.txt"
        );
        assert_eq!(paired("1.in.old input.format a.py3"), "?1.in.old");
    }

    #[test]
    fn a_kattis_data_folder_is_read_by_its_own_rules() {
        let files = "secret/1.in secret/1.ans secret/1.out invalid_input/1.in valid_output/1.in sample/1.in";
        assert_eq!(
            paired(files),
            "sample/1.in> secret/1.in>secret/1.ans ?secret/1.out"
        );
    }
}
