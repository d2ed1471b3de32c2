//! The input format and the shrinkers, in process.

mod attacks;
mod format_budgets;
mod format_generation;
mod format_language;
mod format_properties;
mod format_shorthand;
mod format_totals;
mod inference;
mod interruption;
mod mutation;
mod reduce_examples;
mod reduce_further;
mod reduce_large;
mod reduce_problems;
mod reduce_rules;
mod schedule;
mod skeleton;
mod support;
