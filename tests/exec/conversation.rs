//! Blame in a conversation follows cause, whatever the timing and the engine.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use judge::exec::Ending::{Exceeded, Exited, Signalled};
use judge::exec::Side::{Candidate, Interactor};
use judge::exec::{Conversation, Engine, Excess, Executor, Limits, Request, converse};

use crate::support::*;

const ENGINES: [Engine; 2] = [Engine::Auto, Engine::Portable];
const HEARD_THE_END: i32 = 9;

static TALKER: LazyLock<PathBuf> = LazyLock::new(|| {
    // Renamed into place, since under nextest each test is a process and builds it.
    let (folder, built) = (folder("talker"), std::process::id().to_string());
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/exec/talker.c");
    tool(
        &folder,
        &["gcc", "-Wall", "-Wextra", "-Werror", source, "-o", &built],
    );
    std::fs::rename(folder.join(built), folder.join("talker")).unwrap();
    folder.join("talker")
});

struct Pair {
    candidate: Executor,
    interactor: Executor,
}

impl Pair {
    fn new(engine: Engine, candidate_limits: Limits) -> Self {
        Self {
            candidate: executor(launch([&*TALKER]), None, engine, candidate_limits),
            interactor: executor(launch([&*TALKER]), None, engine, limits()),
        }
    }

    fn talk(&mut self, candidate: &str, interactor: &str) -> Conversation {
        let [candidate, interactor] =
            [candidate, interactor].map(|script| script.split_whitespace().collect::<Vec<_>>());
        let hidden = [(Path::new("hidden"), &b"42"[..])];
        converse(
            &mut self.candidate,
            &Request {
                args: &candidate,
                ..Request::default()
            },
            &mut self.interactor,
            &Request {
                args: &interactor,
                files: &hidden,
                ..Request::default()
            },
            0,
        )
        .unwrap()
    }
}

fn on_each_engine(candidate_limits: Limits, test: impl Fn(&mut Pair) + Sync) {
    std::thread::scope(|scope| {
        for engine in ENGINES {
            let test = &test;
            scope.spawn(move || test(&mut Pair::new(engine, candidate_limits)));
        }
    });
}

fn short() -> Limits {
    Limits {
        cpu: Duration::from_millis(100),
        ..limits()
    }
}

#[test]
fn the_transcript_says_who_said_what_and_keeps_the_end() {
    on_each_engine(limits(), |pair| {
        let talk = pair.talk("echo:500 hear say:bye", "say:hello echo:500 hear");
        assert_eq!(
            (talk.candidate.ending, talk.interactor.ending),
            (Exited(0), Exited(0))
        );
        assert_eq!((talk.first, talk.deadlocked), (Interactor, false));
        let lines = &talk.transcript.lines;
        assert_eq!(lines.len() as u64 + talk.transcript.omitted, 1002);
        assert_eq!(
            lines[lines.len() - 2..],
            [
                (Interactor, "123456789".to_owned()),
                (Candidate, "bye".to_owned())
            ]
        );
    });
}

#[test]
fn a_rejection_comes_first_however_soon_the_candidate_crashes() {
    on_each_engine(limits(), |pair| {
        for candidate in ["say:wrong hear", "say:wrong abort", "say:wrong sleep:20000"] {
            for interactor in
                ["hear exit:1", "hear sleep:20 exit:1", "spin:20 hear exit:1"].repeat(3)
            {
                let talk = pair.talk(candidate, interactor);
                assert_eq!(
                    (talk.first, talk.interactor.ending),
                    (Interactor, Exited(1)),
                    "{talk:?}"
                );
            }
        }
    });
}

#[test]
fn a_candidate_that_ends_early_cuts_the_interactor_off() {
    on_each_engine(limits(), |pair| {
        for (candidate, ending) in [("abort", Signalled(6)), ("say:1 exit:0", Exited(0))] {
            for interactor in [
                "hear:2",
                "sleep:20 say:late hear:2",
                "say-lines:9000 hear:2",
            ]
            .repeat(3)
            {
                let talk = pair.talk(candidate, interactor);
                assert_eq!(
                    (
                        talk.first,
                        talk.candidate.ending,
                        talk.interactor.ending,
                        talk.deadlocked
                    ),
                    (Candidate, ending, Exited(HEARD_THE_END), false)
                );
            }
        }
    });
}

