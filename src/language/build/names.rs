//! Puts the user's own file name back into what compilers and runtimes say of the staged copy.

use std::path::Path;

#[derive(Debug, Clone, Default)]
pub struct SourceNames {
    /// Relative to the build folder. Empty for a program that has no source.
    staged: String,
    shown: String,
    /// With a separator at its end.
    build_folder: Option<String>,
    /// Whether the source runs from a scratch folder, whose name differs from run to run.
    pub is_copied: bool,
}

impl SourceNames {
    pub fn new(staged: &Path, shown: &Path) -> Self {
        Self {
            staged: staged.display().to_string(),
            shown: shown.display().to_string(),
            build_folder: None,
            is_copied: false,
        }
    }

    pub fn built_in(self, folder: &Path) -> Self {
        Self {
            build_folder: Some(folder.join("").display().to_string()),
            ..self
        }
    }

    pub fn restore(&self, message: &str) -> String {
        if self.staged.is_empty() {
            return message.to_owned();
        }
        let mut message = message.to_owned();
        if let Some(folder) = &self.build_folder {
            message = message
                .replace(&format!("file://{folder}"), "")
                .replace(folder, "");
            message = crate::base::cache::without_drafts(&message, Path::new(folder));
        }
        let mut restored = String::new();
        let mut done = 0;
        for (start, _) in message.match_indices(&self.staged) {
            // `Main.java` is no part of `MyMain.java`.
            if !message[..start].ends_with(|before: char| before.is_alphanumeric() || before == '_')
            {
                let is_of_a_path = |each: char| !each.is_whitespace() && !"\"'(".contains(each);
                restored += match self.is_copied {
                    true => message[done..start].trim_end_matches(is_of_a_path),
                    false => message[done..start].trim_end_matches("./"),
                };
                restored += &self.shown;
                done = start + self.staged.len();
            }
        }
        restored + &message[done..]
    }

    /// The line of the user's file that a restored message blames.
    pub fn blamed_line(&self, message: &str) -> Option<u32> {
        let numbers_after = |prefix: String| -> Vec<(u32, bool)> {
            let numbered = message.lines().filter_map(|line| {
                let (_, rest) = line.split_once(&prefix)?;
                let digits = rest.split(|each: char| !each.is_ascii_digit()).next()?;
                Some((
                    digits.parse().ok()?,
                    rest.contains("warning") || rest.contains("note:"),
                ))
            });
            numbered.collect()
        };
        if self.shown.is_empty() {
            return None;
        }
        // A traceback of `File "a", line 1` lists the innermost frame last. Others list it first.
        let traceback = numbers_after(format!("{}\", line ", self.shown)).pop();
        let others = numbers_after(format!("{}:", self.shown))
            .into_iter()
            .find(|(_, is_aside)| !is_aside);
        traceback.or(others).map(|(line, _)| line)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_name_the_users_file_and_line() {
        let names = SourceNames::new(Path::new("Main.java"), Path::new("a/상어 1.java"))
            .built_in(Path::new("/c/k"));
        let restored =
            names.restore("MyMain.java:1\nMain.java:2: warning: w\n/c/k/Main.java:7: error: e");
        assert_eq!(
            restored,
            "MyMain.java:1\na/상어 1.java:2: warning: w\na/상어 1.java:7: error: e"
        );
        assert_eq!(names.blamed_line(&restored), Some(7));
    }

    #[test]
    fn a_python_traceback_blames_its_last_frame() {
        let names = SourceNames::new(Path::new("s.py"), Path::new("a.py"));
        assert_eq!(
            names.blamed_line("File \"a.py\", line 9, in <module>\nFile \"a.py\", line 4, in f"),
            Some(4)
        );
    }
}
