//! What differs between online judges, as one table. A package's layout chooses the row, or else
//! the problem's address does.

use std::time::Duration;

use super::limits::LanguageBonus;
use super::{Comparison, Layout};
use crate::base::units::Bytes;

#[derive(Debug, PartialEq)]
pub struct SiteRules {
    /// Each with the domains below it.
    hosts: &'static [&'static str],
    /// Every program also has `ONLINE_JUDGE`. A JVM's property of that name is `true`, unless it
    /// is listed here.
    pub defines: &'static [&'static str],
    pub bonuses: &'static [LanguageBonus],
    /// Where the problem states none.
    pub output_limit: Option<Bytes>,
    pub comparison: Comparison,
    /// A checker gets the output and the answer with no blanks at the end of a line or of the text.
    pub trims_for_checker: bool,
    /// A test with CRLF was saved on Windows, and stands for one with LF.
    pub mends_line_ends: bool,
    /// Its C library reads `%I64d` as `%lld`.
    pub reads_windows_formats: bool,
}

/// Of a site that is not known. It forgives what any site would.
pub const UNKNOWN: SiteRules = SiteRules {
    hosts: &[],
    defines: &[],
    bonuses: &[],
    output_limit: None,
    comparison: Comparison::TOKENS,
    trims_for_checker: false,
    mends_line_ends: true,
    reads_windows_formats: true,
};

const ON_LINUX: SiteRules = SiteRules {
    reads_windows_formats: false,
    ..UNKNOWN
};

pub const CODEFORCES: SiteRules = SiteRules {
    hosts: &["codeforces.com", "codeforces.ru"],
    ..UNKNOWN
};

pub const ATCODER: SiteRules = SiteRules {
    hosts: &["atcoder.jp"],
    defines: &["ATCODER"],
    ..ON_LINUX
};

pub const KATTIS: SiteRules = SiteRules {
    hosts: &["kattis.com"],
    comparison: Comparison {
        ignore_ascii_case: true,
        ..Comparison::TOKENS
    },
    mends_line_ends: false,
    ..ON_LINUX
};

pub const TESTCASE_AC: SiteRules = SiteRules {
    defines: &["ONLINE_JUDGE", "BOJ"],
    output_limit: Some(Bytes::mib(80)),
    comparison: Comparison {
        layout: Layout::Spaces,
        ..Comparison::TOKENS
    },
    trims_for_checker: true,
    ..ON_LINUX
};

pub const BAEKJOON: SiteRules = SiteRules {
    hosts: &["acmicpc.net", "boj.kr"],
    bonuses: &[
        bonus("python", (3, 2), (2, 32)),
        bonus("java", (2, 1), (2, 16)),
        bonus("kotlin", (2, 1), (2, 16)),
        bonus("javascript", (3, 2), (2, 0)),
        bonus("go", (1, 2), (1, 512)),
        bonus("rust", (1, 0), (1, 16)),
    ],
    ..TESTCASE_AC
};

/// Each limit is multiplied by the first number, and the second is added.
const fn bonus(language: &'static str, seconds: (u32, u64), mib: (u64, u64)) -> LanguageBonus {
    LanguageBonus {
        language,
        time: Some((seconds.0, Duration::from_secs(seconds.1))),
        memory: Some((mib.0, Bytes::mib(mib.1))),
    }
}

impl SiteRules {
    pub fn of_address(url: Option<&str>) -> &'static Self {
        let url = url.unwrap_or_default().trim().to_lowercase();
        let rest = url.split_once("://").map_or(&*url, |(_, rest)| rest);
        let host = format!(
            ".{}",
            rest.split(['/', ':', '?', '#']).next().unwrap_or_default()
        );
        let serves = |site: &&Self| {
            site.hosts
                .iter()
                .any(|it| host.ends_with(&format!(".{it}")))
        };
        let sites = [&CODEFORCES, &ATCODER, &KATTIS, &BAEKJOON];
        sites.into_iter().find(serves).unwrap_or(&UNKNOWN)
    }
}
