//! Who said what in a conversation, kept in bounded memory.

use std::collections::VecDeque;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Candidate,
    Interactor,
}

const MOST_LINES: usize = 200;
const LONGEST_LINE: usize = 200;

/// The end of a conversation, in the order in which the judge passed it on.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Transcript {
    /// Without their line ends. A long one is cut, and ends in `…`.
    pub lines: Vec<(Side, String)>,
    /// How many lines came before these.
    pub omitted: u64,
}

#[derive(Default)]
pub struct TranscriptLog {
    /// A line is kept up to one byte past the longest, which shows that it was cut.
    lines: VecDeque<(Side, Vec<u8>)>,
    last_line_is_open: bool,
    omitted: u64,
    pub bytes: u64,
}

impl TranscriptLog {
    pub fn push(&mut self, side: Side, bytes: &[u8]) {
        self.bytes += bytes.len() as u64;
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let is_same_side = self.lines.back().is_some_and(|line| line.0 == side);
            if !(self.last_line_is_open && is_same_side) {
                if self.lines.len() == MOST_LINES {
                    self.lines.pop_front();
                    self.omitted += 1;
                }
                self.lines.push_back((side, Vec::new()));
            }
            let text = piece.strip_suffix(b"\n");
            self.last_line_is_open = text.is_none();
            if let Some((_, line)) = self.lines.back_mut() {
                let room = LONGEST_LINE + 1 - line.len();
                line.extend(text.unwrap_or(piece).iter().take(room));
            }
        }
    }

    pub fn transcript(&self) -> Transcript {
        let lines = self.lines.iter().map(|(side, line)| {
            let text = String::from_utf8_lossy(line.strip_suffix(b"\r").unwrap_or(line));
            let mut text = text.into_owned();
            if line.len() > LONGEST_LINE {
                text.pop();
                text.push('…');
            }
            (*side, text)
        });
        Transcript {
            lines: lines.collect(),
            omitted: self.omitted,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Side::{Candidate, Interactor};
    use super::*;

    #[test]
    fn pieces_make_lines_and_the_end_is_kept() {
        let mut recorder = TranscriptLog::default();
        recorder.push(Interactor, "early\n".repeat(MOST_LINES).as_bytes());
        recorder.push(Candidate, b"? ");
        recorder.push(Candidate, b"5\r\nunfinished");
        recorder.push(Interactor, "가".repeat(1000).as_bytes());

        let Transcript { lines, omitted } = recorder.transcript();
        assert_eq!((lines.len(), omitted), (MOST_LINES, 3));
        assert_eq!(
            lines[MOST_LINES - 3..],
            [
                (Candidate, "? 5".to_owned()),
                (Candidate, "unfinished".to_owned()),
                (Interactor, "가".repeat(66) + "…")
            ]
        );
    }
}
