//! Reads a board from text in any layout, or says where and why it is not one.

use std::collections::BTreeSet;
use std::str::FromStr;

use super::board::{Board, CELLS, Direction, Fish, Grid, Square};
use crate::base::error::Flaw;
use crate::base::text::is_invisible;

const VALUES: usize = 2 * CELLS;
/// The most characters of a bad token that an error quotes.
const QUOTED: usize = 12;

impl FromStr for Board {
    type Err = Flaw;

    fn from_str(text: &str) -> Result<Self, Flaw> {
        let mut reader = BoardReader {
            text,
            offset: 0,
            count: 0,
        };
        let mut fish = Grid::from_fn(|cell| Board::plain()[cell]);
        for cell in Square::all() {
            let (number, offset) = reader.value("a fish's number", CELLS as u8)?;
            if let Some(first) = Square::all().find(|&c| c < cell && fish[c].number == number) {
                let cause =
                    format!("fish {number} appears twice: it is already at {first} of the board");
                return Err(Flaw::at(text, offset, cause));
            }
            let (direction, _) = reader.value("a direction", 8)?;
            let direction = Direction::UP.turned(direction - 1);
            fish[cell] = Fish { number, direction };
        }
        if let Some((token, offset)) = reader.token() {
            let cause = format!(
                "a board has {VALUES} numbers, but {} follows them",
                quote(token)
            );
            return Err(Flaw::at(text, offset, cause));
        }
        Self::new(fish).ok_or_else(|| Flaw::at(text, 0, "the fish must be 1 to 16, each once"))
    }
}

struct BoardReader<'a> {
    text: &'a str,
    /// The end of the last token.
    offset: usize,
    /// Values read so far.
    count: usize,
}

impl<'a> BoardReader<'a> {
    /// The next token and its offset.
    fn token(&mut self) -> Option<(&'a str, usize)> {
        let blank = |c: char| c.is_whitespace() || is_invisible(c);
        let start = self.offset + self.text[self.offset..].find(|c| !blank(c))?;
        let token = self.text[start..].split(char::is_whitespace).next()?;
        self.offset = start + token.len();
        Some((token, start))
    }

    /// The next value, from 1 to `largest`, and its offset.
    fn value(&mut self, what: &str, largest: u8) -> Result<(u8, usize), Flaw> {
        let Some((token, offset)) = self.token() else {
            let cause = format!(
                "a board has {VALUES} numbers, but the input ends after {}",
                self.count
            );
            return Err(Flaw::at(self.text, self.offset, cause));
        };
        self.count += 1;
        match number(token) {
            Some(value) if (1..=largest).contains(&value) => Ok((value, offset)),
            _ => {
                let cause = format!("{what} must be from 1 to {largest}, not {}", quote(token));
                Err(Flaw::at(self.text, offset, cause))
            }
        }
    }
}

/// The value of ASCII or full-width digits.
fn number(token: &str) -> Option<u8> {
    let mut visible = token.chars().filter(|&c| !is_invisible(c));
    visible.try_fold(0u8, |value, c| {
        let zero = match c {
            '0'..='9' => '0',
            '０'..='９' => '０',
            _ => return None,
        };
        value
            .checked_mul(10)?
            .checked_add((c as u32 - zero as u32) as u8)
    })
}

fn quote(token: &str) -> String {
    let start: String = token.chars().take(QUOTED).collect();
    let rest = if start.len() < token.len() { "…" } else { "" };
    format!("`{}{rest}`", start.escape_debug())
}

/// About 32 small numbers, with most of the fish among them and every other one a direction.
pub fn resembles_a_board(text: &str) -> bool {
    let words: Vec<&str> = text
        .split(|each: char| each.is_whitespace() || ",;".contains(each))
        .filter(|word| !word.is_empty())
        .collect();
    let numbers = |first: usize| {
        words
            .iter()
            .skip(first)
            .step_by(2)
            .filter_map(|word| word.parse::<u8>().ok())
    };
    let fish: BTreeSet<u8> = numbers(0).filter(|fish| (1..=16).contains(fish)).collect();
    let has_four_rows = text
        .lines()
        .filter(|line| (7..=9).contains(&line.split_whitespace().count()))
        .count()
        == 4;
    let all_fish = (0..2)
        .flat_map(numbers)
        .filter(|fish| (1..=16).contains(fish))
        .collect::<BTreeSet<_>>()
        .len()
        >= 14;
    let alternates =
        fish.len() >= 12 && numbers(1).filter(|direction| *direction <= 8).count() >= 12;
    (24..=40).contains(&words.len()) && (alternates || (has_four_rows && all_fish))
}
