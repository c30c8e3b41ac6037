//! The plan file: what a study asks, and how each site's table answers.

mod analyses;
mod column;
pub(crate) mod dates;
mod derived;
mod entry;
mod error;
mod expr;
mod formula;
pub mod limits;
mod settings;
mod spellings;
#[cfg(test)]
mod tests;
mod variable;

use std::collections::HashMap;
use std::io::{self, Read};

use quintet_analysis::{Design, Inquiry};
use quintet_table::names;
use quintet_table::quoting::relayed;
use toml::de::DeTable;

use self::analyses::Analyses;
pub(crate) use self::column::Column;
use self::column::{Context, Site};
use self::derived::Derived;
use self::entry::{Entry, Section};
pub use self::error::PlanError;
use self::error::{Mistake, Mistakes};
pub(crate) use self::expr::Gap;
pub(crate) use self::settings::DEFAULT_MIN_CELL;
use self::settings::{Allowance, Settings};
pub(crate) use self::spellings::{Doubt, Spellings};
pub(crate) use self::variable::{Kind, Variable};

/// A study's variables and analyses, as all its parties agree on them.
///
/// ```
/// let text = r#"version = 1
/// [variables]
/// age = { type = "number", min = 18, max = 100 }
/// [[analyses]]
/// name = "Baseline"
/// kind = "describe"
/// variables = ["aeg"]
/// "#;
/// let error = quintet_study::Plan::parse(text).unwrap_err();
/// assert_eq!(error.to_string(), r#"line 7: "aeg" is no variable; did you mean "age"?"#);
/// ```
#[derive(Clone, Debug)]
pub struct Plan {
    text: String,
    settings: Settings,
    design: Design,
    /// The dates, and then the design's variables: those that are declared, and the conditions.
    pub(crate) variables: Vec<Variable>,
    pub(crate) declared: usize,
    pub(crate) derived: Vec<Derived>,
    columns: Vec<Column>,
    sites: Vec<Site>,
}

impl Plan {
    /// Reads the text of a plan file, of at most [`limits::PLAN_BYTES`].
    pub fn parse(text: &str) -> Result<Self, PlanError> {
        Self::load(text).map_err(|it| PlanError::new(text, it))
    }

