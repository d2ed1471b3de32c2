//! The HTML pages as text. `tests/browser/run` tests them in a browser.

use crate::support::*;
use judge::app::replay_page;
use judge::base::error::Error;
use judge::model::Verdict;
use judge::model::{CandidateResult, Example};
use judge::report::html::page;

fn count(html: &str, fragment: &str) -> usize {
    html.matches(fragment).count()
}

#[test]
fn a_failure_shows_all_that_is_known_of_it() {
    let mut result = clockwise("a.cpp");
    result.notes.push("a note".to_owned().into());
    result.compiler_output = Some("a warning".to_owned());
    let failure = result.failure.as_mut().unwrap();
    failure.minimal.as_mut().unwrap().stderr = "a trace".to_owned();
    let html = page(&report(vec![result])).unwrap();
    for fact in [
        "1 of 1 program failed",
        BOARD.trim_end(),
        ">9</td>",
        ">28</td>",
        "A blocked fish turns clockwise",
        "Matches on 200 of 200 boards",
        "a note",
        "a warning",
        "a trace",
        "judge shrink a.cpp judge-out/minimal.in",
        "class=\"replay\"",
    ] {
        assert!(html.contains(fact), "no {fact}");
    }
    assert!(!html.contains("the input before shrinking"));
}

#[test]
fn failures_come_first_and_only_they_are_unfolded() {
    let html = page(&report(vec![
        judged("right.cpp", Verdict::Accepted),
        expecting(Verdict::WrongAnswer, clockwise("meant.cpp")),
        clockwise("wrong.cpp"),
    ]))
    .unwrap();
    assert!(html.find("wrong.cpp").unwrap() < html.find("right.cpp").unwrap());
    assert_eq!((count(&html, "<details"), count(&html, " open>")), (2, 1));
}

#[test]
fn a_page_loads_nothing_and_runs_only_its_own_script() {
    let pages = [
        page(&report(vec![clockwise("a.cpp")])),
        replay_page(BOARD, None),
    ];
    for html in pages.map(Result::unwrap) {
        let (_, rest) = html.split_once("script-src 'nonce-").unwrap();
        let (nonce, _) = rest.split_once('\'').unwrap();
        assert!(html.contains("default-src 'none'") && !html.contains("unsafe-"));
        assert_eq!(count(&html, &format!("<script nonce=\"{nonce}\">")), 1);
        assert_eq!(count(&html, "<script"), 1);
        assert_eq!(count(&html, "href="), count(&html, "href=\"#"));
        assert!(!html.contains("src=") && !html.contains("url("));
    }
}

#[test]
fn the_nonce_changes_with_what_the_page_quotes_and_with_nothing_else() {
    let policy = |text| {
        let html = page(&made_of(text)).unwrap();
        let line = html.lines().find(|line| line.contains("script-src"));
        line.unwrap().to_owned()
    };
    assert_eq!(policy("one"), policy("one"));
    assert_ne!(policy("one"), policy("other"));
}

#[test]
fn hostile_text_adds_no_tag_and_ends_no_attribute() {
    let harmless = page(&made_of(&HOSTILE.replace(['<', '>', '"', '\''], "x"))).unwrap();
    let hostile = page(&made_of(HOSTILE)).unwrap();
    assert_no_control_characters(&hostile);
    assert!(hostile.contains("alert(1)"));
    for delimiter in ["<", ">", "\"", "'"] {
        assert_eq!(count(&hostile, delimiter), count(&harmless, delimiter));
    }
}

#[test]
fn another_problem_gets_no_replay_and_its_long_input_is_cut() {
    let of = |minimal: Example| {
        page(&crate::support::report_on(
            "sums",
            vec![failing_on("a.py", minimal)],
        ))
        .unwrap()
    };
    assert!(!of(example(BOARD, "1\n", "2\n")).contains("class=\"replay\""));
    let html = of(example(&"12345\n".repeat(100_000), "1\n", "2\n"));
    assert!(html.contains("The whole input is in judge-out/minimal.in"));
    assert!(html.len() < 50_000, "{} bytes", html.len());
}

#[test]
fn an_edited_report_loses_only_the_replay() {
    let result = failing_on("a.cpp", example("1 2 3", "9\n", "28\n"));
    let html = page(&report(vec![result])).unwrap();
    assert!(html.contains("1 2 3") && !html.contains("class=\"replay\""));
}

#[test]
fn a_hundred_failures_make_a_page_of_modest_size() {
    let results: Vec<CandidateResult> = (0..100).map(|n| clockwise(&format!("{n}.c"))).collect();
    let html = page(&report(results)).unwrap();
    assert_eq!(count(&html, "class=\"replay\""), 100);
    assert!(html.len() < 3 << 20, "{} bytes", html.len());
}

#[test]
fn a_replay_sets_the_mistaken_game_beside_the_right_one() {
    let html = replay_page(BOARD, Some("clockwise-rotation")).unwrap();
    for fact in ["By the rules: 9", "Your program: 28", "data-parting=\"2\""] {
        assert!(html.contains(fact), "no {fact}");
    }
    assert_eq!(count(&html, "data-board=\"S:7 2:1 3:1 "), 2);
}

#[test]
fn a_replay_says_when_the_mistake_does_not_show() {
    let html = replay_page(BOARD, Some("zero-when-stuck")).unwrap();
    assert!(html.contains("does not change this game"));
    assert_eq!(count(&html, "<figure"), 1);
}

#[test]
fn a_replay_with_no_known_mistake_shows_the_best_game_alone() {
    for model in [None, Some(HOSTILE)] {
        let html = replay_page(BOARD, model).unwrap();
        assert!(html.contains("The best game: 9") && !html.contains("data-parting="));
    }
}

#[test]
fn a_replay_of_what_is_no_board_is_a_usage_error() {
    assert!(matches!(replay_page("1 2 3", None), Err(Error::Usage(_))));
}
