//! Keys, uploads, partial results, results and scores.

use quintet_stats::{Model, Report, Result, Schema, Table, inspect};

use super::layout::{KEYS, Outline};
use super::study::{FULL_SCHEMA, RING_DEGREE, Roles, Study, key_files};
use crate::Target;
use crate::target::{OneOf, allowed, show};

const SUMS_SCHEMA: &str = "version = 1\nmax_rows = 5000\nmin_rows = 1\njobs = ['sum']\n\
    [[columns]]\nname = 'x'\nmin = 0\nmax = 9\n";
const SCORES_SCHEMA: &str = "version = 1\nmax_rows = 300\nmin_rows = 1\n\
    jobs = ['variance', 'score']\n\
    [weights]\nmin = -1\nmax = 1\ndecimals = 0\n\
    [[columns]]\nname = 'x'\nmin = -5\nmax = 5\nmissing = true\n";

/// Loads a file, and passes it on to the roles that come after it.
pub fn stats_files() -> Box<dyn Target> {
    let studies = [(SUMS_SCHEMA, 1, 4), (SCORES_SCHEMA, 2, 5), (FULL_SCHEMA, 2, 7)];
    let target = |(schema, lanes, primes)| Box::new(Files(Study::new(schema, lanes, primes))) as _;
    Box::new(OneOf(studies.map(target).into()))
}

struct Files(Study);

impl Target for Files {
    fn seeds(&self) -> Vec<Vec<u8>> {
        let Study { outline, materials, roles } = &self.0;
        let upload = |rows| upload(roles, rows).expect("a table that fits");
        let (short, longer) = (upload(3), upload(RING_DEGREE + 1));
        // A partial result keeps one chunk as it is, and turns more into sums.
        let mut chains = vec![roles.partial(&short), roles.partial(&longer), roles.result(&short)];
        chains.extend(roles.score(&short, &model(roles.schema())).ok().map(Ok));
        chains.push(Ok(short));
        let chain = |file: Result<Vec<u8>>| {
            outline.chain_input(&file.expect("a valid run")).expect("a valid file")
        };
        let keys = KEYS.iter().zip(materials).map(|(kind, it)| outline.key_input(kind, it));
        chains.into_iter().map(chain).chain(keys).collect()
    }

    fn run(&self, input: &[u8]) -> bool {
        let (outline, file) = Outline::assemble(input);
        let description = allowed(inspect(&file[..]));
        description.iter().for_each(|it| show(format_args!("{it:?}")));
        match KEYS.iter().position(|&kind| description.iter().any(|it| it.kind() == kind)) {
            Some(key) => {
                // The other two keys take on the file's plan, so that a changed one is run too.
                let mut files = key_files(&outline, &self.0.materials);
                files[key] = file;
                allowed(Roles::read(&files).and_then(|roles| use_keys(&roles)));
            }
            None => use_chain(&self.0.roles, &file),
        }
        description.is_some()
    }
}

fn use_keys(roles: &Roles) -> Result<()> {
    let plan = roles.public.plan();
    show(format_args!("{plan:?} {} {}", plan.upload_size(u64::MAX), plan.schema().to_toml()));
    allowed(plan.key_sizes());
    allowed(plan.result_size(&roles.options()));
    roles.evaluation.write(std::io::sink())?;
    upload(roles, 3).map(|upload| use_chain(roles, &upload))
}

/// Offers `file` to every role, whatever it says that it is.
fn use_chain(roles: &Roles, file: &[u8]) {
    allowed(roles.secret.decrypt(file)).inspect(use_report);
    allowed(roles.read_scores(file));
    allowed(roles.partial(file).and_then(|it| roles.report(&it))).inspect(use_report);
    allowed(roles.score(file, &model(roles.schema())).and_then(|it| roles.read_scores(&it)));
}

fn use_report(report: &Report) {
    show(format_args!("{report:?}"));
    allowed(report.fit(&report.columns[0].name));
    report.groups.iter().for_each(|group| _ = allowed(group.fit(&report.columns[0].name)));
}

fn model(schema: &Schema) -> Model {
    Model::new(schema.weights().min())
        .with_weight(schema.columns()[0].name(), schema.weights().max())
}

/// An upload of `rows` rows from the ends of the schema's ranges.
fn upload(roles: &Roles, rows: usize) -> Result<Vec<u8>> {
    let schema = roles.schema();
    let ends = |it: &quintet_stats::Column| [it.min(), it.max()].map(|end| end.to_string()).into();
    let mut columns: Vec<(_, Vec<_>)> =
        schema.columns().iter().map(|it| (it.name(), ends(it))).collect();
    columns.extend(schema.groups().map(|it| (it.column(), it.levels().to_vec())));
    let row = |row: usize| {
        let cells = columns.iter().zip(0..).map(|((name, values), at)| match row {
            0 => name,
            _ => values[(row >> (at % 2)) % values.len()].as_str(),
        });
        cells.collect::<Vec<_>>().join("\t") + "\n"
    };
    let text: String = (0..=rows).map(row).collect();
    let table = Table::new(text.as_bytes()).decimal_mark(quintet_stats::DecimalMark::Point);
    Ok(roles.upload(table.header_line(1))?.0)
}
