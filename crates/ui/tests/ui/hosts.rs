//! The seam to the platform: what a host is told, and what it supplies.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::task::{Poll, Wake, Waker};

use glam::DVec2;
use silverpoint_geometry::Rect;
use silverpoint_scene::{Bitmap, Cursor};
use silverpoint_ui::{
    App, Clipboard, ColorScheme, DroppedFile, Harness, Host, Input, Key, Modifiers, On, PointerKind, Result, Ui,
    controls,
};

use crate::{Log, logging, seen, square};

#[derive(Default)]
struct Wakes(AtomicU32);

impl Wake for Wakes {
    fn wake(self: Arc<Self>) {
        self.0.fetch_add(1, Relaxed);
    }
}

/// Writes down what it is told, and has a clipboard that is broken.
#[derive(Clone, Default)]
struct Recorder(Rc<RefCell<Log>>, Arc<Wakes>);

impl Recorder {
    fn on(test: &mut Harness<Log>) -> Self {
        let recorder = Self::default();
        test.attach(recorder.clone());
        recorder
    }

    fn told(&self) -> String {
        self.0.take().join(", ")
    }
}

impl Host for Recorder {
    fn waker(&self) -> Waker {
        Arc::clone(&self.1).into()
    }

    fn clipboard(&mut self) -> Option<&mut dyn Clipboard> {
        Some(self)
    }

    fn set_cursor(&mut self, cursor: Cursor) {
        self.0.borrow_mut().push(format!("{cursor:?}"));
    }

    fn set_input_method(&mut self, caret: Option<Rect>) {
        self.0
            .borrow_mut()
            .push(caret.map_or("off".into(), |caret| format!("caret {}", (caret.min.y / 100.0).floor())));
    }

    fn set_title(&mut self, title: &str) {
        self.0.borrow_mut().push(title.into());
    }

    fn set_icon(&mut self, icon: &Bitmap) {
        self.0.borrow_mut().push(format!("icon {}", icon.width()));
    }

    fn set_min_size(&mut self, size: DVec2) {
        self.0.borrow_mut().push(format!("at least {size}"));
    }

    fn set_fullscreen(&mut self, is_fullscreen: bool) {
        self.0.borrow_mut().push(format!("full {is_fullscreen}"));
    }
}

impl Clipboard for Recorder {
    fn text(&mut self) -> Result<Option<String>> {
        Err("no clipboard here".into())
    }

    fn set_text(&mut self, _: String) -> Result {
        Err("no clipboard here".into())
    }
}

fn pixel() -> Bitmap {
    Bitmap::from_rgba(1, 1, vec![9; 4]).unwrap()
}

#[test]
fn a_host_is_told_each_change_once_and_a_new_host_all_of_them() -> Result {
    let mut test = logging([square("a", 0.0, 0.0, 50.0).cursor(Cursor::Hand)], &[]);
    let host = Recorder::on(&mut test);
    assert_eq!(host.told(), "Test");
    test.ui.set_icon(pixel());
    test.ui.set_min_size((80.0, f64::NAN));
    test.ui.set_fullscreen(true);
    test.move_to((5.0, 5.0))?;
    test.move_to((6.0, 6.0))?;
    assert_eq!(host.told(), "icon 1, at least [80, 0], full true, Hand");
    test.input(Input::Fullscreen(false))?;
    assert_eq!((test.ui.is_fullscreen(), host.told().as_str()), (false, ""));
    assert_eq!(Recorder::on(&mut test).told(), "Test, icon 1, at least [80, 0], Hand");
    Ok(())
}

#[test]
fn the_input_method_restarts_between_boxes_and_gets_the_caret_again_when_it_starts() -> Result {
    let field = |y| controls::text_box("").width(150.0).position((0.0, y));
    let mut test = logging([field(0.0), field(100.0)], &[]);
    let host = Recorder::on(&mut test);
    test.key(Key::Tab)?;
    assert_eq!(host.told(), "Test, caret 0");
    test.input(Input::InputMethodReset)?;
    assert_eq!(host.told(), "caret 0");
    test.key(Key::Tab)?;
    assert_eq!(host.told(), "off, caret 1");
    Ok(())
}

#[test]
fn a_clipboard_holds_text_or_a_picture_and_its_failure_is_reported() -> Result {
    let mut test = logging([], &[]);
    test.ui.set_clipboard("<svg/>");
    test.ui.set_clipboard_image(pixel());
    assert_eq!((test.ui.clipboard(), test.ui.clipboard_image().map(|it| it.width())), (String::new(), Some(1)));
    test.ui.set_clipboard("<svg/>");
    test.ui.on_shortcut(Modifiers::NONE, 'p', |_, ui| {
        ui.with_clipboard(|log, ui| {
            log.push(format!("{} {}", ui.clipboard(), ui.clipboard_image().is_some()));
            Ok(())
        });
        Ok(())
    });
    test.input(Input::KeyDown('p'.into()))?;
    assert_eq!(seen(&mut test), "<svg/> false");
    Recorder::on(&mut test);
    assert_eq!(test.key('p').unwrap_err().to_string(), "no clipboard here");
    Ok(())
}

