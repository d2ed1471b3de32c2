//! The words for notes on the problem.

use std::fmt;

use crate::base::units::{counted, grouped, show_duration};
use crate::model::note::{ProblemNote, VoteObstacle};
use crate::report::list::some_of;

impl fmt::Display for ProblemNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LeftOut { path, reason } => {
                write!(f, "{} was left out: {reason}.", path.display())
            }
            Self::ValidatorLeftOut { path, reason } => write!(
                f,
                "{} was left out: {reason}. \
                 Without it no input is mutated, and a shrunk one may be invalid.",
                path.display()
            ),
            Self::AnswerWithoutInput(path) => {
                write!(f, "{} was left out: no input goes with it.", path.display())
            }
            Self::UnknownPart(name) => {
                write!(f, "{name} was left out: the format has no such part.")
            }
            Self::TestSetLeftOut(name) => write!(f, "The test set `{name}` was left out."),
            Self::NamesIgnored(files) => write!(
                f,
                "Left out, since the format allows only letters, digits and `_.-` in a name: {}.",
                some_of(files.iter().map(|file| file.display()))
            ),
            Self::SamplesIgnored => f.write_str(
                "The samples do not count, by the package's `ignore_sample`. `judge test` runs them.",
            ),
            Self::NoUsableSolution => f.write_str(
                "The package has no reference: it has no correct_* solution in a language that is set up.",
            ),
            Self::MemoryLimitRaised { from, to } => write!(
                f,
                "The problem's memory limit of {from} was raised to {to}, \
                 since here all of a process counts."
            ),
            Self::TimeLimitDerived { limit, multiplier } => write!(
                f,
                "The package gives no time limit, so it is {}: {multiplier} times what its slowest \
                 submission that must be in time takes here, rounded up.",
                show_duration(*limit)
            ),
            Self::OnlyPackageTests(error) => {
                write!(
                    f,
                    "No input but the package's tests was tried, since {error}."
                )
            }
            Self::ReferenceUnusedBesideInteractor => f.write_str(
                "The reference was not used: the interactor judges an interactive problem alone.",
            ),
            Self::CaseFiles(files) => {
                let each = files.iter().map(|(input, answer)| match answer {
                    Some(answer) => format!("{} with {}", input.display(), answer.display()),
                    None => input.display().to_string(),
                });
                write!(f, "Read from {}.", some_of(each))
            }
            Self::UnusedFiles(files) => write!(
                f,
                "Not used, since it pairs with no input, is a program or its output, \
                 or lies outside this solution's samples: {}.",
                some_of(files.iter().map(|file| file.display()))
            ),
            Self::InteractorNeedsAnswers => f.write_str(
                "Only the stored tests were run: \
                 no solution of the package can stand in for the answer to a new input.",
            ),
            Self::AnswersAllAlike { cases } => write!(
                f,
                "The first {cases} generated cases all have the same answer, so a pass says little."
            ),
            Self::FewDistinctInputs { distinct, cases } => {
                write!(
                    f,
                    "Only {distinct} of the first {cases} generated inputs differ."
                )
            }
            Self::ReferenceStoppedShort => f.write_str(
                "Inputs with answers stopped growing before the format's bounds: the reference was \
                 too slow, or ran out of memory or stack. On larger ones only time, memory and \
                 crashes were checked; a faster reference would check their answers too.",
            ),
            Self::ShrunkBlindly { has_generator } => write!(
                f,
                "Nothing says which inputs are valid, so the failing input {}. \
                 Pass --validator or --input-format to shrink it to a minimum.",
                match has_generator {
                    true => "is the smallest of those generated",
                    false => "was not shrunk",
                }
            ),
            Self::CheckerAcceptsAnything => f.write_str(
                "The checker accepts nonsense or an empty output too, so this pass says nothing of \
                 the output. A checker rejects by its exit code, not by what it prints.",
            ),
            Self::IntegerWithinTolerance {
                case,
                expected,
                actual,
            } => write!(
                f,
                "On {case}, an integer passed only by the tolerance: the answer is {expected}, and \
                 it printed {actual}. If integers must be exact, use --compare tokens or a checker."
            ),
            Self::InvalidTest {
                test,
                validator,
                said,
            } => write!(
                f,
                "The test {test} is invalid. {} rejects it: {said}",
                validator.display()
            ),
            Self::InvalidInputAccepted(name) => write!(f, "No validator rejects the input {name}."),
            Self::OutputMisjudged { name, is_right } => {
                let said = if *is_right { "rejected" } else { "accepted" };
                write!(f, "The output {name} is {said}, and should not be.")
            }
            Self::ImpossibleScore {
                group,
                score,
                bound,
            } => {
                let name = if group.is_empty() { "the problem" } else { group };
                let side = if score > bound { "most" } else { "least" };
                write!(
                    f,
                    "The package gives {name} a score of {score}, though it allows at {side} {bound}."
                )
            }
            Self::NearTimeLimit {
                time,
                margin,
                limit,
            } => write!(
                f,
                "The package's margin is not kept here: it takes {}, and {margin} times that is above the time limit of {}.",
                show_duration(*time),
                show_duration(*limit)
            ),
            Self::BarelyTooSlow { margin, limit } => write!(
                f,
                "The package's margin is not kept here: it takes less than {margin} times the time limit of {}.",
                show_duration(*limit)
            ),
            Self::MessageNotSeen(message) => write!(
                f,
                "Its `message`, \"{message}\", is not in the start of what the validator said of any test that it fails."
            ),
            Self::RejectedAsAWhole => f.write_str(
                "It should get a part of the points, and the package's grader rejects it as a whole.",
            ),
            Self::Sampled { cases, of, budget } => write!(
                f,
                "Only {} of {} were run, since they and the package's programs had then taken {} of CPU time. --cases runs as many as it says.",
                grouped(*cases),
                counted(*of, "case"),
                show_duration(*budget)
            ),
            Self::Voted { voters, candidates } => write!(
                f,
                "There is no reference, so an answer that is not stored is what most candidates print. {voters} of {candidates} voted: those that compile and pass the stored cases."
            ),
            Self::NoVote(obstacle) => write!(
                f,
                "There was no vote, since {}.",
                match obstacle {
                    VoteObstacle::SeveralAnswers => "several outputs may be right",
                    VoteObstacle::TooFewCandidates => "it takes at least three candidates",
                    VoteObstacle::TooFewVoters =>
                        "fewer than two candidates compile and pass the stored cases",
                }
            ),
            Self::Outvoted { votes, voters } => write!(
                f,
                "It is outvoted: {votes} of {voters} candidates print the expected output."
            ),
            Self::NoSubmissionJudged => {
                f.write_str("No submission could be judged, so nothing vouches for the answers.")
            }
            Self::Validated { tests: Some(tests) } => {
                write!(
                    f,
                    "{} went through the validators.",
                    counted(*tests, "test")
                )
            }
            Self::Validated { tests: None } => {
                f.write_str("No validator could be run, so the inputs were not checked.")
            }
        }
    }
}
