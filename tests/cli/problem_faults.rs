//! A fault in a problem's own programs must never become a verdict, nor a pass.

use crate::support::*;

const LOSES_A_THREAD: &str = "import threading\nthreading.Thread(target=lambda: 1 / 0).start()";

#[test]
fn a_broken_part_of_the_problem_is_exit_3_with_its_name_and_the_input() {
    let project = Project::of_generated_sums();
    for (role, program, wanted) in [
        ("reference", "1 / 0", "98 7"),
        ("reference", "not python", "does not compile"),
        (
            "reference",
            "import time\nwhile time.process_time() < 30: pass",
            "time limit of 10 s",
        ),
        ("generator", "1 / 0", "the seed: 1"),
        ("generator", "", "printed nothing"),
        ("validator", "exit('too large')", "98 7"),
        ("checker", "exit(3)", "98 7"),
        ("checker", "1 / 0", "ZeroDivisionError"),
        ("checker", "null.x", "TypeError"),
        ("reference", LOSES_A_THREAD, "threads crashed"),
        ("generator", LOSES_A_THREAD, "threads crashed"),
        ("validator", LOSES_A_THREAD, "ZeroDivisionError"),
        ("checker", LOSES_A_THREAD, "threads crashed"),
        ("generator", "print(1, 2)", "ignores its seed"),
    ] {
        let file = match wanted {
            "does not compile" => "broken.c",
            "TypeError" => "broken.js",
            _ => "broken.py",
        };
        project.write(file, program);
        let ran = project
            .judge(&format!("run right.c --{role} {file} --format json"))
            .exits(3);
        assert_eq!(
            ran.says(&format!("{role} {file}")).says(wanted).json()["results"][0]["verdict"],
            "ERROR"
        );
    }
}

#[test]
fn a_reference_that_reads_a_file_gets_the_input_there_or_is_refused() {
    let project = Project::of_generated_sums();
    let from_file = "#include <stdio.h>\nint a, b;\nint main(void) { freopen(\"in.txt\", \"r\", stdin); scanf(\"%d %d\", &a, &b); printf(\"%d\", a + b); }";
    project.write("brute.c", from_file);
    project.write("right.c", from_file);
    project.write("wrong.c", from_file.replace("a + b", "a * b"));
    project
        .judge("run wrong.c")
        .exits(3)
        .says("brute.c reads its input from a file, on line 3");
    assert_eq!(project.verdict("wrong.c --input-file in.txt"), "WA");
    project.assert_accepts("right.c --input-file in.txt");
}

#[test]
fn printing_nothing_like_the_reference_is_no_pass() {
    let project = Project::of_generated_sums();
    project.write("to_file.py", "print(input(), file=open('out.txt', 'w'))");
    project
        .judge("run to_file.py --reference to_file.py")
        .exits(3)
        .says("printed nothing on any of 20 inputs");
}

#[test]
fn a_pass_that_proves_little_says_so() {
    let project = Project::of_generated_sums();
    project.write("no.py", "print('NO')");
    project.write("few.py", "import sys\nprint(int(sys.argv[1]) % 2, 1)");
    project
        .judge("run no.py --reference no.py")
        .exits(0)
        .says("all have the same answer");
    project
        .judge("run right.c --generator few.py")
        .exits(0)
        .says("Only 2 of the first 20");
    project.write("lax.sh", "! grep -q '[a-z]' \"$2\" || exit 3; echo wrong");
    project
        .judge("run no.py --checker lax.sh")
        .exits(0)
        .says("accepts nonsense");
    let ran = project.judge("run right.c --format json").exits(0);
    assert_eq!(notes(&ran.json()), "");
}

#[test]
fn a_kept_answer_that_is_out_of_date_rejects_nothing() {
    for (flags, exits) in [
        ("--allow-read data", [1, 0, 0]),
        ("--sandbox off", [1, 3, 0]),
    ] {
        let project = Project::of_generated_sums();
        let extra = word(project.path("data/extra"));
        project.write(
            "brute.sh",
            format!("read a b\necho $((a + b + $(cat {extra})))"),
        );
        let line = format!("run right.c --no-shrink --reference brute.sh {flags}");
        for (extra, exit) in ["10", "0", "0"].into_iter().zip(exits) {
            project.write("data/extra", extra);
            project.judge(&line).exits(exit);
        }
    }
}

#[test]
fn a_reference_that_overflows_rejects_only_a_program_that_is_wrong_anyway() {
    let project = Project::new();
    project.write("input.format", "n: 60000..90000\n");
    project.write("brute.c", "#include <stdio.h>\nint main(void) {\n  int n;\n  if (scanf(\"%d\", &n) != 1) return 1;\n  int square = n * n;\n  printf(\"%d\\n\", square);\n}\n");
    project.write("right.py", "print(int(input()) ** 2)\n");
    project.write("wrong.py", "print(int(input()) ** 3)\n");
    project
        .judge("run right.py --no-fix")
        .exits(3)
        .says("brute.c overflows on line 5");
    assert_eq!(project.verdict("wrong.py --no-fix"), "WA");
}
