//! Programs as people really write, name, save and build them.

use serde_json::json;

use crate::support::*;

const JAVA: &str = "// 청소년 상어\npublic class 상어 {\n    public static void main(String[] args) {\n        java.util.Scanner 입력 = new java.util.Scanner(System.in);\n        System.out.println(입력.nextInt() + 입력.nextInt());\n    }\n}\n";
const RUST: &str = "fn main() {\n    let text = std::io::read_to_string(std::io::stdin()).unwrap();\n    println!(\"{}\", text.split_whitespace().map(|word| word.parse::<i32>().unwrap()).sum::<i32>());\n}\n";

#[track_caller]
fn assert_all_accepted(project: &Project, line: &str, count: usize) {
    let results = project
        .judge(&format!("run --format json {line}"))
        .results();
    assert_eq!(results.len(), count);
    results
        .iter()
        .for_each(|result| assert_eq!(result["verdict"], "AC", "{result:#}"));
}

#[test]
fn each_written_fixture_gets_its_verdict_and_its_hint() {
    let results = judge_fixtures("written");
    for (name, file) in [
        ("RE-input_file.py", "input.txt"),
        ("RE-input_file.java", "src/input.txt"),
        ("WA-input_file.cpp", "input.txt"),
    ] {
        assert_has(
            notes(&results[name]),
            &format!("Line 2 reads from the file {file}"),
        );
        Project::of_sums().assert_accepts(&format!(
            "{} --input-file {file}",
            word(fixture("written").join(name))
        ));
    }
    assert_has(
        notes(&results["WA-debug_output.py"]),
        "extra text: 3 tokens where the answer has 1. The right answer is in it, on line 2",
    );
    assert_has(
        notes(&results["WA-debug_output_and_wrong.py"]),
        "The right answer is not in it",
    );
    assert_has(notes(&results["AC-really_cpp.c"]), "is C++");
    assert_has(notes(&results["AC-written_for_cpp17.cpp"]), "gnu++17");
    assert_has(text(&results["CE-no_main.java"]["message"]), "main");
}

#[test]
fn a_file_that_is_never_opened_is_not_blamed() {
    let project = Project::of_sums();
    project.write(
        "a.py",
        "import sys\nif len(sys.argv) > 1:\n    sys.stdin = open('input.txt')\nprint(0)",
    );
    assert_eq!(notes(&project.result("a.py")), "");
}

#[test]
fn any_encoding_compiles_and_the_file_is_left_alone() {
    let project = Project::of_sums();
    let c = format!("// 똠방각하 상어\n{SUM_IN_C}");
    let python = format!("# -*- coding: cp949 -*-\n합 = 0  # 상어\nif True:\n    {SUM_IN_PYTHON}");
    let cp949 = |text: &str| {
        encoding_rs::EUC_KR
            .encode(&text.replace('\n', "\r\n"))
            .0
            .into_owned()
    };
    let utf16 = |text: &str| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>()
    };
    let mut files = Vec::new();
    for (extension, text) in [("java", JAVA), ("c", &c), ("py", &python)] {
        let saved = [
            cp949(text),
            utf16(text),
            format!("\u{feff}{text}").into(),
            text.replace(' ', "\u{a0}").into(),
        ];
        files.extend((0..).zip(saved).map(|(place, bytes)| {
            (
                project.write(format!("all/{place}.{extension}"), &bytes),
                bytes,
            )
        }));
    }
    assert_all_accepted(&project, "all", files.len());
    assert_eq!(
        std::fs::read_dir(project.path("all")).unwrap().count(),
        files.len()
    );
    files
        .iter()
        .for_each(|(path, bytes)| assert_eq!(&std::fs::read(path).unwrap(), bytes));
}

#[test]
fn any_file_name_will_do() {
    let project = Project::of_sums();
    let mut names = Vec::new();
    for (extension, text) in [
        ("java", JAVA),
        ("c", SUM_IN_C),
        ("py", SUM_IN_PYTHON),
        ("rs", RUST),
    ] {
        for stem in ["청소년 상어 (1)", "-o x", "@a;$(b) {exe}"] {
            names.push(format!("{stem}.{extension}"));
            project.write(names.last().unwrap(), text);
        }
    }
    project.write(
        "copy.py",
        format!("import copy\ncopy.deepcopy([])\n{SUM_IN_PYTHON}"),
    );
    let words: Vec<String> = names.iter().map(word).collect();
    assert_all_accepted(
        &project,
        &format!("copy.py -- {}", words.join(" ")),
        names.len() + 1,
    );
}

