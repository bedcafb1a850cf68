//! A strategy played against every secret at once.

use super::packed::{ANSWER_RANGE, Answer, answer_of, feedback_of, scorer};
use super::strategy::Player;
use super::symmetry::Symmetry;
use super::watch::Task;
use super::{Stopped, Strategy, Watch, threads};
use crate::mastermind::{Code, Feedback, Rules};

/// A guess, and what is played after each answer that does not win.
pub struct Tree {
    pub guess: Code,
    /// How many codes are possible before the guess.
    pub possible: u32,
    /// Whether the guess is one of them.
    pub may_win: bool,
    /// The answer that leads here.
    after: Answer,
    branches: Box<[Tree]>,
}

impl Tree {
    pub fn of(strategy: Strategy, rules: Rules, watch: &Watch) -> Result<Self, Stopped> {
        let (codes, task) = (rules.codes().collect::<Vec<_>>(), watch.task());
        let player = Player::new(strategy, rules, &codes, &task)?;
        grow(&player, &codes, 0, &Symmetry::new(rules), &task)
    }

    pub fn branches(&self) -> impl Iterator<Item = (Feedback, &Self)> {
        self.branches.iter().map(|branch| (feedback_of(branch.after), branch))
    }

    /// How many games are won in 1, 2, 3... guesses.
    pub fn distribution(&self) -> Vec<u64> {
        let mut games = Vec::new();
        self.count_wins(0, &mut games);
        games
    }

    fn count_wins(&self, depth: usize, games: &mut Vec<u64>) {
        games.resize(games.len().max(depth + 1), 0);
        games[depth] += u64::from(self.may_win);
        self.branches.iter().for_each(|branch| branch.count_wins(depth + 1, games));
    }
}

fn grow(
    player: &Player,
    possible: &[Code],
    after: Answer,
    symmetry: &Symmetry,
    task: &Task,
) -> Result<Tree, Stopped> {
    task.spend(possible.len() * PAIRS_A_CODE)?;
    let choosing = player.percent_spent_choosing(possible.len());
    let guess = player.choose(possible, symmetry, &task.part(choosing, 100))?;
    let mut classes = classes(possible, guess);
    let may_win = classes.pop_if(|(answer, _)| *answer == answer_of(guess.score(&guess))).is_some();
    let (symmetry, task) = (symmetry.after(&guess), task.part(100 - choosing, 100));
    let branches = threads::map(&classes, |(answer, class)| {
        grow(player, class, *answer, &symmetry, &task.part(class.len(), possible.len()))
    });
    let branches = branches.into_iter().collect::<Result<_, _>>()?;
    Ok(Tree { guess, possible: possible.len() as u32, may_win, after, branches })
}

/// Sorting one code into its class takes as long as the kernel takes for so many pairs.
const PAIRS_A_CODE: usize = 16;

/// The classes that are not empty, in the order of their answers.
fn classes(possible: &[Code], guess: Code) -> Vec<(Answer, Vec<Code>)> {
    let answer_from = scorer(guess);
    if let [only] = *possible {
        return vec![(answer_from(&only), vec![only])];
    }
    let mut classes = [const { Vec::new() }; ANSWER_RANGE];
    possible.iter().for_each(|code| classes[usize::from(answer_from(code))].push(*code));
    (0..).zip(classes).filter(|(_, class)| !class.is_empty()).collect()
}
