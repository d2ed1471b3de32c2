//! The experiments that follow a counterexample. Each adds to the result what it finds.

use std::sync::Arc;

use super::counting::CountingBuild;
use super::crash::crash_line;
use super::lab::{Lab, Specimen};
use super::suspects::{self, MOST_SUSPECTS, Spectrum};
use super::tracing::{self, Tracer};
use super::{carried, condition, growth};
use crate::base::budget::study::{COVERED, COVERED_TIME, NEIGHBOURS, SAMPLING_SHARE};
use crate::base::error::{Error, Result};
use crate::base::meter::Allowance;
use crate::base::once::OnceResult;
use crate::engine::{Job, Runner, Solution, Variation};
use crate::language::BuildKind;
use crate::language::coverage::{self, CounterKind};
use crate::language::program::{Manner, Process};
use crate::language::trace::Detail;
use crate::model::note::{Insight, Note, Suspicion};
use crate::model::{
    CandidateResult, Case, Check, Finding, FindingKind, Misstep, Quantity, Suspect, TracedRun,
    Verdict,
};

use crate::problem::Evaluator;

/// A report shows no more of an input.
const LONGEST_NEIGHBOUR: usize = 16 * 1024;
/// More test cases than this are not each run alone.
const MOST_CASES: usize = 16;

/// `show` is given the result whenever it has gained something. After an interrupt, the result has
/// what was found until then.
pub fn study(
    job: Job<'_>,
    solution: &Solution,
    result: &mut CandidateResult,
    show: &dyn Fn(&CandidateResult),
) -> Result<()> {
    let is_named = result
        .diagnosis
        .as_ref()
        .is_some_and(|it| !it.mistakes.is_empty());
    let Some(failure) = result
        .failure
        .clone()
        .filter(|failure| !failure.flaky && !is_named)
    else {
        return Ok(());
    };
    let (Some(smallest), Ok(runner)) = (
        failure.whole.first(),
        Runner::exposing(
            job,
            solution.clone(),
            &failure.exposure,
            &job.problem.limits,
        )?,
    ) else {
        return Ok(());
    };
    let Some(runner) = runner.with_stand_in(&failure.exposure)? else {
        return Ok(());
    };
    let built = OnceResult::default();
    let counting = || {
        built
            .get(|| CountingBuild::of(job, solution, &failure.exposure))
            .map(Option::as_ref)
    };
    if result.verdict == Verdict::TimeLimit {
        let found = counting()?
            .map(|counting| growth::explain(&runner, counting, smallest))
            .transpose()?;
        found.flatten().into_iter().for_each(|(line, insight)| {
            add_finding(result, FindingKind::Growth, Some(line), insight)
        });
        return Ok(());
    }
    let is_placed = result
        .findings
        .iter()
        .any(|finding| finding.rejects && finding.line.is_some());
    // An access out of bounds rejects on many inputs on which it does not crash.
    let is_out_of_bounds = |it: &Finding| {
        it.rejects
            && matches!(
                it.kind,
                FindingKind::OutOfBoundsWrite | FindingKind::OutOfBoundsRead
            )
    };
    let checked = (runner.is_plain() && result.findings.iter().any(is_out_of_bounds)).then(|| {
        Runner::build(
            job,
            solution.clone(),
            BuildKind::Checked,
            job.problem.limits.clone(),
        )
    });
    let runner = checked
        .transpose()?
        .and_then(|built| built.ok())
        .unwrap_or(runner);
    let (mut lab, mut neighbour) = (Lab::new(runner, smallest), None);
    if job.problem.judges_new_inputs()
        || job.problem.takes_new_inputs() && smallest.expected.is_none()
    {
        if let Some((line, insight)) = carried_state(&mut lab)? {
            add_finding(result, FindingKind::CarriedState, line, insight);
        } else {
            let experiment = || -> Result<()> {
                if let Some((specimen, change)) = passing_neighbour(&mut lab)? {
                    (result.passing_neighbour, result.neighbour_change) =
                        (Some(specimen.case.input.clone()), Some(change.into()));
                    neighbour = Some(specimen.case);
                }
                condition::find(&mut lab, result)
            };
            job.bench
                .cores
                .beside(|| drop((!is_placed).then(counting)), experiment)?;
        }
        show(result);
    } else {
        let stored = job
            .plan
            .cases
            .stored()
            .iter()
            .filter(|case| case.input != smallest.input)
            .take(2 * COVERED);
        let specimen = |case: &Arc<Case>| {
            Ok(Specimen {
                fails: !lab
                    .runner
                    .run(
                        case,
                        Manner::experiment(Process::Warm),
                        Variation::default(),
                    )?
                    .passed(),
                case: Arc::clone(case),
            })
        };
        let stored = job.bench.cores.map(stored, specimen)?;
        lab.specimens.extend(stored);
    }
    if let Some(failure) = &mut result.failure {
        failure.nearby = lab.specimens[1..]
            .iter()
            .map(|it| Arc::clone(&it.case))
            .collect();
    }
    if result.verdict == Verdict::RuntimeError && result.suspects.is_empty() {
        result
            .suspects
            .extend(crash_line(job, solution.clone(), smallest)?);
    }
    if let Some(counting) = (!is_placed).then(counting).transpose()?.flatten() {
        let named = by_coverage(&lab, counting, neighbour.as_deref(), &leads(result))?;
        let new: Vec<_> = named
            .into_iter()
            .filter(|it| result.suspects.iter().all(|known| known.line != it.line))
            // A guess adds nothing to a line that is known.
            .filter(|it| result.suspects.is_empty() || it.reason != Suspicion::OftenWrong.into())
            .collect();
        result.suspects.extend(new);
        result.suspects.truncate(MOST_SUSPECTS);
    }
    Ok(())
}

