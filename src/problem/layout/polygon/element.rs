//! Reading problem.xml, with the place of whatever is wrong in it.

use std::path::PathBuf;

use roxmltree::Node;

use crate::base::error::{Error, Result};
use crate::problem::layout::package::positive;
use crate::problem::layout::root::Root;

pub const FILE: &str = "problem.xml";

/// An element of problem.xml, which knows how to say what is wrong with it.
#[derive(Clone, Copy)]
pub struct Element<'a> {
    pub node: Node<'a, 'a>,
    pub root: &'a Root,
}

impl<'a> Element<'a> {
    /// The elements at a path such as `assets/solutions/solution`.
    pub fn all(self, path: &str) -> Vec<Self> {
        let nodes = path.split('/').fold(vec![self.node], |nodes, name| {
            let children = nodes.iter().flat_map(Node::children);
            children.filter(|child| child.has_tag_name(name)).collect()
        });
        (nodes.into_iter().map(|node| Self { node, ..self })).collect()
    }

    pub fn first(self, path: &str) -> Option<Self> {
        self.all(path).first().copied()
    }

    pub fn needed(self, path: &str) -> Result<Self> {
        let missing = || self.flaw(&format!("<{}> has no <{path}>", self.tag()));
        self.first(path).ok_or_else(missing)
    }

    pub fn tag(self) -> &'a str {
        self.node.tag_name().name()
    }

    pub fn get(self, attribute: &str) -> Option<&'a str> {
        (self.node.attribute(attribute)).filter(|value| !value.is_empty())
    }

    pub fn text(self) -> &'a str {
        self.node.text().unwrap_or_default().trim()
    }

    pub fn limit(self) -> Result<f64> {
        let number = self
            .text()
            .parse()
            .map_err(|_| format!("<{}> holds no number", self.tag()));
        (number.and_then(|number| positive(number, self.tag()))).map_err(|cause| self.flaw(&cause))
    }

    pub fn points(self) -> Result<Option<f64>> {
        let read = |text: &str| match text.parse() {
            Ok(points @ 0.0..=f64::MAX) => Ok(points),
            _ => Err(self.flaw(&format!("`{text}` is not a number of points"))),
        };
        self.get("points").map(read).transpose()
    }

    /// The file of its `<source>`.
    pub fn source(self) -> Result<PathBuf> {
        let path = self.needed("source")?.get("path");
        self.root
            .join(path.ok_or_else(|| self.flaw("<source> has no path"))?)
    }

    pub fn is_python_2(self) -> bool {
        let language = self.first("source").and_then(|source| source.get("type"));
        matches!(language, Some("python.2" | "python.pypy2"))
    }

    pub fn flaw(self, cause: &str) -> Error {
        let place = self.node.document().text_pos_at(self.node.range().start);
        (self.root).flaw(
            FILE,
            format!("line {}, column {}: {cause}", place.row, place.col),
        )
    }

    pub fn unsupported(self, what: &str) -> Error {
        self.flaw(&format!("judge does not support {what}"))
    }
}
