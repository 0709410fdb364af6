//! Check boxes and radio buttons.

use std::sync::Arc;

use glam::BVec2;
use silverpoint_markup::{LoadError, Tag};
use silverpoint_scene::{Align, Color, Element, ElementId, Scene, Style, Track};

use super::model::content::{self, Content, content_fields};
use super::model::parts;
use super::{Control, Field, Look, button, presenter};
use crate::error::Result;
use crate::input::{Event, Key, On};
use crate::routing::Ui;

const BOX_SIZE: f64 = 18.0;

/// A box that a click or Space checks and clears, with a text beside it.
#[doc(alias = "CheckBox")]
pub fn check_box(text: impl AsRef<str>) -> Element {
    CheckBox::element().property("Content", text.as_ref()).property("IsChecked", false)
}

/// One of several choices: checking it clears the others with the same parent, or of the same
/// [`group`](super::ControlOptions::group). The arrow keys move through them.
#[doc(alias = "RadioButton")]
pub fn radio_button(text: impl AsRef<str>) -> Element {
    RadioButton::element().property("Content", text.as_ref()).property("IsChecked", false)
}

#[derive(Clone)]
pub(super) struct Toggle {
    /// `None` is neither.
    pub(super) is_checked: Option<bool>,
    pub(super) is_three_state: bool,
    pub(super) group: Arc<str>,
}

impl Default for Toggle {
    fn default() -> Self {
        Self { is_checked: Some(false), is_three_state: false, group: Arc::default() }
    }
}

impl Toggle {
    pub(super) fn react<S: 'static>(&mut self, ui: &mut Ui<S>, event: &Event, excludes: bool) -> Result {
        if event.kind() != On::Click || !parts::is_own(ui, event) {
            return Ok(());
        }
        if excludes {
            others_checked(ui, event.current()).into_iter().for_each(|other| ui.emit(other, On::Change));
        }
        self.is_checked = match self.is_checked {
            _ if excludes => Some(true),
            Some(true) if self.is_three_state => None,
            state => Some(state == Some(false)),
        };
        Ok(())
    }

    /// Returns the colour of the mark.
    fn show(&self, look: &mut Look<'_>, content: &Content) -> Color {
        let (theme, is_marked) = (look.theme(), self.is_checked != Some(false));
        let (fill, ink) = if is_marked { (theme.accent, theme.on_accent) } else { (theme.field, theme.text) };
        let fill = look.touched(fill, ink);
        look.yield_padding(BVec2::new(false, true));
        look.fill("box", fill);
        look.stroke("box", if is_marked { fill } else { theme.strong_border() });
        look.show_if("mark", self.is_checked == Some(true));
        look.text("label", theme.text);
        content.align(look, "beside");
        ink
    }
}

fn frame() -> Style {
    let frame = parts::lettered().fill(Color::TRANSPARENT).corner_radius(4.0).padding((0.0, 2.0));
    frame.focusable(true).horizontal_alignment(Align::Start)
}

fn row(radius: f64, marks: impl IntoIterator<Item = Element>) -> Option<Element> {
    let frame = Element::border().size((BOX_SIZE, BOX_SIZE)).border_thickness(1.0).corner_radius(radius);
    let beside = presenter("content").column(1).vertical_alignment(Align::Center).padding((8.0, 0.0, 2.0, 0.0));
    let row = parts::named("content", Element::grid()).columns([Track::AUTO, Track::star(1.0)]);
    Some(row.child(parts::named("box", frame).children(marks)).child(parts::named("beside", beside)))
}

#[derive(Clone, Default)]
pub(super) struct CheckBox {
    content: Content,
    toggle: Toggle,
}

impl Control for CheckBox {
    const NAME: &str = "CheckBox";
    const ROLE: &str = "CheckBox";
    const FIELDS: &[Field<Self>] =
        content_fields!["IsChecked" => toggle.is_checked, "IsThreeState" => toggle.is_three_state];

    fn frame() -> Style {
        frame()
    }

