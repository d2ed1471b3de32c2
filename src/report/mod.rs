//! The reports: each is a function of one [`crate::outcome::Report`].

mod account;
pub mod diff;
pub mod github;
pub mod html;
pub mod inert;
pub mod junit;
pub mod progress;
pub mod terminal;
