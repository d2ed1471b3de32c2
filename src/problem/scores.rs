//! The score that a Kattis output validator leaves in its feedback folder.

pub(super) const SCORE_FILE: &str = "feedback/score.txt";
pub(super) const MULTIPLIER_FILE: &str = "feedback/score_multiplier.txt";
/// A share such as a third of 100 is never printed exactly.
pub(super) const ROUNDING: f64 = 1e-6;

/// What the format allows as the score of one test.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum CaseScore {
    /// The legacy format bounds only the scores of groups.
    Any,
    /// Its group is all or nothing.
    PassFail,
    UpTo(f64),
    Unbounded,
}

impl CaseScore {
    /// `files` are the contents of the score file and of the multiplier file. An error completes
    /// "the checker NAME ...".
    pub(super) fn read(
        self,
        is_accepted: bool,
        files: [Option<&[u8]>; 2],
    ) -> Result<Option<f64>, String> {
        let number = |bytes| {
            let number = String::from_utf8_lossy(bytes).trim().parse::<f64>().ok();
            (number.filter(|it| it.is_finite())).ok_or("wrote a score that is no number")
        };
        let [score, multiplier] = files.map(|file| file.map(number).transpose());
        let impossible = match (self, score?, multiplier?) {
            (Self::Any, score, _) => return Ok(score.filter(|_| is_accepted)),
            (Self::Unbounded, None, None) if is_accepted => {
                "wrote no score.txt for a test whose max_score is unbounded".to_owned()
            }
            (_, None, None) => return Ok(None),
            _ if !is_accepted => "wrote a score for an output that it rejects".to_owned(),
            (Self::PassFail, ..) => "wrote a score for a test of a pass-fail group".to_owned(),
            (_, Some(_), Some(_)) => "wrote both score.txt and score_multiplier.txt".to_owned(),
            (_, Some(score), _) if score < 0.0 => format!("gave the negative score {score}"),
            (Self::Unbounded, Some(score), _) => return Ok(Some(score)),
            (Self::Unbounded, ..) => {
                "wrote a multiplier for a test whose max_score is unbounded".to_owned()
            }
            (Self::UpTo(most), Some(score), _) if score > most + ROUNDING => {
                format!("gave a score of {score} for a test that is worth at most {most}")
            }
            (Self::UpTo(most), Some(score), _) => return Ok(Some(score.min(most))),
            (Self::UpTo(most), _, Some(share @ 0.0..=1.0)) => return Ok(Some(share * most)),
            (_, _, Some(share)) => format!("gave the multiplier {share}, which is not from 0 to 1"),
        };
        Err(impossible)
    }
}

#[cfg(test)]
mod tests {
    use super::CaseScore::*;

    #[test]
    fn a_score_that_the_format_rules_out_is_an_error() {
        for (rule, is_accepted, files, wanted) in [
            (UpTo(40.0), true, ["", "0.5"], Some(Some(20.0))),
            (UpTo(40.0), true, ["40", ""], Some(Some(40.0))),
            (UpTo(40.0), false, ["", ""], Some(None)),
            (Any, true, ["-3", ""], Some(Some(-3.0))),
            (Unbounded, true, ["1e9", ""], Some(Some(1e9))),
            (UpTo(40.0), true, ["41", ""], None),
            (UpTo(40.0), true, ["-1", ""], None),
            (UpTo(40.0), true, ["", "1.5"], None),
            (UpTo(40.0), true, ["1", "1"], None),
            (UpTo(40.0), false, ["1", ""], None),
            (PassFail, true, ["1", ""], None),
            (Unbounded, true, ["", ""], None),
            (Unbounded, true, ["", "1"], None),
            (Any, true, ["nan", ""], None),
        ] {
            let contents = files.map(|text| Some(text.as_bytes()).filter(|it| !it.is_empty()));
            assert_eq!(
                rule.read(is_accepted, contents).ok(),
                wanted,
                "{rule:?} {files:?}"
            );
        }
    }
}
