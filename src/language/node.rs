//! Node.js: keeps a long output from being cut off when the program exits.

use std::sync::Arc;

use super::stage::Stage;
use super::{Built, Toolchains};
use crate::error::Result;

/// Through the environment, so that it also reaches the `node` of a wrapper script.
pub fn make_output_blocking(toolchains: &Toolchains, built: &mut Built) -> Result<()> {
    let stage = Stage::of("blocking_output.cjs", include_str!("blocking_output.js"));
    let entry = toolchains.stage(&stage)?;
    let script = entry.path().join(stage.main());
    let quoted = script
        .to_string_lossy()
        .replace('\\', "\\\\")
        .replace('"', "\\\"");
    let launch = &mut built.program.fresh;
    launch.env.push((
        "NODE_OPTIONS".into(),
        format!("--require \"{quoted}\"").into(),
    ));
    launch.readable.push(entry.path().to_owned());
    built.entries.push(Arc::new(entry));
    Ok(())
}
