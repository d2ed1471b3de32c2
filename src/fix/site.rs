//! Where a change can stand beside the original, with a switch between them.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use parking_lot::Mutex;
use tree_sitter::Node;

use super::edits::Splice;
use crate::language::syntax::{Code, Form, NodeRole, Words, ancestors, below};

/// Each edit at a site has its own copy of the site.
const LONGEST_COPY: usize = 400;

/// A whole statement or expression, so that the choice leaves the types within it alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Site {
    pub start: usize,
    pub end: usize,
    pub form: Form,
}

impl Site {
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

pub struct Sites<'a> {
    code: &'a Code<'a>,
    retyping_calls: Words,
    /// Names whose values the compiler needs, for an array's size or the like.
    constants: BTreeSet<&'a str>,
    /// Names that the compiler wants assigned on every path, or only once.
    unset: BTreeSet<&'a str>,
    /// Hundreds of edits change the same piece of text.
    known: Mutex<HashMap<Change, Option<Site>>>,
}

/// What the site of a change depends on.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Change {
    range: Range<usize>,
    starts_an_else: bool,
    /// It may give its expression another type, and the branches of a switch must all have the same.
    retypes: bool,
}

impl<'a> Sites<'a> {
    pub fn of(code: &'a Code<'a>, retyping_calls: Words) -> Self {
        let mut constants = BTreeSet::new();
        // Backwards, since a constant is made of those before it.
        for node in code.nodes().collect::<Vec<_>>().into_iter().rev() {
            let field = |name| node.child_by_field_name(name);
            let defines_one = field("declarator")
                .or(field("name"))
                .is_some_and(|name| constants.contains(code.text_of(name)));
            let needed = match node.kind() {
                "array_declarator" => field("size"),
                "case_statement" => field("value"),
                "init_declarator" | "variable_declarator" if defines_one => field("value"),
                _ => Some(node).filter(|&node| (code.dialect.is_constant)(code, node)),
            };
            let names = needed
                .into_iter()
                .flat_map(below)
                .filter(|&name| code.role(name) == NodeRole::Name);
            constants.extend(names.map(|name| code.text_of(name)));
        }
        let is_unset = |node: &Node<'_>| {
            let is_checked = |outer: Node<'_>| {
                outer.kind() == "local_variable_declaration"
                    || outer.kind() == "field_declaration" && code.text_of(outer).contains("final ")
            };
            node.child_by_field_name("value").is_none()
                && (node.kind() == "let_declaration"
                    || node.kind() == "variable_declarator"
                        && node.parent().is_some_and(is_checked))
        };
        let names = code.nodes().filter(is_unset).filter_map(|node| {
            node.child_by_field_name("name")
                .or(node.child_by_field_name("pattern"))
        });
        let unset = names.map(|name| code.text_of(name)).collect();
        Self {
            code,
            retyping_calls,
            constants,
            unset,
            known: Mutex::default(),
        }
    }

    pub fn around(&self, splice: &Splice) -> Option<Site> {
        let is_new = |call| splice.text.contains(call) != splice.old(self.code.text).contains(call);
        let change = Change {
            range: splice.range.clone(),
            starts_an_else: splice.text.starts_with("else"),
            retypes: self.retyping_calls.iter().any(is_new),
        };
        *self
            .known
            .lock()
            .entry(change)
            .or_insert_with_key(|change| self.find(change))
    }

    fn find(&self, change: &Change) -> Option<Site> {
        let Range { start, end } = change.range;
        let code = self.code;
        let changed = code.root().named_descendant_for_byte_range(start, end)?;
        if start == end {
            return (!code.is_constant(changed)).then_some(Site {
                start,
                end,
                form: Form::Statement,
            });
        }
        if code.is_constant(changed) || self.unsets(changed, start) {
            return None;
        }
        let site = |node: Node<'_>, form| Site {
            start: node.start_byte(),
            end: node.end_byte(),
            form,
        };
        // Its keyword, or all of it. An `if` that follows an `else` is no statement by itself.
        if matches!(code.role(changed), NodeRole::If | NodeRole::Loop)
            && changed.start_byte() == start
            && !change.starts_an_else
        {
            return Some(site(changed, Form::Statement));
        }
        let is_wall = |node: &Node<'_>| match code.role(*node) {
            NodeRole::Block
            | NodeRole::If
            | NodeRole::Loop
            | NodeRole::Switch
            | NodeRole::Case
            | NodeRole::Declaration => true,
            NodeRole::Function => node.kind() != "lambda_expression",
            _ => false,
        };
        ancestors(changed)
            .take_while(|node| !is_wall(node))
            .filter(|&node| !change.retypes || code.is_simple_statement(node))
            .find_map(|node| Some(site(node, self.form_of(node)?)))
            // Else the whole loop, for a change in a head that is no expression.
            .or_else(|| {
                ancestors(changed)
                    .find(|&it| code.is_step(it))
                    .filter(|&it| {
                        code.role(it) == NodeRole::Loop
                            && it.byte_range().len() < LONGEST_COPY
                            && code.is_listed(it)
                    })
                    .map(|it| site(it, Form::Statement))
            })
    }

    /// Whether a change from `start` on may take away an assignment that the compiler counts on.
    fn unsets(&self, changed: Node<'_>, start: usize) -> bool {
        let code = self.code;
        let statement = ancestors(changed).find(|&outer| code.is_simple_statement(outer));
        let assignment = statement.and_then(|statement| code.operation(statement.named_child(0)?));
        assignment.is_some_and(|(target, operator, value)| {
            let name = code.text_of(target).trim_start_matches("this.");
            // A final field cannot even be read before it is set.
            let is_affected = start < value.start_byte() || name != code.text_of(target);
            operator.text == "=" && is_affected && self.unset.contains(name)
        })
    }

    fn form_of(&self, node: Node<'_>) -> Option<Form> {
        let code = self.code;
        if code.is_simple_statement(node) {
            return Some(Form::Statement);
        }
        let parent = node.parent()?;
        let is = |field| {
            parent
                .children_by_field_name(field, &mut parent.walk())
                .any(|child| child == node)
        };
        let tests_it = |owner| {
            matches!(code.role(owner), NodeRole::If | NodeRole::Loop)
                && code.condition(owner) == Some(node)
        };
        if ancestors(parent).take(2).any(tests_it) {
            return Some(Form::Condition);
        }
        let outside_commas = ancestors(parent).find(|outer| outer.kind() != "comma_expression")?;
        if code.is_macro_loop(outside_commas) {
            return Some(Form::Value);
        }
        let is_value = match code.role(parent) {
            NodeRole::Loop if is("update") || is("init") || is("initializer") => {
                return Some(Form::Effect);
            }
            NodeRole::Loop => is("right") || code.field(parent, "value") == Some(node),
            // A block may end in a bare expression, which is its value.
            NodeRole::Block => {
                parent.kind() == "block"
                    && !["statement", "declaration", "item"]
                        .iter()
                        .any(|end| node.kind().ends_with(end))
            }
            _ if parent.kind() == "let_condition" => is("value"),
            NodeRole::Case => parent.kind() == "match_arm" && is("value"),
            NodeRole::Function => parent.kind() == "closure_expression" && is("body"),
            _ => self.is_initial_value(node),
        };
        is_value.then_some(Form::Value)
    }

    /// Whether it is the initial value of a variable, or one item of that.
    fn is_initial_value(&self, node: Node<'_>) -> bool {
        let code = self.code;
        let is_list =
            |node: &Node<'_>| matches!(code.role(*node), NodeRole::List | NodeRole::Arguments);
        if is_list(&node) {
            return false;
        }
        if node.kind() == "parameter_declaration" {
            let declaration = ancestors(node)
                .nth(3)
                .filter(|&outer| code.role(outer) == NodeRole::Declaration);
            return declaration.is_some()
                && node.named_child_count() == 1
                && node
                    .child(0)
                    .is_some_and(|name| code.role(name) == NodeRole::Name);
        }
        let whole = ancestors(node)
            .skip(1)
            .take_while(is_list)
            .last()
            .unwrap_or(node);
        let Some(declarator) = whole
            .parent()
            .filter(|&parent| code.field(parent, "value") == Some(whole))
        else {
            return false;
        };
        let name = declarator
            .child_by_field_name("declarator")
            .or(declarator.child_by_field_name("name"));
        let fills_an_array =
            whole == node && name.is_some_and(|name| name.kind() == "array_declarator");
        let is_needed = name.is_some_and(|name| self.constants.contains(code.text_of(name)))
            && declarator.parent().is_some_and(|declaration| {
                ["const", "final"]
                    .iter()
                    .any(|word| code.text_of(declaration).contains(word))
            });
        matches!(
            declarator.kind(),
            "init_declarator" | "variable_declarator" | "let_declaration" | "property_declaration"
        ) && !fills_an_array
            && !is_needed
    }
}
