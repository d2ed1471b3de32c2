//! Notes on the problem: on its package, its stored cases and its own programs.

use std::path::PathBuf;
use std::time::Duration;

use crate::base::units::Bytes;

/// What one of a problem's own programs is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Reference,
    Generator,
    Validator,
    Checker,
    Interactor,
}

impl Role {
    /// As its flag and its key in harness.toml spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Reference => "reference",
            Self::Generator => "generator",
            Self::Validator => "validator",
            Self::Checker => "checker",
            Self::Interactor => "interactor",
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum ProblemNote {
    /// A file of the package cannot be used, for the `reason` that an error would give.
    LeftOut {
        path: PathBuf,
        reason: String,
    },
    ValidatorLeftOut {
        path: PathBuf,
        reason: String,
    },
    AnswerWithoutInput(PathBuf),
    UnknownPart(String),
    TestSetLeftOut(String),
    /// Files with a character in their names that the format does not allow.
    NamesIgnored(Vec<PathBuf>),
    SamplesIgnored,
    NoUsableSolution,
    MemoryLimitRaised {
        from: Bytes,
        to: Bytes,
    },
    TimeLimitDerived {
        limit: Duration,
        multiplier: f64,
    },
    /// The package's reference or validator failed with this error.
    OnlyPackageTests(String),
    ReferenceUnusedBesideInteractor,
    /// Each input that was read, with its answer.
    CaseFiles(Vec<(PathBuf, Option<PathBuf>)>),
    UnusedFiles(Vec<PathBuf>),
    InteractorNeedsAnswers,
    AnswersAllAlike {
        cases: usize,
    },
    FewDistinctInputs {
        distinct: usize,
        cases: usize,
    },
    ReferenceStoppedShort,
    /// Nothing says which inputs are valid.
    ShrunkBlindly {
        has_generator: bool,
    },
    CheckerAcceptsAnything,
    IntegerWithinTolerance {
        case: String,
        expected: String,
        actual: String,
    },
    InvalidTest {
        test: String,
        validator: PathBuf,
        said: String,
    },
    InvalidInputAccepted(String),
    OutputMisjudged {
        name: String,
        is_right: bool,
    },
    /// A group's score passes a `bound` of its range. The whole has no name.
    ImpossibleScore {
        group: String,
        score: f64,
        bound: f64,
    },
    /// A submission that must be in time takes more than the `limit` divided by the `margin`.
    NearTimeLimit {
        time: Duration,
        margin: f64,
        limit: Duration,
    },
    /// A submission that must be too slow is in time under the `limit` times the `margin`.
    BarelyTooSlow {
        margin: f64,
        limit: Duration,
    },
    MessageNotSeen(String),
    RejectedAsAWhole,
    /// The budget of CPU time was spent after so many of the run's cases.
    Sampled {
        cases: u64,
        of: u64,
        budget: Duration,
    },
    Voted {
        voters: usize,
        candidates: usize,
    },
    NoVote(VoteObstacle),
    Outvoted {
        votes: usize,
        voters: usize,
    },
    NoSubmissionJudged,
    /// None where no validator could be run.
    Validated {
        tests: Option<usize>,
    },
}

/// Why the candidates' outputs cannot stand for the answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum VoteObstacle {
    SeveralAnswers,
    TooFewCandidates,
    TooFewVoters,
}
