//! A problem that is described: by its own programs, an input format, or cases alone.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::format_file::FormatFile;
use super::generation::{Generation, GeneratorProgram};
use super::reference::ReferenceProgram;
use super::shrinking::Shrinking;
use super::validation::Validation;
use super::variety::Variety;
use crate::cache::Key;
use crate::config::{Compare, FormatSource, Invocation, ProblemConfig};
use crate::error::Result;
use crate::problem::{Checker, Comparison, Evaluator, Interactor, Layout, Problem, Scale};
use crate::program::{Role, TrustedProgram, Workbench, in_parallel};
use crate::text;
use crate::units::Bytes;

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

pub fn open(config: &ProblemConfig, seed: u64, bench: &Workbench) -> Result<Problem> {
    let format = config
        .input_format
        .as_ref()
        .map(FormatFile::read)
        .transpose()?;
    let protocol = config.protocol.unwrap_or_default();
    // An interactive solution gives no answers, and none are needed.
    let reference = config
        .reference
        .clone()
        .filter(|_| config.interactor.is_none())
        .map(Invocation::from);
    let generators: Vec<Invocation> = config
        .generators
        .iter()
        .map(|generator| generator.path.clone().into())
        .collect();
    let [reference, generators, validators, checker, interactor] = build_all(
        [
            (Role::Reference, reference.as_slice()),
            (Role::Generator, &generators),
            (Role::Validator, &config.validators),
            (Role::Checker, config.checker.as_slice()),
            (Role::Interactor, config.interactor.as_slice()),
        ],
        bench,
    )?;
    let remembering =
        |program| ReferenceProgram::new(program, &config.streams, bench).map(Arc::new);
    let reference = reference.into_iter().next().map(remembering).transpose()?;
    let validation = Arc::new(Validation {
        format,
        validators,
        protocol,
    });
    let generators = generators.into_iter().zip(&config.generators);
    let generation = Arc::new(Generation {
        generators: generators
            .map(|(program, called)| GeneratorProgram {
                program,
                args: called.args.clone(),
            })
            .collect(),
        validation: Arc::clone(&validation),
        reference: reference.clone(),
        has_own_judge: config.checker.is_some() || config.interactor.is_some(),
        variety: Variety::default(),
        weakness: OnceLock::new(),
    });
    let generates = !generation.generators.is_empty() || validation.format.is_some();
    Ok(Problem {
        name: config.name.clone().unwrap_or_else(|| digest_of(config)),
        scale: SCALE,
        cases: Vec::new(),
        streams: config.streams.clone(),
        evaluator: evaluator_of(config, checker.into_iter().next()),
        group_evaluators: HashMap::new(),
        interactor: interactor
            .into_iter()
            .next()
            .map(|program| Interactor { program, protocol }),
        validator: validation.clone(),
        shrinker: Arc::new(Shrinking {
            generation: Arc::clone(&generation),
            seed,
            shrank_blindly: false.into(),
        }),
        reference: reference.map(|reference| reference as _),
        generator: generates.then_some(generation),
        mutator: validation.is_known().then_some(validation),
        explainer: None,
    })
}

/// All at once, since each may take seconds.
fn build_all<const N: usize>(
    wanted: [(Role, &[Invocation]); N],
    bench: &Workbench,
) -> Result<[Vec<TrustedProgram>; N]> {
    let each = (0..N).flat_map(|place| wanted[place].1.iter().map(move |called| (place, called)));
    let built = in_parallel(each, |(place, called)| {
        TrustedProgram::build(wanted[place].0, &called.path, &called.args, bench)
            .map(|program| (place, program))
    });
    let mut programs = [(); N].map(|()| Vec::new());
    for program in built {
        let (place, program) = program?;
        programs[place].push(program);
    }
    Ok(programs)
}

/// For a problem that needs nothing else of its description.
pub fn evaluator(config: &ProblemConfig, bench: &Workbench) -> Result<Evaluator> {
    let [checker] = build_all([(Role::Checker, config.checker.as_slice())], bench)?;
    Ok(evaluator_of(config, checker.into_iter().next()))
}

fn evaluator_of(config: &ProblemConfig, checker: Option<TrustedProgram>) -> Evaluator {
    if let Some(program) = checker {
        return Evaluator::Checker(Arc::new(Checker {
            program,
            protocol: config.protocol.unwrap_or_default(),
        }));
    }
    let layout = match config.compare {
        Some(Compare::Exact) => Layout::Exact,
        Some(Compare::Lines) => Layout::Lines,
        _ => Layout::Tokens,
    };
    let comparison = Comparison {
        layout,
        ignore_case: config.ignore_case,
        ..Comparison::default()
    };
    let by_default = (config.compare == Some(Compare::Float)).then(Default::default);
    Evaluator::Comparison(
        config
            .tolerance
            .or(by_default)
            .map_or(comparison, |tolerance| comparison.within(tolerance)),
    )
}
