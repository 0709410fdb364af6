//! A chart of a million samples. Each column of pixels shows the least and the greatest of its samples.

use std::ops::Range;

use silverpoint::prelude::*;
use silverpoint::{Input, ThemeColor};

use crate::alarms::clock;

/// The flows at the bottom and the top of the chart, and between its lines.
const FLOWS: Range<f64> = 200.0..400.0;
const FLOW_STEP: f64 = 50.0;
const LEAST_SAMPLES: f64 = 60.0;

pub(crate) struct Trend {
    pub(crate) samples: Vec<f32>,
    /// How many samples are in view, and how many newer ones are past its right edge.
    span: f64,
    behind: f64,
    chart: ElementId,
    drawn_for: Option<(Range<usize>, DVec2)>,
}

impl Trend {
    pub(crate) fn new(chart: ElementId, samples: Vec<f32>) -> Self {
        Self { span: samples.len() as f64, behind: 0.0, samples, chart, drawn_for: None }
    }

    fn in_view(&self) -> Range<usize> {
        let end = self.samples.len() - self.behind as usize;
        end.saturating_sub(self.span as usize)..end
    }

    pub(crate) fn push(&mut self, flow: f64) {
        self.samples.push(flow as f32);
        // A view of the past holds still.
        self.behind += f64::from(self.behind >= 1.0);
    }

    /// Zooms by the wheel or a pinch, and pans by a drag.
    pub(crate) fn handle<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result {
        let (width, count) = (ui.element(self.chart)?.actual_size().x.max(1.0), self.samples.len() as f64);
        let to_right = ui.pointer_in(self.chart).map_or(0.0, |point| 1.0 - point.x / width);
        match event.kind() {
            On::Press => _ = ui.capture_pointer(self.chart),
            On::Move if ui.captor() == Some(self.chart) => self.behind += event.delta().x * self.span / width,
            On::Wheel | On::Pinch => {
                let span = (self.span
                    / event.scale()
                    / 1.5_f64.powf(f64::from(event.kind() == On::Wheel) * event.delta().y / Input::WHEEL_NOTCH))
                .clamp(LEAST_SAMPLES, count);
                (self.behind, self.span) = (self.behind + to_right * (self.span - span), span);
            }
            _ => {}
        }
        self.behind = self.behind.clamp(0.0, count - self.span);
        self.show(ui)
    }

    pub(crate) fn show<S: 'static>(&mut self, ui: &mut Ui<S>) -> Result {
        let (size, shown) = (ui.element(self.chart)?.actual_size(), self.in_view());
        if !ui.is_active(self.chart) || size.min_element() < 1.0 {
            return Ok(());
        }
        let [plot, probe, line, dot, card, readout] =
            ["Plot", "Probe", "Line", "Dot", "Card", "Readout"].map(|name| ui.require_in(self.chart, name));
        let height = |flow: f64| size.y * (FLOWS.end - flow) / (FLOWS.end - FLOWS.start);
        if self.drawn_for.replace((shown.clone(), size)) != Some((shown.clone(), size)) {
            let plot = plot?;
            ui.clear(plot)?;
            ui.add_to(plot, Element::canvas().children(axes(&shown, size, height)).child(self.band(size.x, height)))?;
        }
        let pointer =
            ui.pointer_in(self.chart).filter(|point| ui.is_hovered(self.chart) && (0.0..size.x).contains(&point.x));
        ui.edit(probe?)?.visibility(if pointer.is_some() { Visibility::Visible } else { Visibility::Collapsed })?;
        if let Some(DVec2 { x, .. }) = pointer {
            let index = shown.start + (x / size.x * (shown.len() - 1) as f64).round() as usize;
            let flow = f64::from(self.samples[index]);
            ui.edit(line?)?.position((x.floor(), 0.0))?.height(size.y)?;
            ui.edit(dot?)?.position((x - 5.0, height(flow) - 5.0))?;
            ui.edit(card?)?.position((if x > size.x - 190.0 { x - 174.0 } else { x + 14.0 }, 8.0))?;
            ui.set_text(readout?, format!("{flow:.1} m³/h\n{}", clock(index as u64)))?;
        }
        Ok(())
    }

    fn band(&self, width: f64, height: impl Fn(f64) -> f64) -> Element {
        let samples = &self.samples[self.in_view()];
        let each = samples.len().div_ceil(width as usize);
        let x = |column: usize| width * (column * each) as f64 / (samples.len() - 1) as f64;
        let extreme = |pick: fn(f32, f32) -> f32, pen: f64| {
            let flows = samples.chunks(each).filter_map(move |column| column.iter().copied().reduce(pick));
            flows.enumerate().map(|(column, flow)| DVec2::new(x(column), height(flow.into()) + pen)).collect::<Vec<_>>()
        };
        Element::polygon(extreme(f32::max, -0.9).into_iter().chain(extreme(f32::min, 0.9).into_iter().rev()))
            .fill(ThemeColor::Accent)
    }
}

fn axes(shown: &Range<usize>, size: DVec2, height: impl Fn(f64) -> f64) -> Vec<Element> {
    let caption = |text: String| controls::label(text).muted().font_size(12.0);
    let flows = (0..).map(|line| FLOWS.start + FLOW_STEP * f64::from(line)).take_while(|&flow| flow <= FLOWS.end);
    let lines = flows.flat_map(|flow| {
        let y = height(flow).round();
        [
            Element::rectangle(size.x, 1.0).position((0.0, y)).fill(ThemeColor::Border),
            caption(flow.to_string()).position((-34.0, y - 7.0)),
        ]
    });
    let count = (size.x / 220.0).max(1.0) as usize;
    let times = (0..count).map(|mark| {
        caption(clock((shown.start + shown.len() * mark / count) as u64))
            .position((size.x * mark as f64 / count as f64, size.y + 10.0))
    });
    lines.chain(times).collect()
}
