//! The hosts of Python, Node.js and Java.

use std::path::Path;

use judge::exec::{Engine, Executor, Request};
use tempfile::TempDir;

use crate::support::*;

const PYTHON: &str = include_str!("../../src/language/python/runtime/warm_host.py");
const PYTHON_RESET: &str = include_str!("../../src/language/python/runtime/judge_reset.py");
const NODE: &str = include_str!("../../src/language/javascript/runtime/warm_host.cjs");
const JAVA_FILES: [(&str, &str); 2] = [
    (
        "WarmHost.java",
        include_str!("../../src/language/jvm/runtime/WarmHost.java"),
    ),
    (
        "ClassFile.java",
        include_str!("../../src/language/jvm/runtime/ClassFile.java"),
    ),
];

struct Hosted {
    executor: Executor,
    _folder: TempDir,
}

impl Hosted {
    /// In `arguments`, `@` stands for the folder of the files.
    fn new(runtime: &Path, folder: TempDir, arguments: &str) -> Self {
        let here = folder.path().to_str().unwrap();
        let arguments = arguments
            .split(' ')
            .map(|word| word.replace('@', here).into());
        let mut host = launch([runtime.to_owned()].into_iter().chain(arguments));
        host.readable = vec![
            runtime.ancestors().nth(2).unwrap().into(),
            here.into(),
            "/etc".into(),
        ];
        Self {
            executor: executor(host.clone(), Some(host), Engine::Auto, limits()),
            _folder: folder,
        }
    }

    fn python(source: &str) -> Self {
        let folder = folder_of(&[
            ("host.py", PYTHON),
            ("judge_reset.py", PYTHON_RESET),
            ("a.py", source),
        ]);
        let python = tool(
            folder.path(),
            &["python3", "-c", "import sys; print(sys.executable)"],
        );
        Self::new(Path::new(python.trim()), folder, "@/host.py @/a.py")
    }

    fn node(source: &str) -> Self {
        let counter = ("counter.js", "let count = 0; exports.next = () => ++count;");
        let folder = folder_of(&[("host.cjs", NODE), ("a.js", source), counter]);
        let node = tool(folder.path(), &["node", "-p", "process.execPath"]);
        Self::new(Path::new(node.trim()), folder, "@/host.cjs @/a.js")
    }

    fn java(source: &str) -> Self {
        let [host, class_file] = JAVA_FILES;
        let folder = folder_of(&[host, class_file, ("Main.java", source)]);
        let javac = [
            "javac",
            "-J-XX:TieredStopAtLevel=1",
            "-Xlint:all",
            "-Werror",
        ];
        tool(
            folder.path(),
            &[&javac[..], &["-d", ".", host.0, class_file.0, "Main.java"]].concat(),
        );
        std::fs::create_dir(folder.path().join("program")).unwrap();
        tool(folder.path(), &["sh", "-c", "mv Main*.class program"]);
        let java = which::which("java").unwrap().canonicalize().unwrap();
        Self::new(
            &java,
            folder,
            "-Xlog:disable -XX:-UsePerfData -cp @ WarmHost @/program Main",
        )
    }

    /// What it printed, given `argument` and a file of the same content. None if it was not sure.
    fn run(&mut self, argument: &str) -> Option<String> {
        let run = self.executor.warm(&Request {
            args: &[argument, ""],
            files: &[(Path::new("given"), argument.as_bytes())],
            ..Request::default()
        });
        let run = run.unwrap()?;
        assert!(run.succeeded(), "{run:?}");
        Some(String::from_utf8(run.stdout).unwrap().trim().to_owned())
    }

    #[track_caller]
    fn assert_echoes(&mut self) {
        for word in ["first", "가 나", "3"] {
            assert_eq!(self.run(word), Some(format!("2 {word} {word} 1")));
        }
    }
}

fn folder_of(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

#[test]
fn python_takes_arguments_and_files() {
    Hosted::python("import sys\nprint(len(sys.argv) - 1, sys.argv[1], open('given').read(), 1)")
        .assert_echoes();
}

#[test]
fn node_takes_arguments_and_files_and_leaves_what_it_cannot_undo_to_a_fresh_process() {
    let mut node = Hosted::node(
        "const [word, ...rest] = process.argv.slice(2);
        if (word === 'module') require('worker_threads');
        if (word === 'freeze') Object.freeze(Math);
        if (word === 'catch') try { process.exit(0); } catch { console.log('on and on'); }
        console.log(rest.length + 1, word, require('fs').readFileSync('given', 'utf8'), require('./counter').next());
        console.log = Math.max = null;",
    );
    node.assert_echoes();
    for word in ["module", "freeze", "catch"] {
        assert_eq!(node.run(word), None, "{word}");
    }
}

#[test]
fn java_takes_arguments_and_files_and_leaves_identity_hashes_to_a_fresh_process() {
    let mut java = Hosted::java(
        "import java.nio.file.*;
        import java.util.*;
        public class Main {
            static class Node { static int made; }
            static final Set<Object> SEEN = new HashSet<>();
            public static void main(String[] args) throws Exception {
                SEEN.add(args[0].equals(\"identity\") ? new Node() : args[0]);
                System.out.println(args.length + \" \" + args[0] + \" \" + Files.readString(Path.of(\"given\")) + \" \" + SEEN.size() * ++Node.made);
            }
        }",
    );
    java.assert_echoes();
    assert_eq!(java.run("identity"), None);
}
