//! JUnit XML as GitLab and Jenkins read it: one suite, with a test case for each candidate.

use std::time::Duration;

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::wording::{Section, sentence};
use crate::model::Report;
use crate::model::Verdict;

pub fn render(report: &Report) -> String {
    let problem = sentence(&report.problem);
    let mut suite = TestSuite::new(&problem);
    suite.add_property(("seed", report.seed.to_string().as_str()));
    let mut cases: Vec<TestCase> = (report.results.iter())
        .map(|result| test_case(&Section::of(result)))
        .collect();
    if cases.is_empty() {
        // Jenkins fails a build whose report has no test case, and nothing to judge is a pass.
        cases.push(TestCase::new("nothing to judge", TestCaseStatus::skipped()));
    }
    for mut case in cases {
        // GitLab shows this, not the suite's name.
        case.set_classname(&problem);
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
