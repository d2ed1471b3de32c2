//! What the judge asks of a language. Each language's folder has one implementation.

use std::path::{Path, PathBuf};

use super::build::{Build, Built, Source, SourceNames, Tool, Toolbox, Unit};
use super::facts::LanguageFacts;
use super::syntax::{Token, Words};
use crate::base::error::Result;
use crate::model::Sighting;
use crate::model::note::BuildNote;

/// Every default is right for a language that the judge knows nothing about.
pub trait Language: Sync {
    fn facts(&self) -> &'static LanguageFacts;

    /// Compiles the program, and says how to start it, fresh and warm.
    fn build(&self, unit: &Unit<'_>) -> Result<Build>;

    /// Points `tool` at the real program, past a version manager's shim.
    fn locate(&self, _tool: &mut Tool) -> Result<()> {
        Ok(())
    }

    /// The names to try if a tool is not found under its own.
    fn other_names(&self, _tool: &str) -> Words {
        &[]
    }

    /// Prepares a wrapper script that starts one of its tools.
    fn equip_wrapper(&self, _toolbox: &Toolbox, _built: &mut Built) -> Result<()> {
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

    /// Whether the source could run by itself, rather than only serve another file.
    fn is_program(&self, source: &Source) -> bool {
        source.has(&["main", "("])
    }

    /// Whether a source with another language's extension is plainly in this one.
    fn claims(&self, _source: &Source) -> bool {
        false
    }

    /// The name that the compiler insists on for this file.
    fn file_name(&self, _source: &Source) -> Option<String> {
        None
    }

    /// The bytes that the compiler gets.
    fn file_content(&self, source: &Source) -> Vec<u8> {
        source.text.clone().into_bytes()
    }

    /// The tokens that are compiled on an online judge.
    fn compiled_tokens<'a>(&self, source: &'a Source) -> Vec<Token<'a>> {
        source.tokens()
    }

    /// The environment variable that decides the order of this source's hash sets, if one does.
    fn hash_seed_variable(&self, _source: &str) -> Option<&'static str> {
        None
    }

    /// The name of the dialect that `source` is in, if the judge cannot run that one.
    fn unsupported_dialect(&self, _source: &str) -> Option<&'static str> {
        None
    }

    /// The words in which its runtime names a crash.
    fn crash<'a>(&self, _stderr: &'a str) -> Option<&'a str> {
        None
    }

    /// The text of its twin with wider integers, unless `build` makes that in another way.
    fn widened(&self, _source: &Source) -> Option<String> {
        None
    }

    /// The missteps that a run of a checked build or of a twin has reported.
    fn sightings(&self, _stderr: &str, _source: &Source, _names: &SourceNames) -> Vec<Sighting> {
        Vec::new()
    }

    /// The line that allocates memory without setting it, if only one does.
    fn only_allocation(&self, _source: &Source) -> Option<u32> {
        None
    }

    /// The variable that a linted build complains of.
    fn unset_variable(&self, _compiler_output: &str) -> Option<String> {
        None
    }

    /// The words in which its sanitizers name a finding.
    fn sanitizer_finding<'a>(&self, _stderr: &'a str) -> Option<&'a str> {
        None
    }

    /// What to do about a failure, if the way in which the judge runs programs may have caused it.
    fn advice(&self, _printed: &str, _is_sandboxed: bool) -> Option<BuildNote> {
        None
    }
}
