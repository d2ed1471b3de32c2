//! The work of reading one statement.

/// A text with more sentences and samples is no statement.
pub const SENTENCES: usize = 3000;
/// The bytes of the sentences that are matched against phrases.
pub const PROSE_BYTES: usize = 20_000;
/// Readings of the layout that are tried on the samples.
pub const READINGS: usize = 300;
/// The samples' tokens that those readings may visit.
pub const SAMPLE_TOKENS: usize = 3_000_000;
/// Any further facts are left unenforced.
pub const FACTS: usize = 150;
/// A layout with more values is not read.
pub const VALUES: usize = 100;
/// The bytes of samples that the trial formats may read.
pub const TRIAL_BYTES: usize = 10 << 20;
/// What writing a trial format is charged of those bytes, for each fact and value.
pub const FACT_COST: usize = 50;
