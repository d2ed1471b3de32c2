//! The words for what experiments tell of a failure, and for suspect lines.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::fmt;
use std::time::Duration;

use crate::base::units::grouped;
use crate::model::note::{GrowthFactor, Insight, Suspicion};
use crate::model::{Check, Milestone, Predicate, Property, Quantity, Shift};

impl fmt::Display for Insight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = |is_loop: &bool| if *is_loop { "loop" } else { "function" };
        match self {
            Self::Condition {
                predicates,
                is_per_case,
            } => {
                let all: Vec<String> = predicates.iter().map(ToString::to_string).collect();
                write!(
                    f,
                    "{}{}",
                    all.join(" and "),
                    if *is_per_case {
                        ", in some test case"
                    } else {
                        ""
                    }
                )
            }
            Self::OtherValue {
                place,
                passing,
                failing,
            } => write!(f, "with {place} = {passing} in place of {failing}"),
            Self::Without { item } => write!(f, "without the last `{item}`"),
            Self::CarriedState { cases, variable } => {
                write!(
                    f,
                    "Each of the {cases} test cases passes alone, and they fail together."
                )?;
                variable.iter().try_for_each(|(name, line)| {
                    write!(
                        f,
                        " `{name}` is read here as an earlier one left it, on line {line}."
                    )
                })
            }
            Self::Endless {
                is_loop,
                is_proven: true,
            } => write!(
                f,
                "This {} is endless: it comes back with every variable as it was.",
                what(is_loop)
            ),
            Self::Endless { is_loop, .. } => write!(
                f,
                "This {} seems endless: it does not stop, however small the input.",
                what(is_loop)
            ),
            Self::Hottest { is_loop, rounds } => write!(
                f,
                "This {} had run {} times when it was stopped, more than any other.",
                what(is_loop),
                grouped(rounds)
            ),
            Self::Growth {
                is_loop,
                factors,
                rounds,
                time,
            } => {
                let list = |each: &dyn Fn(&GrowthFactor) -> String, between| {
                    factors.iter().map(each).collect::<Vec<_>>().join(between)
                };
                let law = list(&ToString::to_string, " * ");
                match rounds {
                    Some(rounds) => write!(
                        f,
                        "This {} grows as {law}: it runs {} times at {}.",
                        what(is_loop),
                        grouped(rounds),
                        list(
                            &|it| format!("{} = {}", it.name, grouped(it.measured)),
                            ", "
                        )
                    )?,
                    None => write!(
                        f,
                        "The time of this {} grows as {law}, since a call or a slice in it is a loop too.",
                        what(is_loop)
                    )?,
                }
                time.iter().try_for_each(|&time| {
                    write!(
                        f,
                        " At {}, that is about {}.",
                        list(&|it| format!("{} = {}", it.name, grouped(it.target)), ", "),
                        roughly(time)
                    )
                })
            }
        }
    }
}

impl fmt::Display for GrowthFactor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A guessed name, such as `value 1`, would run into its power.
        let name = match self.name.contains(' ') {
            true => format!("({})", self.name),
            false => self.name.clone(),
        };
        match self.power {
            None => write!(f, "an exponential in {}", self.name),
            Some(0.5) => write!(f, "sqrt({})", self.name),
            Some(1.0) => f.write_str(&self.name),
            Some(power) => write!(f, "{name}^{power}"),
        }
    }
}

fn roughly(time: Duration) -> String {
    let seconds = time.as_secs_f64();
    let units = [
        (31_557_600.0, "years"),
        (86_400.0, "days"),
        (3600.0, "hours"),
        (60.0, "minutes"),
    ];
    let (length, unit) = units
        .into_iter()
        .find(|(length, _)| seconds >= 2.0 * length)
        .unwrap_or((1.0, "s"));
    let amount = seconds / length;
    if amount < 10.0 {
        format!("{amount:.1} {unit}")
    } else {
        format!("{} {unit}", grouped(amount.round()))
    }
}

fn relation(orders: &[Ordering]) -> &'static str {
    match orders {
        [Equal] => "=",
        [Less] => "<",
        [Greater] => ">",
        [Less, Equal] => "<=",
        [Greater, Equal] => ">=",
        _ => "!=",
    }
}

fn number(value: i128) -> String {
    match value.unsigned_abs() {
        magnitude if magnitude >= 1 << 15 && magnitude.is_power_of_two() => format!(
            "{}2^{}",
            if value < 0 { "-" } else { "" },
            magnitude.ilog2()
        ),
        magnitude if magnitude >= 1_000_000 && magnitude == 10_u128.pow(magnitude.ilog10()) => {
            format!(
                "{}10^{}",
                if value < 0 { "-" } else { "" },
                magnitude.ilog10()
            )
        }
        _ => value.to_string(),
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Formula(text) | Self::Product(text) => f.write_str(text),
            Self::Answer => f.write_str("the answer"),
            Self::AnswerLess(name) => write!(f, "the answer - {name}"),
            Self::Rounds(line) => write!(f, "the rounds of the reference's loop on line {line}"),
            Self::Property(property) => f.write_str(&in_words(property, true)),
        }
    }
}

