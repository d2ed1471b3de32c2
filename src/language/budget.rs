//! How much work a source may cause. Each limit is a count, so every machine stops at the same place.

/// Hundreds of parser steps for one text: a few seconds, or megabytes of ordinary code.
pub const MOST_PARSING: u32 = 50_000;
/// Rounds of masking macros and parsing again. Each round uncovers one more level of nesting.
pub const MOST_MASKINGS: usize = 4;
/// The depth to which a syntax tree is walked. Deeper trees are generated tables or chains.
pub const DEEPEST_NODE: u32 = 200;
/// Coverage counters in one program. Their line must fit in the standard error that a run keeps.
pub const MOST_COUNTERS: usize = 4000;

/// Local files that one program may include or import.
pub const MOST_STAGED_FILES: usize = 512;
/// Words of a wrapper script that are looked up as files.
pub const MOST_SCRIPT_WORDS: usize = 4096;
/// Files of each granted folder that count towards a program's digest. It could be a whole disk.
pub const MOST_FILES_STAMPED: usize = 10_000;

/// Tries of a compiler that is killed from outside, as when memory is short for a moment.
pub const COMPILE_ATTEMPTS: u32 = 2;
/// How many times the compile time limit a language with a slow compiler gets.
pub const SLOW_COMPILER_FACTOR: u32 = 4;
/// Builds with the same headers before those are precompiled, which costs what two builds save.
pub const BUILDS_BEFORE_PRECOMPILING: u64 = 2;

/// Edits that are listed for one source.
pub const MOST_EDITS: usize = 20_000;
/// Print statements that are considered for removal.
pub const MOST_PRINTS: usize = 60;
/// Among this many of the last print statements, every subset is tried.
pub const FEW_PRINTS: usize = 6;
