use judge::fix::edits::{Clues, drop_prints, edits};
use judge::language::coverage::instrument;
use proptest::prelude::*;

use crate::snippets::{C, CPP, JAVA, JAVASCRIPT, PYTHON, RUST, clues, of, program};
use crate::support::{EVENS, edits_of, evens, with_switchboard};

/// An edit leaves a line that it empties, which is dropped only from a fix.
fn filled_lines(text: &str) -> Vec<&str> {
    text.lines()
        .filter(|line| !line.trim().is_empty())
        .collect()
}

fn assert_mended(clues: &Clues, table: &[(&str, &str, &str)]) {
    let is_missed = |&&(syntax, wrong, right): &&(&str, &str, &str)| {
        let (text, mended) = (program(syntax, wrong), program(syntax, right));
        edits_of(&text, of(syntax), clues)
            .iter()
            .all(|edit| filled_lines(&edit.apply(&text)) != filled_lines(&mended))
    };
    let missed: Vec<_> = table.iter().filter(is_missed).collect();
    assert!(missed.is_empty(), "{missed:#?}");
}

fn answered(answer: &str) -> Clues {
    Clues {
        answer: vec![answer.to_owned()],
        input_words: ["Friday".to_owned()].into(),
        ..Clues::default()
    }
}

#[test]
fn what_is_in_scope_is_built_into_new_code() {
    let clues = Clues {
        answer_words: ["Yes", "No"].map(str::to_owned).into(),
        factors: vec![400],
        ..Clues::default()
    };
    assert_mended(
        &clues,
        &[
            (C, "a[0] = 1; s = n + 1;", "a[0] = 1; s = a[n] + 1;"),
            (
                C,
                "if (n % 100 == 0) s = 0;",
                "if (n % 100 == 0 && n % 400 != 0) s = 0;",
            ),
            (JAVA, "g[n][m] = s;", "g[n][m] = Math.min(g[n][m], s);"),
            (PYTHON, "s = n in (1, 5, 7)", "s = n in (1, 5)"),
            (PYTHON, "t = set(['A', '1', '2'])", "t = set(['A', '2'])"),
            (PYTHON, "s = int(log2(n)) + 1", "s = n.bit_length()"),
            (
                PYTHON,
                "print(n < m)",
                "print(\"Yes\" if n < m else \"No\")",
            ),
            (
                JAVA,
                "s = n; System.out.println();",
                "s = n; System.out.println(s);",
            ),
            (JAVA, "print(\"0.\" + n + 1);", "print(\"0.\" + (n + 1));"),
        ],
    );
}

#[test]
fn textbook_slips_have_their_edits() {
    let clues = answered("0.500");
    assert_mended(
        &clues,
        &[
            (
                C,
                "for (int i = 1; i <= n; i++) s++;",
                "for (int i = n; i >= 1; i--) s++;",
            ),
            (
                C,
                "for (int i = m; i < n; ++i) s++;",
                "for (int i = n - 1; i >= m; --i) s++;",
            ),
            (C, "f(n, m + 1);", "f(n, m + 1); f(n, m - 1);"),
            (
                CPP,
                "vector<vector<int>> t; for (auto row : t) row[0]++;",
                "vector<vector<int>> t; for (auto &row : t) row[0]++;",
            ),
            (
                PYTHON,
                "t = []\nfor i in a:\n  t.append(i)\n  f(t)",
                "t = []\nfor i in a:\n  t.append(i)\n  f(t)\n  t.pop()",
            ),
            (
                C,
                "if (a[n] >= 0) return 0; a[n] = a[m] + s;",
                "if (a[n] >= 0 && a[n] <= a[m] + s) return 0; a[n] = a[m] + s;",
            ),
            (
                CPP,
                "s = accumulate(a, a + n, 0);",
                "s = accumulate(a, a + n, 0LL);",
            ),
            (
                CPP,
                "multiset<int> t; t.erase(n);",
                "multiset<int> t; t.erase(t.find(n));",
            ),
            (CPP, "cout << s;", "cout << fixed << setprecision(3) << s;"),
            (
                JAVA,
                "sort((x, y) -> y - x);",
                "sort((x, y) -> Long.compare(y, x));",
            ),
            (
                PYTHON,
                "t = [[0]] * (n + 1)",
                "t = [[0] for _ in range(n + 1)]",
            ),
            (
                RUST,
                "for i in (1..n).rev() { s += i; }",
                "for i in 1..n { s += i; }",
            ),
        ],
    );
}

