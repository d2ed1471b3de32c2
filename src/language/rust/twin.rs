//! The same program with 64-bit integers for its 32-bit ones. Its lines keep their numbers.

use std::collections::HashSet;

use tree_sitter::Node;

use super::wrap_around::{counts_on_its_width, integer};
use crate::base::error::Result;
use crate::language::build::{CompileJob, Source, SourceNames, Stage, Unit};
use crate::language::syntax::{Token, Words, Wrap, ancestors, with_wraps};

/// Library functions that take or return a `u32`. A program that calls one keeps its own too.
const NEEDS_U32: Words = &[
    "pow",
    "to_digit",
    "from_digit",
    "is_digit",
    "from_u32",
    "from_str_radix",
    "count_ones",
    "trailing_zeros",
    "ilog2",
    "ilog10",
];
/// Library functions that take an `i32`.
const NEEDS_I32: Words = &["powi", "exit"];
/// Where a literal's value matters to the compiler.
const EVALUATED: Words = &[
    "const_item",
    "static_item",
    "enum_item",
    "attribute_item",
    "macro_definition",
    "array_type",
    "type_arguments",
    "match_pattern",
];
const TOO_LARGE_FOR_I32: &str = "3000000000";

/// None if widening could change what a right program means. `job` compiles a unit.
pub fn stage(
    unit: &Unit<'_>,
    job: impl for<'a> Fn(&Unit<'a>) -> CompileJob<'a>,
) -> Result<Option<Stage>> {
    if counts_on_its_width(&unit.source.tokens()) {
        return Ok(None);
    }
    let staged = |text: String| {
        let mut stage = unit.stage.clone();
        stage.files[0].content = text.into_bytes();
        stage
    };
    // A literal that nothing gives a type is an `i32`, and only the compiler knows which those are.
    // It names them when each is too large for one.
    let source = unit.source.with_text(with_wide_types(unit.source));
    let (probe, literals) = probe(&source);
    let stage = &staged(probe);
    let check = job(&Unit { stage, ..*unit }).with([
        "--emit=metadata",
        "--error-format=short",
        "-Awarnings",
        "-Aarithmetic_overflow",
        "-Aunconditional_panic",
    ]);
    let said = unit.toolbox.compile(&check)?.err().unwrap_or_default();
    let names = SourceNames::new(stage.main(), stage.main());
    let narrow_lines: HashSet<u32> = (said.output.lines())
        .filter(|line| line.contains("literal out of range for `i32`"))
        .filter_map(|line| names.blamed_line(line))
        .collect();
    let suffixes: Vec<_> = (literals.into_iter())
        .filter(|(line, _)| narrow_lines.contains(line))
        .map(|(_, token)| Wrap::new(token.offset..token.offset + token.text.len(), "", "i64"))
        .collect();
    Ok(Some(staged(with_wraps(&source.text, &suffixes))))
}

/// A cast still cuts its operand to 32 bits, and `i32::MAX` keeps its value.
fn with_wide_types(source: &Source) -> String {
    let tokens = source.tokens();
    let keeps_u32 = tokens.iter().any(|token| NEEDS_U32.contains(&token.text));
    let (mut text, mut done) = (String::new(), 0);
    for (place, token) in tokens.iter().enumerate() {
        let near = |step: isize| tokens.get(place.wrapping_add_signed(step));
        let is = |step, texts: Words| near(step).is_some_and(|it| texts.contains(&it.text));
        let stem = token.text.strip_suffix("32").filter(|stem| {
            let is_type = stem.len() == 1 || integer(token).is_some();
            is_type && (stem.ends_with('i') || stem.ends_with('u') && !keeps_u32)
        });
        let Some(stem) = stem else { continue };
        let (mut start, mut end) = (token.offset, token.offset + token.text.len());
        let wide = if is(-1, &["as"]) {
            format!("{stem}32 as {stem}64")
        } else if let Some(bound) = near(2).filter(|_| is(1, &["::"]) && is(2, &["MAX", "MIN"])) {
            start = (near(-2).filter(|_| is(-1, &["::"]))).map_or(start, |module| module.offset);
            end = bound.offset + bound.text.len();
            format!("({} as {stem}64)", &source.text[start..end])
        } else {
            format!("{stem}64")
        };
        text += &source.text[done.min(start)..start];
        text += &wide;
        done = end;
    }
    text + &source.text[done..]
}

/// A text in which each literal of unknown type is too large for an `i32` and starts a line, and
/// those literals with their lines there.
fn probe(source: &Source) -> (String, Vec<(u32, Token<'_>)>) {
    let (mut text, mut done, mut literals) = (String::new(), 0, Vec::new());
    for window in source.tokens().windows(3) {
        let [callee, before, token] = [window[0], window[1], window[2]];
        let end = token.offset + token.text.len();
        let node = (source.tree())
            .and_then(|tree| (tree.root_node()).descendant_for_byte_range(token.offset, end));
        if integer(&token).is_none()
            || token.text.contains(['i', 'u'])
            || [".", ";"].contains(&before.text)
            || NEEDS_I32.contains(&callee.text)
            || node.is_none_or(is_evaluated)
        {
            continue;
        }
        // The compiler's complaint starts at the sign.
        let start = if before.text == "-" { before } else { token };
        text += &source.text[done..start.offset];
        text += "\n";
        text += &source.text[start.offset..token.offset];
        text += TOO_LARGE_FOR_I32;
        done = end;
        literals.push((start.line + literals.len() as u32 + 1, token));
    }
    (text + &source.text[done..], literals)
}

fn is_evaluated(literal: Node<'_>) -> bool {
    ancestors(literal).any(|node| {
        let length = node.child_by_field_name("length");
        EVALUATED.contains(&node.kind())
            || length.is_some_and(|it| it.byte_range().contains(&literal.start_byte()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn source(text: &str) -> Source {
        Source::new("a.rs".as_ref(), &super::super::FACTS, text.to_owned())
    }

    #[test]
    fn casts_and_bounds_keep_their_values() {
        assert_eq!(
            with_wide_types(&source(
                "fn f(mi32: i32) -> u32 { g(std::i32::MAX, 0_i32, 32, \"i32\", n as u32) }"
            )),
            "fn f(mi32: i64) -> u64 { g((std::i32::MAX as i64), 0_i64, 32, \"i32\", n as u32 as u64) }"
        );
        assert_eq!(
            with_wide_types(&source("fn f(x: i32, k: u32) { x.pow(k); }")),
            "fn f(x: i64, k: u32) { x.pow(k); }"
        );
    }

    #[test]
    fn only_literals_whose_values_the_compiler_ignores_are_probed() {
        let source =
            source("const N: usize = 5;\nfn f() { let a = [-1; N + 2]; t.0.powi(3); 4u8; }");
        let (_, literals) = probe(&source);
        let found: Vec<_> = literals.iter().map(|(line, it)| (*line, it.text)).collect();
        assert_eq!(found, [(3, "1")]);
    }
}
