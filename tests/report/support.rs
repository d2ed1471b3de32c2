//! Reports built in code, for the tests of each format.

use judge::base::units::Bytes;
use judge::model::Size;
use judge::model::Verdict;
use judge::model::{
    CandidateResult, Diagnosis, Example, Explanation, Failure, PassedOver, Report, SCHEMA,
    ShrinkEffort,
};
use judge::shark;

/// The plain board with the first fish pointing right.
pub const BOARD: &str =
    "1 7 2 1 3 1 4 1\n5 1 6 1 7 1 8 1\n9 1 10 1 11 1 12 1\n13 1 14 1 15 1 16 1\n";

/// Tries to be markup, an escape sequence and a workflow command, in every format at once.
pub const HOSTILE: &str = "<script>alert(1)</script><img src=x onerror=alert(1)>\"'&amp;]]>\0\u{1b}[31m\
    \u{9b}2J\u{202e}\u{ffff}\r::error::forged\n::stop-commands::x\n  ::warning::x\n##[group]x %0A,line=9\n\
    ```\n````\n# forged | [link](https://example.com) @someone\n[[ATTACHMENT|/etc/passwd]] `";

pub fn report(results: Vec<CandidateResult>) -> Report {
    report_on(shark::NAME, results)
}

pub fn report_on(problem: &str, results: Vec<CandidateResult>) -> Report {
    let mut report = Report {
        faults: Vec::new(),
        schema: SCHEMA,
        seed: 7,
        problem: problem.to_owned(),
        time_limit_ms: 1000.0,
        memory_limit_bytes: Bytes::mib(512),
        shard: None,
        passed_over: Vec::new(),
        notes: Vec::new(),
        results,
    };
    for result in &mut report.results {
        problem.clone_into(&mut result.problem);
    }
    judge::app::restore_exhibits(&mut report);
    report
}

pub fn judged(name: &str, verdict: Verdict) -> CandidateResult {
    CandidateResult {
        cases_run: 1000,
        answers_checked: true,
        time_ms: Some(250.0),
        memory_bytes: Some(Bytes::mib(3)),
        ..CandidateResult::new(name.to_owned(), verdict)
    }
}

pub fn example(input: &str, expected: &str, actual: &str) -> Example {
    Example {
        input: input.to_owned(),
        expected: expected.to_owned(),
        actual: actual.to_owned(),
        stderr: String::new(),
        path: Some("judge-out/minimal.in".to_owned()),
        truncated: false,
        size: Size(vec![2, 4, 1]),
        ..Example::default()
    }
}

/// A wrong answer that shrank to `minimal`.
pub fn failing_on(name: &str, minimal: Example) -> CandidateResult {
    let failure = Failure {
        case: "sample-1".to_owned(),
        index: 0,
        example: example("the input before shrinking\n", "33\n", "34\n"),
        flaky: false,
        minimal: Some(minimal),
        shrink: Some(ShrinkEffort {
            runs: 12,
            budget_exhausted: false,
        }),
        reproduce: Some("judge shrink a.cpp judge-out/minimal.in".to_owned()),
        exhibit: None,
        whole: Vec::new(),
        nearby: Vec::new(),
        exposure: Default::default(),
    };
    CandidateResult {
        failure: Some(failure),
        ..judged(name, Verdict::WrongAnswer)
    }
}

pub fn clockwise(name: &str) -> CandidateResult {
    let id = "clockwise-rotation".to_owned();
    let diagnosis = Diagnosis {
        mistakes: vec![id.clone()],
        explanations: vec![Explanation {
            id: id.clone(),
            does: "A blocked fish turns clockwise".to_owned(),
            rule: "It turns the other way".to_owned(),
        }],
        evidence: Some("matches on 200 of 200 boards".to_owned()),
        model: Some(id),
        ..Diagnosis::default()
    };
    CandidateResult {
        diagnosis: Some(diagnosis),
        ..failing_on(name, example(BOARD, "9\n", "28\n"))
    }
}

pub fn expecting(verdict: Verdict, result: CandidateResult) -> CandidateResult {
    CandidateResult {
        expected_verdicts: vec![verdict],
        ..result
    }
}

/// One failure with `text` in every string, and figures that no run would give.
pub fn made_of(text: &str) -> Report {
    let owned = || text.to_owned();
    let some = || Some(owned());
    let example = Example {
        stderr: owned(),
        path: some(),
        size: Size(vec![u64::MAX]),
        ..example(text, &format!("right {text}"), text)
    };
    let result = CandidateResult {
        time_ms: Some(-1e300),
        memory_bytes: Some(Bytes(u64::MAX)),
        engine: some(),
        message: Some(owned().into()),
        compiler_output: some(),
        notes: vec![owned().into()],
        failure: Some(Failure {
            case: owned(),
            index: u64::MAX,
            example: example.clone(),
            flaky: true,
            minimal: Some(example),
            shrink: None,
            reproduce: some(),
            exhibit: None,
            whole: Vec::new(),
            nearby: Vec::new(),
            exposure: Default::default(),
        }),
        diagnosis: Some(Diagnosis {
            mistakes: vec![owned()],
            alternatives: vec![vec![owned()]],
            condition: some(),
            explanations: vec![Explanation {
                id: owned(),
                does: owned(),
                rule: owned(),
            }],
            evidence: some(),
            model: some(),
            runs: 0,
        }),
        ..judged(text, Verdict::WrongAnswer)
    };
    Report {
        problem: owned(),
        time_limit_ms: f64::NAN,
        notes: vec![owned().into()],
        passed_over: vec![PassedOver {
            path: owned(),
            reason: owned(),
        }],
        ..report(vec![result])
    }
}

/// Nothing in `text` acts on a terminal, or on the order in which text is read.
pub fn assert_no_control_characters(text: &str) {
    let active = |one: char| (one.is_control() && !"\n\t".contains(one)) || one == '\u{202e}';
    assert_eq!(text.chars().find(|&one| active(one)), None);
}
