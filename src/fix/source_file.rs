//! The user's file as it is saved, and an edited text put back into its encoding and line ends.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use similar::{DiffTag, TextDiff};

use crate::base::error::{Error, Result};
use crate::base::text;
use crate::base::units::Bytes;
use crate::language::compiled_text;
use crate::model::Fix;

/// A larger source is generated, so there is no point in editing it.
const LARGEST: Bytes = Bytes::mib(1);

pub struct SourceFile {
    pub path: PathBuf,
    /// As it is compiled. Its lines are those of the file.
    pub text: String,
    bytes: Vec<u8>,
}

impl SourceFile {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self {
            path: path.to_owned(),
            bytes: text::read_bytes(path, LARGEST)?,
            text: compiled_text(path)?,
        })
    }

    pub fn has_changed(&self) -> bool {
        !fs::read(&self.path).is_ok_and(|bytes| bytes == self.bytes)
    }

    /// The fix that makes the text `edited`.
    pub fn fix(&self, edited: &str, cases_passed: u64) -> Fix {
        let diff = TextDiff::from_lines(self.text.as_str(), edited);
        let changed: Vec<_> = diff
            .ops()
            .iter()
            .filter(|op| op.tag() != DiffTag::Equal)
            .collect();
        let show = |text: &str, lines: Vec<usize>| {
            let all: Vec<&str> = text.lines().collect();
            lines
                .into_iter()
                .map(|line| all[line].trim())
                .collect::<Vec<_>>()
                .join("\n")
        };
        let encoding = text::encoding_of(&self.bytes);
        let decode = |bytes| encoding.decode_without_bom_handling(bytes).0;
        let saved = self.saved_as(edited);
        let name = self.path.display().to_string();
        Fix {
            line: changed.first().map_or(0, |op| op.old_range().start) as u32 + 1,
            before: show(
                &self.text,
                changed.iter().flat_map(|op| op.old_range()).collect(),
            ),
            after: show(
                edited,
                changed.iter().flat_map(|op| op.new_range()).collect(),
            ),
            patch: TextDiff::from_lines(&*decode(&self.bytes), &*decode(&saved))
                .unified_diff()
                .header(&name, &name)
                .to_string(),
            cases_passed,
        }
    }

    /// Writes into the file, after keeping what it held in `backup`. It stays the same file, so its
    /// links, its owner and its mode are kept.
    pub fn write(&self, edited: &str, backup: &Path) -> Result<()> {
        if self.has_changed() {
            return Err(Error::in_file(
                &self.path,
                "it has changed since it was judged, so the edit was not written",
            ));
        }
        let failed = |path: &Path, error| Error::in_file(path, text::describe(&error));
        fs::create_dir_all(backup.with_file_name(""))
            .and_then(|()| fs::write(backup, &self.bytes))
            .and_then(|()| fs::File::options().append(true).open(backup)?.sync_all())
            .map_err(|error| failed(backup, error))?;
        let overwrite = |bytes: &[u8]| {
            let mut file = fs::File::options().write(true).open(&self.path)?;
            file.write_all(bytes)
                .and_then(|()| file.set_len(bytes.len() as u64))
        };
        // On a full disk, the old text still fits where it was.
        overwrite(&self.saved_as(edited))
            .inspect_err(|_| drop(overwrite(&self.bytes)))
            .map_err(|error| failed(&self.path, error))
    }

    /// A name for the backup. It holds a digest, so that no backup replaces another.
    pub fn backup_name(&self) -> String {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        format!("{name}.{}.orig", &blake3::hash(&self.bytes).to_hex()[..8])
    }

    /// The file with the edit in it. Every character that stays keeps its bytes.
    fn saved_as(&self, edited: &str) -> Vec<u8> {
        let encoding = text::encoding_of(&self.bytes);
        let (mark, body) = self
            .bytes
            .split_at(Encoding::for_bom(&self.bytes).map_or(0, |(_, length)| length));
        let lines = lines_of(body, encoding);
        let end_of = |line: &[u8]| {
            ["\r\n", "\n", "\r"]
                .into_iter()
                .find(|end| line.ends_with(&encode(end, encoding)))
        };
        let [old_lines, new_lines] =
            [&self.text, edited].map(|text| Vec::from_iter(text.split_inclusive('\n')));
        let mut saved = mark.to_vec();
        for op in TextDiff::from_lines(self.text.as_str(), edited).ops() {
            if op.tag() == DiffTag::Equal {
                saved.extend(lines[op.old_range()].concat());
                continue;
            }
            let nearest_end = lines
                .iter()
                .take(op.old_range().start + 1)
                .rev()
                .find_map(|line| end_of(line));
            let (old, new) = (
                old_lines[op.old_range()].concat(),
                new_lines[op.new_range()].concat(),
            );
            let kept: Vec<&[u8]> = op
                .old_range()
                .flat_map(|line| bytes_of_each(old_lines[line], lines[line], encoding))
                .collect();
            let letters: Vec<char> = new.chars().collect();
            for change in TextDiff::from_chars(old.as_str(), new.as_str()).ops() {
                let added = String::from_iter(&letters[change.new_range()])
                    .replace('\n', nearest_end.unwrap_or("\n"));
                saved.extend(match change.tag() {
                    DiffTag::Equal => kept[change.old_range()].concat(),
                    _ => encode(&added, encoding),
                });
            }
        }
        saved
    }
}

