//! The local files that a source names: includes, modules and classes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::definition::Syntax;
use super::source::Source;
use super::tokens::{Kind, Token, starts_with, suffixes};

/// Where the files may be that `source` needs; most of these will not exist. `root` is the
/// folder of the program's main file.
pub fn possible_files(source: &Source, root: &Path, header_folders: &[PathBuf]) -> Vec<PathBuf> {
    let folder = source.path.parent().unwrap_or(root);
    let tokens = source.tokens();
    match source.syntax {
        Syntax::C | Syntax::Cpp => headers(&tokens)
            .iter()
            .flat_map(|header| {
                let nearby = [folder, root].into_iter().filter(|_| header.may_be_nearby);
                nearby
                    .chain(header_folders.iter().map(PathBuf::as_path))
                    .map(|folder| folder.join(&header.name))
            })
            .collect(),
        Syntax::Rust => rust_files(&tokens, &source.path, folder),
        Syntax::Python => python_modules(&tokens, folder, root),
        Syntax::JavaScript => javascript_modules(&tokens, folder),
        Syntax::Java => java_classes(&tokens, folder, root),
        Syntax::Other => Vec::new(),
    }
}

fn joined(tokens: &[Token<'_>], until: impl Fn(&Token<'_>) -> bool) -> String {
    tokens
        .iter()
        .take_while(|token| !until(token))
        .map(|token| token.text)
        .collect()
}

struct Header {
    name: String,
    /// `<queue>` is a library's, whatever file of that name lies beside the source.
    may_be_nearby: bool,
}

fn headers(tokens: &[Token<'_>]) -> Vec<Header> {
    let header = |rest: &[Token<'_>]| match rest {
        [first, inside @ ..] if first.text == "<" => {
            let name = joined(inside, |token| {
                token.text == ">" || token.line != first.line
            });
            Some(Header {
                may_be_nearby: name.contains(['.', '/']),
                name,
            })
        }
        _ => Some(Header {
            name: rest.first()?.quoted()?.to_owned(),
            may_be_nearby: true,
        }),
    };
    suffixes(tokens)
        .filter(|rest| starts_with(rest, &["#", "include"]))
        .filter_map(|rest| header(&rest[2..]))
        .collect()
}

fn rust_files(tokens: &[Token<'_>], path: &Path, folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for rest in suffixes(tokens) {
        match rest {
            [keyword, name, end, ..] if keyword.text == "mod" && end.text == ";" => {
                for parent in [folder, &path.with_extension("")] {
                    files.extend([
                        parent.join(format!("{}.rs", name.text)),
                        parent.join(name.text).join("mod.rs"),
                    ]);
                }
            }
            [name, bang, _, file, ..] if name.text.starts_with("include") && bang.text == "!" => {
                files.extend(file.quoted().map(|file| folder.join(file)));
            }
            _ if starts_with(rest, &["[", "path", "="]) => {
                files.extend(
                    rest.get(3)
                        .and_then(Token::quoted)
                        .map(|file| folder.join(file)),
                );
            }
            _ => {}
        }
    }
    files
}

fn python_modules(tokens: &[Token<'_>], folder: &Path, root: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for (place, _) in tokens
        .iter()
        .enumerate()
        .filter(|(_, token)| token.text == "import")
    {
        let line = tokens[place].line;
        let before = tokens[..place]
            .iter()
            .rev()
            .take_while(|token| token.line == line && token.text != ";");
        let package = match before.enumerate().find(|(_, token)| token.text == "from") {
            Some((distance, _)) => joined(&tokens[place - distance..place], |_| false),
            None => String::new(),
        };
        let after = &tokens[place + 1..];
        let end = match after.first() {
            Some(first) if first.text == "(" => after.iter().position(|token| token.text == ")"),
            _ => after
                .iter()
                .position(|token| token.line != line || token.text == ";"),
        };
        let dots = package.len() - package.trim_start_matches('.').len();
        let base = if dots == 0 {
            root
        } else {
            folder.ancestors().nth(dots - 1).unwrap_or(root)
        };
        for imported in
            after[..end.unwrap_or(after.len())].split(|token| matches!(token.text, "," | "("))
        {
            let name = joined(imported, |token| token.text == "as");
            let mut path = base.to_owned();
            for part in package
                .split('.')
                .chain(name.split('.'))
                .filter(|part| !part.is_empty())
            {
                path.push(part);
                files.extend([path.with_extension("py"), path.join("__init__.py")]);
            }
        }
    }
    files
}

fn javascript_modules(tokens: &[Token<'_>], folder: &Path) -> Vec<PathBuf> {
    let names = suffixes(tokens).filter_map(|rest| match rest {
        [keyword, open, name, ..]
            if matches!(keyword.text, "require" | "import") && open.text == "(" =>
        {
            name.quoted()
        }
        [keyword, name, ..] if matches!(keyword.text, "from" | "import") => name.quoted(),
        _ => None,
    });
    let endings = ["", ".js", ".json", "/index.js"];
    let local = names.filter(|name| name.starts_with('.'));
    local
        .flat_map(|name| endings.map(|ending| folder.join(format!("{name}{ending}"))))
        .collect()
}

/// Java names no files: any word that the source does not declare may be a class beside it.
fn java_classes(tokens: &[Token<'_>], folder: &Path, root: &Path) -> Vec<PathBuf> {
    let declared: BTreeSet<&str> = java_declarations(tokens)
        .map(|declaration| declaration.name)
        .collect();
    let words = tokens
        .iter()
        .filter(|token| token.kind == Kind::Word)
        .map(|token| token.text);
    let used: BTreeSet<&str> = words.filter(|word| !declared.contains(word)).collect();
    let mut folders = BTreeSet::from([folder.to_owned()]);
    for rest in suffixes(tokens).filter(|rest| rest[0].text == "import") {
        let parts = rest[1..].iter().take_while(|token| token.text != ";");
        let mut package = root.to_owned();
        for part in parts.filter(|token| token.kind == Kind::Word && token.text != "static") {
            package.push(part.text);
            folders.extend(Some(package.clone()).filter(|package| package.is_dir()));
        }
    }
    folders
        .iter()
        .flat_map(|folder| {
            used.iter()
                .map(move |word| folder.join(format!("{word}.java")))
        })
        .collect()
}

pub struct Declaration<'a> {
    pub name: &'a str,
    pub is_public_at_top_level: bool,
}

/// The classes, interfaces, enums and records of a Java source, in order.
pub fn java_declarations<'a>(tokens: &[Token<'a>]) -> impl Iterator<Item = Declaration<'a>> {
    let (mut depth, mut is_public) = (0, false);
    tokens.windows(2).filter_map(move |pair| {
        match pair[0].text {
            "{" | "(" => depth += 1,
            "}" | ")" => depth -= 1,
            ";" if depth == 0 => is_public = false,
            "public" if depth == 0 => is_public = true,
            "class" | "interface" | "enum" | "record" if pair[1].kind == Kind::Word => {
                let is_public_at_top_level = depth == 0 && std::mem::take(&mut is_public);
                return Some(Declaration {
                    name: pair[1].text,
                    is_public_at_top_level,
                });
            }
            _ => {}
        }
        None
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(file: &str, text: &str) -> Vec<String> {
        let path = Path::new("p").join(file);
        let source = Source::new(&path, Syntax::of(&path), text.to_owned());
        possible_files(&source, Path::new("p"), &[])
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
        assert!(names("a.py", "# import b").is_empty());
    }
}
