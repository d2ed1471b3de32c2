//! Random graphs of a given shape, with a taste for paths and stars.

use std::collections::HashSet;

use super::bias::{below, one_in, shuffle};
use crate::input::format::graph::{Edge, Extent};
use crate::input::format::syntax::Shape;
use crate::random::Random;

pub fn any(random: &mut Random, shape: Shape, extent: Extent) -> Vec<Edge> {
    let mut edges = Vec::new();
    if shape.connected || one_in(random, 3) {
        edges = tree(random, extent.vertices.min(extent.edges + 1));
    }
    if shape.allows_opposites() && one_in(random, 2) {
        flip_some(random, &mut edges);
    }
    fill(random, shape, extent, &mut edges);
    if shape.acyclic {
        // Every edge leads upwards, and the labels then hide that order.
        edges.iter_mut().for_each(|edge| *edge = shape.key(*edge));
    }
    if !one_in(random, 4) {
        let mut labels: Vec<usize> = (0..extent.vertices).collect();
        shuffle(random, &mut labels);
        edges
            .iter_mut()
            .for_each(|edge| *edge = (labels[edge.0], labels[edge.1]));
    }
    if !one_in(random, 4) {
        shuffle(random, &mut edges);
        if !shape.directed {
            flip_some(random, &mut edges);
        }
    }
    edges
}

fn tree(random: &mut Random, vertices: usize) -> Vec<Edge> {
    let style = below(random, 8);
    let parent = |random: &mut Random, child: usize| match style {
        0 | 1 => child - 1,
        2 => 0,
        3 => (child - 1) / 2,
        4 => child - 1 - below(random, child.min(3)),
        _ => below(random, child),
    };
    (1..vertices)
        .map(|child| (parent(random, child), child))
        .collect()
}

/// Adds edges until there are enough.
fn fill(random: &mut Random, shape: Shape, extent: Extent, edges: &mut Vec<Edge>) {
    if edges.len() == extent.edges {
        return;
    }
    let vertices = extent.vertices;
    let mut taken: HashSet<Edge> = edges.iter().map(|&edge| shape.key(edge)).collect();
    let mut fits = |edge: Edge| {
        (edge.0 != edge.1 || shape.allows_loops())
            && (!shape.simple || taken.insert(shape.key(edge)))
    };
    // In a dense graph, blind draws would mostly hit edges that are taken.
    if extent.edges as u64 > shape.most_edges(vertices) / 2 {
        let pairs = (0..vertices).flat_map(|from| (0..vertices).map(move |to| (from, to)));
        let mut free: Vec<Edge> = pairs.filter(|&edge| fits(edge)).collect();
        shuffle(random, &mut free);
        free.truncate(extent.edges - edges.len());
        edges.append(&mut free);
    }
    while edges.len() < extent.edges {
        let edge = (below(random, vertices), below(random, vertices));
        if fits(edge) {
            edges.push(edge);
        }
    }
}

fn flip_some(random: &mut Random, edges: &mut [Edge]) {
    for edge in edges {
        if one_in(random, 2) {
            *edge = (edge.1, edge.0);
        }
    }
}
