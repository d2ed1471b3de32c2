//! Random draws that favour what breaks programs: bounds, ties and narrow ranges.

use rand::Rng;

use crate::base::random::Random;
use crate::input::chance::{below, one_in};
use crate::input::fuel::{Fuel, Halt};
use crate::input::primes::Factors;

/// In a range narrower than this, random draws find primes without help.
const WIDE: u64 = 500_000;

/// A range that is not empty.
#[derive(Debug, Clone, Copy)]
pub struct Window {
    pub low: i64,
    pub high: i64,
}

impl Window {
    /// The part within `reach` of `centre`, which must lie in the window.
    fn around(self, centre: i64, reach: u64) -> Self {
        Self {
            low: self.low.max(centre.saturating_sub_unsigned(reach)),
            high: self.high.min(centre.saturating_add_unsigned(reach)),
        }
    }

    /// The part within `reach` of the value nearest to zero.
    pub fn plainest(self, reach: u64) -> Self {
        self.around(0.clamp(self.low, self.high), reach)
    }

    /// The value that lies `fraction / 2^64` of the way up.
    fn at(self, fraction: u64) -> i64 {
        let count = u128::from(self.high.abs_diff(self.low)) + 1;
        self.low
            .wrapping_add(((u128::from(fraction) * count) >> 64) as i64)
    }

    /// The positions of a list that is not empty.
    pub fn over<T>(items: &[T]) -> Self {
        Self {
            low: 0,
            high: items.len() as i64 - 1,
        }
    }

    /// Binary search for the highest value that `holds`. The lowest value must hold.
    pub fn last_where(mut self, mut holds: impl FnMut(i64) -> bool) -> i64 {
        if holds(self.high) {
            return self.high;
        }
        while self.low < self.high {
            let half = self.high.abs_diff(self.low).div_ceil(2);
            let middle = self.low.wrapping_add_unsigned(half);
            if holds(middle) {
                self.low = middle;
            } else {
                self.high = middle - 1;
            }
        }
        self.low
    }

    pub fn any(self, random: &mut Random) -> i64 {
        self.at(random.next_u64())
    }

    /// Mostly at or near the top, so that a level is tested at its size.
    pub fn size(self, random: &mut Random) -> i64 {
        match below(random, 10) {
            0..=2 => self.high,
            3..=5 => self
                .around(self.high, self.high.abs_diff(self.low) / 4)
                .any(random),
            6..=8 => self.any(random),
            _ => self.around(self.low, 1).any(random),
        }
    }
}

/// How the values of one array, or of one field over many lines, are spread.
#[derive(Debug, Clone, Copy)]
pub enum Bias {
    Uniform,
    /// Every number of digits is about as likely.
    AnyScale,
    NearZero(u64),
    NearTop(u64),
    NearBottom(u64),
    Bounds,
    /// Drawn from the first `count` of these fractions of the range.
    Few {
        fractions: [u64; 3],
        count: usize,
    },
    /// Each value gets a random bias of its own.
    Mixed,
    /// From the least to the largest, in even steps.
    Ascending,
    Descending,
    /// From the least, in steps of one.
    Consecutive,
    /// The least value in the first half, and the largest in the second.
    Halves,
    Alternating {
        largest_first: bool,
    },
    /// The least value everywhere, except that the last is the largest.
    LastLargest,
    /// The top of a narrow range, and in a wide one the highest number with such factors.
    Factors(Factors),
}

/// Which of how many values is being drawn.
#[derive(Debug, Clone, Copy)]
pub struct DrawIndex {
    pub done: usize,
    pub count: usize,
}

impl DrawIndex {
    pub const ONLY: Self = Self { done: 0, count: 1 };
}

