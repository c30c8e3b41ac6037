//! Totals and averages among the rows.

use super::*;

fn table(rows: &str) -> String {
    let names = ["id", "a", "b"];
    let width = rows.split('/').next().unwrap().split(',').count();
    format!("{}\n{}\n", names[..width].join(","), rows.replace('/', "\n"))
}

#[test]
fn a_summary_is_found_in_any_language_and_place() {
    for (rows, line) in [
        ("p,14,3/q,22,8/r,9,2/Yhteensä,45,13", 5),
        ("p,14/q,22/r,9/Σύνολο,45", 5),
        ("p,14/q,22/,36", 4),
        ("p,14.2,31/q,23.5,86/kaikki,37.7,117", 4),
        ("p,14,3/q,22,8/r,9,2/osa,45,13/s,1,1/t,7,4", 5),
        ("p,17,6/osa,17,6/q,14,3/r,22,8/s,9,2/osa,45,13/t,7,4", 7),
        ("Suomi,45,13/p,14,3/q,22,8/r,9,2", 2),
        ("1,14,3/2,22,8/3,9,2/4,45,13", 5),
        ("p,14,3/q,22,8/r,9,1/x,45,4", 5),
        ("p,0.1/q,0.25/r,0.7/x,1.0499999999999998", 5),
        ("p,14,3.5/q,22,8.1/r,10,2.2/,15.33,4.6", 5),
        ("p,1/q,2/All,3", 4),
        ("p,52,121/q,61,133/r,74,147/s,44,150/,57.75,137.75/,12.8,13.4", 6),
        ("Nord,62,310/p,12,100/q,17,95/r,33,115/Süd,67,273/s,41,133/t,26,140", 2),
        ("p,4312/q,4577/both,8889", 4),
        ("p,10/q,20/r,30/s,40/Yhteensä,100", 6),
        ("p,4/q,9/r,7/Min,4/Max,9", 5),
        ("p,1/q,5/Average,3", 4),
        ("p,1/q,2/East Total,3/r,4", 4),
        ("p,1/q,2/Total,9/r,4", 4),
        ("p,1/q,2/Mean,7/SD,1", 4),
        ("Total,3/m,1/f,2/Total,6/m,1/f,5", 2),
    ] {
        assert_refused(read(table(rows)), &format!("line {line} ..summary"));
        assert!(read_with(table(rows), |it| it.all_rows()).is_ok());
    }
    let skipped = read_with(table("p,14/q,22/r,9/Σύνολο,45"), |it| it.skip_lines([5]));
    assert_eq!(skipped.unwrap(), "a: 14 22 9");
}

#[test]
fn small_honest_tables_pass() {
    for rows in [
        "p,1/q,2/r,3",
        "p,1/q,2/r,3/s,6",
        "p,10,100/q,20,200/r,30,300",
        "p,20,1/q,30,1/r,50,2",
        "p,21/q,34/r,55/s,89",
        "p,125/q,250/r,375",
        "p,25/q,25/r,50/s,100",
        "p,7,7/q,7,7/r,7,7",
        "p,0,0/q,0,0/r,0,0",
        "p,50,120/q,70,140/r,60,130",
        "p,1,10/q,2,20/r,,30",
        "Good,9/Poor,2/Average,4",
        "total,1/partial,2/total,3",
        "partial knee,4/partial hip,9/total hip,5",
        "ALL,3/AML,5/ALL,8/CML,1",
    ] {
        assert!(read(table(rows)).is_ok(), "{rows}: {:?}", read(table(rows)));
    }
}

#[test]
fn tables_made_by_a_formula_pass() {
    let formulas: [fn(i64, i64) -> i64; 6] = [
        |row, at| row * at * 1_000_003,
        |row, at| (row + 1) * (at + 1),
        |row, at| (row * 37 + at * 11) % 101,
        |row, at| row % (at + 2),
        |row, at| (row - 5) * (row + at),
        |row, at| 1000 - 7 * row * at,
    ];
    for (case, formula) in formulas.into_iter().enumerate() {
        for (rows, columns) in [(3, 2), (4, 30), (6, 3), (12, 8), (100, 30)] {
            let line = |cell: &dyn Fn(i64) -> String| {
                Vec::from_iter((0..columns).map(cell)).join(",") + "\n"
            };
            let body: String =
                (0..rows).map(|row| line(&|at| formula(row, at).to_string())).collect();
            let outcome = read(line(&|at| format!("c{at}")) + &body).map(drop);
            assert!(outcome.is_ok(), "formula {case}, {rows} rows: {outcome:?}");
        }
    }
}

/// Numbers from `-spread` or 0 to `spread`, from a fixed seed.
fn noise(seed: u64, spread: i64, is_signed: bool) -> impl Iterator<Item = i64> {
    let states = std::iter::successors(Some(seed), |it| {
        Some(it.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1))
    });
    let least = if is_signed { -spread } else { 0 };
    states.skip(2).map(move |state| least + (state >> 33) as i64 % (spread + 1 - least))
}

#[test]
fn random_tables_are_seldom_doubted_and_their_totals_are_found() {
    let (mut doubted, mut missed) = (0, 0);
    for seed in 0..1200 {
        let (spread, rows) = ([1, 9, 100, 5000][seed % 4], [4, 6, 12, 40, 300][seed % 5]);
        let values: Vec<_> = noise(seed as u64, spread, seed % 3 == 0).take(2 * rows).collect();
        let text: Vec<_> = values.chunks(2).map(|it| format!("p,{},{}", it[0], it[1])).collect();
        doubted += usize::from(read(table(&text.join("/"))).is_err());
        let [a, b] = [0, 1].map(|at| values.iter().skip(at).step_by(2).sum::<i64>());
        let is_found = read(table(&format!("{}/x,{a},{b}", text.join("/")))).is_err();
        missed += usize::from(!is_found && spread > 1 && seed % 3 != 0);
    }
    assert!(doubted <= 3 && missed == 0, "{doubted} doubted, {missed} missed");
}

#[test]
fn a_total_is_found_among_many_blocks() {
    let values: Vec<_> = noise(1, 500, false).take(150_000).collect();
    let rows: String = values.iter().map(|it| format!("p,{it}\n")).collect();
    let total = format!("x,{}\n", values.iter().sum::<i64>());
    assert!(read(format!("id,a\n{rows}")).is_ok());
    assert_refused(read(format!("id,a\n{rows}{total}{rows}")), "line 150002 ..summary");
    assert_refused(read(format!("id,a\n{rows}{total}")), "line 150002 ..summary");
    assert_refused(read(format!("id,a\n{total}{rows}")), "line 2 ..summary");
}