#[test]
fn compiler_messages_name_the_users_file_and_line() {
    let project = Project::of_sums();
    for (name, source) in [
        ("내 풀이.cpp", "\r\n\r\nint main() { return missing; }"),
        ("내 풀이.java", "\n\npublic class Main { int x = missing; }"),
        ("내 풀이.rs", "\n\nfn main() { missing }"),
        ("내 풀이.js", "\n\nlet let = ;"),
    ] {
        project.write(format!("src/{name}"), source);
        let result = project.result(&word(format!("src/{name}")));
        assert_eq!(
            json!([result["verdict"], result["line"]]),
            json!(["CE", 3]),
            "{result:#}"
        );
        assert_has(text(&result["compiler_output"]), &format!("src/{name}:3"));
    }
}

#[test]
fn local_files_are_staged_and_a_change_to_one_is_a_new_build() {
    for (main, source, helper, template) in [
        (
            "a.cpp",
            "#include <cstdio>\n#include \"lib/b.h\"\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", a + b + EXTRA); }",
            "lib/b.h",
            "#define EXTRA N",
        ),
        (
            "a.rs",
            &format!(
                "mod b;\n{}",
                RUST.replace("::<i32>());", "::<i32>() + b::EXTRA);")
            ),
            "b.rs",
            "pub const EXTRA: i32 = N;",
        ),
        (
            "a.py",
            "from lib.b import extra\nprint(sum(map(int, input().split())) + extra)",
            "lib/b.py",
            "extra = N",
        ),
        (
            "a.java",
            &JAVA.replace("nextInt());", "nextInt() + B.extra);"),
            "B.java",
            "class B { static int extra = N; }",
        ),
        (
            "a.js",
            "const [a, b] = require('fs').readFileSync(0, 'utf8').split(' ');\nconsole.log(+a + +b + require('./b'))",
            "b.js",
            "module.exports = N",
        ),
    ] {
        let project = Project::of_sums();
        project.write(main, source);
        for (extra, verdict) in [("0", "AC"), ("1", "WA")] {
            project.write(helper, template.replace(" N", &format!(" {extra}")));
            assert_eq!(project.verdict(main), verdict, "{main}");
        }
    }
}

#[test]
fn a_build_is_cached_until_its_compiler_changes() {
    let project = Project::of_sums();
    let log = word(project.path("compilations"));
    let compiler = |flags: &str| {
        format!(
            "#!/bin/sh\n[ \"$1\" = --version ] && exit\necho >> {log}\nexec gcc {flags} \"$@\"\n"
        )
    };
    project.write_script("tools/compile", &compiler(""));
    project.configure("[languages.c]\ncompile = \"tools/compile {source} -o {exe}\"");
    project.write("a.c", SUM_IN_C);
    let judge = || {
        (
            project.verdict("a.c --sandbox off"),
            project.read("compilations").len(),
        )
    };
    assert_eq!(
        [judge(), judge()],
        [("AC".to_owned(), 1), ("AC".to_owned(), 1)]
    );
    project.write_script("tools/compile", &compiler("-O1"));
    assert_eq!(judge().1, 2);
}

#[test]
fn a_class_or_a_jar_runs_as_it_is() {
    let project = Project::of_sums();
    project.copy(
        "tests/fixtures/written/AC-main_is_neither_first_nor_public.java",
        "a.java",
    );
    project.write(
        "b.java",
        format!("package boj.gold;\n{}", project.read("a.java")),
    );
    project.tool("javac", ["-d", "classes", "a.java", "b.java"]);
    project.tool(
        "jar",
        ["cfe", "a.jar", "boj.gold.Runner", "-C", "classes", "boj"],
    );
    for candidate in [
        "classes/Runner.class",
        "classes/boj/gold/Runner.class",
        "a.jar",
    ] {
        let result = project.result(candidate);
        assert_eq!(
            json!([result["verdict"], result["engine"]]),
            json!(["AC", "warm"]),
            "{result:#}"
        );
    }
    project
        .judge("run classes/Adder.class")
        .exits(1)
        .says("no `main` method");
}

