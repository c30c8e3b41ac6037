//! Made-up findings with every part that a report can show.

use std::cell::Cell;

use quintet_analysis::*;
use quintet_report::Report;

/// How to fill a report.
pub(crate) struct Sample<'a> {
    /// Makes each name and level from its usual spelling.
    pub(crate) name: &'a dyn Fn(&str) -> String,
    /// Makes each figure from its usual value.
    pub(crate) figure: &'a dyn Fn(f64) -> f64,
    pub(crate) groups: usize,
    pub(crate) rows: u64,
    pub(crate) steps: u64,
}

pub(crate) const USUAL: Sample =
    Sample { name: &|name| name.into(), figure: &|it| it, groups: 2, rows: 200, steps: 4 };

/// Twenty groups, long names and long curves.
pub(crate) fn crowded() -> Report {
    let name = |name: &str| format!("{} {} {name}", "A rather long name, 体重", "W".repeat(40));
    Sample { name: &name, groups: 20, rows: 3_000_000, steps: 4000, ..USUAL }.report()
}

/// Takes its figures from `values`, in turn.
pub(crate) fn filled_with(values: &[f64]) -> Report {
    let turn = Cell::new(0);
    Sample { figure: &|_| values[turn.replace(turn.get() + 1) % values.len()], ..USUAL }.report()
}

