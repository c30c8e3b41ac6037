//! What a party reads from others: terms, messages, seals and letters. Also its stored keys.

use std::fs;
use std::path::Path;

use chacha20::ChaCha20Rng;
use quintet_folder::{FIRST_ROUND, Folder, Member, Party, Session, Terms};
use quintet_traits::envelope::Envelope;
use quintet_traits::rand_core::SeedableRng;
use tempfile::TempDir;

use crate::target::{OneOf, Target, allowed};

const NAMES: [&str; 3] = ["a", "b", "c"];
const ROUND: &str = "round";
const PAYLOAD: &[u8] = b"what was sent";
const LIMIT: u64 = 1 << 12;

/// Nothing but what was sent may ever be accepted as a party's word.
pub fn folder() -> Box<dyn Target> {
    let mut targets: Vec<Box<dyn Target>> = Vec::new();
    for is_mended in [false, true] {
        targets.push(file(is_mended, "terms.quintet", |run| {
            allowed(run.folder.terms()).and_then(|it| allowed(run.folder.sent(&it))).is_some()
        }));
        targets.push(file(is_mended, &format!("{FIRST_ROUND}.1-a.quintet"), |run| {
            let assembly = allowed(run.newcomer.assemble(LIMIT));
            assembly.inspect(|it| assert_eq!(it.payloads()[0], PAYLOAD)).is_some()
        }));
        targets.push(file(is_mended, &format!("{ROUND}.1-a.quintet"), |run| {
            let payloads = allowed(run.reader.collect(ROUND, [0], LIMIT));
            payloads.inspect(|it| assert_eq!(it, &[PAYLOAD])).is_some()
        }));
    }
    let (run, rng) = (Run::new(), &mut ChaCha20Rng::seed_from_u64(1));
    let (sender, reader) = (run.sender.member(), run.reader.member());
    let mut add = |seed, accept: fn(&Member, &[u8]) -> bool| {
        let reader = reader.clone();
        targets.push(Box::new(Reader { seed, accept: move |input: &[u8]| accept(&reader, input) }));
    };
    add(sender.seal(ROUND, 0..2, PAYLOAD, rng).unwrap(), |reader, input| {
        allowed(reader.unseal(ROUND, 0, input)).inspect(|it| assert_eq!(**it, PAYLOAD)).is_some()
    });
    add(sender.write_letter(ROUND, 0..2, PAYLOAD, rng).unwrap(), |reader, input| {
        let letter = allowed(reader.open_letter(ROUND, input));
        letter.inspect(|it| assert_eq!((it.0, &it.1[..]), (0, PAYLOAD))).is_some()
    });
    add(sender.to_bytes().to_vec(), |_, input| {
        allowed(Member::from_bytes(input)).inspect(|it| assert_eq!(*it.to_bytes(), input)).is_some()
    });
    Box::new(OneOf(targets))
}

/// The first two of three parties.
pub(crate) fn members() -> [Member; 2] {
    let run = Run::new();
    [&run.sender, &run.reader].map(|it| it.member().clone())
}

struct Reader<F> {
    seed: Vec<u8>,
    accept: F,
}

impl<F: Fn(&[u8]) -> bool + Send + Sync> Target for Reader<F> {
    fn seeds(&self) -> Vec<Vec<u8>> {
        vec![self.seed.clone()]
    }

    fn run(&self, input: &[u8]) -> bool {
        (self.accept)(input)
    }
}

/// The input takes the place of a file, or if `is_mended` of its envelope's payload.
fn file(is_mended: bool, name: &str, accept: fn(&Run) -> bool) -> Box<dyn Target> {
    let run = Run::new();
    let path = run.folder.path().join(name);
    let whole = fs::read(&path).unwrap();
    let sent = Envelope::read(&whole[..], u64::MAX).unwrap();
    let seed = if is_mended { sent.payload().into() } else { whole };
    let accept = move |input: &[u8]| {
        let mended = Envelope::new(sent.header().clone(), input.into());
        match is_mended {
            true => mended.write(fs::File::create(&path).unwrap()).unwrap(),
            false => fs::write(&path, input).unwrap(),
        }
        accept(&run)
    };
    Box::new(Reader { seed, accept })
}

/// Everyone has joined, two have approved, and one has sent a round.
struct Run {
    folder: Folder,
    sender: Session,
    reader: Session,
    newcomer: Party,
    _root: TempDir,
}

impl Run {
    fn new() -> Self {
        let (root, mut rng) = (tempfile::tempdir().unwrap(), ChaCha20Rng::seed_from_u64(0));
        let folder = Folder::new(root.path().join("folder"));
        let terms = Terms::new("fuzz", &NAMES, PAYLOAD, &mut rng).unwrap();
        let mut join = |state: &Path, name| {
            let party = Party::enter(&folder, state, name, Some(&terms), &mut rng).unwrap();
            party.join(PAYLOAD).map(|()| party).unwrap()
        };
        let [a, b, newcomer] = NAMES.map(|name| join(&root.path().join(name), name));
        let assembly = a.assemble(LIMIT).unwrap();
        let [sender, reader] =
            [a, b].map(|it| it.approve(&assembly, Some(assembly.fingerprint())).unwrap());
        sender.send(ROUND, PAYLOAD).unwrap();
        Self { folder, sender, reader, newcomer, _root: root }
    }
}
