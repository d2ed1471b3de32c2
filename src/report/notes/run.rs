//! The words for notes on a run, and for expectations that were not met.

use std::fmt;

use crate::base::units::{counted, grouped, show_duration};
use crate::model::Verdict;
use crate::model::note::{RunNote, Unmet};
use crate::report::list::some_of;

impl fmt::Display for RunNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SanitizeHadNoEffect => {
                f.write_str("--sanitize had no effect: it needs a C, C++ or Rust source.")
            }
            Self::NoCheckedBuild => f.write_str(
"The checked build failed, so undefined behaviour was not looked for. `judge doctor` may say why.",
),
Self::WarmAndFreshDisagreed(case) => write!(
                f,
                "A warm run and a fresh process disagreed on {}, \
                 so it was judged again from the start, in fresh processes only.",
                case.as_deref().unwrap_or("the minimal input")
            ),
            Self::NotReplayed { error } => write!(f, "A saved failure was not replayed: {error}"),
            Self::NotSaved { error } => write!(f, "The input could not be saved: {error}."),
            Self::NeededEasedLimit {
                case,
                time,
                factor,
                limit,
            } => {
                let [time, limit] = [*time, *limit].map(show_duration);
                write!(
                    f,
                    "It took {time} on {case}. No time limit was set, so it got {factor} times the \
                     default of {limit} there, as a slower language would. \
                     Pass the problem's own with --time-limit."
                )
            }
            Self::DefaultTimeLimit(limit) => write!(
                f,
                "No time limit was set, so the default of {} applied. \
                 Pass the problem's own with --time-limit.",
                show_duration(*limit)
            ),
            Self::StoppedByClock { cases, of } => write!(
                f,
                "--for ended the run after {} of its {}.",
                grouped(*cases),
                counted(*of, "case")
            ),
            Self::Flaky(Verdict::TimeLimit) => f.write_str(
                "The time-out is flaky: it did not always repeat, \
                 so the program is close to the limit.",
            ),
            Self::Flaky(_) => f.write_str(
                "The failure is flaky: it did not always repeat, so it was not shrunk. Look for \
                 uninitialised memory, randomness, or a race between threads.",
            ),
            Self::HackHadNoEffect => f.write_str(
                "--hack had no effect: it needs --input-format or --validator, \
                 to know which inputs are valid.",
            ),
            Self::Attacked { target } => write!(
                f,
                "--hack built this input against {target}. Most online judges have no such test, \
                 unless other contestants may add their own."
            ),
            Self::Hacked { attacks, slowest } => {
                write!(f, "--hack tried {}", counted(*attacks, "known attack"))?;
                if let Some((steps, time)) = *slowest {
                    let (steps, time) = (counted(steps, "step"), show_duration(time));
                    write!(f, ", and climbed to an input that takes {steps} in {time}")?;
                }
                f.write_str(".")
            }
            Self::PassedBefore(programs) => write!(f, "{} passed before with the same files and flags, and did not run again. --no-replay runs every one.", counted(*programs, "program")),
Self::ShardHasNoCases => f.write_str(
                "This shard has none of its cases, so it was only built. \
                 `judge merge` gives its verdict.",
            ),
            Self::ShardsMadeDifferentCases => f.write_str(
                "The shards made different cases: the reference kept up with larger inputs on one \
                 machine than on another. Each verdict stands, but one run would not have had \
                 exactly these cases.",
            ),
            Self::Unchanged {
                since,
                left_out,
                is_all,
            } => {
                let lead = match is_all {
                    true => "Nothing changed",
                    false => "Only what changed was judged",
                };
                let unchanged = counted(*left_out, "unchanged program");
                write!(f, "{lead} since {since}: {unchanged} left out.")
            }
            Self::ExpectationUnmatched(path) => {
                write!(
                    f,
                    "[[expect]] names {}, which does not exist.",
                    path.display()
                )
            }
            Self::JudgedAsBuiltIn => f.write_str(
                "Nothing described the problem, so the built-in one, Teenage Shark, was used. Yours \
                 is described by files beside the program, when you run judge there: samples such as 1.in and \
                 1.out, a brute force such as brute.py, and input.format, gen.py or statement.md.",
            ),
            Self::Interrupted { unjudged } => {
                let unjudged = counted(*unjudged, "program");
                write!(f, "Interrupted, with {unjudged} not judged.")
            }
            Self::RejectedBy { tests, of } => write!(
                f,
                "Rejected by {} of {}: {}.",
                tests.len(),
                counted(*of, "test"),
                some_of(tests.iter().map(|(name, got)| format!("{name} ({got})")))
            ),
            Self::NewTest { path } => write!(
                f,
                "No test of the package rejects it. \
                 As a new test, add {path}, and the answer beside it."
            ),
        }
    }
}

impl fmt::Display for Unmet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let of = |among: &Option<String>| {
            among
                .iter()
                .map(|name| format!(" of {name}"))
                .collect::<String>()
        };
        match self {
            Self::NotPermitted {
                verdict,
                case,
                among,
                permitted,
            } => write!(
                f,
                "It gets {verdict} on {}, and each case{} must get {}.",
                case.as_deref().unwrap_or("its build"),
                of(among),
                Verdict::either(permitted)
            ),
            Self::NeverGets { among, required } => {
                write!(
                    f,
                    "No case{} gives it {}.",
                    of(among),
                    Verdict::either(required)
                )
            }
            Self::NotPartial { score } => {
                write!(f, "It should get a part of the points, and gets {score}.")
            }
            Self::ScoreOutside {
                among,
                score,
                least,
                most,
            } => write!(
                f,
                "Its score{} is {score}, and should be from {least} to {most}.",
                of(among)
            ),
            Self::PassesEveryTest => {
                f.write_str("It passes every test, though it is wrong on this input.")
            }
        }
    }
}
