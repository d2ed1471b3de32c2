//! One file for each language.

pub mod added;
pub mod c;
pub mod cpp;
pub mod go;
pub mod java;
pub mod javascript;
pub mod kotlin;
pub mod python;
pub mod rust;

#[cfg(test)]
mod tests {
    use std::path::Path;

    use crate::language::source::Source;

    fn names(file: &str, text: &str) -> Vec<String> {
        let source = Source::new(&Path::new("p").join(file), text.to_owned());
        let files = source.language().imports(&source, Path::new("p"));
        files
            .iter()
            .map(|path| path.display().to_string())
            .collect()
    }

    #[test]
    fn each_language_names_its_files() {
        for (file, text, wanted) in [
            ("a.cpp", "# include \"lib/b.h\"", "p/lib/b.h"),
            ("a.c", "#include <testlib.h>", "p/testlib.h"),
            ("a.rs", "pub mod b;", "p/b/mod.rs"),
            ("a.rs", "#[path = \"c.rs\"] mod b;", "p/c.rs"),
            ("a.py", "import os, lib.b as c", "p/lib/b.py"),
            ("a.py", "from lib import (\n  x,\n  b)", "p/lib/b.py"),
            ("lib/a.py", "from . import b", "p/lib/b.py"),
            ("a.js", "const b = require('./b')", "p/./b.js"),
            ("A.java", "class A { Fish f; }", "p/Fish.java"),
        ] {
            assert!(names(file, text).contains(&wanted.to_owned()), "{text}");
        }
    }

    #[test]
    fn comments_name_nothing() {
        assert!(names("a.cpp", "// #include \"b.h\"\n#include <vector>").is_empty());
        assert!(names("a.cpp", "/*\n#include \"b.h\"\n*/").is_empty());
        assert!(names("a.py", "# import b").is_empty());
    }
}
