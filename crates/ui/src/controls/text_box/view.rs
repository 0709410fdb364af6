//! A field's elements: building them, and showing the editor's state in them.

use glam::{BVec2, DVec2};
use silverpoint_geometry::{FillRule, Geometry};
use silverpoint_scene::backend::{shape_as_editor, with_fonts};
use silverpoint_scene::{
    Align, Element, ElementId, ElementRef, Scene, SceneError, ScrollAxes, Span, State, Style, Text, TextDecoration,
    TextWrapping,
};

use super::editor::{CARET_WIDTH, Command, Editor, Shaping};
use super::window::Block;
use super::{PasswordBox, TextBox, Wrapping};
use crate::controls::model::choice::Place;
use crate::controls::model::class::is;
use crate::controls::model::parts;
use crate::controls::{Look, scroll};
use crate::error::Result;

/// Room at the right of wrapped text for the scroll bar.
const BAR_ROOM: f64 = 10.0;

/// The parts that text is edited in.
pub(crate) fn field() -> Element {
    let page = parts::named("page", Element::grid()).child(parts::text("text"));
    let view = parts::named("view", Element::scroll_viewer()).child(page);
    parts::named("field", Element::grid()).child(view).child(parts::text("placeholder"))
}

/// Whether the element is a control that text is typed into.
pub(crate) fn is_field(scene: &Scene, id: ElementId) -> bool {
    let is_combo = is::<crate::controls::combo_box::ComboBox>(scene, id) && parts::flag(scene, id, "IsEditable");
    is_combo
        || is::<TextBox>(scene, id)
        || is::<PasswordBox>(scene, id)
        || is::<crate::controls::number_box::NumberBox>(scene, id)
}

fn wraps(control: ElementRef<'_>) -> bool {
    let wrapping = parts::stored(control, "TextWrapping").and_then(|wrapping| wrapping.to::<Wrapping>());
    wrapping.map_or(is_multiline(control), |wrapping| wrapping != Wrapping::NoWrap)
}

