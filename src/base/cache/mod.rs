//! Folders kept between runs by a digest of what made them: builds, and a reference's answers.
//!
//! Any number of judges can share it. An entry is made under another name and renamed into place,
//! so it is whole or absent. Whoever uses one holds a shared lock on it, and eviction takes only
//! what it can lock alone. No file in a folder is open while it is renamed, which Windows forbids.

mod digest;

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use etcetera::BaseStrategy;
use tempfile::TempDir;

use crate::base::error::{Context, Result};
use crate::base::units::Bytes;
pub use digest::{Key, files_below};
use digest::{STAMP, digest_of, size_of};

/// The least recently used entries go when all together are larger.
const CAPACITY: Bytes = Bytes::mib(1024);
/// Holds the size of all entries, so that adding one need not look at the others. While it is
/// locked no entry comes or goes.
const LEDGER: &str = ".size";
const DRAFTS: &str = "drafts";

pub struct Cache {
    root: PathBuf,
    capacity: Bytes,
    /// Holds the cache for this run only, if the user's cache folder cannot be written.
    _temporary: Option<TempDir>,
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
    // First, so that it is closed before the folder is removed.
    lock: File,
    folder: TempDir,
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
        make_folder(root)?;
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

    /// Does not check the digest, so [`Self::get`] may still find the entry damaged.
    pub fn contains(&self, key: &Key) -> bool {
        self.root.join(key.hex()).join(STAMP).exists()
    }

    pub fn get(&self, key: &Key) -> Option<Entry> {
        let path = self.root.join(key.hex());
        let ledger = self.ledger();
        let (recorded, digest) = read_stamp(&path)?;
        let size = if digest.is_empty() {
            size_of(&path)
        } else {
            recorded
        };
        // Before it is locked: Windows lets nobody write to a locked file.
        let has_grown = size > recorded && fs::write(path.join(STAMP), size.to_string()).is_ok();
        let lock = lock_shared(&path).ok()?;
        if has_grown {
            self.account(ledger.as_ref(), size - recorded);
        }
        drop(ledger);
        // It may have been cleaned by hand, or left full of zeros by a power failure.
        if !digest.is_empty() && digest != digest_of(&path) {
            return None;
        }
        let _ = lock.set_modified(SystemTime::now());
        Some(Entry { path, _lock: lock })
    }

    pub fn draft(&self) -> Result<Draft> {
        let make = || {
            let folder = self.new_draft_folder()?;
            File::create(folder.path().join(STAMP))?;
            Ok::<_, io::Error>(Draft {
                lock: lock_shared(folder.path())?,
                folder,
            })
        };
        make().cannot(self.writing())
    }

    fn new_draft_folder(&self) -> io::Result<TempDir> {
        make_folder(&self.root.join(DRAFTS))?;
        tempfile::Builder::new()
            .prefix("")
            .tempdir_in(self.root.join(DRAFTS))
    }

    fn writing(&self) -> String {
        format!("write to the cache in {}", self.root.display())
    }

    /// If another judge got there first, its entry is as good, and is the one returned.
    pub fn commit(&self, key: &Key, draft: Draft) -> Result<Entry> {
        let Draft { folder, lock } = draft;
        let (size, digest) = (size_of(folder.path()), digest_of(folder.path()));
        let mut ledger = self.ledger();
        drop(lock);
        fs::write(folder.path().join(STAMP), format!("{size} {digest}")).cannot(self.writing())?;
        let mut path = self.root.join(key.hex());
        if fs::rename(folder.path(), &path).is_err() {
            drop(ledger);
            if let Some(entry) = self.get(key) {
                return Ok(entry);
            }
            // What is in the way is broken. If it cannot go, the draft serves under its own name.
            ledger = self.ledger();
            self.evict(&path);
            if fs::rename(folder.path(), &path).is_err() {
                folder.path().clone_into(&mut path);
            }
        }
        let _ = folder.keep();
        let lock = lock_shared(&path).cannot(self.writing())?;
        self.remove_abandoned_drafts();
        self.account(ledger.as_ref(), size);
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

    /// Opened and locked. A file system without locks gets no protection, but still a cache.
    fn ledger(&self) -> Option<File> {
        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(false);
        let ledger = options.open(self.root.join(LEDGER)).ok()?;
        let _ = ledger.lock();
        Some(ledger)
    }

    fn account(&self, ledger: Option<&File>, added: u64) {
        let Some(mut ledger) = ledger else { return };
        let before = io::read_to_string(ledger)
            .ok()
            .and_then(|text| text.parse::<u64>().ok());
        let total = before.map(|before| before.saturating_add(added));
        let total = total
            .filter(|&total| total <= self.capacity.0)
            .unwrap_or_else(|| self.trim());
        let _ = (ledger.set_len(0).and_then(|()| ledger.rewind()))
            .and_then(|()| write!(ledger, "{total}"));
    }

    /// Makes room for many more entries, so that it is seldom needed. Returns the size left.
    fn trim(&self) -> u64 {
        let mut entries: Vec<(Option<SystemTime>, u64, PathBuf)> = (folders_in(&self.root))
            .filter(|path| !path.ends_with(DRAFTS))
            .map(|path| (last_use(&path), size_of(&path), path))
            .collect();
        entries.sort();
        let mut total: u64 = entries.iter().map(|(_, size, _)| size).sum();
        for (_, size, path) in entries {
            if total > self.capacity.0 / 10 * 9 && self.evict(&path) {
                total -= size;
            }
        }
        total
    }

    /// A judge that was killed leaves its drafts behind.
    fn remove_abandoned_drafts(&self) {
        for draft in folders_in(&self.root.join(DRAFTS)) {
            let age = last_use(&draft).and_then(|used| used.elapsed().ok());
            if age.is_some_and(|age| age > Duration::from_secs(60)) {
                self.evict(&draft);
            }
        }
    }

    /// The ledger must be locked, so that nobody takes the entry meanwhile.
    fn evict(&self, path: &Path) -> bool {
        let lock = File::options().write(true).open(path.join(STAMP));
        if lock.is_ok_and(|lock| matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock))) {
            return false;
        }
        // Moved aside first, so that nobody finds half of it.
        (self.new_draft_folder())
            .is_ok_and(|bin| fs::rename(path, bin.path().join("evicted")).is_ok())
    }
}

