//! Annotations and the job summary on GitHub Actions.

use crate::support::*;
use judge::model::Verdict;
use judge::model::{CandidateResult, Report};
use judge::report::github::{SUMMARY_LIMIT, annotations, summary};

fn mixed() -> Report {
    let broken = CandidateResult {
        line: Some(12),
        compiler_output: Some("b.cpp:12:5: error: expected ';'\n".to_owned()),
        ..CandidateResult::new("./b.cpp".to_owned(), Verdict::CompileError)
    };
    report(vec![
        judged("right.cpp", Verdict::Accepted),
        expecting(Verdict::TimeLimit, judged("slow.py", Verdict::TimeLimit)),
        clockwise("a.cpp"),
        broken,
    ])
}

/// The properties and the message of a command, split and unescaped as the runner does it.
fn read_command(line: &str) -> (Vec<String>, String) {
    let unescape = |text: &str| text.replace("%0A", "\n").replace("%25", "%");
    let command = line.strip_prefix("::error ").unwrap();
    let (properties, message) = command.split_once("::").unwrap();
    let property = |text: &str| unescape(&text.replace("%3A", ":").replace("%2C", ","));
    let properties = properties.split(',').map(property).collect();
    (properties, unescape(message))
}

#[test]
fn only_files_that_are_not_as_expected_are_annotated() {
    let commands: Vec<_> = annotations(&mixed()).lines().map(read_command).collect();
    let [(wrong, why), (broken, output)] = commands.as_slice() else {
        panic!("{commands:?}");
    };
    assert_eq!(wrong, &["file=a.cpp", "title=WA (wrong answer)"]);
    assert!(why.contains(BOARD) && why.contains("clockwise-rotation"));
    assert_eq!(
        broken,
        &["file=b.cpp", "line=12", "title=CE (compile error)"]
    );
    assert!(output.contains("expected ';'"));
}

#[test]
fn a_file_name_cannot_add_a_property() {
    let name = "a,line=9::b%0A.cpp";
    let (properties, _) = read_command(&annotations(&report(vec![clockwise(name)])));
    assert_eq!(properties[0], format!("file={name}"));
    assert_eq!(properties.len(), 2);
}

#[test]
fn hostile_text_makes_one_command_and_no_more() {
    let output = annotations(&made_of(HOSTILE));
    assert_no_control_characters(&output);
    assert_eq!(output.lines().count(), 1);
    assert!(!output.contains("##["));
    let (properties, message) = read_command(&output);
    assert_eq!(properties.len(), 2);
    assert!(!message.lines().any(|line| line.trim().starts_with("::")));
}

#[test]
fn a_message_is_cut_to_what_the_runner_keeps() {
    let (_, message) = read_command(annotations(&made_of(&"🦈".repeat(9000))).trim_end());
    assert!(message.ends_with('…'));
    assert!((4000..=4096).contains(&message.encode_utf16().count()));
}

#[test]
fn the_summary_has_the_table_and_then_each_failure() {
    insta::assert_snapshot!(summary(&mixed(), SUMMARY_LIMIT));
}

#[test]
fn nothing_to_judge_is_a_pass_that_says_why() {
    let mut empty = report(Vec::new());
    empty
        .notes
        .push("No candidate has changed".to_owned().into());
    let text = summary(&empty, SUMMARY_LIMIT);
    assert!(text.contains("✅ Nothing to judge") && text.contains("No candidate has changed"));
    assert!(!text.contains('|'));
}

#[test]
fn the_summary_keeps_within_any_room_and_counts_what_it_leaves_out() {
    let report = report((0..12).map(|n| clockwise(&format!("{n}.cpp"))).collect());
    let whole = summary(&report, SUMMARY_LIMIT);
    assert_eq!(summary(&report, whole.len()), whole);
    for room in (0..whole.len()).step_by(13) {
        let text = summary(&report, room);
        assert!(text.len() <= room);
        if text.is_empty() {
            assert!(room < 400, "nothing in {room} bytes");
            continue;
        }
        let sections = text.matches("\n### ").count();
        assert_eq!(text.matches("judge shrink").count(), sections);
        assert!(text.contains(&format!("details of {} program", 12 - sections)));
        let rows = text.matches("| WA |").count();
        assert_eq!(text.contains(&format!(": {} row", 12 - rows)), rows < 12);
    }
}

#[test]
fn a_hundred_floods_fit_githubs_limit_with_the_whole_table() {
    let flood = made_of(&"flood ".repeat(2000)).results.remove(0);
    let text = summary(&report(vec![flood; 100]), SUMMARY_LIMIT);
    assert!(text.len() <= SUMMARY_LIMIT);
    assert_eq!(text.matches("| WA |").count(), 100);
    assert!(text.contains("Left out for lack of room"));
}

/// What CommonMark would read as markup: the punctuation outside fenced blocks, code spans and
/// backslash escapes.
fn markup(markdown: &str) -> String {
    let ticks = |text: &str| text.len() - text.trim_start_matches('`').len();
    let mut live = String::new();
    let mut lines = markdown.lines();
    while let Some(mut line) = lines.next() {
        let fence = ticks(line);
        if fence >= 3 {
            lines.find(|line| ticks(line.trim()) >= fence).unwrap();
            continue;
        }
        live.extend(line.matches('|').filter(|_| line.starts_with('|')));
        while let Some(first) = line.chars().next() {
            line = match first {
                '\\' => &line[2..],
                '`' => {
                    let (opening, rest) = line.split_at(ticks(line));
                    rest.split_once(opening).unwrap().1
                }
                _ => {
                    live.extend(Some(first).filter(char::is_ascii_punctuation));
                    &line[first.len_utf8()..]
                }
            };
        }
    }
    live
}

#[test]
fn hostile_text_adds_no_markup_to_the_summary() {
    let hostile = summary(&made_of(HOSTILE), SUMMARY_LIMIT);
    assert_no_control_characters(&hostile);
    let harmless = summary(&made_of("harmless"), SUMMARY_LIMIT);
    assert_eq!(markup(&hostile), markup(&harmless));
}
