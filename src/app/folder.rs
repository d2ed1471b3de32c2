//! A folder is a problem: its files supply what the flags and harness.toml leave open.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::error::{Error, Result};
use crate::base::files::{is_below_here, lies_here};
use crate::language::compiled_text;
use crate::model::CandidateResult;
use crate::model::note::{FileRole, ProblemNote, Role, TakenFiles};
use crate::problem::case_files;
use crate::problem::config::{Config, FormatSource, ProblemConfig};
use crate::problem::contest::{Roles, Samples, StatementFile, name_for_role};
use crate::shark;

const REFERENCE: FileRole = FileRole::Program(Role::Reference);
const GENERATOR: FileRole = FileRole::Program(Role::Generator);
const INTERACTOR: FileRole = FileRole::Program(Role::Interactor);

/// What a command wants of the current folder.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum FolderUse {
    /// A submission must not bring its own reference or checker.
    #[default]
    Nothing,
    /// The problem's programs unless any is named, for a command that runs no solution.
    Programs,
    Stress(PathBuf),
    /// A brute force or a format that is half written must not stand in the way of the samples.
    Samples(PathBuf),
}

impl FolderUse {
    /// Only a single program that lies in the current folder is judged by that folder.
    pub fn to_stress(programs: &[PathBuf]) -> Self {
        match programs {
            [only] if lies_here(only) => Self::Stress(only.clone()),
            _ => Self::Nothing,
        }
    }

    pub fn to_sample(program: &Path) -> Self {
        match lies_here(program) {
            true => Self::Samples(program.to_owned()),
            false => Self::Nothing,
        }
    }

    pub fn solution(&self) -> Option<&Path> {
        match self {
            Self::Stress(solution) | Self::Samples(solution) => Some(solution),
            Self::Nothing | Self::Programs => None,
        }
    }
}

/// What was taken by name, or from a statement.
#[derive(Clone, Default)]
pub struct ProblemFolder {
    pub taken: TakenFiles,
    pub samples: Option<Arc<Samples>>,
}

impl ProblemFolder {
    /// Lays the folder and the statement under `config`. A folder that has no inputs, or only
    /// boards, leaves it as it is.
    pub fn adopt(
        config: &mut Config,
        wanted: &FolderUse,
        statement: Option<&Path>,
    ) -> Result<Self> {
        // A description that is whole means what it says, whatever lies beside it.
        // So does one from outside, which a submission's own files must not complete.
        let is_from_here = (config
            .problem
            .files()
            .into_iter()
            .chain(config.cases_dir.as_deref()))
        .all(is_below_here);
        let is_open = is_from_here
            && match wanted {
                FolderUse::Nothing => false,
                FolderUse::Programs => !config.problem.has_programs_or_format(),
                FolderUse::Stress(_) | FolderUse::Samples(_) => !config.problem.can_stress(),
            };
        let solution = wanted.solution().filter(|_| is_open);
        let roles = match is_open {
            true => Roles::find(solution, &config.languages),
            false => Roles::default(),
        };
        let has_generator = !config.problem.generators.is_empty() || roles.has(GENERATOR);
        let makes_inputs =
            config.problem.makes_inputs() || has_generator || roles.has(FileRole::Format);

        let is_named = statement.is_some();
        // Once the user owns the format, a statement that cannot be read does not matter.
        let is_relied_on = is_named || !makes_inputs;
        let read = || {
            let file = statement.map_or_else(
                || roles.file(FileRole::Statement),
                |it| Ok(Some(it.to_owned())),
            )?;
            file.as_deref().map(StatementFile::read).transpose()
        };
        let statement = read().or_else(|error| if is_relied_on { Err(error) } else { Ok(None) })?;
        let relied_on = statement.as_ref().filter(|_| is_relied_on);

        let mut samples = Samples::default();
        if let Some(solution) = solution.filter(|_| config.cases_dir.is_none()) {
            samples = Samples::find(solution, &config.languages)?;
            samples.leave_out_scratch(has_generator);
        }
        if let Some(statement) =
            (statement.as_ref()).filter(|_| samples.is_empty() && config.cases_dir.is_none())
        {
            samples = statement.samples();
        }

        let inputs = match &config.cases_dir {
            Some(folder) if is_open => case_files::list(folder)?.starts(),
            _ => samples.starts(),
        };
        let is_a_problem = is_named
            || config.problem.has_programs_or_format()
            || match (inputs.is_empty(), shark::are_boards(&inputs)) {
                (true, _) => {
                    makes_inputs && !makes_boards_for(solution, &roles)
                        || relied_on.is_some_and(|it| it.is_readable() || roles.has(REFERENCE))
                }
                (false, true) => makes_inputs && roles.has(REFERENCE),
                (false, false) => true,
            };
        if !is_a_problem {
            return Ok(Self::default());
        }

        samples.fill_in(config)?;
        let is_for_samples = matches!(wanted, FolderUse::Samples(_));
        let mut files = take_roles(&roles, &mut config.problem, is_for_samples, is_named)?;
        if let Some(statement) = &statement {
            let problem = &mut config.problem;
            let is_quoted = samples.files() == [statement.path.clone()];
            if let Some(solution) = wanted.solution()
                && (is_named || is_quoted || !is_for_samples)
            {
                statement.require_a_judge(problem, |file| {
                    name_for_role(file, solution, &config.languages)
                })?;
            }
            if is_relied_on && !problem.makes_inputs() {
                // With no brute force, the samples are all that the user can have meant.
                let is_needed = !is_for_samples && (is_named || problem.reference.is_some());
                statement
                    .fill_in_format(problem)
                    .or_else(|error| if is_needed { Err(error) } else { Ok(()) })?;
            }
            if statement.fill_in_terms(config) || is_relied_on || is_quoted {
                files.push((FileRole::Statement, statement.path.clone()));
            }
        }
        Ok(Self {
            taken: TakenFiles {
                files,
                samples: samples.count(),
            },
            samples: (!samples.is_empty()).then(|| Arc::new(samples)),
        })
    }

