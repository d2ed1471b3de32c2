//! A source as text to be changed: probes that count what runs, and small edits.
//! Builds nothing and runs nothing.

mod code;
mod dialect;
mod edit;
mod edits;
mod output;
mod probes;
mod site;
mod switch;
mod variables;
mod wrap;

pub use edit::{Change, Edit, EditKind};
pub use edits::{Clues, edits};
pub use output::{drop_prints, drop_redirects};
pub use probes::{Counts, Probe, ProbeKind, Probed, probes};
pub use switch::{SWITCH_FILE, Switched, switchable};
