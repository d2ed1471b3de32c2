//! JUnit XML as GitLab and Jenkins read it: one suite, with a test case for each candidate.

use std::time::Duration;

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::excerpt::sentence;
use super::wording::Section;
use crate::base::files::OutputKind;
use crate::model::Report;
use crate::model::Verdict;

pub const KIND: OutputKind = OutputKind {
    name: "JUnit report",
    signature: "<testsuites name=\"judge\"",
};

pub fn render(report: &Report) -> String {
    let problem = sentence(&report.problem);
    let mut suite = TestSuite::new(&problem);
    suite.add_property(("seed", report.seed.to_string().as_str()));
    let mut cases = Vec::new();
    for result in &report.results {
        let own = (result.library.as_ref()).map(|entry| sentence(&entry.id));
        cases.push((own, test_case(&Section::of(result))));
    }
    for fault in report.faults.iter().map(sentence) {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        status.set_message(&fault);
        cases.push((None, TestCase::new(fault, status)));
    }
    if cases.is_empty() {
        // Jenkins fails a build whose report has no test case, and nothing to judge is a pass.
        cases.push((
            None,
            TestCase::new("nothing to judge", TestCaseStatus::skipped()),
        ));
    }
    for (own, mut case) in cases {
        // GitLab shows this, not the suite's name.
        case.set_classname(own.as_ref().unwrap_or(&problem));
        suite.add_test_case(case);
    }

    let mut document = quick_junit::Report::new("judge");
    document.add_test_suite(suite);
    document
        .to_string()
        .expect("writing UTF-8 to memory cannot fail")
}

/// A candidate's text stays out of `system-out` and `system-err`, where CI servers would take
/// `[[ATTACHMENT|path]]` as a request to publish a file.
fn test_case(section: &Section<'_>) -> TestCase {
    let mut case = TestCase::new(&section.name, status(section));
    case.extra.insert("file".into(), (&section.name).into());
    case.add_property(("verdict", section.result.verdict.code()));
    if let Some(score) = &section.score {
        case.add_property(("score", score.as_str()));
    }
    for group in &section.groups {
        case.add_property((
            format!("group {}", group.name).as_str(),
            group.score.as_str(),
        ));
    }
    for finding in &section.findings {
        case.add_property(("finding", finding.text.as_str()));
    }
    let seconds = section.result.time_ms.map(|millis| millis / 1000.0);
    case.time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    case
}

fn status(section: &Section<'_>) -> TestCaseStatus {
    let verdict = section.result.verdict;
    let mut status = TestCaseStatus::non_success(match verdict {
        _ if section.passed => return TestCaseStatus::success(),
        Verdict::Error => NonSuccessKind::Error,
        _ => NonSuccessKind::Failure,
    });
    status
        .set_type(verdict.code())
        .set_message(&section.headline)
        // quick-junit deletes tabs, which would run two numbers together.
        .set_description(section.to_string().replace('\t', "    "));
    status
}
