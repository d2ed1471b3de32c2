//! The formats that are drafted from samples.

use crate::format_properties::formats;
use crate::support::{generate, parse};
use judge::input::statement::draft;

/// In samples and drafts, ` / ` stands for a line break.
fn drafted(samples: &[&str]) -> Option<String> {
    let samples: Vec<String> = samples.iter().map(|s| s.replace(" / ", "\n")).collect();
    let text = draft(&samples.iter().map(String::as_str).collect::<Vec<_>>())?;
    let mut lines = Vec::new();
    for line in text.lines().skip(1) {
        let bare = line.strip_suffix("   # a guess");
        let has_bounds = line.contains(": ") || line.contains("..");
        assert_eq!(bare.is_some(), has_bounds, "{text}");
        lines.push(
            bare.unwrap_or(line)
                .replace("    ", ">")
                .replace("   ", " "),
        );
    }
    Some(lines.join(" / "))
}

#[test]
fn the_usual_layouts_are_recognised() {
    for (samples, format) in [
        (&["3 4", "10 -2000"][..], "n: 1..100 m: -10_000..10_000"),
        (&["3 / 5 0 7"], "n: 1..100 / a: [n] 0..100"),
        (
            &["3 2 / 1 2 50 / 2 3 7", "4 1 / 4 2 900"],
            "n: 1..100 m: 1..100 / repeat m: / >x: 1..n y: 1..n z: 1..1000",
        ),
        (&["4 / 1 2 / 2 3 / 2 4"], "n: 1..100 / tree on 1..n"),
        (
            &["4 / 1 2 / 1 2 / 2 4"],
            "n: 1..100 / repeat n-1: / >x: 1..n y: 1..n",
        ),
        (
            &["2 3 / .#. / ##."],
            "n: 1..100 m: 1..100 / g: grid [n][m] of \"#.\"",
        ),
        (
            &["2 3 / 1 2 3 / 4 5 6", "1 2 / 7 8"],
            "n: 1..100 m: 1..100 / a: [n][m] 1..100",
        ),
        (
            &["2 / 3 / 1 2 3 / 2 / 4 5"],
            "t: 1..100 / repeat t: / >n: 1..100 / >a: [n] 1..100",
        ),
        (&["6 / 010011"], "n: 1..100 / s: string [n] of \"01\""),
        (
            &["hello / world"],
            "s: string [1..100] of \"a-z\" / t: string [1..100] of \"a-z\"",
        ),
        (
            &["2 / 0.5 1.25 / 3 4", "1 / 1 1"],
            "n: 1..100 / repeat n: / >x: 0.0..100.0 y: 0.00..100.00",
        ),
        (
            &["3 / 2 7 8 / 0 / 1 9"],
            "n: 1..100 / repeat n: / >k: 0..100 a: [k] 1..100",
        ),
        (
            &["3 / add 15 / pop / add 7"],
            "n: 1..100 / repeat n: / >one of: / >>\"add\" x: 1..100 / >>\"pop\"",
        ),
    ] {
        assert_eq!(drafted(samples).as_deref(), Some(format));
    }
}

#[test]
fn samples_that_no_format_fits_have_no_draft() {
    for samples in [
        &[][..],
        &[""],
        &["é"],
        &["1", "a b / c"],
        &["9223372036854775807 / -9223372036854775808"],
    ] {
        assert_eq!(drafted(samples), None, "{samples:?}");
    }
}

#[test]
fn most_generated_samples_get_a_draft_that_accepts_them() {
    let mut drafts = 0;
    for format in formats().into_iter().map(parse) {
        let samples = [1, 2, 3].map(|seed| generate(&format, seed, 4));
        if let Some(text) = draft(&samples.each_ref().map(String::as_str)) {
            assert!(
                samples
                    .iter()
                    .all(|sample| parse(&text).read(sample).is_ok())
            );
            drafts += 1;
        }
    }
    assert!(drafts * 2 > formats().len(), "{drafts}");
}
