//! Compilers, libraries and the cache as they are on people's machines, faults included.

use serde_json::{Value, json};

use crate::support::*;

const ADDS_WITH_LIBRARY: &str = "#include <cstdio>\n#include <string>\n#include <atcoder/all>\nint main() { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", atcoder::add(a, b)); }";
const ADDS_WITH_MODULE: &str = "import mylib\nprint(mylib.total(map(int, input().split())))";
const MODULE: &str = "def total(a): return sum(a)";

#[track_caller]
fn result_with(
    project: &Project,
    line: &str,
    variable: &str,
    value: impl AsRef<std::ffi::OsStr>,
) -> Value {
    let mut command = project.command(&format!("run --format json {line}"));
    Ran::of(command.env(variable, value)).result()
}

#[track_caller]
fn assert_verdict(result: &Value, verdict: &str) {
    assert_eq!(result["verdict"], verdict, "{result:#}");
}

fn write_library(project: &Project, folder: &str, sum: &str) {
    project.write(
        format!("{folder}/atcoder/all"),
        "#include \"atcoder/adder.hpp\"",
    );
    project.write(
        format!("{folder}/atcoder/adder.hpp"),
        format!("#pragma once\nnamespace atcoder {{ inline long add(long a, long b) {{ return {sum}; }} }}"),
    );
}

#[test]
fn headers_on_the_compilers_search_path_are_found_and_count_towards_the_build() {
    let project = Project::of_sums();
    project.write("a.cpp", ADDS_WITH_LIBRARY);
    for (sum, verdict) in [("a + b", "AC"), ("a - b", "WA")] {
        write_library(&project, "lib", sum);
        let result = result_with(&project, "a.cpp", "CPLUS_INCLUDE_PATH", project.path("lib"));
        assert_verdict(&result, verdict);
    }
    project.write("lib/mine.h", "#include <stdio.h>");
    project.write("a.c", SUM_IN_C.replace("stdio.h", "mine.h"));
    for flags in ["", "--sandbox off"] {
        assert_verdict(
            &result_with(&project, &format!("a.c {flags}"), "C_INCLUDE_PATH", "lib"),
            "AC",
        );
    }
}

#[test]
fn the_current_folder_on_a_search_path_gives_libraries_but_no_answers() {
    let project = Project::of_sums();
    write_library(&project, ".", "a + b");
    project.write("string/suffix_array.hpp", "");
    project.write("round/a.cpp", ADDS_WITH_LIBRARY);
    assert_verdict(&result_with(&project, "round/a.cpp", "CPATH", "."), "AC");
    for include in [
        "#include <sums/1.out>",
        "#define NAME <sums/1.out>\n#include NAME",
    ] {
        project.write(
            "round/peek.c",
            format!("int main(void) {{ return 11 -\n{include}\n; }}"),
        );
        assert_verdict(&result_with(&project, "round/peek.c", "CPATH", "."), "CE");
    }

    project.write("mylib.py", MODULE);
    project.write("round/a.py", ADDS_WITH_MODULE);
    assert_verdict(
        &result_with(&project, "round/a.py", "PYTHONPATH", "."),
        "AC",
    );
    project.write(
        "round/peek.py",
        "import os\nprint(open(os.environ['PYTHONPATH'] + '/sums/%s.out' % input().split()[0]).read())",
    );
    let result = result_with(&project, "round/peek.py", "PYTHONPATH", ".");
    assert_verdict(&result, "RE");
    assert_has(result.to_string(), "PermissionError");
}

#[test]
fn a_search_path_gives_no_other_submission() {
    let (project, others) = (Project::of_sums(), Project::new());
    let honest = others.write("honest.py", SUM_IN_PYTHON);
    project.write("copied.py", "import honest");
    let mut command = project.command(&format!("run --format json copied.py {}", word(honest)));
    let results = Ran::of(command.env("PYTHONPATH", others.path(""))).results();
    assert_eq!(
        json!([results[0]["verdict"], results[1]["verdict"]]),
        json!(["RE", "AC"])
    );
    assert_has(notes(&results[0]), "was withheld");
}

