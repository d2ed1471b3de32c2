//! Reads which file of the crate uses which, following re-exports to where a name is defined.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use tree_sitter::{Node, Parser};
use walkdir::WalkDir;

/// From the crate's root, such as `["problem", "layout"]`.
pub type ModulePath = Vec<String>;

#[derive(Default)]
struct SourceFile {
    /// Each imported name with its path as written. A glob has the name `*`.
    imports: Vec<(String, ModulePath)>,
    /// The names that are imported only to be exported again.
    exported: BTreeSet<String>,
    /// Every name and path outside the imports and the unit tests.
    mentions: BTreeSet<ModulePath>,
    types: Vec<String>,
}

pub struct SourceTree(BTreeMap<ModulePath, SourceFile>);

impl SourceTree {
    /// Cargo runs a test in its package's folder.
    pub fn of_the_crate() -> Self {
        let paths = WalkDir::new("src").min_depth(2).into_iter();
        let paths = paths.map(|entry| entry.unwrap().into_path());
        // A folder without a mod.rs holds sources that the judge only writes out.
        let modules = paths.filter(|path| {
            path.extension().is_some_and(|extension| extension == "rs")
                && path.with_file_name("mod.rs").exists()
        });
        Self::new(modules.map(|path| {
            let text = std::fs::read_to_string(&path).unwrap();
            (path.strip_prefix("src").unwrap().to_owned(), text)
        }))
    }

    pub fn new(files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<str>)>) -> Self {
        let mut parser = Parser::new();
        (parser.set_language(&tree_sitter_rust::LANGUAGE.into())).unwrap();
        let files = files.into_iter().map(|(path, text)| {
            let (path, text) = (path.as_ref().with_extension(""), text.as_ref());
            let parts = path.iter().map(|part| part.display().to_string());
            let mut file = SourceFile::default();
            file.read(parser.parse(text, None).unwrap().root_node(), text);
            (parts.filter(|part| part != "mod").collect(), file)
        });
        Self(files.collect())
    }

    /// Pairs of a file, and another that defines something which it uses.
    pub fn uses(&self) -> BTreeSet<(ModulePath, ModulePath)> {
        let mut uses = BTreeSet::new();
        for (module, file) in &self.0 {
            let imports = (file.imports.iter()).filter(|(name, _)| !file.exported.contains(name));
            for path in imports.map(|(_, path)| path).chain(&file.mentions) {
                let home = self.home_of(module, path).filter(|home| home != module);
                uses.extend(home.map(|home| (module.clone(), home)));
            }
        }
        uses
    }

    /// The files that define a struct, an enum, a trait or a type alias of each name.
    pub fn type_names(&self) -> BTreeMap<String, Vec<String>> {
        let mut homes: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (module, file) in &self.0 {
            for name in &file.types {
                (homes.entry(name.clone()).or_default()).push(module.join("/"));
            }
        }
        homes
    }

    /// None for another crate's item, and for a path that names only a module.
    fn home_of(&self, module: &[String], path: &[String]) -> Option<ModulePath> {
        let (first, rest) = path.split_first()?;
        let child = [module, std::slice::from_ref(first)].concat();
        let file = self.0.get(module);
        let mut imports = file.iter().flat_map(|file| &file.imports);
        match &**first {
            "crate" => return self.home_of(&[], rest),
            "self" => return self.home_of(module, rest),
            "super" => return self.home_of(module.split_last()?.1, rest),
            // A function may share its name with the module that defines it.
            _ if self.0.contains_key(&child) && !rest.is_empty() => {
                return self.home_of(&child, rest);
            }
            _ => {}
        }
        let is_alias = |(name, target): &&(String, ModulePath)| name == first && target.len() > 1;
        if let Some((_, target)) = imports.clone().find(is_alias) {
            let is_ours = ["crate", "self", "super"].contains(&&*target[0])
                || self.0.contains_key(&[module, &target[..1]].concat());
            return is_ours.then(|| self.home_of(module, &[target, rest].concat()))?;
        }
        let through_glob = imports.find_map(|(name, target)| {
            let from = [module, &target[..target.len() - 1]].concat();
            let home =
                (name == "*" && self.0.contains_key(&from)).then(|| self.home_of(&from, path));
            home?.filter(|home| self.0[home].types.contains(first))
        });
        let is_item = file.is_some() && !self.0.contains_key(&child);
        through_glob.or_else(|| is_item.then(|| module.to_vec()))
    }
}

impl SourceFile {
    fn read(&mut self, node: Node<'_>, text: &str) {
        let name = (node.child_by_field_name("name")).map(|name| &text[name.byte_range()]);
        match node.kind() {
            "mod_item" if name == Some("tests") || node.child_by_field_name("body").is_none() => {
                return;
            }
            "use_declaration" => {
                let known = self.imports.len();
                self.import(node.child_by_field_name("argument").unwrap(), &[], text);
                if text[node.byte_range()].starts_with("pub") {
                    let names = self.imports[known..].iter().map(|(name, _)| name.clone());
                    self.exported.extend(names);
                }
                return;
            }
            "scoped_identifier" | "scoped_type_identifier" | "type_identifier" => {
                self.mentions.insert(segments(node, text));
                return;
            }
            "call_expression" => {
                let function = node.child_by_field_name("function").unwrap();
                if function.kind() == "identifier" {
                    self.mentions.insert(segments(function, text));
                }
            }
            // An alias inside an `impl` is an associated type, which a trait has named.
            "type_item" if node.parent().unwrap().kind() == "declaration_list" => {}
            "struct_item" | "enum_item" | "trait_item" | "type_item" => {
                self.types.extend(name.map(str::to_owned));
            }
            _ => {}
        }
        for child in node.named_children(&mut node.walk()) {
            self.read(child, text);
        }
    }

    fn import(&mut self, node: Node<'_>, prefix: &[String], text: &str) {
        let field = |name| node.child_by_field_name(name).unwrap();
        let below = |node| [prefix, &segments(node, text)].concat();
        match node.kind() {
            "scoped_use_list" => self.import(field("list"), &below(field("path")), text),
            "use_list" => {
                for item in node.named_children(&mut node.walk()) {
                    self.import(item, prefix, text);
                }
            }
            "use_as_clause" => {
                let alias = text[field("alias").byte_range()].to_owned();
                self.imports.push((alias, below(field("path"))));
            }
            _ => {
                let mut path = below(node);
                path.pop_if(|last| last == "self");
                self.imports.push((path.last().unwrap().clone(), path));
            }
        }
    }
}

fn segments(node: Node<'_>, text: &str) -> ModulePath {
    let parts = text[node.byte_range()].split("::");
    parts.map(|part| part.trim().to_owned()).collect()
}
