//! A Python program that reads an input of a format.

use crate::base::error::Flaw;
use crate::input::format::Format;
use crate::input::format::reading_code::{Collected, CountFormula, LoopEnd, ReadStep, ValueType};

const RESERVED: &str = "_ False None True and as assert async await break class continue def del \
    elif else except finally for from global if import in is lambda nonlocal not or pass raise \
    return try while with yield count deque float int islice len list max min print range read \
    sum sys tokens";

pub fn program(format: &Format) -> Result<String, Flaw> {
    Ok(frame(&block(
        &format.reading_code(&Vec::from_iter(RESERVED.split(' ')))?,
    )))
}

/// Around the code that reads the input.
pub fn frame(body: &str) -> String {
    let imports = if body.contains("islice(") {
        "from itertools import count, islice\n"
    } else if body.contains(" count()") {
        "from itertools import count\n"
    } else {
        ""
    };
    format!(
        "import sys\nfrom collections import deque\n{imports}\n\
         tokens = deque(sys.stdin.read().split())\nread = tokens.popleft\n\n\
         {body}\n# Print the answer. The simplest method will do, however slow.\n"
    )
}

fn block(steps: &[ReadStep]) -> String {
    steps.iter().map(step).collect()
}

fn step(step: &ReadStep) -> String {
    let indented = |code: &str| textwrap::indent(code, "    ");
    match step {
        ReadStep::Read { name, value, count } => match (count, read(value)) {
            (None, value) => format!("{name} = {value}\n"),
            (Some(count), value) => {
                format!("{name} = [{value} for _ in range({})]\n", formula(count))
            }
        },
        ReadStep::Loop {
            counter,
            end,
            body,
            collected,
        } => {
            let (mut before, mut body) = (String::new(), block(body));
            if let Some(Collected { list, members }) = collected {
                before = format!("{list} = []\n");
                body += &match &members[..] {
                    [only] => format!("{list}.append({only})\n"),
                    _ => format!("{list}.append(({}))\n", members.join(", ")),
                };
            }
            let (range, exit) = match end {
                LoopEnd::Count(count) => (format!("range({})", formula(count)), String::new()),
                LoopEnd::EndOfInput => (
                    "count()".to_owned(),
                    "if not tokens:\n    break\n".to_owned(),
                ),
                LoopEnd::Terminator(last) => (
                    "count()".to_owned(),
                    format!(
                        "if list(islice(tokens, {0})) == {last:?}:\n    for _ in range({0}):\n        read()\n    break\n",
                        last.len()
                    ),
                ),
            };
            format!(
                "{before}for {counter} in {range}:\n{}",
                indented(&(exit + &body))
            )
        }
        ReadStep::Branch { name, kinds } => {
            let mut code = format!("{name} = read()\n");
            for (rank, (words, steps)) in kinds.iter().enumerate() {
                let keyword = if rank == 0 { "if" } else { "elif" };
                let tests = Vec::from_iter(words.iter().map(|word| format!("{name} == {word:?}")));
                let body = if steps.is_empty() {
                    "pass\n".to_owned()
                } else {
                    block(steps)
                };
                code += &format!("{keyword} {}:\n{}", tests.join(" or "), indented(&body));
            }
            code
        }
    }
}

fn read(value: &ValueType) -> String {
    match value {
        ValueType::Integer => "int(read())".to_owned(),
        ValueType::Decimal => "float(read())".to_owned(),
        ValueType::Text {
            length_if_maybe_zero,
        } => match length_if_maybe_zero {
            Some(length) => format!("read() if {} else \"\"", formula(length)),
            None => "read()".to_owned(),
        },
    }
}

fn formula(count: &CountFormula) -> String {
    let operand = |count: &CountFormula| match count {
        CountFormula::Arithmetic(..) | CountFormula::Number(..0) => format!("({})", formula(count)),
        _ => formula(count),
    };
    match count {
        CountFormula::Number(value) => value.to_string(),
        CountFormula::Variable(name) => name.clone(),
        CountFormula::LengthOf(name) => format!("len({name})"),
        CountFormula::Item(name, offset) => format!("{name}[{}]", formula(offset)),
        CountFormula::SumOf(name) => format!("sum({name})"),
        CountFormula::Least(one, other) => format!("min({}, {})", formula(one), formula(other)),
        CountFormula::Greatest(one, other) => format!("max({}, {})", formula(one), formula(other)),
        CountFormula::Arithmetic('/', left, right) => {
            format!("{} // {}", operand(left), operand(right))
        }
        CountFormula::Arithmetic('^', left, right) => {
            format!("{} ** {}", operand(left), operand(right))
        }
        CountFormula::Arithmetic(sign, left, right) => {
            format!("{} {sign} {}", operand(left), operand(right))
        }
    }
}
