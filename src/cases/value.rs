//! Plain Python data.

use std::cmp::Ordering;

#[derive(Clone, Debug)]
pub enum Value {
    None,
    Bool(bool),
    Int(i64),
    Float(f64),
    /// Its number of days since the year 1.
    Date(i64),
    /// The type and the text of what is not computed with, such as a huge integer or an hour.
    Written(String, String),
    Text(String),
    Group(Kind, Vec<Value>),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    List,
    Tuple,
    Set,
    FrozenSet,
    /// Its items are entries.
    Dict,
    /// A key and its value.
    Entry,
    /// The name of a class, and those of the attributes.
    Object(String, Vec<String>),
}

impl Value {
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Int(number) => Some(number as f64),
            Self::Float(number) => Some(number),
            _ => None,
        }
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn kind(&self) -> Option<&Kind> {
        if let Self::Group(kind, _) = self { Some(kind) } else { None }
    }

    /// Empty for what is no group.
    pub fn items(&self) -> &[Self] {
        if let Self::Group(_, items) = self { items } else { &[] }
    }

    pub fn items_mut(&mut self) -> Option<&mut Vec<Self>> {
        if let Self::Group(_, items) = self { Some(items) } else { None }
    }

    /// What Python's `len` gives.
    pub fn length(&self) -> Option<usize> {
        match self {
            Self::Text(text) => Some(text.chars().count()),
            Self::Group(Kind::Object(..), _) => None,
            Self::Group(_, items) => Some(items.len()),
            _ => None,
        }
    }

    /// Whether it may stand for a tree with no node.
    pub fn is_nothing(&self) -> bool {
        matches!(self, Self::None) || (self.kind().is_some() && self.length() == Some(0))
    }

    /// Values of one sort can be compared with each other.
    pub fn sort(&self) -> u8 {
        match self {
            Self::None => 0,
            Self::Bool(_) => 1,
            Self::Int(_) | Self::Float(_) => 2,
            Self::Written(..) => 3,
            Self::Text(_) => 4,
            Self::Date(_) => 5,
            Self::Group(..) => 6,
        }
    }

    /// About the number of characters that it takes to write.
    pub fn weight(&self) -> usize {
        match self {
            Self::Text(text) | Self::Written(_, text) => 2 + text.len(),
            Self::Date(_) => "date(2000, 1, 1)".len(),
            Self::Group(_, items) => 2 + items.iter().map(|item| 2 + item.weight()).sum::<usize>(),
            Self::Int(number) => number.to_string().len(),
            Self::Float(number) => 1 + number.to_string().len(),
            Self::None | Self::Bool(_) => 1,
        }
    }

    /// Drops what Python would: the repeats of a set, and the repeated keys of a dict.
    pub fn drop_repeated_keys(&mut self) {
        let Self::Group(kind, items) = self else { return };
        items.iter_mut().for_each(Self::drop_repeated_keys);
        let mut known = std::collections::BTreeSet::new();
        match kind {
            Kind::Set | Kind::FrozenSet => items.retain(|item| known.insert(item.clone())),
            Kind::Dict => items.retain(|entry| known.insert(entry.items()[0].clone())),
            _ => {}
        }
    }
}

/// As in Python, 1 equals 1.0. A list equals a tuple of the same items.
impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Bool(one), Self::Bool(two)) => one.cmp(two),
            (Self::Int(one), Self::Int(two)) | (Self::Date(one), Self::Date(two)) => one.cmp(two),
            (Self::Text(one), Self::Text(two)) | (Self::Written(_, one), Self::Written(_, two)) => {
                one.cmp(two)
            }
            (Self::Group(one @ Kind::Object(..), own), Self::Group(two, others)) => {
                (one, own).cmp(&(two, others))
            }
            (Self::Group(..), Self::Group(Kind::Object(..), _)) => Ordering::Less,
            (Self::Group(_, own), Self::Group(_, others)) => own.cmp(others),
            _ => match (self.number(), other.number()) {
                // Adding zero makes one of 0.0 and -0.0.
                (Some(one), Some(two)) => (one + 0.0).total_cmp(&(two + 0.0)),
                _ => self.sort().cmp(&other.sort()),
            },
        }
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Value {}