#[test]
fn scripts_and_wrappers_work_in_the_sandbox() {
    let project = Project::of_sums();
    project.write("a.c", SUM_IN_C);
    project.write("helper.py", "add = sum");
    project.write(
        "a.py",
        "from helper import add\nprint(add(map(int, input().split())))",
    );
    project.copy("tests/fixtures/written/AC-two_mains.java", "a.java");
    project.tool("gcc", ["a.c", "-o", "native"]);
    project.tool("javac", ["-d", "classes", "a.java"]);
    project.write(
        "lost-its-mode",
        std::fs::read(project.path("native")).unwrap(),
    );
    project.write(
        "from-windows.sh",
        "\u{feff}#!/bin/sh\r\nread a b\r\necho $((a + b))\r\n",
    );
    project.write(
        "not-executable.sh",
        "exec python3 \"$(dirname \"$0\")/a.py\"\r\n",
    );
    project.copy(
        "tests/fixtures/written/AC-exits_after_long_output.js",
        "a.js",
    );
    let scripts = [
        "#!/bin/sh\nexec \"$(dirname \"$0\")/native\"".to_owned(),
        "#!/bin/sh\n./native".to_owned(),
        "#!/bin/bash\ncd \"$(dirname \"$0\")\" && python3 a.py".to_owned(),
        format!(
            "#!/bin/sh\nexec java -cp {} Main",
            word(project.path("classes"))
        ),
        format!("#!/usr/bin/env python3\n{SUM_IN_PYTHON}"),
        "#!/bin/sh\nexec node a.js".to_owned(),
    ];
    (0..)
        .zip(&scripts)
        .for_each(|(place, script)| project.write_script(&format!("w{place}"), script));
    assert_all_accepted(
        &project,
        "--sandbox require lost-its-mode from-windows.sh not-executable.sh w0 w1 w2 w3 w4 w5",
        9,
    );
}

#[test]
fn a_toolchain_behind_a_version_managers_shim_works() {
    let project = Project::of_sums();
    let home = Project::new();
    home.tool("python3", ["-m", "venv", "--without-pip", "versions/3"]);
    home.write("version", "3");
    let root = word(home.path(""));
    home.write_script(
        "shims/python3",
        &format!("#!/bin/sh\nexec {root}/versions/$(cat {root}/version)/bin/python3 \"$@\"\n"),
    );
    project.write(
        "a.py",
        format!("import sys\nassert sys.prefix.endswith('versions/3')\n{SUM_IN_PYTHON}"),
    );
    project.write_script("wrapper", "#!/bin/sh\nexec python3 a.py");
    let path = format!(
        "{}:{}",
        home.path("shims").display(),
        std::env::var("PATH").unwrap()
    );
    for candidate in ["a.py", "wrapper"] {
        Ran::of(
            project
                .command(&format!("run {candidate} --sandbox require"))
                .env("PATH", &path),
        )
        .exits(0);
    }
}

#[test]
fn a_user_can_add_a_language() {
    let project = Project::of_sums();
    project.configure("[languages.awk]\nextensions = [\"awk\"]\nrun = \"awk -f {source}\"");
    project.write("a.awk", "{ print $1 + $2 }");
    project.assert_accepts("a.awk");
}

#[test]
fn a_missing_or_broken_toolchain_is_never_the_contestants_fault() {
    for (language, cause) in [
        (
            "compile = \"no-such-compiler {source}\"",
            "`no-such-compiler` was not found",
        ),
        (
            "compile = \"gcc -std=c1000 {source} -o {exe}\"",
            "fails even on an empty program",
        ),
        (
            "run = \"sh {dir}/no-such-file\"",
            "fails even on an empty program",
        ),
    ] {
        let project = Project::of_sums();
        project.configure(&format!("[languages.c]\n{language}"));
        project.write("a.c", SUM_IN_C);
        project.write("wrong.py", "print(0)");
        let report = project
            .judge("run a.c wrong.py --format json")
            .exits(3)
            .says(cause)
            .json();
        assert_eq!(
            json!([
                report["results"][0]["verdict"],
                report["results"][1]["verdict"]
            ]),
            json!(["ERROR", "WA"])
        );
    }
}