#[test]
fn a_task_wakes_the_host_is_polled_only_then_and_can_be_cancelled() -> Result {
    let mut test = logging([], &[]);
    let (host, wakers) = (Recorder::on(&mut test), Rc::new(RefCell::new(Vec::<Waker>::new())));
    let mut spawn = |name: &'static str| {
        let (wakers, mut is_first) = (Rc::clone(&wakers), true);
        let future = std::future::poll_fn(move |task| {
            wakers.borrow_mut().push(task.waker().clone());
            if std::mem::take(&mut is_first) { Poll::Pending } else { Poll::Ready(name) }
        });
        test.ui.spawn(future, |log, _, name| {
            log.push(name.into());
            Ok(())
        })
    };
    let (_, cancelled) = (spawn("kept"), spawn("cancelled"));
    test.wait(1.0)?;
    test.ui.cancel(cancelled);
    let (waiting, wakes) = (wakers.take(), host.1.0.load(Relaxed));
    assert_eq!((waiting.len(), test.ui.idle_seconds()), (2, None));
    let remote = test.ui.remote();
    let elsewhere = move || {
        waiting.into_iter().for_each(Waker::wake);
        remote.run(|_, _| Ok(()))
    };
    assert!(std::thread::spawn(elsewhere).join().unwrap());
    assert_eq!(host.1.0.load(Relaxed), wakes + 3);
    test.advance(0.0)?;
    assert_eq!(seen(&mut test), "kept");
    Ok(())
}

#[test]
fn dropped_files_go_to_the_element_under_the_pointer_and_name_themselves_in_errors() -> Result {
    let mut test = logging([square("a", 0.0, 0.0, 50.0)], &[On::Drop]);
    let root = test.ui.root();
    test.ui.on(root, On::Drop, |_, _, event| Ok(event.files()[0].read().map(drop)?));
    let error = test.drop_files((9.0, 9.0), [DroppedFile::from_path("/no/such/file.svg")]).unwrap_err();
    assert!(error.to_string().starts_with("cannot read file.svg: "), "{error}");
    test.drop_files((99.0, 99.0), [])?;
    assert_eq!(seen(&mut test), "Drop a, Drop root");
    Ok(())
}

#[test]
fn only_a_change_of_the_color_scheme_is_an_event() -> Result {
    let mut test = logging([], &[On::ColorScheme]);
    for scheme in [ColorScheme::Light, ColorScheme::Dark, ColorScheme::Dark] {
        test.input(Input::ColorScheme(scheme))?;
    }
    assert_eq!((seen(&mut test).as_str(), test.ui.color_scheme()), ("ColorScheme root", ColorScheme::Dark));
    Ok(())
}

#[test]
fn a_host_learns_which_input_the_application_had_no_use_for() -> Result {
    let mut test = logging([], &[]);
    test.ui.on_shortcut(Modifiers::NONE, 'a', |_, _| Ok(()));
    let mut is_handled = |input| test.input(input).map(|()| test.is_input_handled());
    assert!(is_handled(Input::KeyDown('a'.into()))?);
    assert!(!is_handled(Input::KeyDown(Key::F(5)))? && !is_handled(Input::KeyDown(Key::Tab))?);
    assert!(!is_handled(Input::Wheel(DVec2::Y))?);
    Ok(())
}

#[test]
fn a_text_box_copies_in_a_russian_layout_and_a_shortcut_of_that_layout_still_wins() -> Result {
    let mut test = logging([controls::text_box("мир")], &[]);
    test.key(Key::Tab)?;
    let chord = |test: &mut Harness<Log>, place: char, letter: char| {
        test.with_modifiers(Modifiers::COMMAND, |test| {
            test.input(Input::PhysicalKeyDown(place.into()))?;
            test.key(letter)
        })
    };
    chord(&mut test, 'c', 'с')?;
    assert_eq!(test.ui.clipboard(), "мир");
    test.ui.on_shortcut(Modifiers::COMMAND, 'ч', |_, ui| {
        ui.set_title("fired");
        Ok(())
    });
    chord(&mut test, 'x', 'ч')?;
    assert_eq!(test.ui.title(), "fired");
    Ok(())
}

#[test]
fn a_pen_cancels_the_press_of_the_hand_that_came_down_before_it() -> Result {
    let mut ui = Ui::<Log>::new("", (200.0, 200.0));
    ui.observe(None, |log, _, event| {
        if matches!(event.kind(), On::Press | On::Move | On::Click) {
            log.push(format!("{:?} {:?} {:?}", event.kind(), event.pointer_kind(), event.pressure()));
        }
        Ok(())
    });
    let mut test = Harness::new(App::new(ui, Log::new()))?;
    test.input(Input::Touch(1, DVec2::splat(99.0)))?;
    test.input(Input::PointerDevice(PointerKind::Pen, Some(f64::NAN)))?;
    test.stroke([((5.0, 5.0), 7.0)])?;
    test.input(Input::Touch(1, DVec2::splat(90.0)))?;
    test.input(Input::TouchEnded(1))?;
    assert_eq!(seen(&mut test), "Press Touch None, Move Pen Some(1.0), Press Pen Some(1.0), Click Pen Some(1.0)");
    Ok(())
}
