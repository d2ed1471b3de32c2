//! A problem that is described: by its own programs, an input format, or cases alone.

use std::sync::{Arc, OnceLock};

use super::format_file::FormatFile;
use super::generation::{Generation, GeneratorProgram};
use super::interaction::InteractiveReference;
use super::programs::Builder;
use super::reference::ReferenceProgram;
use super::shrinking::Shrinking;
use super::suite::answered;
use super::validation::{Validation, ValidatorProgram};
use super::variety::Variety;
use super::{SCALE, Suite};

use crate::base::error::{Error, Result};
use crate::base::text;
use crate::base::units::Bytes;
use crate::input::structure::Structure;
use crate::model::Scoring;
use crate::model::note::{ProblemNote, Role};
use crate::problem::config::{Compare, Invocation, ProblemConfig};
use crate::problem::layout::Package;
use crate::problem::layout::TestInput;
use crate::problem::site::SiteRules;
use crate::problem::{
    Checker, Comparison, Evaluator, Interactor, Layout, Problem, Protocol, Reference, Rules,
    TrustedProgram, Workshop,
};

/// All that is said of a problem.
#[derive(Clone, Copy)]
pub struct Description<'a> {
    pub config: &'a ProblemConfig,
    pub package: Option<&'a Arc<Package>>,
    pub scoring: Option<&'a Scoring>,
    pub site: &'static SiteRules,
}

pub struct Described {
    pub problem: Problem,
    /// The tests of its package.
    pub suite: Option<Suite>,
    /// The programs that it has to do without, and why.
    pub setbacks: Vec<ProblemNote>,
}

pub fn open(description: Description<'_>, seed: u64, workshop: &Workshop) -> Result<Described> {
    let config = description.config;
    let format = config
        .input_format
        .as_ref()
        .map(FormatFile::read)
        .transpose()?;
    let builder = Builder {
        workshop: workshop.clone(),
        package: description.package.cloned(),
    };
    let generators = config.generators.iter().map(|called| GeneratorProgram {
        program: builder.on_demand(Role::Generator, &called.path),
        args: called.args.clone(),
    });
    let generators: Vec<_> = generators.collect();
    let mut parts = Parts::build(description, &builder, &generators)?;
    let generates = !generators.is_empty() || format.is_some();
    let validation = Arc::new(Validation {
        structure: Arc::new(Structure(
            format.as_ref().map(|file| file.schedule.format().clone()),
        )),
        format,
        validators: parts.validators,
        protocol: config.protocol.unwrap_or_default(),
    });
    let interactor = parts.interactor.map(|(program, args)| Interactor {
        program: Arc::new(program),
        rules: description.rules(Role::Interactor, args),
        needs_answer: description.has_tests(),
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
                &workshop.bench,
            )?));
        }
        (None, _) => {}
    }
    let generation = Arc::new(Generation {
        generators,
        validation: Arc::clone(&validation),
        reference: reference.clone(),
        has_own_judge: config.checker.is_some() || config.interactor.is_some(),
        needs_no_answer: config.interactor.is_some() || description.checker_stands_alone(),
        is_published: description.is_published(),
        variety: Variety::default(),
        weakness: OnceLock::new(),
    });
    let groups = (config.group_comparisons.iter()).filter(|_| config.checker.is_none());
    let groups = groups.map(|(group, own)| (group.clone(), compared(config, *own)));
    let knows_every_rule =
        validation.is_known() && !description.package.is_some_and(|it| it.lacks_a_validator);
    let mut problem = Problem {
        unread: config.unread.clone(),
        name: config.name.clone().unwrap_or_else(|| config.digest()),
        limits: workshop.limits.clone(),
        defines: workshop.defines,
        scoring: description.scoring.cloned(),
        scale: SCALE,
        cases: Vec::new(),
        streams: config.streams.clone(),
        evaluator: description.evaluator(parts.checker),
        group_evaluators: groups.collect(),
        interactor,
        structure: Arc::clone(&validation.structure),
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
    if let Some(package) = description.package
        && let Err(error) = try_reference(&problem, description, package)
    {
        description.do_without(error, &mut parts.setbacks)?;
        problem.reference = None;
    }
    Ok(Described {
        problem,
        suite: (description.package.cloned())
            .map(|package| Suite::new(package, builder, validation)),
        setbacks: parts.setbacks,
    })
}

/// For a problem that needs nothing else of its description.
pub fn evaluator(description: Description<'_>, workshop: &Workshop) -> Result<Evaluator> {
    let builder = Builder {
        workshop: workshop.clone(),
        package: None,
    };
    Ok(description.evaluator(Parts::build(description, &builder, &[])?.checker))
}

type Called = (TrustedProgram, Vec<String>);

#[derive(Default)]
struct Parts {
    reference: Option<TrustedProgram>,
    validators: Vec<ValidatorProgram>,
    checker: Option<Called>,
    interactor: Option<Called>,
    setbacks: Vec<ProblemNote>,
}

