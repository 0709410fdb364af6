//! The classes of the built-in controls, and which code answers for each.

use glam::DVec2;
use silverpoint_scene::backend::ChangeCursor;
use silverpoint_scene::{Element, ElementId, Scene, SceneError};

use super::paint::{Mood, Painter};
use super::parts::{self, FONT_SIZE};
use super::{
    Theme, button, combo_box, exposure, items, label, list_box, menu, range, scroll, text_box, toggle, tooltip,
};
use crate::access::Provider;
use crate::error::Result;
use crate::input::{Event, Key, On};
use crate::routing::{Hook, Ui};

macro_rules! classes {
    ($($class:ident),*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(super) enum Class { $($class),* }

        impl Class {
            const ALL: &[Self] = &[$(Self::$class),*];

            pub(super) fn name(self) -> &'static str {
                match self { $(Self::$class => stringify!($class)),* }
            }
        }
    };
}

classes! {
    Button, CheckBox, RadioButton, Slider, ProgressBar, TextBox, ListBox, ListBoxItem, ComboBox, DropDown, ContextMenu,
    MenuItem, ScrollViewer, ScrollBar, Label, GroupBox, Separator
}

impl Class {
    pub(super) fn of(scene: &Scene, id: ElementId) -> Option<Self> {
        let name = scene.get(id).filter(|element| !element.is_artwork())?.attribute("class")?;
        Self::ALL.iter().copied().find(|class| class.name() == name)
    }

    /// Makes `root` the root of a control of this class.
    pub(super) fn mark(self, root: Element) -> Element {
        root.attribute("class", self.name())
    }

    /// The root of a control that has text.
    pub(super) fn root(self) -> Element {
        self.mark(Element::border().font_size(FONT_SIZE))
    }

    fn may_look_different_after(self, event: On) -> bool {
        use Class::*;
        match event {
            On::Refresh => true,
            On::Enter
            | On::Leave
            | On::Press
            | On::Release
            | On::CaptureLost
            | On::Focus
            | On::Blur
            | On::KeyDown
            | On::KeyUp => {
                matches!(self, Button | CheckBox | RadioButton | Slider | TextBox | ComboBox | ListBoxItem | ScrollBar)
            }
            _ => false,
        }
    }

    fn paint(self, painter: &mut Painter<'_>) -> Result<(), SceneError> {
        parts::allow_missing(match self {
            Self::Button => button::paint(painter),
            Self::CheckBox | Self::RadioButton => toggle::paint(painter, self),
            Self::Slider | Self::ProgressBar => range::paint(painter, self),
            Self::TextBox => text_box::paint(painter),
            Self::ListBox => list_box::paint(painter),
            Self::ListBoxItem | Self::MenuItem => items::paint_item(painter),
            Self::ComboBox => combo_box::paint(painter),
            Self::DropDown | Self::ContextMenu => items::paint_popup(painter),
            Self::ScrollViewer => Ok(()),
            Self::ScrollBar => scroll::paint_bar(painter),
            Self::Label | Self::GroupBox | Self::Separator => label::paint(painter, self),
        })
    }

    fn react<S: 'static>(self, ui: &mut Ui<S>, event: &mut Event) -> Result<(), SceneError> {
        parts::allow_missing(match self {
            Self::Button => button::react(ui, event),
            Self::CheckBox | Self::RadioButton => toggle::react(ui, event, self),
            Self::Slider => range::react(ui, event),
            Self::TextBox => text_box::react(ui, event),
            Self::ListBox => list_box::react(ui, event),
            Self::ComboBox => combo_box::react(ui, event),
            Self::DropDown | Self::ContextMenu => items::react_in_popup(ui, event, self),
            Self::ScrollViewer => scroll::react_in_viewer(ui, event),
            Self::ScrollBar => scroll::react_in_bar(ui, event),
            _ => Ok(()),
        })
    }
}

/// Paints a control as it looks at rest in the light theme, so that it is right where no `Ui` ever sees it.
pub(super) fn painted(control: Element) -> Element {
    painted_with(control, |_, _| Ok(()))
}

