//! What goes to the `log` crate.

use std::cell::RefCell;

use silverpoint_scene::{Color, Element};
use silverpoint_ui::{On, Result, Selection, controls};

use crate::controls_xaml::FORM;
use crate::{logging, square};

thread_local!(static LOGGED: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) });

struct PerThread;

impl log::Log for PerThread {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.target() == "silverpoint"
    }

    fn log(&self, record: &log::Record<'_>) {
        if self.enabled(record.metadata()) {
            LOGGED.with_borrow_mut(|logged| logged.push(format!("{} {}", record.level(), record.args())));
        }
    }

    fn flush(&self) {}
}

fn logged_by(act: impl FnOnce() -> Result) -> Vec<String> {
    _ = log::set_logger(&PerThread);
    log::set_max_level(log::LevelFilter::Warn);
    act().unwrap();
    LOGGED.take()
}

#[test]
fn every_failing_handler_is_logged_and_one_that_goes_on_failing_once() {
    let logged = logged_by(|| {
        let mut test = logging([], &[]);
        for message in ["no disk", "no network"] {
            test.ui.on_frame(move |_, _, _| Err(message.into()));
        }
        (0..3).for_each(|_| assert_eq!(test.advance(0.1).unwrap_err().to_string(), "no disk"));
        Ok(())
    });
    assert_eq!(logged, ["ERROR no disk", "ERROR no network"]);
}

#[test]
fn a_call_that_can_do_nothing_works_and_is_told_once_in_a_debug_build() {
    let logged = logged_by(|| {
        let group = Element::stack_panel().child(square("inner", 0.0, 0.0, 9.0));
        let mut test = logging([square("box", 0.0, 0.0, 9.0), group], &[]);
        let [plain, inner] = ["box", "inner"].map(|name| test.ui.find(name).unwrap());
        for text in ["one", "two"] {
            test.ui.edit(plain)?.text(text)?.attribute("role", "Buton")?;
            test.ui.edit(inner)?.move_by((1.0, 0.0))?;
            Selection::new(test.ui.root()).set(&mut test.ui, [inner])?;
            test.advance(0.0)?;
        }
        test.ui.add(Element::canvas().stroke(Color::RED))?;
        test.ui.remove(inner)?;
        test.ui.on(inner, On::Click, |_, _, _| Ok(()));
        Ok(())
    });
    let expected = [
        "`text` has no effect on a Rectangle (first on \"box\")",
        "`position` has no effect in a StackPanel",
        "`Selection::set` passes over",
        "the role \"Buton\" is unknown",
        "`stroke` has no effect on a Canvas",
        "a handler was added to an element that is not in the scene",
    ];
    assert_eq!(logged.len(), if cfg!(debug_assertions) { expected.len() } else { 0 }, "{logged:#?}");
    logged.iter().zip(expected).for_each(|(line, start)| assert!(line.starts_with(&format!("WARN {start}")), "{line}"));
}

#[test]
fn the_controls_make_no_such_mistake() {
    let logged = logged_by(|| {
        let mut test = logging([controls::loader().parse(FORM)?.into()], &[]);
        test.type_text("\ta\t \t \t \t \t \t \t ")?;
        test.wait(1.0)
    });
    assert_eq!(logged, [""; 0]);
}
