//! Splits a sentence into words, names, numbers and signs, however its formulas are spelled.

/// The marks around a formula, and around code.
pub const MATH: [char; 2] = ['⟦', '⟧'];
pub const CODE: [char; 2] = ['⟪', '⟫'];
/// Stands for an image, or for notation that is not understood.
pub const UNKNOWN: char = '▣';
pub const FRACTION: char = '⁄';

const COMMANDS: [(char, &str); 18] = [
    ('≤', "le leq leqslant leqq"),
    ('≥', "ge geq geqslant geqq"),
    ('<', "lt"),
    ('>', "gt"),
    ('≠', "ne neq"),
    ('*', "cdot times ast"),
    ('…', "dots ldots cdots vdots dotsc dotsb"),
    (FRACTION, "frac dfrac tfrac"),
    ('∑', "sum Sigma"),
    ('⌊', "lfloor"),
    ('⌋', "rfloor"),
    ('⌈', "lceil"),
    ('⌉', "rceil"),
    ('%', "bmod mod"),
    ('|', "lvert rvert vert"),
    ('∈', "in"),
    ('ℓ', "ell"),
    ('—', "textemdash"),
];
const SPACING: &str =
    "left right big Big bigl bigr limits displaystyle quad qquad rm it bf noindent";
const FONTS: &str = "text textrm mbox mathrm mathit mathbf operatorname emph textbf textit";
/// Longer spellings first.
const SPELLINGS: [(&str, char); 22] = [
    ("<=", '≤'),
    (">=", '≥'),
    ("!=", '≠'),
    ("\\not=", '≠'),
    ("==", '='),
    ("....", '…'),
    ("...", '…'),
    ("..", '…'),
    ("---", '—'),
    ("--", '—'),
    ("≦", '≤'),
    ("⩽", '≤'),
    ("≧", '≥'),
    ("⩾", '≥'),
    ("−", '-'),
    ("×", '*'),
    ("·", '*'),
    ("⋅", '*'),
    ("⋯", '…'),
    ("⋮", '…'),
    ("＜", '<'),
    ("∣", '|'),
];
const QUOTES: [char; 8] = ['"', '\'', '“', '”', '‘', '’', '«', '»'];
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Lexeme {
    /// Of the prose, in small letters.
    Word(String),
    /// Of a variable.
    Name(String),
    Number(String),
    /// Text in quotes or in code.
    Literal(String),
    Sign(char),
}

pub fn command_sign(name: &str) -> Option<char> {
    let found = COMMANDS.iter().find(|(_, names)| is_among(name, names));
    found.map(|&(sign, _)| sign)
}

/// Whether a word is one of a list with spaces between them.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// Text for a person to read: on one line, with no marks, and with signs for TeX's commands.
pub fn shown(text: &str) -> String {
    let text = text
        .replace(MATH, "")
        .replace(CODE, "`")
        .replace(UNKNOWN, "[image]");
    let mut parts = text.split('\\');
    let mut shown = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (name, after) = split_while(part, |c| c.is_ascii_alphabetic());
        match command_sign(name).filter(|sign| "≤≥<>≠*…∑".contains(*sign)) {
            Some(sign) => shown.extend([sign].into_iter().chain(after.chars())),
            None => shown.extend(["\\", part]),
        }
    }
    let words = shown.split(|c: char| c.is_whitespace() || c.is_control());
    words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

pub fn lexemes(text: &str, in_math: bool) -> Vec<Lexeme> {
    let mut lexer = SentenceLexer {
        lexemes: Vec::new(),
        in_math,
    };
    lexer.all(text);
    lexer.lexemes
}

struct SentenceLexer {
    lexemes: Vec<Lexeme>,
    in_math: bool,
}

impl SentenceLexer {
    fn all(&mut self, text: &str) {
        let mut rest = text;
        while let Some(first) = rest.chars().next() {
            rest = self.next(&text[..text.len() - rest.len()], first, rest);
        }
    }

    fn nested(&mut self, text: &str, in_math: bool) {
        let outer = std::mem::replace(&mut self.in_math, in_math);
        self.all(text);
        self.in_math = outer;
    }

