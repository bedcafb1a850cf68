//! Draws values to the shape of the examples.

use std::collections::HashMap;

use super::Domain;
use super::numbers::{self, Mood};
use super::places::{Form, ROOT, Role, field, field_mut};
use super::rules::Rule;
use super::texts;
use super::value::{Kind, Value};
use crate::random::Random;

/// Of a list, even if an example or a constant suggests more.
const LONGEST: usize = 24;
const LONGEST_INNER: usize = 4;
/// Python's side carries no deeper value.
const DEEPEST_TREE: usize = 18;

pub struct Drawing<'d> {
    pub domain: &'d Domain,
    pub random: Random,
    /// The rank of the assumption that the cases must break, if any.
    pub broken: Option<usize>,
    /// The most items in a list, or nodes in a tree.
    pub size: usize,
    pub mood: Mood,
    /// The numbers and texts of this case so far, each with its place.
    pub drawn: Vec<(usize, Value)>,
    lengths: HashMap<usize, usize>,
    depth: usize,
}

impl<'d> Drawing<'d> {
    pub fn new(domain: &'d Domain, random: Random, broken: Option<usize>) -> Self {
        let (drawn, lengths) = (Vec::new(), HashMap::new());
        Self { domain, random, broken, size: 1, mood: Mood::Usual, drawn, lengths, depth: 0 }
    }

    /// A new case, or an example with a few changes: that keeps what no assumption has caught.
    pub fn case(&mut self) -> Value {
        let moods = if self.size < 3 { Mood::OF_SMALL_CASES.as_slice() } else { &Mood::OF_OTHERS };
        let mood = *self.pick(moods);
        // A case outside an assumption may become an example, and would stretch every range.
        let is_too_large = mood == Mood::Large && self.broken.is_some();
        self.start(if is_too_large { Mood::Usual } else { mood });
        if self.size < 3 || self.random.chance(2, 3) {
            return self.value(ROOT, self.size);
        }
        let mut case = self.pick(&self.domain.examples).clone();
        self.shorten(ROOT, &mut case);
        for _ in 0..=self.random.below(3) {
            self.vary(ROOT, &mut case);
        }
        case
    }

    pub fn grown_case(&mut self, size: usize) -> Value {
        self.size = size;
        let is_crowded = self.random.chance(1, 4);
        self.start(Mood::Growing { is_crowded });
        self.value(ROOT, size)
    }

    pub fn example_with_a_constant(&mut self) -> Value {
        self.start(Mood::Usual);
        let domain = self.domain;
        let mut case = self.pick(&domain.examples).clone();
        let place = self.random.below(domain.places.0.len());
        let count = domain.places.layout(&case)[place].len();
        let (chosen, mut rank) = (1 + self.random.below(count.max(1)), 0);
        domain.places.edit(&mut case, place, &mut |value| {
            rank += 1;
            let constant = match value {
                _ if rank != chosen => None,
                Value::Int(_) | Value::Float(_) => numbers::unseen_constant(self, place, value),
                Value::Text(text) => domain.texts[place].with_a_constant(text, &mut self.random),
                _ => None,
            };
            constant.into_iter().for_each(|constant| *value = constant);
        });
        case
    }

