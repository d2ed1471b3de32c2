//! What the judge asks of a language. Each file in `builtin` answers for one.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use tree_sitter::{ParseOptions, ParseState, Parser, Tree};

use super::builtin::{added, c, cpp, go, java, javascript, kotlin, python, rust};
use super::source::Source;
use super::symptoms::Signs;
use super::tokens::Token;
use super::tool::Tool;
use super::{Build, Unit, extension_of};
use crate::base::error::Result;

/// Every default is right for a language of which the judge knows nothing.
pub trait Language {
    fn facts(&self) -> Facts {
        Facts::default()
    }

    /// Compiles the program, and says how to start it, fresh and warm.
    fn build(&self, unit: &Unit<'_>) -> Result<Build>;

    /// Points `tool` at the real program, past a version manager's shim.
    fn locate(&self, _tool: &mut Tool) -> Result<()> {
        Ok(())
    }

    /// Where the files may be that `source` needs; most of these will not exist. `root` is the
    /// folder of the program's main file.
    fn imports(&self, _source: &Source, _root: &Path) -> Vec<PathBuf> {
        Vec::new()
    }

    /// The same in a folder of libraries.
    fn library_imports(&self, source: &Source, library: &Path) -> Vec<PathBuf> {
        self.imports(source, library)
    }

    /// Whether it could run by itself, rather than only serve another file.
    fn is_program(&self, source: &Source) -> bool {
        source.syntax == Syntax::Other || source.has(&["main", "("])
    }

    /// The name that the compiler insists on for this file.
    fn file_name(&self, _source: &Source) -> Option<String> {
        None
    }

    /// Makes the text fit to be saved as UTF-8.
    fn recode(&self, text: String) -> String {
        text
    }

    /// The tokens that count on an online judge.
    fn compiled_tokens<'a>(&self, source: &'a Source) -> Vec<Token<'a>> {
        source.tokens()
    }

    /// The words in which its runtime names a crash.
    fn crash<'a>(&self, _stderr: &'a str) -> Option<&'a str> {
        None
    }

    /// What to do about a failure that the judge's way of running it may have caused.
    fn advice(&self, _printed: &str, _is_sandboxed: bool) -> Option<String> {
        None
    }
}

pub type Words = &'static [&'static str];

#[derive(Default)]
pub struct Facts {
    /// Of the files that have its syntax, headers included.
    pub extensions: Words,
    pub grammar: Option<tree_sitter::Language>,
    /// A program that any working compiler accepts.
    pub empty_program: Option<&'static str>,
    /// Its compilers and runtimes, without a version or a target in the name.
    pub tools: Words,
    /// Where it is not `--version`.
    pub version_flag: Option<&'static str>,
    pub install: Option<&'static str>,
    pub has_slow_compiler: bool,
    /// The extensions of a folder's files that the compiler must be told of.
    pub compiles_together: Words,
    /// The variables, such as `CPATH`, that list its folders of libraries.
    pub search_paths: Words,
    /// Calls that take a file's name, and those of them that write it whatever the mode.
    pub opens_file: Words,
    pub writes_file: Words,
    pub signs: Signs,
}

/// A language by its files' extension, whichever compiler is configured.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    C,
    Cpp,
    Java,
    Rust,
    Python,
    JavaScript,
    Kotlin,
    Go,
    Other,
}

pub const LANGUAGES: &[(Syntax, &dyn Language)] = &[
    (Syntax::C, &c::C),
    (Syntax::Cpp, &cpp::Cpp),
    (Syntax::Java, &java::Java),
    (Syntax::Rust, &rust::Rust),
    (Syntax::Python, &python::Python),
    (Syntax::JavaScript, &javascript::JavaScript),
    (Syntax::Kotlin, &kotlin::Kotlin),
    (Syntax::Go, &go::Go),
];

/// In the parser's own hundreds of steps: a few seconds, or megabytes of ordinary code.
const MOST_PARSING: u32 = 50_000;

impl Syntax {
    pub fn of(path: &Path) -> Self {
        Self::find(|facts| facts.extensions.contains(&&*extension_of(path)))
    }

    /// The language that a compiler or runtime belongs to.
    pub(super) fn of_tool(tool: impl AsRef<Path>) -> Self {
        let name = tool
            .as_ref()
            .file_name()
            .unwrap_or_default()
            .to_string_lossy();
        let name = name.to_lowercase();
        let endings = [".exe", ".bat", ".cmd"];
        let name = endings
            .iter()
            .find_map(|end| name.strip_suffix(end))
            .unwrap_or(&name);
        let name = name.trim_end_matches(|each: char| each.is_ascii_digit() || ".-".contains(each));
        Self::find(|facts| {
            facts
                .tools
                .contains(&name.rsplit('-').next().unwrap_or(name))
        })
    }

