//! The words for a [`BuildNote`].

use std::fmt;

use crate::model::note::BuildNote;

impl fmt::Display for BuildNote {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {}
    }
}
