//! A silverpoint application as an egui widget, drawn on egui's own wgpu device.
//!
//! ```no_run
//! use silverpoint::prelude::*;
//! use silverpoint_egui::SceneWidget;
//!
//! # fn frame(graphics: &egui_wgpu::RenderState, egui_ui: &mut egui::Ui) -> Result {
//! let mut ui = Ui::new("Dot", (200.0, 100.0));
//! ui.add(Element::ellipse(50.0, 50.0).fill(Color::RED))?;
//! let mut widget = SceneWidget::new(App::new(ui, ()), egui_ui.ctx(), graphics);
//!
//! // In each of egui's frames:
//! widget.show(egui_ui)?;
//! # Ok(())
//! # }
//! ```

mod canvas;
mod host;
mod input;
mod widget;

pub use widget::SceneWidget;
