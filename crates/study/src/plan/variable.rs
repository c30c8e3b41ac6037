//! What a plan knows of each row. A variable's *slot* is its place in the plan's list of them.

use quintet_analysis::Scale;
use quintet_table::Number;

use super::entry::{Entry, Result, Section};
use super::{dates, limits};
use crate::nearest::{quote, suggest};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Number,
    Category,
    Boolean,
    Date,
}

/// Its values are integers: a number times `10^decimals`, a level's place, or days since 1970.
#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub(crate) name: String,
    pub(crate) kind: Kind,
    pub(crate) min: i64,
    pub(crate) max: i64,
    pub(crate) decimals: u32,
    pub(crate) rounds: bool,
    pub(crate) levels: Vec<String>,
    step: Option<i64>,
    /// Where the plan declares it.
    pub(crate) offset: usize,
}

const KINDS: [(&str, Kind); 4] = [
    ("number", Kind::Number),
    ("category", Kind::Category),
    ("boolean", Kind::Boolean),
    ("date", Kind::Date),
];

impl Kind {
    pub(super) fn described(self) -> &'static str {
        match self {
            Self::Number => "a number",
            Self::Category => "a category",
            Self::Boolean => "a boolean",
            Self::Date => "a date",
        }
    }

    fn keys(self) -> Vec<&'static str> {
        let own: &[_] = match self {
            Self::Number => &["min", "max", "decimals", "round", "step"],
            Self::Category | Self::Boolean => &["levels", "aliases"],
            Self::Date => &["format"],
        };
        [&["type", "column", "from"], own].concat()
    }
}

impl Variable {
    pub(super) fn boolean(name: String, offset: usize) -> Self {
        let (kind, levels) = (Kind::Boolean, vec!["no".into(), "yes".into()]);
        Self { name, kind, min: 0, max: 1, decimals: 0, rounds: false, levels, step: None, offset }
    }

    pub(super) fn load(entry: Entry) -> Result<Self> {
        let (name, section) = (entry.name(entry.key)?, entry.section()?);
        if section.get("type").is_none() {
            section.allow("a variable", &KINDS.map(|it| it.1.keys()).concat())?;
        }
        let kind = section.need(&quote(&name), "type")?.choice("type", &KINDS)?;
        section.allow(kind.described(), &kind.keys())?;
        let boolean = Self::boolean(name, entry.offset);
        match kind {
            Kind::Number => Self { kind, levels: Vec::new(), ..boolean }.with_range(&section),
            Kind::Category => {
                let levels = levels(section.need(&quote(&boolean.name), "levels")?)?;
                Ok(Self { kind, max: levels.len() as i64 - 1, levels, ..boolean })
            }
            Kind::Boolean => match section.get("levels") {
                Some(listed) if levels(listed)? != boolean.levels => Err(listed.mistake(
                    "a boolean's levels are \"no\" and \"yes\"; give it `aliases`, or make it a \
                     category",
                )),
                _ => Ok(boolean),
            },
            Kind::Date => {
                let (min, max) = dates::range().into_inner();
                Ok(Self { kind, min, max, levels: Vec::new(), ..boolean })
            }
        }
    }

    fn with_range(mut self, section: &Section) -> Result<Self> {
        let decimals = section.read("decimals", |it| it.count(0..=limits::DECIMALS.into()))?;
        self.decimals = decimals.unwrap_or(0) as u32;
        self.rounds = section.read("round", Entry::flag)?.unwrap_or(false);
        let owner = quote(&self.name);
        let (min, max) = (section.need(&owner, "min")?, section.need(&owner, "max")?);
        (self.min, self.max) = (self.scaled(min)?, self.scaled(max)?);
        if self.min > self.max {
            let [least, most] = self.range();
            return Err(min.mistake(format!("{owner} has `min` ({least}) above `max` ({most})")));
        }
        self.step = section.read("step", |entry| match self.scaled(entry)? {
            step @ 1.. => Ok(step),
            _ => Err(entry.mistake("`step` must be above zero")),
        })?;
        Ok(self)
    }

    fn scaled(&self, entry: Entry) -> Result<i64> {
        let (key, decimals, most) = (entry.key, self.decimals, limits::MAGNITUDE.ilog10());
        match entry.number()?.scaled(decimals) {
            Some(value) if value.unsigned_abs() <= 10u128.pow(most) => Ok(value as i64),
            Some(_) => Err(entry.mistake(format!(
                "`{key}` needs more than {most} digits with {decimals} decimal(s); narrow the \
                 range, or lower `decimals`"
            ))),
            None => Err(entry.mistake(format!(
                "`{key}` has more than the variable's {decimals} decimal(s); raise `decimals`"
            ))),
        }
    }

    /// A number's `min` and `max`, as the plan has them.
    pub(crate) fn range(&self) -> [Number; 2] {
        [self.min, self.max].map(|it| Number::new(it.into(), -(self.decimals as i32)))
    }

    /// Whether its values can only be 0 and 1.
    pub(super) fn is_binary(&self) -> bool {
        (self.min, self.max, self.decimals) == (0, 1, 0)
    }

    pub(super) fn level(&self, name: &str) -> std::result::Result<usize, String> {
        self.levels.iter().position(|it| it == name).ok_or_else(|| {
            let hint = suggest(name, &self.levels);
            format!("{} is no level of {}; {hint}", quote(name), quote(&self.name))
        })
    }

    pub(super) fn analysed(&self) -> quintet_analysis::Variable {
        let Self { min, max, decimals, step, .. } = *self;
        let scale = match self.kind {
            Kind::Number | Kind::Date => Scale::Number { min, max, decimals, step },
            Kind::Category | Kind::Boolean => Scale::Levels(self.levels.clone()),
        };
        quintet_analysis::Variable { name: self.name.clone(), scale }
    }
}

fn levels(entry: Entry) -> Result<Vec<String>> {
    let mut levels = Vec::new();
    for item in entry.list(limits::LEVELS)? {
        let level = item.name(&item.spelling()?)?;
        if levels.contains(&level) {
            return Err(item.mistake(format!("the level {} is listed twice", quote(&level))));
        }
        levels.push(level);
    }
    if levels.is_empty() { Err(entry.mistake("`levels` lists none")) } else { Ok(levels) }
}

/// The slot of the variable that has just this name.
pub(super) fn find(variables: &[Variable], name: &str) -> std::result::Result<usize, String> {
    variables.iter().position(|it| it.name == name).ok_or_else(|| {
        let hint = suggest(name, variables.iter().map(|it| &it.name));
        format!("{} is no variable; {hint}", quote(name))
    })
}
