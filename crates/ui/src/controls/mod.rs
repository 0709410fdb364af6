//! Buttons, text boxes, lists and the other controls.
//!
//! Each function here returns an ordinary [`Element`](silverpoint_scene::Element), to size, place, turn and add like any
//! other; [`ControlOptions`] sets what only controls have. A control raises [`On::Click`](crate::On::Click) when it is
//! pressed, and [`On::Change`](crate::On::Change) when the user changes its value, which [`Ui`](crate::Ui) reads and sets.
//!
//! ```
//! # use silverpoint_scene::Element;
//! # use silverpoint_ui::controls::{self, ControlOptions};
//! # use silverpoint_ui::{App, Harness, On, Ui};
//! let mut ui = Ui::<String>::new("Greeter", (320.0, 120.0));
//! let form = ui.add(Element::stack_panel().spacing(8.0))?;
//! let name = ui.add_to(form, controls::text_box("").placeholder("Your name"))?;
//! let greet = ui.add_to(form, controls::button("Greet").accent())?;
//! ui.on(greet, On::Click, move |greeting, ui, _| {
//!     *greeting = format!("Hello, {}!", ui.text(name)?);
//!     Ok(())
//! });
//!
//! let mut test = Harness::new(App::new(ui, String::new()))?;
//! test.type_text("\tworld\t\n")?;
//! assert_eq!(test.state, "Hello, world!");
//! # Ok::<(), silverpoint_ui::Error>(())
//! ```
//!
//! A control keeps its state in attributes and gets its behaviour from its [class](crate::Ui::define), so it is copied,
//! saved and undone like any other element.

mod button;
mod class;
mod combo_box;
mod exposure;
mod items;
mod label;
mod list_box;
mod menu;
mod options;
mod paint;
mod parts;
mod range;
mod scroll;
mod text_box;
mod theme;
mod toggle;
mod tooltip;
mod values;
mod xaml;

pub use button::{button, button_with};
pub use combo_box::combo_box;
pub use label::{group_box, label, separator};
pub use list_box::list_box;
pub use menu::menu_item;
pub use options::ControlOptions;
pub use range::{progress_bar, slider};
pub use text_box::{text_area, text_box};
pub use theme::Theme;
pub use toggle::{check_box, radio_button};
pub use xaml::loader;
