//! Which files of a folder are inputs, and which is the answer of each, by the names that people
//! and their tools give them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

const INPUT_EXTENSIONS: [&str; 3] = ["in", "inp", "input"];
/// The earlier wins where an input has several.
const ANSWER_EXTENSIONS: [&str; 7] = ["out", "ans", "a", "output", "answer", "expected", "exp"];
const INPUT_WORDS: [&str; 4] = ["in", "inp", "input", "inputs"];
/// Beside `ans1.txt`, `out1.txt` is what a program printed.
const ANSWER_WORDS: [&str; 8] = [
    "ans", "answer", "answers", "expected", "exp", "out", "output", "outputs",
];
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
    /// The lowest rank is the answer.
    Answer(usize),
    /// Says nothing of itself, such as `01`: an input if it has an answer.
    Unmarked,
}

/// Pairs up the `files` that are in and below `folder`.
pub fn pair_up(folder: &Path, files: &[PathBuf]) -> Listing {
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
    for file in files
        .iter()
        .filter(|file| !is_in(&within(file), &KATTIS_NO_CASES))
    {
        let relative = within(file);
        if let Some((key, mut part)) = classify(&relative) {
            if part == Part::Answer(0) && is_in(&own_name.join(relative), &KATTIS_GROUPS) {
                part = Part::Answer(usize::MAX);
            }
            families.entry(key).or_default().insert((part, file));
        }
    }

    let mut listing = Listing::default();
    for members in families.into_values() {
        let having = |wanted: fn(&Part) -> bool| {
            members
                .iter()
                .filter(move |(part, _)| wanted(part))
                .map(|(_, file)| *file)
        };
        let answer = having(|part| matches!(part, Part::Answer(_))).next();
        let mut inputs: Vec<_> = having(|part| *part == Part::Input).collect();
        if inputs.is_empty() && answer.is_some() {
            inputs.extend(having(|part| *part == Part::Unmarked).next());
        }
        // Two inputs cannot share an answer, so the second runs without one.
        let answers = [answer.filter(|_| !inputs.is_empty())]
            .into_iter()
            .chain(std::iter::repeat(None));
        listing.cases.extend(
            inputs
                .iter()
                .zip(answers)
                .map(|(input, answer)| StoredCase {
                    name: name_of(&within(input)),
                    input: (*input).clone(),
                    answer: answer.cloned(),
                }),
        );
        let is_used = |file| inputs.contains(&file) || !inputs.is_empty() && answer == Some(file);
        let left = members
            .iter()
            .filter(|(part, file)| !is_used(file) && looks_like_a_case(*part, file));
        listing.unused.extend(left.map(|(_, file)| (*file).clone()));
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

fn looks_like_a_case(part: Part, file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    match part {
        Part::Unmarked => name.contains(|each: char| each.is_ascii_digit()),
        _ => name != "a.out",
    }
}

/// The key that a file shares with the other part of its case. None for a source and its like.
fn classify(file: &Path) -> Option<(String, Part)> {
    let path = file.to_string_lossy().replace('\\', "/");
    let plain = without_extension(&path, &["txt", "dat"]).unwrap_or(&path);
    let file_name = plain.rsplit('/').next()?;
    let (stem, extension) = file_name.rsplit_once('.').unwrap_or((file_name, ""));
    let extension = extension.to_ascii_lowercase();
    let rank = |names: &[&str], word: &str| {
        names
            .iter()
            .position(|name| word.eq_ignore_ascii_case(name))
    };
    let by_extension = rank(&INPUT_EXTENSIONS, &extension)
        .map(|_| Part::Input)
        .or(rank(&ANSWER_EXTENSIONS, &extension).map(Part::Answer));
    let by_word = |word: &str| {
        rank(&INPUT_WORDS, word)
            .map(|_| Part::Input)
            .or(rank(&ANSWER_WORDS, word).map(|rank| Part::Answer(rank + 1)))
    };
    let folder = &plain[..plain.len() - file_name.len()];
    if let Some(part) = by_extension {
        // `in/1.in` goes with `out/1.out`.
        let folders = folder.split('/').filter(|name| by_word(name).is_none());
        return Some((folders.collect::<Vec<_>>().join("/") + stem, part));
    } else if !extension.chars().all(|each| each.is_ascii_digit()) && plain.len() == path.len() {
        return None;
    }
    // USACO's `I.1` and `O.1`.
    match stem.to_ascii_lowercase().as_str() {
        "i" if !extension.is_empty() => {
            return Some((format!("{folder}.{extension}"), Part::Input));
        }
        "o" if !extension.is_empty() => {
            return Some((format!("{folder}.{extension}"), Part::Answer(1)));
        }
        _ => {}
    }
    let words: Vec<&str> = chunks(plain, char::is_alphabetic).collect();
    let Some(part) = words.iter().rev().find_map(|word| by_word(word)) else {
        return Some((plain.to_owned(), Part::Unmarked));
    };
    let rest = words.iter().filter(|word| by_word(word).is_none());
    Some((
        rest.copied()
            .collect::<String>()
            .trim_start_matches('/')
            .replace("//", "/"),
        part,
    ))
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
        let listing = pair_up(Path::new(""), &files);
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
