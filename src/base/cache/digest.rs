//! Digests and sizes: of what an entry depends on, and of what it holds.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

/// Locked while its entry is in use, and touched on each use. It holds the entry's size, and the
/// digest of its files unless it was made empty, to grow in place.
pub const STAMP: &str = ".stamp";

/// What a file or a folder takes on most disks, at the least.
pub const BLOCK: u64 = 4096;

/// A digest of everything that an entry depends on.
#[derive(Clone)]
pub struct Key(blake3::Hasher);

impl Key {
    /// Change `kind` when the layout of its entries changes.
    pub fn new(kind: &str) -> Self {
        Self(blake3::Hasher::new()).with(kind)
    }

    pub fn with(mut self, part: impl AsRef<[u8]>) -> Self {
        self.0
            .update(&(part.as_ref().len() as u64).to_le_bytes())
            .update(part.as_ref());
        self
    }

    pub fn with_os(self, part: impl AsRef<OsStr>) -> Self {
        self.with(part.as_ref().as_encoded_bytes())
    }

    /// The path, and for a file its length and the time of its last change.
    pub fn with_stamp(self, path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        let file = path.metadata().ok().filter(fs::Metadata::is_file);
        let stamp = file.map(|file| (file.len(), file.modified().ok()));
        self.with_os(path).with(format!("{stamp:?}"))
    }

    pub fn hex(&self) -> String {
        self.0.finalize().to_hex()[..32].to_owned()
    }
}

/// In whole blocks.
pub fn size_of(entry: &Path) -> u64 {
    let all = WalkDir::new(entry).into_iter().flatten();
    let lengths = all.filter_map(|each| Some(each.metadata().ok()?.len()));
    lengths
        .map(|length| length.div_ceil(BLOCK).max(1) * BLOCK)
        .sum()
}

fn contents_of(entry: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> = files_below(entry)
        .filter(|file| !file.ends_with(STAMP))
        .collect();
    files.sort();
    files
}

/// Empty for an entry without files.
pub fn digest_of(entry: &Path) -> String {
    let mut key = None;
    for file in contents_of(entry) {
        let key = key.get_or_insert_with(|| Key::new("contents"));
        *key = key
            .clone()
            .with_os(file.strip_prefix(entry).unwrap_or(&file));
        let _ = File::open(&file).and_then(|file| key.0.update_reader(file).map(drop));
    }
    key.map(|key| key.hex()).unwrap_or_default()
}

/// The regular files below a folder, following no link.
pub fn files_below(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = WalkDir::new(folder).min_depth(1).into_iter().flatten();
    entries
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| entry.into_path())
}
