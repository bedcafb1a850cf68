//! Drawing a code, every legal one being equally likely.
//!
//! A seed's code is promised for ever: the order of the draws below must not change.

use super::RulesError;
use crate::random::Random;

/// Gives places in the palette, `colours` standing for a hole. Not bound by the sizes of `Rules`.
pub fn draw(
    colours: usize,
    length: usize,
    repeats: bool,
    holes: bool,
    random: &mut Random,
) -> Result<Vec<usize>, RulesError> {
    RulesError::check_enough_colours(colours, length, repeats, holes)?;
    if repeats {
        return Ok((0..length).map(|_| random.below(colours + usize::from(holes))).collect());
    }
    let filled = if holes { filled_count(colours, length, random) } else { length };
    let mut pegs: Vec<usize> = (0..colours).collect();
    random.choose(&mut pegs, filled);
    pegs.truncate(filled);
    if holes {
        pegs.resize(length, colours);
        random.shuffle(&mut pegs);
    }
    Ok(pegs)
}

/// How many pegs are not holes, weighted by the number of codes that have so many.
///
/// The weights overflow any integer, but the ratio of two neighbours is small. So a count is
/// proposed, then must survive one trial for each ratio between it and the heaviest count.
fn filled_count(colours: usize, length: usize, random: &mut Random) -> usize {
    let most = colours.min(length);
    let growth = |filled: usize| ((length - filled) * (colours - filled), filled + 1);
    let heaviest = (0..most).find(|&filled| growth(filled).0 < growth(filled).1).unwrap_or(most);
    loop {
        let proposed = random.below(most + 1);
        let accepted = (proposed..heaviest).map(growth).all(|(up, down)| random.chance(down, up))
            && (heaviest..proposed).map(growth).all(|(up, down)| random.chance(up, down));
        if accepted {
            return proposed;
        }
    }
}
