//! Reads a string that is made of pieces with no separator between them.

use std::ops::Range;

use super::messages::{found, quote};
use super::state::{InputReader, ReadResult};
use crate::input::format::syntax::{Field, FieldKind};
use crate::input::outline::Items;

impl InputReader<'_> {
    pub(super) fn joined(&mut self, field: &Field, pieces: &[Field]) -> ReadResult {
        let name = &field.name;
        let missing = || format!("expected `{name}`, but {}", found(None));
        let token = self.token().ok_or_else(missing)?;
        let misfit = || format!("{} is not made of the pieces of `{name}`", quote(token));
        let parts = self.split(token.as_bytes(), pieces)?.ok_or_else(misfit)?;
        let start = self.write(token).start;
        for (piece, part) in pieces.iter().zip(parts) {
            let span = start + part.start..start + part.end;
            self.set(piece.id, span.len() as i64);
            self.record(|recorder, values| match &piece.kind {
                FieldKind::Text(length, alphabet) => {
                    if !span.is_empty() {
                        recorder.letters(piece.id, span.clone(), alphabet);
                    }
                    recorder.run(piece.id, length, Items::of_characters(span), values);
                }
                _ => recorder.word(piece.id, span, piece.words()),
            });
        }
        self.values.note_joined(field.id, token.as_bytes())
    }

    /// Where each piece lies, if the token can be split into them in any way.
    fn split(&self, token: &[u8], pieces: &[Field]) -> ReadResult<Option<Vec<Range<usize>>>> {
        // For each piece and offset: where the piece starts, if it can end there.
        let mut starts = vec![vec![None; token.len() + 1]; pieces.len()];
        for (rank, piece) in pieces.iter().enumerate() {
            self.values.fuel.spend(token.len())?;
            let (earlier, own) = starts.split_at_mut(rank);
            let may_start = |at: usize| earlier.last().map_or(at == 0, |ends| ends[at].is_some());
            let FieldKind::Text(length, alphabet) = &piece.kind else {
                for start in (0..token.len()).filter(|&at| may_start(at)) {
                    let fits = |word: &&String| token[start..].starts_with(word.as_bytes());
                    for word in piece.words().iter().filter(fits) {
                        own[0][start + word.len()] = Some(start);
                    }
                }
                continue;
            };
            let (shortest, longest) = self.values.lengths(length, true)?;
            // The latest start that is far enough back is the likeliest to fit.
            let (mut latest, mut clean_from) = (None, 0);
            for (end, own) in own[0].iter_mut().enumerate() {
                if end > 0 && !alphabet.letters.contains(&token[end - 1]) {
                    clean_from = end;
                }
                latest = end
                    .checked_sub(shortest as usize)
                    .filter(|&at| may_start(at))
                    .or(latest);
                *own = latest.filter(|&at| at >= clean_from && (end - at) as i64 <= longest);
            }
        }
        let (mut parts, mut end) = (Vec::new(), token.len());
        for starts in starts.iter().rev() {
            let Some(start) = starts[end] else {
                return Ok(None);
            };
            parts.insert(0, start..end);
            end = start;
        }
        Ok(Some(parts))
    }
}
