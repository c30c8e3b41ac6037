//! What all plots share: their size, type and colours, and the frame of a chart.

use maud::{PreEscaped, html};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::axis::Axis;
use crate::text::visible;

/// Lengths are in a browser's pixels.
pub(super) const WIDTH: i32 = 720;
/// Plotters rounds to whole units, so it draws on a finer grid.
pub(super) const FINE: i32 = 4;
const TYPE_SIZE: f64 = 12.0;

pub(super) const INK: RGBColor = RGBColor(0x1a, 0x1a, 0x1a);
pub(super) const BLUE: RGBColor = RGBColor(0x00, 0x5a, 0x8e);
const GRID: RGBColor = RGBColor(0xe6, 0xe6, 0xe6);

pub(super) type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;
pub(super) type Chart<'a> = DrawingArea<SVGBackend<'a>, Cartesian2d<Axis, Axis>>;

pub(crate) struct Plot {
    /// The last words of its file's name.
    pub(crate) name: String,
    pub(crate) caption: String,
    pub(crate) svg: String,
}

impl Plot {
    pub(super) fn draw(
        name: String,
        caption: String,
        height: i32,
        draw: impl FnOnce(&Canvas) -> Drawn,
    ) -> Self {
        let mut drawing = String::new();
        let size = ((WIDTH * FINE) as u32, (height * FINE) as u32);
        let canvas = Canvas(SVGBackend::with_string(&mut drawing, size).into_drawing_area());
        canvas.0.fill(&WHITE).and_then(|()| draw(&canvas)).expect("a string takes any drawing");
        drop(canvas);
        // Plotters' own outer tag has the fine grid's size, and no title.
        let shapes =
            drawing.split_once('>').map_or("", |it| it.1).trim_end().trim_end_matches("</svg>");
        let svg = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(WIDTH) height=(height)
                viewBox={ "0 0 " (size.0) " " (size.1) } role="img" stroke-linejoin="round" {
                title { (visible(&caption)) }
                (PreEscaped(shapes))
            }
        };
        Self { name, caption, svg: svg.into_string() + "\n" }
    }
}

/// Such as `forest`, or `forest-2` for the second of several.
pub(super) fn numbered(name: &str, at: usize) -> String {
    if at == 0 { name.into() } else { format!("{name}-{}", at + 1) }
}

/// The box inside a chart's axes.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) left: i32,
    pub(super) top: i32,
    pub(super) right: i32,
    pub(super) bottom: i32,
}

impl Frame {
    pub(super) fn width(self) -> i32 {
        self.right - self.left
    }

    pub(super) fn middle(self) -> i32 {
        self.left.midpoint(self.right)
    }

    /// Drops ticks of the x axis until their labels fit, and anything as wide as `also`.
    pub(super) fn fit(self, mut axis: Axis, also: f64) -> Axis {
        let widest = axis.ticks.iter().map(|&it| width(&axis.label(it))).fold(also, f64::max);
        axis.thin((widest + 6.0) / f64::from(self.width()));
        axis
    }
}

pub(super) struct Canvas<'a>(pub(super) DrawingArea<SVGBackend<'a>, Shift>);

impl<'a> Canvas<'a> {
    /// Draws the x axis, and the y axis if it has ticks.
    pub(super) fn chart(&self, frame: Frame, x: &Axis, y: &Axis) -> Drawn<Chart<'a>> {
        let (labels, (right, bottom)) = (24, self.0.dim_in_pixel());
        let y_labels = if y.ticks.is_empty() { 0 } else { labels };
        let mut chart = ChartBuilder::on(&self.0)
            .margin_left((frame.left - y_labels) * FINE)
            .margin_top(frame.top * FINE)
            .margin_right(right as i32 - frame.right * FINE)
            .margin_bottom(bottom as i32 - (frame.bottom + labels) * FINE)
            .x_label_area_size(labels * FINE)
            .y_label_area_size(y_labels * FINE)
            .build_cartesian_2d(x.clone(), y.clone())?;
        chart
            .configure_mesh()
            .bold_line_style(stroke(GRID, 0.75))
            .axis_style(stroke(INK, 1.0))
            .set_all_tick_mark_size(4 * FINE)
            .label_style(font())
            .x_label_formatter(&|&tick| x.label(tick))
            .y_label_formatter(&|&tick| y.label(tick))
            .draw()?;
        Ok(chart.plotting_area().clone())
    }

    /// Writes one line, shortened to `room` if need be.
    pub(super) fn text(&self, text: &str, at: (i32, i32), align: HPos, room: i32) -> Drawn {
        self.write(&shortened(text, room.into()), font(), at, align)
    }

    pub(super) fn heading(&self, text: &str, at: (i32, i32), align: HPos, room: i32) -> Drawn {
        self.write(
            &shortened(text, f64::from(room) / 1.1),
            font().style(FontStyle::Bold),
            at,
            align,
        )
    }

    /// The title of a y axis, at the left edge.
    pub(super) fn side_title(&self, text: &str, frame: Frame) -> Drawn {
        let font = font().transform(FontTransform::Rotate270);
        self.write(text, font, (frame.left - 46, frame.top.midpoint(frame.bottom)), HPos::Center)
    }

    fn write(&self, text: &str, font: FontDesc, (x, y): (i32, i32), align: HPos) -> Drawn {
        self.0.draw_text(
            text,
            &font.color(&INK).pos(Pos::new(align, VPos::Center)),
            (x * FINE, y * FINE),
        )
    }
}

fn font() -> FontDesc<'static> {
    // The SVG backend divides sizes by 1.24.
    ("Helvetica, Arial, sans-serif", TYPE_SIZE * 1.24 * f64::from(FINE)).into_font()
}

pub(super) fn stroke(colour: RGBColor, width: f64) -> ShapeStyle {
    colour.stroke_width((width * f64::from(FINE)) as u32)
}

/// No font is at hand, so this errs on the wide side of Helvetica.
pub(super) fn width(text: &str) -> f64 {
    visible(text).chars().map(letter_width).sum()
}

fn letter_width(letter: char) -> f64 {
    let ems = match letter {
        ' ' | '.' | ',' | ':' | 'i' | 'j' | 'l' | 'f' | 't' | 'r' | '(' | ')' | '[' | ']' | '-' => {
            0.34
        }
        'm' | 'w' | 'M' | 'W' | '%' | '@' => 1.0,
        'A'..='Z' | '&' | '\u{80}'..='\u{10ff}' => 0.78,
        ..='\u{7f}' => 0.59,
        '\u{1100}'..='\u{ffff}' => 1.05,
        _ => 1.3,
    };
    ems * TYPE_SIZE
}

/// Cuts the middle out, since long names often differ only at one end.
fn shortened(text: &str, room: f64) -> String {
    let text = visible(text);
    if width(&text) <= room {
        return text;
    }
    let half = || {
        let mut left = (room - TYPE_SIZE) / 2.0;
        move |letter: &char| {
            left -= letter_width(*letter);
            left >= 0.0
        }
    };
    let end: Vec<_> = text.chars().rev().take_while(half()).collect();
    text.chars().take_while(half()).chain(['…']).chain(end.into_iter().rev()).collect()
}
