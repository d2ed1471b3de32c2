//! `judge merge`

use std::path::{Path, PathBuf};

use super::exit::Exit;
use super::flags::ReportFlags;
use super::output::Reports;
use crate::app;
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::base::units::Bytes;
use crate::engine::shard;
use crate::model::Report;
use crate::report::json;

const LARGEST_REPORT: Bytes = Bytes::mib(256);

#[derive(Debug, clap::Args)]
pub struct MergeArgs {
    /// What `judge run --shard I/N --format json` printed, one file for each shard
    #[arg(required = true, value_name = "REPORT.json")]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    reports: ReportFlags,
}

pub fn main(args: &MergeArgs) -> Result<Exit> {
    let reports = Reports::reserve(&args.reports)?;
    let parts = args
        .shards
        .iter()
        .map(|path| Ok((path.clone(), read(path)?)));
    let mut merged = shard::merge(parts.collect::<Result<_>>()?)?;
    app::restore_exhibits(&mut merged);
    reports.publish(&merged)
}

fn read(path: &Path) -> Result<Report> {
    json::read(&text::read(path, LARGEST_REPORT)?).map_err(|cause| Error::in_file(path, cause))
}
