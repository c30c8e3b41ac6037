//! One circuit of degree 4, and one generic function, on all five schemes.
//!
//! Run this with `--features gmp`. It asks for a low rating, so that the research schemes can take part.

use quintet_circuit::{Builder, Circuit, Planner, Result};
use quintet_traits::HomomorphicScheme;

/// Whether two digits are equal.
fn same_digit() -> Result<Circuit> {
    let builder = Builder::new();
    let (a, b) = (builder.word(4), builder.word(4));
    builder.output(a.equals(&b));
    builder.finish()
}

fn compare<S: HomomorphicScheme>(circuit: &Circuit) -> Result<()> {
    let plan = Planner::new().security(24).plan::<S>(circuit)?;
    let (rating, bytes) = (plan.scheme().security().bits(), plan.sizes()?.ciphertext);
    println!("{:<16} rated at {rating:>3.0} bits, {bytes:>6} bytes to a ciphertext", S::NAME);

    let mut rng = rand::rng();
    let (secret, public, evaluator) = plan.generate_keys(&mut rng)?;
    for digits in [[9, 9], [9, 1]] {
        let outputs = plan.run(&evaluator, plan.encrypt(&public, &[digits], &mut rng)?)?;
        assert_eq!(plan.decrypt(&secret, &outputs)?, circuit.evaluate(&[digits])?);
    }
    Ok(())
}

fn main() -> Result<()> {
    let circuit = same_digit()?;
    assert_eq!(circuit.degree(), 4);
    compare::<dghv::Dghv>(&circuit)?;
    compare::<batch_dghv::BatchDghv>(&circuit)?;
    compare::<leveled_integer::LeveledInteger>(&circuit)?;
    compare::<bgn2::Bgn2<bgn2::Bn254>>(&circuit)?;
    compare::<bv_rlwe::BvRlwe>(&circuit)
}

#[test]
fn runs() -> Result<()> {
    main()
}
