//! A problem as the Competitive Companion extension sends it, and the folder that is made of it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::Deserialize;
use toml::Value;

use super::listing::stem_of;
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::base::units::{Bytes, parse_duration};
use crate::problem::Protocol;
use crate::problem::config::{Config, FILE_NAME, LocalName};
use crate::problem::limits::StatedLimits;

const LONGEST_FOLDER_NAME: usize = 60;
const MOST_SAMPLES: usize = 1000;
/// Windows takes these for devices, wherever they stand.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// The CPH extension keeps the same document beside a source.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Delivery {
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    url: String,
    pub interactive: Option<bool>,
    /// In MiB.
    memory_limit: Option<f64>,
    /// In milliseconds.
    time_limit: Option<f64>,
    pub tests: Vec<DeliveredSample>,
    input: Option<DeliveredStream>,
    output: Option<DeliveredStream>,
    pub batch: Option<DeliveryBatch>,
    /// Only CPH has it.
    custom_checker_path: Option<String>,
}

#[derive(Debug, Deserialize)]
pub struct DeliveredSample {
    pub input: String,
    output: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct DeliveredStream {
    #[serde(rename = "type")]
    kind: String,
    file_name: Option<String>,
}

#[derive(Debug, Deserialize)]
pub struct DeliveryBatch {
    pub id: String,
    pub size: u64,
}

/// The user's own start of a solution.
pub struct SourceTemplate {
    name: PathBuf,
    content: Vec<u8>,
}

impl SourceTemplate {
    /// `template.cpp` becomes `main.cpp`, or `Main.java`. Any other name stays.
    pub fn read(file: &Path) -> Result<Self> {
        let (name, extension) = (
            file.file_name().unwrap_or_default(),
            file.extension().unwrap_or_default(),
        );
        let main = Path::new(if extension == "java" { "Main" } else { "main" });
        Ok(Self {
            content: text::read_bytes(file, super::LARGEST_BODY)?,
            name: match stem_of(file) == "template" {
                true => main.with_extension(extension),
                false => name.into(),
            },
        })
    }
}

pub enum Written {
    New(PathBuf),
    /// The same problem came before, and its folder was left as it is.
    AlreadyThere(PathBuf),
}

impl DeliveredSample {
    /// A blank one is an answer that nobody has typed in.
    pub fn answer(&self) -> Option<&str> {
        self.output
            .as_deref()
            .filter(|output| !output.trim().is_empty())
    }
}

impl Delivery {
    pub fn parse(json: &str) -> Result<Self, String> {
        let delivery: Self = serde_json::from_str(json)
            .map_err(|error| format!("not a problem with samples: {error}"))?;
        if delivery.tests.len() > MOST_SAMPLES {
            return Err(format!("it has more than {MOST_SAMPLES} samples"));
        }
        Ok(delivery)
    }

    /// None where it is missing or senseless, as some sites leave it.
    pub fn time_limit(&self) -> Option<std::time::Duration> {
        parse_duration(&format!("{:.0}ms", self.time_limit?)).ok()
    }

    pub fn memory_limit(&self) -> Option<Bytes> {
        format!("{}MiB", self.memory_limit?).parse().ok()
    }

    /// Supplies what the user's own settings leave open. CPH keeps it in `file`.
    pub fn fill_in(&self, config: &mut Config, file: &Path) -> Result<()> {
        config.limits = config.limits.or(StatedLimits {
            time: self.time_limit(),
            memory: self.memory_limit(),
            output: None,
        });
        let problem = &mut config.problem;
        problem.name.get_or_insert_with(|| self.name.clone());
        problem.url.get_or_insert_with(|| self.url.clone());
        let named = self.custom_checker_path.as_deref().map(str::trim);
        let Some(named) = named.filter(|it| !it.is_empty() && !problem.says_how_to_judge()) else {
            return Ok(());
        };
        // The path may be one of another machine, from which the folder was copied.
        let home = file.ancestors().nth(2).unwrap_or(Path::new(""));
        let places = [named, named.rsplit(['/', '\\']).next().unwrap_or(named)];
        let checker = places
            .map(|it| home.join(it))
            .into_iter()
            .find(|it| it.is_file());
        let missing = || Error::in_file(file, format!("its checker, {named}, is no file"));
        problem.checker = Some(checker.ok_or_else(missing)?.into());
        problem.protocol = Some(Protocol::Cph);
        Ok(())
    }