    fn start(&mut self, mood: Mood) {
        self.mood = mood;
        self.drawn.clear();
        self.lengths.clear();
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.random.below(items.len())]
    }

    /// Both bounds are included. An empty range gives its start.
    pub fn between(&mut self, least: i64, most: i64) -> i64 {
        let width = most.saturating_sub(least).clamp(0, i64::from(i32::MAX));
        least + self.random.below(width as usize + 1) as i64
    }

    /// The rules that the values at this place must meet.
    pub fn rules(&self, place: usize) -> impl Iterator<Item = Rule> + use<'d> {
        let (all, broken) = (self.domain.assumptions.iter().enumerate(), self.broken);
        all.filter(move |(rank, each)| each.place == place && broken != Some(*rank))
            .map(|(_, each)| each.rule)
    }

    /// A value that is likely to differ from those drawn so far.
    pub fn another(&mut self, place: usize) -> Value {
        let usual = self.mood;
        self.drawn.clear();
        self.mood = match usual {
            Mood::Growing { .. } => Mood::Growing { is_crowded: false },
            Mood::Tiny if self.random.chance(1, 2) => Mood::Usual,
            other => other,
        };
        let value = self.value(place, 1);
        self.mood = usual;
        value
    }

    /// `nodes` is the room that a tree has.
    fn value(&mut self, place: usize, nodes: usize) -> Value {
        let own = &self.domain.places[place];
        let is_tree = own.fields().iter().any(|&field| self.domain.places[field].is_subtree());
        let may_branch = nodes > 0 && self.depth < DEEPEST_TREE;
        let is_leaf = |form: &&Form| !matches!(form, Form::Again(_));
        let leaves: Vec<&Form> = own.forms.iter().filter(is_leaf).collect();
        let branch = own.forms.iter().find(|form| !is_leaf(form));
        let form = match branch {
            Some(branch) if leaves.is_empty() && !may_branch => {
                return self.smallest(place, branch);
            }
            Some(branch) if may_branch && (own.role != Role::Item || self.random.chance(1, 3)) => {
                branch
            }
            _ if leaves.is_empty() => branch.unwrap_or(&Form::Seen),
            _ if is_tree && nodes > 1 => leaves[leaves.len() - 1],
            _ => *self.pick(&leaves),
        };
        self.of_form(place, form, nodes)
    }

    fn smallest(&mut self, place: usize, form: &Form) -> Value {
        let above = if let Form::Again(above) = form { *above } else { place };
        let seen = self.domain.places[place].seen.iter().chain(&self.domain.places[above].seen);
        seen.min_by_key(|value| value.weight()).cloned().unwrap_or(Value::None)
    }

    fn of_form(&mut self, place: usize, form: &Form, nodes: usize) -> Value {
        let places = &self.domain.places;
        let value = match form {
            Form::Seen => {
                let is_such =
                    |value: &&Value| matches!(places.form_of(place, value), Some(Form::Seen));
                let seen: Vec<&Value> = places[place].seen.iter().filter(is_such).collect();
                return if seen.is_empty() { Value::None } else { (*self.pick(&seen)).clone() };
            }
            Form::Bool => return Value::Bool(self.random.chance(1, 2)),
            Form::Again(above) => {
                let is_group =
                    |form: &&Form| matches!(form, Form::Items { .. } | Form::Fields { .. });
                let form = places[*above].forms.iter().find(is_group).unwrap_or(&Form::Seen);
                self.depth += 1;
                let subtree = self.of_form(*above, form, nodes);
                self.depth -= 1;
                return subtree;
            }
            Form::Items { kinds, item } => return self.items(place, kinds, *item, nodes),
            Form::Fields { model, fields } => return self.record(place, model, fields, nodes),
            Form::Int => Value::Int(numbers::draw(self, place).round() as i64),
            Form::Float => Value::Float(numbers::draw_float(self, place)),
            Form::Date => Value::Date(numbers::draw_day(self)),
            Form::Text => Value::Text(texts::draw(self, place)),
        };
        self.drawn.push((place, value.clone()));
        value
    }

    fn items(&mut self, place: usize, kinds: &[Kind], item: usize, nodes: usize) -> Value {
        let holds_subtrees = self.domain.places[item].is_subtree();
        let mut length = self.length(place);
        if holds_subtrees {
            length = length.min(nodes);
        }
        let room = if holds_subtrees { nodes.saturating_sub(1) / length.max(1) } else { nodes };
        let mut items: Vec<Value> = (0..length).map(|_| self.value(item, room)).collect();
        let is_plain = self.domain.places[place].role != Role::Calls && kinds[0] != Kind::Dict;
        if is_plain {
            self.arrange(&mut items);
        }
        Value::Group(self.pick(kinds).clone(), items)
    }

    /// Now and then, gives items an order that chance would not: sorted, or like a palindrome.
    pub fn arrange<T: Ord + Clone>(&mut self, items: &mut [T]) {
        let length = items.len();
        match self.random.below(12) {
            0 => items.sort(),
            1 => items.sort_by(|one, two| two.cmp(one)),
            2 | 3 => {
                (0..length / 2).for_each(|rank| items[length - 1 - rank] = items[rank].clone())
            }
            _ => return,
        }
        // And what is nearly so.
        if length > 2 && self.random.chance(1, 3) {
            let rank = self.random.below(length - 1);
            items.swap(rank, rank + 1);
        }
    }

    pub fn length(&mut self, place: usize) -> usize {
        let (domain, own) = (self.domain, &self.domain.places[place]);
        let linked =
            domain.assumptions.iter().enumerate().filter_map(|(rank, each)| match each.rule {
                _ if self.broken == Some(rank) => None,
                Rule::SameLength(other) if each.place == place => Some(other),
                Rule::SameLength(other) if other == place => Some(each.place),
                _ => None,
            });
        let linked: Vec<usize> = linked.collect();
        let known = linked.iter().find_map(|other| self.lengths.get(other)).copied();
        let (mut fewest, mut fixed) = (0, None);
        for rule in self.rules(place) {
            match rule {
                Rule::AtLeastItems { count } => fewest = count,
                Rule::Length { count } => fixed = Some(count),
                _ => {}
            }
        }
        let is_grid = own.item().is_some_and(|item| domain.places[item].item().is_some());
        let is_outer = own.is_single && !is_grid;
        let length = fixed.or(known).unwrap_or_else(|| match self.mood {
            Mood::Growing { .. } if is_outer => self.size,
            Mood::Growing { .. } if own.is_single || !linked.is_empty() => self.size.isqrt(),
            _ if self.size > 3 && self.random.chance(1, 6) => {
                self.telling_length(place).max(fewest)
            }
            _ => {
                let most = if is_outer { self.size + 1 } else { self.size.min(LONGEST_INNER) };
                self.between(fewest as i64, most as i64) as usize
            }
        });
        self.lengths.insert(place, length);
        length
    }

    /// That of an example, or one beside a constant of the reference.
    fn telling_length(&mut self, place: usize) -> usize {
        let own = &self.domain.places[place];
        let mut lengths: Vec<usize> = own.seen.iter().filter_map(Value::length).collect();
        if own.is_single {
            let constants = self.domain.hints.constants.iter().filter_map(Value::number);
            let counts =
                constants.filter(|n| (2.0..LONGEST as f64).contains(n)).map(|n| n as usize);
            lengths.extend(counts.flat_map(|count| [count - 1, count, count + 1]));
        }
        lengths.push(1);
        (*self.pick(&lengths)).min(LONGEST)
    }

    fn record(&mut self, place: usize, model: &Value, fields: &[usize], nodes: usize) -> Value {
        let places = &self.domain.places;
        let is_child = |field: usize| {
            places[field].is_subtree()
                || places[field].item().is_some_and(|i| places[i].is_subtree())
        };
        let mut children = fields.iter().filter(|&&field| is_child(field)).count();
        let mut room = nodes.saturating_sub(1);
        // In an expression, a sign has children and a number has none: fields keep their sorts.
        let is_varied = |&field: &usize| !is_child(field) && places[field].forms.len() > 1;
        let is_tied = place != ROOT && fields.iter().any(is_varied);
        let like = is_tied.then(|| self.record_like(fields, room > 0));
        let mut record = model.clone();
        for (rank, &inner) in fields.iter().enumerate() {
            let own = &places[inner];
            let mut share = nodes;
            if is_child(inner) {
                share = if children == 1 { room } else { self.random.below(room + 1) };
                (children, room) = (children - 1, room - share);
            }
            let is_shared = own.role == Role::Field && own.seen.len() > 1 && !is_child(inner);
            let is_table = own.seen.iter().all(|each| each.weight() > 60 && *each == own.seen[0]);
            let form = like.and_then(|like| places.form_of(inner, &own.seen[like]));
            let value = match form {
                _ if is_shared && is_table => own.seen[0].clone(),
                Some(form) if self.depth < DEEPEST_TREE => self.of_form(inner, form, share),
                _ => self.value(inner, share),
            };
            field_mut(&mut record, rank).into_iter().for_each(|slot| *slot = value.clone());
        }
        if place == ROOT {
            self.echo(fields, &mut record);
        }
        record
    }

    /// The rank of a record that was seen. It is a leaf, unless there is room for more.
    fn record_like(&mut self, fields: &[usize], has_room: bool) -> usize {
        let places = &self.domain.places;
        let is_leaf = |rank: &usize| {
            let form = |field: usize| places.form_of(field, &places[field].seen[*rank]);
            !fields.iter().any(|&field| matches!(form(field), Some(Form::Again(_))))
        };
        let (leaves, others): (Vec<usize>, Vec<usize>) =
            (0..places[fields[0]].seen.len()).partition(is_leaf);
        let is_inner = leaves.is_empty() || (has_room && !others.is_empty());
        *self.pick(if is_inner { &others } else { &leaves })
    }

    /// Now and then, makes an argument nearly equal to an earlier one.
    fn echo(&mut self, parameters: &[usize], case: &mut Value) {
        let (one, other) =
            (self.random.below(parameters.len().max(1)), parameters.len().max(1) - 1);
        if one == other || !self.random.chance(1, 3) {
            return;
        }
        let (mut copy, target) = (field(case, one).clone(), parameters[other]);
        let sorts = |value: &Value| value.items().first().map(Value::sort);
        let is_alike = copy.kind() == field(case, other).kind()
            && sorts(&copy) == sorts(field(case, other))
            && copy.items().iter().all(|item| item.kind().is_none());
        if is_alike && self.domain.places[target].item().is_some() {
            match (self.random.below(3), copy.items_mut()) {
                (0, Some(items)) => self.random.shuffle(items),
                (1, _) => self.vary(target, &mut copy),
                _ => {}
            }
            field_mut(case, other).into_iter().for_each(|slot| *slot = copy.clone());
        }
    }

    /// Cuts a long example down to a run of its items.
    fn shorten(&mut self, place: usize, value: &mut Value) {
        let places = &self.domain.places;
        let is_open = matches!(places.form_of(place, value), Some(Form::Items { .. }));
        if let Some(items) = value.items_mut().filter(|items| is_open && items.len() > LONGEST) {
            items.drain(..self.random.below(items.len() - LONGEST));
            items.truncate(1 + self.random.below(LONGEST / 2));
        }
        for (inner, part) in places.parts_mut(place, value) {
            self.shorten(inner, part);
        }
        if value.kind().is_none() {
            self.drawn.push((place, value.clone()));
        }
    }

    /// Changes one thing in a value.
    fn vary(&mut self, place: usize, value: &mut Value) {
        let places = &self.domain.places;
        match (places.form_of(place, value), &mut *value) {
            (Some(&Form::Items { item, .. }), Value::Group(_, items))
                if self.random.chance(1, 2) =>
            {
                let (one, other) =
                    (self.random.below(items.len() + 1), self.random.below(items.len() + 1));
                match self.random.below(4) {
                    0 if one < items.len() => drop(items.remove(one)),
                    1 if one.max(other) < items.len() => items.swap(one, other),
                    2 if other < items.len() => items.insert(one, items[other].clone()),
                    _ => items.insert(one, self.value(item, 1)),
                }
            }
            (_, Value::Text(text)) if self.random.chance(2, 3) => {
                *text = texts::vary(self, place, text);
            }
            _ => {
                let mut parts = places.parts_mut(place, value);
                if parts.is_empty() {
                    *value = self.value(place, 1);
                } else {
                    let (inner, part) = parts.swap_remove(self.random.below(parts.len()));
                    self.vary(inner, part);
                }
            }
        }
    }
}
