//! Tells the layouts apart. A new one is a function that fills in a [`Package`], and a row here.

use std::path::Path;

use super::package::Package;
use super::root::Root;
use super::{harness, kattis, polygon, testcase_ac};
use crate::base::error::{Error, Result};
use crate::problem::config::Config;

type LayoutReader = fn(&mut Package, &Config) -> Result<()>;

/// Each layout by the file that marks it. Tools add a harness.toml to other layouts, so it is last.
const LAYOUTS: [(&str, LayoutReader); 4] = [
    ("problem.yaml", kattis::read),
    ("problem.xml", polygon::read),
    ("metadata.yaml", testcase_ac::read),
    (crate::problem::config::FILE_NAME, harness::read),
];

fn reader_of(folder: &Path) -> Option<LayoutReader> {
    let marked = (LAYOUTS.iter()).find(|(file, _)| folder.join(file).symlink_metadata().is_ok());
    let unmarked =
        || testcase_ac::has_a_solution(folder).then_some(testcase_ac::read as LayoutReader);
    marked.map(|(_, read)| *read).or_else(unmarked)
}

pub fn is_package(folder: &Path) -> bool {
    reader_of(folder).is_some()
}

/// `user` supplies the languages, and the settings that the package leaves open.
pub fn read(folder: &Path, user: &Config) -> Result<Package> {
    let mut package = Package {
        root: Root::open(folder)?,
        ..Package::default()
    };
    let read = reader_of(folder).ok_or_else(|| {
            let cause = "not a package: it has no harness.toml, problem.yaml (Kattis), problem.xml (Polygon) or correct_* solution (testcase.ac). For a folder of packages, pass --library";
            Error::in_file(folder, cause)
        })?;
    read(&mut package, user)?;
    let name = package.problem.name.take();
    let name = name.filter(|name| !name.trim().is_empty());
    package.problem.name = Some(name.unwrap_or_else(|| package.root.name()));
    package.check()?;
    Ok(package)
}
