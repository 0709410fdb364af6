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
//! Each is a [`Control`], as yours can be: it keeps its state in properties and gets its parts and its behaviour from its
//! class, so it is copied, saved and undone like any other element.

mod bars;
mod button;
mod catalogue;
mod color;
mod combo_box;
mod dialog;
mod expander;
mod flyout;
mod frames;
mod items;
mod label;
mod list_box;
mod menu;
mod model;
mod number_box;
mod options;
mod plain_text;
mod progress;
mod range;
mod rows;
mod scroll;
mod slider;
mod splitter;
mod tabs;
mod text_box;
mod theme;
mod toggle;
mod tooltip;
mod values;
mod xaml;

pub use bars::tool_bar;
pub use button::{button, button_with, toggle_button, toggle_button_with};
pub use color::color_picker;
pub use combo_box::combo_box;
pub use dialog::dialog;
pub use expander::expander;
pub use frames::group_box;
pub use label::{label, separator};
pub use list_box::{items_control, list_box};
pub use menu::{menu_bar, menu_item, submenu};
pub use model::{
    Control, Field, Look, PropertyChange, PropertyFeed, PropertyInfo, part, presenter, to_variant, unresolved_bindings,
};
pub use number_box::number_box;
pub use options::ControlOptions;
pub use progress::progress_bar;
pub use rows::{Column, Row, table, tree, virtual_list};
pub use slider::slider;
pub use splitter::splitter;
pub use tabs::{tab_item, tabs};
pub use text_box::{password_box, text_area, text_box};
pub use theme::Theme;
pub use toggle::{check_box, radio_button};
pub use xaml::loader;