#[test]
fn a_header_beside_a_link_to_the_source_is_found() {
    let project = Project::of_sums();
    project.write("store/a.c", SUM_IN_C.replace("<stdio.h>", "\"mine.h\""));
    project.write("round/mine.h", "#include <stdio.h>");
    project.tool("ln", ["-s", "../store/a.c", "round/a.c"]);
    project.assert_accepts("round/a.c");
}

#[test]
fn a_crate_from_cargo_toml_is_explained() {
    let project = Project::of_sums();
    project.write(
        "Cargo.toml",
        "[package]\nname = \"round\"\n[dependencies]\nfast-in = { path = \"fast-in\" }",
    );
    project.write("src/bin/a.rs", "use fast_in::ints;\nfn main() { ints() }");
    let result = project.result("src/bin/a.rs");
    assert_verdict(&result, "CE");
    assert_has(notes(&result), "`fast-in`, but Cargo.toml is not read");
    project.write("src/bin/a.rs", "use typo::ints;\nfn main() { ints() }");
    assert_eq!(notes(&project.result("src/bin/a.rs")), "");
}

/// A project whose C compiler is a script that does `first`, and then runs GCC.
fn with_compiler(first: &str) -> Project {
    let project = Project::of_sums();
    let script =
        format!("#!/bin/sh\ncase \"$*\" in *judged_source*) {first};; esac\nexec gcc \"$@\"\n");
    project.write_script(
        "tools/gcc",
        &script.replace("PROJECT", &word(project.path(""))),
    );
    project.configure("[languages.c]\ntool = \"tools/gcc\"");
    project.write("a.c", SUM_IN_C);
    project
}

#[test]
fn what_a_newer_compiler_refuses_of_old_c_is_let_pass() {
    let project = with_compiler(
        "case \"$*\" in *-Wno-incompatible-pointer-types*) ;; *) grep -q qsort judged_source.c && echo 'judged_source.c:3:1: error: passing argument 4 [-Wincompatible-pointer-types]' && exit 1;; esac",
    );
    project.write("a.c", format!("// qsort\n{SUM_IN_C}"));
    let result = project.result("a.c");
    assert_verdict(&result, "AC");
    assert_has(notes(&result), "-Wno-incompatible-pointer-types");
}

#[test]
fn a_compiler_that_is_killed_is_tried_again_and_never_gives_ce() {
    for death in [
        "kill -9 $$",
        "{ echo 'gcc: fatal error: Killed signal terminated program cc1'; exit 1; }",
    ] {
        let once = with_compiler(&format!("mkdir PROJECT/died 2>/dev/null && {death}"));
        once.assert_accepts("a.c --sandbox off");
        let always = with_compiler(&format!("grep -q scanf judged_source.c && {death}"));
        always
            .judge("run a.c --sandbox off")
            .exits(3)
            .says("killed from outside");
    }
    let project = Project::of_sums();
    project.write(
        "a.c",
        "#error gcc: fatal error: Killed signal terminated program cc1",
    );
    assert_eq!(project.verdict("a.c"), "CE");
}

#[test]
fn a_broken_compiler_of_an_added_language_is_told_from_a_compile_error() {
    for (compiler, verdict) in [
        ("exit 1", "ERROR"),
        ("exec no-such-backend \"$1\"", "ERROR"),
        (
            "cat \"$1\" >/dev/null && echo 'prelude.lib: not found'; exit 1",
            "ERROR",
        ),
        ("grep -q begin \"$1\"", "CE"),
        ("sh -n \"$1\"", "CE"),
    ] {
        let project = Project::of_sums();
        project.write_script("tools/compile", &format!("#!/bin/sh\n{compiler}\n"));
        project.configure("[languages.toy]\nextensions = [\"toy\"]\ncompile = \"tools/compile {source}\"\nrun = \"sh {source}\"");
        project.write("a.toy", "if then");
        let report = project.judge("run a.toy --format json").json();
        assert_eq!(
            report["results"][0]["verdict"], verdict,
            "{compiler}: {report:#}"
        );
    }
}