    /// As a table of data names it, such as a site's limits for each language.
    pub fn name(self) -> &'static str {
        match self {
            Self::C => "c",
            Self::Cpp => "cpp",
            Self::Java => "java",
            Self::Rust => "rust",
            Self::Python => "python",
            Self::JavaScript => "javascript",
            Self::Kotlin => "kotlin",
            Self::Go => "go",
            Self::Other => "",
        }
    }

    /// Whether online judges usually give it more time.
    pub fn is_slow(self) -> bool {
        matches!(
            self,
            Self::Java | Self::Kotlin | Self::Python | Self::JavaScript
        )
    }

    /// Whether a sanitized build can name the line of a crash.
    pub fn has_sanitizers(self) -> bool {
        self.is_c()
    }

    /// Whether it can be instrumented and edited.
    pub fn is_editable(self) -> bool {
        self.grammar().is_some()
    }

    /// The counted steps that take a few milliseconds.
    pub fn few_steps(self) -> u64 {
        if self == Self::Python {
            50_000
        } else {
            1_000_000
        }
    }

    /// The counted steps that take about as long as a contest allows.
    pub fn most_steps(self) -> u64 {
        if self == Self::Python {
            3_000_000
        } else {
            200_000_000
        }
    }

    /// How many edits one build can hold behind a switch.
    pub fn most_switched_edits(self) -> usize {
        // javac refuses a method of more than 64 KiB, and the JVM loads the whole class for each run.
        if self == Self::Java { 500 } else { 1000 }
    }

    /// The environment variable that decides the order of this source's hash sets, if one does.
    pub fn hash_seed_variable(self, source: &str) -> Option<&'static str> {
        let mentions_sets = ["set", "{", "hash", "keys"]
            .iter()
            .any(|word| source.contains(word));
        (self == Self::Python && mentions_sets).then_some("PYTHONHASHSEED")
    }

    /// The lower, the quicker its programs usually are.
    pub fn speed_rank(self) -> usize {
        let order = [
            Self::Cpp,
            Self::C,
            Self::Rust,
            Self::Java,
            Self::JavaScript,
            Self::Python,
        ];
        order
            .iter()
            .position(|&syntax| syntax == self)
            .unwrap_or(order.len())
    }

    /// The name of the dialect that `source` is in, if the judge cannot run that one.
    pub fn unsupported_dialect(self, source: &str) -> Option<&'static str> {
        let first_line = source.lines().next()?;
        (self == Self::Python && first_line.starts_with("#!") && first_line.contains("python2"))
            .then_some("Python 2")
    }

    /// Whether it has C's preprocessor.
    pub(super) fn is_c(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    fn find(fits: impl Fn(Facts) -> bool) -> Self {
        let found = LANGUAGES
            .iter()
            .find(|(_, language)| fits(language.facts()));
        found.map_or(Self::Other, |(syntax, _)| *syntax)
    }

    pub(super) fn language(self) -> &'static dyn Language {
        let found = LANGUAGES.iter().find(|(syntax, _)| *syntax == self);
        found.map_or(&added::Added, |(_, language)| *language)
    }

    pub fn grammar(self) -> Option<tree_sitter::Language> {
        self.language().facts().grammar
    }

    /// None without a grammar, and for a text that takes too long. Macros leave error nodes.
    pub fn parse(self, text: &str) -> Option<Tree> {
        let mut parser = Parser::new();
        parser.set_language(&self.grammar()?).ok()?;
        let mut budget = 0..MOST_PARSING;
        let mut go_on = |_: &ParseState| match budget.next() {
            Some(_) => ControlFlow::Continue(()),
            None => ControlFlow::Break(()),
        };
        let options = ParseOptions::new().progress_callback(&mut go_on);
        let mut read = |offset, _| text.as_bytes().get(offset..).unwrap_or_default();
        parser.parse_with_options(&mut read, None, Some(options))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versioned_and_cross_tools_keep_their_language() {
        for name in ["g++", "g++-13", "/opt/x/bin/clang++"] {
            assert_eq!(Syntax::of_tool(name), Syntax::Cpp, "{name}");
        }
        assert_eq!(Syntax::of_tool("x86_64-linux-gnu-gcc-12"), Syntax::C);
        assert_eq!(Syntax::of_tool("python3.11"), Syntax::Python);
        assert_eq!(Syntax::of_tool("ghc"), Syntax::Other);
    }
}
