//! Finds the lines where a solution opens a file for its input or output, as it did on its
//! author's machine or on a judge that works with files.

use crate::base::interrupt;
use crate::language::build::{Redirect, Source};
use crate::language::registry::language_of;
use crate::language::syntax::{Token, after};

/// The first file that it reads, and the first that it writes.
pub fn find(source: &Source) -> [Option<Redirect>; 2] {
    let facts = source.facts;
    let openers = [facts.opens_file, facts.writes_file].concat();
    let mut found = [None, None];
    if !openers.iter().any(|opener| source.text.contains(opener)) {
        return found;
    }
    let tokens = language_of(source).compiled_tokens(source);
    let mut end = 0;
    for (start, opener) in tokens
        .iter()
        .enumerate()
        .take_while(|_| interrupt::check().is_ok())
    {
        if start < end || !openers.contains(&opener.text) {
            continue;
        }
        let call = call_at(&tokens[start..]);
        end = start + call.len();
        let is_mode =
            |text: &&str| text.len() <= 2 || text.to_lowercase().replace('-', "") == "utf8";
        let (modes, names): (Vec<_>, Vec<_>) =
            call.iter().filter_map(Token::quoted).partition(is_mode);
        // In `out.open("x")`, the type of `out` tells.
        let is_declared = |writer: &&str| {
            start >= 2
                && after(&tokens, &[writer, tokens[start - 2].text])
                    .next()
                    .is_some()
        };
        let writes = modes.iter().any(|mode| mode.starts_with(['w', 'a']))
            || call
                .iter()
                .any(|token| facts.writes_file.contains(&token.text))
            || (opener.text == "open" && facts.writes_file.iter().any(is_declared));
        // In `writeFileSync(1, "text")` the file is a descriptor.
        let first = after(call, &["("]).next().and_then(<[_]>::first);
        let name = match (names.first(), first) {
            (_, Some(first)) if first.text.parse::<u32>().is_ok() => None,
            (Some(ending), _) if is_ending(ending) => {
                stem_before(ending, call, &tokens).map(|stem| format!("{stem}{ending}"))
            }
            (Some(name), _) => Some((*name).to_owned()),
            (None, first) => first
                .and_then(|first| value_of(first.text, &tokens))
                .map(str::to_owned),
        };
        if let Some(name) = name.filter(|name| !name.starts_with("/dev/")) {
            let code = source.text.lines().nth(opener.line as usize - 1);
            found[usize::from(writes)].get_or_insert_with(|| Redirect {
                line: opener.line,
                name: name.replace("\\\\", "\\"),
                code: code.unwrap_or_default().trim().to_owned(),
            });
        }
    }
    found
}

/// Up to the bracket that closes the first call, within one line and one statement.
fn call_at<'t, 'a>(tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let mut depth = 0;
    let end = tokens.iter().position(|token| {
        depth += i32::from(token.text == "(") - i32::from(token.text == ")");
        (token.text == ")" && depth <= 0) || token.text == ";" || token.line != tokens[0].line
    });
    &tokens[..end.unwrap_or(tokens.len())]
}

fn is_ending(name: &str) -> bool {
    name.strip_prefix('.')
        .is_some_and(|rest| !rest.contains(['.', '/', '\\']))
}

/// For `TASK ".in"` or `name + ".in"`, what the first part stands for.
fn stem_before<'a>(ending: &str, call: &[Token<'a>], all: &[Token<'a>]) -> Option<&'a str> {
    let before = call
        .iter()
        .take_while(|token| token.quoted() != Some(ending));
    value_of(before.filter(|token| token.is_word()).last()?.text, all)
}

/// The literal in `#define NAME "x"`, in `NAME = "x"`, or in the call of USACO's usual
/// `setIO(string NAME)`.
fn value_of<'a>(name: &str, all: &[Token<'a>]) -> Option<&'a str> {
    let starts: [&[&str]; 4] = [
        &["#define", name],
        &[name, "="],
        &["setIO", "("],
        &["setIo", "("],
    ];
    let mut literals = starts
        .iter()
        .flat_map(|start| after(all, start))
        .filter_map(|rest| rest.first()?.quoted());
    literals.find(|literal| !literal.is_empty())
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::language::registry::Syntax;
    use std::path::Path;

    fn found(file: &str, text: &str) -> Option<(u32, String)> {
        let [input, _] = find(&Source::new(
            Path::new(file),
            Syntax::of(Path::new(file)).facts(),
            text.to_owned(),
        ));
        input.map(|input| (input.line, input.name))
    }

    #[test]
    fn the_usual_ways_are_found() {
        for (file, text) in [
            ("a.cpp", "\nfreopen(\"in.txt\", \"r\", stdin);"),
            ("a.py", "\nsys.stdin = open('in.txt')"),
            ("A.java", "\nSystem.setIn(new FileInputStream(\"in.txt\"));"),
            (
                "a.js",
                "const path = 'in.txt';\nfs.readFileSync(path, 'utf8')",
            ),
        ] {
            assert_eq!(found(file, text), Some((2, "in.txt".to_owned())), "{text}");
        }
    }

    #[test]
    fn both_files_of_a_judge_that_works_with_files_are_found() {
        for (file, text) in [
            (
                "a.c",
                r#"void f() { freopen("x.in", "r", stdin); freopen("x.out", "w", stdout); }"#,
            ),
            ("a.cpp", r#"ofstream fout("x.out"); ifstream fin("x.in");"#),
            (
                "a.cpp",
                r#"ifstream i; ofstream o; void f() { o.open("x.out"); i.open("x.in"); }"#,
            ),
            (
                "a.cpp",
                "#define TASK \"x\"\n#define IO freopen(TASK\".in\", \"r\", stdin); freopen(TASK\".out\", \"w\", stdout);\n",
            ),
            (
                "a.cpp",
                r#"void setIO(string s = "") { freopen((s + ".in").c_str(), "r", stdin); freopen((s + ".out").c_str(), "w", stdout); } int main() { setIO("x"); }"#,
            ),
            (
                "a.py",
                "with open('x.in') as i, open('x.out', 'w') as o: pass",
            ),
            (
                "A.java",
                r#"class A { Object o = new PrintWriter(new File("x.out")), i = new Scanner(new File("x.in")); }"#,
            ),
            (
                "a.rs",
                r#"fn f() { File::create("x.out"); File::open("x.in"); }"#,
            ),
            (
                "a.js",
                "fs.writeFileSync(1, 'text'); fs.writeFileSync('x.out', fs.f); fs.readFileSync('x.in')",
            ),
            (
                "a.go",
                "func f() {\n i, _ := os.Open(\"x.in\")\n o, _ := os.Create(\"x.out\")\n}",
            ),
        ] {
            let found = find(&Source::new(
                Path::new(file),
                Syntax::of(Path::new(file)).facts(),
                text.to_owned(),
            ));
            let names = found.map(|each| each.map(|each| each.name).unwrap_or_default());
            assert_eq!(names, ["x.in", "x.out"], "{text}");
        }
    }

    #[test]
    fn lines_that_do_no_harm_are_not() {
        for (file, text) in [
            (
                "a.cpp",
                "#ifndef ONLINE_JUDGE\nfreopen(\"in.txt\", \"r\", stdin);\n#endif",
            ),
            (
                "a.cpp",
                "// freopen(\"in.txt\", \"r\", stdin);\nfopen(\"log.txt\", \"w\");",
            ),
            ("a.py", "data = open(0).read()\nopen('/dev/stdin')"),
        ] {
            assert_eq!(found(file, text), None, "{text}");
        }
    }
}
