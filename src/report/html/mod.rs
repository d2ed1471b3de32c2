//! Self-contained pages: the report of a run, the replay of one board, and a trace.
//!
//! The templates escape every value. Only the style sheet and the script beside this file go in
//! unescaped, and the page's Content-Security-Policy lets nothing else load or run.

mod trace;

use askama::Template;
pub use trace::trace_page;

use super::diff::Kind;
use super::excerpt::sentence;
use super::wording::{Overview, Section};
use crate::base::error::{Context, Error};
use crate::base::files::OutputKind;
use crate::model::Exhibit;
use crate::model::Verdict;
use crate::model::{PassedOver, Report};

pub const KIND: OutputKind = OutputKind {
    name: "web page",
    signature: "\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'nonce-",
};

const STYLE: &str = concat!(include_str!("page.css"), include_str!("replay.css"));
const SCRIPT: &str = include_str!("page.js");
/// A folder of candidates can hold any number of other files.
const MOST_PASSED_OVER: usize = 200;

/// The table of a run, and all that is known of each failure.
pub fn page(report: &Report) -> Result<String, Error> {
    let run = Overview::of(report);

    let passed_over = report.passed_over.iter().take(MOST_PASSED_OVER);
    let page = ReportPage {
        nonce: nonce(&serde_json::to_vec(report).cannot("digest the report")?),
        entries: run.sections.iter().map(PageEntry::new).collect(),
        run: &run,
        passed_over_count: report.passed_over.len(),
        passed_over: passed_over
            .map(|file| PassedOver {
                path: sentence(&file.path),
                reason: sentence(&file.reason),
            })
            .collect(),
    };
    page.render().cannot("write the HTML report")
}

/// The replay of one input of a problem, alone.
pub fn replay_page(problem: &str, input: &str, drawn: &Exhibit) -> Result<String, Error> {
    let page = ReplayPage {
        nonce: nonce(format!("{input}{drawn:?}").as_bytes()),
        problem,
        drawn,
        input: input.trim_end(),
    };
    page.render().cannot("write the HTML replay")
}

/// A digest of all that the page quotes. No text can hold its own digest, so this is as hard to
/// forge as a random nonce, and the same report still gives the same page.
fn nonce(content: &[u8]) -> String {
    blake3::hash(content).to_hex().to_string()
}

#[derive(Template)]
#[template(path = "report_page.html")]
struct ReportPage<'a> {
    nonce: String,
    run: &'a Overview<'a>,
    entries: Vec<PageEntry<'a>>,
    passed_over_count: usize,
    passed_over: Vec<PassedOver>,
}

#[derive(Template)]
#[template(path = "replay_page.html")]
struct ReplayPage<'a> {
    nonce: String,
    problem: &'a str,
    drawn: &'a Exhibit,
    input: &'a str,
}

struct PageEntry<'a> {
    section: &'a Section<'a>,
    drawn: Option<&'a Exhibit>,
}

impl<'a> PageEntry<'a> {
    fn new(section: &'a Section<'a>) -> Self {
        let failure = section.result.failure.as_ref();
        let drawn = failure.and_then(|failure| failure.exhibit.as_ref());
        Self { section, drawn }
    }

    /// The class that colours the verdict.
    fn tone(&self) -> &'static str {
        match (self.section.result.verdict, self.section.passed) {
            (Verdict::Accepted, true) => "good",
            (_, true) => "neutral",
            (Verdict::Error, false) => "warning",
            (_, false) => "bad",
        }
    }
}
