//! Mistakes in `teste_solution`.

use std::ops::Range;

use super::{Entry, Rung};
use crate::grading::boards::{
    BoardCase, EXAM_SOLUTION, SIDE, Sums, column_sums, row_sums, running_totals,
};
use crate::objectif_somme::{EXAM_BOARD, EXAM_COLUMN_TARGETS, EXAM_ROW_TARGETS};

pub type Model = fn(&BoardCase) -> bool;

const ALL: Range<usize> = 0..SIDE;
const FIRST: Range<usize> = 0..1;
const LAST: Range<usize> = SIDE - 1..SIDE;
const BUT_FIRST: Range<usize> = 1..SIDE;
const BUT_LAST: Range<usize> = 0..SIDE - 1;
const NONE: Range<usize> = 0..0;

pub static CATALOGUE: &[Entry<Model>] = &[
    Entry::new(
        "colonnes_oubliees",
        Rung::Misconception,
        "Seules les lignes comptent dans la réponse",
        "Une colonne fausse doit aussi faire répondre False. Si vous testez déjà les colonnes, \
         vérifiez que ce test est atteint, et que son False est bien renvoyé par un return.",
        &[|b| checks(b, ALL, NONE)],
    ),
    Entry::new(
        "lignes_oubliees",
        Rung::Misconception,
        "Seules les colonnes comptent dans la réponse",
        "Une ligne fausse doit aussi faire répondre False. Si vous testez déjà les lignes, vérifiez \
         que ce False est bien renvoyé par un return, et qu'il n'est pas effacé ensuite.",
        &[|b| checks(b, NONE, ALL)],
    ),
    Entry::new(
        "colonnes_lues_en_lignes",
        Rung::Edits,
        "Le test des colonnes additionne des lignes",
        "Le premier indice choisit la ligne, le second la colonne. Pour descendre une colonne, \
         lequel des deux doit changer ?",
        &[
            |b| checks(b, ALL, NONE) && row_sums(&b.cells) == b.column_targets,
            |b| checks(b, NONE, ALL) && column_sums(&b.cells) == b.row_targets,
        ],
    ),
    Entry::new(
        "cibles_inversees",
        Rung::Slip,
        "Les cibles des lignes et celles des colonnes sont confondues",
        "Les sommes des lignes se comparent au deuxième paramètre, celles des colonnes au \
         troisième. Vérifiez l'ordre des paramètres et celui des deux indices.",
        &[|b| targets_are(b, b.column_targets, b.row_targets)],
    ),
    Entry::new(
        "return_dans_la_boucle",
        Rung::Edits,
        "La fonction répond avant d'avoir tout vérifié",
        "Un return arrête la fonction, même au milieu d'une boucle. Une somme fausse suffit pour \
         répondre False ; combien faut-il en avoir vérifié pour répondre True ?",
        &[
            |b| checks(b, FIRST, NONE),
            |b| checks(b, NONE, FIRST),
            |b| checks(b, FIRST, FIRST),
            |b| checks(b, ALL, FIRST),
            |b| checks(b, FIRST, ALL),
            |b| b.rows_met().contains(&true),
            |b| ALL.into_iter().any(|line| b.rows_met()[line] && b.columns_met()[line]),
        ],
    ),
    Entry::new(
        "derniere_comparaison_seule",
        Rung::Edits,
        "Seule la dernière comparaison décide du résultat",
        "Chaque tour de boucle efface la conclusion du précédent, ou la comparaison est placée \
         après la boucle. Une somme fausse doit faire répondre False, même si les suivantes sont bonnes.",
        &[
            |b| checks(b, LAST, NONE),
            |b| checks(b, NONE, LAST),
            |b| checks(b, LAST, LAST),
            |b| checks(b, ALL, LAST),
            |b| checks(b, LAST, ALL),
        ],
    ),
    Entry::new(
        "derniere_ligne_oubliee",
        Rung::Edits,
        "La dernière ligne ou la dernière colonne est oubliée",
        "Écrivez les indices que prennent vos boucles : la borne de fin de range est exclue.",
        &[
            |b| checks(b, BUT_LAST, ALL),
            |b| checks(b, ALL, BUT_LAST),
            |b| checks(b, BUT_LAST, BUT_LAST),
            |b| {
                partial_sums_meet(b, BUT_LAST, BUT_LAST)
                    && partial_sums_meet(&b.transposed(), BUT_LAST, BUT_LAST)
            },
        ],
    ),
    Entry::new(
        "premiere_ligne_oubliee",
        Rung::Edits,
        "La première ligne ou la première colonne est oubliée",
        "En Python, le premier élément d'une liste a l'indice 0.",
        &[
            |b| checks(b, BUT_FIRST, ALL),
            |b| checks(b, ALL, BUT_FIRST),
            |b| checks(b, BUT_FIRST, BUT_FIRST),
        ],
    ),
    Entry::new(
        "somme_non_remise_a_zero",
        Rung::Edits,
        "La somme n'est pas remise à zéro",
        "La somme d'une ligne ou d'une colonne s'ajoute à celle de la précédente. À quel endroit \
         faut-il repartir de zéro ?",
        &[
            |b| running_totals(row_sums(&b.cells)) == b.row_targets && checks(b, NONE, ALL),
            |b| running_totals(column_sums(&b.cells)) == b.column_targets && checks(b, ALL, NONE),
            |b| running_totals_meet(b, 0),
            |b| running_totals_meet(b, row_sums(&b.cells).iter().sum()),
        ],
    ),
    Entry::new(
        "ou_au_lieu_de_et",
        Rung::Edits,
        "Il suffit que les lignes ou les colonnes soient justes",
        "Il faut que les lignes et les colonnes soient justes : une seule somme fausse fait \
         répondre False. Relisez vos and et vos or.",
        &[
            |b| checks(b, ALL, NONE) || checks(b, NONE, ALL),
            |b| ALL.into_iter().all(|line| b.rows_met()[line] || b.columns_met()[line]),
        ],
    ),
    Entry::new(
        "totaux_seulement",
        Rung::Misconception,
        "Seul le total du plateau est comparé",
        "Deux erreurs peuvent se compenser dans un total. Chaque ligne et chaque colonne doit \
         atteindre sa propre cible.",
        &[
            |b| total_meets(b, b.row_targets) && total_meets(b, b.column_targets),
            |b| total_meets(b, b.row_targets),
            |b| total_meets(b, b.column_targets),
            |b| checks(b, ALL, NONE) && total_meets(b, b.column_targets),
        ],
    ),
    Entry::new(
        "inegalite",
        Rung::Edits,
        "Une somme est acceptée sans être égale à sa cible",
        "Une somme doit être exactement égale à sa cible : trop petite ou trop grande, elle est \
         fausse. Relisez vos comparaisons.",
        &[
            |b| compares(b, i64::le, i64::le),
            |b| compares(b, i64::ge, i64::ge),
            |b| compares(b, i64::le, i64::eq),
            |b| compares(b, i64::ge, i64::eq),
            |b| compares(b, i64::eq, i64::le),
            |b| compares(b, i64::eq, i64::ge),
        ],
    ),
    Entry::new(
        "cible_quelconque",
        Rung::Misconception,
        "Une somme est comparée à n'importe quelle cible",
        "Il ne suffit pas qu'une somme figure parmi les cibles : elle doit être égale à la cible \
         de même indice.",
        &[
            |b| {
                row_sums(&b.cells).iter().all(|sum| b.row_targets.contains(sum))
                    && column_sums(&b.cells).iter().all(|sum| b.column_targets.contains(sum))
            },
            |b| {
                sorted(row_sums(&b.cells)) == sorted(b.row_targets)
                    && sorted(column_sums(&b.cells)) == sorted(b.column_targets)
            },
        ],
    ),
    Entry::new(
        "indice_au_lieu_de_cible",
        Rung::Edits,
        "Une somme est comparée à un indice, et non à une cible",
        "La variable de votre boucle est le numéro de la ligne ou de la colonne. La cible, elle, \
         est rangée à ce numéro dans la liste des cibles.",
        &[|b| row_sums(&b.cells) == [0, 1, 2, 3, 4]],
    ),
    Entry::new(
        "exemple_au_lieu_du_parametre",
        Rung::Edits,
        "L'exemple de l'énoncé est utilisé à la place d'un paramètre",
        "La fonction doit marcher pour n'importe quel plateau : elle ne doit lire que ses trois \
         paramètres, et non les variables de l'exemple.",
        &[
            |b| BoardCase { cells: EXAM_BOARD, ..*b }.is_solved(),
            |b| BoardCase { cells: EXAM_SOLUTION, ..*b }.is_solved(),
            |b| targets_are(b, EXAM_ROW_TARGETS, EXAM_COLUMN_TARGETS),
            |b| targets_are(b, EXAM_ROW_TARGETS, b.column_targets),
            |b| targets_are(b, b.row_targets, EXAM_COLUMN_TARGETS),
        ],
    ),
    Entry::new(
        "copie_superficielle",
        Rung::Edits,
        "Le plateau est abîmé pendant le calcul",
        "Copier une liste de listes ne copie pas ses lignes : écrire dans la copie change aussi \
         l'original. Avez-vous vraiment besoin d'écrire dans un plateau ?",
        &[
            |b| checks(b, ALL, NONE) && checks(&mirrored(b), NONE, ALL),
            |b| checks(b, ALL, NONE) && checks(&mirrored(&b.transposed()), ALL, NONE),
            |b| mirrored(b).is_solved(),
            |b| {
                let first_row_holds_the_totals =
                    b.row_targets[0] == b.column_targets.iter().sum::<i64>();
                first_row_holds_the_totals && checks(b, BUT_FIRST, ALL)
            },
            |b| mirrored(&b.transposed()).is_solved(),
        ],
    ),
    Entry::new(
        "reponse_inversee",
        Rung::Edits,
        "True et False sont inversés",
        "La fonction doit renvoyer True quand le plateau est une solution. Relisez votre condition.",
        &[|b| !b.is_solved()],
    ),
];

