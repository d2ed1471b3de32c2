//! A run of one solution on its samples, and what to do next.

use std::path::{Path, PathBuf};

use super::{Provider, Session, Settings};
use crate::base::error::{Error, Result};
use crate::base::files::as_argument;
use crate::engine::{Cases, Quota};
use crate::input::infer;
use crate::language::discover::{Discovery, discover};
use crate::model::{Case, Report, Verdict};
use crate::problem::case_files;
use crate::problem::contest::Samples;
use crate::problem::store::Store;

pub struct SampleRun {
    solution: PathBuf,
    settings: Settings,
    found: Discovery,
    /// None where the problem brings its own.
    samples: Option<Samples>,
    /// The settings describe more than samples, so `judge run` needs nothing further.
    can_stress: bool,
}

impl SampleRun {
    pub fn new(solution: &Path, mut settings: Settings, memory_limit_is_set: bool) -> Result<Self> {
        if solution.is_dir() {
            return Err(Error::in_file(
                solution,
                "a folder, where one program is needed",
            ));
        }
        let found = discover(
            &[solution.to_owned()],
            &settings.config.languages,
            &settings.reach(),
            &[],
        )?;
        let config = &mut settings.config;
        let samples = match &config.cases_dir {
            Some(folder) => Some(Samples::Files(case_files::list(folder)?)),
            None if settings.package.is_some() => None,
            None => Samples::find(solution, &config.languages)?,
        };
        if let Some(Samples::Delivered(_, delivery)) = &samples {
            if let Some(limit) = delivery
                .time_limit()
                .filter(|_| config.time_limit_is_default)
            {
                (config.time_limit, config.time_limit_is_default) = (limit, false);
            }
            let limit = delivery
                .memory_limit()
                .filter(|_| !memory_limit_is_set && config.path.is_none());
            config.memory_limit = limit.unwrap_or(config.memory_limit);
            config
                .problem
                .name
                .get_or_insert_with(|| delivery.name.clone());
        }
        let problem = &mut config.problem;
        let makes_inputs = problem.input_format.is_some() || !problem.generators.is_empty();
        let can_stress = (makes_inputs || settings.package.is_some())
            && (problem.reference.is_some() || problem.interactor.is_some());
        if samples.is_some() {
            // A brute force or a format that is half written must not stand in the way of the samples.
            (problem.reference, problem.input_format) = (None, None);
            (problem.generators, problem.validators) = (Vec::new(), Vec::new());
            problem.name.get_or_insert_with(|| "samples".to_owned());
            settings.provider = Provider::Described;
        } else if settings.provider == Provider::BuiltIn {
            return Err(no_samples(solution));
        }
        (settings.switches.keep_going, settings.switches.shrink) = (true, false);
        Ok(Self {
            solution: solution.to_owned(),
            settings,
            found,
            samples,
            can_stress,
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
            .chain(self.samples.iter().flat_map(Samples::files))
            .collect()
    }

    /// The report, and the next step in words.
    pub fn judge(&self) -> Result<(Report, String)> {
        let (paths, mut samples) = ([self.solution.as_path()], Vec::new());
        let report = Session::open(&self.settings).and_then(|session| {
            samples = match &self.samples {
                Some(samples) => samples.read(&session.problem)?,
                None => session.stored_cases()?.0,
            };
            if samples.is_empty() {
                return Err(no_samples(&self.solution));
            }
            let cases = Cases::new(
                &session.problem,
                samples.clone(),
                self.settings.seed,
                Quota::NONE,
            );
            session.judge(&paths, &self.found.candidates, cases, |judge| {
                judge.bench.store = Store::nowhere()
            })
        });
        let mut report = self.settings.report_or_unjudged(&paths, report)?;
        if let Some(Samples::Files(listing)) = &self.samples {
            report.notes.extend(listing.note_on_unused());
        }
        let next_step = self.next_step(report.results[0].verdict, &samples);
        Ok((report, next_step))
    }

    fn next_step(&self, verdict: Verdict, samples: &[Case]) -> String {
        let command = |words: &[&str]| {
            let solution = as_argument(&self.solution);
            let flags = self.settings.switches.to_repeat.iter().map(String::as_str);
            let start = ["judge", words[0], &solution].into_iter();
            shlex::try_join(start.chain(flags).chain(words[1..].iter().copied()))
                .unwrap_or_default()
        };
        match verdict {
            Verdict::Error => String::new(),
            Verdict::Accepted if self.can_stress => {
                format!("Next, stress it: {}", command(&["run"]))
            }
            Verdict::Accepted if self.settings.config.problem.interactor.is_some() => {
                format!(
                    "Next, stress it. Describe the interactor's input in input.format, and run:\n  {}",
                    command(&["run", "--input-format", "input.format"])
                )
            }
            Verdict::Accepted => {
                let inputs: Vec<&str> = samples.iter().map(|case| case.input.as_str()).collect();
                let format = match infer::draft(&inputs) {
                    Some(draft) => {
                        let lines: Vec<String> =
                            draft.lines().map(|line| format!("    {line}\n")).collect();
                        format!(
                            "Save this draft as input.format, and correct it from the statement:\n\n{}",
                            lines.concat()
                        )
                    }
                    None => {
                        "Describe the input in input.format; `judge init --problem` shows how.\n"
                            .to_owned()
                    }
                };
                format!(
                    "Next, stress it. {format}\nThen write a brute force, and run:\n  {}\nWithout --reference, that still checks time, memory and crashes.",
                    command(&[
                        "run",
                        "--input-format",
                        "input.format",
                        "--reference",
                        "brute.py"
                    ])
                )
            }
            Verdict::CompileError => format!(
                "Next: mend it, and run the samples on each save with {}",
                command(&["test", "--watch"])
            ),
            _ if self.can_stress => format!(
                "Next, look for the edit that mends it: {}",
                command(&["fix"])
            ),
            Verdict::RuntimeError
                if !self.settings.switches.sanitize && self.takes_sanitizers() =>
            {
                format!(
                    "Next, find the line that crashes: {}",
                    command(&["test", "--sanitize"])
                )
            }
            _ => format!(
                "Next: mend it, and run the samples on each save with {}",
                command(&["test", "--watch"])
            ),
        }
    }

    fn takes_sanitizers(&self) -> bool {
        use crate::language::Syntax;
        Syntax::of(&self.solution).has_sanitizers()
    }
}

fn no_samples(solution: &Path) -> Error {
    Error::Usage(format!(
        "no samples for {}: none in harness.toml, test/, tests/, cases/, .cph/ or beside it. Save one as 1.in and 1.out, or fetch them with `judge listen`. For the built-in problem, use `judge run`",
        solution.display()
    ))
}
