//! A source with probes or edits, as text. Starts no process.
