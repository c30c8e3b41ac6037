//! Survival curves, with their intervals and the numbers at risk.

use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;
use quintet_analysis::{Curve, Point, Survival};

use super::axis::Axis;
use super::canvas::{
    BLUE, Canvas, Chart, Drawn, FINE, Frame, INK, Plot, WIDTH, numbered, stroke, width,
};
use crate::content::{marked_times, span};
use crate::numbers::{NONE, count, p_clause};
use crate::text::{by_clause, group, parts};

/// Each curve's colour, dash and gap. More curves than these get another plot, on the same axes.
const PENS: [(RGBColor, Option<(i32, i32)>); 5] = [
    (BLUE, None),
    (RGBColor(0xd5, 0x5e, 0x00), Some((8, 4))),
    (INK, Some((2, 3))),
    (RGBColor(0x00, 0x9e, 0x73), Some((18, 4))),
    (RGBColor(0xcc, 0x79, 0xa7), Some((5, 8))),
];
const LINE: i32 = 18;
const BOTTOM: i32 = 300;
/// The length of the piece of each curve that stands beside its name.
const KEY: i32 = 40;

pub(super) fn plots(survival: &Survival) -> Vec<Plot> {
    let (start, end) = span(survival);
    let mut axis = Axis::over([start, end], 1);
    axis.ticks = marked_times(survival);
    let mut caption = match survival.life_table {
        true => "Survival at the end of each bin of the life table",
        false => "Kaplan-Meier survival",
    }
    .to_owned();
    caption += &by_clause(&survival.by);
    let test = survival
        .test
        .as_ref()
        .map(|it| format!(" Log-rank {}.", p_clause(it.p)))
        .unwrap_or_default();

    let names =
        survival.groups.iter().map(|it| width(group(&it.level))).fold(40.0, f64::max).min(170.0);
    let numbers = survival.groups.iter().map(|it| width(&count(it.count))).fold(20.0, f64::max);
    let overhang = (numbers / 2.0) as i32 + 12;
    let frame = Frame {
        left: KEY + 10 + names as i32 + overhang,
        top: 12,
        right: WIDTH - overhang - 8,
        bottom: BOTTOM,
    };
    let axis = frame.fit(axis, numbers);
    let plot = |(at, (part, curves)): (usize, (String, &[Curve]))| {
        let caption = format!("{caption}{part}, with shaded 95% confidence intervals.{test}");
        Plot::draw(
            numbered("curves", at),
            caption,
            BOTTOM + 66 + LINE * curves.len() as i32,
            |canvas| {
                let chart = canvas.chart(frame, &axis, &Axis::over([0.0, 100.0], 5))?;
                canvas.side_title("Survival, %", frame)?;
                canvas.text(
                    &survival.time,
                    (frame.middle(), BOTTOM + 35),
                    HPos::Center,
                    frame.width(),
                )?;
                draw(&chart, &axis, survival.life_table, curves)?;
                at_risk(canvas, frame, &axis, curves, names as i32 + 1)
            },
        )
    };
    parts(&survival.groups, PENS.len()).into_iter().enumerate().map(plot).collect()
}

fn draw(chart: &Chart, x: &Axis, is_binned: bool, curves: &[Curve]) -> Drawn {
    let path = |curve: &Curve, share: fn(&Point) -> f64| {
        let mut path = vec![(curve.curve.first().and_then(|it| it.start).unwrap_or(x.low), 100.0)];
        let mut level = 100.0;
        for point in curve.curve.iter().filter(|it| it.time.is_finite() && share(it).is_finite()) {
            path.extend((!is_binned).then_some((point.time, level)));
            level = 100.0 * share(point);
            path.push((point.time, level));
        }
        path.extend((!is_binned && curve.end.is_finite()).then_some((curve.end, level)));
        // Steps that are too small to see would only make the file large.
        let last = path[path.len() - 1];
        path.dedup_by(|next, kept| {
            let (next, kept) = (chart.map_coordinate(next), chart.map_coordinate(kept));
            (next.0 - kept.0).abs().max((next.1 - kept.1).abs()) < FINE / 2
        });
        path.push(last);
        path
    };
    for (curve, (colour, _)) in curves.iter().zip(PENS) {
        let mut outline = path(curve, |it| it.high);
        outline.extend(path(curve, |it| it.low).into_iter().rev());
        chart.draw(&Polygon::new(outline, colour.mix(0.13).filled()))?;
    }
    for (curve, (colour, dashes)) in curves.iter().zip(PENS) {
        let path = path(curve, |it| it.survival);
        for &point in path.iter().skip(1).filter(|_| is_binned) {
            chart.draw(&Circle::new(point, 3 * FINE, colour.filled()))?;
        }
        line(chart, path, (colour, dashes))?;
    }
    Ok(())
}

fn line<C: CoordTranslate<From: Clone>>(
    area: &DrawingArea<SVGBackend, C>,
    path: Vec<C::From>,
    (colour, dashes): (RGBColor, Option<(i32, i32)>),
) -> Drawn {
    match dashes {
        Some((dash, gap)) => {
            area.draw(&DashedPathElement::new(path, dash * FINE, gap * FINE, stroke(colour, 2.0)))
        }
        None => area.draw(&PathElement::new(path, stroke(colour, 2.0))),
    }
}

/// Doubles as the key to the curves.
fn at_risk(canvas: &Canvas, frame: Frame, x: &Axis, curves: &[Curve], room: i32) -> Drawn {
    let mut y = BOTTOM + 52;
    canvas.heading("Number at risk", (2, y), HPos::Left, WIDTH)?;
    for (curve, pen) in curves.iter().zip(PENS) {
        y += LINE;
        line(&canvas.0, vec![(2 * FINE, y * FINE), ((2 + KEY) * FINE, y * FINE)], pen)?;
        canvas.text(group(&curve.level), (KEY + 8, y), HPos::Left, room)?;
        for time in &x.ticks {
            let rows = curve.at_risk_at(*time).map_or(NONE.into(), count);
            canvas.text(&rows, (x.map(time, (frame.left, frame.right)), y), HPos::Center, WIDTH)?;
        }
    }
    Ok(())
}
