//! Random graphs of a given shape, with a bias towards paths and stars.

use std::cmp::Ordering::Less;
use std::collections::HashSet;

use super::extreme::Extreme;
use super::tree::TreeStyle;
use crate::base::random::Random;
use crate::input::chance::{below, one_in, shuffle};
use crate::input::format::graph::{Edge, Extent};
use crate::input::format::syntax::GraphShape;
use crate::input::fuel::{Fuel, Halt};

pub fn any(
    random: &mut Random,
    shape: GraphShape,
    extent: Extent,
    extreme: Option<Extreme>,
    fuel: &Fuel,
) -> Result<Vec<Edge>, Halt> {
    let mut edges = Vec::new();
    if shape.connected || extreme.is_some() || one_in(random, 3) {
        let style = extreme.map_or_else(|| TreeStyle::any(random), |extreme| extreme.tree);
        edges = style.edges(random, extent.vertices.min(extent.edges + 1));
    }
    if shape.allows_opposites() && extreme.is_none() && extent.root.is_none() && one_in(random, 2) {
        flip_some(random, &mut edges);
    }
    fill(random, shape, extent, &mut edges, fuel)?;
    if shape.acyclic {
        // Edges go from lower to higher vertices, which rules out cycles. Relabelling hides that
        // order.
        edges.iter_mut().for_each(|edge| *edge = shape.key(*edge));
    }
    let in_order = |random: &mut Random| extreme.map_or_else(|| one_in(random, 4), |e| e.in_order);
    let mut labels: Vec<usize> = (0..extent.vertices).collect();
    if !in_order(random) {
        shuffle(random, &mut labels);
    }
    // If a condition such as `u < v` fixes the direction of edges, the labels must stay in order.
    if let Some(root) = extent.root.filter(|_| shape.directed) {
        if !shape.allows_flips() {
            labels.sort_unstable();
        }
        if !shape.allows(Less) {
            labels.reverse();
        }
        let place = labels.iter().position(|&label| label == root);
        labels.swap(0, place.unwrap_or(0));
    }
    for edge in &mut edges {
        *edge = (labels[edge.0], labels[edge.1]);
    }
    if !in_order(random) {
        shuffle(random, &mut edges);
        if !shape.directed {
            flip_some(random, &mut edges);
        }
    }
    for edge in edges
        .iter_mut()
        .filter(|edge| !shape.allows(edge.0.cmp(&edge.1)))
    {
        *edge = (edge.1, edge.0);
    }
    Ok(edges)
}

/// Adds edges until there are enough.
fn fill(
    random: &mut Random,
    shape: GraphShape,
    extent: Extent,
    edges: &mut Vec<Edge>,
    fuel: &Fuel,
) -> Result<(), Halt> {
    if edges.len() == extent.edges {
        return Ok(());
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
        let pairs = pairs.take_while(|_| fuel.check().is_ok());
        let mut free: Vec<Edge> = pairs.filter(|&edge| fits(edge)).collect();
        shuffle(random, &mut free);
        free.truncate(extent.edges - edges.len());
        edges.append(&mut free);
    }
    while edges.len() < extent.edges {
        fuel.spend(1)?;
        let edge = (below(random, vertices), below(random, vertices));
        if fits(edge) {
            edges.push(edge);
        }
    }
    Ok(())
}

fn flip_some(random: &mut Random, edges: &mut [Edge]) {
    for edge in edges {
        if one_in(random, 2) {
            *edge = (edge.1, edge.0);
        }
    }
}
