//! Patterns of names, as Kattis has them: `*` stands for any part of a name but `/`, and `{a,b}`
//! for either. A pattern that matches a folder matches all that is in it.

/// Braces multiply, and a pattern may be a stranger's.
const MOST_ALTERNATIVES: usize = 1000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pattern(Vec<String>);

impl Pattern {
    pub fn new(text: &str) -> Result<Self, String> {
        let (mut pending, mut plain) = (vec![text.trim_end_matches('/').to_owned()], Vec::new());
        while let Some(next) = pending.pop() {
            let innermost = next.split_once('}').and_then(|(start, after)| {
                let (before, choices) = start.rsplit_once('{')?;
                Some(
                    (choices.split(','))
                        .map(move |choice| format!("{before}{}{after}", choice.trim())),
                )
            });
            match innermost {
                Some(each) => pending.extend(each),
                None => plain.push(next.clone()),
            }
            if plain.len() + pending.len() > MOST_ALTERNATIVES {
                return Err(format!("the pattern `{text}` has too many alternatives"));
            }
        }
        Ok(Self(plain))
    }

    pub fn of_names(names: impl Iterator<Item = String>) -> Self {
        Self(names.collect())
    }

    /// Whether it matches this very name, and not only a folder above it.
    pub fn names(&self, name: &str) -> bool {
        let depth = |text: &str| text.split('/').count();
        let mut alike = self.0.iter().filter(|it| depth(it) == depth(name));
        alike.any(|pattern| covers(pattern, name))
    }

    pub fn matches(&self, name: &str) -> bool {
        self.0.iter().any(|pattern| covers(pattern, name))
    }
}

fn covers(pattern: &str, name: &str) -> bool {
    let mut parts = name.split('/');
    (pattern.split('/')).all(|wanted| parts.next().is_some_and(|part| fits(wanted, part)))
}

fn fits(pattern: &str, name: &str) -> bool {
    let mut pieces = pattern.split('*');
    let rest = pieces.next().and_then(|first| name.strip_prefix(first));
    let Some(last) = pieces.next_back() else {
        return rest == Some("");
    };
    let rest = rest.and_then(|rest| rest.strip_suffix(last));
    rest.and_then(|rest| pieces.try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1)))
        .is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stars_stay_within_a_name_and_a_folder_covers_its_files() {
        for (pattern, name, wanted) in [
            ("secret", "secret/a/1", true),
            ("secret/*-easy", "secret/3-easy", true),
            ("*-easy", "secret/3-easy", false),
            ("{a,b{1,2}}.py", "b2.py", true),
            ("small", "smaller/1", false),
            ("a*b*a", "aba", true),
            ("ab*ba", "aba", false),
        ] {
            assert_eq!(
                Pattern::new(pattern).unwrap().matches(name),
                wanted,
                "{pattern}"
            );
        }
        assert!(Pattern::new(&"{a,b}".repeat(40)).is_err());
    }
}
