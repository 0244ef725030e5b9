//! No two entries of a folder in `src/` import each other, directly or through other entries.
//!
//! An entry is a file or a whole sub-folder. It imports a sibling if its code names something that
//! is defined there, under whatever path or re-export. Tests are exempt, and so is the folder's own
//! `mod.rs`, which both joins its children together and defines what they share.

use std::collections::BTreeMap;

use syn::visit::{self, Visit};
use syn::{Attribute, Ident, Item, UseTree, Visibility};

use crate::cycles::{Import, cycles};
use crate::{Files, assert_none, files_in, made_up};

/// The segments of a Rust path. A module's own path starts with `src`.
type Segments = Vec<String>;

#[derive(Default)]
struct Module {
    file: String,
    /// The items that it defines, apart from modules.
    items: Vec<String>,
    /// Each name that a `use` brings into scope, and its path. A glob's name is `*`.
    aliases: Vec<(String, Segments)>,
    /// Each path that it names, in a `use` or in its code.
    paths: Vec<Segments>,
    /// Its child modules, with the items of those that are inline.
    children: Vec<(String, Option<Vec<Item>>)>,
}

fn is_mod_rs(file: &str) -> bool {
    matches!(file.rsplit('/').next(), Some("mod.rs" | "lib.rs"))
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let mut lists = attributes.iter().filter_map(|it| it.meta.require_list().ok());
    lists.any(|list| list.path.is_ident("cfg") && list.tokens.to_string() == "test")
}

fn join(path: &[String], name: &impl ToString) -> Segments {
    [path, &[name.to_string()]].concat()
}

/// Spreads out the groups of a `use`, giving each name with its whole path.
fn flatten(tree: &UseTree, prefix: &[String]) -> Vec<(String, Segments)> {
    let path = |it: &Ident| if it == "self" { prefix.to_vec() } else { join(prefix, it) };
    match tree {
        UseTree::Path(it) => flatten(&it.tree, &join(prefix, &it.ident)),
        UseTree::Group(it) => it.items.iter().flat_map(|tree| flatten(tree, prefix)).collect(),
        UseTree::Name(it) => vec![(path(&it.ident).pop().unwrap(), path(&it.ident))],
        UseTree::Rename(it) => vec![(it.rename.to_string(), path(&it.ident))],
        UseTree::Glob(_) => vec![("*".to_owned(), prefix.to_vec())],
    }
}

