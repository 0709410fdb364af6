//! Applications of any state as one type, so that a shell can run several.

use std::any::Any;

use crate::app::App;
use crate::routing::Ui;
#[cfg(feature = "window")]
use {
    crate::error::{Error, Result},
    crate::host::Host,
    crate::input::Input,
    glam::DVec2,
    silverpoint_scene::{Color, Scene},
};

#[cfg(not(feature = "window"))]
pub(super) trait Program: Any {}

#[cfg(not(feature = "window"))]
impl<S: 'static> Program for App<S> {}

#[cfg(feature = "window")]
pub(super) trait Program: Any {
    fn attach(&mut self, host: Box<dyn Host>);
    fn input(&mut self, input: Input) -> Result;
    fn is_input_handled(&self) -> bool;
    fn advance(&mut self, seconds: f64) -> Result;
    /// Reports a failure of the shell as a handler's is.
    fn fail(&mut self, error: Error) -> Result;
    /// Tells the application that it is about to end, and whether it lets that happen. It can go on either way.
    fn may_close(&mut self) -> (bool, Result);
    fn take_opened(&mut self) -> Vec<Box<dyn Program>>;
    fn idle_seconds(&self) -> Option<f64>;
    fn is_exiting(&self) -> bool;
    fn scene(&self) -> &Scene;
    fn background(&self) -> Color;
    fn size(&self) -> DVec2;
    #[cfg(not(target_family = "wasm"))]
    fn title(&self) -> &str;
    #[cfg(not(target_family = "wasm"))]
    fn tell(&self, assistant: &mut super::window::Assistant, scale_factor: f64);
}

#[cfg(feature = "window")]
impl<S: 'static> Program for App<S> {
    fn attach(&mut self, host: Box<dyn Host>) {
        self.ui.attach(host);
    }

    fn input(&mut self, input: Input) -> Result {
        self.input(input)
    }

    fn is_input_handled(&self) -> bool {
        self.is_input_handled()
    }

    fn advance(&mut self, seconds: f64) -> Result {
        self.advance(seconds)
    }

    fn fail(&mut self, error: Error) -> Result {
        self.ui.failures.add(error);
        self.finish()
    }

    fn may_close(&mut self) -> (bool, Result) {
        let result = self.input(Input::CloseRequested);
        (std::mem::take(&mut self.ui.platform.is_exiting), result)
    }

    fn take_opened(&mut self) -> Vec<Box<dyn Program>> {
        std::mem::take(self.ui.opened())
    }

    fn idle_seconds(&self) -> Option<f64> {
        self.ui.idle_seconds()
    }

    fn is_exiting(&self) -> bool {
        self.ui.is_exiting()
    }

    fn scene(&self) -> &Scene {
        &self.ui
    }

    fn background(&self) -> Color {
        self.ui.background()
    }

    fn size(&self) -> DVec2 {
        self.ui.size()
    }

    #[cfg(not(target_family = "wasm"))]
    fn title(&self) -> &str {
        self.ui.title()
    }

    #[cfg(not(target_family = "wasm"))]
    fn tell(&self, assistant: &mut super::window::Assistant, scale_factor: f64) {
        assistant.update(&self.ui, scale_factor);
    }
}

/// The windows that have been asked for, and that no host has taken yet.
#[derive(Default)]
struct Opened(Vec<Box<dyn Program>>);

impl<S: 'static> Ui<S> {
    /// Opens another window, with a scene and a state of its own, once the event in progress has been dealt with. In a
    /// browser it is a panel over the page.
    ///
    /// Windows reach each other through their [remotes](Self::remote). The program ends when the last is closed.
    ///
    /// ```
    /// # use silverpoint_ui::{App, Harness, Key, Modifiers, Ui};
    /// let mut ui = Ui::<u32>::new("Score", (300.0, 200.0));
    /// let (main, mut buzzer) = (ui.remote(), Ui::new("Buzzer", (100.0, 100.0)));
    /// buzzer.on_shortcut(Modifiers::NONE, Key::Space, move |_, _| {
    ///     main.run(|score, _| Ok(*score += 1));
    ///     Ok(())
    /// });
    /// ui.open_window(App::new(buzzer, ()));
    ///
    /// let mut test = Harness::new(App::new(ui, 0))?;
    /// test.take_window::<()>()?.key(Key::Space)?;
    /// test.wait(0.0)?;
    /// assert_eq!(test.state, 1);
    /// # Ok::<(), silverpoint_ui::Error>(())
    /// ```
    pub fn open_window<T: 'static>(&mut self, app: App<T>) {
        self.opened().push(Box::new(app));
    }

    fn opened(&mut self) -> &mut Vec<Box<dyn Program>> {
        &mut self.extensions.get_mut::<Opened>().0
    }

    /// The first window that was asked for with a state of that type.
    pub(super) fn take_window<T: 'static>(&mut self) -> Option<App<T>> {
        let index = self.opened().iter().position(|program| (&**program as &dyn Any).is::<App<T>>())?;
        (self.opened().remove(index) as Box<dyn Any>).downcast().ok().map(|app| *app)
    }
}
