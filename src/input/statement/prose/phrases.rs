//! The phrases that are understood. A sentence with any word outside them is not.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::vocabulary::CLASSES;
use crate::input::statement::fact::EdgeRule;
use crate::input::statement::syntax::pattern::PhrasePattern;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sense {
    /// Says nothing about the input, or only allows something.
    Filler,
    /// The range of `i`.
    Index,
    /// What follows must be understood word by word.
    Promise,
    /// Starts to say what a value means.
    Meaning,
    // The layout.
    Tests,
    Lines,
    Line,
    Each,
    Verb,
    Declaration,
    Kind,
    KindCondition,
    // What the next predicate is about.
    Names,
    Element,
    Things,
    Length,
    Sum,
    OverTests,
    // Predicates.
    Relations,
    Either,
    Compares(char),
    Between,
    OfLength,
    Quality,
    Multiple,
    Order,
    NoTwo,
    Permutation,
    Letters,
    Edges(EdgeRule),
    Simple,
}

const RULES: &[(&str, &str)] = &[
    ("<nth>", "TERM th"),
    ("<count>", "TERM !th"),
    ("<limit>", "TERM !th"),
    (
        "<tests>",
        "[input] test [data] | set of input [data] | input [data] set",
    ),
    ("<group>", "query | each WORD"),
    (
        "<within>",
        "of/in/for ([description of] [each/this] <tests> | [standard] input [data/file] \
        | [description of] <group> [description] | description)",
    ),
    (
        "<later>",
        "second/third/fourth/fifth/sixth/seventh/last/final/next/another",
    ),
    (
        "<quality>",
        "positive/nonnegative/negative/nonzero/nonempty/even/odd/prime/binary/distinct \
        | pairwise distinct | balanced/regular/correct bracket",
    ),
    (
        "<spaced>",
        "[1] space separated | separated by/with [exactly] [1] space [character] | 1 per line",
    ),
    (
        "<adjective>",
        "<quality> | <spaced> | , | real/decimal/more/other",
    ),
    ("<name>", "NAME !th"),
    ("<names>", "<name> {[,] [and] <name>}"),
    ("<series>", "sequence/array/list/permutation"),
    ("<pair>", "pair of"),
    (
        "<noun>",
        "integer [number/value] | number/value/element/coordinate !of | string/word",
    ),
    (
        "<class>",
        "lowercase/uppercase [alphabet] [letter/character] [of/from/in alphabet] | [decimal] digit/numeral \
        | question mark | zeroes/zeros and ones | letter/character [of alphabet] | opening/closing bracket",
    ),
    ("<aside>", "LP PLAIN {PLAIN} RP | LP without quote RP"),
    (
        "<letter>",
        "<class> | [from] (LITERAL | DIGIT) [—/to/…/through (LITERAL | DIGIT)] [<aside>]",
    ),
    (
        "<letters>",
        "[either/among | 1 of] <letter> {[,/:/LP] [and/or] [SLASH or] [only] [of] <letter>}",
    ),
    ("<absolute>", "in/by [their/its] absolute value"),
    (
        "<graph>",
        "[this/these/resulting/input] [undirected] graph/edge/road/they [NAME] [in input]",
    ),
    ("<loops>", "[self] loop"),
    (
        "<repeats>",
        "multiple/parallel/double/duplicate/multi/repeated edge/road | multiedge",
    ),
    (
        "<faults>",
        "(<loops> | <repeats>) [,/and/or/nor [no] (<loops> | <repeats>)] [in <graph>]",
    ),
];

