"""The figures that decide a verdict, or which work is graded."""

# Choosing a convention.

ASSUMPTION_WEIGHT = 4
"""Each assumption must divide the failures by this much. Less would let a reading hide a fault."""
UNREADABLE_WEIGHT = ASSUMPTION_WEIGHT**4
"""Results that mostly cannot be read lose to a reading that takes up to four assumptions."""
REPEAT_FAILURE_WEIGHT = 0.125
"""Most scorers fail with repeats, however they are called, so such a failure says little."""
KNOWN_MISTAKE_WEIGHT = 0.25
"""To behave exactly like a known mistake speaks for the convention as much as one assumption."""
SUCCESS_OF_AN_ATTEMPT = 0.3
"""A function of another name must beat a constant by this much to be taken for the exercise."""
LETTERS_A_TYPO = 6
"""A name may have one typo for so many letters, two at most: `tri` and `cri` are two names."""

# Reading an answer. Agreement runs from 0, what a constant would get, to 1 for every case.

CONVINCING_AGREEMENT = 0.4
"""A wrong count still follows the right one this well, and a turn's number does not."""
FEWEST_ROWS = 12
"""On fewer first guesses, a number may follow a count by luck."""
MOST_UNREAD = 0.15
"""The part of a game's answers that may go unread, as "Presque !" does, in a check that holds."""

# Playing. Certainty runs from 0 to 1: how surely these are the secrets, and are typed this way.

SURE_AGREEMENT = 0.9
"""A cue counts the pegs well placed even though an ending or a refusal spoils a few screens."""
LENIENT_CERTAINTY = 0.95
"""Given to a program in which near guesses end the round too: any sure way is preferred."""
LIKELY_CERTAINTY = 0.3
"""Two secrets of six win. The others may hold a colour that the program will not let be typed."""
SECRET_SHOWN = 0.7
"""In this part of the games. An example in the rules may be one game's secret, but not most."""
FEWEST_FACTS_OF_RULES = 2
"""As in "4 couleurs, 10 coups". A title and a greeting state none, however long."""
FEWEST_DRAWS = 40
"""Secrets seen in games. A fair draw of the course's then lacks a colour once in 10**18 times."""

# A function against the games that use it.

OBVIOUS_FAILURE_RATE = 0.1
"""A function that fails this often would show it in any game."""
CLEARLY_BETTER = 0.25
"""Games are a small sample. Their success must pass the function's by this much to belie it."""

# Cost.

GROWTH_ALLOWED = 3
"""From 16 items to 512, a cost may grow this much more than the reference's. A logarithm grows
2.3 times, a square root 5.7 times, and the length itself 32 times."""
