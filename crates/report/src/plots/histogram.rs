//! A number's histograms, with a panel for each group.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;
use quintet_analysis::{Bin, Described, Description, Summary};

use super::axis::Axis;
use super::canvas::{BLUE, Canvas, Drawn, Frame, Plot, WIDTH, numbered, stroke};

use crate::numbers::plain;
use crate::text::{by_clause, group, parts, slug};

const MOST_BARS: usize = 32;
const MOST_ACROSS: usize = 3;
const MOST_PANELS: usize = 12;
const PANEL_HEIGHT: i32 = 170;

/// A group, with its bars.
type Panel<'a> = (&'a Summary, Vec<Bin>);

pub(super) fn plots(description: &Description) -> Vec<Plot> {
    let variables = description.variables.iter().enumerate();
    variables.flat_map(|(at, it)| of_variable(at + 1, it, &description.by)).collect()
}

fn of_variable(number: usize, variable: &Described, by: &Option<String>) -> Vec<Plot> {
    let filled = |it: &Summary| {
        Some((
            it.histogram.iter().position(|it| it.count > 0)?,
            it.histogram.iter().rposition(|it| it.count > 0)?,
        ))
    };
    let Some((first, last)) =
        variable.groups.iter().filter_map(filled).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    else {
        return Vec::new();
    };
    let join = |bins: &[Bin]| Bin {
        end: bins[bins.len() - 1].end,
        count: bins.iter().map(|it| it.count).sum(),
        ..bins[0]
    };
    let per_bar = (last + 1 - first).div_ceil(MOST_BARS);
    let bars = |it: &Summary| {
        it.histogram.get(first..=last).unwrap_or_default().chunks(per_bar).map(join).collect()
    };
    let panels: Vec<Panel> = variable.groups.iter().map(|it| (it, bars(it))).collect();

    // Bins can differ in width, so a bar's area shows its rows. Its height is for the usual width.
    let mut widths: Vec<_> = panels.iter().flat_map(|it| &it.1).map(|it| it.end - it.low).collect();
    widths.sort_by(f64::total_cmp);
    let unit = widths[widths.len() / 2];
    let height = |of: &Summary, bar: &Bin| {
        100.0 * bar.count as f64 / of.count as f64 * unit / (bar.end - bar.low)
    };
    let x = Axis::over(panels.iter().flat_map(|it| &it.1).flat_map(|it| [it.low, it.end]), 7);
    let heights = panels.iter().flat_map(|(of, bars)| bars.iter().map(|it| 1.05 * height(of, it)));
    let y = Axis::over(heights.chain([0.0]), 5);

    let plot = |(at, (part, panels)): (usize, (String, &[Panel]))| {
        let name = numbered(&format!("histogram-{number}"), at) + "-" + &slug(&variable.name);
        let unit = format!("{unit:.5e}").parse().map_or(String::new(), plain);
        let caption = format!(
            "Distribution of {}{}{part}. A bar's height is the percentage of rows for a width of {unit}.",
            variable.name,
            by_clause(by),
        );
        let down = panels.len().div_ceil(MOST_ACROSS);
        let across = panels.len().div_ceil(down);
        Plot::draw(
            name.trim_end_matches('-').into(),
            caption,
            PANEL_HEIGHT * down as i32,
            |canvas| {
                for (at, (summary, bars)) in panels.iter().enumerate() {
                    let frame = frame((at % across) as i32, (at / across) as i32, across as i32);
                    if at % across == 0 {
                        canvas.side_title("Rows, %", frame)?;
                    }
                    let bars = bars.iter().map(|it| [(it.low, 0.0), (it.end, height(summary, it))]);
                    panel(canvas, frame, (&x, &y), bars)?;
                    canvas.heading(
                        group(&summary.level),
                        (frame.middle(), frame.top - 12),
                        HPos::Center,
                        frame.width(),
                    )?;
                    canvas.text(
                        &variable.name,
                        (frame.middle(), frame.bottom + 33),
                        HPos::Center,
                        frame.width(),
                    )?;
                }
                Ok(())
            },
        )
    };
    parts(&panels, MOST_PANELS).into_iter().enumerate().map(plot).collect()
}

fn frame(column: i32, row: i32, across: i32) -> Frame {
    let width = (WIDTH - 24) / across;
    let (left, top) = (16 + column * width, row * PANEL_HEIGHT);
    Frame {
        left: left + 40,
        top: top + 24,
        right: left + width - 10,
        bottom: top + PANEL_HEIGHT - 44,
    }
}

fn panel(
    canvas: &Canvas,
    frame: Frame,
    (x, y): (&Axis, &Axis),
    bars: impl Iterator<Item = [(f64, f64); 2]>,
) -> Drawn {
    let chart = canvas.chart(frame, &frame.fit(x.clone(), 0.0), y)?;
    for corners in bars.filter(|[_, (_, height)]| *height > 0.0) {
        chart.draw(&Rectangle::new(corners, RGBColor(0xb3, 0xcd, 0xdd).filled()))?;
        // The SVG backend ignores the width of a rectangle's outline.
        let [(left, base), (right, top)] = corners;
        let outline = [(left, base), (left, top), (right, top), (right, base)];
        chart.draw(&PathElement::new(outline, stroke(BLUE, 0.75)))?;
    }
    Ok(())
}
