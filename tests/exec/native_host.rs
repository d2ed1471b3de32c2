//! The native host resets a program in its own process, and forks it where it cannot.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use judge::exec::{Ending, Engine, Executor, Request, Run};
use tempfile::TempDir;

use crate::support::*;

const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/exec");

const SOURCE: &str = concat!(
    include_str!("../../src/language/native/runtime/host.c"),
    include_str!("../../src/language/native/runtime/reset.c"),
    include_str!("../../src/language/native/runtime/server.c")
);

static HOST: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("host.c"), SOURCE).unwrap();
    let command = "gcc -O2 -fPIC -Wall -Wextra -Werror -DBEFORE_INITIALISERS -c host.c";
    tool(folder.path(), &command.split(' ').collect::<Vec<_>>());
    std::fs::read(folder.path().join("host.o")).unwrap()
});

struct Hosted {
    executor: Executor,
    _folder: TempDir,
}

impl Hosted {
    fn new(source: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("host.o"), &*HOST).unwrap();
        let compiler = if source.ends_with(".c") { "gcc" } else { "g++" };
        let [source, witness] = [source, "witness.c"].map(|name| format!("{HERE}/{name}"));
        tool(
            folder.path(),
            &[
                compiler, "-O1", "-static", &source, &witness, "host.o", "-lm",
            ],
        );
        let fresh = launch([folder.path().join("a.out")]);
        let mut warm = fresh.clone();
        warm.starts_as_its_runs = true;
        warm.env.push(("JUDGE_FORK_SERVER".into(), "1".into()));
        Self {
            executor: executor(fresh, Some(warm), Engine::Auto, limits()),
            _folder: folder,
        }
    }

    fn ask(&mut self, request: Request<'_>) -> Run {
        self.executor
            .warm(&request)
            .unwrap()
            .expect("the host runs it")
    }

    fn run(&mut self, input: &str) -> Run {
        self.ask(on(input))
    }
}

fn on(input: &str) -> Request<'_> {
    Request {
        stdin: input.as_bytes(),
        ..Request::default()
    }
}

fn said(run: &Run) -> &str {
    str::from_utf8(&run.stdout).unwrap()
}

#[track_caller]
fn assert_one_process(runs: &[Run]) {
    let processes: BTreeSet<u32> = runs.iter().map(|run| run.stderr.parse().unwrap()).collect();
    let expected = if cfg!(target_arch = "x86_64") {
        1
    } else {
        runs.len()
    };
    assert_eq!(processes.len(), expected, "{runs:?}");
}

#[test]
fn nothing_leaks_from_one_run_to_the_next_in_the_same_process() {
    for fixture in [
        "statics.cpp",
        "heap.c",
        "rand_and_errno.c",
        "stream_state.cpp",
        "descriptors.c",
        "atexit.c",
        "floating_point_mode.c",
    ] {
        let mut program = Hosted::new(&format!("../fixtures/warm/AC-reset_{fixture}"));
        let runs = [900, 7, 80, 1, 25, 3].map(|a| {
            let run = program.run(&format!("{a} 10\n"));
            let answer = format!("{}\n", a + 10);
            assert_eq!(
                (run.ending, said(&run)),
                (Ending::Exited(0), &*answer),
                "{fixture}"
            );
            run
        });
        assert_one_process(&runs);
    }
}

#[test]
fn the_deep_stack_the_clock_and_the_exit_code_are_each_runs_own() {
    let mut actor = Hosted::new("actor.c");
    let runs = ["deep", "deep", "clock", "clock", "exit"].map(|deed| actor.run(deed));
    assert_eq!(runs.each_ref().map(said), ["0.", "0.", "1.", "1.", ""]);
    assert_eq!(runs[4].ending, Ending::Exited(300 % 256));
    assert_one_process(&runs);
}

#[test]
fn what_cannot_be_undone_is_run_by_a_fork_and_resets_go_on() {
    let mut actor = Hosted::new("actor.c");
    for (deed, ending) in [
        ("thread", Ending::Exited(0)),
        ("abort", Ending::Signalled(6)),
    ] {
        let run = actor.run(deed);
        assert_eq!((run.ending, said(&run)), (ending, "."));
        assert_one_process(&[actor.run("nothing"), actor.run("nothing")]);
    }
    for _ in 0..5 {
        let run = actor.run("signal");
        assert_eq!((run.ending, said(&run)), (Ending::Exited(0), "."));
    }
}

#[test]
fn unset_memory_holds_garbage_of_either_sign_under_a_reset_and_a_fork() {
    let mut actor = Hosted::new("actor.c");
    for _ in ["reset", "fork"] {
        for place in ["stack", "heap"] {
            let signs: BTreeSet<i32> = (0..20)
                .map(|case| actor.run(&format!("{place} {case}")))
                .map(|run| {
                    said(&run)
                        .trim_end_matches('.')
                        .parse::<i32>()
                        .unwrap()
                        .signum()
                })
                .collect();
            assert_eq!(signs, [-1, 0, 1].into(), "{place}");
        }
        for _ in 0..10 {
            actor.run("thread");
        }
    }
}

#[test]
fn each_run_has_its_own_arguments_and_files() {
    let mut actor = Hosted::new("actor.c");
    for args in [&["1"][..], &["longer"], &[], &["a b", ""], &["2"]] {
        let expected: String = args.iter().map(|arg| format!("[{arg}]")).collect();
        assert_eq!(
            said(&actor.ask(Request {
                args,
                ..on("arguments")
            })),
            expected + "."
        );
    }

    let steps = [
        ("read", "long"),
        ("read", ""),
        ("write", "x"),
        ("read", "y"),
    ];
    let runs = steps.map(|(deed, content)| {
        actor.ask(Request {
            files: &[(Path::new("given"), content.as_bytes())],
            fetch: Some(Path::new("left")),
            ..on(deed)
        })
    });
    assert_eq!(
        [&runs[0].stdout, &runs[1].stdout, &runs[3].stdout],
        [b"l-.", b"\xff-.", b"y-."]
    );
    assert_eq!(runs[2].fetched.as_deref(), Some(&b"written"[..]));
    assert_one_process(&runs);
    assert_eq!(said(&actor.run("read")), "--.");
}
