//! Statements in Markdown from their parts, and formats on one line.

use judge::base::random;
use judge::input::format::Format;
use judge::input::statement::{self, Statement};

/// One problem as a saved page, in Markdown, in LaTeX, and pasted in three ways.
pub const COPIES: [&str; 6] = [
    include_str!("statements/lamps.html"),
    include_str!("statements/lamps.md"),
    include_str!("statements/lamps.tex"),
    include_str!("statements/lamps-flattened.txt"),
    include_str!("statements/lamps-doubled.txt"),
    include_str!("statements/lamps-with-tex.txt"),
];

/// In the sample, ` / ` stands for a line break.
pub fn markdown(legend: &str, input: &str, sample: &str) -> String {
    let sample = sample.replace(" / ", "\n");
    format!(
        "{legend}\n\n## Input\n\n{input}\n\n## Output\n\nPrint the answer.\n\n## Example\n\n```\n{sample}\n```\n\n```\n1\n```\n"
    )
}

pub fn prose(input: &str, sample: &str) -> Statement {
    statement::read(&markdown("Solve the problem.", input, sample))
}

/// With `;` between the constraints, and the layout shown as a block.
pub fn shown(constraints: &str, block: &str, sample: &str) -> Statement {
    let legend = format!(
        "Solve it.\n\n## Constraints\n\n- {}",
        constraints.replace("; ", "\n- ")
    );
    let input = format!(
        "Input is given from Standard Input in the following format:\n\n```\n{}\n```",
        block.replace(" / ", "\n")
    );
    statement::read(&markdown(&legend, &input, sample))
}

/// The format without its comments, with `>` for an indent. It must be able to make inputs.
pub fn brief(statement: &Statement) -> String {
    let text = statement.format.as_ref().unwrap();
    let format = Format::parse(text).unwrap();
    for level in [0, 3, 6] {
        let input = format.generate(&mut random::stream("statement", 1, 0), level);
        assert!(input.is_ok(), "{text}{input:?}");
    }
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    lines
        .map(|line| line.replace("    ", ">").replace("   ", " "))
        .collect::<Vec<_>>()
        .join(" / ")
}
