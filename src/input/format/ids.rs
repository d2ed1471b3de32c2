//! The numbers by which the parts of a parsed format refer to each other.

/// Fields, grids and repetitions are numbered in the order in which they start.
pub type FieldId = usize;

/// An index into a format's totals.
pub type TotalId = usize;
