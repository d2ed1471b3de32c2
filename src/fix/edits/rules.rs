//! The rules by which new expressions and statements are built. Each language adds its own.
//!
//! A rule is a line: a place, a pattern, `=>`, and replacements with ` | ` between them. In the
//! pattern, `$a`, `$b` and `$c` match whole nodes. A replacement may also have [`super::holes`].
//!
//! [`super::places`] says which places a node is. `length:TYPE`, `insert:TYPE` and `each:TYPE` are
//! for a variable of that type, in which `*` matches any text.

use crate::language::syntax::Grammar;

/// As C spells them. `//` divides integers, and `choose TEST THEN OTHERWISE` is the conditional
/// expression.
const COMMON: &str = "
    number    $a => $a + 1 | $a - 1 | $a + 2 | $a * 2 | $a // 2 | -$a | abs($a) | max(0, $a) | $a % $M | $K
    number    $a => $N | $a + $N | $a - $N | $N - $a | $a * $N | $a // $N | $a % $N | min($a, $N) | max($a, $N)
    literal   $a => $N | $N + $a
    number    $a % $b => ($a + $b) % $b | ($a % $b + $b) % $b
    number    $a // $b => ($a + $b - 1) // $b
    number    $a => $L[$a]
    result    $a => choose $T $A $a
    truth     $a => choose $a $W $X | choose $a $X $W
    silent    () => ($S)
    test      $a => $T | $a && $T | $a || $T
    crashing $a => $T && $a
    update    $a = $b => $a = min($a, $b) | $a = max($a, $b)
    effect    $a += $b => $a = ($a + $b) % $M
    effect    $a *= $b => $a = $a * $b % $M
";

pub struct Rule {
    pub place: &'static str,
    pub pattern: String,
    /// Each as its class names it, and as the language spells it.
    pub replacements: Vec<(String, String)>,
}

pub fn of(grammar: &Grammar, source: &str) -> Vec<Rule> {
    let (words, math) = (&grammar.dialect.words, (grammar.dialect.words.math)(source));
    let spelt = |text: &str| {
        let text = text.replace("&&", words.and).replace("||", words.or);
        let text = text.replace("//", words.integer_division);
        if let ["choose", test, then, otherwise] = Vec::from_iter(text.split(' '))[..] {
            return Some((words.choice)(test, then, otherwise));
        }
        match text.find("min(").or(text.find("max(")) {
            Some(at) => Some([&text[..at], &text[at..]].join(math?)),
            None => Some(text.replace("abs(", &format!("{}abs(", math.unwrap_or_default()))),
        }
    };
    let common = COMMON.lines().filter_map(|line| Rule::read(line, spelt));
    let own = grammar.idioms.rules.lines();
    let own = own.filter_map(|line| Rule::read(line, |text| Some(text.to_owned())));
    common.chain(own).collect()
}

impl Rule {
    fn read(line: &'static str, spelt: impl Fn(&str) -> Option<String>) -> Option<Self> {
        let (place, rest) = line.trim().split_once(' ')?;
        let (pattern, replacements) = rest.trim().split_once(" => ")?;
        let named = |it| Some((format!("{pattern} => {it}").replace('/', "÷"), spelt(it)?));
        Some(Self {
            place,
            pattern: spelt(pattern)?,
            replacements: replacements.split(" | ").filter_map(named).collect(),
        })
    }
}
