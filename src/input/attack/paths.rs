//! Weighted graphs on which a careless search for shortest paths from the first vertex is slow.
//!
//! Each opens with a tree in which edge `i` leads from an earlier vertex to vertex `i`, so it also
//! fits a format that spells out a connected graph in that way.

use crate::base::budget;
use crate::input::outline::NumberId;
use crate::input::outline::edit::Input;

/// Two ends, counted from 0, and a weight.
type WeightedEdge = (usize, usize, i64);

#[derive(Clone, Copy)]
pub struct NetworkSize {
    vertices: usize,
    edges: usize,
    heaviest: i64,
    /// Two vertices may be joined more than once.
    has_repeats: bool,
}

/// Builds the edges of an attack. The caller drops any excess, and pads a shortfall with heavy
/// edges.
pub type Network = fn(NetworkSize) -> Vec<WeightedEdge>;

/// Many vertices in turn improve the distance of one that has many edges.
pub fn hub(extent: NetworkSize) -> Vec<WeightedEdge> {
    let NetworkSize {
        vertices, heaviest, ..
    } = extent;
    let spare = extent.edges.saturating_sub(vertices - 1);
    let most = usize::try_from(heaviest / 2)
        .unwrap_or(usize::MAX)
        .saturating_sub(1);
    let spokes = (vertices / 2).min(spare).min(most);
    let mut edges = vec![(0, 1, heaviest)];
    edges.extend((2..vertices).map(|vertex| match vertex - 1 {
        spoke if spoke <= spokes => (0, vertex, spoke as i64),
        _ => (1, vertex, heaviest),
    }));
    edges.extend((1..=spokes).map(|spoke| (spoke + 1, 1, 2 * (spokes - spoke) as i64 + 1)));
    if extent.has_repeats {
        let more = (2..vertices).cycle().take(spare - spokes);
        edges.extend(more.map(|vertex| (1, vertex, heaviest)));
    }
    edges
}

/// A light path, and a heavier shortcut to each of its vertices. Taken from the far end, they let
/// every pass improve every vertex by one. Which order does that depends on how edges are stored.
pub fn shortcuts<const FAR_FIRST: bool>(extent: NetworkSize) -> Vec<WeightedEdge> {
    let path = (1..extent.vertices).map(|vertex| (vertex - 1, vertex, 1));
    let spare = extent.edges.saturating_sub(extent.vertices - 1);
    let mut shortcuts: Vec<WeightedEdge> = (2..extent.vertices.min(spare + 2))
        .map(|vertex| (0, vertex, extent.heaviest.min(2 * vertex as i64)))
        .collect();
    if FAR_FIRST {
        shortcuts.reverse();
    }
    path.chain(shortcuts).collect()
}

/// The input with the network for its edges: as it is, then without repeats, then with the lesser
/// end of each edge first.
pub fn drafts(input: &Input, network: Network) -> impl Iterator<Item = String> + '_ {
    let rows = edge_rows(input);
    let ways = [(true, false), (false, false), (false, true)].into_iter();
    ways.filter_map(move |(has_repeats, is_ordered)| {
        let column = |offset| {
            rows.iter()
                .map(move |&row| input.outline.value(row + offset))
        };
        let (least, largest) = (column(0).chain(column(1)).min()?, column(1).max()?);
        let first = least.min(1);
        // The count of vertices stands before the edges, and random ends come close to it.
        let earlier = (0..*rows.first()?).map(|number| input.outline.value(number));
        let largest = largest.max(column(0).max()?);
        let vertices = earlier.filter(|&count| count > largest - first).min()?;
        let extent = NetworkSize {
            vertices: usize::try_from(vertices).ok()?.min(rows.len() * 2 / 3),
            edges: rows.len(),
            heaviest: column(2).max()?,
            has_repeats,
        };
        if first < 0
            || extent.vertices < 3
            || extent.heaviest < budget::input::FEWEST_ATTACKED_VALUES as i64
        {
            return None;
        }
        let mut edit = input.edit();
        let edges = filled(network, extent, (vertices as usize).min(rows.len() + 1));
        for (&row, (from, to, weight)) in rows.iter().zip(edges) {
            let (from, to) = if is_ordered {
                (from.min(to), from.max(to))
            } else {
                (from, to)
            };
            edit.set(row, first + from as i64);
            edit.set(row + 1, first + to as i64);
            edit.set(row + 2, weight);
        }
        Some(edit.draft())
    })
}

/// The network's edges, with unused vertices attached as leaves, followed by heavy edges as
/// padding.
fn filled(
    network: Network,
    extent: NetworkSize,
    vertices: usize,
) -> impl Iterator<Item = WeightedEdge> {
    let (used, heaviest) = (extent.vertices, extent.heaviest);
    let idle = vertices.saturating_sub(used);
    let mut edges = network(NetworkSize {
        edges: extent.edges - idle,
        ..extent
    });
    let leaves = (used..vertices).map(|vertex| (used - 1, vertex, heaviest));
    edges.splice(used - 1..used - 1, leaves);
    // No network joins two vertices after the second that are two or more apart.
    let heavy = (2..used).flat_map(move |gap| (2..used - gap).map(move |v| (v, v + gap, heaviest)));
    edges.into_iter().chain(heavy)
}

/// The first number of each line in the longest run of lines that hold three numbers or more.
fn edge_rows(input: &Input) -> Vec<NumberId> {
    let (mut longest, mut run, mut offset) = (Vec::new(), Vec::new(), 0);
    // The first line holds the counts, however wide it is.
    for (index, line) in input.text.split_inclusive('\n').chain([""]).enumerate() {
        let numbers = input.outline.numbers_in(offset..offset + line.len());
        offset += line.len();
        if index > 0 && numbers.len() >= 3 {
            run.push(numbers.start);
        } else if run.len() > longest.len() {
            longest = std::mem::take(&mut run);
        } else {
            run.clear();
        }
    }
    if longest.len() < budget::input::FEWEST_ATTACKED_VALUES {
        longest.clear();
    }
    longest
}
