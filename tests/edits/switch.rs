use judge::fix::edits::{Clues, Edit};
use judge::fix::switch::{SWITCH_FILE, Switchboard};

use crate::support::{EVENS, Program, edits_of, evens, with_switchboard};

/// The most builds that weeding out may take on these programs.
const MOST_BUILDS: usize = 5;

#[test]
fn an_edit_behind_the_switch_acts_as_the_edited_program_does() {
    for name in EVENS {
        let (text, syntax) = evens(name);
        let (code, grammar) = syntax.parse(&text).unwrap();
        let board = Switchboard::new(&code, syntax, grammar);
        let mut kept = edits_of(&text, syntax, &Clues::default());
        kept.retain(|edit| board.takes(edit));
        kept.truncate(syntax.most_switched_edits());
        let proposed = kept.len();
        let mut last_error = String::new();
        let program = (0..MOST_BUILDS).find_map(|_| {
            let switched = board.switched(kept.clone()).unwrap();
            let blamed = match Program::build(name, &switched.text) {
                Ok(program) => return Some(program),
                Err(said) => {
                    last_error = format!("{said}\n{}", switched.text);
                    switched.blamed(name, &said)
                }
            };
            let mut places = 0..;
            kept.retain(|_| !blamed.contains(&places.next().unwrap()));
            None
        });
        let program = program.unwrap_or_else(|| panic!("{name}: {last_error}"));
        assert!(
            kept.len() * 4 > proposed * 3,
            "{name}: {} of {proposed}",
            kept.len()
        );

        let switched = board.switched(kept.clone()).unwrap();
        let run = |edit, budget| {
            program.put(SWITCH_FILE, &switched.switch(edit, budget, (0, 0)));
            let (code, stdout, _) = program.run("6\n");
            (code.unwrap(), stdout)
        };
        let reaches_n = |edit: &Edit| {
            let edited = edit.apply(&text);
            [
                "i <= n",
                "i <= read",
                "REP(i, n + 1)",
                "0..(n + 1)",
                "range(n + 1)",
            ]
            .iter()
            .any(|bound| edited.matches(bound).count() > text.matches(bound).count())
        };
        let edit = kept.iter().position(reaches_n).expect(name);
        assert_eq!(run(None, 1000), (0, "6\n".to_owned()), "{name}");
        assert_eq!(run(Some(edit), 1000), (0, "12\n".to_owned()), "{name}");
        assert_eq!(run(Some(edit), 5).0, 124, "{name}");
    }
}

#[test]
fn no_edit_decides_the_type_of_a_rust_variable_for_the_others() {
    let text = "fn main() {
    let (count, step) = (3usize, 2i64);
    let mut sum = 0;
    for _ in 0..count {
        sum += step;
    }
    println!(\"{sum}\");
}
";
    let syntax = judge::language::Syntax::of("a.rs".as_ref());
    let all = edits_of(text, syntax, &Clues::default());
    // The first comes before the use that makes `sum` an `i64`.
    let edits = ["0;\n    sum = count;", "sum -= step"].map(|edited| {
        let edit = all.iter().find(|it| it.apply(text).contains(edited));
        edit.expect(edited).clone()
    });
    with_switchboard(text, syntax, |board| {
        let switched = board.switched(edits.into()).unwrap();
        let error = Program::build("a.rs", &switched.text).err().unwrap();
        assert_eq!(switched.blamed("a.rs", &error), [0].into(), "{error}");
    })
    .unwrap();
}

#[test]
fn sizes_types_and_macros_get_a_build_of_their_own() {
    let text = "#define M 7\nconst int N = 10, INF = 1000;\nint a[N];\nint main() { int x = M; return x < INF; }\n";
    let syntax = judge::language::Syntax::of("a.cpp".as_ref());
    let all = edits_of(text, syntax, &Clues::default());
    let fits = with_switchboard(text, syntax, |board| {
        Vec::from_iter(all.iter().map(|edit| board.takes(edit)))
    })
    .unwrap();
    for (edited, expected) in [
        ("M 8", false),
        ("N = 11", false),
        ("a[N + 1]", false),
        ("{ long long x", false),
        ("INF = 1001", true),
        ("x <= INF", true),
    ] {
        let place = all
            .iter()
            .position(|edit| edit.apply(text).contains(edited));
        assert_eq!(fits[place.expect(edited)], expected, "{edited}");
    }
}

#[test]
fn a_function_that_the_linker_lacks_is_blamed_on_the_edit_that_calls_it() {
    let text = "int set(int x) { return x + 1; }\nint main() { return set(1); }\n";
    let syntax = judge::language::Syntax::of("a.c".as_ref());

    let all = edits_of(text, syntax, &Clues::default());
    let in_main = all
        .iter()
        .filter(|edit| text[..edit.start()].contains("main"));
    let edits = ["2", "multiset"].map(|word| {
        in_main
            .clone()
            .find(|it| it.changes[0].text == word)
            .unwrap()
            .clone()
    });
    with_switchboard(text, syntax, |board| {
        let switched = board.switched(edits.into()).unwrap();
        let error = Program::build("a.c", &switched.text).err().unwrap();
        assert_eq!(switched.blamed("a.c", &error), [1].into(), "{error}");
    })
    .unwrap();
}
