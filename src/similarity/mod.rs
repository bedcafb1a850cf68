//! Finds copies that resemble each other. It neither runs nor parses them.
//!
//! A copy is cut into statements, each reduced to a shape that no disguise changes. Its traits are
//! the links between two shapes. Two copies are alike when they share many traits that the rest of
//! the class does not have.

mod passages;
mod shapes;
mod traits;

use std::collections::BTreeMap;

pub use passages::Passage;
pub use shapes::Span;
use shapes::Statement;
use traits::{ShapeNumbers, Trait, Traits};

/// A trait is common when over a third of the class has it, within these bounds. The upper one
/// limits the pairs that a trait makes, which keeps the work linear.
const FEWEST_HOLDERS: usize = 4;
const MOST_HOLDERS: usize = 30;
/// In traits that only the pair has. A line of code makes about two.
const LEAST_EVIDENCE: f64 = 25.0;
/// Where the usual copy has more of its own than this, students do not converge, and less
/// evidence will do, down to the second figure. It takes ten copies to tell what is usual.
const WEIGHT_OF_SHORT_WORK: f64 = 20.0;
const LEAST_EVIDENCE_OF_ALL: f64 = 6.0;
const FEWEST_TO_TELL: usize = 10;
/// What a rare mistake that both made is worth, for two of them at most.
const MISTAKE_EVIDENCE: f64 = 5.0;
const MOST_MISTAKES: usize = 2;
/// In a smaller class, that three copies have a trait does not show that it is natural.
const USUAL_CLASS: usize = 30;

pub struct Submission {
    /// Every script and every cell of the copy.
    pub cells: Vec<String>,
    /// Distinct labels, equal in two copies when the mistake is the same.
    pub mistakes: Vec<String>,
}

pub struct Pair {
    /// The ranks of the two submissions, the lower first.
    pub copies: (usize, usize),
    /// How much of the shorter copy's own code is in the other, from 0 to 1.
    pub share: f64,
    /// Those that both made, and few others.
    pub mistakes: Vec<String>,
    pub passages: Vec<Passage>,
}

/// The pairs that a teacher should read. What `starter` holds was given to all, and does not count.
pub fn similar_pairs(submissions: &[Submission], starter: &[String]) -> Vec<Pair> {
    let class = Class::new(submissions, starter);
    let least = class.least_evidence();
    let mut flagged = Vec::new();
    for one in 0..submissions.len() {
        for (other, shared) in class.overlaps(one) {
            let share = shared / class.weights[one].min(class.weights[other]);
            let mistakes = class.rare_mistakes(&submissions[one], &submissions[other]);
            let evidence = shared + MISTAKE_EVIDENCE * mistakes.len().min(MOST_MISTAKES) as f64;
            // Long copies meet here and there by chance: half of one must hold four times as much.
            if evidence * share * share >= least {
                let passages = class.passages(one, other);
                flagged.push(Pair { copies: (one, other), share, mistakes, passages });
            }
        }
    }
    for (one, other) in class.twins(submissions) {
        flagged.retain(|pair| pair.copies != (one, other));
        let statements = &class.statements[one];
        let passages =
            passages::grown(statements, statements, (0..statements.len()).map(|n| (n, n)));
        flagged.push(Pair { copies: (one, other), share: 1.0, mistakes: Vec::new(), passages });
    }
    flagged
}

fn most_holders(copies: usize) -> usize {
    (copies / 3).clamp(FEWEST_HOLDERS, MOST_HOLDERS)
}

/// Knows who has each trait, and so how much it means to share it.
struct Class<'a> {
    statements: Vec<Vec<Statement>>,
    /// For each copy, those that are neither given nor common.
    traits: Vec<Traits>,
    holders: BTreeMap<Trait, Vec<usize>>,
    weights: Vec<f64>,
    /// For each copy, the number of its traits that were not given.
    sizes: Vec<usize>,
    /// How many copies make each mistake.
    makers: BTreeMap<&'a str, usize>,
}

