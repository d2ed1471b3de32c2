//! A compiler that stays resident, for one that takes longer to start than to compile.

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use parking_lot::Mutex;
use zip::ZipArchive;

use super::stage::Stage;
use crate::base::error::{Context, Result};
use crate::exec::{Ending, Executable, Executor, Launch, Request, Run, Setup};

/// Where a host leaves what it has built.
pub const BUILT_FILES: &str = "built.zip";

/// How one job is done by a host that speaks the protocol of warm programs.
#[derive(Clone)]
pub struct HostedJob {
    pub host: Launch,
    pub arguments: Vec<String>,
}

/// Jobs take turns, since a second host would have to warm up too.
#[derive(Default)]
pub struct WarmCompiler(Mutex<Option<(Launch, Executor)>>);

impl WarmCompiler {
    /// Puts what was built into `folder`. `fresh` is the setup of the compiler itself. None if that
    /// must be run instead.
    pub fn compile(
        &self,
        job: &HostedJob,
        stage: &Stage,
        fresh: &Setup,
        folder: &Path,
    ) -> Result<Option<Run>> {
        let mut resident = self.0.lock();
        resident.take_if(|(host, _)| *host != job.host);
        let (_, executor) = resident.get_or_insert_with(|| {
            let program = Executable {
                warm: Some(job.host.clone()),
                ..Executable::default()
            };
            let setup = Setup {
                program,
                build_folder: None,
                ..*fresh
            };
            (job.host.clone(), Executor::new(Arc::new(setup)))
        });
        let files: Vec<_> = stage
            .files
            .iter()
            .map(|it| (&*it.staged, &*it.content))
            .collect();
        let run = executor.warm(&Request {
            args: &Vec::from_iter(job.arguments.iter().map(String::as_str)),
            files: &files,
            fetch: Some(Path::new(BUILT_FILES)),
            ..Request::default()
        })?;
        // Any other ending is the compiler's own failure, and says nothing of the source.
        let Some(mut run) = run.filter(|it| matches!(it.ending, Ending::Exited(0 | 1))) else {
            return Ok(None);
        };
        let Some(built) = run.fetched.take() else {
            return Ok(None);
        };
        let unpacked = ZipArchive::new(Cursor::new(built)).and_then(|mut zip| zip.extract(folder));
        unpacked
            .map_err(std::io::Error::from)
            .cannot("unpack what the compiler has built")?;
        Ok(Some(run))
    }
}
