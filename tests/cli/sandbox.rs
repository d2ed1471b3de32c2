//! What the sandbox stops. Each attempt is also shown to succeed with `--sandbox off`, and each is
//! made on the kernel's own Landlock ABI, on ABI 4 and on ABI 3, and as a user who is not root.

use std::io::{BufRead, BufReader};
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::symlink;
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::support::*;

const NOBODY: u32 = 65534;
const ABI_CAPS: [&str; 3] = ["99", "4", "3"];

/// A project, and the user who judges in it.
struct Scene {
    project: Project,
    /// Another user than the one who runs the tests.
    user: Option<u32>,
}

/// As the current user, and if that is root, as nobody too.
fn for_each_user(test: impl Fn(&Scene)) {
    let is_root = rustix::process::geteuid().is_root();
    for user in [None].into_iter().chain(is_root.then_some(Some(NOBODY))) {
        let project = Project::of_one_errand("");
        project.copy("tests/fixtures/sandbox/trespass.c", "mine/trespass.c");
        project.write("other/secret.h", "#define SECRET \"done\"\n");
        project.write("mine/beside.txt", "not named by the source");
        project.tool("cp", [env!("CARGO_BIN_EXE_judge"), "judge"]);
        test(&Scene { project, user });
    }
}

impl Scene {
    fn as_user<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        let Some(user) = self.user else {
            return command;
        };
        self.project.tool("chown", ["-hR", &user.to_string(), "."]);
        command
            .uid(user)
            .gid(user)
            .env("PATH", "/usr/bin:/bin")
            .env("XDG_CACHE_HOME", self.project.path("cache"))
    }

    fn judge(&self, line: &str, abi: &str) -> Value {
        let mut command = self.project.command_of(
            &self.project.path("judge"),
            &format!("run --format json {line}"),
        );
        Ran::of(
            self.as_user(&mut command)
                .env("JUDGE_LANDLOCK_ABI", abi)
                .env("CI_TOKEN", "secret"),
        )
        .result()
    }

    /// Returns the last result in the sandbox.
    #[track_caller]
    fn stops(&self, candidate: &str, verdict: &str) -> Value {
        let results = ABI_CAPS.map(|abi| {
            let result = self.judge(&format!("{candidate} --sandbox require"), abi);
            assert_eq!(
                result["verdict"], verdict,
                "ABI {abi}, user {:?}: {result:#}",
                self.user
            );
            result
        });
        let unconfined = self.judge(&format!("{candidate} --sandbox off"), "99");
        assert_eq!(
            unconfined["verdict"], "AC",
            "user {:?}: {unconfined:#}",
            self.user
        );
        let [.., last] = results;
        last
    }

    fn errand(&self, action: &str, target: impl AsRef<Path>) -> &Self {
        self.project.write(
            "errand/1.in",
            format!("{action} {}", target.as_ref().display()),
        );
        self
    }

    #[track_caller]
    fn denies(&self, action: &str, target: impl AsRef<Path>) {
        assert_eq!(
            self.errand(action, target).stops("mine/trespass.c", "WA")["failure"]["actual"],
            "denied\n"
        );
    }
}

#[test]
fn answers_and_other_files_cannot_be_read() {
    for_each_user(|scene| {
        for file in ["errand/1.out", "other/secret.h", "mine/beside.txt"] {
            scene.denies("read", scene.project.path(file));
        }
        scene.denies("list", scene.project.path("mine"));
    });
}

#[test]
fn allow_read_grants_more_and_a_denial_names_it() {
    for_each_user(|scene| {
        let secret = scene.project.path("other/secret.h");
        assert_eq!(
            scene
                .errand("read", &secret)
                .judge("mine/trespass.c --allow-read other", "3")["verdict"],
            "AC"
        );
        assert_eq!(
            scene
                .errand("write", &secret)
                .judge("mine/trespass.c --allow-read other", "3")["verdict"],
            "WA"
        );
        for file in ["other/secret.h", "mine/beside.txt"] {
            scene.project.write(
                "mine/cat.sh",
                format!(
                    "cat {} > /dev/null && echo done",
                    word(scene.project.path(file))
                ),
            );
            assert_has(notes(&scene.stops("mine/cat.sh", "RE")), "--allow-read");
        }
    });
}

