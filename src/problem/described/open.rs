//! A problem that is described: by its own programs, an input format, or cases alone.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::Suite;
use super::format_file::FormatFile;
use super::generation::{Generation, GeneratorProgram};
use super::interaction::InteractiveReference;
use super::programs::Builder;
use super::reference::ReferenceProgram;
use super::shrinking::Shrinking;
use super::validation::Validation;
use super::variety::Variety;
use crate::base::cache::Key;
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::base::units::Bytes;
use crate::language::program::{Workbench, in_parallel};
use crate::model::{Case, Scoring};
use crate::problem::config::{Compare, FormatSource, Invocation, ProblemConfig};
use crate::problem::layout::Package;
use crate::problem::layout::TestInput;
use crate::problem::{
    Checker, Comparison, Evaluator, Interactor, Layout, Problem, Protocol, Reference, Rules, Scale,
};
use crate::problem::{Role, TrustedProgram};

pub const SCALE: Scale = Scale {
    largest_file: TrustedProgram::LARGEST_OUTPUT,
    output_limit: Bytes::mib(64),
    shrink_runs: 2000,
    shrink_time: Some(Duration::from_secs(30)),
    search_factor: 3,
};

/// A name that changes with whatever says which inputs are valid, so that yesterday's saved
/// failures are never replayed on today's problem under the same file names.
pub fn digest_of(config: &ProblemConfig) -> String {
    let content = |path: &PathBuf| text::read_bytes(path, SCALE.largest_file).unwrap_or_default();
    let contents = |programs: &[Invocation]| -> Vec<u8> {
        let each = programs
            .iter()
            .map(|program| [content(&program.path), program.args.join("\0").into_bytes()].concat());
        each.flatten().collect()
    };
    let format = config.input_format.as_ref().map(|source| match source {
        FormatSource::File(path) => content(path),
        FormatSource::Inline { text, .. } => text.clone().into_bytes(),
    });
    // Saved failures are found by this name, so a problem of an earlier release must keep its own.
    let reference = config
        .reference
        .as_ref()
        .map(content)
        .unwrap_or_else(|| contents(config.interactor.as_slice()));
    let parts = [
        reference,
        contents(&config.generators),
        contents(&config.validators),
        format.unwrap_or_default(),
    ];
    format!(
        "custom-{}",
        &parts.into_iter().fold(Key::new("problem"), Key::with).hex()[..8]
    )
}

/// All that is said of a problem.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub config: &'a ProblemConfig,
    pub package: Option<&'a Arc<Package>>,
    pub scoring: Option<&'a Scoring>,
}

pub struct Described {
    pub problem: Problem,
    /// The tests of its package.
    pub suite: Option<Suite>,
    /// The programs that it has to do without, and why.
    pub setbacks: Vec<String>,
}

pub fn open(source: Source<'_>, seed: u64, bench: &Workbench) -> Result<Described> {
    let config = source.config;
    let format = config
        .input_format
        .as_ref()
        .map(FormatFile::read)
        .transpose()?;
    let builder = Builder {
        bench: bench.clone(),
        package: source.package.cloned(),
    };
    let generators = config.generators.iter().map(|called| GeneratorProgram {
        program: builder.on_demand(Role::Generator, &called.path),
        args: called.args.clone(),
    });
    let generators: Vec<_> = generators.collect();
    let mut parts = Parts::build(source, &builder, &generators)?;
    let generates = !generators.is_empty() || format.is_some();
    let validation = Arc::new(Validation {
        format,
        validators: parts.validators,
        protocol: config.protocol.unwrap_or_default(),
    });
    let interactor = parts.interactor.map(|(program, args)| Interactor {
        program: Arc::new(program),
        rules: source.rules(args),
        needs_answer: source.has_tests(),
    });
    let (mut reference, mut interactive) = (None, None);
    match (parts.reference, interactor.clone()) {
        (Some(solution), Some(interactor)) => {
            interactive = Some(Arc::new(InteractiveReference {
                solution,
                interactor,
            }) as _);
        }
        (Some(program), None) => {
            reference = Some(Arc::new(ReferenceProgram::new(
                program,
                &config.streams,
                bench,
            )?));
        }
        (None, _) => {}
    }
    let generation = Arc::new(Generation {
        generators,
        validation: Arc::clone(&validation),
        reference: reference.clone(),
        has_own_judge: config.checker.is_some() || config.interactor.is_some(),
        variety: Variety::default(),
        weakness: OnceLock::new(),
    });
    let groups = (config.group_comparisons.iter()).filter(|_| config.checker.is_none());
    let groups = groups.map(|(group, own)| (group.clone(), compared(config, *own)));
    let knows_every_rule =
        validation.is_known() && !source.package.is_some_and(|it| it.lacks_a_validator);
    let mut problem = Problem {
        name: config.name.clone().unwrap_or_else(|| digest_of(config)),
        scale: SCALE,
        cases: Vec::new(),
        streams: config.streams.clone(),
        evaluator: source.evaluator(parts.checker),
        group_evaluators: groups.collect(),
        interactor,
        validator: validation.clone(),
        shrinker: Arc::new(Shrinking {
            generation: Arc::clone(&generation),
            seed,
            shrank_blindly: false.into(),
        }),
        reference: reference.map(|it| it as Arc<dyn Reference>).or(interactive),
        generator: generates.then_some(generation),
        mutator: knows_every_rule.then(|| validation.clone() as _),
        explainer: None,
    };
    if let Some(package) = source.package
        && let Err(error) = try_reference(&problem, source, package)
    {
        source.do_without(error, &mut parts.setbacks)?;
        problem.reference = None;
    }
    Ok(Described {
        problem,
        suite: (source.package.cloned()).map(|package| Suite::new(package, builder, validation)),
        setbacks: parts.setbacks,
    })
}

