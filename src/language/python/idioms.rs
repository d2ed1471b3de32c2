//! What edits need to know of Python.

use std::collections::BTreeSet;

use tree_sitter::Node;

use crate::language::syntax::{Code, Idioms, NodeRole, Switching};

pub const COVERAGE: &str = include_str!("runtime/coverage.py");

pub const IDIOMS: Idioms = Idioms {
    rules: RULES,
    redirect,
    switching: Switching::Loader(
        |code| unused_imports(code) + COVERAGE + include_str!("runtime/loader.py"),
        COVERAGE,
    ),
    inference: None,
};

const RULES: &str = r#"
    operand   $a => int($a) | len($a) | $a[0] | $a[1] | $a ** 2
    taken     $a => sorted($a) | list($a) | set($a) | sorted(set($a)) | reversed($a) | $a[::-1] | $a[1:] | $a[:-1]
    taken     $a => $a.copy() | [row[:] for row in $a] | __import__("copy").deepcopy($a) | $a.split() | $a.strip()
    taken     {} => {$K: $K}
    printed   $a => *$a | *$a, sep="" | *sorted($a) | $a[::-1] | $a[1:] | $a[:-1] | len($a) | int($a) | $a, end=""
    printed   $a => $a.upper() | $a.lower() | format($a, ".$Pf") | str($a).zfill($Z)
    any       *$a => *$a, sep="" | *sorted($a) | *$a[::-1] | *$a[1:] | *$a[:-1]
    any       str($a) => str($a).zfill($Z)
    any       range($a) => range(1, $a) | range(1, $a + 1) | range($N, $a) | range(0, $a, 2)
    any       $a[$b] => $a[$b:] | $a[:$b]
    any       $a[$b:$c] => $a[$b:] | $a[:$c]
    any       [$a] * $b => [$a for _ in range($b)]
    any       $a.sort() => $a.sort(reverse=True) | $a.sort(key=lambda item: item[$K])
    any       sorted($a) => sorted($a, reverse=True) | sorted($a, key=lambda item: item[$K])
    any       $a.pop() => $a.pop(0)
    any       $a[-1] => $a.pop()
    any       list($a) => $a.split()
    any       round($a) => int($a + 0.5)
    any       $a($b / $c) => $b // $c | -(-$b // $c)
    any       int($a($b)) => __import__("math").isqrt($b) | $b.bit_length() - 1
    test      $a == $b => $a in $b
    test      $a != $b => $a not in $b
    effect    $a == $b => $a = $b
    effect    $a => print($a)
    length:list   $a => len($a)
    each:list     $a => for each in $a:
    insert:list   $a => $a.sort() | $a.reverse() | $a.clear() | $a.pop()
    insert:script $a => import sys; sys.setrecursionlimit(10**6)
"#;

/// For a program that runs this one: code that never runs, and has its imports and its names. So
/// local modules are staged, others are preloaded, and the warm host knows what the program may do.
pub fn unused_imports(code: &Code<'_>) -> String {
    let is_named = |node: &Node<'_>| matches!(code.role(*node), NodeRole::Import | NodeRole::Name);
    let lines: BTreeSet<&str> = code
        .nodes()
        .filter(is_named)
        .map(|node| code.text_of(node))
        .collect();
    let lines: String = lines.iter().map(|line| format!("    {line}\n")).collect();
    format!("if not __name__:\n{lines}    pass\n")
}

fn redirect(code: &Code<'_>, node: Node<'_>) -> Option<String> {
    let text = code.text_of(node);
    if code.is_simple_statement(node) && text.replace(' ', "").starts_with("sys.stdin=open(") {
        return Some(String::new());
    }
    let writes = text.contains("'w") || text.contains("\"w");
    (code.callee(node) == "open" && code.opens_a_file(node))
        .then(|| if writes { "open(1, \"w\")" } else { "open(0)" }.to_owned())
}
