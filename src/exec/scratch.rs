//! The folder that a program works in: private, measured, and emptied after each run.

use std::fs;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::capture::Capture;
use super::limits::MOST_ENTRIES;
use super::{Excess, Limits, Request, Setup};
use crate::base::error::{Context, Result};

pub struct Scratch {
    path: PathBuf,
    /// A build folder belongs to the cache, and keeps its files.
    temporary: bool,
    links: Vec<(PathBuf, PathBuf)>,
    copies: Vec<(PathBuf, PathBuf)>,
    /// What the judge itself put there does not count against the program.
    placed_bytes: u64,
    /// The last request's files, for as long as the folder holds them and nothing else new.
    placed: Option<Vec<PlacedFile>>,
}

struct PlacedFile {
    name: PathBuf,
    length: usize,
    /// None for a folder. Rewriting it is several times faster than making it anew, and follows
    /// no path that a program could have changed.
    file: Option<fs::File>,
}

impl PlacedFile {
    fn rewrite(&mut self, content: &[u8]) -> io::Result<()> {
        let Some(file) = &mut self.file else {
            return Ok(());
        };
        file.rewind()?;
        file.write_all(content)?;
        if content.len() < std::mem::replace(&mut self.length, content.len()) {
            file.set_len(content.len() as u64)?;
        }
        Ok(())
    }
}

