//! Finds the cycles in a graph of imports.

use std::collections::{BTreeMap, BTreeSet};

/// An edge of the graph. Its two ends are files or folders.
pub struct Import {
    pub from: String,
    pub to: String,
    /// The file that holds the import, and what it names.
    pub file: String,
    pub name: String,
}

/// Describes each set of nodes that can all reach each other (a strongly connected component).
pub fn cycles(imports: &[Import]) -> Vec<String> {
    let nodes: BTreeSet<&str> = imports.iter().map(|import| import.from.as_str()).collect();
    let reach: BTreeMap<_, _> = nodes.iter().map(|&it| (it, reachable(it, imports))).collect();
    let component = |node: &str| -> Vec<&str> {
        let is_mutual = |other: &&str| reach[node].contains(other) && reach[other].contains(node);
        nodes.iter().copied().filter(is_mutual).collect()
    };
    let components: BTreeSet<_> = nodes.iter().map(|node| component(node)).collect();
    components.iter().filter(|it| !it.is_empty()).map(|it| describe(it, imports)).collect()
}

fn reachable<'a>(start: &'a str, imports: &'a [Import]) -> BTreeSet<&'a str> {
    let (mut reached, mut waiting) = (BTreeSet::new(), vec![start]);
    while let Some(node) = waiting.pop() {
        let next = imports.iter().filter(|it| it.from == node).map(|it| it.to.as_str());
        waiting.extend(next.filter(|it| reached.insert(*it)));
    }
    reached
}

/// A heading, then a line for each file and what it takes from another member.
fn describe(members: &[&str], imports: &[Import]) -> String {
    let mut names: BTreeMap<_, BTreeSet<&str>> = BTreeMap::new();
    for Import { from, to, file, name } in imports {
        if members.contains(&from.as_str()) && members.contains(&to.as_str()) {
            names.entry((file, to)).or_default().insert(name);
        }
    }
    let mut lines = vec![format!("An import cycle joins {}", members.join(", "))];
    for ((file, to), names) in names {
        lines.push(format!("    {file} -> {to}: {}", Vec::from_iter(names).join(", ")));
    }
    lines.join("\n")
}
