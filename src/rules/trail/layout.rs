//! Where each section and link of a map is drawn. `dugong` does the layered layout.

use std::collections::HashSet;
use std::fmt::Write;

use dugong::graphlib::{Graph, GraphOptions};
use dugong::{EdgeLabel, GraphLabel, NodeLabel, Point, WorkControl, WorkError};

use super::map::breadth_first;
use super::{Map, Section, Spot, Way};
use crate::rules::limits;

const MARGIN: f64 = 24.0;
/// How many of a section's undrawn links are named under it.
const JUMPS_NAMED: usize = 3;

#[derive(Debug, Default)]
pub struct Drawing<'a> {
    pub width: f64,
    pub height: f64,
    pub nodes: Vec<Node<'a>>,
    pub links: Vec<Link>,
}

/// A section's box, by its centre.
#[derive(Debug)]
pub struct Node<'a> {
    pub section: &'a Section,
    pub spot: &'a Spot,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    /// Where it leads by links that are not drawn, such as `→ 12, 87`.
    pub jumps: String,
}

#[derive(Debug)]
pub struct Link {
    pub way: Way,
    /// As SVG path data.
    pub curve: String,
}

type Links<'a> = HashSet<(&'a Section, &'a Section)>;

struct Budget(usize);

impl WorkControl for Budget {
    fn charge(&mut self, units: usize) -> Result<(), WorkError> {
        self.0 = self.0.checked_sub(units).ok_or(WorkError::Interrupted)?;
        Ok(())
    }
}

impl Map {
    /// The part around `centre`, which is most often all of it. A tangle that
    /// would be slow to lay out is unreadable too, so then only the shortest
    /// way to each section is drawn, and the other links are named.
    pub fn draw(&self, centre: Option<&Section>) -> Drawing<'_> {
        let shown = self.around(centre, limits::SECTIONS_DRAWN);
        let exits = |from| {
            self.spots
                .get(from)
                .into_iter()
                .flat_map(|spot| spot.exits.keys())
                .filter(|to| shown.contains(to))
        };
        // In reading order, which is how the layout tells a step back from a step on.
        let roots = self.starts.iter().chain(self.spots.keys()).filter(|it| shown.contains(it));
        let tree = breadth_first(roots, exits);
        let sections: Vec<_> = tree.iter().map(|(_, section)| *section).collect();

        let all = sections.iter().flat_map(|from| exits(from).map(move |to| (*from, to))).collect();
        let shortest = || tree.iter().filter_map(|(from, to)| Some(((*from)?, *to))).collect();
        self.laid_out(&sections, &all, limits::LAYOUT_STEPS)
            .or_else(|| self.laid_out(&sections, &shortest(), usize::MAX))
            .unwrap_or_default()
    }

    fn laid_out<'a>(
        &'a self,
        sections: &[&'a Section],
        links: &Links<'a>,
        steps: usize,
    ) -> Option<Drawing<'a>> {
        let mut graph = Graph::new(GraphOptions { multigraph: true, ..GraphOptions::default() });
        graph.set_graph(GraphLabel {
            nodesep: 18.0,
            ranksep: 30.0,
            edgesep: 12.0,
            marginx: MARGIN,
            marginy: MARGIN,
            align: Some("UL".into()),
            ..GraphLabel::default()
        });
        let mut nodes: Vec<_> = sections
            .iter()
            .filter_map(|it| Some(Node::new(it, self.spots.get(it)?, links)))
            .collect();
        for node in &nodes {
            let (width, height) = (node.width + if node.loops() { 36.0 } else { 0.0 }, node.height);
            graph.set_node(
                node.section.as_str(),
                NodeLabel { width, height, ..NodeLabel::default() },
            );
        }
        let mut between = Vec::new();
        for (node, (to, way)) in
            nodes.iter().flat_map(|node| node.spot.exits.iter().map(move |exit| (node, exit)))
        {
            if to != node.section && links.contains(&(node.section, to)) {
                let weight = if *way == Way::OnPath { 4.0 } else { 1.0 };
                graph.set_edge_with_label(
                    node.section.as_str(),
                    to.as_str(),
                    EdgeLabel { weight, ..EdgeLabel::default() },
                );
                between.push((node.section, to, *way));
            }
        }
        dugong::layout_controlled(&mut graph, &mut Budget(steps)).ok()?;

        for node in &mut nodes {
            let placed = graph.node(node.section.as_str())?;
            (node.x, node.y) = (placed.x?.round(), placed.y?.round());
        }
        let node = |section| nodes.iter().find(|node| node.section == section);
        let mut drawn: Vec<_> = nodes.iter().filter_map(Node::own_loop).collect();
        for (from, to, way) in between {
            let points = &graph.edge(from.as_str(), to.as_str(), None)?.points;
            drawn.push(Link {
                way,
                curve: curve(node(from)?, points.get(1..points.len().checked_sub(1)?)?, node(to)?)?,
            });
        }
        // The hero's path is painted last, over the others.
        drawn.sort_by_key(|link| link.way == Way::OnPath);
        let (width, height) = (graph.graph().width.ceil(), graph.graph().height.ceil());
        Some(Drawing { width, height, nodes, links: drawn })
    }
}

impl<'a> Node<'a> {
    fn new(section: &'a Section, spot: &'a Spot, links: &Links<'_>) -> Self {
        let undrawn =
            spot.exits.keys().filter(|to| *to != section && !links.contains(&(section, *to)));
        let mut named: Vec<_> = undrawn.map(Section::as_str).collect();
        if named.len() > JUMPS_NAMED {
            named.splice(JUMPS_NAMED.., ["…"]);
        }
        let jumps =
            if named.is_empty() { String::new() } else { format!("→ {}", named.join(", ")) };
        let length =
            |text: &str| text.chars().map(|c| if c < '\u{2e80}' { 1.0 } else { 1.7 }).sum::<f64>();
        let width = (10.0 * length(section.as_str())).max(7.0 * length(&jumps)).max(26.0) + 22.0;
        let height = if jumps.is_empty() { 32.0 } else { 46.0 };
        Self { section, spot, x: 0.0, y: 0.0, width: width.round(), height, jumps }
    }

    fn loops(&self) -> bool {
        self.spot.exits.contains_key(self.section)
    }

    fn own_loop(&self) -> Option<Link> {
        let curve = format!("M{} {}c22-10 22 24 2 14", self.x + self.width / 2.0, self.y - 7.0);
        Some(Link { way: *self.spot.exits.get(self.section)?, curve })
    }

    /// Where a link to or from this point meets its top or bottom edge.
    fn port(&self, towards: &Point) -> (f64, f64) {
        let reach = self.width / 2.0 - 10.0;
        (
            self.x + ((towards.x - self.x) / 5.0).clamp(-reach, reach),
            self.y + (self.height / 2.0).copysign(towards.y - self.y),
        )
    }
}

/// A smooth line from box to box, bending at the layout's points.
fn curve(from: &Node<'_>, bends: &[Point], to: &Node<'_>) -> Option<String> {
    let ((x, y), end) = (from.port(bends.first()?), to.port(bends.last()?));
    let mut data = format!("M{x:.0} {y:.0}");
    let middles =
        bends.iter().zip(bends.iter().skip(1)).map(|(a, b)| (a.x.midpoint(b.x), a.y.midpoint(b.y)));
    for (bend, (x, y)) in bends.iter().zip(middles.chain([end])) {
        write!(data, "Q{:.0} {:.0} {x:.0} {y:.0}", bend.x, bend.y).ok()?;
    }
    Some(data)
}