/// For a problem that needs nothing else of its description.
pub fn evaluator(source: Source<'_>, bench: &Workbench) -> Result<Evaluator> {
    let builder = Builder {
        bench: bench.clone(),
        package: None,
    };
    Ok(source.evaluator(Parts::build(source, &builder, &[])?.checker))
}

type Called = (TrustedProgram, Vec<String>);

#[derive(Default)]
struct Parts {
    reference: Option<TrustedProgram>,
    validators: Vec<Called>,
    checker: Option<Called>,
    interactor: Option<Called>,
    setbacks: Vec<String>,
}

impl Parts {
    /// All at once, since each may take seconds. A package's generators wait for their turn.
    fn build(
        source: Source<'_>,
        builder: &Builder,
        generators: &[GeneratorProgram],
    ) -> Result<Self> {
        let config = source.config;
        let reference = config.reference.clone().filter(|_| source.uses_reference());
        let reference = reference.map(Invocation::from);
        let roles = [
            (Role::Reference, reference.as_slice()),
            (Role::Validator, &config.validators),
            (Role::Checker, config.checker.as_slice()),
            (Role::Interactor, config.interactor.as_slice()),
        ];
        let wanted =
            (roles.iter()).flat_map(|(role, all)| all.iter().map(|called| (*role, called)));
        let first = generators.iter().filter(|_| !source.has_tests());
        let built = std::thread::scope(|scope| {
            for generator in first.clone() {
                scope.spawn(|| generator.program.get());
            }
            in_parallel(wanted, |(role, called)| {
                let program = builder.build(role, &called.path);
                (role, program.map(|program| (program, called.args.clone())))
            })
        });
        let mut parts = Self::default();
        for (role, program) in built {
            match (role, program) {
                (Role::Reference, Ok((program, _))) => parts.reference = Some(program),
                (Role::Checker, program) => parts.checker = Some(program?),
                (Role::Interactor, program) => parts.interactor = Some(program?),
                (_, Ok(validator)) => parts.validators.push(validator),
                (_, Err(error)) => source.do_without(error, &mut parts.setbacks)?,
            }
        }
        if parts.validators.len() < config.validators.len() {
            parts.reference = None;
        }
        first
            .clone()
            .try_for_each(|generator| generator.program.get().map(drop))?;
        Ok(parts)
    }
}

