//! A verdict is the one that the site, or the package's own judge, would give.

#[allow(dead_code)]
#[path = "../cli/support.rs"]
mod support;

mod case_files;
mod kattis;
mod polygon;
mod study_group;
mod table;

use judge::app::{Options, Settings};
use judge::problem::config::Config;

use support::Project;

const ECHO: &str = "print(input())\n";

fn project_of(files: &[(&str, &str)]) -> Project {
    let project = Project::new();
    for (name, content) in files {
        project.write(name, content);
    }
    project
}

/// What a package resolves to, with no program built or run.
fn settings_of(project: &Project, package: &str) -> judge::base::error::Result<Settings> {
    let options = Options {
        package: Some(project.path(package)),
        ..Options::default()
    };
    Settings::new(Config::defaults()?, options)
}
