//! Where C++ is read and edited differently from C.

use crate::language::c;
use crate::language::syntax::{Dialect, Grammar, Vocabulary};

pub const GRAMMAR: Grammar = Grammar {
    dialect: Dialect {
        is_constant: c::is_constant,
        words: Vocabulary {
            always: "true",
            math: |source| match source.contains("using namespace std") {
                true => Some(""),
                false => Some("std::"),
            },
            ..c::GRAMMAR.dialect.words
        },
        ..c::GRAMMAR.dialect
    },
    ..c::GRAMMAR
};
