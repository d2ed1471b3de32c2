//! A problem as a contestant has it: from the browser, or as files beside a source.

mod companion;
mod http;
mod listing;
mod roles;
mod samples;
mod solutions;
mod statement_file;

pub use companion::{Delivery, SourceTemplate, Written};
pub use http::{LARGEST_BODY, serve};
pub use roles::{RoleName, Roles};
pub use samples::Samples;
pub use solutions::{name_for_role, newest_solution, templates};
pub use statement_file::StatementFile;
