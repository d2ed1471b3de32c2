//! What a program wrote, kept in bounded memory.

use super::{Excess, Limits};

#[derive(Debug, Clone, Copy)]
pub enum Stream {
    Stdout,
    Stderr,
}

#[derive(Debug, Default)]
pub struct Capture {
    stdout: Vec<u8>,
    stderr: Vec<u8>,
    stderr_total: u64,
    pub excess: Option<Excess>,
}

impl Capture {
    pub fn push(&mut self, stream: Stream, bytes: &[u8], limits: &Limits) {
        match stream {
            Stream::Stdout if (self.stdout.len() + bytes.len()) as u64 > limits.stdout.0 => {
                let room = limits.stdout.0 as usize - self.stdout.len();
                self.stdout.extend_from_slice(&bytes[..room]);
                self.excess.get_or_insert(Excess::Stdout);
            }
            Stream::Stdout => self.stdout.extend_from_slice(bytes),
            Stream::Stderr => {
                self.stderr_total += bytes.len() as u64;
                self.stderr.extend_from_slice(bytes);
                let end = limits.kept_stderr.0 as usize / 2;
                if self.stderr.len() > 2 * end {
                    self.stderr.drain(end..self.stderr.len() - end);
                }
                if self.stderr_total > limits.stderr.0 {
                    self.excess.get_or_insert(Excess::Stderr);
                }
            }
        }
        if limits.counts_all_output
            && self.stdout.len() as u64 + self.stderr_total > limits.stdout.0
        {
            self.excess.get_or_insert(Excess::Stderr);
        }
    }

    /// Standard output, and standard error as text.
    pub fn finish(mut self) -> (Vec<u8>, String) {
        if self.stderr_total > self.stderr.len() as u64 {
            let middle = self.stderr.len() / 2;
            self.stderr.splice(middle..middle, *b"\n[...]\n");
        }
        (
            self.stdout,
            String::from_utf8_lossy(&self.stderr).into_owned(),
        )
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::base::units::Bytes;

    fn limits() -> Limits {
        Limits::new(Duration::from_secs(1), Bytes::mib(1), Bytes(4))
    }

    #[test]
    fn output_of_exactly_the_limit_is_allowed() {
        let mut capture = Capture::default();
        capture.push(Stream::Stdout, b"1234", &limits());
        assert_eq!(capture.excess, None);
        capture.push(Stream::Stdout, b"5", &limits());
        assert_eq!(capture.excess, Some(Excess::Stdout));
        assert_eq!(capture.finish().0, b"1234");
    }

    #[test]
    fn a_long_standard_error_keeps_both_ends() {
        let mut capture = Capture::default();
        for piece in [&b"first"[..], &[b'x'; 300_000], b"last"] {
            capture.push(Stream::Stderr, piece, &limits());
        }
        let stderr = capture.finish().1;
        assert!(
            stderr.starts_with("first") && stderr.contains("[...]") && stderr.ends_with("last")
        );
        assert!(stderr.len() < limits().kept_stderr.0 as usize + 10);
    }
}
