//! A text box's elements: building them, and showing the editor's state in them.

use glam::{BVec2, DVec2};
use silverpoint_geometry::{FillRule, Geometry};
use silverpoint_scene::backend::{shape_as_editor, with_fonts};
use silverpoint_scene::{
    Align, Cursor, Element, ElementId, ElementRef, Scene, SceneError, ScrollAxes, Span, Text, TextDecoration,
    TextWrapping,
};

use super::editor::{CARET_WIDTH, Command, Editor, Shaping};
use super::window::Block;
use crate::controls::class::{Class, painted};
use crate::controls::paint::Painter;
use crate::controls::{parts, scroll};

/// Room at the right of wrapped text for the scroll bar.
const BAR_ROOM: f64 = 10.0;

/// A field for one line of text, which scrolls sideways. Without a width it grows with its text.
///
/// It raises [`On::Change`](crate::On::Change) for each edit, and leaves Enter, Escape and Tab to your handlers. Getting
/// the focus other than by a press selects all of the text.
#[doc(alias = "TextBox")]
pub fn text_box(text: impl AsRef<str>) -> Element {
    let block = parts::text("text", "").padding((0.0, 0.0, CARET_WIDTH, 0.0));
    // A class without a behaviour, so that it gets no bar and leaves the wheel alone.
    let view = Element::scroll_viewer().scroll_axes(ScrollAxes::Horizontal).attribute("class", "TextView");
    build(Class::TextBox.root().attribute("text", text), view, block, Align::Center)
}

/// A [`text_box`] for many lines, which wraps them and scrolls down. Enter breaks the line.
#[doc(alias = "AcceptsReturn")]
pub fn text_area(text: impl AsRef<str>) -> Element {
    let block = parts::text("text", "").padding((0.0, 0.0, BAR_ROOM, 0.0)).text_wrapping(TextWrapping::Wrap);
    let view = Element::scroll_viewer().margin((0.0, 0.0, -BAR_ROOM, 0.0));
    build(Class::TextBox.root().attribute("text", text).attribute("multiline", "true"), view, block, Align::Start)
}

fn build(root: Element, view: Element, block: Element, align: Align) -> Element {
    let placeholder = parts::named("placeholder", block.clone());
    let page = parts::named("page", Element::grid().vertical_alignment(align)).child(block);
    let inside = parts::wide_grid(parts::NATURAL_WIDTH - 22.0).child(parts::named("view", view).child(page));
    painted(parts::framed(root, 10.0).cursor(Cursor::Text).child(inside.child(placeholder.vertical_alignment(align))))
}

pub(super) fn is_multiline(control: ElementRef<'_>) -> bool {
    control.attribute("multiline") == Some("true")
}

/// `text` as the control can hold it: with plain line breaks or none, and no other control characters but tabs.
pub(super) fn admitted(control: ElementRef<'_>, text: &str) -> String {
    let line_break = if is_multiline(control) { '\n' } else { ' ' };
    let admit = |character: char| match character {
        '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some(line_break),
        _ => (character == '\t' || !character.is_control()).then_some(character),
    };
    if text.chars().all(|character| admit(character) == Some(character)) {
        return text.to_owned();
    }
    text.replace("\r\n", "\n").chars().filter_map(admit).collect()
}

pub(crate) fn text(control: ElementRef<'_>) -> String {
    admitted(control, control.attribute("text").unwrap_or_default())
}

/// Kept with a text box from when it is first used. It is taken out while it works, since it needs the scene's fonts.
#[derive(Clone)]
struct Kept(Option<Box<Editor>>);

pub(super) fn editor(scene: &Scene, id: ElementId) -> Option<&Editor> {
    scene.get(id)?.data::<Kept>()?.0.as_deref()
}

/// Carries out a command, and tells whether the text changed.
pub(super) fn apply(scene: &mut Scene, id: ElementId, command: &Command<'_>) -> Result<bool, SceneError> {
    let (control, block) = (scene.element(id)?, parts::find(scene, id, "text"));
    let is_refused = command.edits() && control.attribute("read-only") == Some("true");
    let command = if is_refused { &Command::Refresh } else { command };
    let max_length = control.attribute("max-length").and_then(|length| length.parse().ok()).unwrap_or(usize::MAX);
    let (before, block) = (text(control), scene.element(block)?);
    let (shaping, block) = (Shaping::of(block), Block::of(block));

    let mut editor =
        scene.data_mut::<Kept>(id).and_then(|kept| kept.0.take()).unwrap_or_else(|| Box::new(Editor::new()));
    editor.shape_as(shaping);
    with_fonts(scene, |fonts, layouts| {
        editor.adopt(&before, fonts, layouts);
        editor.run(command, (&block, max_length), fonts, layouts);
    });
    let after = editor.text();
    let edit = scene.edit(id)?.data(Kept(Some(editor)));
    if after != before {
        edit.attribute("text", &after)?;
    }
    Ok(after != before)
}

