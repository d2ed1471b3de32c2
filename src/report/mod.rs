//! The reports: each is a function of one [`crate::model::Report`].

pub mod diff;
pub mod escape;
mod excerpt;
mod fixes;
pub mod github;
pub mod html;
pub mod json;
pub mod junit;
pub mod kills;
mod list;
mod notes;
pub mod progress;
mod reach;
mod standings;
pub mod terminal;
mod trace;
mod wording;
