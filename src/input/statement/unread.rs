//! Lists the passages that may forbid an input which the format allows.

use std::collections::BTreeSet;

use super::elsewhere::{ONE_WAY, is_binding, mentions, says};
use super::fact::{Arrangement, Claim, EdgeRule};
use super::page::{Heading, Passage};
use super::settle::{self, SettledFormat};

/// A legend that uses these words may restrict the input without calling it a guarantee.
const DISTINCT: &str = "distinct|pairwise|no two|unique|all different|are different";
const SHAPES: &str = "convex|polygon|sorted|increasing order|ascending order|decreasing order|descending order|\
    regular bracket|correct bracket|balanced bracket|exactly once|exactly one|at most one";
const CONNECTED: &str = "connected graph|connected undirected|connected weighted|is connected|reach|from any|from every|\
    from each|between any|between every|between each|any pair|any two|every two|each pair|every pair|any other";
const SIMPLE: &str = "simple|loop|multiple edges|multiple roads|itself|acyclic|cycle|more than one|forest|cactus|bipartite";
/// These make a sentence a definition or the task, and not a description of the input.
const TASK: &str = "if |find |print |determine |count |calculate |compute |how many|called|we call|let's call|such that|so that|\
    want|choose|example|?|your task|recall|is defined|is an array|is a sequence|is a connected|is not a|you can|you may|\
    need|have to|must|should|number of ways|operation|help ";

pub fn passages(
    all: &[Passage],
    understood: &BTreeSet<usize>,
    settled: &SettledFormat,
) -> Vec<usize> {
    let (layout, facts) = (&settled.layout, &settled.facts);
    let has_many = layout
        .placed()
        .any(|(id, value)| layout.depth(id) > 0 || value.is_text());
    let has_edges = !layout.edge_lists().is_empty();
    let has_parents = layout
        .placed()
        .any(|(id, _)| layout.tree_size(id).is_some())
        || (has_many && mentions(all, "parent|ancestor"));
    let has = |claim: Claim| facts.iter().any(|fact| fact.claim == claim);
    let has_edges_that = |rule| has(Claim::Edges(rule)) || has(Claim::Edges(EdgeRule::Tree));
    let topics = [
        (
            "tree",
            (has_edges || has_parents) && !settle::has(facts, Arrangement::Tree),
        ),
        ("permutation", has_many && !has(Claim::Distinct)),
        (
            DISTINCT,
            has_many && !has(Claim::Distinct) && !has(Claim::Edges(EdgeRule::Tree)),
        ),
        (
            SHAPES,
            has_many
                && !has(Claim::Sorted)
                && !has(Claim::Balanced)
                && !has(Claim::Edges(EdgeRule::Tree)),
        ),
        (CONNECTED, has_edges && !has_edges_that(EdgeRule::Connected)),
        ("binary tree|parent|children", has_edges),
        ("given an even|given an odd|given a prime", true),
        (SIMPLE, has_edges && !has_edges_that(EdgeRule::NoRepeats)),
    ];
    // A direction changes what "connected" and "multiple edges" mean.
    let is_one_way = mentions(all, ONE_WAY);
    let is_ambiguous = |at: usize| {
        let mut own = facts.iter().filter(|fact| is_one_way && fact.passage == at);
        own.any(|fact| {
            matches!(
                fact.claim,
                Claim::Edges(EdgeRule::Tree | EdgeRule::Connected | EdgeRule::NoRepeats)
            )
        })
    };
    let may_restrict = |at: &usize, text: &str| {
        let is_description = !says(text, TASK) || says(text, "you are given|given is|given are");
        is_description
            && (settled.plausible.contains(at)
                || topics
                    .iter()
                    .any(|&(words, is_open)| is_open && says(text, words)))
    };
    let is_unread = |(at, passage): &(usize, &Passage)| {
        let is_enforced = understood.contains(at) && !settled.unenforced.contains(at);
        settled.doubts.contains(at)
            || is_ambiguous(*at)
            || (!is_enforced
                && (is_binding(passage)
                    || (passage.heading == Heading::Legend && may_restrict(at, &passage.text))))
    };
    all.iter()
        .enumerate()
        .filter(is_unread)
        .map(|(at, _)| at)
        .collect()
}