/// The text with what an input method is composing, which is underlined.
fn shown_text(editor: &Editor) -> Text {
    let (text, start) = (editor.window.around(editor.plain.raw_text()), editor.window.start());
    let Some(composed) = editor.plain.raw_compose() else { return text.into() };
    let composed = start + composed.start..start + composed.end;
    let underlined = Span::new(&text[composed.clone()]).text_decoration(TextDecoration::Underline);
    [Span::new(&text[..composed.start]), underlined, Span::new(&text[composed.end..])].into()
}

pub(crate) fn paint(painter: &mut Painter<'_>) -> Result<(), SceneError> {
    painter.yield_padding(BVec2::new(false, !painter.flag("multiline")))?;
    let (id, theme, is_focused) = (painter.id, painter.theme, painter.mood.is_focused);
    painter.face(theme.field, if is_focused { theme.accent } else { painter.frame_color() })?;
    painter.text("text", theme.text)?;
    painter.text("placeholder", theme.muted_text)?;
    let [block, placeholder, page, marks] = ["text", "placeholder", "page", "marks"].map(|name| painter.part(name));
    let scene = &mut *painter.scene;
    shape_as_editor(scene, block);

    if is_focused {
        apply(scene, id, &Command::Refresh)?;
    }
    let (control, editor) = (scene.element(id)?, editor(scene, id).filter(|_| is_focused));
    let shown = editor.map_or_else(|| text(control).into(), shown_text);
    let is_empty = shown.spans().iter().all(|span| span.text.is_empty());
    let hint = control.attribute("placeholder").unwrap_or_default().to_owned();
    // A text block does not count the spaces at its end, and the caret must be able to scroll past them.
    let line = editor.filter(|_| !is_multiline(control)).and_then(|editor| editor.plain.try_layout());
    let least_width = line.map_or(0.0, |line| f64::from(line.full_width()) + CARET_WIDTH);
    scene.edit(block)?.text(shown)?.min_width(least_width)?;
    scene.edit(placeholder)?.visibility(parts::shown_if(is_empty && !hint.is_empty()))?.text(hint)?;
    if !is_focused {
        return scene.remove(marks);
    }

    // The new text may have changed the block's width, and with that where its lines lie.
    apply(scene, id, &Command::Refresh)?;
    let Some(editor) = self::editor(scene, id) else { return Ok(()) };
    let selection = Geometry::group(editor.selection_boxes().map(Geometry::rect), FillRule::Nonzero);
    let caret = editor.caret().filter(|_| editor.plain.is_cursor_visible() && editor.plain.selected_text().is_none());
    if !scene.contains(marks) {
        let shapes = ["selection", "caret"].map(|name| parts::named(name, Element::path(Geometry::default())));
        scene.add_to(
            page,
            parts::named("marks", Element::canvas().transient().z_index(-1).hit_testable(false)).children(shapes),
        )?;
    }
    let [selection_part, caret_part] = ["selection", "caret"].map(|name| parts::find(scene, id, name));
    scene.edit(selection_part)?.geometry(selection)?.fill(theme.accent.with_alpha(0x50))?;
    scene.edit(caret_part)?.geometry(caret.map(Geometry::rect))?.fill(theme.text).map(drop)
}

pub(super) fn reveal_caret(scene: &mut Scene, id: ElementId) -> Result<(), SceneError> {
    let caret = editor(scene, id).and_then(Editor::caret);
    caret.map_or(Ok(()), |caret| scroll::reveal(scene, parts::find(scene, id, "text"), caret, None))
}

/// The lines in view; `None` in a text box of one line.
pub(super) fn page(scene: &Scene, id: ElementId) -> Option<isize> {
    scene.get(id).filter(|&control| is_multiline(control))?;
    let [view, block] = ["view", "text"].map(|name| scene.get(parts::find(scene, id, name)));
    Some(((view?.layout_box().height() / block?.line_height()?) as isize).clamp(1, i16::MAX.into()))
}

/// A point of the host in the text block's coordinates.
pub(super) fn point_in_text(scene: &Scene, id: ElementId, point: DVec2) -> Option<DVec2> {
    let mut point = scene.host_to_local(parts::find(scene, id, "text")).ok()?.transform_point2(point);
    if !is_multiline(scene.get(id)?) {
        // Above or below its one line is still on it.
        point.y = editor(scene, id)?.caret()?.center().y;
    }
    Some(point.clamp(DVec2::splat(f32::MIN.into()), DVec2::splat(f32::MAX.into())))
}
