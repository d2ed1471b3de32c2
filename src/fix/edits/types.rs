//! Wider types.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::edit::Splice;
use super::editor::Editor;
use crate::base::interrupt;
use crate::language::syntax::{NodeRole::*, *};

type Names<'a> = BTreeSet<&'a str>;

impl<'a> Editor<'a> {
    /// One declaration, the declarations that it flows into, or all at once. `live` is the code that
    /// the failure runs.
    pub fn widen(&self, live: &[Node<'a>]) {
        if self.words.wider.is_empty() {
            return;
        }
        let (code, flows) = (self.code, self.flows(live));
        let goes_on = || interrupt::check().is_ok();
        // Some languages take no 64-bit index or size.
        let indexes = live
            .iter()
            .filter(|&&it| it.kind() == "dimensions_expr" || self.is_an_index(it));
        let indexes = Names::from_iter(indexes.flat_map(|&it| self.names_in(it)));
        let mut declarations = Vec::new();
        for &node in live.iter().take_while(|_| goes_on()) {
            if code.is(node, Cast)
                && let Some(written) = code.field(node, "type")
            {
                self.add(&["type/declared/one/cast"], self.widened(written));
            } else if let Some((names, changes)) = self.declaration(node, live) {
                let counts_an_index = code.is_within(node, Loop) && names.is_subset(&indexes);
                declarations.extend((!counts_an_index).then_some((names, changes)));
            }
        }
        let offer = |how: &str, is_chosen: &dyn Fn(&Names<'a>) -> bool| {
            let (mut names, mut changes) = (Names::new(), Vec::new());
            for (own, more) in declarations.iter().filter(|(own, _)| is_chosen(own)) {
                names.extend(own);
                changes.extend_from_slice(more);
            }
            if changes.iter().any(|change| change.text == "int") {
                return self.add(&["type/tiny", how], changes);
            }
            changes.extend(
                live.iter()
                    .filter_map(|&it| self.widened_format(it, &names)),
            );
            self.add(&["type/declared", how], changes);
        };
        for (own, _) in declarations.iter().take_while(|_| goes_on()) {
            let role = match flows
                .iter()
                .any(|(from, to)| from == to && own.contains(to))
            {
                _ if !own.is_disjoint(&indexes) => "index",
                true => "sum",
                false => "value",
            };
            offer(&format!("one/{role}"), &|names| names == own);
            let mut reached = own.clone();
            while flows
                .iter()
                .any(|(from, to)| reached.contains(from) && reached.insert(to))
            {}
            offer(&format!("flow/{role}"), &|it| !it.is_disjoint(&reached));
        }
        offer("all but indexes", &|names| names.is_disjoint(&indexes));
        offer("all", &|_| true);
    }

    fn is_an_index(&self, node: Node<'_>) -> bool {
        node.parent()
            .is_some_and(|it| self.code.is(it, Index) && it.start_byte() != node.start_byte())
    }

    fn names_in(&self, node: Node<'a>) -> impl Iterator<Item = &'a str> {
        below(node)
            .filter(|&it| self.code.is(it, Name))
            .map(|it| self.text(it))
    }

    /// The names that a node declares, and the changes that widen them.
    fn declaration(&self, node: Node<'a>, live: &[Node<'a>]) -> Option<(Names<'a>, Vec<Splice>)> {
        let (code, field) = (self.code, |name| self.code.field(node, name));
        let (names, mut changes) = if code.is(node, Function) {
            let name = code.function_name(node).filter(|&it| it != "main")?;
            let returned = field("type").or(field("return_type"))?;
            (Names::from([name]), self.widened(returned))
        } else {
            let written = field("type").or(field("value").filter(|_| code.is(node, Declaration)))?;
            let declares = |it: &Node<'_>| {
                it.child_by_field_name("type").is_some() || code.is(*it, Declaration)
            };
            let is_own = |name| holds(node, name) && ancestors(name).find(declares) == Some(node);
            let own = Vec::from_iter(self.variables.all.iter().filter(|it| is_own(it.declared)));
            let whole = if code.is(node, Loop) { written } else { node };
            let exact = self.made_exact(written, &own, live).map(|it| vec![it]);
            let names = own.iter().map(|it| it.name).collect();
            (names, exact.unwrap_or_else(|| self.widened(whole)))
        };
        if names.is_empty() || changes.is_empty() {
            return None;
        }
        // `a[i] = in.nextInt()` goes with the type of `a`.
        for &assignment in live.iter().filter(|&&it| code.is(it, Assignment)) {
            if self
                .names_in(assignment)
                .next()
                .is_some_and(|it| names.contains(it))
            {
                changes.extend(self.widened(last_part(assignment)?));
            }
        }
        Some((names, changes))
    }

