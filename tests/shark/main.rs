//! The built-in problem, in process.

mod board;
mod cases;
mod diagnosis;
mod generator;
mod replay;
mod shares;
mod shrink;
mod support;
