//! The commands, without their flags. Each resolves its settings into a problem and a plan, and
//! passes candidates through the engine, the explanation and the search for a fix.

mod changes;
mod exhibits;
mod fingerprint;
mod fixing;
mod folder;
mod kill;
mod library;
mod next_step;
mod roster;
mod sample_run;
mod session;
mod settings;
mod time_limit;
mod verify;
mod vote;

pub use exhibits::{replay_page, restore_exhibits};
pub use fixing::FixRequest;
pub use folder::FolderUse;
pub use kill::kills;
pub use roster::Roster;
pub use sample_run::SampleRun;
pub use session::Session;
pub use settings::{Options, Provider, Settings};
pub use verify::verify;
