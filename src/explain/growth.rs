//! For a time-out: which loop costs the time, how that grows with the input, and whether it ends.

use std::time::Duration;

use super::counting::CountingBuild;
use super::tracing::{self, Tracer};
use crate::base::error::Result;
use crate::engine::{Runner, Variation};
use crate::input::structure::Magnitude;
use crate::language::coverage::{CounterKind, Counts};
use crate::language::program::{Manner, Process};
use crate::language::syntax::{NodeRole, below};
use crate::model::Case;
use crate::model::note::{GrowthFactor, Insight};

/// A smaller size or value says little of growth.
const LEAST_MAGNITUDE: i64 = 12;
/// Tries for the largest version of the input that ends soon.
const BISECTIONS: usize = 5;
/// From this power on, growth is called exponential.
const EXPONENTIAL: f64 = 4.6;
/// A step that takes so many times the usual hides a loop, such as a slice or a `memset`.
const HIDDEN_WORK: f64 = 8.0;

struct Measured {
    input: String,
    counts: Counts,
    time: Duration,
}

struct GrowthStudy<'s, 'a> {
    runner: &'s Runner<'a>,
    counting: &'s CountingBuild<'a>,
    limit: Duration,
}

/// The line of the loop or the function, and what is known of it.
pub fn explain(
    runner: &Runner<'_>,
    counting: &CountingBuild<'_>,
    case: &Case,
) -> Result<Option<(u32, Insight)>> {
    let study = GrowthStudy {
        runner,
        counting,
        limit: runner.program.limits().cpu,
    };
    let mut magnitudes = runner.job.problem.structure.magnitudes(&case.input);
    magnitudes.retain(|it| it.value >= LEAST_MAGNITUDE);
    if let Some(growth) = study.growth(&case.input, &magnitudes)? {
        return Ok(Some(growth));
    }
    let counters = &counting.instrumented.counters;
    let is_a_loop = |line| {
        counters
            .iter()
            .any(|it| it.line == line && it.kind == CounterKind::Loop)
    };
    let trace = Tracer::build(runner.job, &runner.solution)?
        .map(|it| {
            Tracer {
                time_limit: Some(study.limit),
                ..it
            }
            .trace(&case.input)
        })
        .transpose()?;
    if let Some(line) = trace.and_then(|trace| tracing::cycle(&trace, is_a_loop)) {
        return Ok(Some((
            line,
            Insight::Endless {
                is_loop: true,
                is_proven: true,
            },
        )));
    }
    let Some(counts) = counting
        .run(case, Some(3 * study.limit))?
        .1
        .filter(|it| it.cut_off)
    else {
        return Ok(None);
    };
    let Some(hottest) = study.hottest(&counts) else {
        return Ok(None);
    };
    let is_loop = counters[hottest].kind == CounterKind::Loop;
    if !magnitudes.is_empty() {
        return Ok(Some((
            counters[hottest].line,
            Insight::Hottest {
                is_loop,
                rounds: counts.hits[hottest],
            },
        )));
    }
    // The loops inside an endless one run more often than it does.
    let is_around = |&outer: &usize| {
        counters[outer].kind == CounterKind::Loop
            && counters[outer]
                .bytes
                .contains(&counters[hottest].bytes.start)
            && counts.hits[outer] > counts.hits[hottest] / 1000
    };
    let outermost = (0..counters.len()).find(is_around).unwrap_or(hottest);
    Ok(Some((
        counters[outermost].line,
        Insight::Endless {
            is_loop,
            is_proven: false,
        },
    )))
}

impl GrowthStudy<'_, '_> {
    /// None unless it ends well within the limit.
    fn measure(&self, input: Option<String>) -> Result<Option<Measured>> {
        let Some(input) = input else { return Ok(None) };
        let (attempt, counts) = self
            .counting
            .run(&Case::new("", input.clone(), None), Some(self.limit / 2))?;
        let counts = counts.filter(|counts| !counts.cut_off && attempt.run.succeeded());
        Ok(counts.map(|counts| Measured {
            input,
            counts,
            time: attempt.run.time,
        }))
    }

    /// Of the ordinary build: the less of two runs, since noise only adds.
    fn time(&self, input: &str) -> Result<f64> {
        let run = || {
            self.runner.run(
                &Case::new("", input.to_owned(), None),
                Manner::experiment(Process::Warm),
                Variation::default(),
            )
        };
        Ok(run()?.run.time.min(run()?.run.time).as_secs_f64())
    }

    /// A loop may call a helper a few times in each round, and the loop is then the one to name.
    fn hottest(&self, counts: &Counts) -> Option<usize> {
        let counters = &self.counting.instrumented.counters;
        let weight = |counter: usize| {
            counts.hits[counter]
                * match counters[counter].kind {
                    CounterKind::Loop => 8,
                    CounterKind::Function => 1,
                    CounterKind::Branch => 0,
                }
        };
        (0..counters.len())
            .max_by_key(|&counter| weight(counter))
            .filter(|&counter| weight(counter) > 0)
    }

