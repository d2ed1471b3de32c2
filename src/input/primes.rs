//! Numbers with few factors, on which a search for divisors takes longest or stops too early.

#[derive(Debug, Clone, Copy)]
pub enum Factors {
    One,
    /// The square of a prime.
    TwoEqual,
    /// Two neighbouring primes.
    TwoClose,
}

impl Factors {
    /// The largest such number up to `most`, or for [`Self::TwoClose`] one near it.
    pub fn up_to(self, most: i64) -> Option<i64> {
        let is_prime = |&number: &i64| primal_check::miller_rabin(number as u64);
        let primes_from = |start: i64| (2..=start).rev().filter(is_prime);
        let mut roots = primes_from(most.checked_isqrt()?);
        match self {
            Self::One => primes_from(most).next(),
            Self::TwoEqual => Some(roots.next()?.pow(2)),
            Self::TwoClose => Some(roots.next()? * roots.next()?),
        }
    }
}
