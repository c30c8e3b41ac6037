//! The report as plain text.

use std::fmt::{self, Display, Formatter};

use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, Width};

use crate::content::{self, Notice, Section, Table};
use crate::report::Report;
use crate::text::visible;

/// Prose wraps here, and so does a cell.
const LINE_WIDTH: u16 = 100;

impl Display for Report {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let mut blocks =
            vec![format!("{}\n{}", underlined(&self.title, '='), content::subtitle(self))];
        blocks.extend(section(content::overview(self)));
        blocks.extend(self.findings.analyses.iter().map(content::analysis).flat_map(section));
        blocks.extend(section(content::methods(self)));
        out.write_str(&blocks.join("\n\n"))
    }
}

fn section(section: Section) -> Vec<String> {
    let mut blocks = vec![underlined(&section.heading, '-')];
    blocks.extend(section.paragraphs.iter().filter(|it| !it.is_empty()).map(|it| wrapped(it)));
    blocks.extend(section.tables.iter().map(table));
    blocks.extend(section.notices.iter().map(notice));
    blocks.extend(section.details.iter().map(table));
    blocks
}

fn underlined(heading: &str, line: char) -> String {
    let heading = wrapped(heading);
    let width = heading.lines().map(|it| it.chars().count()).max().unwrap_or(0);
    format!("{heading}\n{}", line.to_string().repeat(width))
}

fn notice(notice: &Notice) -> String {
    let mut lines = vec![wrapped(&format!("{}. {}", notice.heading, notice.reason))];
    lines.extend(notice.small_cells.iter().map(|it| format!("  - {}", visible(it))));
    lines.extend(notice.remedy.iter().map(|it| wrapped(it)));
    lines.join("\n")
}

fn wrapped(text: &str) -> String {
    let mut grid = borderless();
    grid.set_content_arrangement(ContentArrangement::Dynamic).set_width(LINE_WIDTH);
    grid.add_row([visible(text)]).column_iter_mut().for_each(|it| _ = it.set_padding((0, 0)));
    grid.trim_fmt()
}

fn borderless() -> comfy_table::Table {
    let mut grid = comfy_table::Table::new();
    grid.load_preset(comfy_table::presets::NOTHING);
    grid
}

fn table(table: &Table) -> String {
    let mut grid = borderless();
    let title =
        |lines: &Vec<String>| lines.iter().map(|it| visible(it)).collect::<Vec<_>>().join("\n");
    grid.add_row(table.head.iter().map(title));
    for row in table.bodies.iter().flatten() {
        let label = format!("{}{}", if row.is_indented { "  " } else { "" }, visible(&row.label));
        grid.add_row([label].into_iter().chain(row.cells.iter().map(|it| visible(it))));
    }
    for (at, column) in grid.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        column.set_constraint(ColumnConstraint::UpperBoundary(Width::Fixed(LINE_WIDTH)));
        if !table.has_words(at) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    let notes = (!table.notes.is_empty()).then(|| wrapped(&table.notes.join(" ")));
    [grid.trim_fmt()].into_iter().chain(notes).collect::<Vec<_>>().join("\n\n")
}