    /// Makes a new folder in `parent`. Nothing that exists is ever written to.
    pub fn write(&self, parent: &Path, templates: &[SourceTemplate]) -> io::Result<Written> {
        let (name, configuration) = (self.folder_name(), self.configuration());
        let mut copy = 1;
        let folder = loop {
            let folder = parent.join(if copy == 1 {
                name.clone()
            } else {
                format!("{name}-{copy}")
            });
            match fs::create_dir(&folder) {
                Ok(()) => break folder,
                Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
                Err(_) if self.is_in(&folder) => return Ok(Written::AlreadyThere(folder)),
                Err(_) => copy += 1,
            }
        };
        fs::create_dir(folder.join(self.samples_folder()))?;
        for (file, content) in self.sample_files() {
            fs::write(folder.join(file), content)?;
        }
        for SourceTemplate { name, content } in templates {
            fs::write(folder.join(name), content)?;
        }
        fs::write(folder.join(FILE_NAME), configuration)?;
        Ok(Written::New(folder))
    }

    fn is_in(&self, folder: &Path) -> bool {
        let read = |file: &Path| text::read(&folder.join(file), super::LARGEST_BODY).ok();
        read(Path::new(FILE_NAME)).is_some_and(|text| text.contains(&self.identity()))
            && self
                .sample_files()
                .all(|(file, content)| read(&file) == Some(text::plain_line_ends(content)))
    }

    /// Those of an interactive problem are two sides of a conversation, and no cases.
    fn samples_folder(&self) -> &'static str {
        if self.interactive == Some(true) {
            "conversations"
        } else {
            "cases"
        }
    }

    fn sample_files(&self) -> impl Iterator<Item = (PathBuf, &str)> {
        (1..).zip(&self.tests).flat_map(move |(number, sample)| {
            let file = move |extension| {
                Path::new(self.samples_folder()).join(format!("sample-{number}.{extension}"))
            };
            let answer = sample.output.as_deref().filter(|output| !output.is_empty());
            [(file("in"), sample.input.as_str())]
                .into_iter()
                .chain(answer.map(|answer| (file("out"), answer)))
        })
    }

    /// Letters and digits of any script, with dashes between them.
    fn folder_name(&self) -> String {
        let words: Vec<&str> = self
            .name
            .split(|each: char| !each.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        let name = text::start_of(&words.join("-"), LONGEST_FOLDER_NAME)
            .trim_end_matches('-')
            .to_owned();
        let stem = name
            .trim_end_matches(|each: char| each.is_ascii_digit())
            .to_ascii_lowercase();
        match name.as_str() {
            "" => "problem".to_owned(),
            _ if DEVICES.contains(&&*stem) => format!("problem-{name}"),
            _ => name,
        }
    }

    fn identity(&self) -> String {
        let [name, url] =
            [&self.name, &self.url].map(|text| Value::from(text::start_of(text, 1000)));
        format!("name = {name}\nurl = {url}\n")
    }

    /// Every text from the browser goes in as a TOML string, and so can never become a key.
    fn configuration(&self) -> String {
        let mut text = format!("[problem]\n{}", self.identity());
        // A pattern stands for an input that is downloaded. The output is then uploaded, and the
        // program itself uses the standard streams.
        let is_run_at_home = self.input.as_ref().is_some_and(|it| it.kind == "regex");
        for (key, channel) in [("input_file", &self.input), ("output_file", &self.output)] {
            let Some(channel) = channel
                .as_ref()
                .filter(|channel| !channel.kind.starts_with("std") && !is_run_at_home)
            else {
                continue;
            };
            text += &match channel
                .file_name
                .as_deref()
                .filter(|name| name.parse::<LocalName>().is_ok())
            {
                Some(name) => format!("{key} = {}\n", Value::from(name)),
                None => format!(
                    "# {key} = \"\"   # the problem uses a file, and its name did not come through\n"
                ),
            };
        }
        if self.interactive == Some(true) {
            text += "# This problem is interactive: write the program that answers yours.\ninteractor = \"interactor.cpp\"\n";
        } else {
            text += "\n[cases]\ndir = \"cases\"\n";
        }
        text += "\n[limits]\n";
        text.extend(
            self.time_limit()
                .map(|limit| format!("time = \"{}ms\"\n", limit.as_millis())),
        );
        text.extend(
            self.memory_limit()
                .map(|limit| format!("memory = \"{}\"\n", limit.exactly())),
        );
        text
    }
}
