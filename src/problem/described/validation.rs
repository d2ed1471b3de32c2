//! Which inputs of a described problem are valid, and making more of them out of those.

use std::sync::{Arc, OnceLock};

use super::format_file::FormatFile;
use crate::base::budget::search::DRAFTS;
use crate::base::error::{Error, Result};
use crate::base::interrupt;
use crate::base::random;
use crate::base::text;
use crate::exec::{Ending, Request};
use crate::input::attack::{self, Attack};
use crate::input::format::Format;
use crate::input::schedule::Patience;
use crate::input::structure::Structure;
use crate::language::symptoms::{crash_in_words, lost_a_thread};
use crate::problem::TrustedProgram;
use crate::problem::layout::ValidatorArgs;
use crate::problem::{Mutator, Protocol, Validator};

pub struct Validation {
    pub format: Option<FormatFile>,
    pub structure: Arc<Structure>,
    pub validators: Vec<ValidatorProgram>,
    pub protocol: Protocol,
}

pub struct ValidatorProgram {
    pub program: TrustedProgram,
    args: Vec<String>,
    /// testlib wants CRLF when it is built for Windows. The first input that it accepts tells.
    wants_crlf: OnceLock<bool>,
}

impl ValidatorProgram {
    pub fn new(program: TrustedProgram, args: Vec<String>) -> Self {
        Self {
            program,
            args,
            wants_crlf: OnceLock::new(),
        }
    }

    /// What it said, if it refuses the input.
    fn objection(
        &self,
        input: &[u8],
        args: &[String],
        protocol: Protocol,
    ) -> Result<Option<String>> {
        let ask = |has_crlf: bool| {
            let lines = || input.split(|&byte| byte == b'\n').collect::<Vec<_>>();
            let converted = has_crlf.then(|| lines().join(&b"\r\n"[..]));
            let said = self.ask(converted.as_deref().unwrap_or(input), args, protocol)?;
            if said.is_none() && input.contains(&b'\n') {
                self.wants_crlf.get_or_init(|| has_crlf);
            }
            Ok(said)
        };
        match self.wants_crlf.get() {
            None if protocol == Protocol::Testlib => match ask(false)? {
                Some(said) => Ok(ask(true)?.map(|_| said)),
                None => Ok(None),
            },
            known => ask(known == Some(&true)),
        }
    }

    fn ask(&self, stdin: &[u8], args: &[String], protocol: Protocol) -> Result<Option<String>> {
        let request = Request {
            stdin,
            args: &args.iter().map(String::as_str).collect::<Vec<_>>(),
            ..Request::default()
        };
        let run = self.program.run(&request, Patience::Generous)?;
        match run.ending {
            Ending::Exited(code) if code == protocol.success() && !lost_a_thread(&run) => Ok(None),
            // Many validators are a list of assertions, so a crash is a refusal too.
            Ending::Exited(_) | Ending::Signalled(_) => {
                let stdout = String::from_utf8_lossy(&run.stdout);
                let said = match run.stderr.trim() {
                    "" => &*stdout,
                    _ => &run.stderr,
                };
                Ok(Some(format!("{}\n", said.trim_end())))
            }
            Ending::Exceeded(_) => {
                Err((self.program).fault(&run, Some(&String::from_utf8_lossy(stdin))))
            }
        }
    }
}

impl Validation {
    pub fn format(&self) -> Option<&Format> {
        self.format.as_ref().map(|file| file.schedule.format())
    }

    /// Whether anything says which inputs are valid.
    pub fn is_known(&self) -> bool {
        self.format.is_some() || !self.validators.is_empty()
    }

    /// The first validator that refuses an input, and what it said.
    pub fn objection(&self, input: &str) -> Result<Option<(&TrustedProgram, String)>> {
        self.objection_under(input.as_bytes(), None)
    }

    /// A test may have `args` of its own.
    pub fn objection_under(
        &self,
        input: &[u8],
        args: Option<&ValidatorArgs>,
    ) -> Result<Option<(&TrustedProgram, String)>> {
        for validator in &self.validators {
            let path = &validator.program.program().path;
            let args = args.map_or(&*validator.args, |args| args.of(path));
            if let Some(said) = validator.objection(input, args, self.protocol)? {
                return Ok(Some((&validator.program, said)));
            }
        }
        Ok(None)
    }

    /// The line that matters, of what a validator said.
    pub fn gist(said: &str) -> &str {
        let reason = crash_in_words(said).or(said.lines().next());
        text::start_of(reason.unwrap_or_default(), 300)
    }

    pub fn satisfies_validators(&self, input: &str) -> Result<bool> {
        Ok(self.objection(input)?.is_none())
    }
}

impl Validator for Validation {
    fn read_input(&self, text: &str) -> Result<String> {
        let input = match self.format() {
            Some(format) => format
                .read(text)
                .map_err(|error| error.into_error(|flaw| Error::Usage(flaw.to_string())))?,
            None if text.is_empty() || text.ends_with('\n') => text.to_owned(),
            None => format!("{text}\n"),
        };
        let Some((_, said)) = self.objection(&input)? else {
            return Ok(input);
        };
        let reason = Self::gist(&said);
        Err(Error::Usage(format!("the validator rejects it: {reason}")))
    }
}

impl Validation {
    fn first_valid(&self, mut draft: impl FnMut() -> Option<String>) -> Result<Option<String>> {
        for draft in (0..DRAFTS).filter_map(|_| draft()) {
            match self.satisfies_validators(&draft) {
                Ok(true) => return Ok(Some(draft)),
                Err(Error::Interrupted) => return Err(Error::Interrupted),
                // A validator that hangs on a draft has not accepted it.
                Ok(false) | Err(_) => {}
            }
        }
        interrupt::check().map(|()| None)
    }
}

impl Mutator for Validation {
    fn mutate(&self, seed: u64, index: u64, input: &str, donor: &str) -> Result<Option<String>> {
        let random = &mut random::stream("mutation", seed, index);
        self.first_valid(|| self.structure.mutate(random, input, donor))
    }

    fn steer(
        &self,
        seed: u64,
        index: u64,
        input: &str,
        operands: (i64, i64),
    ) -> Result<Option<String>> {
        let random = &mut random::stream("steering", seed, index);
        self.first_valid(|| self.structure.steer(random, input, operands))
    }

    fn attacks<'a>(&'a self, largest: &'a str) -> Box<dyn Iterator<Item = Result<Attack>> + 'a> {
        let drafts: Box<dyn Iterator<Item = Attack>> = match self.format() {
            Some(format) => Box::new(attack::on_format(format)),
            None => Box::new(attack::on_input(largest)),
        };
        let valid = drafts.filter_map(|draft| {
            let is_valid = self.satisfies_validators(&draft.input);
            is_valid
                .map(|is_valid| is_valid.then_some(draft))
                .transpose()
        });
        Box::new(valid.chain(
            std::iter::once_with(interrupt::check).filter_map(|checked| checked.err().map(Err)),
        ))
    }
}
