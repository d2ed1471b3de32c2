//! The search for a small edit that makes a program right.
