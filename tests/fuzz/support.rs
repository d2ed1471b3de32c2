//! Runs a property on bytes, and turns bytes into text that a parser will get far into.

use judge::base::random;
use rand::Rng;

const LONGEST_SEEDED: u64 = 48;

/// Checks `property`, a function of bytes, on `runs` seeded inputs, and then hands it to bolero.
///
/// Bolero's own random runs differ each time, so under `cargo test` it only replays its corpus.
/// This is a macro because bolero names a target after the function that calls it.
macro_rules! fuzz {
    ($runs:expr, $property:expr) => {{
        let property = $property;
        $crate::support::seeded($runs).for_each(|bytes| property(&bytes[..]));
        bolero::check!().with_iterations(0).for_each(property);
    }};
}
pub(crate) use fuzz;

pub fn seeded(runs: u64) -> impl Iterator<Item = Vec<u8>> {
    (0..runs).map(|run| {
        let mut random = random::stream("fuzz", 0, run);
        let mut bytes = vec![0; (random.next_u64() % LONGEST_SEEDED) as usize];
        random.fill_bytes(&mut bytes);
        bytes
    })
}

/// Expands `text` by a grammar, with one byte for each choice.
///
/// A rule is a marker character and what may replace it. Once the bytes run out every choice is
/// the first, which must therefore lead to an end.
pub fn expand(
    text: &str,
    rules: &[(char, &[&str])],
    bytes: &mut impl Iterator<Item = u8>,
) -> String {
    let mut expanded = String::new();
    for character in text.chars() {
        match rules.iter().find(|(marker, _)| *marker == character) {
            Some((_, choices)) => {
                let choice = usize::from(bytes.next().unwrap_or(0)) % choices.len();
                expanded += &expand(choices[choice], rules, bytes);
            }
            None => expanded.push(character),
        }
    }
    expanded
}

/// One of the `tokens` for each byte.
pub fn tokens(tokens: &[&str], bytes: &[u8]) -> String {
    bytes
        .iter()
        .map(|&byte| tokens[usize::from(byte) % tokens.len()])
        .collect()
}
