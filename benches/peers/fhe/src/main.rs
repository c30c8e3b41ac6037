//! fhe.rs's side of `versus bv-rlwe`. The benchmarks' README defines the operations.

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use fhe::bfv::{
    BfvParameters, BfvParametersBuilder, Ciphertext, Encoding, EvaluationKey, EvaluationKeyBuilder,
    Multiplicator, Plaintext, PublicKey, RelinearizationKey, SecretKey,
};
use fhe_traits::{FheDecoder, FheDecrypter, FheEncoder, FheEncrypter};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
#[serde(tag = "request", rename_all = "snake_case")]
enum Request {
    Setup(Setup),
    Time { operation: String, seconds: f64 },
}

#[derive(Deserialize)]
struct Setup {
    degree: usize,
    plain_modulus: u64,
    prime_bits: Vec<usize>,
    a: Vec<u64>,
    b: Vec<u64>,
}

struct Keys {
    parameters: Arc<BfvParameters>,
    secret: SecretKey,
    public: PublicKey,
    relinearization: RelinearizationKey,
}

impl Keys {
    fn generate(parameters: &Arc<BfvParameters>) -> Result<Self> {
        let rng = &mut rand::rng();
        let secret = SecretKey::random(parameters, rng);
        let public = PublicKey::new(&secret, rng);
        let relinearization = RelinearizationKey::new(&secret, rng)?;
        Ok(Self { parameters: parameters.clone(), secret, public, relinearization })
    }

    fn encrypt(&self, values: &[u64]) -> Result<Ciphertext> {
        let plain = Plaintext::try_encode(values, Encoding::simd(), &self.parameters)?;
        Ok(self.public.try_encrypt(&plain, &mut rand::rng())?)
    }

    fn decrypt(&self, ciphertext: &Ciphertext) -> Result<Vec<u64>> {
        Ok(Vec::try_decode(&self.secret.try_decrypt(ciphertext)?, Encoding::simd())?)
    }
}

struct Bench {
    setup: Setup,
    keys: Keys,
    multiplicator: Multiplicator,
    rotation: EvaluationKey,
    x: Ciphertext,
    y: Ciphertext,
}

impl Bench {
    fn new(setup: Setup) -> Result<Self> {
        let parameters = BfvParametersBuilder::new()
            .set_degree(setup.degree)
            .set_plaintext_modulus(setup.plain_modulus)
            .set_moduli_sizes(&setup.prime_bits)
            .build_arc()?;
        let keys = Keys::generate(&parameters)?;
        Ok(Self {
            multiplicator: Multiplicator::default(&keys.relinearization)?,
            rotation: EvaluationKeyBuilder::new(&keys.secret)?
                .enable_column_rotation(1)?
                .build(&mut rand::rng())?,
            x: keys.encrypt(&setup.a)?,
            y: keys.encrypt(&setup.b)?,
            keys,
            setup,
        })
    }

    fn modulus_bits(&self) -> f64 {
        self.keys.parameters.moduli().iter().map(|&prime| (prime as f64).log2()).sum()
    }

    fn time(&self, operation: &str, seconds: f64) -> Result<Value> {
        let Self { setup: Setup { a, b, .. }, keys, x, y, .. } = self;
        let (times, result) = match operation {
            "decrypt" => {
                let (times, values) = repeat(seconds, || x, |x| keys.decrypt(x))?;
                return Ok(json!({"times": times, "values": values}));
            }
            "keygen" => {
                let (times, keys) = repeat(seconds, || &keys.parameters, Keys::generate)?;
                let mut product = &keys.encrypt(a)? * &keys.encrypt(b)?;
                keys.relinearization.relinearizes(&mut product)?;
                return Ok(json!({"times": times, "values": keys.decrypt(&product)?}));
            }
            "encrypt" => repeat(seconds, || a, |a| keys.encrypt(a))?,
            "mul_relin" => repeat(seconds, || x, |x| Ok(self.multiplicator.multiply(x, y)?))?,
            "rotate" => repeat(seconds, || x, |x| Ok(self.rotation.rotates_columns_by(x, 1)?))?,
            "mod_switch" => {
                repeat(seconds, || x.clone(), |mut x| Ok(x.switch_down().map(|()| x)?))?
            }
            _ => bail!("unknown operation {operation}"),
        };
        Ok(json!({"times": times, "values": keys.decrypt(&result)?}))
    }
}

/// Warms `run` up and times it, but not `prepare`, until `seconds` are spent.
fn repeat<I, O>(
    seconds: f64,
    prepare: impl Fn() -> I,
    run: impl Fn(I) -> Result<O>,
) -> Result<(Vec<f64>, O)> {
    run(prepare())?;
    let (first, mut times) = (Instant::now(), Vec::new());
    loop {
        let operand = prepare();
        let start = Instant::now();
        let output = std::hint::black_box(run(operand)?);
        times.push(start.elapsed().as_secs_f64());
        if first.elapsed().as_secs_f64() >= seconds {
            return Ok((times, output));
        }
    }
}

fn main() -> Result<()> {
    let mut bench = None;
    for line in std::io::stdin().lines() {
        let reply = match serde_json::from_str(&line?)? {
            Request::Setup(setup) => {
                json!({"modulus_bits": bench.insert(Bench::new(setup)?).modulus_bits()})
            }
            Request::Time { operation, seconds } => {
                bench.as_ref().context("no setup came first")?.time(&operation, seconds)?
            }
        };
        println!("{reply}");
    }
    Ok(())
}
