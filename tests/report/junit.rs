//! The JUnit report, read back by an XML parser that had no part in writing it.

use crate::support::*;
use judge::model::Verdict;
use judge::report::junit::render;
use proptest::prelude::*;
use roxmltree::{Document, Node};

fn all<'a>(document: &'a Document<'a>, tag: &str) -> Vec<Node<'a, 'a>> {
    let nodes = document.descendants();
    nodes.filter(|node| node.has_tag_name(tag)).collect()
}

#[test]
fn a_case_passes_exactly_when_its_verdict_is_as_expected() {
    let xml = render(&report(vec![
        judged("right.cpp", Verdict::Accepted),
        clockwise("wrong.cpp"),
        expecting(Verdict::WrongAnswer, clockwise("meant.cpp")),
        expecting(Verdict::TimeLimit, judged("fast.cpp", Verdict::Accepted)),
        judged("Main.kt", Verdict::Error),
    ]));
    let document = Document::parse(&xml).unwrap();
    let outcomes: Vec<_> = (all(&document, "testcase").iter())
        .map(|case| {
            let problem = case.children().find(|child| child.has_attribute("type"));
            let tag = problem.map(|node| node.tag_name().name());
            (case.attribute("name").unwrap(), tag)
        })
        .collect();
    assert_eq!(
        outcomes,
        [
            ("right.cpp", None),
            ("wrong.cpp", Some("failure")),
            ("meant.cpp", None),
            ("fast.cpp", Some("failure")),
            ("Main.kt", Some("error")),
        ]
    );
    for total in [document.root_element(), all(&document, "testsuite")[0]] {
        let counts = ["tests", "failures", "errors"].map(|name| total.attribute(name));
        assert_eq!(counts, [Some("5"), Some("2"), Some("1")]);
    }
}

#[test]
fn a_failure_carries_the_minimal_board_and_the_mistake() {
    let xml = render(&report(vec![clockwise("a/wrong.cpp")]));
    let document = Document::parse(&xml).unwrap();
    let case = all(&document, "testcase")[0];
    assert_eq!(case.attribute("classname"), Some("teenage-shark"));
    assert_eq!(case.attribute("file"), Some("a/wrong.cpp"));
    assert_eq!(case.attribute("time"), Some("0.250"));
    let failure = all(&document, "failure")[0];
    assert_eq!(failure.attribute("type"), Some("WA"));
    assert_eq!(
        failure.attribute("message"),
        Some("Wrong answer on sample-1")
    );
    let text = failure.text().unwrap();
    for fact in [
        BOARD,
        "1→",
        "- 9\n+ 28",
        "clockwise-rotation",
        "judge shrink",
    ] {
        assert!(text.contains(fact), "no {fact} in {text}");
    }
}

#[test]
fn numbers_parted_by_a_tab_stay_apart() {
    let xml = render(&report(vec![failing_on(
        "a.c",
        example("1\t2\n", "3", "4"),
    )]));
    assert!(xml.contains("1    2"), "{xml}");
}

#[test]
fn a_run_with_nothing_to_judge_still_has_a_test_case() {
    let xml = render(&report(Vec::new()));
    let document = Document::parse(&xml).unwrap();
    assert_eq!(all(&document, "skipped").len(), 1);
    assert_eq!(document.root_element().attribute("failures"), Some("0"));
}

#[test]
fn hostile_text_adds_no_element_and_asks_for_no_attachment() {
    let tags = |text| {
        let xml = render(&made_of(text));
        assert_no_control_characters(&xml);
        let document = Document::parse(&xml).unwrap();
        let elements = document.descendants().filter(Node::is_element);
        let names = elements.map(|node| node.tag_name().name().to_owned());
        names.collect::<Vec<_>>()
    };
    assert_eq!(tags(HOSTILE), tags("harmless"));
    assert!(!tags(HOSTILE).iter().any(|tag| tag.starts_with("system-")));
}

#[test]
fn a_flood_of_output_makes_a_small_file() {
    let xml = render(&made_of(&"상어".repeat(200_000)));
    assert!(xml.len() < 100_000, "{} bytes", xml.len());
}

proptest! {
    #[test]
    fn the_xml_is_valid_whatever_was_printed(text in prop::collection::vec(any::<char>(), 0..40)) {
        let xml = render(&made_of(&String::from_iter(text)));
        prop_assert_eq!(Document::parse(&xml).err(), None);
    }
}
