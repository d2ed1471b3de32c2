//! `judge listen`

use std::collections::HashMap;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};

use parking_lot::Mutex;

use super::exit::Exit;
use super::output;
use crate::base::error::{Context, Error, Result};
use crate::base::text;
use crate::base::units::counted;
use crate::problem::config::Config;
use crate::problem::contest::{self, Delivery, SourceTemplate, Written};
use crate::report::escape;

#[derive(Debug, clap::Args)]
pub struct ListenArgs {
    /// One of the extension's ports; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 10043)]
    port: u16,
    /// A source to put into each new folder; may be repeated [default: template.* of this folder]
    #[arg(long, value_name = "FILE")]
    template: Vec<PathBuf>,
}

pub fn main(args: &ListenArgs) -> Result<Exit> {
    let templates = args.templates()?;
    crate::exec::defer_interrupts()?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, args.port)).map_err(|error| {
        Error::Usage(format!(
            "cannot listen on port {}: {}. If another tool has it, choose one with --port, and add that to the extension's custom ports",
            args.port,
            text::describe(&error)
        ))
    })?;
    let address = listener.local_addr().cannot("listen")?;
    say(&format!(
        "Listening on {address}. Click Competitive Companion's button on a problem or a contest. Ctrl-C to stop."
    ));

    // How many problems of each batch have come. It also keeps two from being written at once.
    let batches = Mutex::new(HashMap::new());
    let take = |body: &[u8]| {
        let delivery = Delivery::parse(&String::from_utf8_lossy(body))?;
        let mut batches = batches.lock();
        let written = delivery.write(Path::new(""), &templates);
        let written = written
            .map_err(|error| format!("its folder cannot be written: {}", text::describe(&error)))?;
        say(&match written {
            Written::New(folder) if delivery.interactive == Some(true) => {
                format!(
                    "{}/  interactive: it needs an interactor.cpp",
                    folder.display()
                )
            }
            Written::New(folder) => format!(
                "{}/  {}",
                folder.display(),
                counted(delivery.tests.len(), "sample")
            ),
            Written::AlreadyThere(folder) => format!(
                "{}/  is there already, and was left as it is",
                folder.display()
            ),
        });
        let (id, size) = delivery
            .batch
            .map_or((String::new(), 1), |batch| (batch.id, batch.size));
        let arrived = batches.remove(&id).unwrap_or(0) + 1;
        if arrived < size {
            batches.insert(id, arrived);
        } else {
            say(&format!(
                "Received {}. Write a solution in a problem's folder, and run `judge` there.",
                counted(arrived, "problem")
            ));
        }
        Ok(())
    };
    contest::serve(&listener, take, |why| {
        output::remark(format!("Refused a request: {why}."))
    })?;
    Ok(Exit::Success)
}

impl ListenArgs {
    fn templates(&self) -> Result<Vec<SourceTemplate>> {
        let files = match self.template.is_empty() {
            true => contest::templates(&Config::defaults()?.languages),
            false => self.template.clone(),
        };
        files
            .iter()
            .map(|file| SourceTemplate::read(file))
            .collect()
    }
}

/// A closed standard output is no reason to stop receiving.
fn say(line: &str) {
    let _ = output::verbatim(&(escape::line(line) + "\n"));
}
