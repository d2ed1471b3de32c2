//! Splits a statement into its samples, and the sentences of its sections.

mod html;
mod markup;
mod pasted;

use std::collections::{HashSet, VecDeque};

use self::pasted::PasteDamage;
use super::syntax::lexer::{self, CODE, Lexeme, MATH};
use crate::base::budget::statement as budget;
use crate::base::text;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Heading {
    #[default]
    Legend,
    Input,
    Constraints,
    Output,
    Interaction,
    Examples,
    SampleInput,
    SampleOutput,
    Notes,
    /// Subtasks and hacks, whose bounds are not those of the problem.
    Aside,
}

/// Each title is in small letters, without its spaces and its number.
const TITLES: [(Heading, &str); 10] = [
    (
        Heading::Legend,
        "description problem problemstatement statement task",
    ),
    (
        Heading::Input,
        "input inputs inputformat inputspecification inputdata inputcopy",
    ),
    (
        Heading::Constraints,
        "constraints constraint limits inputconstraints restrictions",
    ),
    (
        Heading::Output,
        "output outputs outputformat outputspecification outputdata outputcopy",
    ),
    (
        Heading::Interaction,
        "interaction interactionprotocol inputandoutput",
    ),
    (
        Heading::Examples,
        "example examples sample samples sampletests",
    ),
    (
        Heading::SampleInput,
        "sampleinput exampleinput inputexample sampleinputcopy",
    ),
    (
        Heading::SampleOutput,
        "sampleoutput exampleoutput outputexample sampleoutputcopy",
    ),
    (Heading::Notes, "note notes explanation hint hints"),
    (
        Heading::Aside,
        "scoring subtasks subtask partialscore partialscores subscore hacks hackformat",
    ),
];
/// Longer text is no paragraph of a statement, so its formulas are not looked for.
const LONGEST_PARAGRAPH: usize = 8000;
/// The bytes of prose in which damage from copying is repaired.
const LONGEST_PASTE: usize = 50_000;

/// A sentence, or lines that show a layout.
#[derive(Debug, Clone)]
pub struct Passage {
    pub heading: Heading,
    pub text: String,
    pub paragraph: usize,
    pub is_block: bool,
    /// A number in it was taken for a flattened power, on little evidence.
    pub is_guessed: bool,
}

#[derive(Default)]
pub struct StatementPage {
    pub passages: Vec<Passage>,
    pub inputs: Vec<String>,
    pub answers: Vec<String>,
}

impl Passage {
    /// As a reader would see it.
    pub fn quoted(&self) -> String {
        lexer::shown(&self.text.trim().replace('\n', " / "))
    }

    pub fn describes_input(&self) -> bool {
        matches!(self.heading, Heading::Input | Heading::Constraints)
    }
}

impl StatementPage {
    /// `None` if it has too many sentences to be a statement.
    pub fn of(text: &str) -> Option<Self> {
        let text = markup::lines(&pasted::rejoined(&text::plain_line_ends(text)));
        let text: String = text::plain_spaces(&text)
            .chars()
            .map(pasted::upright)
            .collect();
        let mut splitter = PageSplitter::default();
        let mut lines = text.lines();
        while let Some(line) = lines.next() {
            if let Some(label) = markup::fence(line) {
                let block = lines
                    .by_ref()
                    .take_while(|line| markup::fence(line).is_none());
                splitter.fenced(label, block.flat_map(|line| [line, "\n"]).collect());
            } else {
                splitter.line(line);
            }
            let StatementPage {
                passages, inputs, ..
            } = &splitter.page;
            (passages.len() + inputs.len() <= budget::SENTENCES).then_some(())?;
        }
        splitter.end_sample();
        let mut page = splitter.page;
        page.passages = sentences_of(page.passages)?;
        Some(page)
    }
}

#[derive(Default)]
struct PageSplitter {
    /// Its passages are still whole paragraphs.
    page: StatementPage,
    heading: Heading,
    /// The input section, and then the output section.
    has_seen: [bool; 2],
    in_examples: bool,
    /// The headings of samples whose text is still to come. A table gives two at once.
    awaited: VecDeque<Heading>,
    /// A sample that has no fence around it.
    loose: String,
    /// How many lines with no fence have shown a layout.
    laid_out: usize,
    /// No blank line has ended the last paragraph.
    continues: bool,
}

