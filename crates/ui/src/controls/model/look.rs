//! How a control looks now: a layer of values beneath its user's.

use glam::{BVec2, DVec2};
use silverpoint_scene::backend::{self, Property, Tier};
use silverpoint_scene::{Brush, Color, Effect, ElementId, ElementRef, Scene, State, Style};

use super::{parts, states};
use crate::controls::theme::Theme;
use crate::error::Result;

/// What is left of a disabled control's colours.
const DISABLED_OPACITY: f64 = 0.45;
/// In ems. Rounded to whole units, it keeps the frames of controls on whole pixels.
const LINE_HEIGHT: f64 = 1.4;
/// The blank room above and below the glyphs of a line, which may stick out of a low control.
const LEADING: f64 = 3.0;

/// Gathers how a [`Control`](super::Control) and its parts look.
///
/// What it is given lies beneath the styles and the values of the control's user, and is neither saved nor undone.
#[derive(Debug)]
pub struct Look<'a> {
    scene: &'a mut Scene,
    id: ElementId,
    own: Style,
    parts: Vec<(&'static str, Style)>,
}

impl<'a> Look<'a> {
    pub(super) fn new(scene: &'a mut Scene, id: ElementId, frame: Style) -> Self {
        Self { scene, id, own: frame, parts: Vec::new() }
    }

    /// The control's element.
    pub fn id(&self) -> ElementId {
        self.id
    }

    /// The scene that it is in.
    pub fn scene(&self) -> &Scene {
        self.scene
    }

    /// The same, to add and remove parts in. Undo records nothing meanwhile.
    pub fn scene_mut(&mut self) -> &mut Scene {
        self.scene
    }

    /// The theme's colours.
    pub fn theme(&self) -> Theme {
        Theme::of(self.scene)
    }

    /// Whether the control is in that state.
    pub fn is(&self, state: State) -> bool {
        states::is_in(self.scene, self.id, state)
    }

    /// Gives the control's own element these values.
    pub fn own(&mut self, style: Style) {
        self.own = std::mem::take(&mut self.own).and(&style);
    }

    /// Gives the part of that name these values. It is no mistake if the template has none.
    pub fn part(&mut self, name: &'static str, style: Style) {
        self.parts.push((name, style));
    }

    /// Gives the control's own background and frame these colours, dimmed if it is disabled.
    pub fn face(&mut self, fill: Color, stroke: Color) {
        self.own(Style::new().fill(self.dimmed(fill)).stroke(self.dimmed(stroke)));
    }

    /// Gives a text part the control's font, and its `Foreground` or else `color`.
    pub fn text(&mut self, name: &'static str, color: Color) {
        let Some(control) = self.scene.get(self.id) else { return };
        self.part(name, font_of(control).fill(self.ink(color)));
    }

    /// `color`, fainter if the control is disabled.
    pub fn dimmed(&self, color: Color) -> Color {
        color.with_alpha(if self.is(State::Disabled) { (f64::from(color.a) * DISABLED_OPACITY) as u8 } else { color.a })
    }

    /// `color`, moved towards `ink` under the pointer and further while the control is pressed.
    pub fn touched(&self, color: Color, ink: Color) -> Color {
        let shares = [(State::Pressed, 0.16), (State::Hovered, 0.07)];
        color.mix(ink, shares.into_iter().find(|&(state, _)| self.is(state)).map_or(0.0, |(_, share)| share))
    }

    /// Hands out what has been gathered so far, so that layout can be read. It is done at the end anyway.
    ///
    /// # Errors
    /// If a value is not finite or is out of range.
    pub fn apply(&mut self) -> Result {
        self.hand_out(false)
    }

    /// Until it `is_whole` the earlier values stay beneath. Taking them away and giving them back would be a change, for
    /// which the control would be shown again without end.
    fn put(&mut self, id: ElementId, tier: Tier, style: Style, is_whole: bool) -> Result {
        let style = if is_whole { style } else { values_of(backend::tier(self.scene.element(id)?, tier)).and(&style) };
        Ok(backend::restyle(self.scene, id, tier, style)?)
    }

