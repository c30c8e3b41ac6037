/// A table whose figures are already rounded.
#[derive(Default)]
pub(crate) struct Table {
    pub(crate) caption: String,
    /// Each column's title, in one or more lines. The first column holds the rows' labels.
    pub(crate) head: Vec<Vec<String>>,
    /// Runs of rows that belong together.
    pub(crate) bodies: Vec<Vec<Row>>,
    pub(crate) notes: Vec<String>,
    /// Whether the last column holds words, and not figures.
    pub(crate) ends_in_words: bool,
}

pub(crate) struct Row {
    pub(crate) label: String,
    pub(crate) is_indented: bool,
    /// Those left off the end are blank.
    pub(crate) cells: Vec<String>,
}

impl Table {
    pub(super) fn new(caption: impl Into<String>, titles: &[&str]) -> Self {
        let head = titles.iter().map(|&title| vec![title.into()]).collect();
        Self { caption: caption.into(), head, ..Self::default() }
    }

    /// Whether the column at this place, counting the labels', is set to the left.
    pub(crate) fn has_words(&self, column: usize) -> bool {
        column == 0 || (self.ends_in_words && column + 1 == self.head.len())
    }
}

impl Row {
    pub(super) fn new(label: impl Into<String>, cells: impl IntoIterator<Item = String>) -> Self {
        Self { label: label.into(), is_indented: false, cells: cells.into_iter().collect() }
    }

    pub(super) fn indented(self) -> Self {
        Self { is_indented: true, ..self }
    }
}
