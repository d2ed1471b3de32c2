//! What edits need to know of Java.

use tree_sitter::Node;

use crate::language::syntax::{Code, Form, Idioms, Switching};

pub const IDIOMS: Idioms = Idioms {
    rules: RULES,
    redirect,
    switching: Switching::Branches(
        |choice| choice.in_c_syntax("JudgeCoverage.edit", "JudgeCoverage.discard"),
        Form::ALL,
    ),
    inference: None,
};

const RULES: &str = r#"
    factor    $a => (long) $a
    operand   $a => (double) $a
    number    (int) $a => (int) Math.round($a)
    returned  $a => $V = $a
    numeral   $a => (long) $a | (char) $a
    printed   $a => $a + " " | String.format("%0$Zd", $a) | String.format("%.$Pf", $a)
    printed   $a => ("" + $a).toUpperCase() | ("" + $a).toLowerCase()
    result    $a - $b => Long.compare($a, $b)
    any       $a -> $b - $c => $a -> Long.compare($b, $c)
    objects   $a == $b => $a.equals($b)
    objects   $a != $b => !$a.equals($b)
    copied    $a => $a.clone() | java.util.Arrays.stream($a).map(row -> row.clone()).toArray($Y::new)
    any       $a.clone() => java.util.Arrays.stream($a).map(row -> row.clone()).toArray($Y::new)
    record    $a => $a == null ? null : new $R($F) | new $R($H)
    records   $a => java.util.Arrays.stream($a).map(each -> each == null ? null : new $R($G)).toArray($R[]::new)
    records   $a.clone() => java.util.Arrays.stream($a).map(each -> each == null ? null : new $R($G)).toArray($R[]::new)
    length:*]      $a => $a.length
    length:String $a => $a.length()
    length:StringBuilder $a => $a.length()
    length:*>      $a => $a.size()
    insert:boolean[] $a => java.util.Arrays.fill($a, false);
    insert:int[]   $a => java.util.Arrays.fill($a, 0); | java.util.Arrays.sort($a);
    insert:long[]  $a => java.util.Arrays.fill($a, 0); | java.util.Arrays.sort($a);
    insert:char[]  $a => java.util.Arrays.sort($a);
    insert:*>      $a => $a.clear();
    insert:*List<* $a => $a.remove($a.size() - 1);
    insert:*List<* $a => java.util.Collections.sort($a); | java.util.Collections.reverse($a);
"#;

fn redirect(code: &Code<'_>, node: Node<'_>) -> Option<String> {
    if code.is_simple_statement(node) && code.text_of(node).starts_with("System.setIn") {
        return Some(String::new());
    }
    let text = code.text_of(node);
    let names_a_file = code.opens_a_file(node) || text.contains("new File(\"");
    match code
        .callee(node)
        .strip_prefix("new ")
        .filter(|_| names_a_file)?
        .trim_start_matches("java.io.")
    {
        "File" | "FileInputStream" => Some("System.in".to_owned()),
        "FileReader" => Some("new java.io.InputStreamReader(System.in)".to_owned()),
        _ => None,
    }
}