/// Whether these rows and these columns meet their targets.
fn checks(board: &BoardCase, rows: Range<usize>, columns: Range<usize>) -> bool {
    !board.rows_met()[rows].contains(&false) && !board.columns_met()[columns].contains(&false)
}

fn targets_are(board: &BoardCase, row_targets: Sums, column_targets: Sums) -> bool {
    BoardCase { row_targets, column_targets, ..*board }.is_solved()
}

fn partial_sums_meet(board: &BoardCase, mut rows: Range<usize>, columns: Range<usize>) -> bool {
    let sum = |row: usize| {
        board.cells[row][columns.clone()].iter().map(|&cell| i64::from(cell)).sum::<i64>()
    };
    rows.all(|row| sum(row) == board.row_targets[row])
}

fn running_totals_meet(board: &BoardCase, carried_to_columns: i64) -> bool {
    running_totals(row_sums(&board.cells)) == board.row_targets
        && running_totals(column_sums(&board.cells)).map(|sum| sum + carried_to_columns)
            == board.column_targets
}

fn total_meets(board: &BoardCase, targets: Sums) -> bool {
    row_sums(&board.cells).iter().sum::<i64>() == targets.iter().sum::<i64>()
}

type Comparison = fn(&i64, &i64) -> bool;

fn compares(board: &BoardCase, for_rows: Comparison, for_columns: Comparison) -> bool {
    row_sums(&board.cells).iter().zip(&board.row_targets).all(|(sum, target)| for_rows(sum, target))
        && column_sums(&board.cells)
            .iter()
            .zip(&board.column_targets)
            .all(|(sum, target)| for_columns(sum, target))
}

fn sorted(mut sums: Sums) -> Sums {
    sums.sort_unstable();
    sums
}

/// What transposing into a shallow copy leaves: one triangle written over the other.
fn mirrored(board: &BoardCase) -> BoardCase {
    let cell = |row: usize, column: usize| board.cells[row.min(column)][row.max(column)];
    BoardCase {
        cells: std::array::from_fn(|row| std::array::from_fn(|column| cell(row, column))),
        ..*board
    }
}
