//! An input format together with where its text is, so that an error names the user's own line.

use std::path::PathBuf;

use crate::base::error::{Error, Flaw, Result};
use crate::base::text;
use crate::base::units::Bytes;
use crate::input::format::Format;
use crate::input::schedule::Schedule;
use crate::problem::config::FormatSource;

const LARGEST_FORMAT: Bytes = Bytes::mib(1);

pub struct FormatFile {
    pub schedule: Schedule,
    origin: Origin,
}

struct Origin {
    file: PathBuf,
    line: usize,
    column: usize,
}

impl Origin {
    fn error(&self, flaw: Flaw) -> Error {
        let column = flaw.column + if flaw.line == 1 { self.column - 1 } else { 0 };
        Error::in_file(
            &self.file,
            Flaw {
                line: flaw.line + self.line - 1,
                column,
                ..flaw
            },
        )
    }
}

impl FormatFile {
    pub fn read(source: &FormatSource) -> Result<Self> {
        let (text, origin) = match source.clone() {
            FormatSource::File(file) => (
                text::read(&file, LARGEST_FORMAT)?,
                Origin {
                    file,
                    line: 1,
                    column: 1,
                },
            ),
            FormatSource::Inline {
                text,
                file,
                line,
                column,
            } => (text, Origin { file, line, column }),
        };
        let format = Format::parse(&text).map_err(|flaw| origin.error(flaw))?;
        Ok(Self {
            schedule: Schedule::new(format),
            origin,
        })
    }

    /// `flaw` is in the format itself.
    pub fn error(&self, flaw: Flaw) -> Error {
        self.origin.error(flaw)
    }
}
