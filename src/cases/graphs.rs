//! Graphs and binary trees, as beginners' programs write them.

use std::collections::{BTreeMap, BTreeSet};

use super::places::{Form, Places, field};
use super::rules::is_no_value;
use super::value::{Kind, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GraphRule {
    NoLoop,
    Symmetric,
    Acyclic,
    Connected,
}

impl GraphRule {
    pub const ALL: [Self; 4] = [Self::NoLoop, Self::Symmetric, Self::Acyclic, Self::Connected];

    pub fn wording(self) -> &'static str {
        match self {
            Self::NoLoop => "ne relie aucun sommet à lui-même",
            Self::Symmetric => "est symétrique",
            Self::Acyclic => "n'a pas de cycle",
            Self::Connected => "est connexe",
        }
    }
}

/// For each vertex, by rank: its neighbours, each with the weight of the edge or `None`.
pub struct Graph(Vec<BTreeMap<usize, Value>>);

impl Graph {
    /// Reads a square matrix, a list of lists of ranks, or a dict of neighbours.
    pub fn of(value: &Value) -> Option<Self> {
        let (vertices, rows) = (vertices(value), rows(value)?);
        let ranks: BTreeMap<&Value, usize> = vertices.iter().zip(0..).collect();
        let is_matrix = is_matrix(value);
        let edges = rows.iter().map(|row| {
            let items = row.items().iter().enumerate();
            if is_matrix {
                let linked = items.filter(|(_, cell)| is_a_link(cell));
                return Some(linked.map(|(rank, cell)| (rank, cell.clone())).collect());
            }
            let linked = items.filter(|(_, item)| !is_no_value(item));
            linked
                .map(|(_, item)| match item.items() {
                    [neighbour, weight] => Some((*ranks.get(neighbour)?, weight.clone())),
                    _ => Some((*ranks.get(item)?, Value::None)),
                })
                .collect()
        });
        edges.collect::<Option<_>>().map(Self)
    }

    pub fn has_edges(&self) -> bool {
        self.0.iter().any(|edges| !edges.is_empty())
    }

    pub fn has(&self, rule: GraphRule) -> bool {
        let mut edges =
            self.0.iter().enumerate().flat_map(|(from, edges)| {
                edges.iter().map(move |(&to, weight)| (from, to, weight))
            });
        match rule {
            GraphRule::NoLoop => edges.all(|(from, to, _)| from != to),
            GraphRule::Symmetric => {
                edges.all(|(from, to, weight)| self.0[to].get(&from) == Some(weight))
            }
            GraphRule::Acyclic => {
                edges.all(|(from, to, _)| from == to || !self.reached(to).contains(&from))
            }
            GraphRule::Connected => self.0.is_empty() || self.reached(0).len() == self.0.len(),
        }
    }

    fn reached(&self, start: usize) -> BTreeSet<usize> {
        let (mut found, mut waiting) = (BTreeSet::from([start]), vec![start]);
        while let Some(vertex) = waiting.pop() {
            waiting.extend(self.0[vertex].keys().filter(|&&next| found.insert(next)));
        }
        found
    }
}

/// Drops or adds edges, so that the graph has this rule.
pub fn mend(value: &mut Value, rule: GraphRule) {
    let (vertices, is_matrix) = (vertices(value), is_matrix(value));
    let Some(Graph(edges)) = Graph::of(value) else { return };
    let is_dict = value.kind() == Some(&Kind::Dict);
    let model = rows(value).and_then(|rows| rows.iter().find_map(|row| row.items().first()));
    let model = model.cloned().unwrap_or(Value::None);
    for (from, item) in value.items_mut().into_iter().flatten().enumerate() {
        let mut kept = edges[from].clone();
        match rule {
            GraphRule::NoLoop => kept.retain(|&to, _| to != from),
            GraphRule::Acyclic => kept.retain(|&to, _| to >= from),
            GraphRule::Symmetric => {
                kept.retain(|&to, _| to >= from);
                kept.extend((0..from).filter_map(|to| Some((to, edges[to].get(&from)?.clone()))));
            }
            GraphRule::Connected => {}
        }
        let row =
            if is_dict { item.items_mut().and_then(|entry| entry.last_mut()) } else { Some(item) };
        let Some(row) = row.and_then(Value::items_mut).filter(|_| kept != edges[from]) else {
            continue;
        };
        *row = if is_matrix {
            let nothing =
                if matches!(model, Value::Bool(_)) { Value::Bool(false) } else { Value::Int(0) };
            (0..row.len()).map(|to| kept.get(&to).unwrap_or(&nothing).clone()).collect()
        } else {
            let written = |(to, weight): (usize, Value)| match model.kind() {
                Some(kind) => Value::Group(kind.clone(), vec![vertices[to].clone(), weight]),
                None => vertices[to].clone(),
            };
            kept.into_iter().map(written).collect()
        };
    }
}

fn is_a_link(cell: &Value) -> bool {
    *cell != Value::Int(0) && *cell != Value::Bool(false)
}

fn is_matrix(value: &Value) -> bool {
    let side = value.items().len();
    let is_cell = |cell: &Value| cell.number().is_some() || matches!(cell, Value::Bool(_));
    let is_row = |row: &Value| row.items().len() == side && row.items().iter().all(is_cell);
    value.kind() != Some(&Kind::Dict) && value.items().iter().all(is_row)
}

fn vertices(value: &Value) -> Vec<Value> {
    let is_dict = value.kind() == Some(&Kind::Dict);
    let name = |(item, rank): (&Value, i64)| {
        if is_dict { item.items()[0].clone() } else { Value::Int(rank) }
    };
    value.items().iter().zip(0..).map(name).collect()
}

fn rows(value: &Value) -> Option<Vec<&Value>> {
    let rows = (0..value.items().len()).map(|rank| field(value, rank));
    rows.map(|row| row.kind().and(Some(row))).collect()
}

/// For a binary tree, the ranks among a node's fields of its left child, label and right child.
pub fn tree_fields(places: &Places, place: usize) -> Option<[usize; 3]> {
    let fields = places[place].fields();
    let is_child = |rank: &usize| {
        let field = &places[fields[*rank]];
        field.forms.iter().any(|form| matches!(form, Form::Again(above) if *above == place))
            || field.seen.iter().all(Value::is_nothing)
    };
    let (children, labels): (Vec<usize>, Vec<usize>) = (0..fields.len()).partition(is_child);
    let is_tree = fields.iter().any(|&field| places[field].is_subtree());
    match (children.as_slice(), labels.first()) {
        (&[left, right], Some(&label)) if is_tree => Some([left, label, right]),
        _ => None,
    }
}

/// A binary tree's labels, from left to right.
pub fn in_order(places: &Places, place: usize, tree: &Value) -> Vec<Value> {
    let Some([left, label, right]) = tree_fields(places, place) else { return Vec::new() };
    if tree.items().len() != places[place].fields().len() {
        return Vec::new();
    }
    let below = |side: usize| in_order(places, place, field(tree, side));
    [below(left), vec![field(tree, label).clone()], below(right)].concat()
}
