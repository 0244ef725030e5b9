//! Where each section and link of a map is drawn. `dugong` does the layered layout.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use dugong::graphlib::{Graph, GraphOptions};
use dugong::{EdgeLabel, GraphLabel, NodeLabel, Point};

use super::outline::{Edge, Outline};
use super::{EdgeKind, Map, Section, SectionInfo};
use crate::rules::limits;

const MARGIN: f64 = 24.0;
/// How far a link runs straight out of a box before it bends.
const STUB: f64 = 16.0;
/// How many of a section's undrawn links are named under it.
const JUMPS_NAMED: usize = 3;

/// A map that is laid out, ready to be written as SVG.
#[derive(Debug, Default)]
pub struct Drawing<'a> {
    pub width: f64,
    pub height: f64,
    pub nodes: Vec<Node<'a>>,
    pub links: Vec<Link<'a>>,
}

/// A section's box. `x` and `y` are its centre.
#[derive(Debug)]
pub struct Node<'a> {
    pub section: &'a Section,
    pub info: &'a SectionInfo,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    /// Where it leads by links that are not drawn, such as `→ 12, 87`.
    pub jumps: String,
}

#[derive(Debug)]
pub struct Link<'a> {
    pub from: &'a Section,
    pub to: &'a Section,
    pub kind: EdgeKind,
    /// As SVG path data.
    pub curve: String,
}

type Links<'a> = HashSet<(&'a Section, &'a Section)>;

impl Map {
    /// Lays out the sections nearest to `centre`, which are all of them unless the map is very
    /// large.
    pub fn draw(&self, centre: Option<&Section>) -> Drawing<'_> {
        self.laid_out(self.outline(&self.around(centre, limits::SECTIONS_DRAWN)))
            .unwrap_or_default()
    }

    fn laid_out<'a>(&'a self, Outline { sections, edges }: Outline<'a>) -> Option<Drawing<'a>> {
        let mut graph = Graph::new(GraphOptions { multigraph: true, ..GraphOptions::default() });
        graph.set_graph(GraphLabel {
            nodesep: 18.0,
            ranksep: 44.0,
            edgesep: 14.0,
            marginx: MARGIN,
            marginy: MARGIN,
            align: Some("UL".into()),
            // The default ranker can be slow even on an outline that is within its limits.
            ranker: Some("tight-tree".into()),
            ..GraphLabel::default()
        });
        let links = edges.iter().map(|edge| (edge.from, edge.to)).collect();
        let mut nodes: Vec<_> = sections
            .iter()
            .filter_map(|it| Some(Node::new(it, self.sections.get(it)?, &links)))
            .collect();
        for node in &nodes {
            let (width, height) = (node.width + if node.loops() { 36.0 } else { 0.0 }, node.height);
            graph.set_node(
                node.section.as_str(),
                NodeLabel { width, height, ..NodeLabel::default() },
            );
        }
        for edge in &edges {
            let (upper, lower, name) = key_of(edge);
            graph.set_edge_named(
                upper,
                lower,
                name,
                Some(EdgeLabel { weight: 1.0, ..EdgeLabel::default() }),
            );
        }
        dugong::layout(&mut graph).ok()?;

        for node in &mut nodes {
            let placed = graph.node(node.section.as_str())?;
            (node.x, node.y) = (placed.x?.round(), placed.y?.round());
        }
        let by_section: HashMap<_, _> = nodes.iter().map(|node| (node.section, node)).collect();
        let mut drawn: Vec<_> = nodes.iter().filter_map(Node::own_loop).collect();
        for edge in &edges {
            let (upper, lower, name) = key_of(edge);
            let points = &graph.edge(upper, lower, name)?.points;
            let mut bends = points.get(1..points.len().checked_sub(1)?)?.to_vec();
            if edge.goes_back {
                bends.reverse();
            }
            drawn.push(Link {
                from: edge.from,
                to: edge.to,
                kind: edge.kind,
                curve: curve(by_section.get(edge.from)?, &bends, by_section.get(edge.to)?)?,
            });
        }
        // The hero's path is painted last, over the others.
        drawn.sort_by_key(|link| link.kind == EdgeKind::OnPath);
        let (width, height) = (graph.graph().width.ceil(), graph.graph().height.ceil());
        Some(Drawing { width, height, nodes, links: drawn })
    }
}

/// An edge's key in the layout graph. Back edges are reversed, so that the graph has no cycles.
fn key_of<'a>(edge: &Edge<'a>) -> (&'a str, &'a str, Option<&'static str>) {
    let (from, to) = (edge.from.as_str(), edge.to.as_str());
    if edge.goes_back { (to, from, Some("back")) } else { (from, to, None) }
}

impl<'a> Node<'a> {
    fn new(section: &'a Section, info: &'a SectionInfo, links: &Links<'_>) -> Self {
        let undrawn =
            info.exits.keys().filter(|to| *to != section && !links.contains(&(section, *to)));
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
        Self { section, info, x: 0.0, y: 0.0, width: width.round(), height, jumps }
    }

    fn loops(&self) -> bool {
        self.info.exits.contains_key(self.section)
    }

    fn own_loop(&self) -> Option<Link<'a>> {
        let curve = format!("M{} {}c22-10 22 24 2 14", self.x + self.width / 2.0, self.y - 7.0);
        Some(Link {
            from: self.section,
            to: self.section,
            kind: *self.info.exits.get(self.section)?,
            curve,
        })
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

/// The SVG path from box to box, through the layout's points. It meets each box at a right angle.
fn curve(from: &Node<'_>, bends: &[Point], to: &Node<'_>) -> Option<String> {
    let (start, end) = (from.port(bends.first()?), to.port(bends.last()?));
    let out = |(x, y): (f64, f64), node: &Node<'_>| (x, y + STUB.copysign(y - node.y));
    let points: Vec<_> = [out(start, from)]
        .into_iter()
        .chain(bends.iter().map(|it| (it.x, it.y)))
        .chain([out(end, to)])
        .collect();
    let middles = points
        .iter()
        .zip(points.iter().skip(1))
        .map(|(a, b)| (a.0.midpoint(b.0), a.1.midpoint(b.1)));
    let mut data = format!("M{:.0} {:.0}", start.0, start.1);
    for (bend, (x, y)) in points.iter().zip(middles.chain([end])) {
        write!(data, "Q{:.0} {:.0} {x:.0} {y:.0}", bend.0, bend.1).ok()?;
    }
    Some(data)
}
