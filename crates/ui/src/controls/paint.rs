//! Bringing a control's looks in line with its attributes, the theme and the input.

use glam::{BVec2, DVec2};
use silverpoint_scene::{Brush, Color, ElementId, ElementRef, Kind, Scene, SceneError};

use super::{Theme, parts};

/// What is left of a disabled control's colours.
const DISABLED_OPACITY: f64 = 0.45;
/// In ems. Rounded to whole units, it keeps the frames of controls on whole pixels.
const LINE_HEIGHT: f64 = 1.4;
/// The blank room above and below the glyphs of a line, which may stick out of a low control.
const LEADING: f64 = 3.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Mood {
    pub(super) is_disabled: bool,
    pub(super) is_hovered: bool,
    pub(super) is_pressed: bool,
    pub(super) is_held_by_key: bool,
    pub(super) is_focused: bool,
    /// It owns the open popup.
    pub(super) is_open: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Slot {
    Fill,
    Stroke,
}

/// The colours that the theme last gave an element. A brush that differs is the application's.
#[derive(Clone, Copy, Default)]
struct Painted([Option<Color>; 2]);

impl Slot {
    /// Tells which brushes are the theme's in a saved file, where [`Painted`] is lost.
    fn attribute(self) -> &'static str {
        ["themed-fill", "themed-stroke"][self as usize]
    }

    /// Whether the application has left this brush to the theme.
    pub(super) fn is_themed(self, element: ElementRef<'_>) -> bool {
        let (brush, unset) = match self {
            Self::Fill => (element.fill(), (element.kind() == Kind::TextBlock).then_some(Color::BLACK)),
            Self::Stroke => (element.stroke(), None),
        };
        match element.data::<Painted>().and_then(|painted| painted.0[self as usize]) {
            Some(color) => brush == Some(&color.into()),
            None => element.attribute(self.attribute()).is_some() || brush == unset.map(Brush::from).as_ref(),
        }
    }
}

pub(super) struct Painter<'a> {
    pub(super) scene: &'a mut Scene,
    pub(super) id: ElementId,
    pub(super) theme: Theme,
    pub(super) mood: Mood,
}

impl Painter<'_> {
    pub(super) fn part(&self, name: &str) -> ElementId {
        parts::find(self.scene, self.id, name)
    }

    pub(super) fn flag(&self, key: &str) -> bool {
        parts::flag(self.scene, self.id, key)
    }

    /// `color`, moved towards `ink` under the pointer and further while pressed.
    pub(super) fn touched(&self, color: Color, ink: Color) -> Color {
        let Mood { is_pressed, is_held_by_key, is_hovered, .. } = self.mood;
        color.mix(
            ink,
            if is_pressed || is_held_by_key {
                0.16
            } else if is_hovered {
                0.07
            } else {
                0.0
            },
        )
    }

    pub(super) fn frame_color(&self) -> Color {
        if self.mood.is_hovered { self.theme.strong_border() } else { self.theme.border }
    }

    pub(super) fn faded(&self, color: Color) -> Color {
        color.with_alpha(if self.mood.is_disabled { (f64::from(color.a) * DISABLED_OPACITY) as u8 } else { color.a })
    }

    /// Paints an element that the application may have given a brush of its own, which then stays.
    pub(super) fn offer(&mut self, id: ElementId, slot: Slot, color: Color) -> Result<(), SceneError> {
        let (element, color) = (self.scene.element(id)?, self.faded(color));
        if !slot.is_themed(element) {
            return self.scene.edit(id)?.remove_attribute(slot.attribute()).map(drop);
        }
        let mut painted = element.data::<Painted>().copied().unwrap_or_default();
        painted.0[slot as usize] = Some(color);
        let edit = self.scene.edit(id)?.data(painted).attribute(slot.attribute(), "true")?;
        match slot {
            Slot::Fill => edit.fill(color).map(drop),
            Slot::Stroke => edit.stroke(color).map(drop),
        }
    }

    /// Paints the control's own background and frame.
    pub(super) fn face(&mut self, fill: Color, stroke: Color) -> Result<(), SceneError> {
        self.offer(self.id, Slot::Fill, fill)?;
        self.offer(self.id, Slot::Stroke, stroke)
    }

    pub(super) fn fill(&mut self, part: &str, color: Color) -> Result<(), SceneError> {
        let (part, color) = (self.part(part), self.faded(color));
        self.scene.edit(part)?.fill(color).map(drop)
    }

    pub(super) fn stroke(&mut self, part: &str, color: Color) -> Result<(), SceneError> {
        let (part, color) = (self.part(part), self.faded(color));
        self.scene.edit(part)?.stroke(color).map(drop)
    }

    /// Lets content that is centred on those axes use the padding where the control has a size of its own, so that one
    /// that is set smaller than its natural size still shows its text.
    pub(super) fn yield_padding(&mut self, axes: BVec2) -> Result<(), SceneError> {
        let control = self.scene.element(self.id)?;
        let (padding, content) = (control.padding(), self.part("content"));
        let is_sized = BVec2::new(control.width().is_some(), control.height().is_some());
        let spare = DVec2::new(padding.left.min(padding.right), padding.top.min(padding.bottom) + LEADING);
        let margin = DVec2::select(axes & is_sized, -spare, DVec2::ZERO);
        if self.scene.parent(content) == Some(self.id) {
            self.scene.edit(content)?.margin((margin.x, margin.y))?;
        }
        Ok(())
    }

    /// Gives a text part its colour, and the font that is set on the control.
    pub(super) fn text(&mut self, part: &str, color: Color) -> Result<(), SceneError> {
        let part = self.part(part);
        self.offer(part, Slot::Fill, color)?;
        copy_font(self.scene, self.id, part)
    }
}

pub(super) fn copy_font(scene: &mut Scene, from: ElementId, to: ElementId) -> Result<(), SceneError> {
    let from = scene.element(from)?;
    let (size, weight, style) = (from.font_size(), from.font_weight(), from.font_style());
    let (family, alignment) = (from.font_family().unwrap_or_default().to_owned(), from.text_alignment());
    let line_height = from.line_height().unwrap_or(line_height(size));
    let edit = scene.edit(to)?.font_size(size)?.font_weight(weight)?.font_style(style)?.font_family(family)?;
    edit.text_alignment(alignment)?.line_height(line_height).map(drop)
}

pub(super) fn line_height(font_size: f64) -> f64 {
    (font_size * LINE_HEIGHT).round().max(font_size)
}
