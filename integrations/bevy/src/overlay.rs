//! The application, and its input and time.

use std::cell::RefCell;
use std::rc::Rc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::{CursorIcon, PrimaryWindow};
use bevy::winit::{EventLoopProxyWrapper, RawWinitWindowEvent, WINIT_WINDOWS};
use silverpoint::wgpu_29::Renderer;
use silverpoint::{DVec2, Input, Layers, WinitInput};

use crate::host::{BevyHost, SystemClipboard, Wishes};

/// An application that covers the primary window, over what its cameras draw, with one host unit to a logical pixel.
///
/// Insert it as non-send data, and reach it with `NonSendMut`. Where its background is transparent the game shows
/// through. Its handlers' errors go to Bevy's log.
pub struct Overlay<S = ()> {
    /// The application, which any system may read and change.
    pub app: silverpoint::App<S>,
    pub(crate) renderer: Option<Renderer>,
    translator: WinitInput,
    /// `None` until it has been given its host.
    wishes: Option<Rc<RefCell<Wishes>>>,
    is_input_handled: bool,
}

impl<S: 'static> Overlay<S> {
    /// Bevy becomes the application's host in the next frame.
    pub fn new(app: silverpoint::App<S>) -> Self {
        Self { app, renderer: None, translator: WinitInput::default(), wishes: None, is_input_handled: false }
    }

    /// Whether the application dealt with a key, a button or a wheel in this frame, which the game should then ignore.
    pub fn is_input_handled(&self) -> bool {
        self.is_input_handled
    }

    /// Whether the pointer is on the exact shape of an element, or held by one.
    pub fn has_pointer(&self) -> bool {
        let ui = &self.app.ui;
        ui.captor().is_some()
            || ui
                .pointer()
                .and_then(|point| ui.query().layers(Layers::POINTER).topmost_at(point))
                .is_some_and(|id| id != ui.root())
    }

    fn give(&mut self, input: Input) {
        report(self.app.input(input));
        self.is_input_handled |= self.app.is_input_handled();
    }
}

pub(crate) fn report<T>(result: silverpoint::Result<T>) {
    if let Err(error) = result {
        error!("{error}");
    }
}

#[derive(SystemParam)]
pub(crate) struct Platform<'w, 's> {
    window: Single<'w, 's, (Entity, &'static mut Window), With<PrimaryWindow>>,
    events: MessageReader<'w, 's, RawWinitWindowEvent>,
    event_loop: Option<Res<'w, EventLoopProxyWrapper>>,
    time: Res<'w, Time<Real>>,
    exits: MessageWriter<'w, AppExit>,
    commands: Commands<'w, 's>,
}

pub(crate) fn step<S: 'static>(overlay: Option<NonSendMut<Overlay<S>>>, mut platform: Platform) {
    let Some(overlay) = overlay.map(NonSendMut::into_inner) else { return };
    let wishes = Rc::clone(overlay.wishes.get_or_insert_with(|| {
        let wishes = Rc::<RefCell<Wishes>>::default();
        overlay.app.attach(BevyHost {
            wishes: Rc::clone(&wishes),
            event_loop: platform.event_loop.as_ref().map(|proxy| (***proxy).clone()),
            clipboard: arboard::Clipboard::new().ok().map(SystemClipboard),
        });
        wishes
    }));
    let (entity, window) = &mut *platform.window;
    overlay.is_input_handled = false;
    let size = DVec2::new(window.width().into(), window.height().into());
    if size != overlay.app.ui.size() && size.min_element() > 0.0 {
        overlay.give(Input::Resized(size));
    }
    // Time first, or an animation that the input begins would skip the wait before it.
    report(overlay.app.advance(platform.time.delta_secs_f64()));
    for raw in platform.events.read() {
        if WINIT_WINDOWS.with_borrow(|windows| windows.get_window_entity(raw.window_id)).is_none_or(|it| it == *entity)
        {
            let inputs = overlay.translator.translate(&raw.event, window.scale_factor().into());
            inputs.into_iter().filter(|it| !matches!(it, Input::Resized(_))).for_each(|input| overlay.give(input));
        }
    }
    let mut wishes = wishes.borrow_mut();
    if let Some(cursor) = wishes.cursor.take() {
        platform.commands.entity(*entity).insert(CursorIcon::System(cursor));
    }
    // Bevy tells the window once a frame, so what follows a pause of the input method waits for the next.
    let count = wishes.carets.iter().position(Option::is_none).map_or(wishes.carets.len(), |pause| pause + 1);
    if let Some(caret) = wishes.carets.drain(..count).next_back() {
        window.ime_enabled = caret.is_some();
        window.ime_position = caret.map_or(Vec2::ZERO, |caret| Vec2::new(caret.min.x as f32, caret.max.y as f32));
    }
    if overlay.app.ui.is_exiting() {
        platform.exits.write(AppExit::Success);
    }
}

impl<S> std::fmt::Debug for Overlay<S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Overlay").field(&self.app).finish()
    }
}
