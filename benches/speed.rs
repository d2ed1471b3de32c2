//! How fast `judge run` is, as ratios to bare loops in the same run. `docs/speed.md` has the figures.
//!
//! `cargo bench --bench speed -- [ROW...]`. The row `first-verdict` needs the path of testlib.h in
//! the variable `TESTLIB_H`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use judge::problem::Generator as _;
use judge::shark::Shark;
use serde_json::Value;

/// A baseline loop stops after this long, since thousands of JVMs would take minutes.
const BASELINE_SECONDS: f64 = 1.5;
/// The two sides take turns, so that a slow spell of the machine does not fall on one alone.
const ROUNDS: usize = 3;

type Row = (&'static str, fn(&Bench) -> String);

/// Together they take about five minutes.
const USUAL_ROWS: &[Row] = &[
    ("cpp", |bench| shark(bench, "a.cpp", &["./cpp"], 20_000)),
    ("executable", |bench| {
        shark(bench, "./cpp", &["./cpp"], 10_000)
    }),
    ("rust", rust),
    ("java", java),
    ("java-statics", java_statics),
    ("javascript", javascript),
    ("python", python),
    ("three-programs", three_programs),
    ("first-verdict", first_verdict),
    ("pass", pass),
    ("heavy-java", heavy_java),
    ("scale", |bench| scale(bench, "a.cpp")),
];
const ROWS_BY_NAME: &[Row] = &[
    ("scale-java", |bench| scale(bench, "UndoMoves.java")),
    ("sandbox", sandbox),
    ("edit", edit),
    ("batch", batch),
    ("long-run", long_run),
];

fn main() {
    let all = || USUAL_ROWS.iter().chain(ROWS_BY_NAME);
    let named = |name: String| {
        all().find(|row| row.0 == name).unwrap_or_else(|| {
            let names: Vec<_> = all().map(|row| row.0).collect();
            panic!("no row `{name}`; there are {}", names.join(", "))
        })
    };
    let words = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'));
    let mut rows: Vec<&Row> = words.map(named).collect();
    if rows.is_empty() {
        rows.extend(USUAL_ROWS);
    }
    let bench = Bench::new();
    for (name, row) in rows {
        println!("{name:<15} {}", row(&bench));
    }
}

/// What it starts meanwhile inherits the restriction.
fn on_cores<T>(count: usize, work: impl FnOnce() -> T) -> T {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

    let (all, mut few) = (sched_getaffinity(None).unwrap(), CpuSet::new());
    let cores = (0..CpuSet::MAX_CPU).filter(|&core| all.is_set(core));
    cores.take(count).for_each(|core| few.set(core));
    sched_setaffinity(None, &few).unwrap();
    let outcome = work();
    sched_setaffinity(None, &all).unwrap();
    outcome
}

fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let outcome = work();
    (start.elapsed().as_secs_f64(), outcome)
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2].midpoint(samples[(samples.len() - 1) / 2])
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
            ("reference/accepted/breadth_first.js", "a.js"),
            ("benches/programs/Heavy.java", "Heavy.java"),
            ("benches/programs/Statics.java", "Statics.java"),
        ] {
            fs::copy(repository(from), bench.path(to)).unwrap();
        }
        for folder in ["benches/programs/three", "benches/programs/testlib"] {
            for file in fs::read_dir(repository(folder)).unwrap().flatten() {
                fs::copy(file.path(), bench.0.path().join(file.file_name())).unwrap();
            }
        }
        fs::write(bench.path("none.toml"), "").unwrap();
        bench.output(&["g++", "-O2", "a.cpp", "-o", "cpp"]);
        bench
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, words: &[&str]) -> Command {
        let mut command = match words[0].strip_prefix("./") {
            Some(name) => Command::new(self.path(name)),
            None => Command::new(words[0]),
        };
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
            // With settings of its own, it takes no file of the folder by its name.
            "--config",
            "none.toml",
            "--no-replay",
            "--sandbox",
            "require",
        ]);
        command.args(flags.split_whitespace());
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

    /// The seconds that the cases alone take. They are a second shard, since a first one, like a
    /// whole run, goes on to a guided search.
    fn accept(&self, candidate: &str, cases: u64, flags: &str) -> f64 {
        self.pass(
            &format!("{candidate} --cases {} --shard 2/2 {flags}", cases * 2),
            cases,
        )
    }

    fn pass(&self, flags: &str, cases: u64) -> f64 {
        let (seconds, results) = self.judge(&format!("--no-handcrafted {flags}"));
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
        while seconds < BASELINE_SECONDS {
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

/// Cases a second on one core. The judge's rate is of its whole run, with the builds cached.
fn against(
    bench: &Bench,
    baseline: impl Fn() -> f64,
    candidate: &str,
    cases: u64,
    flags: &str,
) -> String {
    bench.accept(candidate, 2, flags);
    let round = || {
        (
            baseline(),
            cases as f64 / bench.accept(candidate, cases, flags),
        )
    };
    let rounds = on_cores(1, || [(); ROUNDS].map(|()| round()));
    let [baseline, judge] = [rounds.map(|round| round.0), rounds.map(|round| round.1)]
        .map(|rates| median(rates.into()));
    format!(
        "{:>5.1}×  {judge:.0} cases a second over {cases}, against {baseline:.1}",
        judge / baseline
    )
}

fn shark(bench: &Bench, candidate: &str, bare: &[&str], cases: u64) -> String {
    against(bench, || bench.bare(bare), candidate, cases, "")
}

fn rust(bench: &Bench) -> String {
    bench.output(&["rustc", "-O", "--edition=2021", "a.rs", "-o", "rust"]);
    shark(bench, "a.rs", &["./rust"], 10_000)
}

fn java(bench: &Bench) -> String {
    bench.output(&["javac", "UndoMoves.java"]);
    shark(bench, "UndoMoves.java", &["java", "UndoMoves"], 4_000)
}

fn java_statics(bench: &Bench) -> String {
    bench.output(&["javac", "Statics.java"]);
    shark(bench, "Statics.java", &["java", "Statics"], 8_000)
}

/// These two go past any version manager's shim, which would flatter the ratio.
fn javascript(bench: &Bench) -> String {
    let node = bench.output(&["node", "-p", "process.execPath"]);
    shark(bench, "a.js", &[node.trim(), "a.js"], 2_000)
}

fn python(bench: &Bench) -> String {
    let python = bench.output(&["python3", "-c", "import sys; print(sys.executable)"]);
    shark(bench, "a.py", &[python.trim(), "a.py"], 500)
}

fn build_each(bench: &Bench, names: &[&str]) {
    for name in names {
        bench.output(&["g++", "-O2", &format!("{name}.cpp"), "-o", name]);
    }
}

fn three_programs(bench: &Bench) -> String {
    const TURNS: u32 = 250;
    build_each(bench, &["gen", "brute", "solution"]);
    let script = format!(
        "for seed in {{1..{TURNS}}}; do
            ./gen $seed > in; ./brute < in > expected; ./solution < in > found
            cmp -s expected found || exit 1
        done"
    );
    let shell_loop = || f64::from(TURNS) / timed(|| bench.output(&["bash", "-c", &script])).0;
    against(
        bench,
        shell_loop,
        "solution.cpp",
        10_000,
        "--generator gen.cpp --reference brute.cpp",
    )
}

fn first_verdict(bench: &Bench) -> String {
    let Some(header) = std::env::var_os("TESTLIB_H") else {
        return "not measured: set TESTLIB_H to the path of testlib.h".to_owned();
    };
    fs::copy(header, bench.path("testlib.h")).unwrap();
    let _ = fs::remove_dir_all(bench.path("cache"));
    let files = ["testlib_gen", "validator", "checker", "brute", "solution"];
    let flags = "--generator testlib_gen.cpp --validator validator.cpp --checker checker.cpp --reference brute.cpp";
    let (in_turn, judge) = on_cores(2, || {
        (
            timed(|| build_each(bench, &files)).0,
            bench.pass(&format!("solution.cpp --cases 100 {flags}"), 100),
        )
    });
    format!(
        "{:>5.2}×  {judge:.1} s for 100 cases from an empty cache on two cores, against {in_turn:.1} s of `g++ -O2`",
        judge / in_turn
    )
}

/// A whole default run of a right C++ program against a Python brute force, in compiles of that
/// program: first from an empty cache, and then after each of a few one-line edits.
fn pass(bench: &Bench) -> String {
    const PROBLEMS: [&str; 6] = [
        "programs/range-updates",
        "programs/distinct-pieces",
        "faults/equal-pairs",
        "faults/knapsack",
        "faults/meetings",
        "faults/two-colours",
    ];
    let ratios = PROBLEMS.map(|problem| {
        let (from, folder) = (repository("benches").join(problem), bench.path(problem));
        fs::create_dir_all(&folder).unwrap();
        for name in ["brute.py", "input.format"] {
            fs::copy(from.join(name), folder.join(name)).unwrap();
        }
        let source = fs::read_to_string(from.join("right.cpp")).unwrap();
        let seconds = |words: &[&str]| {
            let mut command = bench.command(words);
            command
                .current_dir(&folder)
                .env("XDG_CACHE_HOME", folder.join("cache"));
            let (seconds, output) = on_cores(2, || timed(|| command.output().unwrap()));
            assert!(output.status.success(), "{problem}: {output:?}");
            seconds
        };
        let edit = |number| {
            let edited = format!("#include <bits/stdc++.h>\n{source}int edit = {number};\n");
            fs::write(folder.join("a.cpp"), edited).unwrap();
            seconds(&[env!("CARGO_BIN_EXE_judge"), "a.cpp"])
                / seconds(&["g++", "-O2", "a.cpp", "-o", "a"])
        };
        (edit(0), median((1..=ROUNDS).map(edit).collect()))
    });
    let summary =
        |ratios: [f64; 6]| format!("{:.1} compiles (of {ratios:.1?})", median(ratios.into()));
    format!(
        "{} at first, and {} after an edit",
        summary(ratios.map(|it| it.0)),
        summary(ratios.map(|it| it.1))
    )
}

fn heavy_java(bench: &Bench) -> String {
    const CASES: u64 = 24;
    fs::write(bench.path("echo.c"), "int getchar(void), putchar(int);\nint main(void) { for (int c; (c = getchar()) >= 0;) putchar(c); }").unwrap();
    fs::write(bench.path("seed.format"), "n: 1..1000000").unwrap();
    let seconds = |cases, engine| {
        let flags = format!("--reference echo.c --input-format seed.format --engine {engine}");
        bench.accept("Heavy.java", cases, &flags)
    };
    seconds(2, "auto");
    let [warm, fresh] = on_cores(1, || ["auto", "fresh"].map(|engine| seconds(CASES, engine)));
    format!(
        "{:>5.1}×  {warm:.1} s for {CASES} cases warm, against {fresh:.1} s fresh",
        fresh / warm
    )
}

fn sandbox(bench: &Bench) -> String {
    const CASES: u64 = 2_000;
    let millis_a_case = |mode: &str| {
        let flags = format!("--engine fresh --sandbox {mode}");
        bench.accept("a.cpp", CASES, &flags) * 1000.0 / CASES as f64
    };
    bench.accept("a.cpp", 1, "");
    let rounds = on_cores(1, || {
        [(); ROUNDS].map(|()| ["off", "require"].map(millis_a_case))
    });
    let [off, on] = [0, 1].map(|mode| median(rounds.map(|round| round[mode]).into()));
    format!(
        "{:>5.2}×  {on:.2} ms for a fresh process in the sandbox, against {off:.2} ms without",
        on / off
    )
}

/// From an edited C++ file to its verdict, shrunk and diagnosed.
fn edit(bench: &Bench) -> String {
    let source = fs::read_to_string(repository("reference/wrong/clockwise.cpp")).unwrap();
    let edit = |number| {
        let edited = format!("#include <bits/stdc++.h>\n{source}// {number}\n");
        fs::write(bench.path("edited.cpp"), edited).unwrap();
        let (judged, results) = bench.judge("edited.cpp");
        assert_eq!(results[0]["diagnosis"]["mistakes"][0], "clockwise-rotation");
        (timed(|| build_each(bench, &["edited"])).0, judged)
    };
    let (plain, judged): (Vec<f64>, Vec<f64>) = (0..7).map(edit).unzip();
    let (first, plain, judged) = (judged[0], median(plain), median(judged));
    format!(
        "{:>5.2}×  {judged:.2} s from an edit to its verdict ({first:.2} s for the first), against {plain:.2} s of `g++ -O2`",
        judged / plain
    )
}

/// Runs a command, and then prints the peak memory in MiB of its largest process.
const MEASURE: &str = "import resource, subprocess, sys\nsubprocess.run(sys.argv[1:], check=True)\nprint(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)";

/// The report of a second shard, which has no search, and its peak memory.
fn measured(bench: &Bench, flags: &[&str]) -> (Value, u64) {
    let run = [
        "python3",
        "-c",
        MEASURE,
        env!("CARGO_BIN_EXE_judge"),
        "run",
        "--format",
        "json",
        "--config",
        "none.toml",
        "--shard",
        "2/2",
    ];
    let output = on_cores(1, || bench.output(&[&run, flags].concat()));
    let (report, memory) = output.trim().rsplit_once('\n').unwrap();
    (
        serde_json::from_str(report).unwrap(),
        memory.parse().unwrap(),
    )
}

/// The rate of the last nine minutes of ten, against that of a run of one minute.
fn long_run(bench: &Bench) -> String {
    bench.accept("a.cpp", 2, "");
    let [(short, small), (long, large)] = ["1m", "10m"].map(|time| {
        let (report, memory) = measured(bench, &["a.cpp", "--for", time]);
        (report["results"][0]["cases_run"].as_f64().unwrap(), memory)
    });
    format!(
        "{:>5.2}× {long} cases and {large} MiB in 10 minutes, against {short} and {small} MiB in one",
        (long - short) / 9.0 / short
    )
}

fn scale(bench: &Bench, candidate: &str) -> String {
    bench.accept(candidate, 2, "");
    let [(few, small), (many, large)] = ["20000", "200000"]
        .map(|cases| timed(|| measured(bench, &[candidate, "--cases", cases]).1));
    format!(
        "{:>5.1}×  {many:.1} s and {large} MiB for 100,000 cases, against {few:.1} s and {small} MiB for 10,000",
        many / few
    )
}

/// Each of a hundred submissions is a program of reference/, made distinct so that none shares a build.
fn batch(bench: &Bench) -> String {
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
    assert_eq!(right, 100);
    format!("100 right verdicts in {cold:.0} s, and in {cached:.0} s with the builds cached")
}
