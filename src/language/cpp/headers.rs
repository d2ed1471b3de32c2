//! The part of `<bits/stdc++.h>` that a program needs, which builds in a third of the time.
//!
//! A header is left out only if the program has no word that the header declares. So a variable
//! named `visit` clashes with `std::visit`, as it does on a judge. The names come from the
//! compiler's own headers.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ffi::OsString;
use std::fs;

use crate::base::error::Result;
use crate::language::build::{CompileJob, Stage, Unit};

pub const EVERYTHING: &str = "bits/stdc++.h";
/// What nearly every program uses, and what adds overloads to that.
const CORE: &str = "cassert cctype cfloat cinttypes climits cstdint cstdio cstdlib cstring ctime \
    algorithm iostream limits sstream string tuple utility vector";
/// What many programs use. One precompiled header with them all serves most programs.
const COMMON: &str = "cmath array bitset deque iomanip iterator list map numeric queue set stack \
    unordered_map unordered_set functional";
const LISTING: &str = "names.h";

/// Which headers take the place of [`EVERYTHING`].
pub struct Needed {
    pub fewest: Vec<String>,
    /// With those that other programs are likely to need.
    pub shared: Vec<String>,
}

/// None where the compiler does not say what its headers declare.
pub fn needed(unit: &Unit<'_>) -> Result<Option<Needed>> {
    let (core, common) = (|| CORE.split_whitespace(), || COMMON.split_whitespace());
    let includes = core()
        .chain(common())
        .chain([EVERYTHING])
        .map(|name| format!("#include <{name}>\n"));
    let stage = Stage::of(LISTING, includes.collect::<String>());
    let source = ["-x", "c++", LISTING].map(OsString::from).into();
    let command = unit
        .compile
        .expand(&[("source", source), ("exe", vec!["names.ii".into()])]);
    let job = CompileJob::new(&stage, command).with(["-E", "-dD"]);
    let Some(listing) = unit.toolbox.support(&job)? else {
        return Ok(None);
    };
    let key = unit.toolbox.key(&job)?.with("declared names");
    let table = unit.toolbox.cache.get_or_make(&key, |folder| {
        let text = fs::read(listing.path().join("names.ii")).unwrap_or_default();
        let declared = declared_beyond_the_core(&String::from_utf8_lossy(&text));
        let rows = declared
            .into_iter()
            .map(|(header, names)| format!("{header} {}\n", Vec::from_iter(names).join(" ")));
        // An empty table only means that the whole header is used.
        let _ = fs::write(folder.join("names"), rows.collect::<String>());
        Ok(())
    })?;
    let table = fs::read_to_string(table.path().join("names")).unwrap_or_default();
    let words: HashSet<&str> = unit
        .source
        .text
        .split(|letter| !is_in_a_word(letter))
        .collect();
    let used = table
        .lines()
        .filter(|row| row.split(' ').any(|name| words.contains(name)));
    let used: Vec<&str> = used.filter_map(|row| row.split(' ').next()).collect();
    let rare = used
        .iter()
        .copied()
        .filter(|name| !common().any(|it| it == *name));
    // One that an earlier header has brought in has no row.
    let is_used = |name: &&str| used.contains(name) || words.contains(name);
    Ok((!table.is_empty()).then(|| Needed {
        fewest: core()
            .chain(common().filter(is_used))
            .chain(rare.clone())
            .map(str::to_owned)
            .collect(),
        shared: core()
            .chain(common())
            .chain(rare)
            .map(str::to_owned)
            .collect(),
    }))
}