impl PageSplitter {
    fn line(&mut self, line: &str) {
        let line = line.trim();
        if let Some(heading) = title(line) {
            return self.enter(heading);
        }
        let is_loose = !self.awaited.is_empty();
        let ends_answer = self.heading == Heading::SampleOutput && !self.loose.is_empty();
        if line == "Copy" || (line.is_empty() && self.loose.is_empty()) {
            self.continues = false;
        } else if line.is_empty() && ends_answer {
            self.end_sample();
        } else if is_loose {
            self.loose.extend([line, "\n"]);
        } else if line.starts_with("# ") || line.starts_with("##") {
            self.continues = false;
            self.push(line.trim_start_matches(['#', ' ']), false);
        } else {
            self.prose(line);
        }
    }

    fn prose(&mut self, line: &str) {
        let item = ["- ", "* ", "• ", "+ "]
            .iter()
            .find_map(|bullet| line.strip_prefix(bullet));
        let last = self
            .page
            .passages
            .last_mut()
            .filter(|last| last.heading == self.heading);
        let may_be_block = last.as_ref().is_none_or(|last| {
            last.is_block || last.text.ends_with(':') || last.text.ends_with("format.")
        }) && self.laid_out < budget::SENTENCES;
        let is_block =
            self.heading == Heading::Input && may_be_block && item.is_none() && is_layout(line);
        self.laid_out += usize::from(is_block);
        let starts_lowercase = line.split(' ').next().is_some_and(|word| {
            word.len() > 1 && word.chars().all(|letter| letter.is_ascii_lowercase())
        });
        let is_new = item.is_some() || (self.heading == Heading::Constraints && !starts_lowercase);
        match last.filter(|last| self.continues && !is_new && last.is_block == is_block) {
            Some(last) => last.text.extend([if is_block { "\n" } else { " " }, line]),
            None => self.push(item.unwrap_or(line), is_block),
        }
        self.continues = true;
    }

    fn enter(&mut self, heading: Heading) {
        self.end_sample();
        self.heading = match heading {
            Heading::Input if self.in_examples || self.has_seen == [true; 2] => {
                Heading::SampleInput
            }
            Heading::Output if self.in_examples => Heading::SampleOutput,
            other => other,
        };
        self.continues = false;
        self.has_seen[0] |= heading == Heading::Input;
        self.has_seen[1] |= heading == Heading::Output && self.has_seen[0];
        match self.heading {
            Heading::SampleInput => self.awaited = [self.heading].into(),
            Heading::SampleOutput => self.awaited.push_back(self.heading),
            _ => self.awaited.clear(),
        }
        self.in_examples |= self.heading == Heading::Examples || !self.awaited.is_empty();
    }

    fn fenced(&mut self, label: &str, block: String) {
        self.loose.clear();
        self.continues = false;
        let is_unpaired = self.page.inputs.len() > self.page.answers.len();
        let label = label.split('|').next().unwrap_or(label);
        let kind = match (title(label), self.awaited.pop_front()) {
            (Some(Heading::Input), _) => Heading::SampleInput,
            (Some(Heading::Output), _) => Heading::SampleOutput,
            (_, Some(awaited)) => awaited,
            _ if self.heading != Heading::Examples => return self.push(&block, true),
            _ if is_unpaired => Heading::SampleOutput,
            _ => Heading::SampleInput,
        };
        self.sample(kind, &block);
    }

    fn end_sample(&mut self) {
        let text = std::mem::take(&mut self.loose);
        if !text.is_empty()
            && let Some(kind) = self.awaited.pop_front()
        {
            self.sample(kind, &text);
        }
    }

    fn sample(&mut self, kind: Heading, text: &str) {
        let lines = text.trim_start_matches('\n').trim_end().lines();
        let text = lines.flat_map(|line| [line.trim_end(), "\n"]).collect();
        match kind {
            Heading::SampleInput => self.page.inputs.push(text),
            _ => self.page.answers.push(text),
        }
    }

