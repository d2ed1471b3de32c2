//! The `data` folder of a Kattis package: its tests, and how each is validated and compared.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::common::{FormatVersion, constant_in, names_in, word};
use crate::base::error::Result;
use crate::model::note::ProblemNote;
use crate::problem::config::{OneOrMany, Sharing};
use crate::problem::layout::package::{Package, Test, TestInput, ValidatorArgs, ValidatorTest};
use crate::problem::site::KATTIS;
use crate::problem::{Comparison, Layout, Tolerance};

const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];
const DEEPEST: usize = 16;
/// Keys that say nothing of judging.
const DESCRIPTIVE: [&str; 5] = [
    "hint",
    "description",
    "full_feedback",
    "input_visualizer_args",
    "output_visualizer_args",
];

/// The file of a group, or of one test, in any version.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct GroupSettings {
    #[serde(alias = "input_validator_flags")]
    input_validator_args: Option<Value>,
    #[serde(alias = "output_validator_flags")]
    output_validator_args: Option<Value>,
    pub on_reject: Option<String>,
    pub grader_flags: Option<String>,
    pub accept_score: Option<f64>,
    pub reject_score: Option<f64>,
    pub range: Option<String>,
    grading: Option<String>,
    #[serde(flatten)]
    pub points: Points,
    /// Where the drafts kept `points`.
    pub scoring: Option<Points>,
    #[serde(flatten)]
    others: BTreeMap<String, Value>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Points {
    #[serde(alias = "score")]
    pub max_score: Option<Value>,
    #[serde(alias = "aggregation")]
    pub score_aggregation: Option<Sharing>,
    pub require_pass: OneOrMany<String>,
}

/// A folder of tests, with the settings that it has or inherits.
#[derive(Default)]
pub struct Folder {
    /// Relative to `data`.
    pub name: String,
    pub settings: GroupSettings,
    pub entries: Vec<DataEntry>,
}

pub enum DataEntry {
    Test(String),
    Folder(Box<Folder>),
}

struct DataReader<'a> {
    package: &'a mut Package,
    version: FormatVersion,
    constants: &'a [String],
    /// The output validator's arguments, by group.
    flags: Vec<(String, Vec<String>)>,
    is_interactive: bool,
}

/// `flags` are given to the output validator on every test.
pub fn read(
    package: &mut Package,
    flags: &str,
    version: FormatVersion,
    constants: &[String],
) -> Result<Folder> {
    package.root.check_whole(&package.root.path.join("data"))?;
    let mut reader = DataReader {
        is_interactive: package.problem.interactor.is_some(),
        package,
        version,
        constants,
        flags: Vec::new(),
    };
    let settings = reader.group_settings("", &GroupSettings::default())?.0;
    let mut whole = Folder {
        settings,
        ..Folder::default()
    };
    let (mut tests, mut last_group) = (Vec::new(), None);
    for name in names_in(reader.package, "data", version)? {
        let is_judged = matches!(&*name, "sample" | "secret");
        let is_right = match &*name {
            "sample" | "secret" | "invalid_input" | "invalid_inputs" => None,
            "valid_output" => Some(true),
            "invalid_output" | "invalid_outputs" => Some(false),
            _ if GROUP_FILES.contains(&&*name) => continue,
            _ => {
                let note = ProblemNote::UnknownPart(format!("data/{name}"));
                reader.package.notes.push(note);
                continue;
            }
        };
        let mut found = Vec::new();
        let needs_answers = !name.starts_with("invalid_input");
        let folder = reader.folder(&name, &name, &whole.settings, needs_answers, &mut found)?;
        if is_judged {
            whole.entries.push(DataEntry::Folder(folder.into()));
            last_group = found
                .last()
                .and_then(|test| test.group.clone())
                .or(last_group);
            found
                .iter()
                .for_each(|test| reader.check_shown_output(test));
            tests.append(&mut found);
        }
        for test in found {
            let output = reader
                .package
                .root
                .path
                .join(format!("data/{}.out", test.name));
            let output = is_right.map(|is_right| (output, is_right));
            reader
                .package
                .validator_tests
                .push(ValidatorTest { test, output });
        }
    }
    let DataReader { flags: own, .. } = reader;
    let Some(last) = tests.last() else {
        return Err(package.root.flaw("data", "no test in sample/ or secret/"));
    };
    // A new input is treated as the last test is, whose group has the widest bounds as a rule.
    for validator in &mut package.problem.validators {
        validator.args = last.validator_args.of(&validator.path).to_vec();
    }
    for (group, own) in own {
        let common = flags.split_whitespace().map(str::to_owned);
        let is_last = last_group.as_ref() == Some(&group);
        give_flags(package, group, common.chain(own).collect(), is_last)?;
    }
    package.tests = tests;
    Ok(whole)
}

