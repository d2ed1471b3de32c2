//! No list of file names makes the pairing of cases panic, depend on their order, or use a file twice.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use judge::problem::case_files::{Content, pair_up};

use crate::support::{self, fuzz};

const TOKENS: &str = "|~|~|~/~.~.~-~_~in~out~ans~input~output~expected~answer~txt~a~A~b~1~01~2~\
    99999999999999999999~sample~test~é~상어~ ";

#[test]
fn each_file_is_used_at_most_once_whatever_the_order() {
    fuzz!(3000, |bytes: &[u8]| {
        let names = support::tokens(&Vec::from_iter(TOKENS.split('~')), bytes);
        let names = names.split('|').map(|name| name.trim_matches(['/', '.']));
        let names = names.filter(|name| !name.is_empty() && !name.contains("/."));
        let files: HashSet<PathBuf> = names.map(|name| Path::new("cases").join(name)).collect();
        let mut files = Vec::from_iter(files);
        files.sort();
        let used = |files: &[PathBuf]| {
            let contents = [
                Content::Text,
                Content::Text,
                Content::Empty,
                Content::Binary,
            ];
            let content = |file: &Path| contents[file.as_os_str().len() % contents.len()];
            Vec::from_iter(pair_up(Path::new("cases"), files, content).files().cloned())
        };
        let forwards = used(&files);
        assert!(forwards.iter().all(|file| files.contains(file)));
        let different: HashSet<_> = forwards.iter().collect();
        assert_eq!(different.len(), forwards.len(), "{files:?}");
        files.reverse();
        assert_eq!(used(&files), forwards, "{files:?}");
    });
}
