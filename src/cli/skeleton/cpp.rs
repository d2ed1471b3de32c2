//! A C++ program that reads an input of a format.

use crate::base::error::Flaw;
use crate::input::format::Format;
use crate::input::format::reading_code::{Collected, CountFormula, LoopEnd, ReadStep, ValueType};

const RESERVED: &str = "and asm auto bool break case catch char class compl concept const \
    continue default delete do double else enum explicit export extern false float for friend \
    goto if inline int linux long mutable namespace new not operator or private protected public \
    register requires return short signed sizeof static struct switch template this throw true \
    try typedef typename union unix unsigned using virtual void volatile while xor EOF NULL \
    accumulate cin cout errno floor_div floor_mod item ll next_token power skip stod stoll \
    tokens tuple vector";

const OPENING: &str = "\
#include <algorithm>
#include <deque>
#include <iostream>
#include <numeric>
#include <string>
#include <tuple>
#include <vector>
using namespace std;
using ll = long long;

deque<string> tokens;
string next_token() { string token = tokens.at(0); tokens.pop_front(); return token; }
";

/// Each is written only into a program that calls it.
const HELPERS: [(&str, &str); 4] = [
    ("floor_div(", "ll floor_div(ll a, ll b) { return a / b - (a % b < 0); }\n"),
    ("floor_mod(", "ll floor_mod(ll a, ll b) { return (a % b + b) % b; }\n"),
    ("power(", "ll power(ll a, ll b) { return b ? a * power(a, b - 1) : 1; }\n"),
    ("skip(", "bool skip(vector<string> last) {
    if (tokens.size() < last.size() || !equal(last.begin(), last.end(), tokens.begin())) return false;
    tokens.erase(tokens.begin(), tokens.begin() + last.size());
    return true;
}
"),
];

pub fn program(format: &Format) -> Result<String, Flaw> {
    Ok(frame(&block(
        &format.reading_code(&Vec::from_iter(RESERVED.split(' ')))?,
    )))
}

/// Around the code that reads the input.
pub fn frame(body: &str) -> String {
    let called = HELPERS.iter().filter(|(call, _)| body.contains(call));
    let helpers: String = called.map(|&(_, code)| code).collect();
    format!(
        "{OPENING}{helpers}\nint main() {{\n    for (string token; cin >> token;) tokens.push_back(token);\n\n\
         {body}\n    // Print the answer. The simplest method will do, however slow.\n}}\n"
    )
}

fn block(steps: &[ReadStep]) -> String {
    indented(&steps.iter().map(step).collect::<String>())
}

fn indented(code: &str) -> String {
    textwrap::indent(code, "    ")
}

fn step(step: &ReadStep) -> String {
    match step {
        ReadStep::Read { name, value, count } => match (count, type_of(step), read(value)) {
            (None, kind, value) => format!("{kind} {name} = {value};\n"),
            (Some(count), kind, value) => format!(
                "{kind} {name}({});\nfor (auto& item : {name}) item = {value};\n",
                formula(count)
            ),
        },
        ReadStep::Loop {
            counter,
            end,
            body,
            collected,
        } => {
            let (mut before, mut code) = (String::new(), block(body));
            if let Some(Collected { list, members }) = collected {
                let item = match &Vec::from_iter(body.iter().map(type_of))[..] {
                    [only] => only.clone(),
                    several => format!("tuple<{}>", several.join(", ")),
                };
                before = format!("vector<{item}> {list};\n");
                code += &indented(&format!("{list}.emplace_back({});\n", members.join(", ")));
            }
            let goes_on = match end {
                LoopEnd::Count(count) => format!("{counter} < {}", formula(count)),
                LoopEnd::EndOfInput => "!tokens.empty()".to_owned(),
                LoopEnd::Terminator(last) => {
                    let last = Vec::from_iter(last.iter().map(|token| format!("{token:?}")));
                    format!("!skip({{{}}})", last.join(", "))
                }
            };
            format!("{before}for (ll {counter} = 0; {goes_on}; {counter}++) {{\n{code}}}\n")
        }
        ReadStep::Branch { name, kinds } => {
            let branches = kinds.iter().map(|(words, steps)| {
                let tests = Vec::from_iter(words.iter().map(|word| format!("{name} == {word:?}")));
                format!("if ({}) {{\n{}}}", tests.join(" || "), block(steps))
            });
            format!(
                "string {name} = next_token();\n{}\n",
                Vec::from_iter(branches).join(" else ")
            )
        }
    }
}

/// The type of the variable that a step declares.
fn type_of(step: &ReadStep) -> String {
    let item = match step {
        ReadStep::Read {
            value: ValueType::Integer,
            ..
        } => "ll",
        ReadStep::Read {
            value: ValueType::Decimal,
            ..
        } => "double",
        _ => "string",
    };
    match step {
        ReadStep::Read { count: Some(_), .. } => format!("vector<{item}>"),
        _ => item.to_owned(),
    }
}

fn read(value: &ValueType) -> String {
    match value {
        ValueType::Integer => "stoll(next_token())".to_owned(),
        ValueType::Decimal => "stod(next_token())".to_owned(),
        ValueType::Text {
            length_if_maybe_zero,
        } => match length_if_maybe_zero {
            Some(length) => format!("{} > 0 ? next_token() : \"\"", formula(length)),
            None => "next_token()".to_owned(),
        },
    }
}

fn formula(count: &CountFormula) -> String {
    let call = |name, one, other| format!("{name}({}, {})", formula(one), formula(other));
    let operand = |count: &CountFormula| match count {
        CountFormula::Arithmetic('+' | '-', ..) => format!("({})", formula(count)),
        _ => formula(count),
    };
    match count {
        CountFormula::Number(value) => value.to_string(),
        CountFormula::Variable(name) => name.clone(),
        CountFormula::LengthOf(name) => format!("static_cast<ll>({name}.size())"),
        CountFormula::Item(name, offset) => format!("{name}[{}]", formula(offset)),
        CountFormula::SumOf(name) => format!("accumulate({name}.begin(), {name}.end(), 0LL)"),
        CountFormula::Least(one, other) => call("min<ll>", one, other),
        CountFormula::Greatest(one, other) => call("max<ll>", one, other),
        CountFormula::Arithmetic('/', left, right) => call("floor_div", left, right),
        CountFormula::Arithmetic('%', left, right) => call("floor_mod", left, right),
        CountFormula::Arithmetic('^', left, right) => call("power", left, right),
        CountFormula::Arithmetic(sign, left, right) => {
            format!("{} {sign} {}", operand(left), operand(right))
        }
    }
}