impl Sample<'_> {
    pub(crate) fn report(&self) -> Report {
        let name = self.name;
        let finding = |title: &str, figures| Finding {
            name: name(title),
            condition: Some(name("age >= 18")),
            method: format!("The method of {}. Shared.", name(title)),
            count: Some(self.rows),
            lost: vec![Loss { reason: format!("lack {}", name("age")), rows: Some(12) }],
            withheld: None,
            figures,
        };
        let asked = Model { formula: name("died ~ arm"), ..Model::default() };
        let failure = Failure {
            kind: FailureKind::Collinear,
            message: format!("{} is constant.", name("dose")),
        };
        let analyses = vec![
            finding("Baseline", Figures::Describe(self.description())),
            finding("Weight", Figures::Linear(self.model(false))),
            finding("Hazards", Figures::Cox(self.model(true))),
            finding("Curves", Figures::Survival(self.survival(false))),
            finding("Life", Figures::Survival(self.survival(true))),
            finding("Failed", Figures::Logistic(Model { failure: Some(failure), ..asked.clone() })),
            Finding {
                count: None,
                withheld: Some(self.withheld()),
                ..finding("Rare", Figures::Logistic(asked))
            },
        ];
        Report {
            title: name("A trial"),
            sites: ["north", "south", "east"].map(name).into(),
            analysts: vec![name("office")],
            min_cell: 5,
            allowances: vec!["Single events may show.".into()],
            fingerprint: Some("1234 abcd".into()),
            security_bits: 128,
            findings: Findings {
                sites: 3,
                min_cell: 5,
                rounds: 7,
                rows: Some(self.rows + 12),
                dropped: Some(30),
                analyses,
            },
        }
    }

    fn level(&self, group: usize) -> Option<String> {
        Some((self.name)(&format!("arm {group}")))
    }

    fn test(&self) -> Option<Test> {
        let [statistic, freedom, p] = [4.5, 1.0, 0.0339].map(self.figure);
        Some(Test { name: "some test".into(), statistic, degrees_of_freedom: vec![freedom], p })
    }

    fn withheld(&self) -> Withheld {
        let small_cells = vec![format!("rows where {} is yes", (self.name)("perforation"))];
        Withheld {
            reason: "A cell is small.".into(),
            small_cells,
            remedy: "Join rare levels.".into(),
        }
    }

    fn description(&self) -> Description {
        let (name, figure, count) = (self.name, self.figure, self.rows);
        let bin = |low: f64, end: f64| Bin {
            low: figure(low),
            high: figure(end - 1.0),
            end: figure(end),
            count: count / 2,
        };
        let number = |level| Summary {
            level,
            count,
            missing: Some(6),
            mean: Some(figure(61.27)),
            std_dev: Some(figure(11.04)),
            quartiles: Some(
                [50.0, 60.0, 70.0]
                    .map(|it| Quantile::Within { low: figure(it), high: figure(it + 9.0) }),
            ),
            histogram: vec![bin(40.0, 60.0), bin(60.0, 100.0)],
            counts: Vec::new(),
        };
        let category = |level| {
            let counts = vec![(name("female"), count / 4), (name("male"), count - count / 4)];
            Summary { level, count, counts, ..Summary::default() }
        };
        let described = |title, decimals, summary: &dyn Fn(Option<String>) -> Summary| Described {
            name: name(title),
            decimals,
            withheld: None,
            groups: (0..self.groups).map(|at| summary(self.level(at))).collect(),
            overall: (self.groups > 0).then(|| summary(None)),
            test: self.test(),
            standardised_difference: Some(figure(0.123)),
        };
        let (withheld, unshown) =
            (Some(self.withheld()), described("perforation", None, &category));
        Description {
            by: Some(name("arm")),
            groups: (0..self.groups)
                .map(|at| Group { level: self.level(at), count: Some(count + 6) })
                .collect(),
            variables: vec![
                described("age", Some(0), &number),
                described("sex", None, &category),
                Described { withheld, groups: Vec::new(), overall: None, test: None, ..unshown },
            ],
        }
    }

    fn model(&self, has_ratios: bool) -> Model {
        let name = self.name;
        let term = |at: usize| {
            let centre = -1.0 / 3.0 + at as f64 / 10.0;
            let figures = [centre, 0.1, 10.0 * centre, 0.0009, centre - 0.196, centre + 0.196];
            let [estimate, std_error, statistic, p, low, high] = figures.map(self.figure);
            let ratio = has_ratios.then(|| Ratio {
                estimate: estimate.exp(),
                low: low.exp(),
                high: high.exp(),
            });
            let name = format!("{}[{}]", name("dose"), name(&format!("step {at}")));
            Coefficient { name, estimate, std_error, statistic, p, low, high, ratio }
        };
        Model {
            formula: name("dose"),
            outcome: name("died"),
            time: has_ratios.then(|| name("days")),
            terms: (0..2 * self.groups).map(term).collect(),
            references: vec![(name("dose"), name("none"))],
            test: self.test(),
            ..Model::default()
        }
    }

    fn survival(&self, life_table: bool) -> Survival {
        let (figure, steps) =
            (self.figure, if life_table { self.steps.min(12) } else { self.steps });
        let time = |step: u64| figure(400.0 * step as f64 / steps as f64);
        let rows = |step: u64| self.rows - self.rows * step / (2 * steps);
        let curve = |group: usize| {
            let point = |step: u64| {
                let share = 0.5f64.powf((1 + group) as f64 * step as f64 / steps as f64);
                let [survival, low, high] = [share, share.powf(1.1), share.powf(0.9)].map(figure);
                let (start, at_risk) = (life_table.then(|| time(step - 1)), rows(step - 1));
                Point {
                    start,
                    time: time(step),
                    at_risk,
                    events: at_risk - rows(step),
                    survival,
                    low,
                    high,
                }
            };
            let at_risk =
                |step| AtRisk { time: time(step + u64::from(!life_table)), rows: rows(step) };
            Curve {
                level: self.level(group),
                count: self.rows,
                events: self.rows / 2,
                median: Some(Quantile::Exact(figure(400.0))),
                median_low: Some(figure(300.0)),
                median_high: None,
                curve: (1..=steps).map(point).collect(),
                at_risk: (0..steps).map(at_risk).collect(),
                end: figure(400.0),
            }
        };
        let [time, event, by] = ["days", "died", "arm"].map(self.name);
        Survival {
            time,
            event,
            by: Some(by),
            life_table,
            groups: (0..self.groups).map(curve).collect(),
            test: self.test(),
        }
    }
}