impl fmt::Display for Predicate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (quantity, is) = (
            &self.quantity,
            |wanted: bool| if wanted { "is" } else { "is not" },
        );
        match (&self.check, quantity) {
            (Check::Holds(holds), Quantity::Property(property)) => {
                f.write_str(&in_words(property, *holds))
            }
            (Check::Holds(_), _) => quantity.fmt(f),
            (Check::Against([Equal], gap), Quantity::AnswerLess(name)) if *gap != 0 => write!(
                f,
                "the answer = {name} {} {}",
                if *gap < 0 { "-" } else { "+" },
                gap.abs()
            ),
            (Check::Against([Less, Equal], bound), _)
                if *bound < 0
                    || number(bound + 1).len() < number(*bound).len()
                    || (bound + 1) % 10 == 0 =>
            {
                write!(f, "{quantity} < {}", number(bound + 1))
            }
            (Check::Against([Greater, Equal], bound), _)
                if *bound > 100 && number(bound - 1).len() < number(*bound).len() =>
            {
                write!(f, "{quantity} > {}", number(bound - 1))
            }
            (Check::Against(orders, bound), _) => {
                write!(f, "{quantity} {} {}", relation(orders), number(*bound))
            }
            (Check::Versus(orders, other), _) => {
                write!(f, "{quantity} {} {other}", relation(orders))
            }
            (Check::MultipleOf(2, wanted), _) => {
                write!(f, "{quantity} is {}", if *wanted { "even" } else { "odd" })
            }
            (Check::MultipleOf(factor, wanted), _) => {
                write!(f, "{quantity} {} a multiple of {factor}", is(*wanted))
            }
            (Check::Is(milestone), _) => write!(f, "{quantity} is {milestone}"),
            (Check::JustBelow(milestone, part), _) => write!(
                f,
                "{quantity} is just below {milestone}, by at most 1 part in {}",
                number(*part)
            ),
            (Check::SquareOfAPrime, _) => write!(f, "{quantity} is the square of a prime"),
            (Check::Prime(wanted), _) => write!(f, "{quantity} {} prime", is(*wanted)),
        }
    }
}

impl fmt::Display for Milestone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Square => "a square",
            Self::PowerOfTwo => "a power of 2",
            Self::PowerOfTen => "a power of 10",
        })
    }
}

impl fmt::Display for Shift {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Add {
                name,
                is_a_list,
                amount,
            } => write!(
                f,
                "if {}{name} is {} {}",
                if *is_a_list { "each " } else { "" },
                amount.abs(),
                if *amount < 0 { "less" } else { "more" }
            ),
            Self::BreakTies { name, is_rising } => write!(
                f,
                "if the later of two equal values of {name} counts as {}",
                if *is_rising { "larger" } else { "smaller" }
            ),
            Self::DropParallel { keeps_last, .. } => write!(
                f,
                "if only the {} of parallel edges counts",
                if *keeps_last { "last" } else { "first" }
            ),
            Self::WithoutFirst(count) => write!(f, "without the first of the {count} items"),
            Self::WithoutLast(count) => write!(f, "without the last of the {count} items"),
        }
    }
}

fn in_words(property: &Property, holds: bool) -> String {
    let [is, has, some] = if holds {
        ["is", "has", "some"]
    } else {
        ["is not", "has no", "no"]
    };
    match property {
        Property::Ties(name) => format!("{name} {has} repeated values"),
        Property::EqualNeighbours(name) => format!("{name} {has} equal neighbours"),
        Property::Sorted(name) => format!("{name} {is} sorted"),
        Property::Palindrome(name) => format!("{name} {is} a palindrome"),
        Property::Contains { whole, part } => format!("{part} {is} in {whole}"),
        Property::ShareAValue(one, other) => format!("{some} value is in both {one} and {other}"),
        Property::InSomeRow(one, order, other) => {
            format!("{one}[i] {} {other}[i] for {some} i", relation(&[*order]))
        }
        Property::Is { name, text } => format!("{name} {is} {text:?}"),
        Property::AnswerIs(text) => format!("the answer {is} {text:?}"),
        Property::AnswerChanges(shift) => format!(
            "the answer {} {shift}",
            if holds { "changes" } else { "stays" }
        ),
        Property::SelfLoop => format!("the graph {has} self-loops"),
        Property::ParallelEdges => format!("the graph {has} parallel edges"),
        Property::Connected => format!("the graph {is} connected"),
        Property::Cycle => format!("the graph {has} cycles"),
    }
}

impl fmt::Display for Suspicion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EditHelps {
                edited,
                mended,
                failures,
                left,
            } => {
                match edited.as_deref() {
                    Some("") => f.write_str("Deleting it")?,
                    Some(text) => write!(f, "`{text}`")?,
                    None => f.write_str("An edit here")?,
                }
                write!(
                    f,
                    " mends {mended} of {failures} failing inputs, and breaks no other."
                )?;
                left.iter()
                    .try_for_each(|verdict| write!(f, " What is left gets {verdict}."))
            }
            Self::Spectrum {
                is_a_branch,
                failing,
                passing,
            } => {
                let verb = if *is_a_branch {
                    "take its branch"
                } else {
                    "run it"
                };
                write!(
                    f,
                    "{} of {} failing inputs {verb}, and {} of {} passing ones.",
                    failing.0, failing.1, passing.0, passing.1
                )
            }
            Self::PartsFromNeighbour => {
                f.write_str("The run on the passing neighbour goes another way here.")
            }
            Self::Names(word) => write!(f, "It has the `{word}` that the failure turns on."),
            Self::OftenWrong => {
                f.write_str("A guess: the failure runs through such code, which is often wrong.")
            }
        }
    }
}
