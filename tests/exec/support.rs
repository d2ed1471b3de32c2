//! Programs to run, and executors to run them.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use judge::base::units::Bytes;
use judge::exec::{Engine, Executable, Executor, Launch, Limits, Machine, SandboxMode, Setup};

/// A supervisor is the running binary started again, and the test harness owns this one's `main`.
#[used]
#[allow(unsafe_code)]
#[unsafe(link_section = ".init_array")]
static BEFORE_MAIN: extern "C" fn() = {
    extern "C" fn supervise() {
        judge::exec::supervise_if_asked();
    }
    supervise
};

pub fn limits() -> Limits {
    Limits::new(Duration::from_secs(5), Bytes::mib(512), Bytes::mib(1))
}

/// A folder of the given name that is kept between runs of the tests.
pub fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"))
        .join("exec")
        .join(name);
    std::fs::create_dir_all(&folder).unwrap();
    folder
}

/// Runs a program that the test needs, such as a compiler, and returns what it printed.
#[track_caller]
pub fn tool(folder: &Path, words: &[&str]) -> String {
    let output = Command::new(words[0])
        .args(&words[1..])
        .current_dir(folder)
        .output();
    let output = output.unwrap_or_else(|error| panic!("this test needs `{}`: {error}", words[0]));
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

/// It may read the folder of its first word.
pub fn launch<S: Into<OsString>>(words: impl IntoIterator<Item = S>) -> Launch {
    let command: Vec<OsString> = words.into_iter().map(Into::into).collect();
    Launch {
        readable: vec![Path::new(&command[0]).parent().unwrap().to_owned()],
        command,
        ..Launch::default()
    }
}

pub fn executor(fresh: Launch, warm: Option<Launch>, engine: Engine, limits: Limits) -> Executor {
    Executor::new(Arc::new(Setup {
        program: Executable {
            fresh,
            warm,
            ..Executable::default()
        },
        limits,
        machine: Machine::probe(engine, SandboxMode::Auto).unwrap().0,
        build_folder: None,
    }))
}
