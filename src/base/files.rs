//! Writing files whole or not at all.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};

use tempfile::NamedTempFile;

use crate::base::error::{Error, Result};
use crate::base::text;

const SIGNATURE_WITHIN: u64 = 512;

/// Replaces `path` in one step. A symbolic link there is replaced, not followed.
pub fn write_whole(path: &Path, content: &str) -> io::Result<()> {
    let mut draft = draft_beside(path)?;
    draft.write_all(content.as_bytes())?;
    draft
        .persist(path)
        .map(drop)
        .map_err(|failure| failure.error)
}

/// Whether it is a file of the current folder itself, however its path is spelled.
pub fn lies_here(file: &Path) -> bool {
    let home = dunce::canonicalize(Path::new(".").join(file).with_file_name("."));
    file.is_file() && home.is_ok_and(|home| dunce::canonicalize(".").is_ok_and(|it| it == home))
}

/// Whether it is in or below the current folder.
pub fn is_below_here(path: &Path) -> bool {
    let [path, here] = [path, Path::new(".")].map(|it| dunce::canonicalize(it).ok());
    path.zip(here)
        .is_some_and(|(path, here)| path.starts_with(here))
}

/// Whether a program can be given a file of this name in its own folder.
pub fn is_local_name(name: &Path) -> bool {
    let bytes = name.as_os_str().as_encoded_bytes();
    name.file_name().is_some()
        && bytes.len() < 200
        && !bytes.contains(&0)
        && name
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

/// A path that cannot pass for a flag.
pub fn as_argument(path: &Path) -> String {
    let text = path.display().to_string();
    if text.starts_with('-') {
        format!("./{text}")
    } else {
        text
    }
}

fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    // tempfile would name its own draft in the error, which means nothing to the user.
    builder
        .prefix(".judge-")
        .tempfile_in(path.with_file_name("."))
        .map_err(|error| error.kind().into())
}

/// A kind of file that the judge writes, and how to know an earlier one.
#[derive(Debug, Clone, Copy)]
pub struct OutputKind {
    pub name: &'static str,
    /// Text that every release has put near the start of such a file.
    pub signature: &'static str,
}

/// A file that the user asked for. It is tried before the long run, and written after it.
pub struct OutputFile(PathBuf, OutputKind);

impl OutputFile {
    pub fn reserve(path: &Path, kind: OutputKind) -> Result<Self> {
        let file = Self(path.to_owned(), kind);
        let attempt = || {
            if path.is_dir() {
                return Err(io::ErrorKind::IsADirectory.into());
            } else if !file.is_stream() {
                file.check_replaceable()?;
                fs::create_dir_all(path.with_file_name(""))?;
                draft_beside(path)?;
            }
            Ok(())
        };
        attempt().map_err(|error| file.failure(&error))?;
        Ok(file)
    }

    /// Only an empty file, or an earlier output of the same kind, may be replaced.
    fn check_replaceable(&self) -> io::Result<()> {
        let mut start = Vec::new();
        match fs::File::open(&self.0) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            file => file?.take(SIGNATURE_WITHIN).read_to_end(&mut start)?,
        };
        let (start, OutputKind { name, signature }) = (text::decode(&start), self.1);
        if start.is_empty() || start.trim_start().starts_with('<') && start.contains(signature) {
            return Ok(());
        }
        Err(io::Error::other(format!(
            "it exists, and is not an earlier {name} of judge. Choose another name, or remove it"
        )))
    }

    pub fn write(&self, content: &str) -> Result<()> {
        let written = if self.is_stream() {
            fs::File::options()
                .append(true)
                .open(&self.0)
                .and_then(|mut stream| stream.write_all(content.as_bytes()))
        } else {
            (self.check_replaceable()).and_then(|()| write_whole(&self.0, content))
        };
        written.map_err(|error| self.failure(&error))
    }

    /// Such as `/dev/stdout` or a pipe, which must be written to and never replaced.
    fn is_stream(&self) -> bool {
        self.0.parent() == Some(Path::new("/dev"))
            || self.0.metadata().is_ok_and(|file| !file.is_file())
    }

    fn failure(&self, error: &io::Error) -> Error {
        Error::in_file(
            &self.0,
            format!("cannot be written: {}", text::describe(error)),
        )
    }
}
