//! Statements that a program lacks.

use tree_sitter::Node;

use super::edit::Splice;
use super::editor::{Editor, NEAR};
use super::statements::{next, previous};
use crate::language::syntax::{NodeRole::*, *};

/// A longer statement is not copied.
pub const LONGEST_COPY: usize = 120;

/// Statements, each with its kind.
type Statements = Vec<(String, String)>;

impl<'a> Editor<'a> {
    /// Whether another statement can be put next to this one.
    pub fn has_room(&self, node: Node<'_>) -> bool {
        let code = self.code;
        code.is_listed(node) || code.is_simple_statement(node) && !code.dialect.is_indented
    }

    /// New statements before this one, and after it if it is the last of its block.
    pub fn insertions(&self, node: Node<'a>) {
        let code = self.code;
        let is_first = previous(node).is_none() || !code.is_listed(node);
        let is_last = (next(node).is_none() || !code.is_listed(node)) && self.kind(node) != "jump";
        let around = self.owner(node).map_or("script", |it| self.kind(it));
        let place = if is_first { "start" } else { "middle" };
        let (before, after) = (format!("{place} of {around}"), format!("end of {around}"));
        let is_a_call =
            code.is_simple_statement(node) && first_part(node).is_some_and(|it| code.is(it, Call));
        let lacks_an_else = code.is(node, If) && code.field(node, "alternative").is_none();
        for (how, text) in &self.statements_for(node) {
            let insert = |place, change| self.add(&["statement/insert", how, place], [change]);
            if !how.starts_with("jump") {
                insert(&before, self.beside(node, false, text));
            }
            if is_last {
                insert(&after, self.beside(node, true, text));
            }
            if how == "copy/simple" && is_a_call && !code.reads_input(node) {
                self.add(
                    &["statement/insert/copy/instead"],
                    [Splice::over(node, text)],
                );
            }
            if lacks_an_else && (how.starts_with("jump") || how == "answer" || how == "reset") {
                let whole = match code.dialect.is_indented {
                    true => format!("{}{}else: {text}", self.text(node), code.gap_at(node)),
                    false => format!("{} else {{ {text} }}", self.text(node)),
                };
                self.add(&["statement/else", how], [Splice::over(node, whole)]);
            }
        }
        let is_due =
            |(_, name): &(String, &str)| is_first && (around == "loop") == (*name != "stop");
        for (jump, name) in self.jumps(node).into_iter().filter(is_due) {
            for (test, how) in &self.terms.tests {
                let skip = self.beside(node, false, &(self.words.guard)(test, &jump));
                self.add(&["statement/skip", name, how], [skip]);
            }
        }
        if self.clues.recursed_too_deep && code.is_within(node, Script) && is_first {
            for (_, text) in self.for_type("insert:", "script") {
                self.add(&["statement/depth"], [self.beside(node, false, text)]);
            }
        }
    }

    pub fn assignment(&self, target: &str, value: &str) -> String {
        format!("{target} = {value}{}", self.words.semicolon)
    }

    /// What could stand at a place.
    fn statements_for(&self, at: Node<'a>) -> Statements {
        let (code, terms, mut new) = (self.code, &self.terms, Statements::new());
        let mut offer = |how: &[&str], text| new.push((how.join("/"), text));
        for (jump, name) in self.jumps(at) {
            offer(&["jump", name], jump);
        }
        let copies = self.around(at).filter(|&it| self.can_copy(it, at));
        for copied in copies.take(2 * NEAR) {
            offer(
                &["copy", self.kind(copied)],
                self.flush_left(copied, self.text(copied)),
            );
        }
        let print = self.around(at).find(|&it| code.is_print(it));
        if let Some(text) = print.and_then(|it| self.printing_the_answer(it)) {
            offer(&["answer"], text);
        }
        let is_open = |it: &&&Variable<'_>| self.is_in_scope(it, at) && !self.is_read_only(it);
        for variable in terms.variables.iter().filter(is_open) {
            if let Some(value) = self.first_value(variable, at) {
                offer(&["reset"], self.assignment(variable.name, value));
            }
            for (name, text) in self.for_variable("insert:", variable) {
                offer(&["call", name], text);
            }
        }
        for target in &terms.targets {
            let near = terms.numbers.iter().take(NEAR + 1).map(String::as_str);
            for value in ["0", "1"].into_iter().chain(near).filter(|it| it != target) {
                offer(&["assignment"], self.assignment(target, value));
            }
        }
        for &record in &terms.records {
            if !self
                .variables_in(record)
                .take(1)
                .any(|it| self.is_read_only(it))
            {
                self.fields_for(record, at, &mut offer);
            }
        }
        new
    }

