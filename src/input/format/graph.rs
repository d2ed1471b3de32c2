//! What makes a list of edges a graph of a given shape. Vertices count from 0 here.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};

use super::expression::checked_count;
use super::syntax::{Graph, GraphShape};
use super::values::Bindings;
use crate::input::components::Components;

pub type Edge = (usize, usize);

/// A graph's vertices, number of edges and root, evaluated for one input.
#[derive(Debug, Clone, Copy)]
pub struct Extent {
    pub first_vertex: i64,
    pub last_vertex: i64,
    pub vertices: usize,
    pub edges: usize,
    pub root: Option<usize>,
}

impl Extent {
    /// Fails where no graph of the shape has that many vertices and edges.
    pub fn of(graph: &Graph, values: &Bindings) -> Result<Self, String> {
        let (first_vertex, last_vertex) = values.ends(&graph.vertices)?;
        let vertices = checked_count(i128::from(last_vertex) - i128::from(first_vertex) + 1)?;
        let spanning = vertices.saturating_sub(1);
        let edges = match &graph.edges {
            Some(count) => values.count(count)?,
            None => spanning,
        };
        let most = graph.shape.most_edges(vertices);
        if edges as u64 > most {
            return Err(format!(
                "such a graph on {vertices} vertices has at most {most} edges, not {edges}"
            ));
        }
        if graph.shape.connected && edges < spanning {
            return Err(format!(
                "a connected graph on {vertices} vertices has at least {spanning} edges, not {edges}"
            ));
        }
        let root = graph.root.as_ref().map(|root| {
            let label = values.get(root)?;
            let vertex = usize::try_from(label.saturating_sub(first_vertex.into())).ok();
            let known = vertex.filter(|&vertex| vertex < vertices);
            known.ok_or_else(|| format!("the graph has no vertex {label} to start from"))
        });
        Ok(Self {
            root: root.transpose()?,
            first_vertex,
            last_vertex,
            vertices,
            edges,
        })
    }

    pub fn label(&self, vertex: usize) -> i64 {
        self.first_vertex + vertex as i64
    }
}

impl GraphShape {
    pub fn allows_loops(self) -> bool {
        !self.simple && !self.acyclic && self.allows(Ordering::Equal)
    }

    pub fn allows(self, order: Ordering) -> bool {
        self.order.is_none_or(|allowed| allowed.contains(&order))
    }

    /// Whether the ends of an edge may stand in either order.
    pub fn allows_flips(self) -> bool {
        self.allows(Ordering::Less) && self.allows(Ordering::Greater)
    }

    /// Whether a simple graph can hold both `u v` and `v u`.
    pub fn allows_opposites(self) -> bool {
        self.directed && !self.acyclic && self.allows_flips()
    }

    pub fn most_edges(self, vertices: usize) -> u64 {
        let pairs = vertices as u64 * vertices.saturating_sub(1) as u64;
        match (self.simple, self.allows_opposites()) {
            (true, true) => pairs,
            (true, false) => pairs / 2,
            _ if vertices == 0 || (pairs == 0 && !self.allows_loops()) => 0,
            _ => u64::MAX,
        }
    }

    /// A key that is equal for two edges if a simple graph cannot have both.
    pub fn key(self, (from, to): Edge) -> Edge {
        if self.allows_opposites() {
            (from, to)
        } else {
            (from.min(to), from.max(to))
        }
    }
}

/// Checks a graph as its edges arrive.
pub struct Inspection {
    shape: GraphShape,
    extent: Extent,
    keys: HashSet<Edge>,
    edges: Vec<Edge>,
}

impl Inspection {
    pub fn new(shape: GraphShape, extent: Extent) -> Self {
        Self {
            shape,
            extent,
            keys: HashSet::new(),
            edges: Vec::new(),
        }
    }

    pub fn add(&mut self, edge: Edge) -> Result<(), String> {
        let (from, to) = (self.extent.label(edge.0), self.extent.label(edge.1));
        if from == to && !self.shape.allows_loops() {
            return Err(format!("this edge joins vertex {from} to itself"));
        }
        if self.shape.simple && !self.keys.insert(self.shape.key(edge)) {
            return Err(format!("an earlier edge already joins {from} and {to}"));
        }
        self.edges.push(edge);
        Ok(())
    }

    pub fn finish(mut self) -> Result<(), String> {
        if let Some(root) = self.extent.root.filter(|_| self.shape.directed)
            && let Some(vertex) = unreachable(&mut self.edges, self.extent.vertices, root)
        {
            let (root, vertex) = (self.extent.label(root), self.extent.label(vertex));
            return Err(format!(
                "these edges do not lead from vertex {root} to {vertex}"
            ));
        }
        if self.shape.connected {
            let mut components = Components::new(self.extent.vertices);
            for &(from, to) in &self.edges {
                components.join(from, to);
            }
            if let Some(apart) = (0..self.extent.vertices).find(|&v| components.least(v) != 0) {
                let (first, apart) = (self.extent.label(0), self.extent.label(apart));
                return Err(format!(
                    "these edges do not connect vertex {apart} with {first}"
                ));
            }
        }
        if self.shape.acyclic && has_cycle(self.edges) {
            return Err("these edges form a cycle".to_owned());
        }
        Ok(())
    }
}

fn unreachable(edges: &mut [Edge], vertices: usize, root: usize) -> Option<usize> {
    edges.sort_unstable();
    let (mut is_reached, mut pending) = (vec![false; vertices], vec![root]);
    while let Some(vertex) = pending.pop() {
        if !std::mem::replace(&mut is_reached[vertex], true) {
            pending.extend(successors(edges, vertex));
        }
    }
    is_reached.iter().position(|&is_reached| !is_reached)
}

fn successors(sorted: &[Edge], vertex: usize) -> impl Iterator<Item = usize> + '_ {
    let first = sorted.partition_point(|&(from, _)| from < vertex);
    let leaving = sorted[first..]
        .iter()
        .take_while(move |edge| edge.0 == vertex);
    leaving.map(|&(_, to)| to)
}

/// Kahn's algorithm. Its time depends on the number of edges, not of vertices.
fn has_cycle(mut edges: Vec<Edge>) -> bool {
    edges.sort_unstable();
    let mut entering: HashMap<usize, usize> = HashMap::new();
    for &(from, to) in &edges {
        entering.entry(from).or_default();
        *entering.entry(to).or_default() += 1;
    }
    let sources = entering.iter().filter(|&(_, &count)| count == 0);
    let mut free: Vec<usize> = sources.map(|(&vertex, _)| vertex).collect();
    while let Some(vertex) = free.pop() {
        for to in successors(&edges, vertex) {
            let count = entering.entry(to).or_default();
            *count -= 1;
            if *count == 0 {
                free.push(to);
            }
        }
    }
    entering.values().any(|&count| count > 0)
}