impl Module {
    /// Takes whatever looks like a path from tokens that `syn` leaves unparsed.
    fn scan(&mut self, tokens: &str) {
        let text = tokens.replace(" ::", "::").replace(":: ", "::");
        let words = text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':');
        self.paths.extend(words.map(|word| word.split("::").map(str::to_owned).collect()));
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        let (attributes, name) = match item {
            Item::Const(it) => (&it.attrs, Some(&it.ident)),
            Item::Enum(it) => (&it.attrs, Some(&it.ident)),
            Item::Fn(it) => (&it.attrs, Some(&it.sig.ident)),
            Item::Macro(it) => (&it.attrs, it.ident.as_ref()),
            Item::Static(it) => (&it.attrs, Some(&it.ident)),
            Item::Struct(it) => (&it.attrs, Some(&it.ident)),
            Item::Trait(it) => (&it.attrs, Some(&it.ident)),
            Item::Type(it) => (&it.attrs, Some(&it.ident)),
            Item::Impl(it) => (&it.attrs, None),
            Item::Mod(it) => (&it.attrs, None),
            Item::Use(it) => (&it.attrs, None),
            _ => (&Vec::new(), None),
        };
        if !is_for_tests(attributes) {
            self.items.extend(name.map(Ident::to_string));
            visit::visit_item(self, item);
        }
    }

    fn visit_impl_item_fn(&mut self, method: &syn::ImplItemFn) {
        if !is_for_tests(&method.attrs) {
            visit::visit_impl_item_fn(self, method);
        }
    }

    fn visit_item_mod(&mut self, child: &syn::ItemMod) {
        if child.ident != "tests" {
            let items = child.content.clone().map(|(_, items)| items);
            self.children.push((child.ident.to_string(), items));
        }
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        let aliases = flatten(&item.tree, &[]);
        if matches!(item.vis, Visibility::Inherited) || !is_mod_rs(&self.file) {
            self.paths.extend(aliases.iter().map(|(_, path)| path.clone()));
        }
        self.aliases.extend(aliases);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.push(path.segments.iter().map(|it| it.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    /// `pub(in path)` imports nothing.
    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.scan(&call.tokens.to_string());
    }

    fn visit_meta_list(&mut self, attribute: &syn::MetaList) {
        self.scan(&attribute.tokens.to_string());
    }
}

#[derive(Default)]
struct Crate {
    modules: BTreeMap<Segments, Module>,
}

/// What a path leads to: a module, or an item and the module that defines it.
struct Target {
    module: Segments,
    item: Option<String>,
}

impl Crate {
    /// Adds a module and everything under it.
    fn add(&mut self, files: &Files, path: Segments, file: &str, inline: Option<Vec<Item>>) {
        let mut module = Module { file: file.to_owned(), ..Module::default() };
        for item in inline.unwrap_or_else(|| syn::parse_file(&files[file]).unwrap().items) {
            module.visit_item(&item);
        }
        for (name, items) in std::mem::take(&mut module.children) {
            let child = join(&path, &name);
            let places = [".rs", "/mod.rs"].map(|end| child.join("/") + end);
            let own_file = places.iter().find(|it| files.contains_key(*it));
            let file = if items.is_some() { file } else { own_file.unwrap() };
            self.add(files, child, file, items);
        }
        self.modules.insert(path, module);
    }

    /// Follows a path that is written in `module`. Returns `None` for what is not this crate's.
    /// `depth` counts the aliases followed, because they can refer to each other.
    fn resolve(&self, module: &[String], path: &[String], depth: u8) -> Option<Target> {
        let Some((name, rest)) = path.split_first() else {
            return Some(Target { module: module.to_vec(), item: None });
        };
        match name.as_str() {
            _ if depth > 8 => return None,
            "crate" => return self.resolve(&module[..1], rest, depth),
            "super" => return self.resolve(&module[..module.len() - 1], rest, depth),
            "self" => return self.resolve(module, rest, depth),
            _ => {}
        }
        let (here, child) = (&self.modules[module], join(module, name));
        if self.modules.contains_key(&child) {
            return self.resolve(&child, rest, depth);
        }
        if here.items.contains(name) {
            return Some(Target { module: module.to_vec(), item: Some(name.clone()) });
        }
        if let Some((_, full)) = here.aliases.iter().find(|(alias, _)| alias == name) {
            return self.resolve(module, &[full, rest].concat(), depth + 1);
        }
        let globs = here.aliases.iter().filter(|(alias, _)| alias == "*");
        globs.filter(|(_, full)| full[0] != *name).find_map(|(_, full)| {
            let source = self.resolve(module, full, depth + 1).filter(|it| it.item.is_none())?;
            self.resolve(&source.module, path, depth + 1)
        })
    }
}

/// The two siblings that hold these files, unless one is their folder's own `mod.rs`.
fn siblings(from: &str, to: &str) -> Option<(String, String)> {
    let (from, to): (Vec<_>, Vec<_>) = (from.split('/').collect(), to.split('/').collect());
    let fork = from.iter().zip(&to).position(|(a, b)| a != b)?;
    let (from, to) = (from[..=fork].join("/"), to[..=fork].join("/"));
    (!is_mod_rs(&from) && !is_mod_rs(&to)).then_some((from, to))
}

fn imports(files: &Files) -> Vec<Import> {
    let mut all = Crate::default();
    all.add(files, vec!["src".to_owned()], "src/lib.rs", None);
    let mut imports = Vec::new();
    for (own_path, module) in &all.modules {
        for path in &module.paths {
            let Some(target) = all.resolve(own_path, path, 0) else { continue };
            // A lone word that matches a module's name is a variable.
            let is_variable = path.len() == 1 && target.item.is_none();
            if let Some((from, to)) = siblings(&module.file, &all.modules[&target.module].file)
                && !is_variable
            {
                let name = target.item.unwrap_or_else(|| target.module.last().unwrap().clone());
                imports.push(Import { from, to, file: module.file.clone(), name });
            }
        }
    }
    imports
}

#[test]
fn the_source_has_no_import_cycles() {
    assert_none(&cycles(&imports(&files_in("src"))));
}

/// The cycles of a crate in which `b/` imports `a.rs`, and `a.rs` holds this code.
fn cycles_with(code: &str) -> Vec<String> {
    cycles(&imports(&made_up(&[
        ("src/lib.rs", "mod a; mod b; pub use b::Thing as Renamed; struct Shared(a::A);"),
        ("src/a.rs", code),
        ("src/b/mod.rs", "mod inner; pub use inner::*;"),
        ("src/b/inner.rs", "pub struct Thing(crate::a::A);"),
    ])))
}

#[test]
fn a_cycle_is_seen_however_the_import_is_written() {
    let expected = "An import cycle joins src/a.rs, src/b
    src/a.rs -> src/b: Thing
    src/b/inner.rs -> src/a.rs: A";
    for code in [
        "use crate::b::Thing;",
        "use super::{Shared, b::{Thing as Other}};",
        "use super::Renamed;",
        "use super::*; fn f(_: Vec<Renamed>) {}",
        "fn f() { self::super::b::Thing::new(); }",
        "fn f() { vec![crate::b::Thing::new()]; }",
        "mod inline { use super::super::Renamed; }",
    ] {
        assert_eq!(cycles_with(&format!("pub struct A; {code}")), [expected], "{code}");
    }
}

#[test]
fn tests_and_what_a_parent_defines_make_no_cycle() {
    for code in [
        "use super::Shared;",
        "use super::*; fn f(b: u8) -> u8 { b }",
        "#[cfg(test)] use crate::b::Thing;",
        "impl A { #[cfg(test)] fn f(_: crate::b::Thing) {} }",
        "mod tests { use crate::b::Thing; }",
    ] {
        assert_none(&cycles_with(&format!("pub struct A; {code}")));
    }
}
