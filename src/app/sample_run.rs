//! A run of one solution on its samples, and what to do next.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::session::Session;
use super::settings::{Provider, Settings};
use crate::base::error::{Error, Result};

use crate::engine::{AfterFailure, Checks, KeepGoing, Plan};
use crate::input::statement;
use crate::language::discover::Discovery;
use crate::language::{Checking, Syntax};
use crate::model::note::{NextAction, NextStep, Note, ProblemNote};
use crate::model::{Case, Report, Verdict};

use crate::problem::contest::{Samples, name_for_role};

pub struct SampleRun {
    solution: PathBuf,
    settings: Settings,
    found: Discovery,
    /// None where the problem brings its own.
    samples: Option<Arc<Samples>>,
    /// The settings describe more than samples, so `judge run` needs nothing further.
    can_stress: bool,
    makes_inputs: bool,
}

impl SampleRun {
    pub fn new(solution: &Path, mut settings: Settings) -> Result<Self> {
        let found = settings.discover_one(solution)?;
        let config = &mut settings.config;
        let samples = match &config.cases_dir {
            Some(folder) => Some(Samples::in_folder(folder)?),
            None if settings.package.is_some() => None,
            None => Some(Samples::find(solution, &config.languages)?),
        };
        samples
            .iter()
            .try_for_each(|samples| samples.fill_in(config))?;
        let left_out: Vec<PathBuf> = (samples.iter())
            .flat_map(|it| it.listing.unused.clone())
            .collect();
        let samples = samples.filter(|samples| !samples.is_empty()).map(Arc::new);
        // Those of a statement.
        let samples = samples.or(settings.folder.samples.clone());
        let problem = &mut config.problem;
        let makes_inputs = problem.makes_inputs();
        let can_stress = (makes_inputs || settings.package.is_some())
            && (problem.reference.is_some() || problem.interactor.is_some());
        if samples.is_some() {
            // A brute force or a format that is half written must not stand in the way of the samples.
            (problem.reference, problem.input_format) = (None, None);
            (problem.generators, problem.validators, problem.unread) = Default::default();
            problem.name.get_or_insert_with(|| "samples".to_owned());
            settings.provider = Provider::Described;
        } else if settings.provider == Provider::BuiltIn {
            return Err(no_samples(solution, &left_out));
        }

        Ok(Self {
            solution: solution.to_owned(),
            settings,
            found,
            samples,
            can_stress,
            makes_inputs,
        })
    }

    /// The files whose change could change the result.
    pub fn files(&self) -> Vec<PathBuf> {
        let config = &self.settings.config;
        let own = self
            .found
            .candidates
            .iter()
            .flat_map(|found| [&found.path].into_iter().chain(&found.companions));
        let problem = config.problem.files().into_iter().map(Path::to_owned);
        own.chain(&config.path)
            .cloned()
            .chain(problem)
            .chain(self.samples.iter().flat_map(|samples| samples.files()))
            .collect()
    }

    /// The report, and what to do next.
    pub fn judge(&self) -> Result<(Report, Option<NextStep>)> {
        let (paths, mut samples) = ([self.solution.as_path()], Vec::new());
        let report =
            Session::open_for(&self.settings, None, &self.found.candidates).and_then(|session| {
                samples = match &self.samples {
                    Some(samples) => samples.read(&session.problem)?,
                    None => session.stored_cases()?.0,
                };
                if samples.is_empty() {
                    return Err(no_samples(&self.solution, &[]));
                }
                let plan = Plan {
                    keep_going: KeepGoing::Always,
                    after_failure: AfterFailure::Confirm,
                    save: None,
                    ..session.plan_for(samples.clone())
                };
                session.judge(&paths, &plan)
            });
        let mut report = self.settings.report_or_unjudged(&paths, report)?;
        let on_files = self.samples.iter().flat_map(|samples| samples.notes());
        report.notes.extend(on_files.map(Note::from));
        let next_step = self.next_step(report.results[0].verdict, &samples);
        Ok((report, next_step))
    }

    fn next_step(&self, verdict: Verdict, samples: &[Case]) -> Option<NextStep> {
        let (config, options) = (&self.settings.config, &self.settings.options);
        let can_sanitize = self.settings.checks() == Checks::Off
            && Syntax::of(&self.solution).checking() == Checking::Everything;
        let named = |general| name_for_role(general, &self.solution, &config.languages);
        let action = match verdict {
            Verdict::Error => return None,
            Verdict::Accepted if self.can_stress => NextAction::Stress,
            Verdict::Accepted if self.makes_inputs => NextAction::Start(named("brute.py")),
            Verdict::Accepted => {
                let inputs: Vec<&str> = samples.iter().map(|case| case.input.as_str()).collect();
                let format = named("input.format");
                match statement::draft(&inputs).filter(|_| config.problem.interactor.is_none()) {
                    Some(draft) => NextAction::CorrectDraft { draft, format },
                    None => NextAction::Start(format),
                }
            }
            Verdict::CompileError => NextAction::Edit,
            _ if self.can_stress => NextAction::Fix,
            Verdict::RuntimeError if can_sanitize => NextAction::Sanitize,
            _ => NextAction::Edit,
        };
        Some(NextStep {
            action,
            solution: self.solution.clone(),
            flags: options.to_repeat.clone(),
        })
    }
}

fn no_samples(solution: &Path, left_out: &[PathBuf]) -> Error {
    let left_out = match left_out {
        [] => String::new(),
        files => format!("\n{}", ProblemNote::UnusedFiles(files.into())),
    };
    Error::Usage(format!(
        "no samples for {}: none in harness.toml, test/, tests/, cases/, .cph/ or beside it. Save one as 1.in and 1.out, or fetch them with `judge listen`. For the built-in problem, use `judge run`{left_out}",
        solution.display()
    ))
}