fn add_finding(
    result: &mut CandidateResult,
    kind: FindingKind,
    line: Option<u32>,
    insight: Insight,
) {
    result.suspects.extend(line.map(|line| Suspect {
        line,
        reason: insight.clone().into(),
    }));
    result.findings.push(Finding {
        kind,
        line,
        message: insight.into(),
        rejects: false,
    });
}

/// The names that the findings and the condition point at.
pub fn leads(result: &CandidateResult) -> Vec<String> {
    let mut leads = Vec::new();
    for note in result
        .findings
        .iter()
        .map(|it| &it.message)
        .chain(result.condition.iter().map(|it| &it.text))
    {
        match note {
            Note::Insight(Insight::CarriedState {
                variable: Some((name, _)),
                ..
            })
            | Note::Finding(
                Misstep::OutOfBounds {
                    array: Some(name), ..
                }
                | Misstep::UnsetMemory {
                    variable: Some(name),
                },
                _,
            ) => leads.push(name.clone()),
            // A program seldom uses the format's names, but a condition's threshold is often in its text.
            Note::Insight(Insight::Condition { predicates, .. }) => {
                for predicate in predicates
                    .iter()
                    .filter(|it| matches!(it.quantity, Quantity::Formula(_)))
                {
                    if let Check::Against(_, number @ 3..) = predicate.check {
                        leads.extend([number - 1, number, number + 1].map(|near| near.to_string()));
                    }
                }
            }
            _ => {}
        }
    }
    leads
}

fn by_coverage(
    lab: &Lab<'_>,
    counting: &CountingBuild<'_>,
    neighbour: Option<&Case>,
    leads: &[String],
) -> Result<Vec<Suspect>> {
    let hits = |case: &Case| Ok(counting.run(case, None)?.1.map(|counts| counts.hits));
    let of = |fails: bool| {
        let is_modest = |it: &&Specimen| {
            it.fails == fails && it.case.input.len() <= LONGEST_NEIGHBOUR
                || it.case == *lab.smallest() && fails
        };
        let cases: Vec<_> = lab.specimens.iter().filter(is_modest).collect();
        let spread = cases.iter().step_by(cases.len().div_ceil(COVERED).max(1));
        let deadline = Allowance::Work(COVERED_TIME).start();
        lab.runner
            .job
            .bench
            .cores
            .map(spread.take_while(|_| !deadline.has_passed()), |it| {
                hits(&it.case)
            })
    };
    let (failing, passing, neighbour) = (
        of(true)?,
        of(false)?,
        neighbour.map(hits).transpose()?.flatten(),
    );
    let text = lab.runner.solution.text().unwrap_or_default();
    let (Some((code, _)), Some(Some(_))) = (lab.runner.syntax.parse(&text), failing.first()) else {
        return Ok(Vec::new());
    };
    let [failing, passing] =
        [&failing, &passing].map(|runs| runs.iter().flatten().map(Vec::as_slice).collect());
    let spectrum = Spectrum {
        instrumented: &counting.instrumented,
        failing,
        passing,
        neighbour: neighbour.as_deref(),
    };
    Ok(suspects::name(suspects::score(
        &code,
        Some(&spectrum),
        leads,
    )))
}

/// Only where the problem can tell which inputs are valid.
fn passing_neighbour(lab: &mut Lab<'_>) -> Result<Option<(Specimen, Insight)>> {
    let (problem, input) = (lab.runner.job.problem, lab.smallest().input.clone());
    if problem.mutator.is_none() || input.len() > LONGEST_NEIGHBOUR {
        return Ok(None);
    }
    let (neighbours, deadline) = (
        problem.structure.neighbours(&input),
        lab.share(SAMPLING_SHARE),
    );
    for (neighbour, change) in neighbours
        .into_iter()
        .take(NEIGHBOURS)
        .take_while(|_| !deadline.has_passed())
    {
        if let Some(neighbour) = lab.validated(&neighbour)?
            && let Some(specimen) = lab
                .run(&[neighbour])?
                .pop()
                .flatten()
                .filter(|it| !it.fails)
        {
            return Ok(Some((specimen, change)));
        }
    }
    Ok(None)
}

