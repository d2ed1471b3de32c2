//! Seeded randomness that is the same on every machine.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

pub type Random = ChaCha8Rng;

/// An independent stream for each purpose, seed and index, so that no draw depends on
/// which other draws were made before it, or on which thread.
pub fn stream(purpose: &str, seed: u64, index: u64) -> Random {
    let mut key = blake3::Hasher::new();
    key.update(&seed.to_le_bytes());
    key.update(&index.to_le_bytes());
    key.update(purpose.as_bytes());
    Random::from_seed(key.finalize().into())
}
