//! The tests of a package: made into cases, and held against its validators.

use std::sync::Arc;

use super::SCALE;
use super::programs::{Builder, OnDemand};
use super::validation::Validation;
use crate::base::error::{Error, Result};

use crate::base::text;
use crate::exec::Request;
use crate::input::schedule::Patience;

use crate::model::Case;
use crate::model::note::{ProblemNote, Role};
use crate::problem::Problem;
use crate::problem::layout::{Package, Test, TestInput, ValidatorTest};

pub struct Suite {
    package: Arc<Package>,
    builder: Builder,
    validation: Arc<Validation>,
    generators: Vec<OnDemand>,
}

impl Test {
    /// The package is the authority on its tests, so only line ends are mended.
    pub(super) fn with_input(&self, input: String) -> Result<Case> {
        let read = |path| text::read_bytes(path, SCALE.largest_file);
        let answer = self.answer.as_deref().map(read).transpose()?;
        let answer = answer.map(|bytes| text::decode_with_line_ends(&bytes));
        let expected = answer.as_deref().map(text::plain_line_ends);
        Ok(Case {
            unmended: answer.filter(|answer| Some(answer) != expected.as_ref()),
            group: self.group.clone(),
            ..Case::new(&self.name, input, expected)
        })
    }
}

impl Suite {
    pub(super) fn new(
        package: Arc<Package>,
        builder: Builder,
        validation: Arc<Validation>,
    ) -> Self {
        let mut generators: Vec<OnDemand> = Vec::new();
        for test in &package.tests {
            if let TestInput::Generated(called, _) = &test.input
                && generators.iter().all(|known| known.path != called.path)
            {
                generators.push(builder.on_demand(Role::Generator, &called.path));
            }
        }
        Self {
            package,
            builder,
            validation,
            generators,
        }
    }

    /// An input with no stored answer gets the reference's.
    pub fn cases(&self, problem: &Problem) -> Result<Vec<Case>> {
        let cores = &self.builder.workshop.bench.cores;
        cores.map(&self.package.tests, |test| {
            let mut case = self.read(test)?;
            if case.expected.is_none() {
                case.expected = problem.case("", case.input.clone())?.expected;
            }
            Ok(case)
        })
    }

    /// What is wrong with the tests, and with the validators to judge by their own tests.
    pub fn faults(&self, problem: &Problem, cases: &[Case]) -> Result<Vec<ProblemNote>> {
        let (package, cores) = (&self.package, &self.builder.workshop.bench.cores);
        let tests = package.tests.iter().zip(cases);
        let of_tests = cores.map(tests, |(test, case)| self.invalidity(test, case))?;
        let of_validators = cores.map(&package.validator_tests, |it| self.blunder(problem, it))?;
        Ok(of_tests
            .into_iter()
            .chain(of_validators)
            .flatten()
            .collect())
    }

    fn invalidity(&self, test: &Test, case: &Case) -> Result<Option<ProblemNote>> {
        let objection =
            (self.validation).objection_under(&case.input, Some(&test.validator_args))?;
        Ok(objection.map(|(validator, said)| ProblemNote::InvalidTest {
            test: test.name.clone(),
            validator: validator.program().path.clone(),
            said: Validation::gist(&said).to_owned(),
        }))
    }

    fn blunder(&self, problem: &Problem, own: &ValidatorTest) -> Result<Option<ProblemNote>> {
        let case = self.read(&own.test)?;
        let (name, invalidity) = (&case.name, self.invalidity(&own.test, &case)?);
        let Some((output, is_right)) = &own.output else {
            let is_missed = invalidity.is_none() && self.validation.is_known();
            return Ok(is_missed.then(|| ProblemNote::InvalidInputAccepted(name.clone())));
        };
        let output = text::read_bytes(output, SCALE.largest_file)?;
        let ruling = problem.evaluator_of(&case).check(&case, &output)?;
        let blunder = || ProblemNote::OutputMisjudged {
            name: name.clone(),
            is_right: *is_right,
        };
        Ok(invalidity.or((ruling.is_right != *is_right).then(blunder)))
    }

    fn read(&self, test: &Test) -> Result<Case> {
        test.with_input(match &test.input {
            TestInput::Empty => String::new(),
            TestInput::File(path) => text::read(path, SCALE.largest_file)?,
            TestInput::Generated(called, file) => {
                let own = self
                    .generators
                    .iter()
                    .find(|known| known.path == called.path);
                let generator = own.expect("each is listed when the suite is made").get()?;
                let request = Request {
                    args: &called.args.iter().map(String::as_str).collect::<Vec<_>>(),
                    fetch: file.as_deref(),
                    ..Request::default()
                };
                let mut run = generator.run(&request, Patience::Generous)?;
                if let Some(file) = file.as_ref().filter(|_| run.succeeded()) {
                    let what = format!("wrote no file {}", file.display());
                    run.stdout =
                        (run.fetched.take()).ok_or_else(|| generator.complaint(&what, "", None))?;
                }
                let input = generator.output_of(run, None).map_err(|error| match error {
                    Error::Judge(cause) => {
                        Error::Judge(format!("{cause}\nIt was making the test {}.", test.name))
                    }
                    other => other,
                });
                text::plain_line_ends(&input?)
            }
        })
    }
}
