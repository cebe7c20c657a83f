//! The study's results as an SVG.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use plotters::coord::types::{RangedCoordf64, RangedCoordusize};
use plotters::prelude::*;

use super::{LARGEST, Point, Series};

/// Told apart by readers with any common colour blindness.
const COLOURS: [RGBColor; 4] = [
    RGBColor(120, 120, 120),
    RGBColor(230, 159, 0),
    RGBColor(0, 114, 178),
    RGBColor(0, 158, 115),
];
const FONT: &str = "sans-serif";

type Panel<'a> = DrawingArea<SVGBackend<'a>, plotters::coord::Shift>;
type Chart<'a, 'b> =
    ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordusize, RangedCoordf64>>;

pub fn write(results: &[Series], path: &Path) -> Result<()> {
    let mut svg = String::new();
    {
        let page = SVGBackend::with_string(&mut svg, (880, 340)).into_drawing_area();
        page.fill(&WHITE)?;
        let (left, right) = page.split_horizontally(440);
        draw(&left, "Meaningful queries (%)", results, |point| {
            point.meaningful_percent
        })?
        .configure_series_labels()
        .position(SeriesLabelPosition::LowerRight)
        .background_style(WHITE)
        .label_font((FONT, 14))
        .draw()?;
        draw(&right, "Distinct queries (%)", results, |point| {
            point.distinct_percent
        })?;
        page.present()?;
    }
    fs::write(path, svg).with_context(|| format!("cannot write {}", path.display()))
}

fn draw<'a, 'b>(
    panel: &'a Panel<'b>,
    title: &str,
    results: &[Series],
    percent: fn(&Point) -> f64,
) -> Result<Chart<'a, 'b>> {
    let mut chart = ChartBuilder::on(panel)
        .caption(title, (FONT, 18))
        .margin(16)
        .x_label_area_size(40)
        .y_label_area_size(32)
        .build_cartesian_2d(0..LARGEST, 0.0..101.0)?;
    chart
        .configure_mesh()
        .max_light_lines(1)
        .x_labels(6)
        .y_labels(6)
        .y_label_formatter(&|y| format!("{y:.0}"))
        .x_desc("Queries trained on, and generated")
        .label_style((FONT, 14))
        .draw()?;
    for (series, colour) in results.iter().zip(COLOURS) {
        let style = colour.stroke_width(2);
        let points = series
            .points
            .iter()
            .map(|point| (point.queries, percent(point)));
        chart
            .draw_series(LineSeries::new(points, style))?
            .label(&series.strategy)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], style));
    }
    Ok(chart)
}
