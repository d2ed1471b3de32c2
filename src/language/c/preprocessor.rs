//! As much of the preprocessor as is needed to find headers and dead code.

use crate::base::interrupt;
use crate::language::build::Source;
use crate::language::syntax::{Code, Token, parts};

/// What follows the `#` of a preprocessor's line.
pub fn directive(line: &str) -> Option<&str> {
    let after_comment = line
        .split_once("*/")
        .and_then(|(_, rest)| rest.trim_start().strip_prefix('#'));
    Some(
        line.trim_start()
            .strip_prefix('#')
            .or(after_comment)?
            .trim(),
    )
}

/// Whether a line only asks for faster code.
pub fn tunes_the_compiler(line: &str) -> bool {
    let words: Vec<&str> = directive(line)
        .unwrap_or_default()
        .split([' ', '(', '"'])
        .filter(|word| !word.is_empty())
        .collect();
    matches!(words[..], ["pragma", "GCC", "optimize" | "target", ..])
}

/// Where a runtime goes: after the standard headers that may be precompiled, and before any macro.
pub fn after_leading_headers(code: &Code<'_>) -> usize {
    let lines = parts(code.root()).into_iter().take_while(|&node| {
        let line = code.text_of(node);
        line.ends_with('\n')
            && (tunes_the_compiler(line) || included(line).is_some_and(|(_, is_quoted)| !is_quoted))
    });
    lines.last().map_or(0, |line| line.end_byte())
}

/// The header that a line includes, and whether it is in quotes.
pub fn included(line: &str) -> Option<(&str, bool)> {
    let rest = directive(line)?.strip_prefix("include")?.trim_start();
    let (name, _) = rest.strip_prefix(['"', '<'])?.split_once(['"', '>'])?;
    Some((name, rest.starts_with('"')))
}

/// It reads lines, not the tree: the grammar misses an include inside an expression, and
/// parsing a library's headers would take longer than the rest of a cached build.
pub fn includes(source: &Source) -> impl Iterator<Item = (&str, bool)> {
    source
        .text
        .lines()
        .take_while(|_| interrupt::check().is_ok())
        .filter_map(included)
        .filter(|(name, _)| {
            let offset = name.as_ptr().addr() - source.text.as_ptr().addr();
            let before = &source.text[..offset];
            let node = || {
                source
                    .tree()?
                    .root_node()
                    .descendant_for_byte_range(offset, offset)
            };
            before.rfind("/*") <= before.rfind("*/")
                || node().is_none_or(|node| node.kind() != "comment")
        })
}

/// The tokens outside the branches that the preprocessor leaves out on an online judge.
pub fn compiled_tokens<'a>(source: &'a Source) -> Vec<Token<'a>> {
    let (mut defined, mut branches) = (vec!["ONLINE_JUDGE"], Vec::<bool>::new());
    let is_compiled = |line| {
        let mut words = directive(line).unwrap_or_default().split_whitespace();
        match (words.next(), words.next().unwrap_or_default()) {
            (Some("define"), name) => defined.push(name),
            (Some("ifdef"), name) => branches.push(defined.contains(&name)),
            (Some("ifndef"), name) => branches.push(!defined.contains(&name)),
            (Some("if"), condition) => branches.push(condition != "0"),
            (Some("else"), _) => branches
                .last_mut()
                .into_iter()
                .for_each(|taken| *taken = !*taken),
            (Some("endif"), _) => drop(branches.pop()),
            _ => {}
        }
        branches.iter().all(|&taken| taken)
    };
    let lines: Vec<bool> = source.text.lines().map(is_compiled).collect();
    let mut tokens = source.tokens();
    tokens.retain(|token| lines.get(token.line as usize - 1) == Some(&true));
    tokens
}
