use judge::fix::edits::{drop_prints, drop_redirects};

use crate::snippets::{C, CPP, JAVA, JAVASCRIPT, PYTHON, RUST, clues, of, program};

#[test]
fn prints_and_labels_can_be_dropped_without_moving_a_line() {
    let text = "for i in a:\n    print(i,\n      i)\n    print()\nprint('sum:', s)\n";
    let (code, _) = of(PYTHON).parse(text).unwrap();
    let all = drop_prints(&code, &clues(), &|_| true);
    let texts: Vec<String> = all.iter().map(|edit| edit.apply(text)).collect();
    assert!(
        texts
            .iter()
            .any(|text| text == "for i in a:\n    pass\n\n    pass\nprint('', s)\n"),
        "{texts:#?}"
    );
    assert!(
        texts
            .iter()
            .all(|text| text.lines().count() == 5 && text.contains("print"))
    );
}

#[test]
fn a_file_that_is_opened_becomes_standard_input() {
    for (syntax, wrong, right) in [
        (C, "freopen(\"in.txt\", \"r\", stdin);", ""),
        (
            CPP,
            "ifstream in(\"in.txt\");",
            "std::istream &in = std::cin;",
        ),
        (
            JAVA,
            "f(new Scanner(new File(\"in.txt\")));",
            "f(new Scanner(System.in));",
        ),
        (
            RUST,
            "f(File::open(\"in.txt\").unwrap());",
            "f(std::io::stdin());",
        ),
        (PYTHON, "sys.stdin = open('in.txt')", ""),
        (
            JAVASCRIPT,
            "fs.readFileSync('in.txt', 'utf8')",
            "fs.readFileSync(0, 'utf8')",
        ),
    ] {
        let text = program(syntax, wrong);
        assert_eq!(
            drop_redirects(&text, of(syntax)).expect(wrong).apply(&text),
            program(syntax, right)
        );
    }
    assert_eq!(
        drop_redirects("fs.readFileSync('/dev/stdin')", of(JAVASCRIPT)),
        None
    );
}
