//! No settings of a package, and no message of the browser extension, cause a panic.

use std::fs;

use judge::base::error::Error;
use judge::problem::config::Config;
use judge::problem::contest::Delivery;
use judge::problem::layout;

use crate::support::{self, fuzz};

/// What `@` stands for. The first seven are numbers.
const VALUES: &str = r#"1~0~-1~2.5~1e308~1e-300~99999999999999999999~true~null~""~"a"~"../a"~"1s"~"9999999999h"~"1e9GiB"~"{a,{b"~"custom score"~"2025-09"~"float_tolerance 1e"~[]~[@, @]~{}"#;

/// Each file with its skeleton, and the lines that `&` may stand for.
const FILES: [(&str, &str, &[&str]); 4] = [
    (
        "problem.yaml",
        "&",
        &[
            "",
            "name: @\n&",
            "type: @\n&",
            "problem_format_version: @\n&",
            "validation: @\n&",
            "validator_flags: @\n&",
            "limits: {time_limit: @, memory: @}\n&",
            "limits: {time_multiplier: @, time_resolution: @, output: @}\n&",
        ],
    ),
    (
        "metadata.yaml",
        "&",
        &[
            "",
            "timeLimitMs: @\n&",
            "memoryLimitMb: @\n&",
            "isSpecialJudge: @\n&",
            "title: @\n&",
        ],
    ),
    (
        "problem.xml",
        "<problem><judging><testset name=\"tests\">&</testset></judging></problem>",
        &[
            "",
            "<time-limit>@</time-limit><memory-limit>@</memory-limit>&",
            "<input-path-pattern>@%0@d</input-path-pattern>&",
            "<tests><test method=\"generated\" cmd=@ points=@ group=@/></tests>&",
            "<groups><group name=@ points=@/></groups>&",
        ],
    ),
    (
        "harness.toml",
        "&",
        &[
            "",
            "[limits]\ntime = @\nmemory = @\n&",
            "[cases]\ndir = \"data\"\ngenerated = @\n&",
            "[problem]\ngenerator = @\ntolerance = @\n&",
            "[[group]]\nname = @\ncases = @\npoints = @\n&",
            "[[expect]]\npath = @\nverdict = @\n&",
        ],
    ),
];

#[test]
fn a_package_is_read_or_refused_as_bad_input() {
    fuzz!(400, |bytes: &[u8]| {
        let (mut bytes, folder) = (bytes.iter().copied(), tempfile::tempdir().unwrap());
        let (file, skeleton, lines) = FILES[usize::from(bytes.next().unwrap_or(0)) % FILES.len()];
        let values = Vec::from_iter(VALUES.split('~'));
        let text = support::expand(skeleton, &[('&', lines), ('@', &values)], &mut bytes);
        fs::create_dir_all(folder.path().join("data/secret")).unwrap();
        for (name, content) in [
            (file, &*text),
            ("data/secret/1.in", "1"),
            ("data/secret/1.ans", "1"),
        ] {
            fs::write(folder.path().join(name), content).unwrap();
        }
        let read = layout::read(folder.path(), &Config::defaults().unwrap());
        assert!(
            matches!(read, Ok(_) | Err(Error::Usage(_))),
            "{file}: {text}"
        );
    });
}

#[test]
fn a_message_is_refused_or_makes_one_folder_whose_settings_load() {
    const MESSAGE: &str = r#"{"name":"T","url":"T","timeLimit":@,"memoryLimit":@,"interactive":?,
        "input":{"type":"file","fileName":"T"},"tests":[{"input":"T","output":"T"}]}"#;
    const TEXTS: &[&str] = &[
        "", "aT", "../T", "\\\"T", "\\n[x]T", "conT", "상어T", "\\u0000T", "'''T",
    ];
    fuzz!(300, |bytes: &[u8]| {
        let numbers = Vec::from_iter(VALUES.split('~').take(7));
        let rules = [
            ('T', TEXTS),
            ('@', &numbers),
            ('?', &["false", "true", "null"]),
        ];
        let message = support::expand(MESSAGE, &rules, &mut bytes.iter().copied());
        let (delivery, folder) = (Delivery::parse(&message), tempfile::tempdir().unwrap());
        if let Ok(delivery) = delivery {
            delivery.write(folder.path(), &[]).unwrap();
            let made = fs::read_dir(folder.path())
                .unwrap()
                .map(|entry| entry.unwrap().path());
            let [made] = <[_; 1]>::try_from(made.collect::<Vec<_>>()).unwrap();
            Config::load(Some(&made.join("harness.toml"))).unwrap();
        }
    });
}