#[test]
fn an_if_or_a_loop_of_rust_moves_like_any_statement() {
    assert_mended(
        &clues(),
        &[
            (
                RUST,
                "s += n; if s > m { s = 0; } f(s);",
                "if s > m { s = 0; } s += n; f(s);",
            ),
            (
                RUST,
                "while s < n { s += 2; } s *= m; f(s);",
                "s *= m; while s < n { s += 2; } f(s);",
            ),
        ],
    );
}

#[test]
fn a_deletion_leaves_no_if_with_nothing_to_do() {
    let text = program(C, "if (n == 0) s = 1; if (m++) s = 2; f(s);");
    let edited = Vec::from_iter(
        edits_of(&text, of(C), &clues())
            .iter()
            .map(|it| it.apply(&text)),
    );
    assert!(edited.iter().all(|it| !it.contains("if (n == 0) {}")));
    assert!(edited.iter().any(|it| it.contains("if (m++) {}")));
}

#[test]
fn a_record_is_copied_or_given_a_new_field() {
    let java =
        |code: &str| format!("class P {{ int x, y; }} P p = f(); P[] all = g(); int k = 1; {code}");
    let cpp = |code: &str| format!("struct P {{ int x, of[3]; }}; P p; int k = 1; f(p, k); {code}");
    let copy = "java.util.Arrays.stream(all).map(each -> each == null ? null : new P(each.x, each.y)).toArray(P[]::new)";
    assert_mended(
        &clues(),
        &[
            (
                JAVA,
                &java("p = all[k];"),
                &java("p = all[k] == null ? null : new P(all[k].x, all[k].y);"),
            ),
            (JAVA, &java("all[k] = p;"), &java("all[k] = new P(p.x, k);")),
            (
                JAVA,
                &java("h(all.clone());"),
                &java(&format!("h({copy});")),
            ),
            (CPP, &cpp("s++;"), &cpp("p.x = p.of[k]; s++;")),
        ],
    );
}

#[test]
fn a_variant_stands_beside_its_original() {
    assert_mended(
        &answered("1"),
        &[
            (
                PYTHON,
                "if n == 2 or n == 3: s = 1",
                "if n == 2 or n == 3 or n == 4: s = 1",
            ),
            (
                PYTHON,
                "if t != 'Monday': s = 1",
                "if t != 'Monday' and t != 'Friday': s = 1",
            ),
            (
                C,
                "if (n <= s && s <= m) s++;",
                "if (n <= s && s <= m || m <= s && s <= n) s++;",
            ),
            (C, "a[n]++; f(m);", "a[n]++; a[m]++; f(m);"),
            (
                PYTHON,
                "if n:\n  s = 1\nelif m:\n  s = 2",
                "if n:\n  s = 1\nelse:\n  s = 2",
            ),
            (C, "if (n) s = m;", "s = m;"),
        ],
    );
}

#[test]
fn no_edit_has_an_empty_test() {
    let text = program(C, "while (n) { if (m) f(n); g(s); }");
    let all = edits_of(&text, of(C), &clues());
    let with = |piece| {
        Vec::from_iter(
            all.iter()
                .map(|it| it.apply(&text))
                .filter(|it| it.contains(piece)),
        )
    };
    assert!(!with(") break;").is_empty());
    assert_eq!(with("if ()"), [""; 0]);
}

#[test]
fn no_edit_compares_a_value_with_itself_or_negates_zero() {
    let text = program(C, "for (int x = n; x <= 30; x++) s += a[x] * -1;");
    let all = edits_of(&text, of(C), &clues());
    let has = |piece| {
        all.iter()
            .filter(|it| it.is_any(&["number", "expression/literal"]))
            .any(|it| it.apply(&text).contains(piece))
    };
    assert!(has("x <= n;") && has("* -2;"));
    assert!(!has("x <= x;") && !has("* -0;"));
}

#[test]
fn an_infinity_fits_the_type_of_its_variable() {
    let text = program(
        CPP,
        "int low = 0; long long high = 0; vector<int> v(n, 1e9);",
    );
    let all = edits_of(&text, of(CPP), &clues());
    let numbers = all.iter().filter(|it| it.is("number"));
    let has = |piece| numbers.clone().any(|it| it.apply(&text).contains(piece));
    assert!(has("low = -2000000000;") && has("high = -1000000000000000000"));
    assert!(!has("low = -1000000000000000000") && !has("(n, 1e18)"));

    let wide = "#define int long long\nconst int INF = 1e9;\nsigned main() { f(INF); }\n";
    let all = edits_of(wide, of(CPP), &clues());
    assert!(all.iter().any(|it| it.apply(wide).contains("INF = 1e18;")));
}