/// As [`painted`], after an edit that can reach the control's parts.
pub(super) fn painted_with(
    control: Element,
    edit: impl FnOnce(&mut Scene, ElementId) -> Result<(), SceneError>,
) -> Element {
    let paint = || {
        let mut scene = Scene::new();
        let id = scene.set_root(control.clone())?;
        edit(&mut scene, id)?;
        let parts = std::iter::once(id).chain(items::all(&scene, id)).collect::<Vec<_>>();
        for (id, class) in parts.into_iter().filter_map(|id| Some((id, Class::of(&scene, id)?))).collect::<Vec<_>>() {
            let mood = Mood { is_disabled: is_disabled(&scene, id), ..Mood::default() };
            class.paint(&mut Painter { scene: &mut scene, id, theme: Theme::LIGHT, mood })?;
        }
        Ok::<_, SceneError>(scene.element(id)?.to_element())
    };
    // A mistake in building it is reported when it is added, as for any element.
    paint().unwrap_or(control)
}

fn is_disabled(scene: &Scene, id: ElementId) -> bool {
    scene.ancestry(id).filter_map(|id| scene.get(id)).any(|above| !above.enabled())
}

/// What the controls of one `Ui` share.
#[derive(Default)]
pub(super) struct Controls {
    pub(super) theme: Theme,
    /// How far new text blocks have been looked at, once a theme has been set.
    pub(super) plain_text: Option<ChangeCursor>,
    /// Where the latest press was.
    pub(super) pressed_at: DVec2,
    /// The scroll viewers whose bars may be out of date.
    pub(super) stale_viewers: Vec<ElementId>,
    pub(super) search: items::Search,
    pub(super) tooltip: Option<tooltip::Tooltip>,
    pub(super) menu: Option<menu::Opened>,
    pub(super) blink: Option<Hook>,
}

impl<S: 'static> Ui<S> {
    pub(crate) fn with_controls(mut self) -> Self {
        *self.extensions.get_mut() = Provider::<S> { describe: exposure::describe, perform: exposure::perform };
        self.followers.push(Self::follow_controls);
        for &class in Class::ALL {
            self.define(class.name(), move |_, ui, event| {
                class.react(ui, event)?;
                if class.may_look_different_after(event.kind()) {
                    ui.repaint(event.current(), class)?;
                }
                Ok(())
            });
        }
        self.observe(None, |_, ui, event| {
            if event.kind() == On::Press {
                ui.controls_mut().pressed_at = event.position();
            }
            tooltip::watch(ui, event);
            scroll::follow_focus(ui, event)?;
            Ok(menu::watch(ui, event)?)
        });
        self
    }

    pub(super) fn controls(&self) -> Option<&Controls> {
        self.extensions.get()
    }

    pub(super) fn controls_mut(&mut self) -> &mut Controls {
        self.extensions.get_mut()
    }

    /// Keeps up with edits that raise no event.
    fn follow_controls(&mut self) {
        text_box::place_input_method(self);
        let Controls { stale_viewers, plain_text, .. } = self.extensions.get_mut();
        let followed = self.stage.without_undo(|scene| {
            scroll::show_bars(scene, &std::mem::take(stale_viewers))?;
            plain_text.as_mut().map_or(Ok(()), |changes| label::adopt_plain_text(scene, changes))
        });
        self.note(followed);
    }

    pub(super) fn repaint(&mut self, id: ElementId, class: Class) -> Result<(), SceneError> {
        let (theme, is_focused, is_hovered) = (self.theme(), self.focused() == Some(id), self.is_hovered(id));
        let mood = Mood {
            is_disabled: is_disabled(self, id),
            is_hovered,
            is_pressed: (is_hovered && self.is_pressed(id)) || self.captor() == Some(id),
            is_held_by_key: is_focused && self.is_key_down(Key::Space) && self.popup().is_none(),
            is_focused,
            is_open: self.popup_owner() == Some(id),
        };
        self.without_undo(|scene| class.paint(&mut Painter { scene, id, theme, mood }))
    }
}
