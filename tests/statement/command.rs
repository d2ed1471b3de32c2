//! `judge format`

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::support::{COPIES, markdown};

/// The exit code, the output and the errors.
fn format(folder: &Path, arguments: &[&str], stdin: Stdio) -> (Option<i32>, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_judge"));
    let output = command
        .arg("format")
        .args(arguments)
        .current_dir(folder)
        .stdin(stdin)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code(),
        text(output.stdout),
        text(output.stderr),
    )
}

#[test]
fn the_statement_is_named_piped_or_found() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("problem.yaml"), "name: Lamps").unwrap();
    let (code, _, errors) = format(folder, &[], Stdio::null());
    assert!(
        code == Some(2) && errors.contains("no statement.*"),
        "{errors}"
    );

    fs::write(folder.join("problem.html"), COPIES[0]).unwrap();
    let found = format(folder, &[], Stdio::null());
    assert!(
        found.0 == Some(0) && found.1.starts_with("t: 1..10_000\nrepeat t:\n"),
        "{found:?}"
    );
    assert_eq!(format(folder, &["problem.html"], Stdio::null()), found);
    let file = File::open(folder.join("problem.html")).unwrap();
    assert_eq!(format(folder, &["-"], file.into()), found);
}

#[test]
fn an_unreadable_statement_gives_its_part_and_the_place() {
    let folder = tempfile::tempdir().unwrap();
    let input = "The first line contains $n$ ($1 \\le n \\le 9$). The second line contains a \u{1b}[31mriddle.";
    fs::write(
        folder.path().join("statement.md"),
        markdown("", input, "3 / 12"),
    )
    .unwrap();
    let (code, output, errors) = format(folder.path(), &[], Stdio::null());
    assert!(code == Some(2) && output.contains("n: 1..9\n"), "{output}");
    assert!(
        errors.contains("statement.md: stopped at \"The second line"),
        "{errors}"
    );
    assert!(!(output + &errors).contains('\u{1b}'));
}

#[test]
fn a_statement_over_the_limit_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("big.md"), " ".repeat((4 << 20) + 1)).unwrap();
    let (code, output, errors) = format(folder.path(), &["big.md"], Stdio::null());
    assert!(
        code == Some(2)
            && output.is_empty()
            && errors.contains("big.md: larger than the limit of 4"),
        "{errors}"
    );
}
