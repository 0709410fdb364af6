//! The control room of a waterworks: a live drawing, a long log of alarms and a trend, fed from another thread.

mod alarms;
mod dial;
mod drawing;
mod plant;
#[cfg(test)]
mod tests;
mod trend;

use std::sync::mpsc::{Sender, channel};

use serde::{Deserialize, Serialize};
use silverpoint::controls::{Control, to_variant};
use silverpoint::prelude::*;
use silverpoint::{ThemeColor, Variant};
use silverpoint_examples::feed;

use alarms::{Alarm, Cause, TANKS};
use dial::Dial;
use plant::{Commands, Plant, Reading};
use trend::Trend;

const SAMPLES: u64 = 1_000_000;
const ALARMS: u64 = 100_000;
/// Of the tanks, in m³.
const VOLUMES: [f64; 3] = [4200.0, 1800.0, 2500.0];

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Settings {
    high: f64,
    low: f64,
    logs_recovery: bool,
}

struct Dashboard {
    now: Reading,
    causes: [Cause; 3],
    alarms: Vec<Alarm>,
    unseen: usize,
    table: ElementId,
    trend: Trend,
    settings: Settings,
}

fn main() -> Result {
    let (commands, orders) = channel();
    let (app, mut plant, mut current) = Dashboard::app(commands)?;
    feed::every(app.ui.remote(), plant::STEP_SECONDS, move |remote| {
        current = orders.try_iter().last().unwrap_or(current);
        current.is_paused || {
            let reading = plant.step(current.speeds);
            remote.run(move |dashboard, ui| dashboard.receive(ui, reading))
        }
    });
    app.run()
}

fn named(ui: &Ui<Dashboard>, name: &str) -> Result<ElementId> {
    Ok(ui.require_in(ui.root(), name)?)
}

fn commands(ui: &Ui<Dashboard>) -> Result<Commands> {
    let speeds = [ui.value(named(ui, "Speed0")?)?, ui.value(named(ui, "Speed1")?)?];
    Ok(Commands { speeds, is_paused: ui.is_checked(named(ui, "Pause")?)? })
}

impl Dashboard {
    fn app(to_plant: Sender<Commands>) -> Result<(App<Self>, Plant, Commands)> {
        let mut ui = Ui::<Self>::new("Dashboard", (1200.0, 760.0));
        ui.set_min_size((860.0, 560.0));
        ui.register::<Dial>();
        ui.set_theme(Theme::LIGHT);
        let root = ui.set_root(Dial::in_xaml(controls::loader()).strict().parse(include_str!("dashboard.xaml"))?)?;
        let [frame, log, chart, dark, acknowledge] =
            ["Drawing", "Log", "Chart", "Dark", "Acknowledge"].map(|name| named(&ui, name));
        let (chart, dark, acknowledge) = (chart?, dark?, acknowledge?);
        drawing::add(&mut ui, frame?)?;

        let table = ui.add_to(log?, alarms::table())?;
        ui.on_row(table, |dashboard, key| dashboard.alarms[key].row());
        ui.set_rows(table, (0..ALARMS as usize).rev())?;
        ui.on(acknowledge, On::Click, |dashboard, ui, _| dashboard.acknowledge(ui));
        ui.on(named(&ui, "Settings")?, On::Click, |dashboard, ui, _| dashboard.open_settings(ui));
        ui.on(dark, On::Change, move |_, ui, _| {
            ui.set_theme(if ui.is_checked(dark)? { Theme::DARK } else { Theme::LIGHT });
            Ok(())
        });
        ui.on(root, On::Change, move |_, ui, _| {
            let has_selection = !ui.selected_rows(table)?.is_empty();
            ui.edit(acknowledge)?.enabled(has_selection)?;
            Ok(to_plant.send(commands(ui)?)?)
        });
        ui.observe(chart, |dashboard, ui, event| dashboard.trend.handle(ui, event));
        ui.on(root, On::Edited, |dashboard, ui, _| dashboard.trend.show(ui));

        let (mut plant, commands) = (Plant::new(), commands(&ui)?);
        // The operators of the past ran the pumps harder by day.
        let speeds = |second: u64| {
            [commands.speeds[0]
                + 9.0 * ((SAMPLES - second) as f64 / 13_751.0).sin() * ((SAMPLES - second) as f64 / 1.7e5).cos();
                2]
        };
        let samples = (1..SAMPLES).map(|second| plant.step(speeds(second)).flows[2] as f32).collect();
        let alarms = alarms::history(ALARMS, SAMPLES);
        let mut dashboard = Self {
            now: Reading::default(),
            causes: [Cause::Cleared; 3],
            unseen: alarms.iter().filter(|alarm| !alarm.is_seen).count(),
            alarms,
            table,
            trend: Trend::new(chart, samples),
            settings: Settings { high: 0.85, low: 0.2, logs_recovery: true },
        };
        dashboard.receive(&mut ui, plant.step(commands.speeds))?;
        Ok((App::new(ui, dashboard), plant, commands))
    }

