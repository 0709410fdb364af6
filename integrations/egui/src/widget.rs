//! One of egui's frames: input, time and the picture.

use std::cell::RefCell;
use std::rc::Rc;

use egui::emath::GuiRounding;
use egui::output::IMEOutput;
use egui::{Color32, Context, Event, EventFilter, IMEPurpose, Pos2, Rect, Response, Sense, Theme, Vec2};
use egui_wgpu::RenderState;
use silverpoint::{App, ColorScheme, DVec2, Input, Result};

use crate::canvas::Canvas;
use crate::host::{EguiHost, Exchange};
use crate::input::{Translator, vector};

/// An application that fills the room that egui has left, with one host unit to each of egui's points.
///
/// It gets the pointer while that is over it, and after a click the keys, the input method and the clipboard's text.
pub struct SceneWidget<S = ()> {
    /// The application, which may be read and changed between frames.
    pub app: App<S>,
    canvas: Canvas,
    translator: Translator,
    exchange: Rc<RefCell<Exchange>>,
    /// egui's time at the last frame, and the size then.
    shown: Option<(f64, Vec2)>,
}

impl<S: 'static> SceneWidget<S> {
    /// Makes egui the application's host. eframe has `graphics` in `CreationContext::wgpu_render_state`.
    pub fn new(mut app: App<S>, context: &Context, graphics: &RenderState) -> Self {
        let exchange = Rc::<RefCell<Exchange>>::default();
        app.attach(EguiHost { context: context.clone(), exchange: Rc::clone(&exchange) });
        Self { app, canvas: Canvas::new(graphics), translator: Translator::default(), exchange, shown: None }
    }

    /// Gives the application this frame's input and time, and draws it. It asks for further frames only while it moves.
    ///
    /// # Errors
    /// The first error of a handler or of the renderer. The rest of the frame is done all the same.
    pub fn show(&mut self, ui: &mut egui::Ui) -> Result<Response> {
        // Within a scroll area the room can be without end.
        let size = ui.available_size().min(ui.ctx().content_rect().size()).max(Vec2::splat(1.0));
        let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
        let (rect, scale) = (rect.round_to_pixels(ui.pixels_per_point()), ui.pixels_per_point().into());
        let (stepped, drawn) =
            (self.step(&response, rect.size()), self.canvas.draw(&self.app.ui, vector(rect.size()), scale));
        if let Ok(texture) = drawn {
            ui.painter().image(texture, rect, Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0)), Color32::WHITE);
        }
        self.tell_egui(&response);
        stepped.and(drawn).map(|_| response)
    }

    fn step(&mut self, response: &Response, size: Vec2) -> Result {
        let (now, events) = response.ctx.input(|input| (input.time, input.events.clone()));
        let last = self.shown.replace((now, size));
        let mut seconds = last.map_or(0.0, |(then, _)| now - then);
        let mut result = Ok(());
        // After a sleep the clock catches up first, or an animation that the input begins would skip that long.
        if self.app.ui.idle_seconds() != Some(0.0) {
            result = self.app.advance(std::mem::take(&mut seconds));
        }
        let scheme = if response.ctx.theme() == Theme::Dark { ColorScheme::Dark } else { ColorScheme::Light };
        let resized = last.is_none_or(|(_, before)| before != size).then(|| Input::Resized(vector(size)));
        let had_focus = std::mem::replace(&mut self.translator.has_focus, response.has_focus());
        result = result.and(self.give(resized.into_iter().chain([Input::ColorScheme(scheme)])));
        for event in &events {
            if let Event::Paste(text) = event {
                self.exchange.borrow_mut().clipboard = Some(text.clone());
            }
            let inputs = self.translator.translate(event, response);
            result = result.and(self.give(inputs));
        }
        let has_left = had_focus && !self.translator.has_focus;
        result.and(self.give(has_left.then_some(Input::Deactivated))).and(self.app.advance(seconds))
    }

    fn give(&mut self, inputs: impl IntoIterator<Item = Input>) -> Result {
        let results: Vec<_> = inputs.into_iter().map(|input| self.app.input(input)).collect();
        results.into_iter().collect()
    }

    fn tell_egui(&self, response: &Response) {
        let (context, mut exchange) = (&response.ctx, self.exchange.borrow_mut());
        if response.hovered() || response.dragged() {
            context.set_cursor_icon(exchange.cursor);
        }
        let should_interrupt_composition = std::mem::take(&mut exchange.has_ended_composition);
        if self.translator.has_focus {
            if !response.has_focus() {
                response.request_focus();
            }
            // Or egui would move its own focus with these.
            let keys = EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: true };
            context.memory_mut(|memory| memory.set_focus_lock_filter(response.id, keys));
            if let Some(caret) = self.app.ui.text_input_area() {
                let to_screen = context.layer_transform_to_global(response.layer_id).unwrap_or_default();
                let place = |point: DVec2| response.rect.min + Vec2::new(point.x as f32, point.y as f32);
                let rect = to_screen * Rect::from_min_max(place(caret.min), place(caret.max));
                let ime =
                    IMEOutput { purpose: IMEPurpose::Normal, rect, cursor_rect: rect, should_interrupt_composition };
                context.output_mut(|output| output.ime = Some(ime));
            }
        } else if response.has_focus() {
            response.surrender_focus();
        }
        if let Some(seconds) = if self.canvas.is_settled() { self.app.ui.idle_seconds() } else { Some(0.0) } {
            context.request_repaint_after_secs(seconds as f32);
        }
    }
}

impl<S> std::fmt::Debug for SceneWidget<S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("SceneWidget").field(&self.app).finish()
    }
}
