//! A model's terms, each with its interval.

use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;
use quintet_analysis::{Coefficient, Figures, Model};

use super::axis::Axis;
use super::canvas::{
    BLUE, Canvas, Chart, Drawn, FINE, Frame, INK, Plot, WIDTH, numbered, stroke, width,
};
use crate::content::{effect_name, term_name};
use crate::numbers::effect;
use crate::text::parts;

const MOST_TERMS: usize = 32;
const MOST_LABEL_WIDTH: f64 = 250.0;
const LINE: i32 = 24;
const TOP: i32 = 26;

pub(super) fn plots(figures: &Figures, model: &Model) -> Vec<Plot> {
    let is_linear = matches!(figures, Figures::Linear(_));
    let terms: Vec<_> = model.terms.iter().filter(|it| it.name != "(intercept)").collect();
    let values = terms.iter().flat_map(|it| [it.low, it.estimate, it.high]).chain([0.0]);
    let axis = if is_linear { Axis::around(values, 7) } else { Axis::of_ratios(values) };
    let name = effect_name(figures);
    let title = if is_linear { name.into() } else { format!("{name} (log scale)") };
    let plot = |(at, (part, terms)): (usize, (String, &[&Coefficient]))| {
        let is_cut = terms.iter().any(|it| it.low < axis.low || it.high > axis.high);
        let caption = format!(
            "{name}s for {}, with 95% confidence intervals{part}. The dashed line marks no effect.{}",
            model.outcome,
            if is_cut { " An arrow marks an interval that runs off the axis." } else { "" },
        );
        let frame = frame(model, terms);
        Plot::draw(numbered("forest", at), caption, frame.bottom + 46, |canvas| {
            canvas.heading("Term", (2, TOP / 2), HPos::Left, WIDTH)?;
            canvas.heading(
                &format!("{name} (95% CI)"),
                (WIDTH - 2, TOP / 2),
                HPos::Right,
                WIDTH,
            )?;
            canvas.text(&title, (frame.middle(), frame.bottom + 35), HPos::Center, WIDTH)?;
            draw(canvas, frame, &frame.fit(axis.clone(), 0.0), model, terms)
        })
    };
    parts(&terms, MOST_TERMS).into_iter().enumerate().map(plot).collect()
}

/// A long label loses its middle, so it must end in the term's own level and not in the reference.
fn label(model: &Model, term: &Coefficient) -> String {
    let name = term_name(model, term);
    if width(&name) <= MOST_LABEL_WIDTH { name } else { term.name.clone() }
}

fn frame(model: &Model, terms: &[&Coefficient]) -> Frame {
    let names = terms.iter().map(|it| width(&label(model, it))).fold(80.0, f64::max);
    let effects = terms.iter().map(|it| width(&effect(it))).fold(130.0, f64::max);
    let (left, right) =
        (names.min(MOST_LABEL_WIDTH) as i32 + 16, WIDTH - effects.min(260.0) as i32 - 16);
    Frame { left, top: TOP, right, bottom: TOP + LINE * terms.len() as i32 }
}

fn draw(canvas: &Canvas, frame: Frame, x: &Axis, model: &Model, terms: &[&Coefficient]) -> Drawn {
    let mut y = Axis::over([0.0, terms.len() as f64], 1);
    y.ticks.clear();
    let chart = canvas.chart(frame, x, &y)?;
    let no_effect = [(0.0, y.low), (0.0, y.high)];
    chart.draw(&DashedPathElement::new(no_effect, 4 * FINE, 3 * FINE, stroke(INK, 1.0)))?;
    for (at, term) in terms.iter().enumerate() {
        let line = TOP + LINE * at as i32 + LINE / 2;
        canvas.text(&label(model, term), (2, line), HPos::Left, frame.left - 14)?;
        canvas.text(&effect(term), (WIDTH - 2, line), HPos::Right, WIDTH - frame.right - 14)?;
        interval(&chart, x, term, y.high - at as f64 - 0.5)?;
    }
    Ok(())
}

fn interval(chart: &Chart, x: &Axis, term: &Coefficient, y: f64) -> Drawn {
    let side = 4 * FINE;
    if term.low <= term.high {
        chart.draw(&PathElement::new([(term.low, y), (term.high, y)], stroke(BLUE, 1.75)))?;
    }
    for (end, is_cut, inward) in
        [(x.low, term.low < x.low, 2 * side), (x.high, term.high > x.high, -2 * side)]
    {
        if is_cut {
            let arrow = Polygon::new([(0, 0), (inward, -side), (inward, side)], BLUE.filled());
            chart.draw(&(EmptyElement::at((end, y)) + arrow))?;
        }
    }
    if (x.low..=x.high).contains(&term.estimate) {
        let square = Rectangle::new([(-side, -side), (side, side)], BLUE.filled());
        chart.draw(&(EmptyElement::at((term.estimate, y)) + square))?;
    }
    Ok(())
}
