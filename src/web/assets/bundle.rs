//! Serves a page's entry module and all that it imports as one script.
//!
//! The sheet's 43 modules weigh 54 KB as separate requests, and 24 KB as one. Each becomes a function that returns its
//! exports. ESLint holds them to the forms of `import` and `export` that this reads, so it needs no parser.

use std::fmt::Write;

use indexmap::IndexMap;

/// Returns `None` if a module is missing. `source` gives a module's text, without its comments.
pub fn of(entry: &str, source: &impl Fn(&str) -> Option<String>) -> Option<String> {
    let mut modules = IndexMap::new();
    add(entry, entry, source, &mut modules)?;
    let numbered = modules.iter().enumerate();
    Some(numbered.fold(String::new(), |mut script, (number, (path, module))| {
        let _ = match module {
            Module::Own(body) => {
                writeln!(script, "// {path}\nconst ${number} = (() => {{\n{body}}})();")
            }
            Module::Vendor(url) => writeln!(script, "import ${number} from \"{url}\";"),
        };
        script
    }))
}

enum Module {
    /// The body of its function.
    Own(String),
    /// A library, which stays a file of its own that every page shares. This is its URL from the entry module.
    Vendor(String),
}

/// Adds a module after those that it imports, as a browser would run them, and returns its number.
/// The layout test sees to it that there is no cycle.
fn add(
    path: &str,
    entry: &str,
    source: &impl Fn(&str) -> Option<String>,
    modules: &mut IndexMap<String, Module>,
) -> Option<usize> {
    if let Some(number) = modules.get_index_of(path) {
        return Some(number);
    } else if path.starts_with("vendor/") {
        let url = "../".repeat(entry.matches('/').count()) + path;
        return Some(modules.insert_full(path.to_owned(), Module::Vendor(url)).0);
    }

    let text = source(path)?;
    let (mut rest, mut body, mut exports) = (text.trim_start(), String::new(), Vec::new());
    while let Some(import) = rest.strip_prefix("import ") {
        let (statement, after) = import.split_once(';')?;
        let (names, specifier) = statement.split_once(" from ").unwrap_or(("", statement));
        let number = add(&resolve(path, specifier.trim_matches('"')), entry, source, modules)?;
        if !names.is_empty() {
            writeln!(body, "const {} = ${number};", names.trim_start_matches("* as ")).ok()?;
        }
        rest = after.trim_start();
    }
    for line in rest.lines().filter(|line| !line.is_empty()) {
        let export = line.strip_prefix("export ");
        if let Some(list) = export.and_then(|it| it.strip_prefix('{')) {
            exports.push(list.strip_suffix("};")?.trim());
        } else {
            // The name follows `const`, `class`, `function` or `async function`.
            exports.extend(
                export.and_then(|it| it.trim_start_matches("async ").split([' ', '(']).nth(1)),
            );
            writeln!(body, "{}", export.unwrap_or(line)).ok()?;
        }
    }
    writeln!(body, "return {{ {} }};", exports.join(", ")).ok()?;
    Some(modules.insert_full(path.to_owned(), Module::Own(body)).0)
}

/// The path that a specifier such as `../net/queue.js` names in the module at `path`.
fn resolve(path: &str, specifier: &str) -> String {
    let ups = specifier.matches("../").count();
    let folders = path.split('/').take(path.matches('/').count().saturating_sub(ups));
    folders.chain([specifier.trim_start_matches(['.', '/'])]).collect::<Vec<_>>().join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn source(path: &str) -> Option<String> {
        let text = match path {
            "js/page.js" => "import \"./ui/b.js\";\nimport {\n  c,\n} from \"./c.js\";\n\nc();",
            "js/ui/b.js" => {
                "\nimport lib from \"../../vendor/lib.js\";\nimport * as all from \"../c.js\";\n\
                 export class B {}\nexport { lib, all };"
            }
            "js/c.js" => "export const D = 1;\nexport async function c(d) {}",
            "js/broken.js" => "import \"./missing.js\";",
            _ => return None,
        };
        Some(text.to_owned())
    }

    #[test]
    fn each_module_comes_once_and_after_its_imports() {
        let expected = r#"import $0 from "../vendor/lib.js";
// js/c.js
const $1 = (() => {
const D = 1;
async function c(d) {}
return { D, c };
})();
// js/ui/b.js
const $2 = (() => {
const lib = $0;
const all = $1;
class B {}
return { B, lib, all };
})();
// js/page.js
const $3 = (() => {
const {
  c,
} = $1;
c();
return {  };
})();
"#;
        assert_eq!(of("js/page.js", &source).unwrap(), expected);
        assert_eq!(of("js/broken.js", &source), None);
    }
}