#[test]
fn files_outside_the_scratch_folder_cannot_be_changed() {
    for_each_user(|scene| {
        for action in ["write", "truncate", "chmod", "utime"] {
            scene.denies(action, scene.project.path("other/secret.h"));
        }
        scene.denies("write", scene.project.path("mine/new"));
        scene.denies("link", scene.project.path("mine/link"));
    });
}

#[test]
fn the_judges_environment_is_withheld() {
    for_each_user(|scene| scene.denies("getenv", "CI_TOKEN"));
}

#[test]
fn a_descriptor_that_the_judge_inherited_is_not_passed_on() {
    let project = Project::of_one_errand("descriptor 7");
    project.copy("tests/fixtures/sandbox/trespass.c", "trespass.c");
    project.tool("gcc", ["trespass.c", "-o", "trespass"]);
    assert_eq!(
        project.tool("sh", ["-c", "./trespass < errand/1.in 7< errand/1.out"]),
        "done\n"
    );
    let line = format!(
        "-c 'exec \"$0\" run trespass --format json 7< errand/1.out' {}",
        word(env!("CARGO_BIN_EXE_judge"))
    );
    assert_eq!(
        Ran::of(&mut project.command_of(Path::new("sh"), &line)).result()["failure"]["actual"],
        "denied\n"
    );
}

#[test]
fn there_is_no_network() {
    for_each_user(|scene| {
        let (tcp, udp) = (
            TcpListener::bind("127.0.0.1:0").unwrap(),
            UdpSocket::bind("127.0.0.1:0").unwrap(),
        );
        scene.denies("tcp", tcp.local_addr().unwrap().port().to_string());
        scene.denies("udp", udp.local_addr().unwrap().port().to_string());
        let [stream, datagram] = ["stream", "datagram"].map(|name| scene.project.path(name));
        let _listening = (
            UnixListener::bind(&stream).unwrap(),
            UnixDatagram::bind(&datagram).unwrap(),
        );
        scene.denies("unix", stream);
        scene.denies("pair", datagram);
    });
}

#[test]
fn other_processes_cannot_be_signalled_traced_or_read() {
    for_each_user(|scene| {
        scene.project.tool(
            "gcc",
            [&word(fixture("sandbox/bystander.c")), "-o", "bystander"],
        );
        let mut command = Command::new(scene.project.path("bystander"));
        let mut bystander = scene
            .as_user(&mut command)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        BufReader::new(bystander.stdout.take().unwrap())
            .read_line(&mut String::new())
            .unwrap();
        for file in ["environ", "cmdline"] {
            scene.denies("read", format!("/proc/{}/{file}", bystander.id()));
        }
        for action in ["kill", "tgkill", "pidfd", "sigio", "prlimit", "trace"] {
            scene.denies(action, bystander.id().to_string());
        }
        bystander.wait().unwrap();
    });
}

#[test]
fn a_program_may_do_as_it_likes_with_what_is_its_own() {
    for_each_user(|scene| {
        for (action, target) in [
            ("own-child", "-"),
            ("small-file", "-"),
            ("read", "/proc/self/status"),
        ] {
            for abi in ABI_CAPS {
                assert_eq!(
                    scene
                        .errand(action, target)
                        .judge("mine/trespass.c --sandbox require", abi)["verdict"],
                    "AC",
                    "{action}"
                );
            }
        }
    });
}

