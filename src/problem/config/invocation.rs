//! A program of the problem's, with its arguments.

use std::path::{Path, PathBuf};

use crate::base::files::as_argument;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Invocation {
    pub path: PathBuf,
    pub args: Vec<String>,
}

impl From<PathBuf> for Invocation {
    fn from(path: PathBuf) -> Self {
        Self {
            path,
            args: Vec::new(),
        }
    }
}

impl Invocation {
    /// Split as a shell would, unless all of `text` names a file of `folder`.
    pub fn parse(text: &str, folder: &Path) -> Result<Self, String> {
        if folder.join(text).exists() {
            return Ok(folder.join(text).into());
        }
        let words = shlex::split(text).ok_or("the command has a quote that is never closed")?;
        let (program, args) = words.split_first().ok_or("the command is empty")?;
        let path = folder.join(program);
        if let Some(source) = args
            .first()
            .filter(|source| !path.exists() && folder.join(source).is_file())
        {
            return Err(format!(
                "name the source alone, as in `{source}`: the judge builds it and starts it"
            ));
        }
        Ok(Self {
            path,
            args: args.to_vec(),
        })
    }

    /// As a flag would take it.
    pub fn as_typed(&self) -> String {
        let path = as_argument(&self.path);
        if self.args.is_empty() {
            return path;
        }
        shlex::try_join([&path].into_iter().chain(&self.args).map(String::as_str))
            .unwrap_or_default()
    }
}