#[test]
fn an_interactor_that_crashes_by_itself_was_not_cut_off() {
    on_each_engine(limits(), |pair| {
        let talk = pair.talk("say:right", "hear sleep:50 abort");
        assert_eq!(
            (talk.first, talk.interactor.ending),
            (Interactor, Signalled(6))
        );
    });
}

#[test]
fn an_accepted_candidate_goes_on_to_its_own_end() {
    on_each_engine(short(), |pair| {
        for (rest, ending) in [
            ("sleep:30 say:more", Exited(0)),
            ("hear", Exited(HEARD_THE_END)),
            ("sleep:30 abort", Signalled(6)),
            ("spin:20000", Exceeded(Excess::Cpu)),
            ("say-lines:200000", Exceeded(Excess::Stdout)),
        ] {
            let talk = pair.talk(&format!("say:right {rest}"), "hear");
            assert_eq!(
                (talk.first, talk.candidate.ending),
                (Interactor, ending),
                "{rest}"
            );
        }
    });
}

#[test]
fn two_that_wait_for_each_other_are_deadlocked() {
    on_each_engine(limits(), |pair| {
        let talk = pair.talk("hear buffer:unflushed hear", "say:hello hear");
        assert_eq!(
            (talk.deadlocked, talk.first, talk.candidate.ending),
            (true, Candidate, Exceeded(Excess::Wall))
        );
        assert_eq!(talk.transcript.lines, [(Interactor, "hello".to_owned())]);
    });
}

#[test]
fn a_runtime_with_threads_of_its_own_is_seen_to_wait_or_to_sleep() {
    let node = tool(&folder(""), &["node", "-p", "process.execPath"]);
    let script = "process.stdin.once('data', () => setTimeout(() => console.log('late'), 900))";
    let mut pair = Pair::new(Engine::Auto, limits());
    pair.candidate = executor(
        launch([node.trim(), "-e", script]),
        None,
        Engine::Auto,
        limits(),
    );
    let talk = pair.talk("", "say:hello hear:2");
    assert!(talk.deadlocked, "{talk:?}");
    assert_eq!(talk.transcript.lines[1], (Candidate, "late".to_owned()));
}

#[test]
fn waiting_for_a_slow_interactor_is_not_the_candidates_time() {
    on_each_engine(short(), |pair| {
        let talk = pair.talk("hear say:right", "spin:200 sleep:1500 say:hello hear");
        assert_eq!(
            (talk.candidate.ending, talk.interactor.ending),
            (Exited(0), Exited(0))
        );
        assert!(talk.candidate.time < short().cpu);
    });
}

#[test]
fn a_sleeping_candidate_is_no_deadlock_but_meets_the_wall_clock() {
    on_each_engine(short(), |pair| {
        let talk = pair.talk("sleep:400 say:late sleep:20000", "hear:2");
        assert_eq!(
            (
                talk.deadlocked,
                talk.candidate.ending,
                talk.transcript.lines.len()
            ),
            (false, Exceeded(Excess::Wall), 1)
        );
    });
}

#[test]
fn a_side_may_ask_much_before_it_listens_or_close_its_output_and_listen_on() {
    on_each_engine(limits(), |pair| {
        let talk = pair.talk("say-lines:40000 hear:40000", "echo:40000");
        assert_eq!(
            (talk.candidate.ending, talk.interactor.ending),
            (Exited(0), Exited(0))
        );

        let talk = pair.talk("hear:2", "say:all close hear");
        assert_eq!(
            (talk.deadlocked, talk.candidate.ending),
            (false, Exited(HEARD_THE_END))
        );
    });
}

#[test]
fn the_candidate_cannot_read_the_interactors_files() {
    let mut pair = Pair::new(Engine::Auto, limits());
    let scratch = pair.talk("hear", "where").transcript.lines.remove(0).1;
    let open = format!("open:{scratch}/hidden");
    let talk = pair.talk(&format!("hear {open}"), &format!("{open} hear"));
    assert_eq!(
        talk.transcript.lines,
        [
            (Interactor, "opened".to_owned()),
            (Candidate, "denied".to_owned())
        ]
    );
}