#[test]
fn sanitizers_find_what_right_answers_hide() {
    let project = Project::of_sums();
    for (name, finding, line) in [
        ("index_minus_one.cpp", "index is -1", 8),
        ("heap_minus_one.cpp", "heap-buffer-overflow", 7),
        ("overflow.rs", "overflow", 4),
    ] {
        let candidate = word(fixture("sanitize").join(name));
        project.assert_accepts(&candidate);
        let result = project.result(&format!("{candidate} --sanitize"));
        assert_eq!(
            json!([result["verdict"], result["line"]]),
            json!(["RE", line]),
            "{result:#}"
        );
        assert_has(text(&result["message"]), finding);
    }
    project.assert_accepts(&format!(
        "{} --sanitize --memory-limit 4MiB",
        word(fixture("sanitize/leak.cpp"))
    ));
}

#[test]
fn a_sanitizers_finding_is_shrunk_like_any_other_failure() {
    let project = Project::new();
    project.write("a.c", "#include <stdio.h>\nint seen[6];\nint main(void) { int fish, way; scanf(\"%d %d\", &fish, &way); return seen[fish]; }");
    let result = project.result("a.c --sanitize");
    assert_eq!(
        json!([result["verdict"], result["failure"]["minimal"]["size"]]),
        json!(["RE", [1, 1, 2]]),
        "{result:#}"
    );
}

#[test]
fn a_compile_command_that_writes_no_program_is_named() {
    let project = Project::of_sums();
    project.write("a.c", SUM_IN_C);
    project.configure("[languages.c]\ncompile = \"gcc {source}\"");
    project.judge("run a.c").exits(3).says("lack `-o {exe}`");
}

#[test]
fn the_strings_of_a_c_source_keep_their_bytes() {
    let project = Project::of_sums();
    // Both are GBK. The short one could as well be CP949, and the long one ends in the byte `\`.
    let long = encoding_rs::GBK
        .encode("这个问题没有答案，请重新输入一个正确的数字，水很淺")
        .0;
    for (name, bytes) in [("short.c", &b"\xc4\xe3\xba\xc3"[..]), ("long.c", &long)] {
        let escaped: String = bytes.iter().map(|byte| format!("\\{byte:o}")).collect();
        let rest = format!(
            "\";\n_Static_assert(sizeof word == {}, \"\");\n__attribute__((constructor)) void check(void) {{ if (__builtin_strcmp(word, \"{escaped}\")) __builtin_trap(); }}\n{SUM_IN_C}",
            bytes.len() + 1
        );
        project.write(name, [b"char word[] = \"", bytes, rest.as_bytes()].concat());
        project.assert_accepts(name);
    }
}

#[test]
fn an_input_file_is_also_found_beside_the_script() {
    let project = Project::of_sums();
    let python = "import pathlib, sys\nsys.stdin = open(pathlib.Path(__file__).resolve().parent / 'input.txt')";
    project.write("a.py", format!("{python}\n{SUM_IN_PYTHON}"));
    project.write("a.js", "const text = require('fs').readFileSync(__dirname + '/input.txt', 'utf8');\nconst [a, b] = text.split(' ').map(Number);\nconsole.log(a + b);");
    assert_all_accepted(&project, "a.py a.js --input-file input.txt", 2);
    let without = project.result("a.py");
    assert_eq!(
        (&without["verdict"], &without["line"]),
        (&json!("RE"), &json!(2))
    );
    assert_has(without.to_string(), r#"File \"a.py\", line 2"#);
}

#[test]
fn a_source_in_a_legacy_encoding_reads_and_prints_the_letters_that_it_means() {
    let project = Project::new();
    let source = "#include <stdio.h>\n#include <string.h>\nint main(void) { char word[99]; \
        scanf(\"%s\", word); puts(strcmp(word, \"WORD\") ? \"?\" : \"WORD\"); }\n";
    for (encoding, word) in [
        (encoding_rs::EUC_KR, "청소년상어입니다"),
        (encoding_rs::GBK, "我们的答案是正确的"),
    ] {
        project.write("a.c", encoding.encode(&source.replace("WORD", word)).0);
        for saved in [word.as_bytes(), &encoding.encode(word).0] {
            project.write("1.in", saved);
            project.write("1.out", saved);
            project.judge("test a.c").exits(0);
        }
    }
    // These four bytes are Korean too, and only the answer tells.
    let source = "#include <stdio.h>\nint main(void) { puts(\"你好\"); }\n";
    project.write("a.c", encoding_rs::GBK.encode(source).0);
    project.write("1.out", "你好\n");
    project.judge("test a.c").exits(0);
}