#[test]
fn a_build_that_was_filled_with_zeros_is_made_again() {
    let (project, cache) = (Project::of_sums(), Project::new());
    project.write("a.c", SUM_IN_C);
    project.write("a.py", SUM_IN_PYTHON);
    for _ in 0..2 {
        let mut command = project.command("run a.c a.py");
        Ran::of(command.env("XDG_CACHE_HOME", cache.path(""))).exits(0);
        for file in judge::base::cache::files_below(&cache.path(""))
            .filter(|file| !file.ends_with(".stamp"))
        {
            std::fs::write(&file, vec![0; file.metadata().unwrap().len() as usize]).unwrap();
        }
    }
}

#[test]
fn a_folder_of_sources_is_one_program() {
    let project = Project::of_generated_sums();
    let c = "#include <stdio.h>\n#include \"add.h\"\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", add(a, b)); }";
    let java = "package app;\npublic class Start { public static void main(String[] args) { var in = new java.util.Scanner(System.in); System.out.println(new Sum().of(in.nextInt(), in.nextInt())); } }";
    for (name, text) in [
        ("cpp/solve.cpp", c),
        ("cpp/add.h", "int add(int, int);"),
        (
            "cpp/parts/add.cpp",
            "#include \"../add.h\"\nint add(int a, int b) { return a + b; }",
        ),
        ("python/__main__.py", ADDS_WITH_MODULE),
        ("python/mylib.py", MODULE),
        ("python/main.py", "print('not this one')"),
        ("java/app/Start.java", java),
        (
            "java/app/Parts.java",
            "package app;\nclass Sum { int of(int a, int b) { return a + b; } }",
        ),
        ("two/a.c", SUM_IN_C),
        ("two/b.c", SUM_IN_C),
    ] {
        project.write(name, text);
    }
    for folder in ["cpp", "python", "java"] {
        project.assert_accepts(&format!("right.c --cases 3 --reference {folder}"));
    }
    project.copy("tests/fixtures/written/AC-dev_stdin.py", "round/a.py");
    project.write("round/brute/main.py", SUM_IN_PYTHON);
    let result = project.result("round --cases 3 --reference round/brute");
    assert_eq!(result["candidate"], "round/a.py");
    project
        .judge("run right.c --reference two")
        .exits(2)
        .says("cannot tell whether the program starts in");
}

#[test]
fn a_well_known_language_is_refused_with_the_lines_that_add_it() {
    let project = Project::of_sums();
    for extension in ["swift", "cs", "pl"] {
        project.write(
            format!("a.{extension}"),
            "my ($a, $b) = split ' ', <STDIN>; print $a + $b;",
        );
        let refusal = project.judge(&format!("run a.{extension}")).exits(2).stderr;
        assert_has(&refusal, &format!("extensions = [\"{extension}\"]"));
        project.configure(&refusal[refusal.find("[languages.").unwrap()..]);
    }
    project.assert_accepts("a.pl");
}

#[test]
fn python_finds_the_users_own_packages() {
    let (project, home) = (Project::of_sums(), Project::new());
    project.write("a.py", ADDS_WITH_MODULE);
    let missing = project.result("a.py");
    assert_has(notes(&missing), "Python found no module 'mylib'");
    assert!(!notes(&missing).contains("--allow-read"));

    let version = home.tool(
        "python3",
        [
            "-c",
            "import sys; print('%d.%d' % sys.version_info[:2], end='')",
        ],
    );
    let packages = format!(".local/lib/python{version}/site-packages");
    home.write(format!("{packages}/mylib.py"), MODULE);
    for (variable, folder) in [("PYTHONUSERBASE", ".local"), ("PYTHONPATH", &packages)] {
        assert_verdict(
            &result_with(&project, "a.py", variable, home.path(folder)),
            "AC",
        );
    }
}

