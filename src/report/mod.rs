//! The reports: each is a function of one [`crate::outcome::Report`].

pub mod inert;
