//! The parts that a language builds a program with: its source, its stage, the tools and the cache.

mod built;
mod config;
mod files;
mod memo;
mod names;
mod reach;
mod source;
mod stage;
mod template;
mod tool;
mod toolbox;
mod unit;
mod warm_compiler;

pub use built::{Build, BuildKind, BuildOptions, Built, CompileFailure, EXECUTABLE, Redirect};
pub use config::LanguageConfig;
pub use files::{HEAD, canonical, extension_of, first_bytes, is_executable, is_runnable};
pub use memo::Memo;
pub use names::SourceNames;
pub use reach::Reach;
pub use source::{LARGEST_SOURCE, Source};
pub use stage::{Stage, StagedFile};
pub use template::Template;
pub use tool::{Tool, installation};
pub use toolbox::{CANNOT_START, CompileJob, Compiled, Toolbox};
pub use unit::Unit;
pub use warm_compiler::{BUILT_FILES, HostedJob};
