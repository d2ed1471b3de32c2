//! A folder with a harness.toml of its own.

use super::package::{Package, obstacle};
use crate::base::error::Result;
use crate::language::Reach;
use crate::language::discover::discover;
use crate::problem::case_files;
use crate::problem::config::{Config, FILE_NAME};
use crate::problem::layout::Submission;
use crate::problem::limits::LimitRules;

const MOST_GENERATED: u64 = 1_000_000;

pub fn read(package: &mut Package, user: &Config) -> Result<()> {
    let root = package.root.clone();
    let own = Config::of_package(&root.join(FILE_NAME)?, user)?;
    if own.generated > MOST_GENERATED.max(user.generated) {
        return Err(root.unsupported(FILE_NAME, "more than a million cases in a package"));
    }
    if let Some(folder) = &own.cases_dir {
        root.check_whole(folder)?;
        let listing = case_files::list(folder)?;
        let names: Vec<_> = listing.cases.into_iter().map(|case| case.name).collect();
        package.scoring = own.scoring(&names)?;
    } else {
        package.scoring = own.scoring(&[])?;
    }
    package.limits = own.limits;
    package.compile_time_limit = Some(own.compile_time_limit.min(LimitRules::LONGEST_TIME));
    package.generated = Some(own.generated);
    package.generators_are_tests = true;

    // Every other program in it is a submission, and a package need not have any.
    let parts = own.problem.files();
    parts.iter().try_for_each(|part| root.check_whole(part))?;
    let folder = [root.path.clone()];
    let found = discover(&folder, &user.languages, &Reach::default(), &parts);
    for candidate in found.unwrap_or_default().candidates {
        package.submissions.push(Submission {
            obstacle: obstacle(&candidate.path, &user.languages),
            ..Submission::expecting(&candidate.path, own.expected_verdicts(&candidate.path))
        });
    }
    package.cases_dir = own.cases_dir;
    package.problem = own.problem.overridden_by(Default::default())?;
    Ok(())
}
