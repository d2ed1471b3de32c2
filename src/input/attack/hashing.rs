//! Keys that collide in the hash tables of standard libraries, which hash an integer as itself.

use std::collections::HashSet;

/// The bucket counts that a growing table of libstdc++ goes through, in three of its releases.
const BUCKET_COUNTS: [&[i64]; 3] = [
    &[
        541, 1_109, 2_357, 5_087, 10_273, 20_753, 42_043, 85_229, 172_933, 351_061,
    ],
    &[
        409, 823, 1_741, 3_739, 7_517, 15_173, 30_727, 62_233, 126_271, 256_279,
    ],
    &[
        337, 709, 1_493, 3_209, 6_427, 12_983, 26_267, 53_201, 107_897, 218_971,
    ],
];

/// Grows the table to a bucket count, fills one bucket with its multiples, and looks them up.
pub fn libstdcxx<const RELEASE: usize>(count: usize, largest: i64) -> Option<Vec<i64>> {
    let count = count as i64;
    let plans = BUCKET_COUNTS[RELEASE].windows(2).filter_map(|pair| {
        let (smaller, buckets) = (pair[0], pair[1]);
        let multiples = (largest / buckets).min(buckets - 1).min(count);
        let fillers = (smaller + 1 - multiples).max(0);
        let work = multiples * (count - (smaller + 1).max(multiples / 2));
        (work > 0 && multiples >= 100).then_some((work, buckets, multiples, fillers))
    });
    let (_, buckets, multiples, fillers) = plans.max()?;
    let colliding = (1..=multiples).map(|factor| factor * buckets).cycle();
    Some(
        (1..=fillers)
            .chain(colliding)
            .take(count as usize)
            .collect(),
    )
}

/// A dict doubles when it is two thirds full, and probes one slot at a time.
pub fn python_dict(count: usize, largest: i64) -> Option<Vec<i64>> {
    let tables = (10..20).map(|bits| (1 << bits, (1 << bits) / 3, (1 << bits) * 2 / 3));
    python(count, largest, tables, 1)
}

/// A set grows fourfold when it is three fifths full, and probes ten slots in a row.
pub fn python_set(count: usize, largest: i64) -> Option<Vec<i64>> {
    let sizes = [11, 13, 15, 17].map(|bits| 1 << bits).into_iter();
    python(
        count,
        largest,
        sizes.map(|slots| (slots, slots * 3 / 20, slots * 3 / 5)),
        10,
    )
}

/// Fills the slots that the key 1 probes, and then looks that key up again and again.
///
/// Each of the `tables` is its slots, and the fewest and the most keys at which it is in use.
fn python(
    count: usize,
    largest: i64,
    tables: impl Iterator<Item = (usize, usize, usize)>,
    run: usize,
) -> Option<Vec<i64>> {
    let fitting =
        tables.filter(|&(slots, fewest, _)| (slots as i64) < largest && fewest < count / 2);
    let (slots, _, most) = fitting.last()?;
    let wanted = (most - 2 * run).min(count / 2);
    let (mut keys, mut taken, mut slot) = (Vec::new(), HashSet::new(), 1);
    while keys.len() < wanted {
        let probed = slot..if slot + run <= slots {
            slot + run
        } else {
            slot + 1
        };
        let free = probed.filter(|&slot| taken.insert(slot));
        keys.extend(free.map(|slot| (if slot <= 1 { slot + slots } else { slot }) as i64));
        slot = (slot * 5 + 1) % slots;
    }
    keys.resize(count, 1);
    Some(keys)
}

/// A key's upper half is folded into its lower one, so keys with equal halves share a bucket.
pub fn java_hash_map(count: usize, largest: i64) -> Option<Vec<i64>> {
    const EQUAL_HALVES: i64 = 0x1_0001;
    let keys = (largest / EQUAL_HALVES).min(0x7FFF);
    let colliding = (1..=keys).map(|half| half * EQUAL_HALVES);
    (keys >= 100).then(|| colliding.cycle().take(count).collect())
}
