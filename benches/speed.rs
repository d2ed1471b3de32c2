//! How fast `judge run` is, as ratios to bare loops in the same run. `docs/speed.md` has the figures.
//!
//! `cargo bench --bench speed -- [SECTION...]`, of `engines`, `sandbox`, `edit`, `scale` and `batch`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use judge::problem::Generator as _;
use judge::shark::Shark;
use serde_json::Value;

const CASES: u64 = 10_000;
/// A bare loop stops after this long, since 10,000 JVMs would take minutes.
const BARE_SECONDS: f64 = 6.0;
/// The candidates take turns, so that a slow spell of the machine does not fall on one alone.
const ROUNDS: usize = 3;

fn main() {
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let bench = Bench::new();
    let sections = [
        ("engines", engines as fn(&Bench)),
        ("sandbox", sandbox),
        ("edit", edit),
        ("scale", scale),
        ("batch", batch),
    ];
    for (name, section) in sections {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            section(&bench);
            println!();
        }
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let outcome = work();
    (start.elapsed().as_secs_f64(), outcome)
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A folder with the solutions, the boards, and a build cache that starts empty.
struct Bench(tempfile::TempDir);

impl Bench {
    fn new() -> Self {
        let bench = Self(tempfile::tempdir().unwrap());
        for (from, to) in [
            ("reference/accepted/copy_state.cpp", "a.cpp"),
            ("benches/programs/copy_state.rs", "a.rs"),
            ("reference/accepted/UndoMoves.java", "UndoMoves.java"),
            ("reference/accepted/explicit_stack.py", "a.py"),
        ] {
            fs::copy(repository(from), bench.path(to)).unwrap();
        }
        bench.output(&["g++", "-O2", "a.cpp", "-o", "cpp"]);
        bench
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, words: &[&str]) -> Command {
        let mut command = Command::new(words[0]);
        command
            .args(&words[1..])
            .current_dir(self.0.path())
            .env("XDG_CACHE_HOME", self.path("cache"));
        // Cargo sets it, and the loader would search those folders at every start.
        command.env_remove("LD_LIBRARY_PATH");
        command
    }

    fn output(&self, words: &[&str]) -> String {
        let output = self
            .command(words)
            .output()
            .unwrap_or_else(|error| panic!("`{}` is needed: {error}", words[0]));
        assert!(
            output.status.success(),
            "{words:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }

    fn judge_command(&self, flags: &str) -> Command {
        let mut command = self.command(&[
            env!("CARGO_BIN_EXE_judge"),
            "run",
            "--format",
            "json",
            "--no-replay",
            "--sandbox",
            "require",
        ]);
        command.args(flags.split(' '));
        command
    }

    /// The seconds that `judge run` takes, and its results.
    fn judge(&self, flags: &str) -> (f64, Vec<Value>) {
        let (seconds, output) = timed(|| {
            self.judge_command(flags)
                .stderr(Stdio::inherit())
                .output()
                .unwrap()
        });
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        (seconds, report["results"].as_array().unwrap().clone())
    }

    fn accept(&self, candidate: &str, cases: u64, flags: &str) -> f64 {
        let (seconds, results) = self.judge(&format!(
            "{candidate} --no-handcrafted --cases {cases} {flags}"
        ));
        assert!(
            results[0]["verdict"] == "AC" && results[0]["cases_run"] == cases,
            "{:#}",
            results[0]
        );
        seconds
    }

    /// Cases a second of a loop that only starts the program on the boards that the judge uses.
    fn bare(&self, words: &[&str]) -> f64 {
        let shark = Shark::new();
        let (mut seconds, mut cases) = (0.0, 0);
        while cases < CASES && seconds < BARE_SECONDS {
            fs::write(self.path("board"), shark.generate(0, cases).unwrap().input).unwrap();
            let mut command = self.command(words);
            command
                .stdin(File::open(self.path("board")).unwrap())
                .stdout(Stdio::null());
            let (taken, status) = timed(|| command.status().unwrap());
            assert!(status.success());
            (seconds, cases) = (seconds + taken, cases + 1);
        }
        cases as f64 / seconds
    }
}

fn engines(bench: &Bench) {
    bench.output(&["rustc", "-O", "--edition=2021", "a.rs", "-o", "rust"]);
    bench.output(&["javac", "UndoMoves.java"]);
    // Past any version manager's shim, which would flatter the ratio.
    let python = bench.output(&["python3", "-c", "import sys; print(sys.executable, end='')"]);
    let [cpp, rust] = ["cpp", "rust"].map(|name| bench.path(name).display().to_string());

    println!(
        "Cases a second over {CASES} cases, sandbox on: the median of {ROUNDS} rounds.\nSet-up is a first run of one case, and is not in the rates."
    );
    println!(
        "{:<12} {:>8} {:>8} {:>8} {:>7} {:>8} {:>7}",
        "candidate", "set-up", "bare", "-j 1", "ratio", "-j 2", "of -j 1"
    );
    let candidates = [
        ("C++ source", "a.cpp", &[cpp.as_str()][..]),
        ("executable", "./cpp", &[&cpp]),
        ("Rust", "a.rs", &[&rust]),
        ("Java", "UndoMoves.java", &["java", "UndoMoves"]),
        ("Python", "a.py", &[&python, "a.py"]),
    ];
    let set_ups = candidates.map(|(_, candidate, _)| bench.accept(candidate, 1, "-j 1"));
    let rounds = [(); ROUNDS].map(|()| {
        candidates.map(|(_, candidate, bare)| {
            let fixed = bench.accept(candidate, 1, "-j 1");
            let rate = |jobs| CASES as f64 / (bench.accept(candidate, CASES, jobs) - fixed);
            [bench.bare(bare), rate("-j 1"), rate("-j 2")]
        })
    });
    for (place, ((name, ..), set_up)) in candidates.iter().zip(set_ups).enumerate() {
        let [bare, one, two] =
            [0, 1, 2].map(|column| median(rounds.map(|round| round[place][column]).into()));
        println!(
            "{name:<12} {set_up:>6.2} s {bare:>8.1} {one:>8.0} {:>6.1}× {two:>8.0} {:>6.2}×",
            one / bare,
            two / one
        );
    }
    python_overhead(bench, &python);
}

/// With a program that does next to nothing, all that a case costs is the engine's.
fn python_overhead(bench: &Bench, python: &str) {
    const FORKS: &str = "import os, time\nstart = time.perf_counter()\nfor _ in range(2000):\n    os.fork() or os._exit(0)\n    os.wait()\nprint((time.perf_counter() - start) / 2)";
    let fork: f64 = bench.output(&[python, "-c", FORKS]).trim().parse().unwrap();
    for (name, text) in [
        ("echo.py", "print(input())"),
        ("echo.sh", "exec cat"),
        ("echo.format", "n: 1..9"),
    ] {
        fs::write(bench.path(name), text).unwrap();
    }
    let run = |cases| {
        bench.accept(
            "echo.py",
            cases,
            "-j 1 --reference echo.sh --input-format echo.format",
        )
    };
    let (_, fixed, all) = (run(CASES / 10), run(1), run(CASES));
    let each = (all - fixed) * 1000.0 / CASES as f64;
    println!(
        "Python, a one-line program: {each:.2} ms a case, {:.1}× a bare fork of the interpreter ({fork:.2} ms)",
        each / fork
    );
}

fn sandbox(bench: &Bench) {
    println!(
        "A fresh process for each case, in ms a case: the median of 5 alternating runs of 2000."
    );
    for (name, candidate) in [("C++ source", "a.cpp"), ("executable", "./cpp")] {
        let each = |mode: &str| {
            let flags = format!("-j 1 --engine fresh --sandbox {mode}");
            let (_, fixed, all) = (
                bench.accept(candidate, 1, &flags),
                bench.accept(candidate, 1, &flags),
                bench.accept(candidate, 2001, &flags),
            );
            (all - fixed) / 2.0
        };
        let (off, on): (Vec<f64>, Vec<f64>) =
            (0..5).map(|_| (each("off"), each("require"))).unzip();
        let (off, on) = (median(off), median(on));
        println!(
            "{name:<12} sandbox off {off:.3}, on {on:.3}: {:+.0}%",
            (on / off - 1.0) * 100.0
        );
    }
}

fn edit(bench: &Bench) {
    println!(
        "From an edited C++ file to its verdict, shrunk and diagnosed: the median of 7 edits."
    );
    let source = fs::read_to_string(repository("reference/wrong/clockwise.cpp")).unwrap();
    for (name, first_line) in [
        ("own headers", ""),
        ("bits/stdc++.h", "#include <bits/stdc++.h>\n"),
    ] {
        let (plain, judged): (Vec<f64>, Vec<f64>) = (0..7)
            .map(|edit| {
                fs::write(
                    bench.path("edited.cpp"),
                    format!("{first_line}{source}// {edit}\n"),
                )
                .unwrap();
                let (judged, results) = bench.judge("edited.cpp");
                assert_eq!(results[0]["diagnosis"]["mistakes"][0], "clockwise-rotation");
                (
                    timed(|| bench.output(&["g++", "-O2", "edited.cpp", "-o", "edited"])).0,
                    judged,
                )
            })
            .unzip();
        let (first, plain, judged) = (judged[0], median(plain), median(judged));
        println!(
            "{name:<14} g++ -O2 {plain:.2} s, judge {judged:.2} s: {:.2}× (the first edit: {:.2}×)",
            judged / plain,
            first / plain
        );
    }
}

fn scale(bench: &Bench) {
    println!(
        "Ten times the cases at -j 1. Memory is the peak of the largest process: the judge, or the JVM."
    );
    const MEASURE: &str = "import resource, subprocess, sys\nsubprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)\nprint(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)";
    for candidate in ["a.cpp", "UndoMoves.java"] {
        bench.accept(candidate, 2, "-j 1");
        let [(few, small), (many, large)] = [CASES, 10 * CASES].map(|cases| {
            let judge = [
                env!("CARGO_BIN_EXE_judge"),
                "run",
                candidate,
                "-j",
                "1",
                "--cases",
                &cases.to_string(),
            ];
            timed(|| {
                bench
                    .output(&[&["python3", "-c", MEASURE], &judge[..]].concat())
                    .trim()
                    .parse::<f64>()
                    .unwrap()
            })
        });
        println!(
            "{candidate:<15} {few:.1} s to {many:.1} s ({:.1}×), {small:.0} MiB to {large:.0} MiB",
            many / few
        );
    }
}

/// Each of a hundred submissions is a program of reference/, made distinct so that none shares a build.
fn batch(bench: &Bench) {
    let table = fs::read_to_string(repository("reference/expected.tsv")).unwrap();
    let rows = table
        .lines()
        .skip(1)
        .map(|line| line.split('\t').collect::<Vec<_>>());
    let mut verdicts = Vec::new();
    for (place, row) in rows.cycle().take(100).enumerate() {
        let (path, comment) = (
            Path::new(row[0]),
            if row[0].ends_with(".py") { "#" } else { "//" },
        );
        let folder = bench.path(&format!("submissions/{place:03}"));
        fs::create_dir_all(&folder).unwrap();
        let source = fs::read_to_string(repository("reference").join(path)).unwrap();
        fs::write(
            folder.join(path.file_name().unwrap()),
            format!("{source}{comment} {place}\n"),
        )
        .unwrap();
        verdicts.push(row[1]);
    }
    let [(cold, results), (cached, _)] = [(); 2].map(|()| bench.judge("submissions"));
    let right = results
        .iter()
        .zip(&verdicts)
        .filter(|(result, verdict)| result["verdict"] == **verdict)
        .count();
    let mix = ["AC", "WA", "TLE", "MLE", "RE", "OLE", "CE"].map(|code| {
        format!(
            "{} {code}",
            verdicts.iter().filter(|verdict| **verdict == code).count()
        )
    });
    println!("100 submissions ({}), default settings:", mix.join(", "));
    println!("{right} right verdicts in {cold:.0} s, and in {cached:.0} s with the builds cached");
    assert_eq!(right, 100);
}
