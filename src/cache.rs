//! Folders kept between runs by a digest of what made them: builds, and a reference's answers.
//!
//! Any number of judges can share it. An entry is made under another name and renamed into place,
//! so it is whole or absent. Whoever uses one holds a shared lock on it, and eviction takes only
//! what it can lock alone.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use etcetera::BaseStrategy;
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::error::{Context, Result};
use crate::units::Bytes;

/// The least recently used entries go when all together are larger.
const CAPACITY: Bytes = Bytes::mib(1024);
/// Locked while its entry is in use, touched on each use, and holding the entry's size.
const STAMP: &str = ".stamp";
const DRAFT_PREFIX: &str = "draft-";

pub struct Cache {
    root: PathBuf,
    capacity: Bytes,
    /// Stands in, for this run only, where the user's cache cannot be written.
    _temporary: Option<TempDir>,
}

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

/// Safe from eviction for as long as it is held.
#[derive(Debug)]
pub struct Entry {
    path: PathBuf,
    _lock: File,
}

impl Entry {
    pub fn path(&self) -> &Path {
        &self.path
    }
}

/// An entry in the making. Dropped, it leaves nothing.
pub struct Draft {
    folder: TempDir,
    lock: File,
}

impl Draft {
    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

impl Cache {
    pub fn open() -> Result<Self> {
        let base = etcetera::choose_base_strategy().map(|folders| folders.cache_dir());
        let root = base.ok().map(|base| base.join("judge"));
        if let Some(cache) = root.and_then(|root| Self::at(&root, CAPACITY).ok()) {
            return Ok(cache);
        }
        let temporary = tempfile::tempdir().cannot("make a folder for builds")?;
        let cache = Self::at(&temporary.path().join("judge"), CAPACITY)
            .cannot("make a folder for builds")?;
        Ok(Self {
            _temporary: Some(temporary),
            ..cache
        })
    }

    fn at(root: &Path, capacity: Bytes) -> io::Result<Self> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(root)?;
        tempfile::tempfile_in(root)?;
        Ok(Self {
            root: dunce::canonicalize(root)?,
            capacity,
            _temporary: None,
        })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn get(&self, key: &Key) -> Option<Entry> {
        let path = self.root.join(key.hex());
        let names = self.hold_names();
        let lock = File::options()
            .read(true)
            .append(true)
            .open(path.join(STAMP))
            .ok()?;
        // A file system without locks gets no protection from eviction, but still a cache.
        let _ = lock.lock_shared();
        drop(names);
        // An entry that was cleaned by hand, or cut short by a power failure, has the wrong size.
        if recorded_size(&path)? > size_of(&path) {
            drop(lock);
            self.evict(&path);
            return None;
        }
        let _ = lock.set_modified(SystemTime::now());
        Some(Entry { path, _lock: lock })
    }

    pub fn draft(&self) -> Result<Draft> {
        let make = || {
            let folder = tempfile::Builder::new()
                .prefix(DRAFT_PREFIX)
                .tempdir_in(&self.root)?;
            let lock = File::create(folder.path().join(STAMP))?;
            let _ = lock.lock_shared();
            Ok::<_, io::Error>(Draft { folder, lock })
        };
        make().cannot(self.writing())
    }

    fn writing(&self) -> String {
        format!("write to the cache in {}", self.root.display())
    }

    /// If another judge got there first, its entry is as good, and is the one returned.
    pub fn commit(&self, key: &Key, draft: Draft) -> Result<Entry> {
        let Draft { folder, mut lock } = draft;
        io::Write::write_all(&mut lock, size_of(folder.path()).to_string().as_bytes())
            .cannot(self.writing())?;
        let mut path = self.root.join(key.hex());
        let publish = |path: &Path| {
            let _names = self.hold_names();
            fs::rename(folder.path(), path)
        };
        if publish(&path).is_err() {
            if let Some(entry) = self.get(key) {
                return Ok(entry);
            }
            // What is in the way is broken. If it cannot go, the draft serves under its own name.
            self.evict(&path);
            if publish(&path).is_err() {
                folder.path().clone_into(&mut path);
            }
        }
        let _ = folder.keep();
        self.trim();
        Ok(Entry { path, _lock: lock })
    }