fn give_flags(
    package: &mut Package,
    group: String,
    args: Vec<String>,
    is_last: bool,
) -> Result<()> {
    let problem = &mut package.problem;
    if let Some(program) = problem.checker.as_mut().or(problem.interactor.as_mut()) {
        if is_last {
            program.args.clone_from(&args);
        }
        problem.group_args.insert(group, args);
        return Ok(());
    }
    let flaw = |cause| package.root.flaw(format!("data/{group}"), cause);
    let comparison = default_validator(&args).map_err(flaw)?;
    if is_last {
        problem.comparison = Some(comparison);
    }
    problem.group_comparisons.insert(group, comparison);
    Ok(())
}

fn default_validator(args: &[String]) -> Result<Comparison, String> {
    let mut comparison = KATTIS.comparison;
    let mut args = args.iter().map(String::as_str);
    while let Some(flag) = args.next() {
        let mut tolerance = || args.next().unwrap_or_default().parse::<Tolerance>();
        match flag {
            "case_sensitive" => comparison.ignore_ascii_case = false,
            "space_change_sensitive" => comparison.layout = Layout::Exact,
            "float_tolerance" => comparison = comparison.within(tolerance()?),
            "float_absolute_tolerance" => comparison.absolute_error = Some(tolerance()?),
            "float_relative_tolerance" => comparison.relative_error = Some(tolerance()?),
            _ => return Err(format!("the default output validator has no flag `{flag}`")),
        }
    }
    Ok(comparison)
}