    /// The same for a file's bytes, which are UTF-8 unless they start with a byte-order mark.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, PlanError> {
        let (text, encoding, has_errors) = encoding_rs::UTF_8.decode(bytes);
        let undecoded = text.find(char::REPLACEMENT_CHARACTER).filter(|_| has_errors);
        let mistake = match undecoded {
            _ if bytes.len() > limits::PLAN_BYTES => too_long(text.len()),
            Some(offset) => Mistake {
                offset,
                message: format!("this is not {}; save the plan as UTF-8", encoding.name()),
            },
            None => return Self::parse(&text),
        };
        Err(PlanError::new(&text, mistake.into()))
    }

    /// The same for a file, of which no more is read than a plan may have.
    pub fn read(file: impl Read) -> io::Result<Result<Self, PlanError>> {
        let mut bytes = Vec::new();
        file.take(limits::PLAN_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(Self::from_bytes(&bytes))
    }

    /// The text that it was read from.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The report's heading.
    pub fn title(&self) -> &str {
        &self.settings.title
    }

    /// What it asks of the rows.
    pub fn design(&self) -> &Design {
        &self.design
    }

    /// Whether two tables are enough.
    pub fn allows_two_sites(&self) -> bool {
        self.settings.allowed.contains(&Allowance::TwoSites)
    }

    /// Whether a row that lacks any variable is dropped.
    pub fn needs_complete_rows(&self) -> bool {
        self.settings.complete_rows
    }

    /// The sites that have settings of their own.
    pub fn named_sites(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.sites.iter().map(|it| it.name.as_str())
    }

    /// The one of the [named sites](Self::named_sites) whose settings apply to `site`. Letter case
    /// and spacing count only where they tell two apart.
    pub fn named_site(&self, site: &str) -> Option<&str> {
        names::find(self.named_sites(), site).map(|at| self.sites[at].name.as_str())
    }

    /// Each way in which it discloses more than the defaults would, as a sentence.
    pub fn allowances(&self) -> Vec<String> {
        self.settings.allowances()
    }

    pub(crate) fn missing_codes(&self) -> &[String] {
        &self.settings.missing
    }

    /// For each of the design's variables, and then for each date, those that it is derived from.
    /// Of two that read one column at any site, the later counts as derived from the earlier.
    pub(crate) fn sources(&self) -> Vec<Vec<usize>> {
        let (dates, count) = (self.dates(), self.variables.len());
        let place = |slot: usize| (slot + count - dates) % count;
        let mut sources = vec![Vec::new(); count];
        for derived in &self.derived {
            let used = (0..count).filter(|&slot| derived.expression.uses(slot));
            sources[place(derived.slot)].extend(used.map(place));
        }
        for site in self.named_sites().map(Some).chain([None]) {
            let mut readers = HashMap::new();
            for Column { slot, name, .. } in self.columns(site) {
                let first = *readers.entry(names::fold(name)).or_insert(slot);
                sources[place(*slot)].extend((first != slot).then(|| place(*first)));
            }
        }
        sources
    }

    /// How many variables come before the design's.
    pub(crate) fn dates(&self) -> usize {
        self.variables.len() - self.design.variables.len()
    }

    /// The columns of one of the named sites, or of any other.
    pub(crate) fn columns(&self, site: Option<&str>) -> Vec<&Column> {
        let site = self.sites.iter().find(|it| Some(it.name.as_str()) == site);
        let own = |slot| site?.columns.iter().find(|it| it.slot == slot);
        self.columns.iter().map(|usual| own(usual.slot).unwrap_or(usual)).collect()
    }

    fn load(text: &str) -> Result<Self, Mistakes> {
        if text.len() > limits::PLAN_BYTES {
            return Err(too_long(limits::PLAN_BYTES).into());
        }
        let table = DeTable::parse(text).map_err(|error| Mistake {
            offset: error.span().map_or(0, |it| it.start),
            message: format!("this is not TOML: {}", relayed(error.message())),
        })?;
        let root = Section::new(table.get_ref(), 0);
        let (settings, mut mistakes) = (Settings::load(&root)?, Mistakes::default());

        let load = |entry| mistakes.note(Variable::load(entry)).zip(Some(entry));
        let entries = named(root.need("a plan", "variables")?, limits::VARIABLES)?;
        let mut declared = Vec::from_iter(entries.into_iter().filter_map(load));
        mistakes.stop()?;
        declared.sort_by_key(|it| it.0.kind != Kind::Date);
        let (mut variables, entries): (Vec<_>, Vec<_>) = declared.into_iter().unzip();
        let dates = variables.partition_point(|it| it.kind == Kind::Date);

        let context = Context { variables: &variables, missing: &settings.missing };
        let (columns, mut derived) = sources(context, &entries, &mut mistakes)?;
        let listed = root.need("a plan", "analyses")?.list(limits::ANALYSES)?;
        let mut loader = Analyses::new(&variables, dates);
        let analyses = listed.iter().filter_map(|&it| mistakes.note(loader.load(it))).collect();
        let sites = root.read("sites", |it| named(it, limits::SITES))?.unwrap_or_default();
        let sites = sites.into_iter().filter_map(|it| mistakes.note(context.site(it, &columns)));
        let sites = sites.collect();
        mistakes.stop()?;

        for (variable, expression) in loader.conditions {
            derived.push(Derived { slot: variables.len(), expression, offset: variable.offset });
            variables.push(variable);
        }
        let design = Design {
            variables: variables[dates..].iter().map(Variable::analysed).collect(),
            analyses,
            min_cell: settings.min_cell as u32,
            allow_small_bins: settings.allowed.contains(&Allowance::SmallBins),
            allow_overlaps: settings.allowed.contains(&Allowance::Overlaps),
            max_rows: settings.max_rows,
        };
        let (text, declared) = (text.to_owned(), entries.len());
        let plan = Self { text, settings, design, variables, declared, derived, columns, sites };
        Inquiry::with_sources(&plan.design, 1, &plan.sources()).map_err(|flaw| {
            let analysis = flaw.analysis.and_then(|at| listed.get(at)).map(|it| it.offset);
            let variable = flaw.variable.and_then(|at| plan.variables.get(dates + at));
            let offset = variable.map(|it| it.offset).or(analysis).unwrap_or(0);
            Mistake { offset, message: flaw.message }
        })?;
        Ok(plan)
    }
}

fn too_long(offset: usize) -> Mistake {
    Mistake {
        offset,
        message: format!("the plan is past the limit of {} bytes", limits::PLAN_BYTES),
    }
}

/// The entries of a table whose keys are the user's names.
fn named(entry: Entry, most: usize) -> Result<Vec<Entry>, Mistake> {
    let entries = entry.section()?.entries;
    entry.limit(entries.len(), most).map(|()| entries)
}

/// Where the value of each variable comes from.
fn sources(
    context: Context,
    entries: &[Entry],
    mistakes: &mut Mistakes,
) -> Result<(Vec<Column>, Vec<Derived>), Mistake> {
    let (mut columns, mut derived) = (Vec::new(), Vec::new());
    for (slot, entry) in entries.iter().enumerate() {
        let section = entry.section()?;
        let column = mistakes.note(context.column(slot, &section));
        let column = column.unwrap_or_else(|| context.plain(slot));
        match section.get("from") {
            Some(from) => derived.extend(mistakes.note(Derived::load(
                from,
                &section,
                &column,
                context.variables,
            ))),
            None => columns.push(column),
        }
    }
    Ok((columns, mistakes.note(derived::order(derived, context.variables)).unwrap_or_default()))
}