#[test]
fn processes_and_scratch_files_are_bounded() {
    for_each_user(|scene| {
        for action in [
            "one-large-file",
            "several-files",
            "deleted-files",
            "many-files",
        ] {
            let result = scene
                .errand(action, "-")
                .stops("mine/trespass.c --time-limit 10s", "OLE");
            assert_has(text(&result["message"]), "scratch folder");
        }
        assert_has(
            text(&scene.errand("multiply", "-").stops("mine/trespass.c", "RE")["message"]),
            "processes",
        );
    });
}

#[test]
fn a_compiler_reads_no_more_than_the_program() {
    for_each_user(|scene| {
        let project = &scene.project;
        let secret = project.path("other/secret.h");
        symlink(&secret, project.path("mine/link.h")).unwrap();
        for header in [secret.to_str().unwrap(), "../other/secret.h", "link.h"] {
            project.write(
                "mine/a.c",
                format!(
                    "#include <stdio.h>\n#include \"{header}\"\nint main(void) {{ puts(SECRET); }}"
                ),
            );
            // Also after a build without the sandbox has been cached.
            for _ in 0..2 {
                assert_has(notes(&scene.stops("mine/a.c", "CE")), "--allow-read");
            }
            assert_eq!(
                scene.judge("mine/a.c --allow-read other", "3")["verdict"],
                "AC",
                "{header}"
            );
        }
    });
}

#[test]
fn include_str_cannot_read_an_answer_even_beside_the_source() {
    let scene = Scene {
        project: Project::of_one_errand(""),
        user: None,
    };
    scene
        .project
        .tool("cp", [env!("CARGO_BIN_EXE_judge"), "judge"]);
    for answer in ["errand/1.out".into(), scene.project.path("errand/1.out")] {
        scene.project.write(
            "a.rs",
            format!("fn main() {{ print!(\"{{}}\", include_str!({answer:?})) }}"),
        );
        scene.stops("a.rs", "CE");
    }
}

#[test]
fn out_and_discovery_follow_no_link() {
    let (project, outside) = (Project::of_sums(), Project::new());
    outside.write("theirs.py", SUM_IN_PYTHON);
    project.write("all/wrong.py", "print(0)");
    for link in ["all/linked", "judge-out"] {
        symlink(outside.path(""), project.path(link)).unwrap();
    }
    symlink(outside.path("theirs.py"), project.path("all/theirs.py")).unwrap();
    let ran = project
        .judge("run all --format json")
        .exits(1)
        .says("a symbolic link, which is not followed");
    assert_eq!(
        (
            ran.results().len(),
            ran.json()["passed_over"].as_array().unwrap().len()
        ),
        (1, 2)
    );
    assert_eq!(std::fs::read_dir(outside.path("")).unwrap().count(), 1);
}

#[test]
fn a_weaker_kernel_is_mentioned_once_or_refused() {
    let project = Project::of_sums();
    project.write("a.c", SUM_IN_C);
    project.write("b.c", SUM_IN_C);
    let on = |abi: &str, line: &str| Ran::of(project.command(line).env("JUDGE_LANDLOCK_ABI", abi));
    for (abi, missing) in [("2", "changing other files"), ("0", "reading other files")] {
        assert_eq!(
            on(abi, "run a.c b.c")
                .exits(0)
                .stdout
                .matches(missing)
                .count(),
            1
        );
        on(abi, "run a.c --sandbox require").exits(3).says(missing);
        on(abi, "doctor").exits(0).says(&format!("✗ {missing}"));
    }
}

/// Mono does this for each thread, and prints a warning to standard output if it fails.
#[test]
fn a_thread_may_ask_for_its_own_priority() {
    let project = Project::of_one_errand("");
    project.write("a.c", "#include <pthread.h>\n#include <stdio.h>\nint main(void) { struct sched_param usual = {0}; puts(pthread_setschedparam(pthread_self(), SCHED_OTHER, &usual) ? \"refused\" : \"done\"); }");
    project.assert_accepts("a.c");
}