impl Source<'_> {
    fn has_tests(self) -> bool {
        self.package
            .is_some_and(|package| !package.tests.is_empty())
    }

    /// An interactive solution gives no answers. That of a package vouches for new inputs, unless
    /// a Kattis interactor wants more in an answer file than any solution can supply.
    fn uses_reference(self) -> bool {
        let tests = self.package.iter().flat_map(|package| &package.tests);
        let mut answers = tests.filter_map(|test| test.answer.as_deref());
        let is_blank = |path| text::read(path, Bytes::kib(1)).is_ok_and(|it| it.trim().is_empty());
        self.config.interactor.is_none()
            || self.has_tests()
                && (self.config.protocol != Some(Protocol::Kattis) || answers.all(is_blank))
    }

    /// A package whose tests are whole can be judged without its reference and its validators.
    fn do_without(self, error: Error, setbacks: &mut Vec<String>) -> Result<()> {
        let is_whole = self.package.is_some_and(|package| {
            !package.tests.is_empty()
                && package.tests.iter().all(|test| test.answer.is_some())
                && self.config.generators.is_empty()
                && self.config.input_format.is_none()
        });
        if !is_whole || error == Error::Interrupted {
            return Err(error);
        }
        let cause = error.to_string();
        let cause = cause
            .lines()
            .next()
            .unwrap_or_default()
            .trim_end_matches(['.', ' ']);
        setbacks.push(format!(
            "No input but the package's tests was tried, since {cause}."
        ));
        Ok(())
    }

    fn rules(self, args: Vec<String>) -> Rules {
        let cases = self
            .scoring
            .iter()
            .flat_map(|scoring| scoring.whole.cases());
        Rules {
            protocol: self.config.protocol.unwrap_or_default(),
            args,
            group_args: self.config.group_args.clone(),
            full_marks: self.config.full_marks,
            worth: cases
                .map(|(name, worth)| (name.to_owned(), worth))
                .collect(),
            tests: (self.package.filter(|_| self.has_tests()))
                .map(|package| {
                    package
                        .tests
                        .iter()
                        .chain(package.validator_tests.iter().map(|it| &it.test))
                })
                .map(|tests| tests.map(|test| test.name.clone()).collect()),
            writes_scores: self.package.is_some_and(|package| package.writes_scores),
        }
    }

    fn evaluator(self, checker: Option<Called>) -> Evaluator {
        let Some((program, args)) = checker else {
            return compared(self.config, self.config.comparison);
        };
        let rules = self.rules(args);
        Evaluator::Checker(Arc::new(Checker { program, rules }))
    }
}

/// `base`, as the keys and flags adjust it.
fn compared(config: &ProblemConfig, base: Comparison) -> Evaluator {
    let comparison = Comparison {
        layout: match config.compare {
            Some(Compare::Exact) => Layout::Exact,
            Some(Compare::Lines) => Layout::Lines,
            Some(Compare::Tokens | Compare::Float) => Layout::Tokens,
            None => base.layout,
        },
        ignore_case: config.ignore_case || base.ignore_case,
        ..base
    };
    let by_default = (config.compare == Some(Compare::Float)).then(Default::default);
    let tolerance = config.tolerance.or(by_default);
    Evaluator::Comparison(tolerance.map_or(comparison, |tolerance| comparison.within(tolerance)))
}

/// New inputs are judged against the reference's output. That is unsound if it is wrong, or if the
/// package's answers are no outputs but instructions to its checker.
fn try_reference(problem: &Problem, source: Source<'_>, package: &Package) -> Result<()> {
    let Some(reference) = problem
        .reference
        .as_ref()
        .filter(|_| problem.interactor.is_none())
    else {
        return Ok(());
    };
    let stored = package
        .tests
        .iter()
        .filter_map(|test| match (&test.input, &test.answer) {
            (TestInput::File(input), Some(answer)) => Some((input, answer, test)),
            _ => None,
        });
    let mut stored: Vec<_> = stored.collect();
    // A wrong reference most often shows on a small test already.
    stored.sort_by_cached_key(|(input, ..)| input.metadata().map_or(0, |file| file.len()));
    for (input, answer, test) in stored {
        let case = test.with_input(text::read(input, SCALE.largest_file)?)?;
        let (evaluator, output) = (problem.evaluator_of(&case), reference.answer(&case.input)?);
        let mut judgement = evaluator.check(&case, output.as_bytes())?;
        if judgement.is_right && evaluator.is_a_program() {
            let answered = Case {
                expected: Some(output),
                unmended: None,
                ..case.clone()
            };
            judgement = evaluator.check(&answered, case.answer().as_bytes())?;
        }
        if !judgement.is_right {
            let name = source.config.reference.clone().unwrap_or_default();
            let name = name.display();
            return Err(Error::in_file(
                answer,
                format!("the output of the reference {name} cannot stand for this answer"),
            ));
        }
    }
    Ok(())
}
