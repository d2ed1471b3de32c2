//! Wider types.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::edit::Splice;
use super::editor::Editor;
use crate::base::interrupt;
use crate::language::syntax::{Code, NodeRole, Variable, Variables, ancestors, below};

struct Widener<'w, 'a> {
    code: &'a Code<'a>,
    variables: &'a Variables<'a>,
    live: &'w [Node<'a>],
}

impl Widener<'_, '_> {
    /// The changes that widen every type under a node, with what reads or prints them.
    fn widened(&self, node: Node<'_>) -> Vec<Splice> {
        let code = self.code;
        let wider = |node: Node<'_>| {
            let within_another = node
                .parent()
                .is_some_and(|parent| parent.kind() == "sized_type_specifier");
            let pair = code
                .dialect
                .words
                .wider
                .iter()
                .find(|(narrow, _)| *narrow == code.text_of(node));
            pair.filter(|_| !within_another && self.variables.named_by(node).is_none())
                .map(|(_, wide)| Splice::new(node.byte_range(), *wide))
        };
        below(node).filter_map(wider).collect()
    }

    /// Floating-point variables that are only ever given whole numbers need an integer type. A wider
    /// floating one would still round, on inputs that are far harder to find.
    fn made_exact(&self, written: Node<'_>, own: &[&Variable<'_>]) -> Option<Splice> {
        let code = self.code;
        let is_floating = |name: &str| name.starts_with("float") || name.starts_with("double");
        let is_whole = |node: Node<'_>| match code.role(node) {
            NodeRole::Call | NodeRole::Cast => false,
            NodeRole::Name => self
                .variables
                .named_by(node)
                .is_some_and(|it| !is_floating(&it.written_type)),
            NodeRole::Number => !code.text_of(node).contains(['.', 'e']),
            _ => true,
        };
        // It may be given a fraction, or be divided.
        let may_need_a_fraction = self.live.iter().any(|&name| {
            let is_own = self.variables.named_by(name).is_some_and(|used| {
                used.declared != name && own.iter().any(|it| it.declared == used.declared)
            });
            let step = is_own
                .then(|| ancestors(name).find(|&it| code.is_step(it)))
                .flatten();
            step.into_iter()
                .flat_map(|step| code.head(step))
                .any(|part| {
                    let is_assigned = |it: Node<'_>| {
                        code.role(it) == NodeRole::Assignment
                            && it.start_byte() == name.start_byte()
                    };
                    code.reads_input(part)
                        || code.text_of(part).contains('/')
                        || below(part).any(is_assigned)
                })
        });
        let (_, wide) = code
            .dialect
            .words
            .wider
            .iter()
            .find(|(narrow, _)| *narrow == "int")?;
        let starts_whole = own
            .iter()
            .all(|it| it.initial.is_some_and(|value| below(value).all(is_whole)));
        (is_floating(code.text_of(written)) && starts_whole && !may_need_a_fraction)
            .then(|| Splice::new(written.byte_range(), *wide))
    }

    /// `scanf` and `printf` have to be told of the new width of `names`.
    fn widened_formats(&self, names: &BTreeSet<&str>) -> Vec<Splice> {
        let code = self.code;
        let calls = self.live.iter().filter(|&&call| {
            code.role(call) == NodeRole::Call && matches!(code.callee(call), "scanf" | "printf")
        });
        let changes = calls.filter_map(|call| {
            let list = call.child_by_field_name("arguments")?;
            let format = list.named_child(0)?;
            let mut pieces = code.text_of(format).split('%');
            let mut text = pieces.next()?.to_owned();
            for (piece, place) in pieces.zip(1..) {
                let argument = list.named_child(place)?;
                let base = below(argument).find(|&name| code.role(name) == NodeRole::Name);
                let is_wide = piece.starts_with('d')
                    && base.is_some_and(|name| names.contains(code.text_of(name)));
                text += if is_wide { "%ll" } else { "%" };
                text += piece;
            }
            (text != code.text_of(format)).then(|| Splice::new(format.byte_range(), text))
        });
        changes.collect()
    }
}