fn name_of(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

fn is_in_a_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// For each header of [`COMMON`], and each that [`EVERYTHING`] includes: the macros, and the names in `std` or outside any
/// namespace, that were not there before it.
fn declared_beyond_the_core(preprocessed: &str) -> BTreeMap<String, BTreeSet<String>> {
    let (mut known, mut declared) = (
        HashSet::from(["static_cast", "enum", "class", "extern", "int"]),
        BTreeMap::<String, BTreeSet<String>>::new(),
    );
    let (mut files, mut scopes) = (Vec::new(), Scopes::default());
    for line in preprocessed.lines() {
        let names = match line.split('"').collect::<Vec<_>>()[..] {
            [start, file, flags] if start.starts_with("# ") => {
                match flags.split_whitespace().next() {
                    Some("1") => files.push(file),
                    Some("2") => drop(files.pop()),
                    _ => {}
                }
                continue;
            }
            _ => match line.strip_prefix("#define ") {
                Some(rest) => rest.split(|letter| !is_in_a_word(letter)).take(1).collect(),
                None if line.starts_with('#') => continue,
                None => scopes.outer_names(line),
            },
        };
        // Words with an underscore in front are the library's own.
        for name in names.into_iter().filter(|name| !name.starts_with('_')) {
            let header = match files[..] {
                [outer, header, ..] if outer.ends_with(EVERYTHING) => Some(name_of(header)),
                [outer, ..] => COMMON.split_whitespace().find(|&it| it == name_of(outer)),
                [] => None,
            };
            if let (true, Some(header)) = (known.insert(name), header) {
                declared
                    .entry(header.to_owned())
                    .or_default()
                    .insert(name.to_owned());
            }
        }
    }
    declared
}

/// The braces that are open in a text that is read line by line.
#[derive(Default)]
struct Scopes<'a> {
    /// For each: whether `using namespace std` brings its names to a program.
    open: Vec<bool>,
    /// The words since the last statement ended.
    head: Vec<&'a str>,
    /// How the last token started. A member follows `::` or `.`, and a literal's suffix `""`.
    last: char,
}

impl<'a> Scopes<'a> {
    fn outer_names(&mut self, line: &'a str) -> Vec<&'a str> {
        let (mut names, mut rest) = (Vec::new(), line);
        while let Some(first) = rest.chars().next() {
            let (token, after) = rest.split_at(token_length(rest));
            match first {
                '{' => {
                    let has = |word| self.head.contains(&word);
                    let is_plain_enum = has("enum") && !has("class");
                    let is_open_namespace =
                        has("namespace") && ["std", "inline", "__cxx11"].into_iter().any(has);
                    let is_linkage = self.head == ["extern"];
                    self.open.push(
                        (is_plain_enum || is_open_namespace || is_linkage)
                            && self.open.last() != Some(&false),
                    );
                    self.head.clear();
                }
                '}' => {
                    self.open.pop();
                    self.head.clear();
                }
                ';' => self.head.clear(),
                _ if first.is_ascii_alphabetic() || first == '_' => {
                    self.head.push(token);
                    if self.open.last() != Some(&false) && ![':', '.', '"'].contains(&self.last) {
                        names.push(token);
                    }
                }
                _ => {}
            }
            self.last = if first.is_whitespace() {
                self.last
            } else {
                first
            };
            rest = after;
        }
        names
    }
}

/// Of the word, the number, the literal or the single sign that starts a text.
fn token_length(text: &str) -> usize {
    let mut letters = text.char_indices();
    let (first, mut is_escaped) = (letters.next().map_or(' ', |(_, first)| first), false);
    let end = match first {
        '"' | '\'' => letters
            .find(|&(_, letter)| {
                let ends = letter == first && !is_escaped;
                is_escaped = letter == '\\' && !is_escaped;
                ends
            })
            .map(|(at, _)| at + 1),
        _ if is_in_a_word(first) => letters
            .find(|&(_, letter)| {
                !is_in_a_word(letter) && (letter != '\'' || !first.is_ascii_digit())
            })
            .map(|(at, _)| at),
        _ => Some(first.len_utf8()),
    };
    end.unwrap_or(text.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_names_that_a_program_can_see_are_listed() {
        let text = r#"# 1 "/x/vector" 1 3
namespace std { struct vector { int size(); }; }
# 2 "names.h" 2
# 1 "/x/bits/stdc++.h" 1 3
# 1 "/x/variant" 1 3
#define NPOS(a) 1'000
namespace std { vector visit(int __n) { char open = '{', quote = '\''; }
# 1 "/x/bits/inner.h" 1 3
  namespace chrono { struct day {}; } enum { red }; enum class launch { later };
# 9 "/x/variant" 2 3
  int vector::size() { return "}"[0]; } }
extern "C" { int pause(); }
"#;
        let declared = declared_beyond_the_core(text);
        let names = ["NPOS", "chrono", "launch", "pause", "red", "visit"];
        assert_eq!(
            declared,
            [("variant".to_owned(), names.map(String::from).into())].into()
        );
    }
}
