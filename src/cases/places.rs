//! The shape of a function's arguments, learnt from examples.
//!
//! A *place* is a spot in the arguments, such as `tab`, `tab[i]` or `arbre.valeur`. It has the
//! values seen there, and one *form* for each way in which they are built.

use std::collections::BTreeSet;

use super::Hints;
use super::value::{Kind, Value};

/// The whole case: a tuple of the arguments.
pub const ROOT: usize = 0;
/// A longer tuple of like values is a sequence, and no record.
const MOST_FIELDS: usize = 4;

#[derive(Clone, Debug)]
pub enum Form {
    /// Nothing is known of it but the values themselves.
    Seen,
    Bool,
    Int,
    Float,
    Date,
    Text,
    /// Any number of items, which share one place.
    Items {
        kinds: Vec<Kind>,
        item: usize,
    },
    /// A place for each item. A dict with fixed keys has a place for each value.
    Fields {
        model: Value,
        fields: Vec<usize>,
    },
    /// A subtree: it is built as a value of this place further up is.
    Again(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// An argument of the function.
    Parameter,
    /// The calls that are made on an object, one of them, and an argument of that one.
    Calls,
    Call,
    OfACall,
    Item,
    Key,
    /// A part of a record, which often has a meaning and so a range of its own.
    Field,
}

#[derive(Debug)]
pub struct Place {
    /// As Python writes it, or nearly.
    pub name: String,
    pub role: Role,
    pub parent: usize,
    /// A case has one value here.
    pub is_single: bool,
    pub seen: Vec<Value>,
    pub forms: Vec<Form>,
}

impl Place {
    pub fn item(&self) -> Option<usize> {
        self.forms.iter().find_map(|form| match form {
            Form::Items { item, .. } => Some(*item),
            _ => None,
        })
    }

    /// Empty unless all its records are built alike.
    pub fn fields(&self) -> &[usize] {
        let mut all = self.forms.iter().filter_map(|form| match form {
            Form::Fields { fields, .. } => Some(fields.as_slice()),
            _ => None,
        });
        all.next().filter(|_| all.next().is_none()).unwrap_or_default()
    }

    pub fn is_subtree(&self) -> bool {
        self.forms.iter().any(|form| matches!(form, Form::Again(_)))
    }

    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        self.seen.iter().filter_map(Value::number)
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.seen.iter().filter_map(Value::text)
    }

    /// There are only two, so they cannot be meant to differ.
    pub fn has_truths(&self) -> bool {
        self.forms.iter().any(|form| matches!(form, Form::Bool))
    }

    pub fn is_argument(&self) -> bool {
        matches!(self.role, Role::Parameter | Role::OfACall)
    }
}

/// The values of one case, by place.
pub type Layout<'v> = Vec<Vec<&'v Value>>;

#[derive(Debug)]
pub struct Places(pub Vec<Place>);

impl std::ops::Index<usize> for Places {
    type Output = Place;

    fn index(&self, place: usize) -> &Place {
        &self.0[place]
    }
}

impl Places {
    /// Each example is a tuple with a value for each parameter. There is at least one.
    pub fn learn(examples: &[Value], hints: &Hints) -> Self {
        let mut learner = Learner { places: Vec::new(), hints, trees: Vec::new() };
        learner.add(String::new(), Role::Field, ROOT, true, &[]);
        let fields = hints.parameters.iter().enumerate().map(|(rank, name)| {
            let values: Vec<&Value> = examples.iter().map(|case| &case.items()[rank]).collect();
            let is_calls = hints.has_calls && rank + 1 == hints.parameters.len();
            let role = if is_calls { Role::Calls } else { Role::Parameter };
            learner.add(name.clone(), role, ROOT, true, &values)
        });
        let form = Form::Fields { fields: fields.collect(), model: examples[0].clone() };
        learner.places[ROOT].forms.push(form);
        Self(learner.places)
    }

