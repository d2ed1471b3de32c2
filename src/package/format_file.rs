//! An input format together with where its text is, so that an error names the user's own line.

use std::path::PathBuf;

use super::growth::Growth;
use crate::config::FormatSource;
use crate::error::{Error, Flaw, Result};
use crate::input::format::Format;
use crate::units::Bytes;
use crate::{random, text};

const LARGEST_FORMAT: Bytes = Bytes::mib(1);

pub struct FormatFile {
    pub format: Format,
    pub growth: Growth,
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
            growth: Growth::new(format.top_level()),
            format,
            origin,
        })
    }

    pub fn draw(&self, seed: u64, index: u64, level: u32) -> Result<String> {
        let mut random = random::stream("format", seed, index);
        self.format
            .generate(&mut random, level)
            .map_err(|flaw| self.origin.error(flaw))
    }
}