    fn push(&mut self, text: &str, is_block: bool) {
        self.page.passages.push(Passage {
            heading: self.heading,
            text: text.to_owned(),
            paragraph: self.page.passages.len(),
            is_block,
            is_guessed: false,
        });
    }
}

fn title(line: &str) -> Option<Heading> {
    let is_decoration = |c: char| c.is_ascii_digit() || " #*_:{}".contains(c);
    let line = Some(line).filter(|line| (4..40).contains(&line.len()))?;
    let word = line.replace(is_decoration, "").to_lowercase();
    let is_named = |(_, titles): &&(_, &str)| titles.split(' ').any(|title| title == word);
    let is_constraints = line.starts_with('#') && word.contains("constraint");
    let named = TITLES.iter().find(is_named).map(|&(heading, _)| heading);
    named.or(is_constraints.then_some(Heading::Constraints))
}

/// Whether a line holds nothing but names and dots, as `A_1 ... A_N` does.
fn is_layout(line: &str) -> bool {
    let fits = |lexeme: &Lexeme| match lexeme {
        Lexeme::Word(word) => word.len() <= 2,
        Lexeme::Sign(sign) => "_{}…:,-+".contains(*sign),
        _ => true,
    };
    line.len() < 200
        && lexer::lexemes(&markup::marked(line), false)
            .iter()
            .all(fits)
}

fn sentences_of(mut paragraphs: Vec<Passage>) -> Option<Vec<Passage>> {
    for paragraph in paragraphs
        .iter_mut()
        .filter(|p| p.text.len() <= LONGEST_PARAGRAPH)
    {
        paragraph.text = markup::marked(&paragraph.text);
    }
    let prose: Vec<&str> = paragraphs.iter().map(|p| p.text.as_str()).collect();
    let is_short = prose.iter().map(|text| text.len()).sum::<usize>() <= LONGEST_PASTE;
    let damage = is_short.then(|| PasteDamage::of(&prose)).flatten();
    let mut passages = Vec::new();
    for paragraph in &paragraphs {
        let whole = || vec![paragraph.text.as_str()];
        for text in if paragraph.is_block {
            whole()
        } else {
            sentences(&paragraph.text)
        } {
            let (text, is_guessed) = damage.map_or((text.to_owned(), false), |d| d.restored(text));
            passages.push(Passage {
                text,
                is_guessed,
                ..*paragraph
            });
            (passages.len() <= budget::SENTENCES).then_some(())?;
        }
    }
    // Some copies of a page give the input section twice, the first time with no heading.
    let headed = passages
        .iter()
        .filter(|passage| passage.heading != Heading::Legend);
    let headed: HashSet<String> = headed.map(|passage| passage.text.clone()).collect();
    passages
        .retain(|passage| passage.heading != Heading::Legend || !headed.contains(&passage.text));
    Some(passages)
}

fn sentences(paragraph: &str) -> Vec<&str> {
    let (mut sentences, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for (at, character) in paragraph.char_indices() {
        depth += usize::from([MATH[0], CODE[0]].contains(&character));
        depth = depth.saturating_sub([MATH[1], CODE[1]].contains(&character).into());
        if depth > 0 || !".!?".contains(character) {
            continue;
        }
        let (before, after) = paragraph.split_at(at + 1);
        let short_forms = [
            "..", "i.e.", "e.g.", "i. e.", " i.", "e. g.", "Mr.", "Mrs.", "Ms.", "Dr.",
        ];
        let is_short_form = short_forms.iter().any(|form| before.ends_with(form));
        let opens = |next: char| next.is_alphanumeric() || [MATH[0], CODE[0], '('].contains(&next);
        let follows = after
            .strip_prefix(' ')
            .is_some_and(|after| after.trim_start().starts_with(opens));
        if !is_short_form && (follows || after.starts_with(char::is_uppercase)) {
            sentences.push(before[start..].trim());
            start = at + 1;
        }
    }
    sentences.extend(Some(paragraph[start..].trim()).filter(|rest| !rest.is_empty()));
    sentences
}
