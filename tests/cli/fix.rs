//! `judge fix`
