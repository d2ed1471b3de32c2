//! What edits need to know of C, and of C++ with it.

use tree_sitter::Node;

use crate::language::syntax::{Code, Form, Idioms, Switching};

pub const IDIOMS: Idioms = Idioms {
    rules: RULES,
    redirect,
    switching: Switching::Branches(
        |choice| choice.in_c_syntax("judge_edit", "(void)"),
        Form::ALL,
    ),
    inference: None,
};

const RULES: &str = "
    factor    $a => (long long)$a
    operand   $a => (double)$a
    number    $a.size() => (int)$a.size()
    returned  $a => $V = $a
    any       malloc($a) => calloc($a, 1)
    any       sort($a.begin(), $b.end()) => sort($a.rbegin(), $b.rend())
    any       $a.erase($b) => $a.erase($a.find($b))
    any       priority_queue<$a> => priority_queue<$a, std::vector<$a>, std::greater<$a>>
    any       cout => cout << fixed << setprecision($P)
    widening  $a($b, $c, 0) => $a($b, $c, 0LL)
    declared  $a => &$a | $a = 0 | $a = {}
    any       &$a => $a
    length:*<*> $a => (int)$a.size()
    length:string $a => (int)$a.size()
    each:*<*>     $a => for (auto each : $a)
    insert:*>*]   $a => for (auto &each : $a) each.clear();
    insert:*]     $a => memset($a, 0, sizeof $a); | memset($a, -1, sizeof $a);
    insert:*>     $a => $a = {};
    insert:vector<* $a => $a.pop_back();
    insert:string $a => $a.clear(); | sort($a.begin(), $a.end()); | reverse($a.begin(), $a.end());
    insert:vector<* $a => fill($a.begin(), $a.end(), 0); | sort($a.begin(), $a.end()); | reverse($a.begin(), $a.end());
";

fn redirect(code: &Code<'_>, node: Node<'_>) -> Option<String> {
    let text = code.text_of(node);
    if code.is_simple_statement(node)
        && text.contains("freopen")
        && (text.contains("stdin") || text.contains("stdout"))
    {
        return Some(String::new());
    }
    if node.kind() == "call_expression" && code.callee(node) == "fopen" && code.opens_a_file(node) {
        return Some(
            if text.contains("\"r") {
                "stdin"
            } else {
                "stdout"
            }
            .to_owned(),
        );
    }
    let written = node
        .child_by_field_name("type")
        .filter(|_| node.kind() == "declaration" && text.contains('"'))?;
    let name = code.text_of(
        node.child_by_field_name("declarator")?
            .child_by_field_name("declarator")?,
    );
    match code.text_of(written).trim_start_matches("std::") {
        "ifstream" => Some(format!("std::istream &{name} = std::cin;")),
        "ofstream" => Some(format!("std::ostream &{name} = std::cout;")),
        _ => None,
    }
}
