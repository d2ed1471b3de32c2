//! The commands, without their flags. Each resolves its settings into a problem and a plan, and
//! passes candidates through the engine, the explanation and the search for a fix.

mod changes;
mod exhibits;
mod fingerprint;

mod folder;
mod kill;
mod library;
mod next_step;
mod passes;
mod roster;
mod sample_run;
mod sequel;
mod session;
mod settings;
mod time_limit;
mod trace;
mod verify;
mod vote;

pub use exhibits::{replay_page, restore_exhibits};
pub use folder::FolderUse;
pub use kill::kills;
pub use roster::Roster;
pub use sample_run::SampleRun;
pub use sequel::{FixRequest, Sequel};
pub use session::Session;
pub use settings::{Options, Provider, Settings};
pub use trace::{last_failure, trace};
pub use verify::verify;
