//! A source's variables, with their types as far as the text shows them.
//!
//! A wrong guess costs only an edit that is never tried, or one that the compiler refuses.

use std::collections::HashMap;
use std::ops::Range;

use tree_sitter::Node;

use super::code::Code;
use super::role::NodeRole;
use super::vocabulary::words_in;
use super::walk::{ancestors, first_part, parts};

const NUMBER_TYPES: &str = "int long short unsigned signed double float size_t int32_t int64_t uint32_t uint64_t ll ull ld lint integer i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 usize isize f32 f64";
const NUMBER_FUNCTIONS: &str = "len size length count min max abs sum int pow sqrt floor ceil round ord gcd index indexOf first second bisect bisect_left bisect_right nextInt nextLong parseInt Number";
const COLLECTING_FUNCTIONS: &str = "input list sorted set dict deque str Counter defaultdict split strip rstrip join readline make IntArray LongArray";

/// Under these fields of a declaration, names are used and not declared.
const USING_FIELDS: [&str; 7] = [
    "value",
    "size",
    "type",
    "parameters",
    "default_value",
    "right",
    "dimensions",
];

#[derive(Debug)]
pub struct Variable<'a> {
    pub name: &'a str,
    pub declared: Node<'a>,
    pub scope: Range<usize>,
    /// Without blanks or qualifiers. Empty where none is written.
    pub written_type: String,
    /// How many indexes lead to an element.
    pub dimensions: usize,
    pub holds_numbers: bool,
    pub initial: Option<Node<'a>>,
    /// It is visible in functions that come before it, too.
    pub is_outermost: bool,
}

impl Variable<'_> {
    pub fn is_number(&self) -> bool {
        self.holds_numbers && self.dimensions == 0
    }

    /// The innermost type, as `Fish` is of `Fish[][]` and of `List<Fish>`.
    pub fn element_type(&self) -> &str {
        let inner = self.written_type.rsplit('<').next().unwrap_or_default();
        inner.split(['[', '>', ',']).next().unwrap_or_default()
    }

    /// Whether one could stand for the other.
    pub fn is_like(&self, other: &Self) -> bool {
        let either_unwritten = self.written_type.is_empty() || other.written_type.is_empty();
        self.dimensions == other.dimensions
            && self.holds_numbers == other.holds_numbers
            && (either_unwritten || self.written_type == other.written_type)
    }
}

pub struct Variables<'a> {
    pub code: &'a Code<'a>,
    pub all: Vec<Variable<'a>>,
    pub functions: Vec<&'a str>,
    /// Their places in `all`.
    by_name: HashMap<&'a str, Vec<usize>>,
    /// The user's functions that may return a number.
    number_functions: Vec<&'a str>,
}

impl<'a> Variables<'a> {
    pub fn of(code: &'a Code<'a>) -> Self {
        let mut variables = Self {
            code,
            all: Vec::new(),
            by_name: HashMap::new(),
            functions: Vec::new(),
            number_functions: Vec::new(),
        };
        for node in code.nodes() {
            if code.role(node) == NodeRole::Function {
                variables.note_function(node);
            }
            for name in (code.dialect.declared_by)(code, node)
                .into_iter()
                .flat_map(|pattern| bound_names(code, pattern))
            {
                variables.declare(node, name);
            }
            if let Some(name) = code.macro_counter(node) {
                variables.add(Variable {
                    name,
                    declared: node,
                    scope: node.byte_range(),
                    written_type: String::new(),
                    dimensions: 0,
                    holds_numbers: true,
                    initial: None,
                    is_outermost: false,
                });
            }
        }
        variables.infer_dimensions();
        variables
    }

    fn add(&mut self, variable: Variable<'a>) {
        self.by_name
            .entry(variable.name)
            .or_default()
            .push(self.all.len());
        self.all.push(variable);
    }