impl Scratch {
    pub fn open(setup: &Setup) -> Result<Self> {
        let path = match &setup.build_folder {
            Some(folder) => folder.clone(),
            None => {
                let mut builder = tempfile::Builder::new();
                #[cfg(unix)]
                builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
                builder
                    .prefix("judge-")
                    .tempdir()
                    .cannot("make a scratch folder")?
                    .keep()
            }
        };
        Ok(Self {
            path,
            temporary: setup.build_folder.is_none(),
            links: setup.program.links.clone(),
            copies: setup.program.copies.clone(),
            placed_bytes: 0,
            placed: None,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn furnish(&mut self, request: &Request<'_>) -> Result<()> {
        self.placed_bytes = request
            .files
            .iter()
            .map(|(_, content)| content.len() as u64)
            .sum();
        let names = request.files.iter().map(|(name, _)| *name);
        match &mut self.placed {
            Some(placed) if placed.iter().map(|file| file.name.as_path()).eq(names) => {
                let mut files = placed.iter_mut().zip(request.files);
                return (files.try_for_each(|(file, (_, content))| file.rewrite(content)))
                    .cannot("fill the scratch folder");
            }
            Some(_) => self.reset()?,
            None => {}
        }
        self.placed = Some(self.place(request).cannot("fill the scratch folder")?);
        Ok(())
    }

    fn place(&self, request: &Request<'_>) -> io::Result<Vec<PlacedFile>> {
        for (name, original) in &self.copies {
            let path = self.path.join(name);
            fs::create_dir_all(path.parent().unwrap_or(&self.path))?;
            fs::copy(original, path)?;
        }
        let mut placed = Vec::new();
        for (name, content) in request.files {
            let (path, mut file) = (self.path.join(name), None);
            if name.as_os_str().as_encoded_bytes().ends_with(b"/") {
                fs::create_dir_all(path)?;
            } else {
                if name.components().count() > 1 {
                    fs::create_dir_all(path.parent().unwrap_or(&self.path))?;
                }
                file.insert(fs::File::create(path)?).write_all(content)?;
            }
            placed.push(PlacedFile {
                name: name.to_path_buf(),
                length: content.len(),
                file,
            });
        }
        for (name, target) in &self.links {
            let path = self.path.join(name);
            if path.symlink_metadata().is_ok() {
                continue;
            }
            fs::create_dir_all(path.parent().unwrap_or(&self.path))?;
            #[cfg(unix)]
            std::os::unix::fs::symlink(target, path)?;
            #[cfg(not(unix))]
            fs::copy(target, path)?;
        }
        Ok(placed)
    }

    /// Reads the file that the request asks for, unless it is a link out of the folder.
    pub fn fetch(
        &self,
        request: &Request<'_>,
        capture: &mut Capture,
        limits: &Limits,
    ) -> Option<Vec<u8>> {
        let path = self.path.join(request.fetch?).canonicalize().ok()?;
        if !path.starts_with(self.path.canonicalize().ok()?) || !path.is_file() {
            return None;
        }
        let mut content = Vec::new();
        fs::File::open(path)
            .ok()?
            .take(limits.stdout.0.saturating_add(1))
            .read_to_end(&mut content)
            .ok()?;
        if content.len() as u64 > limits.stdout.0 {
            content.pop();
            capture.excess.get_or_insert(Excess::Stdout);
        }
        Some(content)
    }

    /// The bytes that the program has written. None where it made too many entries to count,
    /// or hid some in a folder that cannot be listed.
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    pub fn written_bytes(&self) -> Option<u64> {
        let vanished = |error: &io::Error| {
            matches!(
                error.kind(),
                io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
            )
        };
        let mut bytes = 0u64;
        for (index, entry) in WalkDir::new(&self.path)
            .min_depth(1)
            .into_iter()
            .enumerate()
        {
            match entry.and_then(|entry| entry.metadata()) {
                _ if index >= MOST_ENTRIES => return None,
                Ok(metadata) if metadata.is_dir() => {}
                Ok(metadata) => bytes = bytes.saturating_add(metadata.len()),
                Err(error) if error.io_error().is_some_and(vanished) => {}
                Err(_) => return None,
            }
        }
        Some(bytes.saturating_sub(self.placed_bytes))
    }

    /// Closes the placed files, which on Windows a program could otherwise not open for itself.
    pub fn release(&mut self) {
        self.placed = None;
    }

    pub fn reset(&mut self) -> Result<()> {
        self.placed = None;
        if self.temporary {
            empty(&self.path).cannot("empty the scratch folder")
        } else {
            Ok(())
        }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        self.placed = None;
        if self.temporary {
            remove(&self.path);
        }
    }
}

pub fn remove(folder: &Path) {
    let _ = empty(folder).and_then(|()| fs::remove_dir(folder));
}

/// Unlike `remove_dir_all`, copes with folders that deny their owner, and with any depth: it
/// lifts each folder's contents to the top rather than descending.
fn empty(root: &Path) -> io::Result<()> {
    let mut lifted = 0u64;
    loop {
        let entries = fs::read_dir(root)?.collect::<io::Result<Vec<_>>>()?;
        if entries.is_empty() {
            return Ok(());
        }
        for entry in entries {
            if !entry.file_type()?.is_dir() {
                fs::remove_file(entry.path())?;
                continue;
            }
            unlock(&entry.path());
            for inner in fs::read_dir(entry.path())? {
                let inner = inner?;
                if inner.file_type()?.is_dir() {
                    unlock(&inner.path());
                }
                let vacant = loop {
                    lifted += 1;
                    let name = root.join(format!("lifted-{lifted}"));
                    if name.symlink_metadata().is_err() {
                        break name;
                    }
                };
                fs::rename(inner.path(), vacant)?;
            }
            fs::remove_dir(entry.path())?;
        }
    }
}

fn unlock(_folder: &Path) {
    #[cfg(unix)]
    let _ = fs::set_permissions(_folder, std::os::unix::fs::PermissionsExt::from_mode(0o700));
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn emptying_follows_no_link_and_opens_locked_folders() {
        let (scratch, outside) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        fs::write(outside.path().join("kept"), "").unwrap();
        let deep = scratch.path().join("lifted-1/b/c");
        fs::create_dir_all(&deep).unwrap();
        std::os::unix::fs::symlink(outside.path(), deep.join("link")).unwrap();
        fs::set_permissions(&deep, std::os::unix::fs::PermissionsExt::from_mode(0o100)).unwrap();

        empty(scratch.path()).unwrap();

        assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 0);
        assert!(outside.path().join("kept").exists());
    }
}
