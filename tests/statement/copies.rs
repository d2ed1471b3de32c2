//! A statement reads the same, however it was copied.

use std::time::Duration;

use judge::base::units::Bytes;
use judge::input::statement::{self, AllowedError, StatedSample};

use crate::support::{COPIES, brief, markdown};

#[test]
fn every_copy_gives_the_same_format() {
    let format = "t: 1..10_000\nrepeat t:\n    n: 1..200_000 where sum(n) <= 200_000\n    a: [n] 1..1e9\n\
        # Not enforced: \"It is guaranteed that an answer exists.\"\n";
    for copy in COPIES {
        for text in [copy.to_owned(), copy.replace('\n', "\r\n")] {
            let statement = statement::read(&text);
            assert_eq!(statement.format.as_deref(), Ok(format), "{copy}");
            assert_eq!(
                statement.unread,
                ["It is guaranteed that an answer exists."]
            );
            let error = Some(1e-6);
            assert_eq!(
                statement.tolerance,
                Some(AllowedError {
                    absolute: error,
                    relative: error
                }),
                "{copy}"
            );
            assert!(
                !statement.has_several_answers
                    && !statement.is_interactive
                    && !statement.ignores_case
            );
        }
    }
}

#[test]
fn the_samples_and_limits_are_found() {
    for copy in COPIES
        .iter()
        .filter(|copy| !copy.starts_with("\\problemname"))
    {
        let statement = statement::read(copy);
        let sample = StatedSample {
            input: "2\n3\n5 1 4\n1\n7\n".to_owned(),
            answer: "5\n7\n".to_owned(),
        };
        assert_eq!(statement.samples, [sample], "{copy}");
        assert_eq!(statement.time_limit, Some(Duration::from_secs(2)), "{copy}");
        assert_eq!(statement.memory_limit, Some(Bytes::mib(256)), "{copy}");
    }
}

#[test]
fn a_pasted_block_and_its_scripts_are_restored() {
    let rest = "Input\nThe input is given from Standard Input in the following format:\n\nN\n{}\nOutput\nPrint it.\n\
        Sample Input 1\nCopy\n2\n8 9\nSample Output 1\nCopy\n17\n\nThe sum is 17.\n";
    for (constraints, row) in [
        ("1≤N≤2×105\n1≤Ai≤109", "A1 A2 … AN"),
        (
            "1≤N≤2×10 \n5\n \n1≤A \ni\n\u{200b}\n ≤10 \n9\n ",
            "A \n1\n\u{200b}\n  … A \nN\n\u{200b}\n ",
        ),
    ] {
        let statement = statement::read(&format!(
            "Constraints\n{constraints}\n{}",
            rest.replace("{}", row)
        ));
        assert_eq!(brief(&statement), "N: 1..200_000 / A: [N] 1..1e9");
        assert_eq!(
            (statement.unread.len(), statement.samples[0].answer.as_str()),
            (0, "17\n")
        );
    }
}

#[test]
fn a_number_is_taken_for_a_power_only_in_flattened_text() {
    let read = |bounds| {
        statement::read(&markdown(
            "",
            &format!("The only line contains an integer n ({bounds})."),
            "7",
        ))
    };
    for bounds in ["$1 \\le n \\le 105$", "1 <= n <= 105", "`1 <= n <= 105`"] {
        assert_eq!(
            (brief(&read(bounds)).as_str(), read(bounds).unread.len()),
            ("n: 1..105", 0)
        );
    }
    let unsure = read("1 ≤ n ≤ 105");
    assert_eq!(
        (brief(&unsure).as_str(), unsure.unread.len()),
        ("n: 1..100_000", 1)
    );
}

#[test]
fn what_judging_needs_is_noticed() {
    let read = |output| {
        statement::read(&COPIES[1].replace("It is guaranteed that an answer exists.", output))
    };
    assert!(read("If there are several answers, print any of them.").has_several_answers);
    let any_case = read("You may print each letter in any case.");
    assert!(any_case.ignores_case && !any_case.has_several_answers);
    let interactive = read("This is an interactive problem.");
    assert!(interactive.is_interactive);
    assert!(interactive.format.unwrap_err().cause.contains("interactor"));
}
