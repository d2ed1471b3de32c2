//! Bad input gets exit 2 with the file, the place and the cause. Untidy input just works.

use crate::support::*;

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect()
}

fn as_people_save(text: &str) -> Vec<Vec<u8>> {
    let texts = [
        format!("\u{feff}{text}"),
        text.replace('\n', "\r\n"),
        text.replace(' ', "\t"),
        text.replace(' ', "\u{a0}"),
        format!("\n{}", text.replace('\n', " \n\n")),
    ];
    texts
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(&text.replace('\n', "\r\n"))])
        .collect()
}

#[test]
fn a_board_reads_the_same_however_it_was_saved() {
    let project = Project::new();
    for bytes in as_people_save(SAMPLE)
        .into_iter()
        .chain([SAMPLE.replace('\n', " ").into_bytes()])
    {
        project.write("board.txt", bytes);
        assert_eq!(project.judge("solve board.txt").exits(0).stdout, "33\n");
    }
}

#[test]
fn a_configuration_reads_the_same_however_it_was_saved() {
    let project = Project::new();
    for (place, bytes) in as_people_save("[cases]\nseed = 5\n")
        .into_iter()
        .enumerate()
    {
        project.write("harness.toml", bytes);
        project
            .judge(&format!("gen --count 0 --out {place}"))
            .exits(0)
            .says("seed 5");
    }
}

#[test]
fn a_bad_board_is_refused_with_its_place() {
    let project = Project::new();
    project.write("a.py", "print(33)");
    for (board, place) in [
        (SAMPLE.replace("14 7", "15 7"), "line 2, column 9"),
        (SAMPLE.replace("13 6", "13 0"), "line 3, column 8"),
        (SAMPLE.replace("12 2", "12"), "31"),
        (SAMPLE.replace("16 1", "x 1"), "line 4, column 1"),
        (SAMPLE.repeat(2000), "64 KiB"),
    ] {
        project.write("boards/good.in", SAMPLE);
        project.write("boards/bad.in", board);
        for line in [
            "solve boards/bad.in",
            "validate boards",
            "shrink a.py boards/bad.in",
            "run a.py --cases-dir boards",
        ] {
            project
                .judge(line)
                .exits(2)
                .says("boards/bad.in: ")
                .says(place);
        }
    }
}

#[test]
fn a_stored_answer_that_is_wrong_is_the_fault_of_the_case() {
    let project = Project::new();
    project.write("boards/a.in", SAMPLE);
    project.write("boards/a.out", "76\n");
    project.write("a.py", "print(33)");
    for line in ["validate boards/a.in", "run a.py --cases-dir boards"] {
        project
            .judge(line)
            .exits(2)
            .says("boards/a.out: says `76`")
            .says("`33`");
    }
}

#[test]
fn a_bad_configuration_is_refused_with_its_place() {
    let project = Project::new();
    project.write("a.py", "");
    for (configuration, cause) in [
        (
            "[limits]\ntmie = \"1s\"",
            "line 2, column 1: unknown key `tmie`",
        ),
        (
            "[limits]\ntime = 2",
            "line 2, column 8: `2` is not a duration with a unit",
        ),
        (
            "[limits]\nmemory = \"lots\"",
            "line 2, column 10: `lots` is not a size",
        ),
        (
            "[cases]\nseed = 9007199254740992",
            "line 2, column 8: a seed is",
        ),
        (
            "[cases]\ngenerated = -1",
            "line 2, column 13: `-1` is not a count",
        ),
        ("[limits", "line 1, column 8"),
        (
            "[languages.zig]\nrun = \"{exe}\"",
            "line 1, column 12: the new language `zig` needs `extensions`",
        ),
        (
            "[languages.c]\ncompile = \"cc {src}\"",
            "line 2, column 11: unknown placeholder {src}",
        ),
        ("[languages.c]\nrun = \"true\"", "must name the program"),
        (
            "[[expect]]\npath = \"a\"\nverdict = \"OK\"",
            "line 3, column 11: unknown value `OK`",
        ),
        (&"#".repeat(2 << 20), "larger than the limit of 1 MiB"),
    ] {
        project.write("harness.toml", configuration);
        project
            .judge("run a.py")
            .exits(2)
            .says("harness.toml: ")
            .says(cause);
    }
}

#[test]
fn bad_usage_names_what_is_wrong() {
    let project = Project::new();
    project.write("a.py", "");
    project.write("empty/notes.txt", "");
    for (line, cause) in [
        ("run missing.cpp", "missing.cpp: no such file"),
        (
            "run a.py --config missing.toml",
            "missing.toml: no such file",
        ),
        (
            "run a.py --reference missing.py",
            "missing.py: no such file",
        ),
        ("run empty/notes.txt", "not an executable"),
        ("run empty", "no source file to judge"),
        ("run a.py --cases-dir empty", "no NAME.in file"),
        ("run a.py --cases 0 --no-handcrafted", "no cases to run"),
        (
            "run a.py --junit a.py/report.xml",
            "a.py/report.xml: cannot be written",
        ),
        ("run a.py --out a.py", "--out needs a folder"),
        ("run a.py --input-file ../x", "a relative name"),
        ("run a.py --shard 3/2", "I from 1 to N"),
        ("run a.py --shard 1/2 --seed random", "share a seed"),
        ("run a.py -j 0", "--jobs"),
        ("solve /dev/zero", "larger than the limit"),
    ] {
        project.judge(line).exits(2).says(cause);
    }
}

#[test]
fn config_is_read_in_place_of_the_local_file_and_its_paths_are_its_own() {
    let project = Project::new();
    project.write("harness.toml", "not TOML");
    project.write(
        "elsewhere/rules.toml",
        "[cases]\ndir = \"boards\"\ngenerated = 0\n[limits]\ntime = \"3s\"",
    );
    project.write("elsewhere/boards/a.in", SAMPLE);
    project.write("a.py", "print(33)");
    let report = project
        .judge("run a.py --config elsewhere/rules.toml --time-limit 2s --format json")
        .exits(0)
        .json();
    assert_eq!(
        (
            report["time_limit_ms"].as_f64(),
            report["results"][0]["cases_run"].as_u64()
        ),
        (Some(2000.0), Some(1))
    );
}
