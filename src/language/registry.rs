//! The list of languages, and the handle by which other code asks about one.

use std::fmt;
use std::path::Path;

use super::build::SourceNames;
use super::build::{LanguageConfig, Source, extension_of};
use super::facts::Checking;
use super::facts::{LanguageFacts, plain_name};
use super::interface::Language;
use super::syntax::{Code, Grammar};
use super::{added, c, cpp, go, java, javascript, kotlin, python, rust};
use crate::base::error::Result;
use crate::model::Sighting;

/// A new language gets a folder beside this file, and a line here.
pub const LANGUAGES: &[&dyn Language] = &[
    &c::C,
    &cpp::Cpp,
    &java::Java,
    &rust::Rust,
    &python::Python,
    &javascript::JavaScript,
    &kotlin::Kotlin,
    &go::Go,
    &added::Added,
];

/// The language of a file by its extension, whichever compiler is configured.
#[derive(Clone, Copy)]
pub struct Syntax(&'static dyn Language);

impl PartialEq for Syntax {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Syntax {}

impl fmt::Debug for Syntax {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Syntax {
    pub fn of(path: &Path) -> Self {
        let extension = extension_of(path);
        Self::find(|facts| facts.extensions.contains(&&*extension))
    }

    pub(super) fn named(name: &str) -> Self {
        Self::find(|facts| facts.name == name)
    }

    /// The language that a compiler or runtime belongs to.
    pub(super) fn of_tool(tool: &str) -> Self {
        Self::find(|facts| facts.has_tool(tool))
    }

    fn find(fits: impl Fn(&LanguageFacts) -> bool) -> Self {
        let found = LANGUAGES.iter().find(|language| fits(language.facts()));
        Self(found.map_or(&added::Added, |language| *language))
    }

    /// The language that builds this one's sources under `config`. It goes by the commands, so that
    /// `[languages.cpp17]` with g++ is built as C++ is.
    pub(super) fn builder(self, config: &LanguageConfig) -> Self {
        let of_tool = |tool| match self.facts().borrowed_tools.contains(&&*plain_name(tool)) {
            true => self,
            false => Self::of_tool(tool),
        };
        let tools = [config.compile.tool(), config.run.tool()]
            .into_iter()
            .flatten();
        let known = tools.map(of_tool).find(|syntax| syntax.is_built_in());
        known.unwrap_or_else(|| {
            Self::find(|facts| {
                facts
                    .placeholder
                    .is_some_and(|name| config.run.mentions(name))
            })
        })
    }

    pub(super) fn is_built_in(self) -> bool {
        !self.name().is_empty()
    }

    pub(super) fn language(self) -> &'static dyn Language {
        self.0
    }

    pub(super) fn facts(self) -> &'static LanguageFacts {
        self.0.facts()
    }

    pub(super) fn read(self, path: &Path) -> Result<Source> {
        Source::read(path, self.facts())
    }

    /// The name in tables of data, such as a site's limits. Empty for an added language.
    pub fn name(self) -> &'static str {
        self.facts().name
    }

    /// Whether online judges usually give it more time.
    pub fn is_slow(self) -> bool {
        self.facts().is_slow
    }

    /// Whether a variable of the environment names folders of libraries for it.
    pub fn has_search_path(self) -> bool {
        self.facts()
            .search_paths
            .iter()
            .any(|name| std::env::var_os(name).is_some())
    }

    pub fn checking(self) -> Checking {
        self.facts().checking
    }

    /// The environment in which a checked build finds `garbage` in memory that it never set.
    pub fn checked_environment(
        self,
        garbage: u8,
        wants_lines: bool,
    ) -> Vec<(&'static str, String)> {
        (self.facts().checked_environment)(garbage, wants_lines)
    }

    /// The missteps in the standard error of a build of `text`, once `names` has restored it.
    pub fn sightings(self, stderr: &str, text: &str, names: &SourceNames) -> Vec<Sighting> {
        let source = Source::new(Path::new(""), self.facts(), text.to_owned());
        self.language().sightings(stderr, &source, names)
    }

    pub fn only_allocation(self, text: &str) -> Option<u32> {
        let source = Source::new(Path::new(""), self.facts(), text.to_owned());
        self.language().only_allocation(&source)
    }

    pub fn unset_variable(self, compiler_output: &str) -> Option<String> {
        self.language().unset_variable(compiler_output)
    }

    /// Whether it can be instrumented and edited.
    pub fn is_editable(self) -> bool {
        self.grammar().is_some()
    }

    /// The counted steps that take a few milliseconds.
    pub fn few_steps(self) -> u64 {
        self.facts().few_steps
    }

    /// The counted steps that take about as long as a contest allows.
    pub fn most_steps(self) -> u64 {
        self.facts().most_steps
    }

    /// How many edits one build can hold behind a switch.
    pub fn most_switched_edits(self) -> usize {
        self.facts().most_switched_edits
    }

    /// The lower, the quicker its programs usually are.
    pub fn speed_rank(self) -> usize {
        self.facts().speed_rank
    }

    /// The environment variable that decides the order of this source's hash sets, if one does.
    pub fn hash_seed_variable(self, source: &str) -> Option<&'static str> {
        self.0.hash_seed_variable(source)
    }

    /// The name of the dialect that `source` is in, if the judge cannot run that one.
    pub fn unsupported_dialect(self, source: &str) -> Option<&'static str> {
        self.0.unsupported_dialect(source)
    }

    pub fn grammar(self) -> Option<&'static Grammar> {
        self.facts().grammar
    }

    /// None without a grammar, and for a text that takes too long to parse.
    pub fn parse(self, text: &str) -> Option<(Code<'_>, &'static Grammar)> {
        let grammar = self.grammar()?;
        Some((Code::parse(text, &grammar.dialect)?, grammar))
    }
}

