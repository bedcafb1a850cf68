//! What a source defines and imports. Names are normalised as Python does.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

use super::brackets;
use super::tokens::{Kind, Token, tokens};

#[derive(Debug, PartialEq, Eq)]
pub struct Import {
    /// Dotted, without the dots of a relative import. Empty for `from . import outils`.
    pub module: String,
    /// What `from` takes out of it.
    pub names: Vec<String>,
}

/// The names given to functions: by `def` at any depth, to a lambda, or to another of them.
pub fn defined_functions(cells: &[String]) -> HashSet<String> {
    let (mut functions, mut aliases) = (HashSet::new(), Vec::new());
    for line in cells.iter().flat_map(|cell| statements(cell)) {
        let words: Vec<&str> = line.iter().take(4).map(|token| token.text).collect();
        let in_margin = line[0].column == 0;
        match words[..] {
            ["def", name, ..] | ["async", "def", name, ..] => functions.extend(identifier(name)),
            [name, "=", "lambda", ..] if in_margin => functions.extend(identifier(name)),
            [alias, "=", name] if in_margin => aliases.push((alias, name)),
            _ => {}
        }
    }
    aliases.retain(|(_, name)| identifier(name).is_some_and(|name| functions.contains(&name)));
    functions.extend(aliases.into_iter().filter_map(|(alias, _)| identifier(alias)));
    functions
}

/// Those that start in the margin.
pub fn defined_classes(cells: &[String]) -> HashSet<String> {
    let class = |line: Vec<Token<'_>>| match line[..] {
        [Token { text: "class", column: 0, .. }, name, ..] => identifier(name.text),
        _ => None,
    };
    cells.iter().flat_map(|cell| statements(cell)).filter_map(class).collect()
}

/// By `import`, `from`, `import_module("…")` or `__import__("…")`, at any depth.
pub fn imports(source: &str) -> Vec<Import> {
    let whole = |module: String| Import { module, names: Vec::new() };
    let mut found = Vec::new();
    for line in statements(source) {
        for call in line.windows(3) {
            if matches!(call[0].text, "import_module" | "__import__") && call[2].kind == Kind::Text
            {
                found.push(whole(call[2].text.trim_matches(['\'', '"', '.']).nfkc().collect()));
            }
        }
        let Some(keyword) = line.iter().position(|token| token.text == "import") else { continue };
        let names = line[keyword + 1..].split(|token| token.text == ",").map(dotted_name);
        let names = names.filter(|name| !name.is_empty());
        match line[..keyword].iter().rposition(|token| token.text == "from") {
            Some(from) => found.push(Import {
                module: dotted_name(&line[from + 1..keyword]),
                names: names.collect(),
            }),
            None => found.extend(names.map(whole)),
        }
    }
    found
}

/// "jeu.outils" for the tokens of `(.jeu.outils as o`.
fn dotted_name(tokens: &[Token<'_>]) -> String {
    let named = tokens.iter().take_while(|token| token.text != "as");
    named.filter_map(|token| identifier(token.text)).collect::<Vec<_>>().join(".")
}

fn identifier(word: &str) -> Option<String> {
    word.starts_with(|first: char| first.is_alphabetic() || first == '_')
        .then(|| word.nfkc().collect())
}

fn statements(source: &str) -> Vec<Vec<Token<'_>>> {
    brackets::statements(&tokens(source).collect::<Vec<_>>())
}