impl Bias {
    pub fn any(random: &mut Random) -> Self {
        let narrow = [0, 1, 3, 10][below(random, 4)];
        match below(random, 16) {
            0..=3 => Self::Uniform,
            4 => Self::AnyScale,
            5..=7 => Self::NearZero([1, 2, 5, 20][below(random, 4)]),
            8..=9 => Self::NearTop(narrow),
            10 => Self::NearBottom(narrow),
            11 => Self::Bounds,
            12..=13 => Self::Few {
                fractions: [(); 3].map(|()| random.next_u64()),
                count: 1 + below(random, 3),
            },
            _ => Self::Mixed,
        }
    }

    pub fn draw(
        self,
        random: &mut Random,
        window: Window,
        DrawIndex { done, count }: DrawIndex,
    ) -> i64 {
        let end = |is_high: bool| if is_high { window.high } else { window.low };
        let step = |steps: usize| match count {
            0 | 1 => window.high,
            _ => window.at((u128::from(u64::MAX) * steps as u128 / (count as u128 - 1)) as u64),
        };
        match self {
            Self::Uniform => window.any(random),
            Self::AnyScale => {
                let bits = u64::BITS - window.high.abs_diff(window.low).leading_zeros();
                let reach = 1 << below(random, bits as usize);
                window.plainest(reach).any(random)
            }
            Self::NearZero(reach) => window.plainest(reach).any(random),
            Self::NearTop(reach) => window.around(window.high, reach).any(random),
            Self::NearBottom(reach) => window.around(window.low, reach).any(random),
            Self::Bounds => [window.low, window.high][below(random, 2)],
            Self::Few { fractions, count } => window.at(fractions[below(random, count)]),
            Self::Mixed => Self::any(random).draw(random, window, DrawIndex::ONLY),
            Self::Ascending => step(done),
            Self::Descending => step(count - 1 - done),
            Self::Consecutive => window.low.saturating_add(done as i64).min(window.high),
            Self::Halves => end(done >= count / 2),
            Self::Alternating { largest_first } => end((done % 2 == 0) == largest_first),
            Self::LastLargest => end(done + 1 == count),
            Self::Factors(_) if window.high.abs_diff(window.low) < WIDE => window.high,
            Self::Factors(factors) => (factors.up_to(window.high))
                .filter(|&number| number >= window.low)
                .unwrap_or(window.high),
        }
    }
}

/// Which letters the strings of one input use. They share it so that one can occur in another.
#[derive(Debug, Clone, Copy)]
pub struct Palette {
    skipped: usize,
    count: usize,
}

impl Palette {
    pub const WHOLE: Self = Self {
        skipped: 0,
        count: usize::MAX,
    };

    pub fn any(random: &mut Random) -> Self {
        Self {
            skipped: if one_in(random, 2) {
                0
            } else {
                below(random, 128)
            },
            count: [1, 2, 2, 3, usize::MAX, usize::MAX, usize::MAX, usize::MAX][below(random, 8)],
        }
    }
}

/// Letters that are uniform, mostly one, periodic or a palindrome.
pub fn text(
    random: &mut Random,
    palette: Palette,
    alphabet: &[u8],
    length: usize,
    fuel: &Fuel,
) -> Result<Vec<u8>, Halt> {
    let mut letters = alphabet.to_vec();
    letters.rotate_left(palette.skipped % alphabet.len());
    letters.truncate(palette.count);
    let rarity = [1, 1, 2, 5][below(random, 4)];
    let mut letter = |()| match one_in(random, rarity) {
        true => letters[below(random, letters.len())],
        false => letters[0],
    };
    let drawn = (0..length).map(|_| fuel.check().map(&mut letter));
    let mut text = drawn.collect::<Result<Vec<u8>, Halt>>()?;
    match below(random, 8) {
        0 => {
            let period = 2 + below(random, 3);
            (period..length).for_each(|index| text[index] = text[index - period]);
        }
        1 => (0..length / 2).for_each(|index| text[length - 1 - index] = text[index]),
        _ => {}
    }
    Ok(text)
}
