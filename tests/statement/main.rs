//! Reading statements. Every statement here was written for these tests.

mod command;
mod copies;
mod layouts;
mod robustness;
mod support;
mod unread;
