//! A problem that the user describes.
