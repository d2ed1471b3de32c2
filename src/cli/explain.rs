//! `judge explain`

use std::path::{Path, PathBuf};

use super::exit::Exit;
use super::flags::{FailureFlags, ProblemFlags, RunningFlags};
use super::output;
use super::stdin::read_input_text;
use crate::base::error::{Error, Result};
use crate::base::files::OutputFile;
use crate::model::CandidateResult;

use crate::app::{self, Provider, Session, Settings};
use crate::base::text;
use crate::engine::Plan;
use crate::model::Verdict;
use crate::problem::Validator;
use crate::report::{escape, html};
use crate::shark::replay::Playthrough;
use crate::shark::{Shark, draw};

#[derive(Debug, clap::Args)]
pub struct ExplainArgs {
    /// The board [default: standard input]
    input: Option<PathBuf>,
    /// Show each fish's move, not only each meal
    #[arg(long)]
    moves: bool,
    /// Set this program's game beside the right one, if its mistake can be named
    #[arg(long, value_name = "PROGRAM")]
    candidate: Option<PathBuf>,
    /// Write the replay as a web page, in place of printing it
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    running: RunningFlags,
}

pub fn main(args: &ExplainArgs) -> Result<Exit> {
    let page = args
        .html
        .as_deref()
        .map(|path| OutputFile::reserve(path, html::KIND));
    let page = page.transpose()?;
    let failures = FailureFlags {
        no_shrink: true,
        out: None,
    };
    let settings = super::flags::settings(&args.problem, &args.running, &failures, |_, _| {})?;
    if settings.provider != Provider::BuiltIn {
        return Err(Error::Usage(
            "`explain` replays Teenage Shark only, and the settings describe another problem"
                .to_owned(),
        ));
    }
    let (text, source) = read_input_text(args.input.as_deref(), &settings)?;
    let input = Shark::new()
        .read_input(&text)
        .map_err(|error| error.about(&source))?;

    let result = args
        .candidate
        .as_deref()
        .map(|candidate| judge(&settings, candidate, &input))
        .transpose()?;
    let model = result
        .as_ref()
        .and_then(|result| result.diagnosis.as_ref()?.model.as_deref());
    let mut lines = result.as_ref().map(introduction).unwrap_or_default();
    if let Some(page) = page {
        page.write(&app::replay_page(&input, model)?)?;
    } else {
        lines.extend(
            Playthrough::of(&input, model)
                .iter()
                .flat_map(|replay| draw::game(replay, args.moves)),
        );
    }
    output::verbatim(
        &lines
            .iter()
            .map(|line| escape::line(line) + "\n")
            .collect::<String>(),
    )?;
    Ok(
        if result.is_some_and(|result| result.verdict == Verdict::CompileError) {
            Exit::Rejected
        } else {
            Exit::Success
        },
    )
}

fn judge(settings: &Settings, candidate: &Path, input: &str) -> Result<CandidateResult> {
    let found = settings.discover_one(candidate)?;
    let session = Session::open_for(settings, None, &found.candidates)?;
    let plan = session.plan_for(vec![session.problem.case("", input.to_owned())?]);
    let report = session.judge(&[candidate], &Plan { save: None, ..plan })?;
    report.notes.iter().for_each(output::remark);
    match report.results.into_iter().next() {
        Some(result) if result.verdict != Verdict::Error => Ok(result),
        other => Err(Error::Judge(
            other
                .and_then(|result| Some(result.message?.to_string()))
                .unwrap_or_default(),
        )),
    }
}

/// How the candidate did on this board.
fn introduction(result: &CandidateResult) -> Vec<String> {
    let name = &result.candidate;
    let mut lines = vec![match (&result.failure, result.verdict) {
        (_, Verdict::Accepted) => format!("{name} prints the right answer on this board."),
        (Some(failure), Verdict::WrongAnswer) => {
            let [expected, actual] = [&failure.example.expected, &failure.example.actual]
                .map(|output| text::start_of(output.trim(), 40));
            format!("{name} prints `{actual}` on this board, and the answer is {expected}.")
        }
        (_, verdict) => format!("{name}: {}. `judge run` says more.", verdict.in_words()),
    }];
    let explanations = result
        .diagnosis
        .iter()
        .flat_map(|diagnosis| &diagnosis.explanations);
    lines.extend(explanations.map(|mistake| format!("Mistake: {}. {}", mistake.id, mistake.does)));
    if lines.len() == 1 && result.failure.is_some() {
        lines
            .push("No known mistake fits its outputs, so only the right game is shown.".to_owned());
    }
    lines.push(String::new());
    lines
}
