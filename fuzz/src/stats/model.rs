//! The model file.

use quintet_stats::{Model, Table};

use super::study::{FULL_SCHEMA, Study};
use crate::Target;
use crate::input::one_in;
use crate::target::{allowed, show};

/// Four corners of a rectangle, on which a linear model's opposite scores have equal sums.
const CORNERS: &str = "x,y,g\n-100,0,a\n100,50,7\n-100,50,a\n100,0,7\n";

struct Models {
    study: Study,
    upload: Vec<u8>,
}

/// Reads a model, checks it against a schema and scores a table with it.
pub fn model() -> Box<dyn Target> {
    let study = Study::new(FULL_SCHEMA, 2, 7);
    let (upload, _) = study.roles.upload(Table::new(CORNERS.as_bytes())).expect("a valid table");
    Box::new(Models { study, upload })
}

impl Target for Models {
    fn seeds(&self) -> Vec<Vec<u8>> {
        let models = [
            "intercept = -9.5\n\n[weights]\nx = 0.05\n\"Y\" = -10\n",
            "version = 1 # note\nlogistic = true\n\
             intercept = '1e-2'\nweights = { ' x' = +1_0.0e-1 }\n",
        ];
        models.map(Vec::from).into()
    }

    fn run(&self, input: &[u8]) -> bool {
        let Some(model) = allowed(Model::read(input)) else { return false };
        show(format_args!("{model:?}"));
        let roles = &self.study.roles;
        if allowed(model.check(roles.schema())).is_some() && one_in(16, input) {
            let scores = roles.score(&self.upload, &model).and_then(|it| roles.read_scores(&it));
            let scores = scores.expect("a model that passes its check scores");
            let at = |row: usize| scores[row].score.as_ref().expect("a complete row").to_f64();
            assert!((at(0) + at(1) - at(2) - at(3)).abs() < 1e-6, "the scores are not linear");
        }
        true
    }
}