impl Parts {
    /// All at once, since each may take seconds. A package's generators wait for their turn.
    fn build(
        description: Description<'_>,
        builder: &Builder,
        generators: &[GeneratorProgram],
    ) -> Result<Self> {
        let config = description.config;
        let reference = config
            .reference
            .clone()
            .filter(|_| description.uses_reference());
        let reference = reference.map(Invocation::from);
        let roles = [
            (Role::Reference, reference.as_slice()),
            (Role::Validator, &config.validators),
            (Role::Checker, config.checker.as_slice()),
            (Role::Interactor, config.interactor.as_slice()),
        ];
        let wanted =
            (roles.iter()).flat_map(|(role, all)| all.iter().map(|called| (*role, called)));
        let first = generators.iter().filter(|_| !description.has_tests());
        let cores = &builder.workshop.bench.cores;
        let build = |(role, called): (Role, &Invocation)| {
            let program = builder.build(role, &called.path);
            Ok((role, program.map(|program| (program, called.args.clone()))))
        };
        let generators = || cores.map(first.clone(), |it| it.program.get().map(drop));
        let built = cores.beside(|| drop(generators()), || cores.map(wanted.clone(), build))?;
        let mut parts = Self::default();
        for (role, program) in built {
            match (role, program) {
                (Role::Reference, Ok((program, _))) => parts.reference = Some(program),
                (Role::Checker, program) => parts.checker = Some(program?),
                (Role::Interactor, program) => parts.interactor = Some(program?),
                (_, Ok((program, args))) => {
                    parts.validators.push(ValidatorProgram::new(program, args))
                }
                (_, Err(error)) => description.do_without(error, &mut parts.setbacks)?,
            }
        }
        if parts.validators.len() < config.validators.len() {
            parts.reference = None;
        }
        generators()?;
        Ok(parts)
    }
}

impl Description<'_> {
    fn has_tests(self) -> bool {
        self.package
            .is_some_and(|package| !package.tests.is_empty())
    }

    fn is_published(self) -> bool {
        self.package.is_some_and(|package| package.site.is_some())
    }

    /// The user's checker may stand in for a reference where inputs are made. That of a site's
    /// package always gets an answer there, and stored cases have answers that any checker may need.
    fn checker_stands_alone(self) -> bool {
        let config = self.config;
        let generates = config.makes_inputs();
        config.checker.is_some()
            && (config.protocol == Some(Protocol::Cph)
                || generates && config.reference.is_none() && !self.is_published())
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
    fn do_without(self, error: Error, setbacks: &mut Vec<ProblemNote>) -> Result<()> {
        let is_whole = self.package.is_some_and(|package| {
            !package.tests.is_empty()
                && package.tests.iter().all(|test| test.answer.is_some())
                && self.config.generators.is_empty()
                && self.config.input_format.is_none()
        });
        if !is_whole || error == Error::Interrupted {
            return Err(error);
        }
        setbacks.push(ProblemNote::OnlyPackageTests(error.gist()));
        Ok(())
    }

    fn rules(self, role: Role, args: Vec<String>) -> Rules {
        let cases = self
            .scoring
            .iter()
            .flat_map(|scoring| scoring.whole.cases());
        Rules {
            protocol: self.config.protocol.unwrap_or_default(),
            args,
            // Where a problem has both, they are the checker's.
            group_args: match role == Role::Checker || self.config.checker.is_none() {
                true => self.config.group_args.clone(),
                false => Default::default(),
            },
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
            scores: (self.package.map(|package| package.scores.clone())).unwrap_or_default(),
            trims: self.site.trims_for_checker,
            stands_alone: self.checker_stands_alone(),
        }
    }

    fn evaluator(self, checker: Option<Called>) -> Evaluator {
        let Some((program, args)) = checker else {
            return compared(
                self.config,
                self.config.comparison.unwrap_or(self.site.comparison),
            );
        };
        let rules = self.rules(Role::Checker, args);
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
    Evaluator::Comparison(
        tolerance.map_or(comparison, |tolerance| tolerance.applied_to(comparison)),
    )
}

/// New inputs are judged against the reference's output. That is unsound if it is wrong, or if the
/// package's answers are no outputs but instructions to its checker.
fn try_reference(problem: &Problem, description: Description<'_>, package: &Package) -> Result<()> {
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
        let case = test.with_input(text::read_bytes(input, SCALE.largest_file)?, package.site())?;
        let (evaluator, output) = (problem.evaluator_of(&case), reference.output_on(&case)?);
        let mut ruling = evaluator.check(&case, &output)?;
        if ruling.is_right && evaluator.is_a_program() {
            let stored = case.unmended.as_deref().unwrap_or(case.answer().as_bytes());
            ruling = evaluator.check(&answered(case.clone(), output), stored)?;
        }
        if !ruling.is_right {
            let name = description.config.reference.clone().unwrap_or_default();
            let name = name.display();
            return Err(Error::in_file(
                answer,
                format!("the output of the reference {name} cannot stand for this answer"),
            ));
        }
    }
    Ok(())
}