impl<'a> Class<'a> {
    fn new(submissions: &'a [Submission], starter: &[String]) -> Self {
        let mut shapes = ShapeNumbers::default();
        let statements: Vec<_> =
            submissions.iter().map(|copy| shapes::statements(&copy.cells)).collect();
        let mut traits: Vec<Traits> = statements.iter().map(|copy| shapes.traits(copy)).collect();
        let given = shapes.traits(&shapes::statements(starter));
        let mut holders: BTreeMap<Trait, Vec<usize>> = BTreeMap::new();
        for (rank, own) in traits.iter().enumerate() {
            own.keys().for_each(|&name| holders.entry(name).or_default().push(rank));
        }
        let size = |own: &Traits| own.keys().filter(|name| !given.contains_key(name)).count();
        let sizes = traits.iter().map(size).collect();
        let most = most_holders(submissions.len());
        holders.retain(|name, copies| copies.len() <= most && !given.contains_key(name));
        traits.iter_mut().for_each(|own| own.retain(|name, _| holders.contains_key(name)));
        let mut makers = BTreeMap::new();
        for mistake in submissions.iter().flat_map(|copy| &copy.mistakes) {
            *makers.entry(mistake.as_str()).or_default() += 1;
        }
        let mut class = Self { statements, traits, holders, weights: Vec::new(), sizes, makers };
        let weight = |own: &Traits| own.keys().map(|&name| class.rarity(name)).sum();
        class.weights = class.traits.iter().map(weight).collect();
        class
    }

    /// Long copies with the very same text, however usual each of their lines is.
    fn twins(&self, submissions: &[Submission]) -> Vec<(usize, usize)> {
        let mut by_text: BTreeMap<&[String], Vec<usize>> = BTreeMap::new();
        for (rank, copy) in submissions.iter().enumerate() {
            if self.sizes[rank] as f64 >= LEAST_EVIDENCE {
                by_text.entry(&copy.cells).or_default().push(rank);
            }
        }
        let few = by_text.values().filter(|ranks| ranks.len() <= most_holders(submissions.len()));
        let pairs = |ranks: &Vec<usize>| -> Vec<(usize, usize)> {
            let all = ranks.iter().flat_map(|&one| ranks.iter().map(move |&other| (one, other)));
            all.filter(|(one, other)| one < other).collect()
        };
        few.flat_map(pairs).collect()
    }

    /// 1 for a trait of one or two copies, and less as more have it.
    fn rarity(&self, name: Trait) -> f64 {
        let size = self.traits.len().max(USUAL_CLASS) as f64;
        (size / self.holders[&name].len().max(2) as f64).ln() / (size / 2.0).ln()
    }

    fn least_evidence(&self) -> f64 {
        let mut weights = self.weights.clone();
        if weights.len() < FEWEST_TO_TELL {
            return LEAST_EVIDENCE;
        }
        weights.sort_by(f64::total_cmp);
        let median = (weights[(weights.len() - 1) / 2] + weights[weights.len() / 2]) / 2.0;
        let variety = (median / WEIGHT_OF_SHORT_WORK).max(1.0);
        (LEAST_EVIDENCE / variety).max(LEAST_EVIDENCE_OF_ALL)
    }

    /// Each later copy that shares something with this one, with the weight of it.
    fn overlaps(&self, one: usize) -> BTreeMap<usize, f64> {
        let mut shared = BTreeMap::new();
        for &name in self.traits[one].keys() {
            let rarity = self.rarity(name);
            for &other in self.holders[&name].iter().filter(|&&other| other > one) {
                *shared.entry(other).or_default() += rarity;
            }
        }
        shared
    }

    fn rare_mistakes(&self, one: &Submission, other: &Submission) -> Vec<String> {
        let most = (self.traits.len() / 10).max(2);
        let is_rare = |mistake: &&String| self.makers[mistake.as_str()] <= most;
        let common = one.mistakes.iter().filter(|mistake| other.mistakes.contains(mistake));
        common.filter(is_rare).cloned().collect()
    }

    fn passages(&self, one: usize, other: usize) -> Vec<Passage> {
        // A trait that occurs once leaves no doubt about which lines go together.
        let mut surest_first: Vec<_> = self.traits[one].iter().collect();
        surest_first.sort_by_key(|(_, ranks)| (ranks.len(), ranks[0]));
        let anchors = surest_first.into_iter().flat_map(|(name, ranks)| {
            let theirs = self.traits[other].get(name).into_iter().flatten();
            ranks.iter().copied().zip(theirs.copied())
        });
        passages::grown(&self.statements[one], &self.statements[other], anchors)
    }
}