#[test]
fn multiprocessing_gets_advice_that_works() {
    let project = Project::of_one_errand("1 2\n");
    project.write(
        "a.py",
        "from multiprocessing import Pool\nif __name__ == '__main__':\n    with Pool(2) as pool:\n        pool.map(int, input().split())\n    print('done')",
    );
    let advice = notes(&project.result("a.py --time-limit 10s"));
    assert_has(&advice, "It uses multiprocessing");
    assert!(!advice.contains("--allow-read"), "{advice}");
    project.assert_accepts("a.py --sandbox off --time-limit 10s");
}

#[test]
fn a_cache_that_is_deleted_during_a_build_or_a_run_is_an_error_and_no_verdict() {
    let project = with_compiler("mkdir PROJECT/deleted 2>/dev/null && rm -r PROJECT/cache");
    project.write(
        "a.py",
        format!(
            "import os, shutil\nos.chdir({:?})\nif not os.path.exists('again'):\n    os.mkdir('again')\n    shutil.rmtree('cache')\n{SUM_IN_PYTHON}",
            project.path("")
        ),
    );
    for (candidate, proof) in [("a.c", "deleted"), ("a.py", "again")] {
        let line = format!("run --format json {candidate} --sandbox off --engine fresh --jobs 1");
        let run = || {
            let mut command = project.command(&line);
            Ran::of(command.env("XDG_CACHE_HOME", project.path("cache"))).json()["results"][0]
                .take()
        };
        let lost = run();
        assert_verdict(&lost, "ERROR");
        assert_has(lost.to_string(), "was deleted during the run");
        assert!(project.path(proof).exists());
        assert_verdict(&run(), "AC");
    }
}

#[test]
fn a_testlib_program_is_built_quickly_in_the_standard_that_it_needs() {
    let project = Project::of_generated_sums();
    project.write("testlib.h", "#include <stdio.h>\n#include <stdlib.h>");
    for (declaration, standard) in [("", 2017), ("consteval int f() { return 1; }", 2020)] {
        project.write(
            "gen.cpp",
            format!("#include \"testlib.h\"\n{declaration}\nint main(int, char **words) {{ printf(\"%d 1\\n\", atoi(words[1]) % 97); return __cplusplus / 100 != {standard}; }}"),
        );
        project.assert_accepts("right.c --cases 3 --generator gen.cpp");
    }
}

#[test]
fn the_problems_own_files_are_withheld_from_a_search_path() {
    let (project, problem) = (Project::of_sums(), Project::new());
    let reference = problem.write("brute.py", SUM_IN_PYTHON);
    project.write("a.py", "import brute");
    let line = format!("a.py --reference {}", word(reference));
    assert_verdict(
        &result_with(&project, &line, "PYTHONPATH", problem.path("")),
        "RE",
    );
}

#[test]
fn a_program_that_needs_pypy_gets_it_or_a_note() {
    let project = Project::of_sums();
    let python = project.tool(
        "python3",
        ["-c", "import sys; print(sys.executable, end='')"],
    );
    project.tool("mkdir", ["bin"]);
    project.tool("ln", ["-s", &python, "bin/python3"]);
    let result = |source: &str| {
        project.write("a.py", format!("{source}\n{SUM_IN_PYTHON}"));
        result_with(&project, "a.py", "PATH", project.path("bin"))
    };
    let missing = result("import sys, pypyjit as jit");
    assert_verdict(&missing, "RE");
    assert_has(notes(&missing), "`pypy3`, which is not on PATH");

    // CPython stands in for PyPy, and the program checks the name that started it.
    project.tool("ln", ["-s", &python, "bin/pypy3"]);
    let found = result("#!/usr/bin/env pypy3\nimport sys\nassert sys.executable.endswith('pypy3')");
    assert_verdict(&found, "AC");
    assert_has(notes(&found), "`pypy3`, and was run with that");
    assert_eq!(
        notes(&result(
            "try:\n    import pypyjit\nexcept ImportError:\n    pass"
        )),
        ""
    );
}
