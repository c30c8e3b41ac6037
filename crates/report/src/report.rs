use quintet_analysis::Findings;
use serde::{Serialize, Serializer};

/// What a study found, and how it was run. `Display` gives it as text for a terminal.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// The heading.
    pub title: String,
    /// The parties that gave rows.
    pub sites: Vec<String>,
    /// The parties that have no table.
    pub analysts: Vec<String>,
    /// A set of rows is small if it has some, but fewer than this.
    pub min_cell: u32,
    /// The disclosures that the plan allows, as plain sentences.
    pub allowances: Vec<String>,
    /// What the parties approved. A simulation has none.
    pub fingerprint: Option<String>,
    /// The rating of the encryption's parameters.
    pub security_bits: u32,
    /// The figures. In JSON, their fields stand beside the title.
    pub findings: Findings,
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;

        // `serde(flatten)` would write the keys `sites` and `min_cell` twice.
        let Findings { sites: _, min_cell: _, rounds, rows, dropped, analyses } = &self.findings;
        let mut fields = serializer.serialize_struct("Report", 11)?;
        fields.serialize_field("title", &self.title)?;
        fields.serialize_field("sites", &self.sites)?;
        fields.serialize_field("analysts", &self.analysts)?;
        fields.serialize_field("min_cell", &self.min_cell)?;
        fields.serialize_field("allowances", &self.allowances)?;
        fields.serialize_field("fingerprint", &self.fingerprint)?;
        fields.serialize_field("security_bits", &self.security_bits)?;
        fields.serialize_field("rounds", rounds)?;
        fields.serialize_field("rows", rows)?;
        fields.serialize_field("dropped", dropped)?;
        fields.serialize_field("analyses", analyses)?;
        fields.end()
    }
}
