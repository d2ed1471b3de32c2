//! `judge merge`

use std::path::{Path, PathBuf};

use super::Exit;
use super::flags::ReportFlags;
use super::output::Reports;
use crate::app;
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::base::units::Bytes;
use crate::engine::shard;
use crate::model::{Report, SCHEMA};

const LARGEST_REPORT: Bytes = Bytes::mib(256);

#[derive(Debug, clap::Args)]
pub struct Args {
    /// What `judge run --shard I/N --format json` printed, one file for each shard
    #[arg(required = true, value_name = "REPORT.json")]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    reports: ReportFlags,
}

pub fn main(args: &Args) -> Result<Exit> {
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
    #[derive(serde::Deserialize)]
    struct Version {
        schema: u32,
    }

    let text = text::read(path, LARGEST_REPORT)?;
    let malformed = |error: serde_json::Error| {
        Error::in_file(path, format!("not a JSON report of judge: {error}"))
    };
    match serde_json::from_str::<Version>(&text)
        .map_err(malformed)?
        .schema
    {
        SCHEMA => serde_json::from_str(&text).map_err(malformed),
        other => Err(Error::in_file(
            path,
            format!("its schema is {other}, and this judge reads schema {SCHEMA}; upgrade judge"),
        )),
    }
}
