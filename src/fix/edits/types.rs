//! Wider types.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::literals::integer;
use super::proposals::Proposals;
use crate::base::interrupt;
use crate::language::syntax::{EditKind, NodeRole, Splice, ancestors, below};

impl<'a> Proposals<'a> {
    /// A product or a sum overflows before it is stored.
    pub fn cast_operand(&mut self, node: Node<'a>, cast: &str) {
        let code = self.code;
        let Some((left, operator, _)) = code
            .operation(node)
            .filter(|_| self.variables.is_number(node))
        else {
            return;
        };
        let text = code.text_of(left);
        let plausibility = match operator.text {
            "*" | "<<" => self.clues.overflow(),
            "+" | "-" => self.clues.overflow() * 0.3,
            _ => return,
        };
        match integer(text) {
            Some((_, "")) => self.replace(
                EditKind::Type,
                plausibility,
                left,
                format!("{text}{}", code.dialect.words.long_suffix),
            ),
            None if code.role(left) != NodeRole::Binary => {
                self.replace(EditKind::Type, plausibility, left, format!("{cast}{text}"))
            }
            _ => {}
        }
    }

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
pub fn propose_all(proposals: &mut Proposals<'_>) {
    let (code, variables) = (proposals.code, proposals.variables);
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
    let indexes: BTreeSet<&str> = proposals
        .live
        .iter()
        .filter(is_index)
        .flat_map(|&index| names_under(index))
        .collect();

    let mut declarations: Vec<(BTreeSet<&str>, Vec<Splice>)> = Vec::new();
    for &node in proposals
        .live
        .iter()
        .take_while(|_| interrupt::check().is_ok())
    {
        let field = |name| node.child_by_field_name(name);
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
                proposals.widened(returned),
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
            (
                own.map(|variable| variable.name).collect(),
                proposals.widened(whole),
            )
        } else {
            continue;
        };
        if names.is_empty() || changes.is_empty() {
            continue;
        }
        // `a[i] = in.nextInt()` goes with the type of `a`.
        for (target, _, value) in proposals
            .live
            .iter()
            .filter(|&&node| code.role(node) == NodeRole::Assignment)
            .filter_map(|&node| code.operation(node))
        {
            if names_under(target)
                .next()
                .is_some_and(|name| names.contains(name))
            {
                changes.extend(proposals.widened(value));
            }
        }
        declarations.push((names, changes));
    }

    let flows = flows(proposals);
    let offer =
        |proposals: &mut Proposals<'_>, share: f64, is_chosen: &dyn Fn(&BTreeSet<&str>) -> bool| {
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
                changes.extend(proposals.widened_formats(&names));
            }
            let plausibility = if is_tiny && chosen.len() == 1 {
                proposals.clues.overflow().max(0.3)
            } else {
                proposals.clues.overflow()
            };
            proposals.add(EditKind::Type, plausibility * share, changes);
        };
    for (own, _) in declarations
        .iter()
        .take_while(|_| interrupt::check().is_ok())
    {
        let accumulates = flows
            .iter()
            .any(|(from, to)| from == to && own.contains(to));
        let share = if !own.is_disjoint(&indexes) {
            0.3
        } else if accumulates {
            1.0
        } else {
            0.8
        };
        offer(proposals, share, &|names| names == own);
        let mut reached = own.clone();
        while let Some((_, to)) = flows
            .iter()
            .find(|(from, to)| reached.contains(from) && !reached.contains(to))
        {
            reached.insert(to);
        }
        offer(proposals, share * 0.7, &|names| {
            !names.is_disjoint(&reached)
        });
    }
    offer(proposals, 0.6, &|names| names.is_disjoint(&indexes));
    offer(proposals, 0.4, &|_| true);
}

/// Pairs of names, where the first goes into the value of the second.
fn flows<'a>(proposals: &Proposals<'a>) -> Vec<(&'a str, &'a str)> {
    let code = proposals.code;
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
    for variable in &proposals.variables.all {
        flows.extend(
            variable
                .initial
                .into_iter()
                .flat_map(names_under)
                .map(|from| (from, variable.name)),
        );
    }
    for &node in proposals.live {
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