    fn places_of(&self, name: &str) -> impl Iterator<Item = usize> + use<'_> {
        self.by_name.get(name).into_iter().flatten().copied()
    }

    fn note_function(&mut self, function: Node<'a>) {
        let field = |name| function.child_by_field_name(name);
        let returned = field("type").or(field("return_type"));
        let name = self.code.function_name(function);
        self.functions.extend(name);
        if returned.is_none_or(|returned| names_a_number(self.code.text_of(returned))) {
            self.number_functions.extend(name);
        }
    }

    fn declare(&mut self, declaration: Node<'a>, declared: Node<'a>) {
        let code = self.code;
        let is_scope = |node: &Node<'_>| match code.role(*node) {
            NodeRole::Function | NodeRole::Members | NodeRole::Comprehension => true,
            NodeRole::Block | NodeRole::Loop => code.dialect.has_block_scope,
            _ => false,
        };
        let owner = ancestors(declaration).find(is_scope).unwrap_or(code.root());
        // The variable of a `for` is not in scope in what it runs over.
        let body = owner
            .child_by_field_name("body")
            .filter(|_| owner == declaration && code.role(owner) == NodeRole::Loop);
        let (name, scope) = (code.text_of(declared), body.unwrap_or(owner).byte_range());
        if name == "_"
            || self
                .places_of(name)
                .any(|other| self.all[other].scope == scope)
        {
            return;
        }
        let declarators: Vec<_> = ancestors(declared)
            .take_while(|&node| node != declaration)
            .collect();
        let mut written = code
            .field(declaration, "type")
            .map_or("", |node| code.text_of(node))
            .to_owned();
        if matches!(written.as_str(), "auto" | "var") {
            written.clear();
        }
        for declarator in &declarators {
            match declarator.kind() {
                "array_declarator" | "pointer_declarator" => written += "[]",
                "function_declarator" if code.role(owner) != NodeRole::Block => return,
                _ => {
                    written += declarator
                        .child_by_field_name("dimensions")
                        .map_or("", |node| code.text_of(node))
                }
            }
        }
        let is_alone = declarators
            .iter()
            .all(|&node| code.role(node) != NodeRole::List);
        let initial = (declarators.iter().chain([&declaration]))
            .find_map(|&node| code.field(node, "value").or(code.field(node, "right")))
            .filter(|_| {
                is_alone
                    && !matches!(code.role(declaration), NodeRole::Loop)
                    && code.role(owner) != NodeRole::Comprehension
            });
        // Contestants call a vector of vectors of `int` a `vvi`.
        let element = written.trim_start_matches('v');
        let abbreviated = if matches!(element, "i" | "l" | "ll") {
            written.len() - element.len()
        } else {
            0
        };
        let holds_numbers = match initial.map(|initial| code.role(initial)) {
            _ if !written.is_empty() => abbreviated > 0 || names_a_number(&written),
            Some(NodeRole::Truth | NodeRole::Function) => false,
            // The variable of a `for` holds what its list does.
            None if body.is_some() => {
                let list = code
                    .field(declaration, "right")
                    .and_then(|it| self.named_by(it));
                list.is_none_or(|it| it.holds_numbers || it.dimensions == 0)
            }
            _ => true,
        };
        self.add(Variable {
            name,
            declared,
            scope,
            dimensions: written.matches(['[', '<']).count() + abbreviated,
            written_type: written.replace("mut ", "").replace([' ', '&'], ""),
            holds_numbers,
            initial,
            is_outermost: owner == code.root() || code.role(owner) == NodeRole::Members,
        });
    }

    /// Where no type is written, a variable is a collection if it is used as one.
    fn infer_dimensions(&mut self) {
        let code = self.code;
        let mut found: HashMap<usize, usize> = HashMap::new();
        for name in code
            .nodes()
            .filter(|&node| code.role(node) == NodeRole::Name)
        {
            let (Some(index), Some(parent)) = (self.index_of(name), name.parent()) else {
                continue;
            };
            let indexes = ancestors(name)
                .skip(1)
                .take_while(|&outer| {
                    code.role(outer) == NodeRole::Index && outer.start_byte() == name.start_byte()
                })
                .count();
            let is_whole = match code.role(parent) {
                NodeRole::Member => {
                    parent.start_byte() == name.start_byte()
                        && !is_word_of("min max abs pow", code.last_word(parent))
                }
                NodeRole::Loop => {
                    parent
                        .child_by_field_name("right")
                        .or(parent.child_by_field_name("value"))
                        == Some(name)
                }
                NodeRole::Arguments => parent.parent().is_some_and(|call| {
                    is_word_of("len sum sorted set enumerate zip", code.callee(call))
                }),
                NodeRole::Call => true,
                // An iterator.
                _ => parent.kind() == "pointer_expression" && code.text_of(parent).starts_with('*'),
            };
            let most = found.entry(index).or_default();
            *most = indexes.max(usize::from(is_whole)).max(*most);
        }
        for (index, variable) in self.all.iter_mut().enumerate() {
            if variable.written_type.is_empty() {
                let starts_whole = variable.initial.is_some_and(|it| is_a_collection(code, it));
                variable.dimensions = found
                    .get(&index)
                    .copied()
                    .unwrap_or(0)
                    .max(usize::from(starts_whole));
            }
        }
    }

    pub fn is_visible(&self, variable: &Variable<'_>, at: Node<'_>) -> bool {
        let in_function = || ancestors(at).any(|outer| self.code.role(outer) == NodeRole::Function);
        let in_comprehension = || {
            ancestors(at).any(|outer| {
                outer.byte_range() == variable.scope
                    && self.code.role(outer) == NodeRole::Comprehension
            })
        };
        variable.scope.contains(&at.start_byte())
            && (variable.declared.start_byte() <= at.start_byte()
                || variable.is_outermost && self.code.dialect.sees_later_globals && in_function()
                || in_comprehension())
    }

    fn index_of(&self, name: Node<'_>) -> Option<usize> {
        self.places_of(self.code.text_of(name))
            .filter(|&index| {
                self.all[index].declared == name || self.is_visible(&self.all[index], name)
            })
            .min_by_key(|&index| self.all[index].scope.len())
    }

    /// The variable that a name stands for, unless it is that of a member or a keyword argument.
    pub fn named_by(&self, name: Node<'_>) -> Option<&Variable<'a>> {
        let parent = name.parent()?;
        let is_member =
            self.code.role(parent) == NodeRole::Member && parent.start_byte() != name.start_byte();
        let is_label = matches!(parent.kind(), "keyword_argument" | "method_invocation")
            && parent.child_by_field_name("name") == Some(name);
        if self.code.role(name) != NodeRole::Name
            || parent.kind() == "shorthand_field_initializer"
            || is_member
            || is_label
        {
            return None;
        }
        self.index_of(name).map(|index| &self.all[index])
    }

    pub fn fields_named(&self, name: &str) -> impl Iterator<Item = &Variable<'a>> {
        self.places_of(name)
            .map(|place| &self.all[place])
            .filter(|field| field.is_outermost)
    }

    /// The fields of the user's own class or struct that a variable holds, or holds a list of.
    pub fn fields_of(&self, variable: &Variable<'_>) -> impl Iterator<Item = &Variable<'a>> {
        let class = variable.element_type().to_owned();
        self.all.iter().filter(move |field| {
            let members = ancestors(field.declared)
                .take(5)
                .find(|it| it.byte_range() == field.scope);
            let name = members
                .filter(|&it| self.code.role(it) == NodeRole::Members)
                .and_then(|it| it.parent()?.child_by_field_name("name"));
            name.is_some_and(|name| self.code.text_of(name) == class)
        })
    }

    pub fn is_number(&self, node: Node<'_>) -> bool {
        self.is_number_after(node, 0)
    }

    fn is_number_after(&self, node: Node<'_>, indexes: usize) -> bool {
        let code = self.code;
        let fits =
            |variable: &Variable<'_>| variable.holds_numbers && variable.dimensions == indexes;
        let first = || first_part(node);
        match code.role(node) {
            NodeRole::Number | NodeRole::Cast => true,
            NodeRole::List if node.kind() == "expression_list" => {
                matches!(parts(node)[..], [only] if self.is_number(only))
            }
            NodeRole::Name => self.named_by(node).is_some_and(fits),
            NodeRole::Index => first().is_some_and(|base| self.is_number_after(base, indexes + 1)),
            NodeRole::Parenthesized => {
                first().is_some_and(|inner| self.is_number_after(inner, indexes))
            }
            NodeRole::Unary => code.text_of(node).starts_with('-'),
            NodeRole::Binary => {
                code.operation(node)
                    .is_some_and(|(left, operator, right)| match operator.text {
                        "-" | "/" | "//" | "**" => true,
                        "+" | "*" => self.is_number(left) && self.is_number(right),
                        "%" | "<<" | ">>" | "&" | "|" | "^" => self.is_number(left),
                        _ => false,
                    })
            }
            NodeRole::Member => {
                let name = code.last_word(node);
                let mut fields = self.fields_named(name).peekable();
                let is_foreign = fields.peek().is_none() && !code.is_called(node);
                is_foreign && !code.text_of(node).starts_with("System.") || fields.any(fits)
            }
            NodeRole::Call => {
                let name = code.method(node);
                is_word_of(NUMBER_FUNCTIONS, name) || self.number_functions.contains(&name)
            }
            _ => false,
        }
    }
}