    fn growth(&self, input: &str, magnitudes: &[Magnitude]) -> Result<Option<(u32, Insight)>> {
        let structure = &self.runner.job.problem.structure;
        // Sizes are lowered together. A value is left as it is unless that is not enough.
        let is_a_value = |it: &&Magnitude| it.name.starts_with("max(");
        let scaled = |power: f64, with_values: bool| {
            let lower = |text: String, it: &Magnitude| {
                structure
                    .lowered(
                        &text,
                        &it.name,
                        ((it.value as f64).powf(power) as i64).max(2),
                    )
                    .unwrap_or(text)
            };
            magnitudes
                .iter()
                .filter(|it| with_values || !is_a_value(it))
                .fold(input.to_owned(), lower)
        };
        let mut base = None;
        for with_values in [false, true]
            .into_iter()
            .filter(|&it| magnitudes.iter().any(|own| is_a_value(&own) == it))
        {
            let (mut low, mut high) = (0.0, 1.0);
            for _ in 0..if base.is_none() { BISECTIONS } else { 0 } {
                let middle = f64::midpoint(low, high);
                match self.measure(Some(scaled(middle, with_values)))? {
                    Some(measured) => (low, base) = (middle, Some(measured)),
                    None => high = middle,
                }
            }
        }
        let Some((base, hottest)) =
            base.and_then(|base| self.hottest(&base.counts).map(|it| (base, it)))
        else {
            return Ok(None);
        };
        let usual = base.counts.steps() as f64 / self.runner.syntax.most_steps() as f64;
        let is_hidden =
            base.time > self.limit / 25 && base.time.as_secs_f64() > HIDDEN_WORK * usual;
        let (time, mut factors, mut at_failure) = (self.time(&base.input)?, Vec::new(), 1.0);
        for own in structure
            .magnitudes(&base.input)
            .into_iter()
            .filter(|it| it.value >= 6)
        {
            let Some(whole) = magnitudes.iter().find(|it| it.name == own.name) else {
                continue;
            };
            let Some(half) =
                self.measure(structure.lowered(&base.input, &own.name, own.value / 2))?
            else {
                continue;
            };
            let ratio = match is_hidden {
                true => time / self.time(&half.input)?.max(1e-4),
                false => base.counts.hits[hottest] as f64 / half.counts.hits[hottest].max(1) as f64,
            };
            let exact = ratio.ln() / (own.value as f64 / (own.value / 2) as f64).ln();
            // A time is too noisy to tell a root from nothing.
            let power = if is_hidden {
                exact.round()
            } else {
                (exact * 2.0).round() / 2.0
            };
            if power > 0.0 {
                at_failure *= (whole.value as f64 / own.value as f64).powf(exact);
                let target = whole.bound.unwrap_or(whole.value);
                factors.push(GrowthFactor {
                    name: own.name,
                    power: (power < EXPONENTIAL).then_some(power),
                    measured: own.value,
                    target,
                });
            }
        }
        // Growth that falls far short of the limit is not why the failing input takes so long.
        if factors.is_empty() || time * at_failure < self.limit.as_secs_f64() / 5.0 {
            return Ok(None);
        }
        let counter = if is_hidden {
            self.hiding_place(&base.counts).unwrap_or(hottest)
        } else {
            hottest
        };
        let counter = &self.counting.instrumented.counters[counter];
        let further = factors
            .iter()
            .map(|it| Some((it.target as f64 / it.measured as f64).powf(it.power?)))
            .product::<Option<f64>>();
        Ok(Some((
            counter.line,
            Insight::Growth {
                is_loop: counter.kind == CounterKind::Loop,
                rounds: (!is_hidden).then_some(base.counts.hits[hottest]),
                time: further.map(|further| {
                    Duration::try_from_secs_f64(time * further).unwrap_or(Duration::MAX)
                }),
                factors,
            },
        )))
    }

    /// The busiest loop with a statement of its own that calls or slices, and does more than read.
    fn hiding_place(&self, counts: &Counts) -> Option<usize> {
        let (text, instrumented) = (self.runner.solution.text()?, &self.counting.instrumented);
        let (code, _) = self.runner.syntax.parse(&text)?;
        let calls = code
            .nodes()
            .filter(|&node| code.is_step(node))
            .flat_map(|step| code.head(step))
            .filter(|&head| {
                let may_be_long = |node: tree_sitter::Node<'_>| {
                    code.role(node) == NodeRole::Call
                        || node.kind() == "slice"
                        || code
                            .operation(node)
                            .is_some_and(|(_, it, _)| it.text.ends_with("in"))
                };
                below(head).any(may_be_long) && !code.reads_input(head) && !code.is_print(head)
            });
        let innermost_loop = |offset| {
            (0..counts.hits.len()).rfind(|&it| {
                instrumented.counters[it].kind == CounterKind::Loop
                    && instrumented.counters[it].bytes.contains(&offset)
            })
        };
        calls
            .filter_map(|call| innermost_loop(call.start_byte()))
            .max_by_key(|&counter| counts.hits[counter])
    }
}
