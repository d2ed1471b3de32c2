//! A zip, as sites hand out cases and packages, unpacked into the cache.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::cache::{Cache, Entry, Key};
use super::error::{Error, Result};
use super::text;
use super::units::Bytes;

const LARGEST_UNPACKED: Bytes = Bytes::mib(1024);
const MOST_FILES: usize = 20_000;
/// What macOS adds to an archive.
const MAC_FOLDER: &str = "__MACOSX";

/// Its files last as long as it does.
#[derive(Debug)]
pub struct Unpacked {
    pub zip: PathBuf,
    pub folder: PathBuf,
    _entry: Entry,
}

impl Unpacked {
    /// None for anything but a file named `*.zip`.
    pub fn of(zip: &Path) -> Result<Option<Self>> {
        if !(zip.is_file()
            && zip
                .extension()
                .is_some_and(|it| it.eq_ignore_ascii_case("zip")))
        {
            return Ok(None);
        }
        let blame = |error: io::Error| Error::in_file(zip, text::describe(&error));
        let mut archive =
            ZipArchive::new(File::open(zip).map_err(blame)?).map_err(|it| blame(it.into()))?;
        let (cache, name) = (
            Cache::open()?,
            Path::new(zip.file_stem().unwrap_or_default()),
        );
        // Its name stays, since a package without one is called after its folder.
        let name = name.file_name().map_or(Path::new("zip"), Path::new);
        let mut content = blake3::Hasher::new();
        let key = vet(&mut archive)
            .and_then(|()| content.update_reader(File::open(zip)?))
            .map_err(blame)?;
        let key = Key::new("zip")
            .with(key.finalize().as_bytes())
            .with(name.as_os_str().as_encoded_bytes());
        let entry = match cache.get(&key) {
            Some(entry) => entry,
            None => {
                let draft = cache.draft()?;
                extract(&mut archive, &draft.path().join(name)).map_err(blame)?;
                cache.commit(&key, draft)?
            }
        };
        let mut folder = entry.path().join(name);
        while let Some(only) = only_folder_in(&folder) {
            folder = only;
        }
        Ok(Some(Self {
            zip: zip.to_owned(),
            folder,
            _entry: entry,
        }))
    }
}

/// Goes by the sizes that the archive declares, to which `extract` then holds it.
fn vet(archive: &mut ZipArchive<File>) -> io::Result<()> {
    if archive.len() > MOST_FILES {
        return Err(io::Error::other(format!(
            "it has more than {MOST_FILES} files"
        )));
    }
    let mut size = 0_u64;
    for index in 0..archive.len() {
        let file = archive.by_index_raw(index)?;
        let name = file.name()?.replace('\\', "/");
        if file.enclosed_name().is_none()
            || name.starts_with('/')
            || name.split('/').any(|it| it == "..")
        {
            return Err(io::Error::other(format!(
                "`{name}` would lie outside its folder"
            )));
        }
        if file.is_symlink() {
            return Err(io::Error::other(format!(
                "`{name}` is a link: unpack the zip, and name the folder"
            )));
        }
        size = size.saturating_add(file.size());
    }
    match size <= LARGEST_UNPACKED.0 {
        true => Ok(()),
        false => Err(io::Error::other(format!(
            "it unpacks to more than {LARGEST_UNPACKED}"
        ))),
    }
}

fn extract(archive: &mut ZipArchive<File>, folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    for index in 0..archive.len() {
        let mut file = archive.by_index(index)?;
        let Some(name) = file
            .enclosed_name()
            .filter(|it| !file.is_dir() && !it.starts_with(MAC_FOLDER))
        else {
            continue;
        };
        let (path, size) = (folder.join(&name), file.size());
        fs::create_dir_all(path.with_file_name(""))?;
        let mut copy = File::create(&path)?;
        // One byte more, so that the reader comes to the end and checks its CRC.
        if io::copy(&mut file.by_ref().take(size + 1), &mut copy)? != size {
            return Err(io::Error::other(format!(
                "`{}` is not of the size that it declares",
                name.display()
            )));
        }
        #[cfg(unix)]
        if file.unix_mode().is_some_and(|mode| mode & 0o100 != 0) {
            copy.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
        }
    }
    Ok(())
}

fn only_folder_in(folder: &Path) -> Option<PathBuf> {
    let mut entries = fs::read_dir(folder)
        .ok()?
        .flatten()
        .map(|entry| entry.path());
    entries
        .next()
        .filter(|only| only.is_dir() && entries.next().is_none())
}
