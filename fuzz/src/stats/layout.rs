//! A statistics file as [parts](crate::parts), without the lengths, identities and checksums that
//! follow from them. `docs/statistics.md` lays the files out.

use bv_rlwe::BvRlwe;
use quintet_traits::envelope::{Envelope, FieldReader, FieldWriter, kind};
use quintet_traits::{HomomorphicScheme, Id, Result};

use crate::parts::{self, seal, tagged};

pub(super) const APPLICATION: &str = "stats";

/// Every lane's key has this identity, so that a file's follows from its plan alone.
const LANE_KEY: Id = Id::from_bytes([7; 16]);

pub(super) const KEYS: [&str; 3] = [kind::SECRET_KEY, kind::PUBLIC_KEY, kind::EVALUATION_KEY];
const HEADS: [&str; 4] = ["upload", "partial result", "result", "scores"];
const SECTIONS: [&str; 5] = ["chunk", "scored chunk", "sums", "totals", "end"];
const OBJECTS: [&str; 2] = [kind::CIPHERTEXT, "total"];

/// What a part is. Its first byte has the index of its role, and above that an object's lane.
const ROLES: [&[&str]; 5] =
    [&["schema", "settings", "planned keys"], &KEYS, &HEADS, &SECTIONS, &OBJECTS];
const ROLE_BITS: u8 = 5;

/// A plan's fields.
#[derive(Clone, Default)]
pub(super) struct Outline {
    pub(super) schema: Vec<u8>,
    /// Each lane's settings, and the keys that it was planned for.
    pub(super) lanes: Vec<[Vec<u8>; 2]>,
}

struct Section<'a> {
    kind: &'static str,
    fields: &'a [u8],
    objects: Vec<Vec<u8>>,
}

fn part(role: &str, lane: usize, body: &[u8]) -> Vec<u8> {
    let index = ROLES.concat().iter().position(|&it| it == role).expect("a known role");
    tagged(lane << ROLE_BITS | index, body)
}

impl Outline {
    /// The file that `input` stands for, and its plan.
    pub(super) fn assemble(input: &[u8]) -> (Self, Vec<u8>) {
        let (mut outline, roles) = (Self::default(), ROLES.concat());
        let (mut materials, mut sections) = (Vec::new(), Vec::<Section>::new());
        for (tag, body) in parts::split(input).into_iter().filter_map(<[u8]>::split_first) {
            let role = roles[usize::from(tag % (1 << ROLE_BITS)) % roles.len()];
            match (role, outline.lanes.last_mut(), sections.last_mut()) {
                ("schema", ..) => outline.schema = body.into(),
                ("settings", ..) => outline.lanes.push([body.into(), Vec::new()]),
                ("planned keys", Some([_, planned]), _) => *planned = body.into(),
                _ if KEYS.contains(&role) => materials.push((role, body)),
                (_, Some(_), Some(section)) if OBJECTS.contains(&role) => {
                    let ids = outline.lane_ids(usize::from(tag >> ROLE_BITS) % outline.lanes.len());
                    section.objects.push(seal(BvRlwe::NAME, role, ids, body));
                }
                _ => sections.push(Section { kind: role, fields: body, objects: Vec::new() }),
            }
        }
        let file = match materials.first() {
            Some((kind, _)) => outline.key_file(kind, materials.iter().map(|it| it.1)),
            None => outline.chain(&sections),
        };
        (outline, file)
    }

    /// A key file, from what each lane's key holds after its parameters.
    pub(super) fn key_file<'a>(
        &self,
        kind: &str,
        materials: impl Iterator<Item = &'a [u8]>,
    ) -> Vec<u8> {
        let mut fields = FieldWriter::default();
        fields.bytes(&self.stored());
        for (lane, material) in (0..self.lanes.len()).zip(materials) {
            let payload = [&self.lanes[lane].concat(), material].concat();
            fields.bytes(&seal(BvRlwe::NAME, kind, self.lane_ids(lane), &payload));
        }
        seal(APPLICATION, kind, self.ids(), &fields.into_bytes())
    }

    /// The input that stands for a key file.
    pub(super) fn key_input(&self, kind: &str, materials: &[Vec<u8>]) -> Vec<u8> {
        self.input(materials.iter().map(|material| part(kind, 0, material)).collect())
    }

    /// The input that stands for a valid chain of sections under this plan.
    pub(super) fn chain_input(&self, mut file: &[u8]) -> Result<Vec<u8>> {
        let mut parts = Vec::new();
        while !file.is_empty() {
            let envelope = Envelope::read(&mut file, u64::MAX)?;
            let (header, mut fields) = (envelope.header(), FieldReader::new(envelope.payload()));
            let mut body = Vec::new();
            if header.scheme() == APPLICATION {
                fields.raw(blake3::OUT_LEN)?;
                let objects = fields.u32()? as usize;
                fields.raw(objects * (size_of::<u64>() + blake3::OUT_LEN))?;
            }
            if HEADS.contains(&header.kind()) {
                body.extend(fields.id()?.to_bytes());
                fields.bytes()?;
            }
            body.extend(fields.raw(fields.remaining())?);
            let lane =
                (0..self.lanes.len()).find(|&it| self.lane_ids(it)[0] == header.parameters());
            parts.push(part(header.kind(), lane.unwrap_or(0), &body));
        }
        Ok(self.input(parts))
    }

    fn input(&self, rest: Vec<Vec<u8>>) -> Vec<u8> {
        let mut parts = vec![part("schema", 0, &self.schema)];
        for [settings, planned] in &self.lanes {
            parts.extend([part("settings", 0, settings), part("planned keys", 0, planned)]);
        }
        parts::join(&[parts, rest].concat())
    }

    fn chain(&self, sections: &[Section]) -> Vec<u8> {
        let checksum = |stored: &[u8]| stored[stored.len() - blake3::OUT_LEN..].to_vec();
        let (mut file, mut previous, ids) = (Vec::new(), vec![0; blake3::OUT_LEN], self.ids());
        for Section { kind, fields, objects } in sections {
            let mut payload = FieldWriter::default();
            payload.raw(&previous).u32(objects.len() as u32);
            for object in objects {
                payload.u64(object.len() as u64).raw(&checksum(object));
            }
            match fields.split_at_checked(size_of::<Id>()).filter(|_| HEADS.contains(kind)) {
                Some((id, rest)) => payload.raw(id).bytes(&self.stored()).raw(rest),
                None => payload.raw(fields),
            };
            let stored = seal(APPLICATION, kind, ids, &payload.into_bytes());
            previous = checksum(&stored);
            file.extend([stored, objects.concat()].concat());
        }
        file
    }

    pub(super) fn stored(&self) -> Vec<u8> {
        let mut fields = FieldWriter::default();
        fields.raw(&self.schema).u32(self.lanes.len() as u32);
        for (lane, payload) in self.lanes.iter().enumerate() {
            let ids = [self.lane_ids(lane)[0], Id::NONE];
            fields.bytes(&seal(BvRlwe::NAME, kind::PARAMETERS, ids, &payload.concat()));
        }
        fields.into_bytes()
    }

    pub(super) fn lane_ids(&self, lane: usize) -> [Id; 2] {
        [Id::of(BvRlwe::NAME, &self.lanes[lane][0]), LANE_KEY]
    }

    pub(super) fn ids(&self) -> [Id; 2] {
        let plan = Id::of(APPLICATION, &self.stored());
        let all = [plan.to_bytes().to_vec(), LANE_KEY.to_bytes().repeat(self.lanes.len())];
        [plan, Id::of(APPLICATION, &all.concat())]
    }
}
