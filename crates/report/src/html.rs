//! The report as one page.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::content::{self, Notice, Row, Section, Table};
use crate::plots::{Plot, plots};
use crate::report::Report;
use crate::text::visible;

/// The browser itself then refuses scripts, and anything from outside the file.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

/// A table with more rows than this may not fit on a printed page, so it can break between its runs.
const MOST_UNBROKEN_ROWS: usize = 32;

impl Report {
    /// One page, with no scripts and no links to anything outside it.
    pub fn html(&self) -> String {
        let mut page = Page::default();
        let markup = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (visible(&self.title)) }
                    style { (PreEscaped(include_str!("style.css"))) }
                }
                body {
                    header { h1 { (visible(&self.title)) } p { (content::subtitle(self)) } }
                    main {
                        (page.section(&content::overview(self), &[]))
                        @for finding in &self.findings.analyses {
                            (page.section(&content::analysis(finding), &plots(finding)))
                        }
                        (page.section(&content::methods(self), &[]))
                    }
                }
            }
        };
        markup.into_string() + "\n"
    }
}

/// How many tables and figures have been numbered.
#[derive(Default)]
struct Page {
    tables: usize,
    figures: usize,
}

impl Page {
    fn section(&mut self, section: &Section, plots: &[Plot]) -> Markup {
        html! {
            section {
                h2 { (visible(&section.heading)) }
                @for paragraph in &section.paragraphs { p { (visible(paragraph)) } }
                @for table in &section.tables { (self.table(table)) }
                @for it in &section.notices { (notice(it)) }
                @for plot in plots { (self.figure(plot)) }
                @for table in &section.details { (self.table(table)) }
            }
        }
    }

    fn table(&mut self, table: &Table) -> Markup {
        self.tables += 1;
        let is_long = table.bodies.iter().map(Vec::len).sum::<usize>() > MOST_UNBROKEN_ROWS;
        html! {
            div.table.long[is_long] {
                table {
                    caption { b { "Table " (self.tables) ". " } (visible(&table.caption)) }
                    thead { tr {
                        @for (column, lines) in table.head.iter().enumerate() {
                            th.words[table.has_words(column)] scope="col" {
                                @for line in lines { div { (visible(line)) } }
                            }
                        }
                    } }
                    @for body in &table.bodies {
                        tbody.long[body.len() > MOST_UNBROKEN_ROWS] { @for it in body { (row(table, it)) } }
                    }
                }
                @if !table.notes.is_empty() { p.notes { (visible(&table.notes.join(" "))) } }
            }
        }
    }

    fn figure(&mut self, plot: &Plot) -> Markup {
        self.figures += 1;
        html! {
            figure {
                (PreEscaped(&plot.svg))
                figcaption { b { "Figure " (self.figures) ". " } (visible(&plot.caption)) }
            }
        }
    }
}

fn row(table: &Table, row: &Row) -> Markup {
    html! {
        tr {
            th.words.indented[row.is_indented] scope="row" { (visible(&row.label)) }
            @for column in 1..table.head.len() {
                td.words[table.has_words(column)] {
                    @if let Some(text) = row.cells.get(column - 1) { (cell(&visible(text))) }
                }
            }
        }
    }
}

/// In a narrow column, a figure breaks only before its brackets.
fn cell(text: &str) -> Markup {
    match text.find(['(', '[']).map(|at| text.split_at(at)) {
        Some((figure, brackets)) => html! { span { (figure.trim_end()) } " " span { (brackets) } },
        None => html! { span { (text) } },
    }
}

fn notice(notice: &Notice) -> Markup {
    html! {
        aside {
            h3 { (visible(&notice.heading)) }
            p { (visible(&notice.reason)) }
            @if !notice.small_cells.is_empty() {
                ul { @for it in &notice.small_cells { li { (visible(it)) } } }
            }
            @if let Some(remedy) = &notice.remedy { p { (visible(remedy)) } }
        }
    }
}