impl DataReader<'_> {
    /// Adds its tests to `found`. They belong to `group`, unless the folder is one itself.
    fn folder(
        &mut self,
        name: &str,
        group: &str,
        inherited: &GroupSettings,
        needs_answers: bool,
        found: &mut Vec<Test>,
    ) -> Result<Folder> {
        let root = &self.package.root.clone();
        if name.split('/').count() > DEEPEST {
            return Err(root.flaw(format!("data/{name}"), "folders are nested too deeply"));
        }
        let (settings, is_group) = self.group_settings(name, inherited)?;
        let group = if is_group { name } else { group };
        let mut names = names_in(self.package, &format!("data/{name}"), self.version)?;
        names.sort_by(|a, b| a.trim_end_matches(".in").cmp(b.trim_end_matches(".in")));
        let mut entries = Vec::new();
        for entry in names {
            let entry = format!("{name}/{entry}");
            let path = format!("data/{entry}");
            if entry.ends_with(".files") {
                return Err(root.unsupported(path, "files that a test gives to the submission"));
            } else if root.path.join(&path).is_dir() {
                let folder = self.folder(&entry, group, &settings, needs_answers, found)?;
                match folder.name == entry {
                    true => entries.push(DataEntry::Folder(folder.into())),
                    false => entries.extend(folder.entries),
                }
            } else if let Some(test) = entry.strip_suffix(".in") {
                found.push(self.test(test, group, &settings, needs_answers)?);
                entries.push(DataEntry::Test(test.to_owned()));
            } else if let Some(stem) = path.strip_suffix(".ans")
                && !root.has(format!("{stem}.in"))
            {
                return Err(root.flaw(path, "an answer with no input"));
            }
        }
        Ok(Folder {
            name: group.to_owned(),
            settings,
            entries,
        })
    }

    fn test(
        &mut self,
        name: &str,
        group: &str,
        inherited: &GroupSettings,
        needs_answer: bool,
    ) -> Result<Test> {
        let settings = self.settings(&format!("data/{name}.yaml"), inherited)?;
        let root = &self.package.root;
        let answer = format!("data/{name}.ans");
        let answer = match root.has(&answer) {
            true => Some(root.path.join(answer)),
            false if needs_answer && !self.is_interactive => {
                return Err(root.flaw(format!("data/{name}.in"), "an input with no .ans file"));
            }
            false => None,
        };
        // A test that is compared in a way of its own makes a group of its own.
        let is_apart = settings.output_validator_args != inherited.output_validator_args;
        let group = if is_apart { name } else { group }.to_owned();
        if self.flags.iter().all(|(known, _)| *known != group) {
            let flags = settings.output_validator_args.as_ref();
            let flags = flags.map(|flags| flags.get("flags").unwrap_or(flags));
            self.flags
                .push((group.clone(), flags.map(words).unwrap_or_default()));
        }
        Ok(Test {
            name: name.to_owned(),
            input: TestInput::File(root.path.join(format!("data/{name}.in"))),
            answer,
            group: Some(group),
            validator_args: (settings.input_validator_args.as_ref())
                .map(validator_args)
                .unwrap_or_default(),
        })
    }

    /// The output that a statement shows must be right: a test's `.out`, or a sample's `.ans`.
    fn check_shown_output(&mut self, test: &Test) {
        let root = &self.package.root;
        let file = |extension: &str| format!("data/{}.{extension}", test.name);
        let is_shown = test.name.starts_with("sample/")
            && self.version == FormatVersion::Current
            && !["ans.statement", "interaction"]
                .iter()
                .any(|it| root.has(file(it)));
        let shown = (root.has(file("out")).then(|| file("out"))).or(is_shown.then(|| file("ans")));
        if let Some(shown) =
            shown.filter(|_| self.version != FormatVersion::Legacy && !self.is_interactive)
        {
            self.package.validator_tests.push(ValidatorTest {
                test: test.clone(),
                output: Some((root.path.join(shown), true)),
            });
        }
    }

    /// Also whether the folder is a group.
    fn group_settings(
        &self,
        folder: &str,
        inherited: &GroupSettings,
    ) -> Result<(GroupSettings, bool)> {
        let files = GROUP_FILES.map(|file| format!("data/{folder}/{file}"));
        let own = files.iter().find(|file| self.package.root.has(file));
        let root = &self.package.root;
        if let Some(file) = own
            && let Some(name) = constant_in(&root.path.join(file), self.constants)
        {
            return Err(root.unsupported(
                file,
                &format!("constants in this file, and it has `{name}`"),
            ));
        }
        let settings = self.settings(own.unwrap_or(&files[0]), inherited)?;
        Ok((
            settings,
            own.is_some() || self.version != FormatVersion::Current,
        ))
    }

    fn settings(&self, file: &str, inherited: &GroupSettings) -> Result<GroupSettings> {
        let root = &self.package.root;
        let own: GroupSettings = root.yaml(file)?;
        let is_void = |value: &Value| value.as_array().is_some_and(Vec::is_empty);
        let mut keys = own.others.iter();
        match keys.find(|(key, value)| !DESCRIPTIVE.contains(&key.as_str()) && !is_void(value)) {
            Some((key, _)) if key == "args" || key.starts_with("static_valid") => {
                return Err(root.unsupported(file, &format!("`{key}`")));
            }
            Some((key, _)) => return Err(root.flaw(file, format!("unknown key `{key}`"))),
            None if own.grading.as_ref().is_some_and(|it| it != "default") => {
                return Err(root.unsupported(file, "a custom grader"));
            }
            None => {}
        }
        let inherited = inherited.clone();
        Ok(GroupSettings {
            input_validator_args: own.input_validator_args.or(inherited.input_validator_args),
            output_validator_args: own
                .output_validator_args
                .or(inherited.output_validator_args),
            on_reject: own.on_reject.or(inherited.on_reject),
            grader_flags: own.grader_flags.or(inherited.grader_flags),
            accept_score: own.accept_score.or(inherited.accept_score),
            reject_score: own.reject_score.or(inherited.reject_score),
            range: own.range.or(inherited.range),
            ..own
        })
    }
}

/// A list of arguments, or one string of them.
fn words(value: &Value) -> Vec<String> {
    match value.as_array() {
        Some(list) => list.iter().filter_map(word).collect(),
        None => (word(value).iter().flat_map(|text| text.split_whitespace()))
            .map(str::to_owned)
            .collect(),
    }
}

fn validator_args(value: &Value) -> ValidatorArgs {
    let by_name = match (value.get("name").and_then(word), value.get("flags")) {
        (Some(name), Some(flags)) => [(name, words(flags))].into(),
        _ => (value.as_object().into_iter().flatten())
            .map(|(name, args)| (name.clone(), words(args)))
            .collect(),
    };
    ValidatorArgs {
        for_all: words(value),
        by_name,
    }
}