    fn parts() -> Option<Element> {
        row(4.0, [parts::tick("mark"), parts::named("dash", Element::rectangle(8.0, 2.0).corner_radius(1.0))])
    }

    fn show(&self, look: &mut Look<'_>) -> Result {
        let ink = self.toggle.show(look, &self.content);
        look.part("mark", Style::new().stroke(ink));
        look.part("dash", Style::new().fill(ink).visibility(parts::shown_if(self.toggle.is_checked.is_none())));
        Ok(())
    }

    fn react<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result {
        button::click_by(ui, event, &[Key::Space]);
        self.toggle.react(ui, event, false)
    }

    fn read_xaml(tag: &mut Tag<'_>) -> Result<Element, LoadError> {
        content::read(tag, Self::element())
    }
}

#[derive(Clone, Default)]
pub(super) struct RadioButton {
    content: Content,
    toggle: Toggle,
}

impl Control for RadioButton {
    const NAME: &str = "RadioButton";
    const ROLE: &str = "RadioButton";
    const FIELDS: &[Field<Self>] = content_fields!["IsChecked" => toggle.is_checked, "GroupName" => toggle.group];

    fn frame() -> Style {
        frame()
    }

    fn parts() -> Option<Element> {
        row((BOX_SIZE - 1.0) / 2.0, [parts::named("mark", Element::ellipse(8.0, 8.0))])
    }

    fn show(&self, look: &mut Look<'_>) -> Result {
        let ink = self.toggle.show(look, &self.content);
        look.part("mark", Style::new().fill(ink));
        Ok(())
    }

    fn react<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result {
        button::click_by(ui, event, &[Key::Space]);
        if let Some(key @ (Key::Left | Key::Up | Key::Right | Key::Down)) =
            parts::plain_key(event).filter(|_| parts::is_own(ui, event))
        {
            event.set_handled();
            let mut members = group(ui, event.current());
            if matches!(key, Key::Left | Key::Up) {
                members.reverse();
            }
            let own = members.iter().position(|&member| member == event.current()).unwrap_or(0);
            members.rotate_left(own);
            if let Some(next) = members.into_iter().skip(1).find(|&member| ui.focus(member)) {
                ui.emit(next, On::Click);
            }
        }
        self.toggle.react(ui, event, true)
    }

    fn follow(&self, scene: &mut Scene, id: ElementId, _: &str) -> Result {
        clear_others(scene, id)
    }

    fn read_xaml(tag: &mut Tag<'_>) -> Result<Element, LoadError> {
        content::read(tag, Self::element())
    }
}

/// The controls that exclude each other, this one among them, in document order.
fn group(scene: &Scene, id: ElementId) -> Vec<ElementId> {
    let identity = |id| ["class", "group"].map(|key| parts::attribute(scene, id, key).filter(|text| !text.is_empty()));
    let own = identity(id);
    let is_member = |&other: &ElementId| identity(other) == own;
    if own[1].is_none() {
        return scene.parent(id).map_or(vec![id], |parent| scene.children(parent).filter(is_member).collect());
    }
    // Two copies of one document each have their own groups, as they have their own names.
    let is_scope = |&above: &ElementId| scene.get(above).is_some_and(|element| element.name_scope());
    let scope_of = |id| scene.ancestry(id).skip(1).find(is_scope).unwrap_or(scene.root());
    let scope = scope_of(id);
    scene.subtree(scope).filter(is_member).filter(|&other| scope_of(other) == scope).collect()
}

fn others_checked(scene: &Scene, id: ElementId) -> Vec<ElementId> {
    group(scene, id).into_iter().filter(|&other| other != id && parts::flag(scene, other, "IsChecked")).collect()
}

/// If the control is checked, clears the rest of its group.
pub(super) fn clear_others(scene: &mut Scene, id: ElementId) -> Result {
    let others = if parts::flag(scene, id, "IsChecked") { others_checked(scene, id) } else { Vec::new() };
    Ok(others.into_iter().try_for_each(|other| parts::store(scene, other, "IsChecked", false))?)
}
