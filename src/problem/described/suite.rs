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
use crate::problem::site::SiteRules;

pub struct Suite {
    package: Arc<Package>,
    builder: Builder,
    validation: Arc<Validation>,
    generators: Vec<OnDemand>,
}

impl Test {
    /// The package is the authority on its tests, so programs get their bytes. The texts are
    /// what reports show, and what shrinking starts from.
    pub(super) fn with_input(&self, input: Vec<u8>, site: &SiteRules) -> Result<Case> {
        let input = as_on(site, input);
        let readable = text::decode(&input);
        let case = Case {
            raw_input: (input != readable.as_bytes()).then_some(input),
            group: self.group.clone(),
            ..Case::new(&self.name, readable, None)
        };
        Ok(match &self.answer {
            Some(path) => answered(case, text::read_bytes(path, SCALE.largest_file)?),
            None => case,
        })
    }
}

fn as_on(site: &SiteRules, bytes: Vec<u8>) -> Vec<u8> {
    if !site.mends_line_ends || !bytes.contains(&b'\r') {
        return bytes;
    }
    let kept = (0..bytes.len()).filter(|&place| !bytes[place..].starts_with(b"\r\n"));
    kept.map(|place| bytes[place]).collect()
}

pub(super) fn answered(case: Case, answer: Vec<u8>) -> Case {
    let readable = text::decode(&answer);
    Case {
        unmended: (answer != readable.as_bytes()).then_some(answer),
        expected: Some(readable),
        ..case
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
            let case = self.read(test)?;
            Ok(match &problem.reference {
                _ if case.expected.is_some() => case,
                Some(reference) if case.raw_input.is_some() => {
                    let answer = reference.output_on(&case)?;
                    answered(case, answer)
                }
                _ => Case {
                    expected: problem.case("", case.input.clone())?.expected,
                    ..case
                },
            })
        })
    }

    /// What is wrong with the tests, and with the validators to judge by their own tests.
    pub fn faults(&self, problem: &Problem, cases: &[Case]) -> Result<Vec<ProblemNote>> {
        let (package, cores) = (&self.package, &self.builder.workshop.bench.cores);
        let tests = package.tests.iter().zip(cases);
        let of_tests = cores.map(tests, |(test, case)| self.invalidity(test, case))?;
        let of_validators = cores.map(&package.validator_tests, |it| self.blunder(problem, it))?;
        let mut faults = Vec::new();
        // A sample whose output is shown is among both.
        for fault in of_tests.into_iter().chain(of_validators).flatten() {
            if !faults.contains(&fault) {
                faults.push(fault);
            }
        }
        Ok(faults)
    }

    fn invalidity(&self, test: &Test, case: &Case) -> Result<Option<ProblemNote>> {
        let objection =
            (self.validation).objection_under(case.input_bytes(), Some(&test.validator_args))?;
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
        let input = match &test.input {
            TestInput::Empty => Vec::new(),
            TestInput::File(path) => text::read_bytes(path, SCALE.largest_file)?,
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
                generator.bytes_of(run, None).map_err(|error| match error {
                    Error::Judge(cause) => {
                        Error::Judge(format!("{cause}\nIt was making the test {}.", test.name))
                    }
                    other => other,
                })?
            }
        };
        test.with_input(input, self.package.site())
    }
}
