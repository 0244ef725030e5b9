//! Joins a page's modules into two scripts: those that every page runs, and its own.
//!
//! The sheet's modules weigh 53 KB as separate requests, and 30 KB as two. Each becomes a function that returns its
//! exports. The linter holds them to the forms of `import` and `export` that this reads, so it needs no parser.

use std::fmt::Write;

use indexmap::IndexMap;

const COMMON: &str = "js/pages/common.js";

/// Each module's path, and the statement that gives its exports the name `$N`, where N is its index.
type Modules = IndexMap<String, String>;

/// The script for one of the entry modules in `js/pages/`, or `None` if a module is missing.
/// `source` gives a module's text, without its comments.
pub fn of(entry: &str, source: &impl Fn(&str) -> Option<String>) -> Option<String> {
    let mut modules = Modules::new();
    add(COMMON, source, &mut modules)?;
    let common = modules.len();
    let names = (0..common).map(|number| format!("${number}")).collect::<Vec<_>>().join(", ");
    add(entry, source, &mut modules)?;
    let statements: Vec<_> = modules.into_values().collect();
    let (shared, own) = statements.split_at_checked(common)?;
    Some(if entry == COMMON {
        format!("{}export {{ {names} }};\n", shared.concat())
    } else {
        format!("import {{ {names} }} from \"./common.bundle.js\";\n{}", own.concat())
    })
}

/// Adds a module after those that it imports, as a browser would run them, and returns its index.
/// The layout test sees to it that there is no cycle.
fn add(
    path: &str,
    source: &impl Fn(&str) -> Option<String>,
    modules: &mut Modules,
) -> Option<usize> {
    if let Some(number) = modules.get_index_of(path) {
        return Some(number);
    } else if path.starts_with("vendor/") {
        let statement = format!("import ${} from \"../../{path}\";\n", modules.len());
        return Some(modules.insert_full(path.to_owned(), statement).0);
    }

    let text = source(path)?;
    let (mut rest, mut body, mut exports) = (text.trim_start(), String::new(), Vec::new());
    while let Some(import) = rest.strip_prefix("import ") {
        let (statement, after) = import.split_once(';')?;
        let (names, specifier) = statement.split_once(" from ").unwrap_or(("", statement));
        let number = add(&resolve(path, specifier.trim_matches('"')), source, modules)?;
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
    let (number, exports) = (modules.len(), exports.join(", "));
    let statement =
        format!("// {path}\nconst ${number} = (() => {{\n{body}return {{ {exports} }};\n}})();\n");
    Some(modules.insert_full(path.to_owned(), statement).0)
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
            COMMON => {
                "\nimport lib from \"../../vendor/lib.js\";\nimport * as all from \"../c.js\";\n\
                 export class B {}\nexport { lib, all };"
            }
            "js/c.js" => "export const D = 1;\nexport async function c(d) {}",
            "js/pages/a.js" => {
                "import \"./common.js\";\nimport {\n  c,\n} from \"../c.js\";\n\nc();"
            }
            "js/pages/broken.js" => "import \"./missing.js\";",
            _ => return None,
        };
        Some(text.to_owned())
    }

    #[test]
    fn each_module_comes_once_and_after_its_imports() {
        let expected = r#"import $0 from "../../vendor/lib.js";
// js/c.js
const $1 = (() => {
const D = 1;
async function c(d) {}
return { D, c };
})();
// js/pages/common.js
const $2 = (() => {
const lib = $0;
const all = $1;
class B {}
return { B, lib, all };
})();
export { $0, $1, $2 };
"#;
        assert_eq!(of(COMMON, &source).unwrap(), expected);
    }

    #[test]
    fn a_page_imports_what_is_common() {
        let expected = r#"import { $0, $1, $2 } from "./common.bundle.js";
// js/pages/a.js
const $3 = (() => {
const {
  c,
} = $1;
c();
return {  };
})();
"#;
        assert_eq!(of("js/pages/a.js", &source).unwrap(), expected);
        assert_eq!(of("js/pages/broken.js", &source), None);
    }
}
