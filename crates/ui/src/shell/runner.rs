//! Giving an application real time, and none while it sleeps. Times are seconds on the shell's clock.

use silverpoint_scene::{Color, backend};

use super::program::Program;
use crate::error::{Error, Result};
use crate::input::Input;
use crate::routing::{complain, has_logger};

/// All that the picture depends on: which scene, its revision, and the background.
pub(super) type Stamp = (u64, u64, Color);

pub(super) struct Runner {
    pub(super) program: Box<dyn Program>,
    advanced_at: f64,
    /// Something has come in since time last passed. A redraw is no news, or a hidden animation would cause the next.
    pub(super) has_news: bool,
    /// The last error written, so that one in every frame is written once.
    reported: String,
}

impl Runner {
    pub(super) fn new(program: Box<dyn Program>, now: f64) -> Self {
        Self { program, advanced_at: now, has_news: true, reported: String::new() }
    }

    pub(super) fn stamp(&self) -> Stamp {
        let scene = self.program.scene();
        (backend::epoch(scene), scene.revision(), self.program.background())
    }

    /// Whether it wants every frame.
    pub(super) fn is_moving(&self) -> bool {
        self.program.idle_seconds() == Some(0.0)
    }

    /// When time must next pass, unless something comes in.
    pub(super) fn wake_at(&self) -> Option<f64> {
        if self.has_news { Some(self.advanced_at) } else { Some(self.advanced_at + self.program.idle_seconds()?) }
    }

    #[cfg(target_family = "wasm")]
    pub(super) fn advanced_at(&self) -> f64 {
        self.advanced_at
    }

    pub(super) fn is_due(&self, now: f64) -> bool {
        self.wake_at().is_some_and(|wake_at| now >= wake_at)
    }

    pub(super) fn advance(&mut self, now: f64) {
        // A browser's frame may have begun before the last input.
        let now = now.max(self.advanced_at);
        let before = std::mem::replace(&mut self.advanced_at, now);
        self.has_news = false;
        let result = self.program.advance(now - before);
        self.report(result);
    }

    /// Tells whether the application dealt with any.
    pub(super) fn take(&mut self, inputs: Vec<Input>, now: f64) -> bool {
        // After a sleep the clock catches up first, or an animation that the input begins would skip that long.
        if !inputs.is_empty() && !self.is_moving() {
            self.advance(now);
        }
        let mut is_handled = false;
        for input in inputs {
            self.has_news = true;
            let result = self.program.input(input);
            self.report(result);
            is_handled |= self.program.is_input_handled();
        }
        is_handled
    }

    /// Tells the application that it is about to end, and whether it lets that happen.
    pub(super) fn may_close(&mut self) -> bool {
        let (may_close, result) = self.program.may_close();
        self.has_news = true;
        self.report(result);
        may_close
    }

    pub(super) fn fail(&mut self, error: Error) {
        let result = self.program.fail(error);
        self.report(result);
    }

    fn report(&mut self, result: Result) {
        if let Some(message) = result.err().map(|error| error.to_string()).filter(|message| *message != self.reported) {
            if !has_logger() {
                complain(&message);
            }
            self.reported = message;
        }
    }
}

#[cfg(test)]
mod tests {
    use silverpoint_scene::{Animation, Channel, Element};

    use super::*;
    use crate::{App, Key, Modifiers, Ui};

    #[test]
    fn an_animation_that_input_begins_after_a_sleep_starts_from_its_beginning() {
        let mut ui = Ui::<()>::new("", (100.0, 100.0));
        let dot = ui.add(Element::ellipse(9.0, 9.0).fill(Color::RED)).unwrap();
        ui.on_shortcut(Modifiers::NONE, 'a', move |_, ui| {
            Ok(ui.animate(dot, Animation::new(Channel::Left).to(80.0).seconds(2.0)).map(drop)?)
        });
        let mut runner = Runner::new(Box::new(App::new(ui, ())), 0.0);
        runner.advance(0.0);
        assert_eq!(runner.wake_at(), None);
        runner.take(vec![Input::KeyDown(Key::Char('a'))], 60.0);
        runner.advance(61.0);
        assert_eq!(runner.program.scene().element(dot).unwrap().position().x, 40.0);
    }
}