/// For each character of a line as it is compiled, its bytes in the file. One that the compiler does
/// not get, such as a zero-width joiner, goes with the character after it.
fn bytes_of_each<'a>(line: &str, bytes: &'a [u8], encoding: &'static Encoding) -> Vec<&'a [u8]> {
    let (mut decoder, mut wanted) = (
        encoding.new_decoder_without_bom_handling(),
        line.chars().peekable(),
    );
    let mut ends = vec![0];
    for end in 1..=bytes.len() {
        let mut decoded = String::with_capacity(16);
        let _ = decoder.decode_to_string(&bytes[end - 1..end], &mut decoded, false);
        for letter in decoded.chars() {
            ends.extend(
                wanted
                    .next_if(|&own| own == letter || !text::is_invisible(letter))
                    .map(|_| end),
            );
        }
    }
    ends.truncate(line.chars().count());
    ends.resize(line.chars().count() + 1, bytes.len());
    ends.windows(2)
        .map(|pair| &bytes[pair[0]..pair[1]])
        .collect()
}

/// The lines, each with its line end.
fn lines_of<'a>(mut bytes: &'a [u8], encoding: &'static Encoding) -> Vec<&'a [u8]> {
    let ends = ["\r\n", "\n", "\r"].map(|end| encode(end, encoding));
    let mut lines = Vec::new();
    while !bytes.is_empty() {
        let end_at =
            |at: usize| Some(at + ends.iter().find(|end| bytes[at..].starts_with(end))?.len());
        let length = (0..bytes.len()).step_by(ends[1].len()).find_map(end_at);
        let (line, rest) = bytes.split_at(length.unwrap_or(bytes.len()));
        lines.push(line);
        bytes = rest;
    }
    lines
}

/// `encoding_rs` reads UTF-16 but does not write it.
fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => encoding.encode(text).0.into_owned(),
    }
}

/// `edited` without the lines that a deletion has left blank.
pub fn without_emptied_lines(original: &str, edited: &str) -> String {
    let (old, new): (Vec<_>, Vec<_>) = (
        original.split_inclusive('\n').collect(),
        edited.split_inclusive('\n').collect(),
    );
    let is_blank = |line: &str| line.trim().is_empty();
    if old.len() == new.len() {
        let kept = old
            .iter()
            .zip(&new)
            .filter(|(old, new)| is_blank(old) || !is_blank(new));
        return kept.map(|(_, new)| *new).collect();
    }
    let diff = TextDiff::from_slices(&old, &new);
    let kept = diff.iter_all_changes().filter(|change| match change.tag() {
        similar::ChangeTag::Equal => true,
        similar::ChangeTag::Insert => !is_blank(change.value()),
        similar::ChangeTag::Delete => false,
    });
    kept.map(|change| change.value()).collect()
}

#[cfg(test)]
mod tests {
    use encoding_rs::{EUC_KR, UTF_8};

    use super::*;

    #[test]
    fn an_edit_is_saved_in_the_encoding_and_line_ends_of_the_file() {
        let folder = tempfile::tempdir().unwrap();
        let (path, backup) = (folder.path().join("a.py"), folder.path().join("kept/a.py"));
        for (encoding, mark) in [
            (UTF_8, "\u{feff}"),
            (EUC_KR, ""),
            (UTF_16LE, "\u{feff}"),
            (UTF_16BE, "\u{feff}"),
        ] {
            let saved = |middle| {
                encode(
                    &format!("{mark}# 상어가 물고기를 먹는다\r\n{middle}\r\nb = 2\nprint(a)"),
                    encoding,
                )
            };
            fs::write(&path, saved("a = 1  # 방향")).unwrap();
            let file = SourceFile::read(&path).unwrap();
            file.write(&file.text.replace("a = 1", "c = 0\na = 7"), &backup)
                .unwrap();
            assert_eq!(
                fs::read(&path).unwrap(),
                saved("c = 0\r\na = 7  # 방향"),
                "{encoding:?}"
            );
            assert_eq!(fs::read(&backup).unwrap(), saved("a = 1  # 방향"));
        }
    }

    #[test]
    fn the_rest_of_an_edited_line_and_the_links_of_the_file_are_kept() {
        let folder = tempfile::tempdir().unwrap();
        let [path, link] = ["a.c", "b.c"].map(|name| folder.path().join(name));
        let saved = |bound| {
            format!("for (i = 1; i\u{a0}{bound} n; i++) {{ /* 合計\u{3000}する 👨\u{200d}💻 */\r\n")
        };
        fs::write(&path, saved("<")).unwrap();
        fs::hard_link(&path, &link).unwrap();
        let file = SourceFile::read(&path).unwrap();
        file.write(&file.text.replace('<', "<="), &folder.path().join("old"))
            .unwrap();
        assert_eq!(fs::read_to_string(&link).unwrap(), saved("<="));
    }

    #[test]
    fn a_file_that_changed_meanwhile_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.py");
        fs::write(&path, "print(1)\n").unwrap();
        let file = SourceFile::read(&path).unwrap();
        fs::write(&path, "print(3)\n").unwrap();
        let error = file
            .write("print(2)\n", &folder.path().join("old"))
            .unwrap_err();
        assert!(error.to_string().contains("changed since"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "print(3)\n");
    }

    #[test]
    fn only_lines_that_were_emptied_are_dropped() {
        assert_eq!(
            without_emptied_lines("a\n\n  b\nc\n", "a\n\n  \nc\n"),
            "a\n\nc\n"
        );
        assert_eq!(
            without_emptied_lines("a\n\n  b\nc\n", "x\na\n\n  \nc\n"),
            "x\na\n\nc\n"
        );
    }
}
