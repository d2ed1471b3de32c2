//! Notes on how a program was built, and on what its compiler or runtime said.

#[derive(Debug, Clone, PartialEq)]
pub enum BuildNote {}
