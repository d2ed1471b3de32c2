//! A picture of an input, and a replay of it, as data that any report can show.

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Exhibit {
    /// What the problem calls an input, such as "board".
    pub noun: &'static str,
    /// Lines of plain text.
    pub picture: String,
    /// What the figures of the input's size mean.
    pub size_in_words: String,
    /// Lines of plain text on where the program leaves the rules; none if that is not known.
    pub contrast: Vec<String>,
    pub replay: Option<Replay>,
}

/// What a page's script plays, step by step.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Replay {
    /// The right game, then the mistaken one if it differs.
    pub games: Vec<Game>,
    /// The first step at which they differ, and a sentence on why.
    pub parting: Option<(usize, String)>,
    /// A mistake was given, and it does not show on this input.
    pub mistake_is_harmless: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Game {
    pub title: &'static str,
    pub answer: u32,
    pub frames: Vec<Frame>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Frame {
    /// A word for each cell in reading order: `12:7` is piece 12 facing direction 7, `S:7` the
    /// solid piece, and `.` an empty cell.
    pub board: String,
    /// A reader can jump from one of these to the next.
    pub is_milestone: bool,
    pub score: u32,
    pub from: Option<usize>,
    pub to: Option<usize>,
    pub caption: String,
}
