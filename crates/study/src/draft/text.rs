//! The draft as TOML. The user's text is always in quotes, in comments too.

use quintet_table::quoting::{excerpt, toml_string};

use super::judge::Declaration;
use crate::plan::DEFAULT_MIN_CELL;

/// Enough to see what happened, in a plan that stays within its limit.
const MOST_LEFT_OUT: usize = 100;

const EXAMPLES: &str = r#"
# More analyses, for your own variables. Any may have a condition, such as where = "age >= 18".
#
# [[analyses]]
# name = "Weight"
# kind = "linear"  # or "logistic", for an outcome that is yes or no
# formula = "weight ~ age + sex"
#
# [[analyses]]
# name = "Survival"
# kind = "survival"  # or "cox", with formula = "age + sex" in place of `by`
# time = "days"
# event = "status = 1"
# by = "sex"

# A site whose table differs has its own column, aliases or date format.
#
# [sites.north]
# sex = { column = "gender", aliases = { F = ["2"], M = ["1"] } }
"#;

pub(super) struct Declared<'a> {
    pub(super) name: String,
    pub(super) column: &'a str,
    pub(super) declaration: Declaration,
}

pub(super) fn write(variables: &[Declared], left_out: &[(&str, &str)]) -> String {
    let mut text = format!(
        "# Every site sees this plan, so read it before you share it. Ranges are rounded outward to\n\
         # powers of ten: make them suit every site, from what is possible and not from your rows.\n\
         version = 1\n\
         title = \"Study\"\n\
         # A figure of fewer patients than this is withheld.\n\
         min_cell = {DEFAULT_MIN_CELL}\n\
         # Codes for a missing cell, besides an empty one and NA.\n\
         missing = []\n\
         \n\
         # A category's first level is the reference. A number that is a code should be a category.\n\
         # `step` is the width of a bin, for quartiles and survival times.\n\
         [variables]\n"
    );
    for Declared { name, column, declaration } in variables {
        let source = match name == column {
            true => String::new(),
            false => format!(", column = {}", toml_string(column)),
        };
        text += &format!("{} = {{ {}{source} }}\n", key(name), keys(declaration));
    }
    text += "# bmi = { type = \"number\", from = \"kg / (m * m)\", min = 10, max = 80, decimals = 1, \
             round = true }\n";
    if !left_out.is_empty() {
        text += "\n# Columns that were left out:\n";
    }
    for (name, reason) in left_out.iter().take(MOST_LEFT_OUT) {
        text += &format!("#   {} {reason}\n", toml_string(&excerpt(name.as_bytes())));
    }
    if left_out.len() > MOST_LEFT_OUT {
        text += &format!("#   and {} more\n", left_out.len() - MOST_LEFT_OUT);
    }
    let described = variables.iter().filter(|it| !matches!(it.declaration, Declaration::Date));
    text += &format!(
        "\n[[analyses]]\nname = \"Baseline\"\nkind = \"describe\"\nvariables = {}\n\
         # by = \"arm\"\n",
        list(described.map(|it| &it.name))
    );
    text + EXAMPLES
}

fn key(name: &str) -> String {
    let is_bare = name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_');
    if is_bare { name.into() } else { toml_string(name) }
}

fn list<'a>(items: impl IntoIterator<Item = &'a String>) -> String {
    format!("[{}]", Vec::from_iter(items.into_iter().map(|it| toml_string(it))).join(", "))
}

fn keys(declaration: &Declaration) -> String {
    match declaration {
        Declaration::Number { range: [min, max], decimals, rounds, step } => {
            let mut keys = vec![format!("type = \"number\", min = {min}, max = {max}")];
            keys.extend((*decimals > 0).then(|| format!("decimals = {decimals}")));
            keys.extend(rounds.then(|| "round = true".into()));
            keys.extend(step.map(|it| format!("step = {it}")));
            keys.join(", ")
        }
        Declaration::Category(levels) => format!("type = \"category\", levels = {}", list(levels)),
        Declaration::Boolean => "type = \"boolean\"".into(),
        Declaration::Date => "type = \"date\"".into(),
    }
}
