//! Aligned tables.

use unicode_width::UnicodeWidthStr;

use super::escape;

#[derive(Clone, Copy)]
pub(crate) enum Align {
    Left,
    Right,
    /// To the right, with the decimal points one below the other.
    Point,
}

/// Lays out `rows` under the columns' titles. Cells may hold any text.
pub(crate) fn grid<const N: usize>(
    columns: [(&str, Align); N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let rows: Vec<_> = rows.into_iter().collect();
    let mut lines = vec![String::new(); rows.len() + 1];
    for (index, (title, align)) in columns.into_iter().enumerate() {
        let mut cells: Vec<_> = rows.iter().map(|row| escape(&row[index])).collect();
        if let Align::Point = align {
            align_points(&mut cells);
        }
        cells.insert(0, title.into());
        let width = cells.iter().map(|cell| cell.width()).max().unwrap_or(0);
        for (line, cell) in lines.iter_mut().zip(cells) {
            let padding = " ".repeat(width - cell.width());
            line.extend(match align {
                Align::Left => [&cell, &padding, "  "],
                Align::Right | Align::Point => [&padding, &cell, "  "],
            });
        }
    }
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

fn align_points(cells: &mut [String]) {
    let fraction = |cell: &str| cell.find('.').map_or(0, |point| cell.len() - point);
    let longest = cells.iter().map(|cell| fraction(cell)).max().unwrap_or(0);
    for cell in cells.iter_mut().filter(|cell| cell.contains(|it: char| it.is_ascii_digit())) {
        cell.push_str(&" ".repeat(longest - fraction(cell)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_characters_escapes_and_points_line_up() {
        let rows = [["体重", "1.25"], ["a\nb", "-300"], ["e\u{301}", "none"]];
        let columns = [("name", Align::Left), ("value", Align::Point)];
        let expected = "name    value\n体重     1.25\na\\nb  -300\ne\u{301}        none";
        assert_eq!(grid(columns, rows.map(|row| row.map(String::from))), expected);
    }
}