/// Of matches of one length, the earlier is tried first.
const PHRASES: &[(Sense, &str)] = &[
    (
        Sense::Promise,
        "[it/if is] guaranteed [that/to] | you can assume [that] | additional constraint [on/in input] \
        | note [,] that | next constraint/condition is satisfied/met",
    ),
    (
        Sense::Filler,
        ",/./;/:/LP/RP/and/then/that/which/is/each/all/both/only/also/here/inclusive/inclusively \
        | additionally/moreover/furthermore/similarly/finally/besides/contains/of/with/either/hold/satisfy/satisfying | as well as | such that \
        | after that/this/it | next this/that | <spaced> | without space/quote | 1 WORD per line | on separate line \
        | in this order | in 1 line | connected by/with | <within> | for/in each/all query | you is",
    ),
    (
        Sense::Index,
        "[if/for/where/when] [each/all/any] [valid] [integer] INDEX \
        | for each/all/any [valid] [integer] COUNTER {,/and COUNTER} [from TERM to TERM]",
    ),
    (
        Sense::Filler,
        "[all] [input] value/number [in/of input] is [all] integer [number/value] | all input is integer",
    ),
    (
        Sense::Filler,
        "input is [provided] from/via/through standard input [in [next] format/form] | [each <tests> is | each query is] in next format/form",
    ),
    (
        Sense::Filler,
        "[all] [input] number/value/integer [in/on [each/all/1/same] line] is <spaced>",
    ),
    (
        Sense::Filler,
        "[consider/assume [that]] [PLAIN] [PLAIN] [PLAIN] is/to [is] numbered/indexed/enumerated [with/by] \
        [integer] [starting] from TERM [to TERM]",
    ),
    (
        Sense::Filler,
        "please [,] not use {ANY} specifier/specificator {ANY} | it is preferred/advised/recommended to use {ANY}",
    ),
    (
        Sense::Filler,
        "[PLAIN] [PLAIN] [PLAIN] [PLAIN] (can (coincide/repeat | is equal/same/repeated/negative \
        | [is/contains] (<faults> | duplicate [PLAIN])) | [is] not necessarily [is] distinct/connected/sorted)",
    ),
    (
        Sense::Filler,
        "there is no [additional] constraint/limit/restriction on sum of TERM",
    ),
    (
        Sense::Tests,
        "[there is | each test contains [of] | input [data/file] contains [of]] (multiple/several | 1 or more/several) [independent] <tests> \
        | [follow] [by] [their] description [of [TERM] [each] <tests>] [follow] !(WORD) | their description follow \
        | [TERM] <tests> [description] follow | follow [by] [TERM] <tests> | next is description of [TERM] <tests> | [this is] follow by ([description of] [TERM] <tests> [description] | their description)",
    ),
    (
        Sense::Lines,
        "[in/on/next] [each | <nth>] [line] [of] [these] [next/last/first] <count> [next/last] \
        [more/nonempty/other/similar/input] line/row {<within>}",
    ),
    (Sense::Lines, "<count> WORD [description] follow"),
    (
        Sense::Line,
        "[in/on] [<later> | first/only/separate | first and only | 1] [input] [data/file] line {<within>} \
        | [for/in] each <tests> [description] | [for/in] each query | [standard] input [data/file]",
    ),
    (
        Sense::Each,
        "[in/on] (each | <nth> | this) [such] (line/row [of these/them] | of/among them/which | of these/those/next line/row \
        | [of these] WORD [WORD] !(!(is/contains/begin/denotes)) ) {<within>} | (WORD COUNTER | it) !(!(is/contains)) | each",
    ),
    (
        Sense::Verb,
        "contains [of] | is [denotes/written/defined/presented/provided/characterized] by/as/with/in/on | begin [with] \
        | [next] follow [by] | there is/follow | you is/contains | is | with | by",
    ),
    (
        Sense::Declaration,
        "[exactly] [<count> [<spaced>] [<pair>] | <pair>] {<adjective>} [<series> contains/of [of] [exactly] [<count>] \
        {<adjective>}] <noun> [<series>] [each] [follow] [[:/,] <names>] | {<adjective>} <series> [<names>] !of",
    ),
    (Sense::Kind, "(LITERAL | TERM) {NAME}"),
    (Sense::KindCondition, "if RELATIONS | if it is <limit>"),
    (Sense::Relations, "RELATIONS"),
    (Sense::Either, "RELATIONS or (RELATIONS | CONSTANT)"),
    (
        Sense::Element,
        "<nth> (of them/these/those [WORD] | number/integer/element/value/character) \
        [in/of/on (<nth> [of these] | this/each) line/row/string] [is/contains]",
    ),
    (
        Sense::Quality,
        "<quality> [integer/number/string/sequence] | integer [number/value] | string",
    ),
    (
        Sense::Names,
        "[integer/number/value/string/array/sequence/element/pair/point/character [of]] <names> [s/value]",
    ),
    (
        Sense::Things,
        "[of] [these/this] [input] (number/integer/value/element/string/word/line/character/letter/point/pair/coordinate\
        /segment/array/sequence [value/element] [of/in/from [each/this] (array/sequence/string/line/input/grid/them | [array/sequence/string] <names>)] !of \
        | they/them/it)",
    ),
    (
        Sense::Length,
        "[its/their/whose] length [of [each/this/both/all] [of] [input] [string/line/word] [<names>]]",
    ),
    (
        Sense::Sum,
        "[total] sum [of] [all] [value/number/integer [of]] [all] <limit> [and <limit>] [s/value] \
        | (total | [total] sum of) [all] [string] length [of [all] [input] [string/line/word]] [<names>]",
    ),
    (
        Sense::OverTests,
        "over/across/among/for/in/on/from [all] [TERM] [input] test/query [in [1/each] test/input [file/data]]",
    ),
    (
        Sense::Between,
        "(between/from | [lie] in/within/from range [from]) [LB] <limit> and/to/through/,/; <limit> [RB] \
        | in LB <limit> ,/; <limit> RB | lie between <limit> and <limit>",
    ),
    (
        Sense::Compares('≤'),
        "(not exceed | at most | up to | no/not [is] more/greater/larger/longer/bigger than \
        | less/smaller than or equal to) <limit> [<absolute>]",
    ),
    (
        Sense::Compares('≥'),
        "(at least | no/not [is] less/smaller/shorter than | greater than or equal to) <limit>",
    ),
    (Sense::Compares('<'), "[strictly] less/smaller than <limit>"),
    (
        Sense::Compares('>'),
        "[strictly] greater/larger than <limit>",
    ),
    (Sense::Compares('≠'), "not equal [to] <limit>"),
    (
        Sense::Compares('='),
        "(is [both/exactly] | [is] equal [to]) <limit> !(or | , DIGIT)",
    ),
    (
        Sense::OfLength,
        "(of/with/contains length/size [exactly] <limit> | <limit> character long) [each]",
    ),
    (Sense::Multiple, "(divisible by | multiple of) <limit>"),
    (
        Sense::Order,
        "[sorted/listed/follow] [in] [strictly] increasing/decreasing/nondecreasing/nonincreasing [order]",
    ),
    (
        Sense::NoTwo,
        "no 2 (WORD | NAME) (coincide | is equal/same/identical)",
    ),
    (
        Sense::Permutation,
        "[form] permutation [NAME] [of length/size <count> | of [integer/number] [among] (SERIES | from <limit> to/through <limit>)]",
    ),
    (
        Sense::Letters,
        "[string/sequence of] [exactly] [<count>] [<spaced>] <letters> [each] [<names>]",
    ),
    (
        Sense::Letters,
        "made [up] of <letters> | [in] among <letters> | = <letters>",
    ),
    (
        Sense::Edges(EdgeRule::Tree),
        "[<graph>] [is/form/denotes/define/constitute/make] [valid/correct] [undirected] tree",
    ),
    (
        Sense::Edges(EdgeRule::Connected),
        "[<graph>] is connected !by/with/to | connected [undirected] graph",
    ),
    (
        Sense::Edges(EdgeRule::Connected),
        "[it is possible to | you/1 can] reach/get/go/travel [from/to/between] any/each WORD from/to any/each [other] \
        [WORD | 1] [[,] using/by/via/along/through/moving {PLAIN}] | any/each WORD (can is reached | is reachable) from any/each [other] [WORD] \
        [using/by/via {PLAIN}]",
    ),
    (
        Sense::Edges(EdgeRule::NoLoops),
        "no WORD connect WORD to/with itself",
    ),
    (
        Sense::Edges(EdgeRule::NoRepeats),
        "[there is] (at most 1 | no more than 1) edge/road between/connect/connecting any/each (pair of | 2) WORD \
        | each/any (pair of | 2) WORD is connected by (at most 1 | no more than 1) edge/road | no 2 edge/road connect same pair of WORD",
    ),
    (
        Sense::Edges(EdgeRule::Acyclic),
        "[<graph>] (is acyclic | (contains no | not contains [any]) cycle)",
    ),
    (
        Sense::Simple,
        "[<graph>] [there] ([is/contains] no/neither/without | not contains [any]) <faults> | <graph> is simple",
    ),
    (Sense::Meaning, "—/the/where | denotes"),
];

pub fn phrases() -> &'static [(Sense, PhrasePattern)] {
    static PARSED: LazyLock<Vec<(Sense, PhrasePattern)>> = LazyLock::new(|| {
        let classes = CLASSES.map(|(name, holds)| (name, PhrasePattern::Class(holds)));
        let mut known = HashMap::from(classes);
        for &(name, text) in RULES {
            let pattern = PhrasePattern::parse(text, &|name| known.get(name).cloned());
            known.insert(name, PhrasePattern::Rule(name, Box::new(pattern)));
        }
        let parse = |text| PhrasePattern::parse(text, &|name| known.get(name).cloned());
        PHRASES
            .iter()
            .map(|&(sense, text)| (sense, parse(text)))
            .collect()
    });
    &PARSED
}