    pub(super) fn hand_out(&mut self, is_whole: bool) -> Result {
        self.put(self.id, Tier::Look, self.own.clone(), is_whole)?;
        let control = self.scene.element(self.id)?;
        let of_user = [control.style(), Some(backend::tier(control, Tier::Trigger))];
        let of_user = of_user.into_iter().flatten().filter_map(Style::rules).flat_map(|rules| rules.parts.clone());
        let of_user: Vec<_> = of_user.collect();
        for id in parts::all(self.scene, self.id) {
            let Some(name) = parts::attribute(self.scene, id, "part") else { continue };
            let all = self
                .parts
                .iter()
                .map(|(name, style)| (*name, style))
                .chain(of_user.iter().map(|(name, style)| (&**name, style)));
            let style = all.filter(|(other, _)| *other == name).fold(Style::new(), |all, (_, style)| all.and(style));
            self.put(id, Tier::Control, style, is_whole)?;
        }
        Ok(())
    }

    /// Lifts the control off what lies behind it, as a popup.
    pub(crate) fn float(&mut self) {
        let theme = self.theme();
        let shadow = Effect::DropShadow { offset: (0.0, 4.0).into(), radius: 18.0, color: theme.shadow };
        self.own(Style::new().fill(theme.surface.mix(theme.control, 0.4)).stroke(theme.border).effect(shadow));
    }

    pub(crate) fn find(&self, name: &str) -> ElementId {
        parts::find(self.scene, self.id, name)
    }

    pub(crate) fn show_if(&mut self, name: &'static str, is_shown: bool) {
        self.part(name, Style::new().visibility(parts::shown_if(is_shown)));
    }

    /// Gives a part's stroke that colour, dimmed if the control is disabled.
    pub(crate) fn stroke(&mut self, name: &'static str, color: Color) {
        self.part(name, Style::new().stroke(self.dimmed(color)));
    }

    pub(crate) fn fill(&mut self, name: &'static str, color: Color) {
        self.part(name, Style::new().fill(self.dimmed(color)));
    }

    /// The control's `Foreground`, or else `color`.
    pub(crate) fn ink(&self, color: Color) -> Brush {
        let ink = self.scene.get(self.id).and_then(|control| parts::stored(control, "Foreground")?.to::<Brush>());
        ink.unwrap_or(self.dimmed(color).into())
    }

    pub(crate) fn frame_color(&self) -> Color {
        if self.is(State::Hovered) { self.theme().strong_border() } else { self.theme().border }
    }

    /// Whether the user has given the control that property.
    pub(crate) fn is_set(&self, property: Property) -> bool {
        self.scene.get(self.id).is_some_and(|control| is_set(control, property))
    }

    /// Lets content that is centred on those axes use the padding where the control has a size of its own, so that one
    /// that is set smaller than its natural size still shows its text.
    pub(crate) fn yield_padding(&mut self, axes: BVec2) {
        let Some(control) = self.scene.get(self.id) else { return };
        let (padding, is_sized) =
            (control.padding(), BVec2::new(control.width().is_some(), control.height().is_some()));
        let spare = DVec2::new(padding.left.min(padding.right), padding.top.min(padding.bottom) + LEADING);
        let margin = DVec2::select(axes & is_sized, -spare, DVec2::ZERO);
        self.part("content", Style::new().margin((margin.x, margin.y)));
    }

    /// Takes on the font of `source`, as an item does its list's, where the control has none of its own.
    pub(crate) fn inherit_font(&mut self, source: ElementId) -> Result {
        let source = self.scene.element(source)?;
        let ink = parts::stored(source, "Foreground").cloned();
        self.own(font_of(source).line_height(source.line_height()).property("Foreground", ink));
        self.put(self.id, Tier::Look, self.own.clone(), false)
    }
}

/// Without the rules, which would pile up.
fn values_of(style: &Style) -> Style {
    let mut values = style.clone();
    if style.rules().is_some_and(|it| !(it.bindings.is_empty() && it.parts.is_empty() && it.triggers.is_empty())) {
        let rules = values.rules_mut();
        (rules.bindings, rules.parts, rules.triggers) = Default::default();
    }
    values
}

/// Whether the element or its style sets the property.
pub(crate) fn is_set(element: ElementRef<'_>, property: Property) -> bool {
    let styled = element.style().and_then(Style::rules).into_iter().flat_map(|rules| &rules.settings);
    backend::is_own(element, property) || styled.into_iter().any(|setting| setting.property() == property)
}

pub(crate) fn font_of(control: ElementRef<'_>) -> Style {
    let size = control.font_size();
    let font = Style::new().font_size(size).font_weight(control.font_weight()).font_style(control.font_style());
    font.font_family(control.font_family().unwrap_or_default())
        .text_alignment(control.text_alignment())
        .line_height(control.line_height().unwrap_or((size * LINE_HEIGHT).round().max(size)))
}