pub fn language_of(source: &Source) -> &'static dyn Language {
    Syntax::named(source.facts.name).0
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::base::text;
    use crate::language::syntax::{Token, tokenize};

    #[test]
    fn versioned_and_cross_tools_keep_their_language() {
        for name in ["g++", "g++-13", "/opt/x/bin/clang++"] {
            assert_eq!(Syntax::of_tool(name), Syntax::named("cpp"), "{name}");
        }
        assert_eq!(
            Syntax::of_tool("x86_64-linux-gnu-gcc-12"),
            Syntax::named("c")
        );
        assert_eq!(Syntax::of_tool("python3.11"), Syntax::named("python"));
        assert!(!Syntax::of_tool("ghc").is_built_in());
    }

    fn names(file: &str, text: &str) -> Vec<String> {
        let source = source(&format!("p/{file}"), text);
        let files = language_of(&source).imports(&source, Path::new("p"));
        files
            .iter()
            .map(|path| path.display().to_string())
            .collect()
    }

    #[test]
    fn each_language_names_its_files() {
        for (file, text, wanted) in [
            ("a.cpp", "# include \"lib/b.h\"", "p/lib/b.h"),
            ("a.c", "#include <testlib.h>", "p/testlib.h"),
            ("a.rs", "pub mod b;", "p/b/mod.rs"),
            ("a.rs", "#[path = \"c.rs\"] mod b;", "p/c.rs"),
            ("a.py", "import os, lib.b as c", "p/lib/b.py"),
            ("a.py", "from lib import (\n  x,\n  b)", "p/lib/b.py"),
            ("lib/a.py", "from . import b", "p/lib/b.py"),
            ("a.js", "const b = require('./b')", "p/./b.js"),
            ("A.java", "class A { Fish f; }", "p/Fish.java"),
        ] {
            assert!(names(file, text).contains(&wanted.to_owned()), "{text}");
        }
    }

    #[test]
    fn comments_name_nothing() {
        assert!(names("a.cpp", "// #include \"b.h\"\n#include <vector>").is_empty());
        assert!(names("a.cpp", "/*\n#include \"b.h\"\n*/").is_empty());
        assert!(names("a.py", "# import b").is_empty());
    }

    fn source(name: &str, text: &str) -> Source {
        Source::new(
            Path::new(name),
            Syntax::of(Path::new(name)).facts(),
            text.to_owned(),
        )
    }

    #[test]
    fn literals_keep_their_spaces_unless_every_space_was_replaced() {
        assert_eq!(
            source("a.c", "\u{a0}char *s = \"\u{a0}\";").text,
            " char *s = \"\u{a0}\";"
        );
        assert_eq!(
            source("a.c", "scanf(\"%d\u{a0}%d\",\u{a0}a,\u{a0}b);").text,
            "scanf(\"%d %d\", a, b);"
        );
    }

    #[test]
    fn a_character_literal_keeps_its_wide_space() {
        let text = "fn main() { let wide = '\u{3000}'; }";
        assert_eq!(source("a.rs", text).text, text);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn mending_changes_nothing_but_spaces(text in "[\"'\\\\/*a\u{a0}\u{3000}\n ]{0,24}") {
            for name in ["a.cpp", "a.java", "a.rs", "a.py", "a.js"] {
                prop_assert_eq!(text::plain_spaces(&source(name, &text).text), text::plain_spaces(&text));
            }
        }
    }

    #[test]
    fn a_python_module_is_told_from_a_program() {
        let is_program = |text| python::Python.is_program(&source("a.py", text));
        assert!(!is_program(
            "'''Doc.'''\nimport sys\nsys.setrecursionlimit(9999)\nN = int(4)\ndef f():\n    print(1)\n"
        ));
        assert!(is_program("def f(): pass\nprint(f(), end='')\n"));
        assert!(is_program("path = f()\nprint(path)\n"));
        assert!(is_program("if __name__ == '__main__':\n    f()\n"));
    }

    fn tokens<'a>(text: &'a str, name: &str) -> Vec<Token<'a>> {
        tokenize(
            text,
            Syntax::of(Path::new(name))
                .grammar()
                .map(|grammar| &grammar.dialect),
        )
    }

    #[test]
    fn comments_and_strings_hide_their_words() {
        for (name, text) in [
            (
                "a.java",
                "a(/* x */ '\"', b, \"\\\" x\", // x\n\"\"\"\nx\"\"\", c);",
            ),
            ("a.cpp", "a(R\"k(\")x)k\", 1'000) {\n#define b \"x\" c\n}"),
            ("a.rs", "a!(/* /* x */ x */ &'b 'x' r#\"\"x\"# c);"),
            ("a.py", "a // b # x\n'''\nx''' + c"),
            ("a.kt", "a(\"\\\" x\", /* x */ b, \"\"\"\nx\"\"\", `x`, c)"),
            ("a.go", "a = b 'x' // x\nc"),
        ] {
            let words = tokens(text, name).into_iter().filter(Token::is_word);
            assert_eq!(
                words.map(|word| word.text).collect::<String>(),
                "abc",
                "{text}"
            );
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_text_can_be_scanned(text in "[\"'`\\\\/*#rR()a1상\n ]{0,24}") {
            for name in ["a.kt", "a.cpp", "a.java", "a.rs", "a.py", "a.js"] {
                for token in tokens(&text, name) {
                    prop_assert!(text[token.offset..].starts_with(token.text));
                    prop_assert_eq!(token.line as usize, 1 + text[..token.offset].matches('\n').count());
                }
            }
        }
    }
}
