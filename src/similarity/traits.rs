//! What copies are compared by: two statements, and the link between them.
//!
//! One statement says little, since everybody writes `n = 0`. Links hold wherever the statements
//! are moved to, whatever is put between them, and whatever their variables are called.

use std::collections::{BTreeMap, HashMap};

use super::shapes::Statement;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Link {
    /// The first is the header of the block that holds the second.
    Holds,
    /// A variable, at these ranks among the names of each, is used by one and next by the other.
    SharesAName(usize, usize),
}

/// The number of a shape, how it leads to another, and the number of that one.
pub type Trait = (usize, Link, usize);

/// Each trait of a copy, with the ranks of the statements that it leads to.
pub type Traits = BTreeMap<Trait, Vec<usize>>;

/// Numbers the shapes of a whole class.
#[derive(Default)]
pub struct ShapeNumbers(HashMap<String, usize>);

impl ShapeNumbers {
    fn number(&mut self, shape: &str) -> usize {
        let next = self.0.len();
        *self.0.entry(shape.to_owned()).or_insert(next)
    }

    pub fn traits(&mut self, statements: &[Statement]) -> Traits {
        let mut found = Traits::new();
        let mut headers: Vec<(&Statement, usize)> = Vec::new();
        let mut last_uses: HashMap<&str, (usize, usize)> = HashMap::new();
        let starts_a_function = |statement: &Statement| statement.shape.starts_with("def ");
        for (rank, statement) in statements.iter().enumerate() {
            let shape = self.number(&statement.shape);
            let mut changes_scope = starts_a_function(statement);
            while let Some((left, _)) = headers.pop_if(|(top, _)| top.indent >= statement.indent) {
                changes_scope |= starts_a_function(left);
            }
            if changes_scope {
                last_uses = HashMap::new();
            }
            if let Some(&(_, header)) = headers.last() {
                found.entry((header, Link::Holds, shape)).or_default().push(rank);
            }
            for (place, name) in statement.names.iter().enumerate() {
                if let Some((earlier, its_place)) = last_uses.insert(name, (shape, place)) {
                    let link = Link::SharesAName(its_place, place);
                    found.entry((earlier, link, shape)).or_default().push(rank);
                }
            }
            headers.push((statement, shape));
        }
        found
    }
}