    fn can_copy(&self, node: Node<'a>, to: Node<'a>) -> bool {
        let code = self.code;
        // Its counter would hide one that is in use here.
        let is_in_use = |name| self.terms.variables.iter().any(|it| it.name == name);
        let hides = |it: &Variable<'a>| holds(node, it.declared) && is_in_use(it.name);
        (code.is_step(node)
            && node.byte_range().len() < LONGEST_COPY
            && node.kind() != "elif_clause")
            && !(is_word_of("declaration jump", self.kind(node)) || code.reads_input(node))
            && !(code.dialect.has_block_scope && self.variables_in(node).any(hides))
            && (self.can_move(node, to) && self.keeps_its_loop(node, to))
    }

    fn first_value(&self, variable: &Variable<'a>, at: Node<'a>) -> Option<&'a str> {
        let Some(value) = variable.initial else {
            return (variable.is_number() && !variable.written_type.is_empty()).then_some("0");
        };
        let is_an_expression = self.words.is_duck_typed || !self.text(value).starts_with('{');
        let fits = is_an_expression && !self.code.reads_input(value) && self.can_move(value, at);
        fits.then(|| self.text(value))
    }

    /// One field of a record gets a variable or an element of another field. Or two, such as a row
    /// and a column, get what two others hold, in this record or in another of its list.
    fn fields_for(
        &self,
        record: Node<'a>,
        at: Node<'a>,
        offer: &mut impl FnMut(&[&str], String),
    ) -> Option<()> {
        let ((holder, _), terms, own) = (self.records_in(record)?, &self.terms, self.text(record));
        let locals = terms
            .variables
            .iter()
            .filter(|it| it.is_number() && !it.is_outermost);
        let locals = Vec::from_iter(locals.take(2 * NEAR));
        let fields = self
            .variables
            .fields_of(holder)
            .filter(|it| it.holds_numbers && !self.is_read_only(it));
        let (fields, lists): (Vec<&Variable<'_>>, _) =
            fields.take(2 * NEAR).partition(|it| it.is_number());
        let mut values = Vec::from_iter(locals.iter().map(|it| it.name.to_owned()));
        for list in lists.iter().filter(|it| it.dimensions == 1) {
            let indexes = locals.iter().take(NEAR);
            values.extend(indexes.map(|it| format!("{own}.{}[{}]", list.name, it.name)));
        }
        let set =
            |of: &str, field: &str, value: &str| self.assignment(&format!("{of}.{field}"), value);
        for (field, value) in fields
            .iter()
            .flat_map(|it| values.iter().map(move |value| (it, value)))
        {
            offer(&["field"], set(own, field.name, value));
        }
        let (row, column) = (fields.first()?.name, fields.get(1)?.name);
        let mut sources = Vec::new();
        for &other in &terms.records {
            let is_alike = self.records_in(other)?.0.element_type() == holder.element_type();
            let values = [row, column].map(|field| format!("{}.{field}", self.text(other)));
            sources.extend(is_alike.then_some(values));
        }
        // Two that are declared one after the other.
        let is_local = |own: &Variable<'_>| locals.iter().any(|it| it.declared == own.declared);
        let pairs = self
            .variables
            .all
            .windows(2)
            .filter(|it| it.iter().all(is_local));
        sources.extend(pairs.map(|it| [0, 1].map(|place| it[place].name.to_owned())));
        let list = first_part(record).filter(|_| self.code.is(record, Index));
        let elements = terms
            .numbers
            .iter()
            .filter(|it| it.ends_with(']'))
            .take(NEAR);
        let others = elements.flat_map(|index| Some(format!("{}[{index}]", self.text(list?))));
        let gap = &self.code.gap_at(at)[..1];
        for of in others.chain([own.to_owned()]) {
            for [one, other] in &sources {
                let both = [set(&of, row, one), set(&of, column, other)];
                offer(&["fields"], both.join(gap));
            }
        }
        Some(())
    }

    /// A statement that prints the first word of the answer in the way of `print`.
    fn printing_the_answer(&self, print: Node<'a>) -> Option<String> {
        let (code, word) = (self.code, self.clues.answer.first()?);
        let is_whole = |it| !ancestors(it).skip(1).any(|outer| code.is_printed(outer));
        let values = below(print).filter(|&it| code.is_printed(it) && self.text(it) != "endl");
        let values = Vec::from_iter(values.filter(|&it| is_whole(it)));
        let (&first, &last) = values.first().zip(values.last())?;
        let has_a_layout =
            code.is(first, Text) && self.text(first).contains(['%', '{']) && first != last;
        let (start, text) = match has_a_layout {
            true if self.text(first).contains("\\n") => {
                (first, format!("{:?}", format!("{word}\n")))
            }
            true => (first, format!("{word:?}")),
            false if word.parse::<i64>().is_ok() => (last, word.clone()),
            false => (last, format!("{word:?}")),
        };
        let before = code.text.get(print.start_byte()..start.start_byte())?;
        let after = code.text.get(last.end_byte()..print.end_byte())?;
        Some(format!("{before}{text}{after}"))
    }
}