    /// Takes what `rest` starts with, and returns the text after it.
    fn next<'a>(&mut self, before: &str, first: char, rest: &'a str) -> &'a str {
        let after = &rest[first.len_utf8()..];
        if let Some((spelling, sign)) = SPELLINGS.iter().find(|(s, _)| rest.starts_with(s)) {
            self.sign(*sign);
            return &rest[spelling.len()..];
        }
        match first {
            '0'..='9' => return self.number(before, rest),
            '\\' => return self.command(after),
            _ if SUPERSCRIPTS.contains(first) => {
                let (digits, after) = split_while(rest, |c| SUPERSCRIPTS.contains(c));
                let value = |digit| SUPERSCRIPTS.chars().position(|c| c == digit).unwrap_or(0);
                self.sign('^');
                self.lexemes.push(Lexeme::Number(
                    digits.chars().map(|d| value(d).to_string()).collect(),
                ));
                return after;
            }
            _ if first.is_alphabetic() => return self.word(rest),
            _ if MATH.contains(&first) => self.in_math = first == MATH[0],
            _ if first == CODE[0] => {
                let (code, after) = after.split_once(CODE[1]).unwrap_or((after, ""));
                self.literal(code);
                return after;
            }
            '\'' if self.in_math && before.ends_with(char::is_alphabetic) => self.sign(UNKNOWN),
            _ if QUOTES.contains(&first) => return self.quotation(before, after),
            '-' if !self.in_math && is_hyphen(before, after) => {}
            '–' => self.sign(if self.in_math { '-' } else { '—' }),
            '{' if after.starts_with(",}") => return &after[2..],
            '~' | '&' => {}
            _ if first.is_whitespace() => {}
            _ => self.sign(first),
        }
        after
    }

    fn sign(&mut self, sign: char) {
        self.lexemes.push(match sign {
            '∈' => Lexeme::Word("in".to_owned()),
            'ℓ' => Lexeme::Name("l".to_owned()),
            _ => Lexeme::Sign(sign),
        });
    }

    fn number<'a>(&mut self, before: &str, rest: &'a str) -> &'a str {
        let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        let mut end = digits(rest);
        for joint in [".", "e"] {
            if let Some(more @ 1..) = rest[end..].strip_prefix(joint).map(digits) {
                end += 1 + more;
            }
        }
        let (number, after) = rest.split_at(end);
        // Groups of three digits may follow a space, or a comma with no space.
        let has_comma = before.ends_with(',') && self.lexemes.last() == Some(&Lexeme::Sign(','));
        let kept = self.lexemes.len() - usize::from(has_comma);
        match &mut self.lexemes[..kept] {
            [.., Lexeme::Number(start)] if end == 3 && digits(number) == 3 => {
                *start += number;
                self.lexemes.truncate(kept);
            }
            _ => self.lexemes.push(Lexeme::Number(number.to_owned())),
        }
        after
    }

    fn word<'a>(&mut self, rest: &'a str) -> &'a str {
        let (mut word, mut after) = split_while(rest, char::is_alphabetic);
        let last = self.lexemes.last();
        let is_script = last == Some(&Lexeme::Sign('_'));
        if is_script && after.starts_with('_') {
            (word, after) = rest.split_at(rest.chars().next().map_or(0, char::len_utf8));
        }
        let mut lower = word.to_lowercase();
        if !self.in_math
            && let Some(ending) = after.strip_prefix(['\'', '’'])
        {
            let (ending, later) = split_while(ending, char::is_alphabetic);
            match (lower.as_str(), ending) {
                (_, "t") => (lower, after) = ("not".to_owned(), later),
                ("it" | "there", "s") => {
                    self.lexemes.push(Lexeme::Word(lower));
                    (lower, after) = ("is".to_owned(), later);
                }
                (_, "s") => after = later,
                _ => {}
            }
        }
        let follows_operator =
            matches!(self.lexemes.last(), Some(Lexeme::Sign(s)) if "≤≥<>≠=+*/^|{".contains(*s));
        let next = after.trim_start();
        let is_article = is_among(word, "a A I")
            && !follows_operator
            && next.starts_with(|c: char| c.is_alphanumeric() || c == MATH[0] || c == CODE[0])
            && !["and ", "is "].iter().any(|word| next.starts_with(word));
        let is_name = self.in_math
            || is_script
            || after.starts_with('_')
            || (word.chars().count() == 1 && !is_article);
        if is_among(word, "th st nd rd") && (word == "th" || !self.in_math) {
            while matches!(self.lexemes.last(), Some(Lexeme::Sign('-' | '^' | '{'))) {
                self.lexemes.pop();
            }
            self.lexemes.push(Lexeme::Word("th".to_owned()));
            return after.strip_prefix('}').unwrap_or(after);
        }
        self.lexemes.push(match word {
            "mod" => Lexeme::Sign('%'),
            "min" | "max" | "and" | "or" => Lexeme::Word(lower),
            _ if is_name => Lexeme::Name(word.to_owned()),
            _ => Lexeme::Word(lower),
        });
        after
    }

    fn command<'a>(&mut self, rest: &'a str) -> &'a str {
        let (name, after) = split_while(rest, |c| c.is_ascii_alphabetic());
        let argument = after
            .trim_start()
            .strip_prefix('{')
            .and_then(|a| a.split_once('}'));
        match (name, argument) {
            ("", _) => {
                let follows_function =
                    matches!(self.lexemes.last(), Some(Lexeme::Word(w)) if is_among(w, "min max"));
                match rest.chars().next() {
                    Some('{') if follows_function => self.sign('('),
                    Some('{') => self.lexemes.push(Lexeme::Word("among".to_owned())),
                    Some('}') => self.sign(')'),
                    Some(',' | ';' | ':' | '!' | ' ' | '\\') => {}
                    _ => return rest,
                }
                return &rest[1..];
            }
            ("texttt" | "mathtt" | "t", Some((code, later))) => {
                self.literal(&code.replace('\\', ""));
                return later;
            }
            ("hspace", Some((_, later))) => return later,
            (_, Some((inner, later))) if is_among(name, FONTS) && !inner.contains('{') => {
                self.nested(inner, self.in_math && !inner.contains(' '));
                return later;
            }
            ("min" | "max", _) => self.lexemes.push(Lexeme::Word(name.to_owned())),
            _ if is_among(name, SPACING) || is_among(name, FONTS) => {}
            _ => self.sign(command_sign(name).unwrap_or(UNKNOWN)),
        }
        after
    }

    /// Quotes around code or a formula add nothing, and neither does the `'s` of a plural.
    fn quotation<'a>(&mut self, before: &str, after: &'a str) -> &'a str {
        if before.ends_with(|c: char| c.is_alphanumeric() || c == MATH[1] || c == CODE[1]) {
            return after.strip_prefix('s').unwrap_or(after);
        }
        match after.split_once(QUOTES) {
            Some((inner, later)) if inner.contains([MATH[0], CODE[0], '\\']) => {
                self.nested(inner, self.in_math);
                later
            }
            Some((inner, later)) if (1..40).contains(&inner.len()) => {
                self.literal(inner);
                later
            }
            _ => after,
        }
    }

    /// Code such as `add l r` is a word, and then names.
    fn literal(&mut self, code: &str) {
        let code = code.replace(MATH, " ").replace(CODE, "");
        let code = if code.len() > 2 {
            code.trim_matches(QUOTES)
        } else {
            &code
        }
        .trim();
        let (first, names) = code.split_once(' ').unwrap_or((code, ""));
        if first.contains('_') && first.len() > 1
            || (!names.is_empty() && first.len() == 1 && first.contains(char::is_lowercase))
        {
            return self.nested(code, true);
        }
        self.lexemes.push(Lexeme::Literal(first.to_owned()));
        self.nested(names, true);
    }
}

fn is_hyphen(before: &str, after: &str) -> bool {
    let word = after.chars().take_while(|c| c.is_alphabetic()).count();
    word > 1 && before.ends_with(|c: char| c.is_alphanumeric() || c == MATH[1])
}

fn split_while(text: &str, holds: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !holds(c)).unwrap_or(text.len()))
}