#[test]
fn a_search_gets_the_branches_that_it_missed() {
    assert_mended(
        &clues(),
        &[
            (
                PYTHON,
                "def f(x):\n  for i in x:\n    if i: return i + 1\n  return 0",
                "def f(x):\n  best = 0\n  for i in x:\n    if i: best = max(best, i + 1)\n  return best",
            ),
            (
                PYTHON,
                "a = [1]\nb = [2]\nq.append((b, max(a)))",
                "a = [1]\nb = [2]\nfor each in a: q.append((b.copy(), each))",
            ),
            (
                C,
                "a[n] = 0; go(); } void go() { if (a[m] == 0) s++;",
                "a[n] = -1; go(); a[n] = 0; } void go() { if (a[m] == -1) s++;",
            ),
            (
                CPP,
                "struct P { int x, y; } ; P p[9]; int r, c; p[n].x = r + c + a[m];",
                "struct P { int x, y; } ; P p[9]; int r, c; p[a[m]].x = r; p[a[m]].y = c; p[n].x = r + c + a[m];",
            ),
        ],
    );
}

#[test]
fn every_kind_of_slip_has_its_edit() {
    assert_mended(
        &clues(),
        &[
            (C, "s = 7;", "s = 8;"),
            (
                JAVA,
                "double d = 0.5; print((int) d);",
                "double d = 0.5; print((long) d);",
            ),
            (
                C,
                "while (n) { if (m == 0) continue;\ns += m;\nn--; }",
                "while (n) { \nif (m != 0) s += m;\nn--; }",
            ),
            (
                C,
                "s = a[n] + m;\ns *= a[m] - n;",
                "s = a[m] + n;\ns *= a[n] - m;",
            ),
            (C, "int t[] = {1, 0, 1};", "int t[] = {1, 0, -1};"),
            (C, "int t[100];", "int t[1000];"),
            (
                C,
                "int x; scanf(\"%d %d\", &n, &x);",
                "long long x; scanf(\"%d %lld\", &n, &x);",
            ),
            (CPP, "long long t = 1e9;", "long long t = 1e18;"),
            (CPP, "rep(i, n) s += a[i];", "rep(i, m) s += a[i];"),
            (
                CPP,
                "rep(i, n) rep(j, m) s += a[i];",
                "rep(i, n) rep(j, m) s += a[j];",
            ),
            (CPP, "s = g[n][m];", "s = g[m][n];"),
            (CPP, "s = max(s, n);", "s = min(s, n);"),
            (CPP, "if (n && m) s++;", "if (n || m) s++;"),
            (CPP, "s += n;", "s = (s + n) % MOD;"),
            (CPP, "s = n * m;", "s = (long long)n * m;"),
            (CPP, "vector<int> v(n);", "vector<int> v(n + 1);"),
            (
                CPP,
                "while (n--) { rep(i, m) a[i]++; }",
                "while (n--) { memset(a, 0, sizeof a); rep(i, m) a[i]++; }",
            ),
            (CPP, "for (;;) if (n) break;", "for (;;) if (n) continue;"),
            (JAVA, "int x = in.nextInt();", "long x = in.nextLong();"),
            (
                JAVA,
                "String t = f(); if (t == \"a\") s++;",
                "String t = f(); if (t.equals(\"a\")) s++;",
            ),
            (
                JAVA,
                "f(g.clone());",
                "f(java.util.Arrays.stream(g).map(row -> row.clone()).toArray(int[][]::new));",
            ),
            (JAVA, "s = Math.min(n, m) - 1;", "s = Math.min(n, m);"),
            (RUST, "println!(\"{}\", n + m);", "println!(\"{}\", n - m);"),
            (RUST, "let v = vec![0; n];", "let v = vec![0; n + 1];"),
            (RUST, "let x: i32 = 1;", "let x: i64 = 1;"),
            (
                PYTHON,
                "print('YES' if n < m else 'Takahasi')",
                "print('YES' if n < m else 'Takahashi')",
            ),
            (PYTHON, "if 0 < n < m: s = 1", "if 0 < n <= m: s = 1"),
            (
                PYTHON,
                "g = [[0] * m] * n",
                "g = [[0] * m for _ in range(n)]",
            ),
            (
                PYTHON,
                "for i in a:\n  s += i\n  print(s)",
                "for i in a:\n  s += i\nprint(s)",
            ),
            (
                PYTHON,
                "for i in a:\n  s += i\n  print(s)",
                "for i in a:\n  s = 0\n  s += i\n  print(s)",
            ),
            (
                PYTHON,
                "if n:\n  print(1)\nprint(2)",
                "if n:\n  print(1)\n  exit()\nprint(2)",
            ),
            (PYTHON, "print(n * m)", "print(n * m % MOD)"),
            (PYTHON, "a.sort()", "a.sort(key=lambda item: item[1])"),
            (JAVA, "f(by(P::x).then(P::y));", "f(by(P::y).then(P::x));"),
            (JAVA, "long b = Long.MIN_VALUE;", "long b = g[0][0];"),
            (
                JAVA,
                "P p = null; if (p.x > 0) s++;",
                "P p = null; if (p != null && p.x > 0) s++;",
            ),
            (C, "if (n = 0) s++;", "if (n == 0) s++;"),
            (
                PYTHON,
                "def dfs2(): pass\ndfs(n)",
                "def dfs2(): pass\ndfs2(n)",
            ),
            (PYTHON, "f(len(t))\nprint(1)", "f(len(t))\nprint(len(t))"),
            (
                PYTHON,
                "u = f()\nv = f()\nf(len(u), v[0])\nprint(1)",
                "u = f()\nv = f()\nf(len(u), v[0])\nprint(len(v))",
            ),
            (PYTHON, "s = 10**9", "s = 10**18"),
            (PYTHON, "if f(n):\n  s = 1", "if f(n):\n  pass"),
            (
                PYTHON,
                "print(1 if n % 9 == 0 else 2)",
                "print(1 if n % 9 == 0 and n != 0 else 2)",
            ),
            (PYTHON, "print(t[-2])", "print(t[-2:])"),
            (PYTHON, "d = [0] * n", "d = [-10**18] * n"),
            (JAVASCRIPT, "a.sort()", "a.sort((a, b) => a - b)"),
            (JAVASCRIPT, "s = n / m", "s = Math.floor(n / m)"),
        ],
    );
}

