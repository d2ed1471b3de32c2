use judge::language::Syntax;
use judge::language::coverage::{Counter, CounterKind, instrument};

use crate::support::{EVENS, Program, evens};

#[test]
fn every_language_counts_what_it_runs_however_it_ends() {
    for name in EVENS {
        let (text, syntax) = evens(name);
        let instrumented = instrument(&text, syntax, Some(1000)).unwrap();
        let program =
            Program::build(name, &instrumented.text).unwrap_or_else(|said| panic!("{said}"));

        let (code, stdout, stderr) = program.run("7\n");
        assert_eq!(
            (code, stdout.as_str()),
            (Some(0), "12\n"),
            "{name}: {stderr}"
        );
        let counts = instrumented.counts(&stderr).expect(name);
        assert!(!counts.cut_off, "{name}");
        let line_of = |mark| text.lines().position(|line| line.ends_with(mark)).unwrap();
        let is_the_loop = |counter: &Counter| {
            counter.kind == CounterKind::Loop && counter.line as usize == line_of(" loop") + 1
        };
        let the_loop = instrumented
            .counters
            .iter()
            .position(is_the_loop)
            .expect(name);
        assert_eq!(counts.hits[the_loop], 7, "{name}");
        let even = text.lines().nth(line_of(" even")).unwrap().trim_start();
        let even = instrumented.counter_at(text.find(even).unwrap()).unwrap();
        assert_eq!(counts.hits[even], 4, "{name}");

        let (code, _, stderr) = program.run("-1\n");
        assert_eq!(code, Some(3), "{name}");
        assert_eq!(instrumented.counts(&stderr).expect(name).hits[the_loop], 0);

        let (code, _, stderr) = program.run("1000000\n");
        let counts = instrumented.counts(&stderr).expect(name);
        assert_eq!(
            (code, counts.cut_off, counts.steps()),
            (Some(124), true, 1000),
            "{name}"
        );
    }
}

#[test]
fn a_comprehension_is_a_loop_whose_steps_count() {
    let text = "print({i: 0 for i in range(2)}, [not i for i in range(2)])\nprint(sum(i for i in range(10**9)))\n";
    let instrumented = instrument(text, Syntax::of("a.py".as_ref()), Some(100)).unwrap();
    let (code, stdout, _) = Program::build("a.py", &instrumented.text).unwrap().run("");
    assert_eq!(
        (code, &*stdout),
        (Some(124), "{0: 0, 1: 0} [True, False]\n")
    );
}

#[test]
fn the_compiler_numbers_the_lines_as_before() {
    let text = "#include <stdio.h>\nint main() {\n  printf(\"%d\", __LINE__);\n}";
    let instrumented = instrument(text, Syntax::of("a.c".as_ref()), None).unwrap();
    assert_eq!(
        Program::build("a.c", &instrumented.text).unwrap().run("").1,
        "3"
    );
}

#[test]
fn an_uncaught_exception_still_leaves_counts() {
    for (name, text) in [
        ("a.py", "for i in range(3):\n    1 // (2 - i)\n"),
        ("a.js", "for (let i = 0; ; i++) if (i == 2) null.x\n"),
    ] {
        let instrumented = instrument(text, Syntax::of(name.as_ref()), None).unwrap();
        let (code, _, stderr) = Program::build(name, &instrumented.text).unwrap().run("");
        assert_eq!(code, Some(1));
        assert_eq!(instrumented.counts(&stderr).expect(name).hits[1], 3);
    }
}

#[test]
fn a_line_that_is_cut_or_of_another_program_gives_no_counts() {
    let instrumented =
        instrument("for i in []:\n  pass\n", Syntax::of("a.py".as_ref()), None).unwrap();
    assert_eq!(
        instrumented
            .counts("x\n#judge-counts 0 1 5\ny")
            .unwrap()
            .hits,
        [1, 5]
    );
    for stderr in [
        "",
        "#judge-counts 0 1 5",
        "#judge-counts 0 1\n",
        "#judge-counts 0 1 x\n",
    ] {
        assert_eq!(instrumented.counts(stderr), None, "{stderr}");
    }
}