    /// A stress script that happens to be called `checker.py` would accept every program.
    pub fn vet_checker(&self, results: &[CandidateResult]) -> Result<()> {
        let mut notes = results.iter().flat_map(|result| &result.notes);
        let is_lax = notes.any(|note| *note == ProblemNote::CheckerAcceptsAnything.into());
        let checker =
            (self.taken.files.iter()).find(|(role, _)| *role == FileRole::Program(Role::Checker));
        match checker.filter(|_| is_lax) {
            None => Ok(()),
            Some((_, file)) => Err(Error::in_file(
                file,
                "it was taken for the checker, and accepts any output. Mend or rename it, or pass --compare tokens",
            )),
        }
    }

    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let named = self.taken.files.iter().map(|(_, file)| file.clone());
        named.chain(self.samples.iter().flat_map(|it| it.files()))
    }
}

/// With no brute force of the user's, the built-in one is all that could check such inputs.
fn makes_boards_for(solution: Option<&Path>, roles: &Roles) -> bool {
    let maker = [GENERATOR, FileRole::Format]
        .into_iter()
        .find_map(|role| roles.file(role).ok()?);
    let source = |file: Option<&Path>| {
        file.and_then(|it| compiled_text(it).ok())
            .unwrap_or_default()
    };
    !roles.has(REFERENCE)
        && shark::may_make_boards(&source(maker.as_deref()))
        && !shark::is_foreign_source(&source(solution))
}

/// Fills each role that is open, and gives the files that it took.
fn take_roles(
    roles: &Roles,
    problem: &mut ProblemConfig,
    is_for_samples: bool,
    names_a_statement: bool,
) -> Result<Vec<(FileRole, PathBuf)>> {
    let mut taken = Vec::new();
    let mut take = |role, is_open: bool| -> Result<Option<PathBuf>> {
        let judges = matches!(role, FileRole::Program(Role::Checker | Role::Interactor));
        let file = match roles.file(role) {
            Ok(file) => file.filter(|_| is_open),
            Err(error) if is_open && (judges || !is_for_samples) => return Err(error),
            Err(_) => None,
        };
        taken.extend(file.clone().map(|file| (role, file)));
        Ok(file)
    };
    let is_interactive = problem.interactor.is_some() || roles.has(INTERACTOR);
    let names_a_format = problem.input_format.is_some() || names_a_statement;
    let found = ProblemConfig {
        reference: take(REFERENCE, problem.reference.is_none() && !is_interactive)?,
        generators: Vec::from_iter(
            take(GENERATOR, problem.generators.is_empty() && !names_a_format)?.map(Into::into),
        ),
        input_format: take(FileRole::Format, !names_a_format)?.map(FormatSource::File),
        validators: Vec::from_iter(
            take(
                FileRole::Program(Role::Validator),
                problem.validators.is_empty(),
            )?
            .map(Into::into),
        ),
        checker: take(
            FileRole::Program(Role::Checker),
            !problem.says_how_to_judge() && !problem.ignore_case,
        )?
        .map(Into::into),
        interactor: take(INTERACTOR, problem.interactor.is_none())?.map(Into::into),
        ..ProblemConfig::default()
    };
    problem.reference = problem.reference.take().or(found.reference);
    problem.generators.extend(found.generators);
    problem.input_format = problem.input_format.take().or(found.input_format);
    problem.validators.extend(found.validators);
    problem.checker = problem.checker.take().or(found.checker);
    problem.interactor = problem.interactor.take().or(found.interactor);
    Ok(taken)
}
