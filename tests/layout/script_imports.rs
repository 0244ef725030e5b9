//! No two modules in `static/js/` import each other, directly or through others.

use crate::cycles::{Import, cycles};
use crate::{Files, assert_none, files_in, made_up};

/// The file that a relative specifier such as `../net/queue.js` names.
fn resolve(file: &str, specifier: &str) -> String {
    let mut path: Vec<_> = file.split('/').collect();
    path.pop();
    for part in specifier.split('/') {
        match part {
            "." => {}
            ".." => drop(path.pop()),
            name => path.push(name),
        }
    }
    path.join("/")
}

/// Each `import` and `export … from` with a relative specifier. Types in comments do not count.
fn imports(files: &Files) -> Vec<Import> {
    let mut imports = Vec::new();
    for (file, text) in files {
        for line in text.lines() {
            let mut parts = line.split(['"', '\'']);
            let (before, specifier) = (parts.next().unwrap(), parts.next().unwrap_or(""));
            let is_import = ["import ", "export ", "} "].iter().any(|it| before.starts_with(it))
                && (before == "import " || before.ends_with(" from "));
            if is_import && specifier.starts_with('.') {
                let (to, name) = (resolve(file, specifier), line.to_owned());
                imports.push(Import { from: file.clone(), to, file: file.clone(), name });
            }
        }
    }
    imports
}

#[test]
fn the_scripts_have_no_import_cycles() {
    assert_none(&cycles(&imports(&files_in("static/js"))));
}

#[test]
fn a_cycle_of_scripts_is_seen() {
    let found = cycles(&imports(&made_up(&[
        ("js/a.js", "import { b } from './ui/b.js';"),
        ("js/ui/b.js", "import {\n  c,\n} from \"./c.js\";"),
        ("js/ui/c.js", "import '../a.js';\nexport { d } from './d.js';"),
        ("js/ui/d.js", "/** @import { A } from '../a.js' */"),
    ])));
    assert_eq!(found.len(), 1);
    assert!(found[0].starts_with("An import cycle joins js/a.js, js/ui/b.js, js/ui/c.js\n"));
}
