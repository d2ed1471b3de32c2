//! Where a solution finds its input and leaves its answer.

use std::path::{Path, PathBuf};

use crate::exec::{Request, Run};

/// Names in the program's own folder. The input is on standard input in any case.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Streams {
    pub input_file: Option<PathBuf>,
    pub output_file: Option<PathBuf>,
}

impl Streams {
    /// Lends `run` the request for an input: `base`, with the input added.
    pub fn request<T>(
        &self,
        stdin: &[u8],
        base: &Request<'_>,
        run: impl FnOnce(&Request<'_>) -> T,
    ) -> T {
        let mut files: Vec<(&Path, &[u8])> = base.files.to_vec();
        files.extend(self.input_file.as_deref().map(|name| (name, stdin)));
        run(&Request {
            stdin,
            files: &files,
            fetch: self.output_file.as_deref(),
            ..*base
        })
    }

    /// Puts the output file, if there is to be one, in the place of standard output.
    pub fn take_output(&self, mut run: Run) -> Run {
        if self.output_file.is_some() {
            run.stdout = run.fetched.clone().unwrap_or_default();
        }
        run
    }
}
