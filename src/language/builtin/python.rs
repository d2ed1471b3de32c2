//! Python, under CPython or PyPy.

use std::path::{Path, PathBuf};

use tree_sitter::Node;

use crate::base::error::Result;
use crate::exec::hosts;
use crate::language::compile::Job;
use crate::language::interface::{Facts, Language};
use crate::language::source::Source;
use crate::language::stage::Stage;
use crate::language::symptoms::{Signs, after, last_error};
use crate::language::tool::{Tool, for_this_system, installation};
use crate::language::{Build, Syntax, Unit};

pub struct Python;

impl Language for Python {
    fn facts(&self) -> Facts {
        Facts {
            extensions: &["py"],
            grammar: Some(tree_sitter_python::LANGUAGE.into()),
            empty_program: Some("\n"),
            tools: &["python", "pypy", "py"],
            install: Some(for_this_system(
                "install it (`apt install python3`, `apt install pypy3` or `pyenv install 3`)",
                "install it (`brew install python` or `brew install pypy3`)",
                "install it (`winget install Python.Python.3.13`, or PyPy from pypy.org)",
            )),
            search_paths: &["PYTHONPATH"],
            opens_file: &["open", "Path"],
            signs: Signs {
                out_of_memory: &["\nMemoryError", "ArrayMemoryError"],
                stack_overflow: &[],
                denial: &[],
                uncaught_exception: &["Traceback (most recent call last)"],
                lost_thread: Some(|line| line.starts_with("Exception in thread ")),
            },
            ..Facts::default()
        }
    }

    fn build(&self, unit: &Unit<'_>) -> Result<Build> {
        let mut build = unit.build_plainly()?;
        let (run, stage) = (&unit.config.run, Stage::of("warm_host.py", hosts::PYTHON));
        if let Ok(built) = &mut build
            && unit.toolchains.keeps_warm()
            && run.tool().map(Syntax::of_tool) == Some(Syntax::Python)
            && run.ends_in("{source}")
            && let Some(host) = unit.toolchains.support(&Job::new(&stage, Vec::new()))?
        {
            let mut warm = built.program.fresh.clone();
            let script = host.path().join(stage.main());
            warm.command.insert(warm.command.len() - 1, script.into());
            built.keep_warm(warm, host);
        }
        Ok(build)
    }

    /// Shim or not: a virtual environment's Python is a link, but has its own packages.
    fn locate(&self, tool: &mut Tool) -> Result<()> {
        let script = "import site, sys; print(sys.executable, site.getuserbase(), sys.prefix, sys.base_prefix, *sys.path, sep='\\n')";
        let has_user_packages =
            std::env::var_os("PYTHONNOUSERSITE").is_none_or(|value| value.is_empty());
        let said = tool.ask(&[
            if has_user_packages { "-E" } else { "-Es" },
            "-Xutf8",
            "-c",
            script,
        ])?;
        let mut lines = said.lines().map(Path::new);
        tool.stands_for(lines.next());
        // Those of `pip install --user`, which it would not find from the sandbox's home.
        let base = lines
            .next()
            .filter(|base| has_user_packages && base.is_absolute());
        tool.env
            .extend(base.map(|base| ("PYTHONUSERBASE".into(), base.into())));
        let mut folders = lines.filter(|folder| folder.is_absolute());
        tool.readable
            .extend(folders.by_ref().take(2).flat_map(installation));
        tool.libraries.extend(folders.map(Path::to_owned));
        Ok(())
    }

    fn imports(&self, source: &Source, root: &Path) -> Vec<PathBuf> {
        let mut files = Vec::new();
        let mut pending = Vec::from_iter(source.tree().map(|tree| tree.root_node()));
        while let Some(node) = pending.pop() {
            if !matches!(node.kind(), "import_statement" | "import_from_statement") {
                pending.extend(node.named_children(&mut node.walk()));
                continue;
            }
            let package = node.child_by_field_name("module_name");
            let package = package.map_or("", |name| source.text_of(name));
            let base = match package.len() - package.trim_start_matches('.').len() {
                0 => root,
                dots => source.path.ancestors().nth(dots).unwrap_or(root),
            };
            let mut cursor = node.walk();
            let names = node.children_by_field_name("name", &mut cursor);
            let names =
                names.map(|name| source.text_of(name.child_by_field_name("name").unwrap_or(name)));
            for name in names.chain([""]) {
                let mut path = base.to_owned();
                for part in package
                    .split('.')
                    .chain(name.split('.'))
                    .filter(|part| !part.is_empty())
                {
                    path.push(part);
                    files.extend([path.with_extension("py"), path.join("__init__.py")]);
                }
            }
        }
        files
    }

    /// Whether its top level does more than import, define, assign and set up the interpreter.
    fn is_program(&self, source: &Source) -> bool {
        const SET_UP: [&str; 4] = [
            "sys.setrecursionlimit",
            "sys.set_int_max_str_digits",
            "sys.path",
            "threading.stack_size",
        ];
        let acts = |node: Node<'_>| match (node.kind(), node.child(0).map(|first| first.kind())) {
            ("expression_statement", Some("assignment" | "augmented_assignment" | "string")) => {
                false
            }
            ("expression_statement", _) => !SET_UP
                .iter()
                .any(|call| source.text_of(node).starts_with(call)),
            (kind, _) => {
                !(kind.contains("import") || kind.ends_with("definition") || kind == "comment")
            }
        };
        let root = source.tree().map(|tree| tree.root_node());
        root.is_none_or(|root| root.named_children(&mut root.walk()).any(acts))
    }

    /// Drops a line such as `# coding: cp949`.
    fn recode(&self, text: String) -> String {
        let declares = |line: &str| {
            line.trim_start().starts_with('#')
                && (line.contains("coding:") || line.contains("coding="))
        };
        (text.split_inclusive('\n').enumerate())
            .map(|(row, line)| {
                if row < 2 && declares(line) {
                    "\n"
                } else {
                    line
                }
            })
            .collect()
    }

    fn crash<'a>(&self, stderr: &'a str) -> Option<&'a str> {
        last_error(stderr)
    }

    fn advice(&self, printed: &str, is_sandboxed: bool) -> Option<String> {
        let is_denied = is_sandboxed
            && last_error(printed).is_some_and(|error| error.starts_with("PermissionError"));
        if is_denied && printed.contains("/multiprocessing/") {
            return Some("It uses multiprocessing, which needs shared memory in /dev/shm or sockets, and the sandbox gives it neither. Use one process, as online judges expect, or pass --sandbox off.".to_owned());
        }
        let module = after(printed, "ModuleNotFoundError: No module named ")?;
        Some(format!(
            "Python found no module {}. It sees the packages that are installed for it (`judge doctor` shows which Python runs), those on PYTHONPATH, and the files in the program's folder that an `import` statement names.",
            crate::base::text::start_of(module, 100)
        ))
    }
}