/// One declaration, the declarations that it flows into, or all at once.
pub fn widen<'a>(editor: &mut Editor<'a>, live: &[Node<'a>]) {
    let (code, variables) = (editor.code, editor.variables);
    let widener = &Widener {
        code,
        variables,
        live,
    };
    if code.dialect.words.wider.is_empty() {
        return;
    }
    let names_under = |node| {
        below(node)
            .filter(|&name| code.role(name) == NodeRole::Name)
            .map(|name| code.text_of(name))
    };
    // Some languages take no 64-bit index or size.
    let is_index = |node: &&Node<'_>| {
        node.kind() == "dimensions_expr"
            || node.parent().is_some_and(|parent| {
                code.role(parent) == NodeRole::Index && parent.start_byte() != node.start_byte()
            })
    };
    let indexes: BTreeSet<&str> = widener
        .live
        .iter()
        .filter(is_index)
        .flat_map(|&index| names_under(index))
        .collect();

    let mut declarations: Vec<(BTreeSet<&str>, Vec<Splice>)> = Vec::new();
    for &node in widener
        .live
        .iter()
        .take_while(|_| interrupt::check().is_ok())
    {
        let field = |name| code.field(node, name);
        if let Some(written) = field("type").filter(|_| code.role(node) == NodeRole::Cast) {
            editor.add("type/declared/one/cast", widener.widened(written));
            continue;
        }
        let (names, mut changes) = if code.role(node) == NodeRole::Function {
            let name =
                field("name").or_else(|| field("declarator")?.child_by_field_name("declarator"));
            let returned = field("type").or(field("return_type"));
            let Some((name, returned)) = name
                .zip(returned)
                .filter(|&(name, _)| code.text_of(name) != "main")
            else {
                continue;
            };
            (
                BTreeSet::from([code.text_of(name)]),
                widener.widened(returned),
            )
        } else if let Some(written) =
            field("type").or(field("value").filter(|_| code.role(node) == NodeRole::Declaration))
        {
            let is_own = |declared| {
                ancestors(declared).find(|outer| {
                    outer.child_by_field_name("type").is_some()
                        || code.role(*outer) == NodeRole::Declaration
                }) == Some(node)
            };
            let own = variables.all.iter().filter(|variable| {
                node.byte_range().contains(&variable.declared.start_byte())
                    && is_own(variable.declared)
            });
            let whole = if code.role(node) == NodeRole::Loop {
                written
            } else {
                node
            };
            let own: Vec<_> = own.collect();
            let changes = widener
                .made_exact(written, &own)
                .map_or_else(|| widener.widened(whole), |it| vec![it]);
            (own.iter().map(|variable| variable.name).collect(), changes)
        } else {
            continue;
        };
        let counts_an_index = node
            .parent()
            .is_some_and(|it| code.role(it) == NodeRole::Loop)
            && names.is_subset(&indexes);
        if names.is_empty() || changes.is_empty() || counts_an_index {
            continue;
        }
        // `a[i] = in.nextInt()` goes with the type of `a`.
        for (target, _, value) in widener
            .live
            .iter()
            .filter(|&&node| code.role(node) == NodeRole::Assignment)
            .filter_map(|&node| code.operation(node))
        {
            if names_under(target)
                .next()
                .is_some_and(|name| names.contains(name))
            {
                changes.extend(widener.widened(value));
            }
        }
        declarations.push((names, changes));
    }

    let flows = flows(widener);
    let mut offer = |how: &str, is_chosen: &dyn Fn(&BTreeSet<&str>) -> bool| {
        let chosen: Vec<_> = declarations
            .iter()
            .filter(|(names, _)| is_chosen(names))
            .collect();
        let names = chosen
            .iter()
            .flat_map(|(names, _)| names.iter().copied())
            .collect();
        let mut changes: Vec<Splice> = chosen
            .iter()
            .flat_map(|(_, changes)| changes.clone())
            .collect();
        let is_tiny = changes.iter().any(|change| change.text == "int");
        if !is_tiny {
            changes.extend(widener.widened_formats(&names));
        }
        editor.add(
            &format!("type/{}/{how}", if is_tiny { "tiny" } else { "declared" }),
            changes,
        );
    };
    for (own, _) in declarations
        .iter()
        .take_while(|_| interrupt::check().is_ok())
    {
        let accumulates = flows
            .iter()
            .any(|(from, to)| from == to && own.contains(to));
        let role = match own.is_disjoint(&indexes) {
            true if accumulates => "sum",
            true => "value",
            false => "index",
        };
        offer(&format!("one/{role}"), &|names| names == own);
        let mut reached = own.clone();
        while let Some((_, to)) = flows
            .iter()
            .find(|(from, to)| reached.contains(from) && !reached.contains(to))
        {
            reached.insert(to);
        }
        offer(&format!("flow/{role}"), &|names| {
            !names.is_disjoint(&reached)
        });
    }
    offer("all but indexes", &|names| names.is_disjoint(&indexes));
    offer("all", &|_| true);
}

/// Pairs of names, where the first goes into the value of the second.
fn flows<'a>(widener: &Widener<'_, 'a>) -> Vec<(&'a str, &'a str)> {
    let code = widener.code;
    let is_index = |name: Node<'_>, top: Node<'_>| {
        ancestors(name)
            .take_while(|&outer| outer != top)
            .any(|outer| {
                outer.parent().is_some_and(|parent| {
                    code.role(parent) == NodeRole::Index
                        && parent.start_byte() != outer.start_byte()
                })
            })
    };
    let names_under = |node| {
        below(node)
            .filter(move |&name| code.role(name) == NodeRole::Name && !is_index(name, node))
            .map(|name| code.text_of(name))
    };
    let mut flows = Vec::new();
    for variable in &widener.variables.all {
        flows.extend(
            variable
                .initial
                .into_iter()
                .flat_map(names_under)
                .map(|from| (from, variable.name)),
        );
    }
    for &node in widener.live {
        let to = match code.role(node) {
            NodeRole::Assignment => names_under(node).next(),
            NodeRole::Return => (ancestors(node)
                .find(|&outer| code.role(outer) == NodeRole::Function))
            .and_then(|function| {
                function
                    .child_by_field_name("name")
                    .or(function.child_by_field_name("declarator"))
            })
            .and_then(|name| names_under(name).next()),
            _ => None,
        };
        let is_plain = code
            .operation(node)
            .is_some_and(|(_, operator, _)| operator.text == "=");
        flows.extend(to.into_iter().flat_map(|to| {
            names_under(node)
                .skip(usize::from(is_plain))
                .map(move |from| (from, to))
        }));
    }
    flows
}
