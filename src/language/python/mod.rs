//! Python, under CPython or PyPy.

mod grammar;
mod idioms;

use std::path::{Path, PathBuf};

use tree_sitter::Node;

use crate::base::error::Result;
use crate::base::text;
use crate::language::build::{Build, CompileJob, Source, Stage, Tool, Unit, installation};
use crate::language::facts::{LanguageFacts, for_this_system};
use crate::language::interface::Language;
use crate::language::signs::{Signs, last_error, rest_after};
use crate::language::syntax::{Words, fields, parts};
use crate::model::note::BuildNote;
use grammar::GRAMMAR;

pub struct Python;

const HASH_SEED: &str = "PYTHONHASHSEED";
const PYPY: &str = "pypy3";
const PYPY_MODULES: Words = &["pypyjit", "__pypy__", "_continuation"];

const FACTS: LanguageFacts = LanguageFacts {
    name: "python",
    title: "Python",
    extensions: &["py", "py3"],
    staged_extension: Some("py"),
    grammar: Some(&GRAMMAR),
    empty_program: Some("\n"),
    tools: &["python", "pypy", "py"],
    install: for_this_system(
        "install it (`apt install python3`, `apt install pypy3` or `pyenv install 3`)",
        "install it (`brew install python` or `brew install pypy3`)",
        "install it (`winget install Python.Python.3.13`, or PyPy from pypy.org)",
    ),
    search_paths: &["PYTHONPATH"],
    opens_file: &["open", "Path"],
    signs: Signs {
        out_of_memory: &["\nMemoryError", "ArrayMemoryError"],
        recursion_limit: &["RecursionError"],
        runtime_limits: &["RecursionError", "OverflowError"],
        uncaught_exception: &["Traceback (most recent call last)"],
        lost_thread: |line| line.starts_with("Exception in thread "),
        ..Signs::NONE
    },
    recode: without_coding_line,
    entry_file: Some("__main__.py"),
    own_path: &["__file__", "argv[0]"],
    follows_links: true,
    lists_folders: true,
    script_tools: &["python", "python3", "pypy", "pypy3"],
    runs_from_source: true,
    settings_in_etc: &["python", "pypy"],
    environment: |_| {
        let variables = [
            // The order of a set of strings, and so a verdict, must be the same in every run.
            (HASH_SEED, "0"),
            ("PYTHONDONTWRITEBYTECODE", "1"),
            ("PYTHONUNBUFFERED", ""),
            ("PYTHONUTF8", "1"),
        ];
        variables
            .map(|(name, value)| (name, value.to_owned()))
            .into()
    },
    is_slow: true,
    speed_rank: 5,
    few_steps: 50_000,
    most_steps: 3_000_000,
    ..LanguageFacts::UNKNOWN
};

impl Language for Python {
    fn facts(&self) -> &'static LanguageFacts {
        &FACTS
    }

    fn build(&self, unit: &Unit<'_>) -> Result<Build> {
        // A runtime that the user has chosen is never replaced.
        if unit.config.run.tool() != Some("python3") || unit.is_variant || !wants_pypy(unit.source)
        {
            return build_hosted(unit);
        }
        let (is_installed, mut config) = (unit.toolbox.tool(PYPY).is_ok(), unit.config.clone());
        if is_installed {
            config.use_tool(PYPY);
        }
        let mut build = build_hosted(&Unit {
            config: &config,
            compile: &config.compile,
            ..*unit
        })?;
        if let Ok(built) = &mut build {
            built.notes.push(BuildNote::OtherRuntime {
                tool: PYPY,
                is_installed,
            });
        }
        Ok(build)
    }

    /// On Windows, `python3` is usually a stub that opens the store.
    fn other_names(&self, tool: &str) -> Words {
        if cfg!(windows) && tool == "python3" {
            &["python", "py"]
        } else {
            &[]
        }
    }

    /// It is asked even if it is no shim, since a virtual environment has packages of its own.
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

    fn crash<'a>(&self, stderr: &'a str) -> Option<&'a str> {
        last_error(stderr)
    }

    fn advice(&self, printed: &str, is_sandboxed: bool) -> Option<BuildNote> {
        let is_denied = is_sandboxed
            && last_error(printed).is_some_and(|error| error.starts_with("PermissionError"));
        if is_denied && printed.contains("/multiprocessing/") {
            return Some(BuildNote::NeedsSharedMemory("multiprocessing"));
        }
        let module = rest_after(printed, "ModuleNotFoundError: No module named ")?;
        Some(BuildNote::MissingModule {
            runtime: "Python",
            module: text::start_of(module, 100).to_owned(),
            variable: "PYTHONPATH",
        })
    }

    fn hash_seed_variable(&self, source: &str) -> Option<&'static str> {
        let may_use_sets = ["set", "{", "hash", "keys"]
            .iter()
            .any(|word| source.contains(word));
        may_use_sets.then_some(HASH_SEED)
    }

    fn unsupported_dialect(&self, source: &str) -> Option<&'static str> {
        shebang(source).contains("python2").then_some("Python 2")
    }
}

fn build_hosted(unit: &Unit<'_>) -> Result<Build> {
    let mut build = unit.build_plainly()?;
    let mut stage = Stage::of("warm_host.py", include_str!("runtime/warm_host.py"));
    (stage.files).extend(Stage::of("judge_reset.py", include_str!("runtime/judge_reset.py")).files);
    if let Ok(built) = &mut build
        && unit.can_be_hosted()
        && let Some(host) = unit.toolbox.support(&CompileJob::new(&stage, Vec::new()))?
    {
        let mut warm = built.program.fresh.clone();
        let script = host.path().join(stage.main());
        warm.command.insert(warm.command.len() - 1, script.into());
        built.keep_warm(warm, host);
    }
    Ok(build)
}

/// The first line, if it names an interpreter.
fn shebang(source: &str) -> &str {
    let first = source.lines().next();
    first
        .filter(|line| line.starts_with("#!"))
        .unwrap_or_default()
}

/// An import inside `try` or `if` does not count, since such a program also runs without PyPy.
fn wants_pypy(source: &Source) -> bool {
    let imports_its_module = |node: Node<'_>| {
        let package = node.child_by_field_name("module_name");
        let modules = package.map_or_else(|| fields(node, "name"), |package| vec![package]);
        let mut names = modules
            .into_iter()
            .filter_map(|module| source.text_of(module).split(['.', ' ']).next());
        node.kind().starts_with("import") && names.any(|name| PYPY_MODULES.contains(&name))
    };
    let statements = source.tree().map(|tree| parts(tree.root_node()));
    shebang(&source.text).contains("pypy")
        || statements.into_iter().flatten().any(imports_its_module)
}

/// Drops a line such as `# coding: cp949`, since the staged copy is UTF-8.
fn without_coding_line(text: String) -> String {
    let declares = |line: &str| {
        line.trim_start().starts_with('#') && (line.contains("coding:") || line.contains("coding="))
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