pub(super) fn has_lines(control: ElementRef<'_>) -> bool {
    is_multiline(control) || wraps(control)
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
    let is_bound = !silverpoint_scene::backend::bindings(control).is_empty();
    let (shaping, block) = (Shaping::of(block), Block::of(block));

    let mut editor =
        scene.data_mut::<Kept>(id).and_then(|kept| kept.0.take()).unwrap_or_else(|| Box::new(Editor::new()));
    editor.shape_as(shaping);
    with_fonts(scene, |fonts, layouts| {
        editor.adopt(&before, is_bound, fonts, layouts);
        editor.run(command, (&block, max_length), fonts, layouts);
    });
    let after = editor.text();
    scene.edit(id)?.data(Kept(Some(editor)));
    if after != before {
        parts::store(scene, id, "Text", &*after)?;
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

fn arrange(look: &mut Look<'_>) -> Result {
    let control = look.scene().element(look.id())?;
    let (has_lines, wraps) = (has_lines(control), wraps(control));
    let place = parts::stored(control, "VerticalContentAlignment").and_then(|place| place.to::<Place>());
    let align = place.map_or(if has_lines { Align::Start } else { Align::Center }, Place::align);
    let block = Style::new().padding((0.0, 0.0, if has_lines { BAR_ROOM } else { CARET_WIDTH }, 0.0));
    let block = block.text_wrapping(if wraps { TextWrapping::Wrap } else { TextWrapping::NoWrap });
    let view = match (has_lines, wraps) {
        // A class without a behaviour, so that it gets no bar and leaves the wheel alone.
        (false, _) => Style::new().scroll_axes(ScrollAxes::Horizontal).property("class", "TextView"),
        (true, true) => Style::new().margin((0.0, 0.0, -BAR_ROOM, 0.0)),
        (true, false) => Style::new().margin((0.0, 0.0, -BAR_ROOM, 0.0)).scroll_axes(ScrollAxes::Both),
    };
    look.yield_padding(BVec2::new(false, !has_lines));
    look.part("view", view);
    look.part("page", Style::new().vertical_alignment(align));
    look.part("text", block.clone());
    look.part("placeholder", block.vertical_alignment(align));
    Ok(())
}

pub(crate) fn show(look: &mut Look<'_>) -> Result {
    let (id, theme, is_focused) = (look.id(), look.theme(), look.is(State::Focused));
    // A template has the place for the field as its content.
    if let Some(slot) = parts::slot(look.scene(), id, "content").filter(|_| !look.scene().contains(look.find("field")))
    {
        parts::add(look.scene_mut(), id, slot, field())?;
    }
    arrange(look)?;
    look.face(theme.field, if is_focused { theme.accent } else { look.frame_color() });
    look.text("text", theme.text);
    look.text("placeholder", theme.muted_text);
    look.part("placeholder", Style::new().fill(look.dimmed(theme.muted_text)));
    look.apply()?;
    let [block, placeholder, page, marks] = ["text", "placeholder", "page", "marks"].map(|name| look.find(name));
    let scene = look.scene_mut();
    shape_as_editor(scene, block);

    if is_focused {
        apply(scene, id, &Command::Refresh)?;
    }
    let (control, editor) = (scene.element(id)?, editor(scene, id).filter(|_| is_focused));
    let shown = editor.map_or_else(|| text(control).into(), shown_text);
    let is_empty = shown.spans().iter().all(|span| span.text.is_empty());
    let hint = control.attribute("placeholder").unwrap_or_default().to_owned();
    // A text block does not count the spaces at its end, and the caret must be able to scroll past them.
    let line = editor.filter(|_| !wraps(control)).and_then(|editor| editor.plain.try_layout());
    let least_width = line.map_or(0.0, |line| f64::from(line.full_width()) + CARET_WIDTH);
    scene.edit(block)?.text(shown)?.min_width(least_width)?;
    scene.edit(placeholder)?.visibility(parts::shown_if(is_empty && !hint.is_empty()))?.text(hint)?;
    if !is_focused {
        return Ok(scene.remove(marks)?);
    }

    // The new text may have changed the block's width, and with that where its lines lie.
    apply(scene, id, &Command::Refresh)?;
    let Some(editor) = self::editor(scene, id) else { return Ok(()) };
    let selection = Geometry::group(editor.selection_boxes().map(Geometry::rect), FillRule::Nonzero);
    let caret = editor.caret().filter(|_| editor.plain.is_cursor_visible() && editor.plain.selected_text().is_none());
    if !scene.contains(marks) {
        let shapes = ["selection", "caret"].map(|name| parts::named(name, Element::path(Geometry::default())));
        let marks = Element::canvas().transient().z_index(-1).hit_testable(false);
        parts::add(scene, id, page, parts::named("marks", marks).children(shapes))?;
    }
    let [selection_part, caret_part] = ["selection", "caret"].map(|name| parts::find(scene, id, name));
    scene.edit(selection_part)?.geometry(selection)?.fill(theme.accent.with_alpha(0x50))?;
    scene.edit(caret_part)?.geometry(caret.map(Geometry::rect))?.fill(theme.text)?;
    Ok(())
}

pub(super) fn reveal_caret(scene: &mut Scene, id: ElementId) -> Result<(), SceneError> {
    let caret = editor(scene, id).and_then(Editor::caret);
    caret.map_or(Ok(()), |caret| scroll::reveal(scene, parts::find(scene, id, "text"), caret, None))
}

/// The lines in view; `None` in a text box of one line.
pub(super) fn page(scene: &Scene, id: ElementId) -> Option<isize> {
    scene.get(id).filter(|&control| has_lines(control))?;
    let [view, block] = ["view", "text"].map(|name| scene.get(parts::find(scene, id, name)));
    Some(((view?.layout_box().height() / block?.line_height()?) as isize).clamp(1, i16::MAX.into()))
}

/// A point of the host in the text block's coordinates.
pub(super) fn point_in_text(scene: &Scene, id: ElementId, point: DVec2) -> Option<DVec2> {
    let mut point = scene.host_to_local(parts::find(scene, id, "text")).ok()?.transform_point2(point);
    if !has_lines(scene.get(id)?) {
        // Above or below its one line is still on it.
        point.y = editor(scene, id)?.caret()?.center().y;
    }
    Some(point.clamp(DVec2::splat(f32::MIN.into()), DVec2::splat(f32::MAX.into())))
}