#[test]
fn what_was_forgotten_is_made_from_what_is_at_hand() {
    assert_mended(
        &answered("-1"),
        &[
            (CPP, "if (a[n]) s++;", "if (a[n] && n != m) s++;"),
            (CPP, "if (n < 0) s++;", "if (n < 0 || m < 0) s++;"),
            (
                CPP,
                "while (f()) { s += n; }",
                "while (f()) { if (s == n) continue; s += n; }",
            ),
            (CPP, "g[n][m] = 1;", "g[n][m] = 1; g[m][n] = 1;"),
            (CPP, "cout << s;", "cout << (s == 0 ? -1 : s);"),
            (
                CPP,
                "vector<int> v = f(); s = v[0];",
                "vector<int> v = f(); sort(v.begin(), v.end()); s = v[0];",
            ),
            (
                JAVA,
                "while (f()) { if (n > m) s++; }",
                "while (f()) { if (n > m) s++; else { break; } }",
            ),
            (
                JAVA,
                "System.out.println(s);",
                "System.out.println(Math.min(s, n));",
            ),
            (RUST, "loop { s += n; }", "loop { if n > 0 { s += n; } }"),
            (
                PYTHON,
                "for i in a:\n  s = max(s, n)\nprint(s)",
                "for i in a:\n  s = max(s, n)\ns = max(s, n)\nprint(s)",
            ),
            (
                PYTHON,
                "for i in a:\n  if s > n:\n    f(s)",
                "for i in a:\n  if s > n:\n    f(s)\n    s = 0",
            ),
            (
                PYTHON,
                "if n:\n  print('a')",
                "if n:\n  print('a')\nelse: print(-1)",
            ),
            (
                PYTHON,
                "for i in a:\n  if i:\n    print(i)\n    exit()",
                "for i in a:\n  if i:\n    print(i)\n    exit()\nprint(-1)",
            ),
            (
                CPP,
                "rep(i, n) { if (a[i]) { cout << i << endl; return 0; } }",
                "rep(i, n) { if (a[i]) { cout << i << endl; return 0; } } cout << -1 << endl;",
            ),
            (
                C,
                r#"for (int i = 0; i < n; i++) { if (a[i]) printf("%d\n", i + 1); }"#,
                r#"for (int i = 0; i < n; i++) { if (a[i]) printf("%d\n", i + 1); } printf("-1\n");"#,
            ),
            (
                RUST,
                r#"for i in 0..n { if a[i] { println!("{}", i + 1); } }"#,
                r#"for i in 0..n { if a[i] { println!("{}", i + 1); } } println!("-1");"#,
            ),
            (
                PYTHON,
                "for i in a:\n  # if i in t: continue\n  s += i",
                "for i in a:\n  if i in t: continue\n  s += i",
            ),
            (JAVA, "s++;\n  // s %= m;\n", "s++;\n  s %= m;\n"),
            (PYTHON, "if t == 'Firday': f()", "if t == 'Friday': f()"),
        ],
    );
}

