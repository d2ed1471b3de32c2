//! A problem that the user describes.

pub mod format;
pub mod reduce;
pub mod size;
