//! The program that is written from a format reads each of its inputs exactly to the end.

use std::fs;
use std::process::Command;

use crate::format_language::assert_flaw;
use crate::support::{generate, parse};
use judge::cli::skeleton::{cpp, python};

/// Every kind of step and of count, and names that the languages reserve.
const EVERYTHING: &str = r#"
n, int: 0..4   class: 0.0..9.9   s: string [n] of "ab"
a: [n] 0..2   w: [(n-1)/2+1] "up" | "down"
b: [sum(a) + 2^(n%2) + len(s)] 1..9
g: grid [n][int] of ".#"
c: [min(n, 2)][max(int, 1)] 0..9
tree on 0..n   weight: 1..9
repeat n:
    d: [a[index]] 1..index
    one of:
        "pop" | 'a"\'
        "add"   k: 1..3
            repeat k:
                x: 1..9
repeat 0..3 until "0 0":
    x, y: 0..9
repeat 1..3:
    "end"   z: 1..9
"#;

fn assert_reads_to_the_end(text: &str, mut program: Command) {
    let (format, folder) = (parse(text), tempfile::tempdir().unwrap());
    let path = folder.path().join("input");
    for (seed, level) in (0..8).zip([0, 2, 4, 7].into_iter().cycle()) {
        let input = generate(&format, seed, level);
        fs::write(&path, &input).unwrap();
        let output = program.stdin(fs::File::open(&path).unwrap()).output();
        let output = output.unwrap_or_else(|error| panic!("cannot run {program:?}: {error}"));
        let [left, errors] =
            [&output.stdout, &output.stderr].map(|said| String::from_utf8_lossy(said));
        assert_eq!(left.trim(), "0", "{text}\n{input}\n{errors}");
    }
}

#[test]
fn the_python_skeleton_reads_every_example() {
    let folders = fs::read_dir("examples")
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut formats = Vec::from_iter(
        folders.filter_map(|folder| fs::read_to_string(folder.join("input.format")).ok()),
    );
    assert!(formats.len() >= 4);
    formats.push(EVERYTHING.to_owned());
    for text in formats {
        let code = python::program(&parse(&text)).unwrap() + "print(len(tokens))\n";
        let mut program = Command::new("python3");
        program.args(["-S", "-c", &code]);
        assert_reads_to_the_end(&text, program);
    }
}

#[test]
fn the_cpp_skeleton_reads_every_kind_of_step() {
    let code = cpp::program(&parse(EVERYTHING)).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let (source, binary) = (folder.path().join("a.cpp"), folder.path().join("a.exe"));
    fs::write(
        &source,
        code.replace("// Print", "cout << tokens.size(); //"),
    )
    .unwrap();
    let compiled = Command::new("g++")
        .arg(&source)
        .arg("-o")
        .arg(&binary)
        .status();
    assert!(compiled.expect("this test needs g++").success(), "{code}");
    assert_reads_to_the_end(EVERYTHING, Command::new(binary));
}

#[test]
fn a_count_that_has_no_plain_code_is_refused_at_its_place() {
    let format = parse("a: [3] 0..1\nb: [count(a == 1)] 1..9");
    assert_flaw(python::program(&format), (2, 1), "cannot write code");
}