/// Takes the folders in which entries were made out of a message, as one with debug information
/// has them. `entry` is any entry of the cache.
pub fn without_drafts(message: &str, entry: &Path) -> String {
    let drafts = entry.with_file_name(DRAFTS).join("");
    let drafts = drafts.to_string_lossy();
    let mut pieces = message.split(&*drafts);
    let first = pieces.next();
    let rest = pieces.map(|piece| {
        piece
            .split_once(['/', '\\'])
            .map_or(piece, |(_, rest)| rest)
    });
    first.into_iter().chain(rest).collect()
}

fn make_folder(path: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

fn lock_shared(entry: &Path) -> io::Result<File> {
    let lock = File::options()
        .read(true)
        .write(true)
        .open(entry.join(STAMP))?;
    let _ = lock.lock_shared();
    Ok(lock)
}

fn read_stamp(entry: &Path) -> Option<(u64, String)> {
    let stamp = fs::read_to_string(entry.join(STAMP)).ok()?;
    let (size, digest) = stamp.split_once(' ').unwrap_or((&stamp, ""));
    Some((size.parse().ok()?, digest.to_owned()))
}

fn last_use(entry: &Path) -> Option<SystemTime> {
    let stamp = entry.join(STAMP).metadata().or_else(|_| entry.metadata());
    stamp.ok()?.modified().ok()
}

fn folders_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .map(|entry| entry.path())
        .filter(|path| path.is_dir())
}

#[cfg(test)]
mod tests {
    use super::digest::BLOCK;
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
        let cache = Cache::at(root.path(), Bytes(3 * BLOCK * 7 / 2)).unwrap();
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
    fn an_entry_of_zeros_is_made_again() {
        let root = tempfile::tempdir().unwrap();
        let cache = Cache::at(root.path(), CAPACITY).unwrap();
        let make = || {
            cache.get_or_make(&Key::new("entry"), |folder| {
                fs::write(folder.join("data"), "ab")
            })
        };
        fs::write(make().unwrap().path().join("data"), [0; 2]).unwrap();
        assert_eq!(
            fs::read(make().unwrap().path().join("data")).unwrap(),
            b"ab"
        );
    }

    #[test]
    fn an_entry_that_grows_in_place_counts_in_blocks() {
        let root = tempfile::tempdir().unwrap();
        let cache = Cache::at(root.path(), CAPACITY).unwrap();
        let total = || fs::read_to_string(root.path().join(LEDGER)).unwrap();
        let grown = cache.get_or_make(&Key::new("grown"), |_| Ok(())).unwrap();
        fs::write(grown.path().join("data"), [1; BLOCK as usize + 1]).unwrap();
        // Adding another looks at no entry but itself.
        put(&cache, "other");
        assert_eq!(total(), (5 * BLOCK).to_string());
        cache.get(&Key::new("grown")).unwrap();
        assert_eq!(total(), (7 * BLOCK).to_string());
    }

    #[test]
    fn racing_makers_all_get_a_whole_entry() {
        let root = tempfile::tempdir().unwrap();
        let cache = Cache::at(root.path(), Bytes(3 * BLOCK * 3 / 2)).unwrap();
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
