//! Turns HTML into lines of text, with its formulas and code marked.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use crate::input::statement::syntax::lexer::{CODE, MATH, UNKNOWN, is_among};

const VOID: &str = "area base br col embed hr img input link meta source track wbr";
const BLOCKS: &str = "p div section article ul ol dl dt dd table tr td th center blockquote";
const HIDDEN_TAGS: &str = "style script title nav footer button noscript select svg";
/// Second copies of a formula, another language, and the page's own controls.
const HIDDEN_CLASSES: &str = "katex MathJax MathJax_Preview MathJax_Display MathJax_SVG \
    MathJax_CHTML lang-ja input-output-copier btn-copy div-btn-copy";
/// An end tag closes one of this many innermost elements, or none.
const DEEPEST_CLOSED: usize = 32;

#[derive(Clone, Copy, Default)]
struct TextStyle {
    is_hidden: bool,
    is_math: bool,
    is_code: bool,
    is_preformatted: bool,
}

struct OpenElement {
    name: String,
    style: TextStyle,
    closing: String,
}

pub fn is_html(text: &str) -> bool {
    let ends = [
        "</p>", "</div>", "</var>", "</li>", "</pre>", "</sup>", "</sub>", "</body>",
    ];
    ends.iter().any(|end| text.contains(end))
}

/// Text outside every element keeps its lines, since Markdown may have HTML in it.
pub fn text(html: &str) -> String {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let (mut text, mut open) = (String::new(), Vec::<OpenElement>::new());
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        let style = open.last().map(|open| open.style).unwrap_or_default();
        match token {
            Token::StartTag(tag) => open.extend(start(&tag, style, &mut text)),
            Token::EndTag(tag) => {
                let mut innermost = open.iter().rev().take(DEEPEST_CLOSED);
                let depth = innermost.position(|open| open.name.as_bytes() == &tag.name[..]);
                let kept = open.len() - depth.map_or(0, |depth| depth + 1);
                text.extend(open.drain(kept..).rev().map(|open| open.closing));
            }
            Token::String(content) if !style.is_hidden => {
                let content = String::from_utf8_lossy(&content);
                match style.is_preformatted || open.is_empty() {
                    true => text += &content,
                    false => text += &content.replace('\n', " "),
                }
            }
            _ => {}
        }
    }
    text
}

fn start(tag: &StartTag<()>, outer: TextStyle, text: &mut String) -> Option<OpenElement> {
    let name = String::from_utf8_lossy(&tag.name).into_owned();
    let attribute = |key: &str| {
        let value = tag.attributes.get(key.as_bytes());
        value.map_or(String::new(), |v| String::from_utf8_lossy(v).into_owned())
    };
    let classes = attribute("class");
    let is = |names: &str| names.contains(&name) && is_among(&name, names);
    let has = |names: &str| {
        classes
            .split_whitespace()
            .any(|class| is_among(class, names))
    };
    let is_tex = is("annotation") || attribute("type").starts_with("math/tex");
    let mut style = outer;
    style.is_hidden = !is_tex && (outer.is_hidden || is(HIDDEN_TAGS) || has(HIDDEN_CLASSES));
    let pair = |opening: &str, closing: &str| [opening.to_owned(), closing.to_owned()];
    let [opening, closing] = if style.is_hidden {
        pair("", "")
    } else if is_tex || is("var math") || has("tex-span math") {
        style.is_math = true;
        match (outer.is_math, outer.is_preformatted) {
            (true, _) => pair("", ""),
            (_, true) => pair("", " "),
            _ => MATH.map(String::from),
        }
    } else if is("sub sup") {
        pair(if name == "sub" { "_{" } else { "^{" }, "}")
    } else if outer.is_preformatted {
        pair(
            if is("br") { "\n" } else { "" },
            if is("div li") { "\n" } else { "" },
        )
    } else if !outer.is_code && (is("code tt kbd samp") || has("tex-font-style-tt")) {
        style.is_code = true;
        CODE.map(String::from)
    } else if is("pre") {
        style.is_preformatted = true;
        pair("\n```\n", "\n```\n")
    } else if is("h1 h2 h3 h4 h5 h6") || has("section-title") {
        pair("\n\n# ", "\n\n")
    } else if is("img") {
        [UNKNOWN.to_string(), String::new()]
    } else if is(BLOCKS) || is("br hr li") {
        pair("\n\n", "\n\n")
    } else {
        pair("", "")
    };
    *text += &opening;
    (!is(VOID) && !tag.self_closing).then_some(OpenElement {
        name,
        style,
        closing,
    })
}
