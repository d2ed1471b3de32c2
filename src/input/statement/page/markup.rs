//! Brings HTML, LaTeX and Markdown to one form: lines, fences, and marked formulas and code.

use super::html;
use crate::input::statement::syntax::lexer::{CODE, MATH};

const LATEX: [(&str, &str); 14] = [
    ("\\begin{verbatim}", "\n```\n"),
    ("\\end{verbatim}", "\n```\n"),
    ("\\begin{itemize}", "\n\n"),
    ("\\end{itemize}", "\n\n"),
    ("\\begin{enumerate}", "\n\n"),
    ("\\end{enumerate}", "\n\n"),
    ("\\item ", "\n\n"),
    ("\\subsection", "\\section"),
    ("\\section*", "\\section"),
    ("\\section", "\n\n# "),
    ("\\begin{Input}", "\n# Input\n"),
    ("\\end{Input}", "\n"),
    ("\\begin{Output}", "\n# Output\n"),
    ("\\end{Output}", "\n"),
];

pub fn lines(text: &str) -> String {
    if ["\\section", "\\problemname"]
        .iter()
        .any(|mark| text.contains(mark))
    {
        return latex(text);
    }
    let (mut plain, mut prose, mut is_fenced) = (String::new(), String::new(), false);
    let converted = |prose: String| {
        if html::is_html(&prose) {
            html::text(&prose)
        } else {
            prose
        }
    };
    for line in text.split_inclusive('\n') {
        let is_fence = fence(line).is_some();
        if is_fenced || is_fence {
            plain += &converted(std::mem::take(&mut prose));
            plain += line;
        } else {
            prose += line;
        }
        is_fenced ^= is_fence;
    }
    plain + &converted(prose)
}

/// The label of a line that opens or closes preformatted text.
pub fn fence(line: &str) -> Option<&str> {
    let label = line.trim().strip_prefix("```")?;
    Some(label.trim_start_matches('`'))
}

fn latex(text: &str) -> String {
    let mut plain = String::new();
    for line in text
        .lines()
        .filter(|line| !line.trim_start().starts_with('%'))
    {
        let comment = line
            .match_indices('%')
            .find(|(at, _)| !line[..*at].ends_with('\\'));
        plain += &line[..comment.map_or(line.len(), |(at, _)| at)];
        plain.push('\n');
    }
    let plain = plain
        .replace("``", "\"")
        .replace("''", "\"")
        .replace('`', "'");
    LATEX
        .iter()
        .fold(plain, |text, (from, to)| text.replace(from, to))
}

/// Replaces the delimiters of formulas and code in a paragraph with marks that cannot be confused.
pub fn marked(paragraph: &str) -> String {
    let (mut marked, mut rest, mut in_math) = (String::new(), paragraph, false);
    while let Some(first) = rest.chars().next() {
        let mut after = &rest[first.len_utf8()..];
        let until = |end| after.split_once(end).filter(|(code, _)| code.len() < 200);
        match first {
            '$' => {
                marked.push(MATH[usize::from(in_math)]);
                (in_math, after) = (!in_math, after.trim_start_matches('$'));
            }
            '\\' if after.starts_with(['(', '[', ')', ']']) => {
                marked.push(MATH[usize::from(after.starts_with([')', ']']))]);
                after = &after[1..];
            }
            '\\' if after.starts_with('$') => {
                marked.push('$');
                after = &after[1..];
            }
            '*' if after.starts_with('*') && !in_math => after = &after[1..],
            _ if first == '`' || first == CODE[0] => {
                if let Some((code, later)) = until(if first == '`' { '`' } else { CODE[1] }) {
                    marked.extend([CODE[0]].into_iter().chain(code.chars()).chain([CODE[1]]));
                    after = later;
                }
            }
            _ => marked.push(first),
        }
        rest = after;
    }
    marked
}