fn is_a_collection(code: &Code<'_>, value: Node<'_>) -> bool {
    match code.role(value) {
        NodeRole::List | NodeRole::Comprehension | NodeRole::Text => true,
        NodeRole::Binary => parts(value)
            .into_iter()
            .any(|part| is_a_collection(code, part) && code.role(part) != NodeRole::Call),
        NodeRole::Call => is_word_of(COLLECTING_FUNCTIONS, code.method(value)),
        _ => false,
    }
}

fn bound_names<'a>(code: &Code<'_>, pattern: Node<'a>) -> Vec<Node<'a>> {
    match code.role(pattern) {
        NodeRole::Name | NodeRole::Field => vec![pattern],
        NodeRole::Index | NodeRole::Member => Vec::new(),
        _ => (parts(pattern).into_iter())
            .filter(|&part| {
                USING_FIELDS
                    .iter()
                    .all(|field| pattern.child_by_field_name(field) != Some(part))
            })
            .flat_map(|part| bound_names(code, part))
            .collect(),
    }
}

fn names_a_number(written_type: &str) -> bool {
    let mut words = words_in(written_type);
    !written_type.contains("pair")
        && words.any(|word| is_word_of(NUMBER_TYPES, &word.to_lowercase()))
}

/// `words` are separated by spaces.
pub fn is_word_of(words: &str, word: &str) -> bool {
    words.split(' ').any(|each| each == word)
}
