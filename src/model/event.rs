//! What the engine says while it works.

/// The progress of one candidate, for whoever wants to show it.
#[derive(Debug, Clone, Copy)]
pub enum Event {
    Building,
    /// So many cases start, or start again. Their number is unknown under `--for`.
    Running(Option<u64>),
    CasePassed,
    /// The guided search, or the hunt for a slow input.
    Searching,
    Shrinking,
    Diagnosing,
    Fixing,
    Finished,
}