    fn receive(&mut self, ui: &mut Ui<Self>, reading: Reading) -> Result {
        self.now = reading;
        self.trend.push(reading.flows[2]);
        for (tank, level) in reading.levels.into_iter().enumerate() {
            let limits = [(level > self.settings.high, Cause::High), (level < self.settings.low, Cause::Low)];
            let cause = limits.into_iter().find(|&(is_past, _)| is_past).map_or(Cause::Cleared, |(_, cause)| cause);
            if std::mem::replace(&mut self.causes[tank], cause) != cause
                && (cause != Cause::Cleared || self.settings.logs_recovery)
            {
                ui.insert_row(self.table, 0, self.alarms.len())?;
                self.alarms.push(Alarm {
                    seconds: self.trend.samples.len() as u64,
                    tank,
                    cause,
                    level,
                    is_seen: false,
                });
                self.unseen += 1;
            }
        }
        self.publish(ui)
    }

    /// Hands the bindings what they show.
    fn publish(&self, ui: &mut Ui<Self>) -> Result {
        let volume = |tank: usize| self.now.levels[tank] * VOLUMES[tank];
        let tank = |(tank, cause): (usize, Cause)| {
            let tip = format!("{}: {:.0} of {} m³", TANKS[tank], volume(tank), VOLUMES[tank]);
            Variant::record([("state", cause.words().into()), ("color", cause.color().into()), ("tip", tip.into())])
        };
        let data = Variant::record([
            ("now", to_variant(&self.now)?),
            ("tanks", self.causes.into_iter().enumerate().map(tank).collect()),
            ("stored", (0..3).map(volume).sum::<f64>().into()),
            ("clock", alarms::clock(self.trend.samples.len() as u64).into()),
            ("samples", self.trend.samples.len().into()),
            ("alarms", self.alarms.len().into()),
            ("unseen", self.unseen.into()),
            ("unseen_color", if self.unseen > 0 { ThemeColor::Danger } else { ThemeColor::Success }.into()),
        ]);
        ui.set_property(ui.root(), "DataContext", data)
    }

    fn acknowledge(&mut self, ui: &mut Ui<Self>) -> Result {
        for key in ui.selected_rows(self.table)? {
            self.unseen -= usize::from(!std::mem::replace(&mut self.alarms[key].is_seen, true));
        }
        ui.refresh_rows(self.table)?;
        self.publish(ui)
    }

    /// The dialog edits a copy of the settings.
    fn open_settings(&self, ui: &mut Ui<Self>) -> Result {
        let dialog = ui.open_dialog(controls::loader().strict().parse(include_str!("settings.xaml"))?)?;
        ui.set_data_context(dialog, &self.settings)?;
        ui.on(ui.require_in(dialog, "Apply")?, On::Click, move |dashboard, ui, _| {
            dashboard.settings = ui.data_context(dialog)?;
            ui.close_popup();
            Ok(())
        });
        Ok(())
    }
}