/// The test cases of an input, each run alone, if the answer to the whole is their answers in a row.
fn apart(lab: &mut Lab<'_>, whole: &Case) -> Result<Option<Vec<Specimen>>> {
    let cases = lab.runner.job.problem.structure.test_cases(&whole.input);
    let Some(cases) =
        cases.filter(|cases| (2..=MOST_CASES).contains(&cases.len()) && whole.expected.is_some())
    else {
        return Ok(None);
    };
    let valid = cases
        .iter()
        .map(|case| lab.validated(case))
        .collect::<Result<Option<Vec<_>>>>()?;
    let alone = valid
        .map(|cases| lab.run(&cases))
        .transpose()?
        .and_then(|all| all.into_iter().collect::<Option<Vec<_>>>());
    // An answer may start with the number of its case.
    let words = |answer: &str| -> Vec<String> {
        let is_a_label = |word: &&str| word.starts_with('#') || word.ends_with(':');
        answer
            .split_whitespace()
            .filter(|word| !is_a_label(word))
            .map(str::to_owned)
            .collect()
    };
    Ok(alone.filter(|alone| {
        alone
            .iter()
            .flat_map(|it| words(it.case.answer()))
            .eq(words(whole.answer()))
    }))
}

/// Also learns whether inputs are made of test cases. With the line at which the state is met.
fn carried_state(lab: &mut Lab<'_>) -> Result<Option<(Option<u32>, Insight)>> {
    let (smallest, job) = (Arc::clone(lab.smallest()), lab.runner.job);
    if let Some(cases) = job
        .problem
        .structure
        .test_cases(&smallest.input)
        .filter(|cases| cases.len() == 1)
    {
        let twice = lab.validated(&format!("2\n{0}{0}", &cases[0][2..]))?;
        let twice = twice.map(|input| lab.case(&input)).transpose()?.flatten();
        lab.is_per_case = twice
            .map(|twice| apart(lab, &twice))
            .transpose()?
            .flatten()
            .is_some();
        return Ok(None);
    }
    let Some(alone) = apart(lab, &smallest)?.filter(|alone| alone.iter().all(|it| !it.fails))
    else {
        return Ok(None);
    };
    let (cases, mut found) = (alone.len(), None);
    if let Some((tracer, text)) =
        Tracer::build(job, &lab.runner.solution)?.zip(lab.runner.solution.text())
    {
        let (together, last) = (
            tracer.trace(&smallest.input)?,
            tracer.trace(&alone[cases - 1].case.input)?,
        );
        found = lab
            .runner
            .syntax
            .parse(&text)
            .and_then(|(code, _)| carried::variable(&code, &together, &last, cases));
    }
    let (variable, line) = found
        .map(|(name, changed, met)| ((name, changed), met))
        .unzip();
    Ok(Some((line, Insight::CarriedState { cases, variable })))
}

/// What `judge trace` shows.
pub fn traced_run(job: Job<'_>, solution: &Solution, case: Case) -> Result<TracedRun> {
    let refused = |cause: String| Error::in_file(&solution.path, cause);
    let runner = Runner::as_planned(job, solution.clone())?.map_err(|failure| {
        refused(format!(
            "it does not compile. {}\n{}",
            failure.cause.unwrap_or_default(),
            failure.output
        ))
    })?;
    let (Some(tracer), Some(source)) = (Tracer::build(job, solution)?, solution.text()) else {
        return Err(refused("a trace needs a source in C, C++, Java, Rust, Python or JavaScript that can be read, and no interactor".to_owned()));
    };
    let attempt = runner.run(&case, Manner::decisive(), Variation::default())?;
    let (trace, mut parting) = (tracer.trace(&case.input)?, None);
    let counters = coverage::instrument(&source, runner.syntax, None)
        .map(|it| it.counters)
        .unwrap_or_default();
    let mut lab = Lab::new(runner, &Arc::new(case.clone()));
    let is_worth_it = matches!(
        attempt.verdict,
        Verdict::WrongAnswer | Verdict::RuntimeError
    ) && job.problem.judges_new_inputs();
    if let Some((neighbour, change)) = is_worth_it
        .then(|| passing_neighbour(&mut lab))
        .transpose()?
        .flatten()
    {
        let its_trace = tracer.trace(&neighbour.case.input)?;
        parting = tracing::parting(&trace, &its_trace).map(|step| {
            (
                step,
                change.into(),
                its_trace.steps.get(step + 1).map(|next| next.line),
            )
        });
    }
    // Only a checker knows which of its tokens are wrong.
    let first_wrong = match (job.problem.evaluator_of(&case), &case.expected) {
        (Evaluator::Comparison(comparison), Some(answer))
            if attempt.verdict == Verdict::WrongAnswer =>
        {
            tracing::first_wrong_token(&trace, answer, comparison)
        }
        _ => None,
    };
    Ok(TracedRun {
        path: solution.path.display().to_string(),
        first_wrong,
        loops: counters
            .iter()
            .filter(|it| it.kind == CounterKind::Loop)
            .map(|it| it.line..=*it.lines.end())
            .collect(),
        lacks_values: tracer.detail == Detail::Lines,
        verdict: attempt.verdict,
        cause: attempt.cause.map(Into::into),
        stderr: attempt.run.stderr,
        input: case.input,
        expected: case.expected,
        source,
        trace,
        parting,
    })
}
