//! The small edits that a source invites, as text. Builds nothing and runs nothing.

pub use crate::language::rewrite::{
    Clues, Edit, EditKind, SWITCH_FILE, Switched, drop_prints, drop_redirects, edits, switchable,
};
