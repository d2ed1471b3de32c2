//! Damaged and oversized statements.

use judge::base::random;
use judge::input::format::Format;
use judge::input::statement;
use rand::RngExt;

use crate::support::{COPIES, markdown};

const PIECES: &str = r"$ ` ( ) { } | _ ^ , … \le < = \frac \sum \min( 0 10^{99} 170141183460469231731687303715884105727 n a_i é ⟦ ⟫ </p> <pre> distinct points tree lines each of sum";

#[test]
fn a_damaged_statement_never_gives_a_format_that_refuses_its_samples() {
    let pieces: Vec<&str> = PIECES.split(' ').collect();
    let mut formats = 0;
    for seed in 0..400 {
        let mut random = random::stream("damage", seed, 0);
        let mut text: Vec<char> = COPIES[seed as usize % COPIES.len()].chars().collect();
        for _ in 0..4 {
            let start = random.random_range(0..text.len());
            let end = text.len().min(start + random.random_range(0..6));
            text.splice(
                start..end,
                pieces[random.random_range(0..pieces.len())].chars(),
            );
        }
        let statement = statement::read(&String::from_iter(text));
        if let Ok(text) = &statement.format {
            let format = Format::parse(text).unwrap();
            assert!(
                statement
                    .samples
                    .iter()
                    .all(|s| s.input.is_empty() || format.read(&s.input).is_ok()),
                "{seed}"
            );
            formats += 1;
        }
    }
    assert!(formats > 100, "{formats}");
}

#[test]
fn deep_and_long_text_is_not_understood() {
    for piece in [
        "(",
        "{",
        "|",
        "\\frac",
        "a_{",
        "n+",
        "\\text{",
        "\"$",
        "two integers and ",
        "n lines follow. ",
    ] {
        for times in [150, 20_000] {
            let input = format!("The line contains ${}$", piece.repeat(times));
            let statement = statement::read(&markdown("", &input, "1"));
            assert!(statement.format.is_err(), "{piece}");
        }
    }
}
