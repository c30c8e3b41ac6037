use std::sync::atomic::{AtomicUsize, Ordering};

use bv_rlwe::rand_core::SeedableRng;
use quintet_table::{Cancellation, DecimalMark, Table};
use rand::rngs::StdRng;

use super::subtotal::encode;
use super::*;
use crate::samples::{assert_says, declaring, plan};
use crate::{RELEASE, Site, simulate};

/// Partitions of text, each without the header. Every message goes through bytes.
struct Texts {
    header: &'static str,
    partitions: Box<dyn Fn() -> Vec<String> + Send + Sync>,
    mark: Option<DecimalMark>,
}

impl Texts {
    fn of(header: &'static str, partitions: &[&str]) -> Self {
        let partitions = Vec::from_iter(partitions.iter().map(|it| it.to_string()));
        Self { header, partitions: Box::new(move || partitions.clone()), mark: None }
    }
}

impl Cluster for Texts {
    fn names(&self) -> Vec<String> {
        self.header.split(';').map(String::from).collect()
    }

    fn run(&self, task: &Task) -> Result<Subtotal> {
        let (task, mut all) = (Task::from_bytes(&task.to_bytes())?, Subtotal::default());
        for (number, rows) in (self.partitions)().iter().enumerate().rev() {
            let text = format!("sep=;\n{}\n{rows}", self.header);
            let table =
                self.mark.into_iter().fold(Table::new(text.as_bytes()), Table::decimal_mark);
            all =
                all.merge(Subtotal::from_bytes(&task.add_up(number as u64, table)?.to_bytes())?)?;
        }
        Ok(all)
    }
}

fn checked(variables: &str, cluster: Texts) -> Result<Checked, String> {
    Site::on_cluster("a", cluster).check(&plan(&declaring(variables))).map_err(|it| it.to_string())
}

const X: &str = "x = { type = 'number', min = 0, max = 5000, decimals = 3 }";

#[test]
fn partitions_are_checked_as_one_table() {
    let variables = format!("{X}\narm = {{ type = 'category', levels = ['drug', 'none'] }}");
    let cluster = Texts::of("x;arm", &["1;Drug\n2;drug\n", "", "NA;DRUG\n"]);
    let whole = Table::new(&b"x;arm\nNA;DRUG\n1;Drug\n2;drug\n"[..]);
    let expected = crate::check(&plan(&declaring(&variables)), None, whole).unwrap();
    let mut found = checked(&variables, cluster).unwrap();
    found.reading.warnings.retain(|it| !it.contains("header"));
    assert_eq!(found, expected);
}

#[test]
fn a_refusal_names_the_first_partition_at_fault() {
    let refusal = |partitions: &[&str]| checked(X, Texts::of("x;y", partitions)).unwrap_err();
    assert_says(&refusal(&["1;1\n", "2;1\nlow;1\n", "high;1\n"]), &["partition 1", "\"low\""]);
    assert_says(&refusal(&["", ""]), &["no rows"]);
    assert_says(&refusal(&[]), &["no rows"]);
    assert_says(&checked(X, Texts::of("xx;y", &[])).unwrap_err(), &["no column is named \"x\""]);
}

#[test]
fn no_other_row_settles_a_mark() {
    let cluster = || Texts::of("x;y", &["1,234;1\n1,052.5;1\n"]);
    assert_says(&checked(X, cluster()).unwrap_err(), &["\"1,234\" is ambiguous"]);
    let declared = checked(X, Texts { mark: Some(DecimalMark::Point), ..cluster() }).unwrap();
    let plain = checked(X, Texts::of("x;y", &["1234;1\n", "1052.5;1\n"])).unwrap();
    assert_eq!(declared.reading.digest, plain.reading.digest);
}

fn study(first: Site) -> Result<serde_json::Value> {
    let other = |name| Site::on_cluster(name, Texts::of("x;y", &["1;1\n2;1\n4;1\n", "6;1\n7;1\n"]));
    let (sites, mut rng) = ([first, other("b"), other("c")], StdRng::seed_from_u64(1));
    Ok(serde_json::to_value(simulate(&plan(&declaring(X)), &sites, &mut rng)?).unwrap())
}

#[test]
fn a_study_pools_clusters_unless_their_rows_change_or_it_is_cancelled() {
    let steady = || Site::on_cluster("a", Texts::of("x;y", &["8;1\n", "12;1\n"]));
    assert_eq!(study(steady()).unwrap()["analyses"][0]["variables"][0]["groups"][0]["mean"], 5.0);

    let passes = AtomicUsize::new(1);
    let partitions =
        Box::new(move || vec![format!("{};1\n", passes.fetch_add(1, Ordering::Relaxed))]);
    let changing = Site::on_cluster("a", Texts { partitions, ..Texts::of("x;y", &[]) });
    assert!(matches!(study(changing), Err(Error::TableChanged(site)) if site == "a"));

    let cancellation = Cancellation::new();
    cancellation.cancel();
    assert!(matches!(study(steady().cancellation(&cancellation)), Err(Error::Cancelled)));
}

#[test]
fn a_message_of_another_release_is_refused() {
    let mut bytes = encode(&Subtotal::default());
    bytes[1] = b'9';
    assert_says(&Subtotal::from_bytes(&bytes).unwrap_err().to_string(), &[RELEASE, "\"9"]);
    assert_says(&Task::from_bytes(&[]).unwrap_err().to_string(), &["damaged"]);
}