    /// The entry for `key`, made by `fill` if it is absent.
    pub fn get_or_make(
        &self,
        key: &Key,
        fill: impl FnOnce(&Path) -> io::Result<()>,
    ) -> Result<Entry> {
        if let Some(entry) = self.get(key) {
            return Ok(entry);
        }
        let draft = self.draft()?;
        fill(draft.path()).cannot(self.writing())?;
        self.commit(key, draft)
    }

    fn trim(&self) {
        let mut entries: Vec<(SystemTime, u64, PathBuf)> = Vec::new();
        for path in fs::read_dir(&self.root)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
        {
            let stamp = path.join(STAMP).metadata().or_else(|_| path.metadata());
            let Ok(used) = stamp.and_then(|stamp| stamp.modified()) else {
                continue;
            };
            match recorded_size(&path) {
                // An entry that was empty when made, as one for answers is, grows in place.
                Some(0) => entries.push((used, size_of(&path), path)),
                Some(size) => entries.push((used, size, path)),
                // The draft of a judge that was killed.
                None if used
                    .elapsed()
                    .is_ok_and(|age| age > Duration::from_secs(60)) =>
                {
                    self.evict(&path);
                }
                None => {}
            }
        }
        entries.sort();
        let mut total: u64 = entries.iter().map(|(_, size, _)| size).sum();
        for (_, size, path) in entries {
            if total > self.capacity.0 && self.evict(&path) {
                total -= size;
            }
        }
    }

    /// While this is held no entry comes or goes, so the one locked is still the one of that name.
    fn hold_names(&self) -> Option<File> {
        File::open(&self.root)
            .ok()
            .filter(|root| root.lock().is_ok())
    }

    fn evict(&self, path: &Path) -> bool {
        let _names = self.hold_names();
        let lock = File::options().append(true).open(path.join(STAMP));
        if lock
            .as_ref()
            .is_ok_and(|lock| matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)))
        {
            return false;
        }
        // Moved aside first, so that nobody finds half of it.
        let bin = tempfile::Builder::new()
            .prefix(DRAFT_PREFIX)
            .tempdir_in(&self.root);
        bin.is_ok_and(|bin| fs::rename(path, bin.path().join("evicted")).is_ok())
    }
}

fn recorded_size(entry: &Path) -> Option<u64> {
    fs::read_to_string(entry.join(STAMP)).ok()?.parse().ok()
}

fn size_of(entry: &Path) -> u64 {
    let files = files_below(entry).filter(|file| !file.ends_with(STAMP));
    files
        .filter_map(|file| file.metadata().ok())
        .map(|file| file.len())
        .sum()
}

/// The regular files below a folder, following no link.
pub fn files_below(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = WalkDir::new(folder).min_depth(1).into_iter().flatten();
    entries
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| entry.into_path())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn put(cache: &Cache, name: &str) -> Entry {
        cache
            .get_or_make(&Key::new(name), |folder| {
                fs::write(folder.join("data"), [0; 100])
            })
            .unwrap()
    }

    #[test]
    fn the_oldest_entry_that_is_not_in_use_is_evicted() {
        let root = tempfile::tempdir().unwrap();
        let cache = Cache::at(root.path(), Bytes(350)).unwrap();
        let held = put(&cache, "held");
        for (age, name) in [(300, "held"), (200, "old"), (100, "recent")] {
            put(&cache, name)
                ._lock
                .set_modified(SystemTime::now() - Duration::from_secs(age))
                .unwrap();
        }
        put(&cache, "new");
        let kept =
            ["held", "old", "recent", "new"].map(|name| cache.get(&Key::new(name)).is_some());
        assert_eq!(kept, [true, false, true, true]);
        drop(held);
    }

    #[test]
    fn a_damaged_entry_is_made_again() {
        let root = tempfile::tempdir().unwrap();
        let cache = Cache::at(root.path(), CAPACITY).unwrap();
        for lost in ["data", STAMP] {
            let path = put(&cache, "entry").path().to_owned();
            fs::remove_file(path.join(lost)).unwrap();
            assert_eq!(
                fs::read(put(&cache, "entry").path().join("data"))
                    .unwrap()
                    .len(),
                100
            );
        }
    }

    #[test]
    fn racing_makers_all_get_a_whole_entry() {
        let root = tempfile::tempdir().unwrap();
        let cache = Cache::at(root.path(), Bytes(150)).unwrap();
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| {
                    for round in 0..30 {
                        let entry = put(&cache, &(round % 3).to_string());
                        assert_eq!(fs::read(entry.path().join("data")).unwrap().len(), 100);
                    }
                });
            }
        });
    }
}
