//! Self-contained pages: the report of a run, and the replay of one board.
//!
//! The templates escape every value. Only the style sheet and the script beside this file go in
//! unescaped, and the page's Content-Security-Policy lets nothing else load or run.

mod replay;

use askama::Template;

use self::replay::Player;
use super::account::{Account, Run, sentence};
use super::diff::Kind;
use crate::error::{Context, Error};
use crate::model::Verdict;
use crate::model::{PassedOver, Report};
use crate::problem::Problem;
use crate::shark::{self, Shark};

const STYLE: &str = concat!(include_str!("page.css"), include_str!("replay.css"));
const SCRIPT: &str = include_str!("page.js");
/// A folder of candidates can hold any number of other files.
const MOST_PASSED_OVER: usize = 200;

/// The table of a run, and all that is known of each failure.
pub fn page(report: &Report) -> Result<String, Error> {
    let run = Run::of(report);
    let entry = |account| Entry::new(account, report.problem == shark::NAME);
    let passed_over = report.passed_over.iter().take(MOST_PASSED_OVER);
    let page = ReportPage {
        nonce: nonce(&serde_json::to_vec(report).cannot("digest the report")?),
        entries: run.accounts.iter().map(entry).collect(),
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

/// The best game on the board `input`, beside the game of `model` (a `Diagnosis::model`).
pub fn replay_page(input: &str, model: Option<&str>) -> Result<String, Error> {
    let input = Shark::new().read_input(input)?;
    let not_a_board = || Error::Usage("the input is not a board".to_owned());
    let page = ReplayPage {
        nonce: nonce(format!("{input}{model:?}").as_bytes()),
        player: Player::of(&input, model).ok_or_else(not_a_board)?,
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
    run: &'a Run<'a>,
    entries: Vec<Entry<'a>>,
    passed_over_count: usize,
    passed_over: Vec<PassedOver>,
}

#[derive(Template)]
#[template(path = "replay_page.html")]
struct ReplayPage<'a> {
    nonce: String,
    player: Player,
    input: &'a str,
}

struct Entry<'a> {
    account: &'a Account<'a>,
    player: Option<Player>,
}

impl<'a> Entry<'a> {
    fn new(account: &'a Account<'a>, is_shark: bool) -> Self {
        let result = account.result;
        let model = result.diagnosis.as_ref().and_then(|it| it.model.as_deref());
        let failure = result.failure.as_ref().filter(|_| is_shark);
        let player = failure.and_then(|failure| Player::of(&failure.smallest().input, model));
        Self { account, player }
    }

    /// The class that colours the verdict.
    fn tone(&self) -> &'static str {
        match (self.account.result.verdict, self.account.passed) {
            (Verdict::Accepted, true) => "good",
            (_, true) => "neutral",
            (Verdict::Error, false) => "warning",
            (_, false) => "bad",
        }
    }
}
