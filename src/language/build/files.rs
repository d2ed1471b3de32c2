//! Questions about the files of programs and tools.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use object::FileKind;

use crate::base::error::{Error, Result};
use crate::base::text;

/// Enough for an executable's headers, or for a `#!` line.
pub const HEAD: u64 = 4096;

pub fn canonical(path: &Path) -> Result<PathBuf> {
    dunce::canonicalize(path).map_err(|error| Error::in_file(path, text::describe(&error)))
}

pub fn extension_of(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

/// Whether the system could start a file that begins so.
pub fn is_runnable(head: &[u8]) -> bool {
    use FileKind::*;
    head.starts_with(b"#!")
        || matches!(
            FileKind::parse(head),
            Ok(Elf32 | Elf64 | MachO64 | MachOFat32 | Pe32 | Pe64)
        )
}

pub fn is_executable(path: &Path) -> bool {
    path.is_absolute() && which::which(path).is_ok()
}

pub fn make_executable(_path: &Path) -> std::io::Result<()> {
    #[cfg(unix)]
    fs::set_permissions(_path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    Ok(())
}

pub fn first_bytes(path: &Path, count: u64) -> std::io::Result<Vec<u8>> {
    let mut start = Vec::new();
    fs::File::open(path)?.take(count).read_to_end(&mut start)?;
    Ok(start)
}

pub fn is_script(path: &Path) -> bool {
    first_bytes(path, 2).is_ok_and(|start| start == b"#!")
}