    pub fn form_of(&self, place: usize, value: &Value) -> Option<&Form> {
        self[place].forms.iter().find(|form| match (form, value) {
            (Form::Bool, Value::Bool(_))
            | (Form::Int, Value::Int(_))
            | (Form::Float, Value::Float(_))
            | (Form::Date, Value::Date(_))
            | (Form::Text, Value::Text(_)) => true,
            (Form::Items { kinds, .. }, Value::Group(kind, _)) => kinds.contains(kind),
            (Form::Fields { model, .. }, _) => is_built_like(value, model),
            (Form::Again(above), Value::Group(..)) => {
                matches!(
                    self.form_of(*above, value),
                    Some(Form::Items { .. } | Form::Fields { .. })
                )
            }
            (Form::Seen, _) => is_only_seen(value) && self[place].seen.contains(value),
            _ => false,
        })
    }

    pub fn layout<'v>(&self, case: &'v Value) -> Layout<'v> {
        let mut found = vec![Vec::new(); self.0.len()];
        self.gather(ROOT, case, &mut found);
        found
    }

    fn gather<'v>(&self, place: usize, value: &'v Value, found: &mut Layout<'v>) {
        found[place].push(value);
        match self.form_of(place, value) {
            Some(Form::Again(above)) => self.gather(*above, value, found),
            Some(Form::Items { item, .. }) => {
                value.items().iter().for_each(|each| self.gather(*item, each, found));
            }
            Some(Form::Fields { fields, .. }) => {
                for (rank, &place) in fields.iter().enumerate() {
                    self.gather(place, field(value, rank), found);
                }
            }
            _ => {}
        }
    }

    /// Changes each value that a case has at this place.
    pub fn edit(&self, case: &mut Value, target: usize, change: &mut dyn FnMut(&mut Value)) {
        self.edit_below(ROOT, case, target, change);
    }

    fn edit_below(
        &self,
        place: usize,
        value: &mut Value,
        target: usize,
        change: &mut dyn FnMut(&mut Value),
    ) {
        if place == target {
            change(value);
        }
        for (inner, part) in self.parts_mut(place, value) {
            self.edit_below(inner, part, target, change);
        }
    }

    /// The values just inside this one, each with its place.
    pub fn parts_mut<'v>(&self, place: usize, value: &'v mut Value) -> Vec<(usize, &'v mut Value)> {
        let is_dict = value.kind() == Some(&Kind::Dict);
        match self.form_of(place, value) {
            Some(Form::Again(above)) => vec![(*above, value)],
            Some(Form::Items { item, .. }) => {
                value.items_mut().into_iter().flatten().map(|each| (*item, each)).collect()
            }
            Some(Form::Fields { fields, .. }) => {
                let items = value.items_mut().into_iter().flatten();
                let values = items.filter_map(|each| {
                    if is_dict { each.items_mut()?.last_mut() } else { Some(each) }
                });
                fields.iter().copied().zip(values).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// An item of a record, or the value of that entry in a dict.
pub fn field(record: &Value, rank: usize) -> &Value {
    let item = &record.items()[rank];
    if record.kind() == Some(&Kind::Dict) { &item.items()[1] } else { item }
}

pub fn field_mut(record: &mut Value, rank: usize) -> Option<&mut Value> {
    let is_dict = record.kind() == Some(&Kind::Dict);
    let item = record.items_mut()?.get_mut(rank)?;
    if is_dict { item.items_mut()?.last_mut() } else { Some(item) }
}

fn keys(dict: &Value) -> impl Iterator<Item = &Value> {
    dict.items().iter().map(|entry| &entry.items()[0])
}

fn is_built_like(value: &Value, model: &Value) -> bool {
    let is_alike = value.kind() == model.kind() && value.items().len() == model.items().len();
    is_alike && (value.kind() != Some(&Kind::Dict) || keys(value).eq(keys(model)))
}

fn is_only_seen(value: &Value) -> bool {
    matches!(value, Value::Written(..)) || value.is_nothing()
}

/// Whether a record's parts are of several sorts, as in `("Ada", 12)`.
fn is_mixed(record: &Value) -> bool {
    let parts = (0..record.items().len()).map(|rank| field(record, rank));
    parts.filter(|part| **part != Value::None).map(Value::sort).collect::<BTreeSet<_>>().len() > 1
}

/// The value, and those inside it that are built like `model`, each with its depth among them.
fn nodes<'v>(value: &'v Value, model: &Value, depth: usize, found: &mut Vec<(&'v Value, usize)>) {
    let is_node = is_built_like(value, model);
    if is_node {
        found.push((value, depth + 1));
    }
    value.items().iter().for_each(|item| nodes(item, model, depth + usize::from(is_node), found));
}

struct Learner<'a> {
    places: Vec<Place>,
    hints: &'a Hints,
    /// The trees that are being learnt: the place of each, and one of its nodes.
    trees: Vec<(usize, Value)>,
}

impl Learner<'_> {
    fn add(
        &mut self,
        name: String,
        role: Role,
        parent: usize,
        is_single: bool,
        values: &[&Value],
    ) -> usize {
        let place = self.places.len();
        let seen = values.iter().copied().cloned().collect();
        self.places.push(Place { name, role, parent, is_single, seen, forms: Vec::new() });
        let has = |test: fn(&Value) -> bool| values.iter().any(|value| test(value));
        let scalars = [
            (Form::Seen, has(|value| matches!(value, Value::None | Value::Written(..)))),
            (Form::Date, has(|value| matches!(value, Value::Date(_)))),
            (Form::Bool, has(|value| matches!(value, Value::Bool(_)))),
            (Form::Int, has(|value| matches!(value, Value::Int(_)))),
            (Form::Float, has(|value| matches!(value, Value::Float(_)))),
            (Form::Text, has(|value| matches!(value, Value::Text(_)))),
        ];
        let mut forms: Vec<Form> =
            scalars.into_iter().filter(|(_, is_met)| *is_met).map(|(form, _)| form).collect();
        let mut groups: Vec<&Value> =
            values.iter().copied().filter(|value| value.kind().is_some()).collect();
        for (above, node) in self.trees.clone() {
            if groups.iter().any(|group| is_built_like(group, &node)) {
                groups.retain(|group| !is_built_like(group, &node));
                forms.push(Form::Again(above));
            }
        }
        while let Some(&model) = groups.iter().max_by_key(|group| group.items().len()) {
            forms.push(self.form_of_groups(place, model, &mut groups));
        }
        self.places[place].forms = forms;
        place
    }

    /// Learns the form of the groups that are like `model`, and takes them out of `groups`.
    fn form_of_groups(&mut self, place: usize, model: &Value, groups: &mut Vec<&Value>) -> Form {
        let is_sequence = |value: &Value| matches!(value.kind(), Some(Kind::List | Kind::Tuple));
        let is_akin = |other: &Value| {
            other.kind() == model.kind() || (is_sequence(other) && is_sequence(model))
        };
        let akin: Vec<&Value> = groups.iter().copied().filter(|each| is_akin(each)).collect();
        if model.is_nothing() {
            groups.retain(|each| !is_akin(each));
            return Form::Seen;
        }
        if self.is_record(place, model, &akin) {
            groups.retain(|each| !is_built_like(each, model));
            let alike: Vec<_> =
                akin.into_iter().filter(|each| is_built_like(each, model)).collect();
            return self.fields(place, model, &alike);
        }
        groups.retain(|each| !is_akin(each));
        self.items(place, &akin)
    }

    fn is_record(&self, place: usize, model: &Value, akin: &[&Value]) -> bool {
        let filled = || akin.iter().filter(|each| !each.is_nothing());
        let is_regular = filled().all(|each| is_built_like(each, model));
        let is_inside = !self.places[place].is_argument();
        match model.kind() {
            _ if self.places[place].role == Role::Calls => false,
            Some(Kind::Object(..) | Kind::Entry) => true,
            Some(Kind::Dict) if keys(model).all(|key| key.text().is_some()) => {
                let is_named = keys(model).any(|key| self.hints.constants.contains(key));
                let is_repeated = is_inside && akin.len() > 2 && is_regular;
                filled().any(|each| is_mixed(each)) || (is_regular && is_named) || is_repeated
            }
            Some(kind @ (Kind::List | Kind::Tuple)) if is_regular => {
                let is_flat = model.items().iter().any(|item| item.kind().is_none());
                let is_short = (2..=MOST_FIELDS).contains(&model.items().len());
                let is_repeated = is_inside || akin.len() > 1 || model.items().len() == 2;
                let is_steady = || {
                    let sorts = |each: &Value| -> Vec<u8> {
                        each.items().iter().map(Value::sort).collect()
                    };
                    filled().all(|each| sorts(each) == sorts(model))
                };
                is_tree(model, akin)
                    || (is_mixed(model) && (*kind == Kind::Tuple || (is_repeated && is_steady())))
                    || (*kind == Kind::Tuple && is_flat && is_short && is_repeated)
            }
            _ => false,
        }
    }

    fn fields(&mut self, place: usize, model: &Value, alike: &[&Value]) -> Form {
        let is_tree = is_tree(model, alike);
        let mut records: Vec<(&Value, usize)> = Vec::new();
        for &each in alike {
            if is_tree { nodes(each, model, 0, &mut records) } else { records.push((each, 1)) }
        }
        if is_tree {
            self.trees.push((place, model.clone()));
        }
        let fields = (0..model.items().len()).map(|rank| {
            let values: Vec<&Value> = records.iter().map(|(each, _)| field(each, rank)).collect();
            let (name, role) = self.field_name(place, model, rank);
            self.add(name, role, place, self.places[place].is_single && !is_tree, &values)
        });
        let fields: Vec<usize> = fields.collect();
        if is_tree {
            self.trees.pop();
            // The examples may happen to have no right child.
            for &field in &fields {
                if self.places[field].seen.iter().all(|each| *each == Value::None) {
                    self.places[field].forms.push(Form::Again(place));
                }
            }
        }
        Form::Fields { fields, model: model.clone() }
    }

    fn field_name(&self, place: usize, model: &Value, rank: usize) -> (String, Role) {
        let Place { name, role, parent, .. } = &self.places[place];
        let outer = &self.places[*parent].name;
        match model.kind() {
            Some(Kind::Object(method, names)) if *role == Role::Call => {
                (format!("{} (dans {method})", names[rank]), Role::OfACall)
            }
            Some(Kind::Object(_, names)) => (format!("{name}.{}", names[rank]), Role::Field),
            Some(Kind::Entry) if rank == 0 => (format!("une clé de {outer}"), Role::Key),
            Some(Kind::Entry) => (format!("{outer}[cle]"), Role::Item),
            Some(Kind::Dict) => {
                let key = model.items()[rank].items()[0].text().unwrap_or_default();
                (format!("{name}[\"{key}\"]"), Role::Field)
            }
            _ => (format!("{name}[{rank}]"), Role::Field),
        }
    }

    fn items(&mut self, place: usize, akin: &[&Value]) -> Form {
        let kinds: BTreeSet<Kind> = akin.iter().filter_map(|each| each.kind().cloned()).collect();
        let is_inner = |item: &Value| item.kind().is_some_and(|kind| kinds.contains(kind));
        let mut items: Vec<&Value> = akin.iter().flat_map(|each| each.items()).collect();
        // As in [1, [2, [3]]], where lists nest to any depth.
        let is_nested = items.iter().any(|item| is_inner(item))
            && items.iter().any(|item| item.kind().is_none() && **item != Value::None);
        while is_nested && let Some(rank) = items.iter().position(|item| is_inner(item)) {
            let inner = items.swap_remove(rank);
            items.extend(inner.items());
        }
        let outer = &self.places[place];
        let index = if outer.name.contains("[i]") { "j" } else { "i" };
        let role = if outer.role == Role::Calls { Role::Call } else { Role::Item };
        let item = self.add(format!("{}[{index}]", outer.name), role, place, false, &items);
        if is_nested {
            self.places[item].forms.push(Form::Again(place));
        }
        Form::Items { kinds: kinds.into_iter().collect(), item }
    }
}

/// Whether records hold others like them, to any depth. A pair of pairs is no tree.
fn is_tree(model: &Value, records: &[&Value]) -> bool {
    let mut found = Vec::new();
    records.iter().for_each(|each| nodes(each, model, 0, &mut found));
    let deepest = found.iter().map(|&(_, depth)| depth).max().unwrap_or(0);
    let has_a_stump = found.iter().any(|(node, _)| node.items().iter().any(Value::is_nothing));
    let has_labels = found.iter().any(|(node, _)| is_mixed(node));
    match model.kind() {
        Some(Kind::Object(..) | Kind::Dict) => deepest > 1,
        Some(Kind::List | Kind::Tuple) => {
            deepest > 1 && has_labels && (model.items().len() == 3 || has_a_stump || deepest > 2)
        }
        _ => false,
    }
}
