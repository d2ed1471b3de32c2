//! The reports: each is a function of one [`crate::model::Report`].

pub mod diff;
pub mod escape;
pub mod github;
pub mod html;
pub mod junit;
pub mod kills;
mod notes;
pub mod progress;
mod reach;
mod repair;
mod standings;
pub mod terminal;
mod wording;