    fn wider(&self, narrow: &str) -> Option<&'static str> {
        Some(self.words.wider.iter().find(|(it, _)| *it == narrow)?.1)
    }

    /// The changes that widen every type under a node, with what reads or prints them.
    fn widened(&self, node: Node<'_>) -> Vec<Splice> {
        let wider = |it: Node<'_>| {
            let wide = self.wider(self.text(it))?;
            let is_whole =
                it.parent()?.kind() != "sized_type_specifier" && self.variable(it).is_none();
            is_whole.then(|| Splice::over(it, wide))
        };
        below(node).filter_map(wider).collect()
    }

    /// Floating-point variables that are only ever given whole numbers need an integer type. A wider
    /// floating one would still round, on inputs that are far harder to find.
    fn made_exact(
        &self,
        written: Node<'a>,
        own: &[&Variable<'a>],
        live: &[Node<'a>],
    ) -> Option<Splice> {
        let code = self.code;
        let is_floating = |name: &str| name.starts_with("float") || name.starts_with("double");
        let is_whole = |node| match code.role(node) {
            Name => self
                .variable(node)
                .is_some_and(|it| !is_floating(&it.written_type)),
            Number => !self.text(node).contains(['.', 'e']),
            role => !matches!(role, Call | Cast),
        };
        let starts_whole =
            |it: &&Variable<'a>| it.initial.is_some_and(|value| below(value).all(is_whole));
        // It may be given a fraction, or be divided.
        let may_need_a_fraction = |&name: &Node<'a>| {
            let declared = self
                .variable(name)
                .map(|it| it.declared)
                .filter(|&it| it != name);
            let is_own = own.iter().any(|it| Some(it.declared) == declared);
            let sets_it =
                |it: Node<'_>| code.is(it, Assignment) && it.start_byte() == name.start_byte();
            let is_risky =
                |it| code.reads_input(it) || self.text(it).contains('/') || below(it).any(sets_it);
            is_own
                && code
                    .step_of(name)
                    .is_some_and(|it| code.head(it).into_iter().any(is_risky))
        };
        let is_due = is_floating(self.text(written)) && own.iter().all(starts_whole);
        let wide = self
            .wider("int")
            .filter(|_| is_due && !live.iter().any(may_need_a_fraction));
        Some(Splice::over(written, wide?))
    }

    /// `scanf` and `printf` have to be told of the new width of `names`.
    fn widened_format(&self, call: Node<'a>, names: &Names<'_>) -> Option<Splice> {
        let is_due = self.code.is(call, Call) && is_word_of("scanf printf", self.code.callee(call));
        let arguments = parts(is_due.then(|| call.child_by_field_name("arguments"))??);
        let (&format, values) = arguments.split_first()?;
        let mut pieces = self.text(format).split('%');
        let mut text = pieces.next()?.to_owned();
        for (place, piece) in pieces.enumerate() {
            let name = self.names_in(*values.get(place)?).next();
            let is_wide = piece.starts_with('d') && name.is_some_and(|it| names.contains(it));
            text = text + if is_wide { "%ll" } else { "%" } + piece;
        }
        (text != self.text(format)).then(|| Splice::over(format, text))
    }

    /// Pairs of names, where the first goes into the value of the second.
    fn flows(&self, live: &[Node<'a>]) -> Vec<(&'a str, &'a str)> {
        let (code, mut flows) = (self.code, Vec::new());
        let values_in = |top: Node<'a>| {
            let is_a_value = move |name| {
                !ancestors(name)
                    .take_while(|&it| it != top)
                    .any(|it| self.is_an_index(it))
            };
            let names = below(top).filter(move |&it| code.is(it, Name) && is_a_value(it));
            names.map(|it| self.text(it))
        };
        for variable in &self.variables.all {
            let sources = variable.initial.into_iter().flat_map(values_in);
            flows.extend(sources.map(|from| (from, variable.name)));
        }
        for &node in live {
            let to = match code.role(node) {
                Assignment => values_in(node).next(),
                Return => code.function_name(code.function_of(node)),
                _ => continue,
            };
            let sources = values_in(node).skip((code.sign(node) == "=").into());
            flows.extend(sources.filter_map(|from| Some((from, to?))));
        }
        flows
    }
}
