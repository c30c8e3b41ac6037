//! A vote on two questions with `bgn2`: checked ballots, an encrypted cross-tabulation, and a result
//! that anyone can verify. The ballots are synthetic.

use bgn2::prelude::*;
use bgn2::{Bgn2, BitProof, Bls12_381, Ciphertext, Group, PublicKey, Result};

type Curve = Bls12_381;

/// A product takes one factor from each group, so each question has its own.
const QUESTIONS: [(&str, Group); 2] =
    [("build the bridge", Group::G1), ("raise the toll", Group::G2)];

struct Ballot {
    voter: usize,
    answers: Vec<(Ciphertext<Curve>, BitProof<Curve>)>,
}

/// A proof holds only in its context, so nobody can hand in a copy of a neighbour's answer.
fn context(voter: usize, question: &str) -> Vec<u8> {
    format!("spring vote / voter {voter} / {question}").into_bytes()
}

fn cast(public: &PublicKey<Curve>, voter: usize, choices: [bool; 2]) -> Result<Ballot> {
    let answers = QUESTIONS.iter().zip(choices).map(|((question, group), yes)| {
        public.encrypt_bit(*group, yes, &context(voter, question), &mut rand::rng())
    });
    Ok(Ballot { voter, answers: answers.collect::<Result<_>>()? })
}

/// Who a ballot is from, and that each voter hands in only one, is for signatures to settle.
fn is_valid(public: &PublicKey<Curve>, ballot: &Ballot) -> bool {
    ballot.answers.len() == QUESTIONS.len()
        && QUESTIONS.iter().zip(&ballot.answers).all(|((question, group), (answer, proof))| {
            let context = context(ballot.voter, question);
            answer.group() == *group && public.verify_bit(answer, proof, &context).is_ok()
        })
}

fn main() -> Result<()> {
    let mut rng = rand::rng();

    // The curve rates about 126 bits, just short of the 128 that Quintet calls secure.
    let scheme = Bgn2::<Curve>::builder().inputs(0..=1).build_insecure()?;
    let (secret, public, evaluator) = scheme.generate_keys(&mut rng)?;

    let honest = (0..20).map(|voter| cast(&public, voter, [voter % 4 != 0, voter % 3 == 0]));
    let mut ballots = honest.collect::<Result<Vec<_>>>()?;

    // One cheat turns a yes into a hundred, and another copies a ballot.
    let mut stuffed = cast(&public, 20, [true, true])?;
    stuffed.answers[0].0 = evaluator.mul_constant(&stuffed.answers[0].0, 100)?;
    let copied = Ballot { voter: 21, answers: ballots[0].answers.clone() };
    ballots.extend([stuffed, copied]);

    // Anyone can check the ballots and tally them. Neither takes a secret.
    ballots.retain(|ballot| is_valid(&public, ballot));
    println!("{} of 22 ballots are valid", ballots.len());
    assert_eq!(ballots.len(), 20);
    let pairs: Vec<_> = ballots.iter().map(|it| (&it.answers[0].0, &it.answers[1].0)).collect();
    let tallies = [
        evaluator.sum(pairs.iter().map(|pair| pair.0))?,
        evaluator.sum(pairs.iter().map(|pair| pair.1))?,
        evaluator.sum_of_products(&pairs)?,
    ];

    // The key holder could open single ballots too, and is trusted not to. It cannot lie about a tally.
    let mut counts = [0; 3];
    for (count, tally) in counts.iter_mut().zip(&tallies) {
        let (announced, proof) = secret.prove_decryption(tally, b"spring vote", &mut rng)?;
        public.verify_decryption(tally, announced, &proof, b"spring vote")?;
        assert!(public.verify_decryption(tally, announced + 1, &proof, b"spring vote").is_err());
        *count = announced;
    }

    let [bridge, toll, both] = counts;
    let neither = ballots.len() as i64 - bridge - toll + both;
    println!("{:12}{:>6}{:>9}", "", "toll", "no toll");
    println!("{:12}{both:>6}{:>9}", "bridge", bridge - both);
    println!("{:12}{:>6}{neither:>9}", "no bridge", toll - both);
    assert_eq!([bridge, toll, both, neither], [15, 7, 5, 3]);
    Ok(())
}

#[test]
fn runs() -> Result<()> {
    main()
}
