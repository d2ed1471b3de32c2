//! The one place that decides how much time and memory a program gets.

use std::time::Duration;

use crate::base::budget::study::TRACE_TIME;
use crate::base::units::Bytes;
use crate::exec::Limits;
use crate::input::schedule::Patience;
use crate::language::{Built, Syntax};

/// Online judges give the slower languages about so many times the limit. Where nobody stated one,
/// so does this judge on long inputs, since a guess must not reject a right program.
pub const SLOW_LANGUAGE_FACTOR: u32 = 3;
/// The time on an input of more bytes than this is mostly owed to its size.
pub const LONG_INPUT: usize = 1024;
/// The most that one of a problem's own programs may print.
pub const LARGEST_OUTPUT: Bytes = Bytes::mib(256);
/// Sites differ in what they count, and here a runtime and its libraries count too. So a site's
/// limit on memory is raised to this.
pub const LEAST_MEMORY: Bytes = Bytes::mib(16);
/// What a package's submission may take while it is timed, to derive a limit from.
const WHILE_TIMING: Duration = Duration::from_secs(30);

/// The limits that one source states: the flags, a package, harness.toml or a browser extension.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct StatedLimits {
    pub time: Option<Duration>,
    pub memory: Option<Bytes>,
    pub output: Option<Bytes>,
}

impl StatedLimits {
    /// Those of `other` fill in what this leaves open.
    pub fn or(self, other: Self) -> Self {
        Self {
            time: self.time.or(other.time),
            memory: self.memory.or(other.memory),
            output: self.output.or(other.output),
        }
    }
}

/// The further time and memory that an online judge grants a language.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LanguageBonus {
    pub language: &'static str,
    /// The limit is multiplied by the first, and the second is added.
    pub time: Option<(u32, Duration)>,
    pub memory: Option<(u64, Bytes)>,
}

/// How far a package wants its time limit to be from the times of its submissions. Where it
/// states no limit, that is derived from them.
#[derive(Debug, Clone, Copy)]
pub struct Derivation {
    /// The limit is at least so many times what a submission takes that must be in time.
    pub multiplier: f64,
    /// A submission that must be too slow takes at least so many times the limit.
    pub safety_margin: f64,
    pub resolution: Duration,
}

/// What a package asks for, besides the limits of a candidate.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct PackageTerms {
    /// Its own programs get at least this much.
    pub for_own_programs: StatedLimits,
    /// Standard error counts towards the limit on output.
    pub counts_all_output: bool,
}

/// A problem's limits, from which those of each program on each input follow.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LimitRules {
    pub time: Duration,
    /// Nobody stated the time limit, so it may not be the problem's.
    pub time_is_a_guess: bool,
    pub memory: Bytes,
    pub output: Bytes,
    bonuses: Vec<LanguageBonus>,
    terms: PackageTerms,
}

impl LimitRules {
    /// No contest allows more, and a stranger should not be able to tie the machine up.
    pub const LONGEST_TIME: Duration = Duration::from_secs(600);

    /// The `flags` win over what is `stated` elsewhere, and hold for every language alike.
    pub fn resolve(
        flags: StatedLimits,
        stated: StatedLimits,
        bonuses: &[LanguageBonus],
        usual_output: Bytes,
    ) -> Self {
        let limits = flags.or(stated);
        let unless_overruled = |&bonus: &LanguageBonus| LanguageBonus {
            time: bonus.time.filter(|_| flags.time.is_none()),
            memory: bonus.memory.filter(|_| flags.memory.is_none()),
            ..bonus
        };
        Self {
            time: limits.time.unwrap_or(Duration::from_secs(1)),
            time_is_a_guess: limits.time.is_none(),
            memory: limits.memory.unwrap_or(Bytes::mib(512)),
            output: limits.output.unwrap_or(usual_output),
            bonuses: bonuses.iter().map(unless_overruled).collect(),
            terms: PackageTerms::default(),
        }
    }

    pub fn under(self, terms: PackageTerms) -> Self {
        Self { terms, ..self }
    }

    /// Where nothing is stated.
    pub fn usual(output: Bytes) -> Self {
        Self::resolve(
            StatedLimits::default(),
            StatedLimits::default(),
            &[],
            output,
        )
    }

    pub fn while_timing(&self) -> Self {
        self.with_time(WHILE_TIMING)
    }

    /// A submission that must be too slow should still be so under these.
    pub fn with_safety_margin(&self, rule: Derivation) -> Self {
        let seconds = self.time.as_secs_f64() * rule.safety_margin;
        self.with_time(Duration::from_secs_f64(
            seconds.min(Self::LONGEST_TIME.as_secs_f64()),
        ))
    }