#[test]
fn the_general_operations_need_no_rule_for_these() {
    assert_mended(
        &answered("No"),
        &[
            (
                C,
                "for (int i = 0; i < n; i++) s++;",
                "for (int i = 0; i < m; i++) s++;",
            ),
            (C, "s += n;", "s *= n;"),
            (C, "s = f(n, m);", "s = f(m, n);"),
            (PYTHON, "print(t[1:n])", "print(t[:n])"),
            (
                PYTHON,
                "def f(k):\n  return k\nf(n)",
                "def f(k):\n  return k + m\nf(n)",
            ),
            (PYTHON, "if n > 1: f(m)", "if n > 1 and m > 0: f(m)"),
            (PYTHON, "print(0)", "print(\"No\")"),
            (
                PYTHON,
                "for i in range(n):\n  f(s, i)",
                "for i in range(n):\n  f(s, i)\n  s = i",
            ),
        ],
    );
}

#[test]
fn a_slip_that_is_repeated_on_a_line_is_one_edit() {
    assert_mended(
        &Clues::default(),
        &[
            (C, "if (0 < n && n < m) s++;", "if (0 <= n && n <= m) s++;"),
            (
                JAVA,
                "String t = f(); if (t == \"a\" || t == \"b\") s++;",
                "String t = f(); if (t.equals(\"a\") || t.equals(\"b\")) s++;",
            ),
            (PYTHON, "s = a[n] + a[m]", "s = a[n - 1] + a[m - 1]"),
        ],
    );
}

#[test]
fn go_and_kotlin_have_edits_from_their_own_grammars() {
    for name in ["evens.go", "evens.kt"] {
        let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/languages/slips")
            .join(name);
        let text = std::fs::read_to_string(path).unwrap();
        let all = edits_of(&text, of(name), &Clues::default());
        let mended = text.replace("i <= n", "i < n");
        assert!(
            all.iter().take(20).any(|edit| edit.apply(&text) == mended),
            "{name}"
        );
    }
}

#[test]
fn the_answer_shows_how_to_print_it() {
    assert_mended(
        &answered("0.500"),
        &[
            (C, "printf(\"%.1f\", x);", "printf(\"%.3f\", x);"),
            (PYTHON, "print(n / m)", "print(format(n / m, \".3f\"))"),
        ],
    );
    assert_mended(
        &answered("9:05"),
        &[
            (
                JAVA,
                "System.out.println(n + \":\" + m);",
                "System.out.println(n + \":\" + String.format(\"%02d\", m));",
            ),
            (PYTHON, "print(f'{n}:{m}')", "print(f'{n}:{m:02}')"),
            (RUST, "print!(\"{}\", m);", "print!(\"{:02}\", m);"),
        ],
    );
}

#[test]
fn only_code_that_runs_is_edited() {
    let text = "n = 1\nif n > 2:\n    n += 3\n";
    let idle = text.find("n +=").unwrap();
    let (code, grammar) = of(PYTHON).parse(text).unwrap();
    let all = edits(&code, grammar, &Clues::default(), &|offset| {
        f64::from(offset < idle)
    });
    assert!(all.iter().any(|edit| edit.apply(text).contains(">= 2")));
    assert!(
        all.iter()
            .all(|edit| edit.apply(text).contains("n += 3") || edit.start() < idle)
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: proptest::test_runner::RngSeed::Fixed(13),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_source_causes_no_panic(which in 0..EVENS.len(), at in 0..300_usize, length in 0..40_usize, junk in "[(){}\"'#!한\n ]{0,3}") {
        let (mut text, syntax) = evens(EVENS[which]);
        let start = at.min(text.len());
        text.replace_range(start..(start + length).min(text.len()), &junk);
        let mut all = edits_of(&text, syntax, &clues());
        prop_assert!(all.iter().all(|edit| edit.apply(&text) != text));
        let prints = syntax.parse(&text).map(|(code, _)| drop_prints(&code, &clues(), &|_| true));
        all.extend(prints.unwrap_or_default());
        let switched = with_switchboard(&text, syntax, |board| {
            all.retain(|edit| board.takes(edit));
            board.switched(all).map(|switched| switched.text)
        });
        prop_assert!(switched.flatten().is_none_or(|switched| !switched.is_empty()));
        prop_assert!(instrument(&text, syntax, None).is_none_or(|counting| counting.text.len() > text.len()));
    }
}