    pub fn derived(&self, rule: Derivation, slowest: Duration) -> Self {
        let steps = slowest
            .mul_f64(rule.multiplier)
            .div_duration_f64(rule.resolution);
        let seconds = rule.resolution.as_secs_f64() * steps.ceil().max(1.0);
        let seconds = seconds.min(Self::LONGEST_TIME.as_secs_f64());
        self.with_time(Duration::from_secs_f64(seconds))
    }

    /// For screening edits, which get less than the program if it needs less.
    pub fn at_most(&self, time: Duration, output: Bytes) -> Self {
        Self {
            output: self.output.min(output),
            ..self.with_time(self.time.min(time))
        }
    }

    /// For a trace, which is slow and goes out with the program's output.
    pub fn for_tracing(&self) -> Self {
        Self {
            output: self.output.max(Bytes::mib(64)),
            ..self.with_time(TRACE_TIME)
        }
    }

    fn with_time(&self, time: Duration) -> Self {
        Self {
            time,
            time_is_a_guess: false,
            ..self.clone()
        }
    }

    /// What a candidate is built under: a JVM's heap, for one, is sized by it.
    pub fn of_language(&self, syntax: Syntax) -> Limits {
        let mut limits = Limits::new(self.time, self.memory, self.output);
        limits.counts_all_output = self.terms.counts_all_output;
        let bonus = (self.bonuses.iter()).find(|bonus| bonus.language == syntax.name());
        if let Some((factor, extra)) = bonus.and_then(|bonus| bonus.time) {
            limits.cpu = limits.cpu * factor + extra;
        }
        if let Some((factor, extra)) = bonus.and_then(|bonus| bonus.memory) {
            limits.memory = Bytes(limits.memory.0 * factor + extra.0);
        }
        limits
    }

    /// What a candidate's limit on time is multiplied by on this input, wherever that came from.
    pub fn easing(&self, syntax: Syntax, input: &str) -> u32 {
        match self.time_is_a_guess && syntax.is_slow() && input.len() > LONG_INPUT {
            true => SLOW_LANGUAGE_FACTOR,
            false => 1,
        }
    }

    /// A problem's own programs are trusted, and a brute force is slow by nature.
    pub fn of_trusted(&self, patience: Patience) -> Limits {
        let promised = self.terms.for_own_programs;
        let time = match patience {
            Patience::Generous => (self.time * 10)
                .max(Duration::from_secs(10))
                .max(promised.time.unwrap_or_default()),
            Patience::Brief => Duration::from_secs(1),
            Patience::Scant => Duration::from_millis(450),
        };
        let memory =
            (self.memory.max(Bytes::mib(2048))).max(promised.memory.unwrap_or(self.memory));
        Limits {
            scratch: Bytes::mib(1024),
            ..Limits::new(time, memory, LARGEST_OUTPUT)
        }
    }
}

/// `limits` with the language's `time_factor`, and with room for the sanitizers.
pub fn eased_for(built: &Built, mut limits: Limits) -> Limits {
    limits.cpu = limits.cpu.mul_f64(built.time_factor());
    if built.is_sanitized() {
        limits.cpu *= 5;
        limits.memory = Bytes(limits.memory.0 * 4 + Bytes::mib(512).0);
    }
    limits
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seconds(time: u64) -> StatedLimits {
        StatedLimits {
            time: Some(Duration::from_secs(time)),
            ..StatedLimits::default()
        }
    }

    #[test]
    fn a_flag_overrules_the_package_and_its_bonuses() {
        let python = Syntax::of("a.py".as_ref());
        let bonuses = [LanguageBonus {
            language: python.name(),
            time: Some((3, Duration::from_secs(2))),
            memory: None,
        }];
        let time = |flags| {
            LimitRules::resolve(flags, seconds(2), &bonuses, Bytes(1))
                .of_language(python)
                .cpu
        };
        assert_eq!(time(StatedLimits::default()).as_secs(), 8);
        assert_eq!(time(seconds(5)).as_secs(), 5);
    }

    #[test]
    fn only_a_guessed_limit_is_eased_and_only_for_a_slow_language_on_a_long_input() {
        let [python, c] = ["a.py", "a.c"].map(|name| Syntax::of(name.as_ref()));
        let (guessed, long) = (LimitRules::usual(Bytes(1)), "1 ".repeat(LONG_INPUT));
        let stated = LimitRules::resolve(StatedLimits::default(), seconds(1), &[], Bytes(1));
        assert_eq!(guessed.easing(python, &long), SLOW_LANGUAGE_FACTOR);
        assert_eq!(guessed.easing(python, "1"), 1);
        assert_eq!(guessed.easing(c, &long), 1);
        assert_eq!(stated.easing(python, &long), 1);
    }
}
