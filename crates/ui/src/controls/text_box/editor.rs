//! The text, selection and history of one text box, on parley's editor.

use std::collections::VecDeque;
use std::ops::Range;

use glam::DVec2;
use parley::{
    Alignment, BoundingBox, FontContext, FontWeight, LayoutContext, LineHeight, OverflowWrap, PlainEditor,
    StyleProperty, TextWrapMode,
};
use silverpoint_geometry::Rect;
use silverpoint_scene::backend::{font_family_list, locale};
use silverpoint_scene::{ElementRef, FontStyle, TextAlignment, TextWrapping};

use super::steps::{self, Side, Unit};
use super::window::{Block, Window};

pub(super) type Driver<'a> = parley::PlainEditorDriver<'a, u32>;

/// The steps that can be undone; older ones are forgotten.
const MAX_STEPS: usize = 200;
/// As a text block adds to its width, so that both break lines alike.
const WIDTH_SLACK: f64 = 1e-3;
/// The shaper divides by the size.
const LEAST_FONT_SIZE: f64 = 1e-6;
pub(super) const CARET_WIDTH: f64 = 1.5;

#[derive(Clone)]
pub(super) enum Command<'a> {
    /// Only catches up with the text and its font.
    Refresh,
    /// Moves the caret or the selection.
    Go(fn(&mut Driver<'_>)),
    /// Moves sideways, or with `true` extends the selection.
    Step(Side, Unit, bool),
    /// Moves by lines, or with `true` extends the selection by them.
    Lines(isize, bool),
    /// A press at a point of the text block, with its number in a run of clicks.
    Press(DVec2, u32),
    ShiftPress(DVec2),
    Drag(DVec2),
    /// Selects from one byte to another. Any beyond the end stands for the end.
    Select(usize, usize),
    /// Moves to a byte, or with `true` extends the selection to it.
    Jump(usize, bool),
    Type(&'a str),
    Paste(&'a str),
    Delete(fn(&mut Driver<'_>)),
    Compose(&'a str, Option<Range<usize>>),
    Undo,
    Redo,
}

impl Command<'_> {
    pub(super) fn edits(&self) -> bool {
        matches!(self, Self::Type(_) | Self::Paste(_) | Self::Delete(_) | Self::Compose(..) | Self::Undo | Self::Redo)
    }
}

#[derive(Clone)]
struct Snapshot {
    text: String,
    anchor: usize,
    caret: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Run {
    Typing,
    Deleting,
}

/// What of a text block decides where its glyphs are.
#[derive(Clone, PartialEq)]
pub(super) struct Shaping {
    styles: Vec<StyleProperty<'static, u32>>,
    alignment: Alignment,
    width: f32,
}

impl Shaping {
    pub(super) fn of(block: ElementRef<'_>) -> Self {
        let wraps = block.text_wrapping() == TextWrapping::Wrap;
        let is_italic = block.font_style() == FontStyle::Italic;
        let styles = [
            StyleProperty::FontFamily(font_family_list(block.font_family())),
            StyleProperty::Locale(locale()),
            StyleProperty::FontSize(block.font_size().max(LEAST_FONT_SIZE) as f32),
            StyleProperty::FontWeight(FontWeight::new(block.font_weight().into())),
            StyleProperty::FontStyle(if is_italic { parley::FontStyle::Italic } else { parley::FontStyle::Normal }),
            StyleProperty::LineHeight(
                block.line_height().map_or(LineHeight::default(), |height| LineHeight::Absolute(height as f32)),
            ),
            StyleProperty::TextWrapMode(if wraps { TextWrapMode::Wrap } else { TextWrapMode::NoWrap }),
            StyleProperty::OverflowWrap(OverflowWrap::BreakWord),
        ];
        let alignment = match block.text_alignment() {
            TextAlignment::Left => Alignment::Left,
            TextAlignment::Center => Alignment::Center,
            TextAlignment::Right => Alignment::Right,
            TextAlignment::Justify => Alignment::Justify,
            _ => Alignment::Start,
        };
        let width = (block.layout_box().width() - block.padding().right).max(0.0) + WIDTH_SLACK;
        Self { styles: styles.into(), alignment, width: (width as f32).min(f32::MAX) }
    }
}

#[derive(Clone)]
pub(super) struct Editor {
    /// It holds the paragraphs in `window`.
    pub(super) plain: PlainEditor<u32>,
    pub(super) window: Window,
    /// Where across the caret was when it began to move by lines.
    column: Option<f32>,
    shaping: Option<Shaping>,
    done: VecDeque<Snapshot>,
    undone: Vec<Snapshot>,
    /// The kind of the latest command, if more of it belongs to the same step of undo.
    run: Option<Run>,
}

impl Editor {
    pub(super) fn new() -> Self {
        let mut plain = PlainEditor::new(1.0);
        plain.set_quantize(false);
        Self {
            plain,
            window: Window::default(),
            column: None,
            shaping: None,
            done: VecDeque::new(),
            undone: Vec::new(),
            run: None,
        }
    }

    pub(super) fn shape_as(&mut self, shaping: Shaping) {
        if self.shaping.as_ref() != Some(&shaping) {
            shaping.styles.iter().for_each(|style| drop(self.plain.edit_styles().insert(style.clone())));
            self.plain.set_alignment(shaping.alignment);
            self.plain.set_width(Some(shaping.width));
            self.shaping = Some(shaping);
        }
    }

    /// Takes over a text that was set from outside, which ends the history. Data can arrive just after the focus has
    /// selected everything, so a text that `is_bound` then stays selected.
    pub(super) fn adopt(
        &mut self,
        text: &str,
        is_bound: bool,
        fonts: &mut FontContext,
        layouts: &mut LayoutContext<u32>,
    ) {
        let old = self.text();
        if old != text {
            let anchor = if is_bound && !old.is_empty() && self.selection() == (0, old.len()) { 0 } else { text.len() };
            self.window.show(&mut self.plain.driver(fonts, layouts), text, anchor, text.len());
            (self.done, self.undone, self.run, self.column) = Default::default();
        }
    }

    /// The whole text, without what is being composed.
    pub(super) fn text(&self) -> String {
        self.window.around(&self.plain.text().to_string())
    }

    /// The anchor and the caret, as bytes of the whole text.
    pub(super) fn selection(&self) -> (usize, usize) {
        let selection = self.plain.raw_selection();
        let (anchor, caret) = match self.plain.raw_compose() {
            Some(composed) => (composed.start, composed.start),
            None => (selection.anchor().index(), selection.focus().index()),
        };
        (self.window.start() + anchor, self.window.start() + caret)
    }

    /// The bytes that a command can act on or move to.
    fn reach(&self, command: &Command<'_>, block: &Block, before: &Snapshot) -> Range<usize> {
        let around = |a: Range<usize>, b: usize| a.start.min(b)..a.end.max(b);
        let selected = around(before.anchor..before.anchor, before.caret);
        match *command {
            Command::Press(point, _) => block.bytes_at(point.y),
            Command::ShiftPress(point) | Command::Drag(point) => {
                around(around(block.bytes_at(point.y), before.anchor), before.caret)
            }
            Command::Lines(lines, _) => {
                // Twice as far, since a line with another font can be taller.
                let goal = self.caret().map_or(0.0, |caret| caret.center().y + 2.0 * lines as f64 * caret.height());
                around(around(block.bytes_at(goal), before.anchor), before.caret)
            }
            _ => selected,
        }
    }

    /// Carries out a command, and lets the text grow to `max_length` characters at most.
    pub(super) fn run(
        &mut self,
        command: &Command<'_>,
        (block, max_length): (&Block, usize),
        fonts: &mut FontContext,
        layouts: &mut LayoutContext<u32>,
    ) {
        let (anchor, caret) = self.selection();
        let before = Snapshot { text: self.text(), anchor, caret };
        let reach = self.reach(command, block, &before);
        let mut driver = self.plain.driver(fonts, layouts);
        if !matches!(command, Command::Refresh | Command::Compose(..)) {
            driver.clear_compose();
        }
        if !driver.editor.is_composing() {
            self.window.cover(&mut driver, &before.text, reach);
        }
        self.window.place(&mut driver, block);
        if matches!(command, Command::Refresh) {
            return;
        }
        let (column, top) = (self.column.take(), self.window.top);
        let inside = |point: DVec2| (point - DVec2::Y * top).as_vec2();
        match *command {
            Command::Refresh => {}
            Command::Go(step) | Command::Delete(step) => step(&mut driver),
            Command::Step(side, unit, extends) => steps::step(&mut driver, side, unit, extends),
            Command::Lines(lines, extends) => {
                self.column = Some(steps::step_lines(&mut driver, lines, column, extends))
            }
            Command::Press(point, 0 | 1) => driver.move_to_point(inside(point).x, inside(point).y),
            Command::Press(point, 2) => driver.select_word_at_point(inside(point).x, inside(point).y),
            Command::Press(point, _) => driver.select_hard_line_at_point(inside(point).x, inside(point).y),
            Command::ShiftPress(point) => driver.shift_click_extension(inside(point).x, inside(point).y),
            Command::Drag(point) => driver.extend_selection_to_point(inside(point).x, inside(point).y),
            Command::Select(anchor, caret) => self.window.show(&mut driver, &before.text, anchor, caret),
            Command::Jump(to, extends) => {
                self.window.show(&mut driver, &before.text, if extends { anchor } else { to }, to)
            }
            Command::Type(text) | Command::Paste(text) => {
                let replaced = driver.editor.selected_text().map_or(0, |text| text.chars().count());
                let room = max_length.saturating_sub(before.text.chars().count() - replaced);
                let end =
                    text.char_indices().nth(room).map_or(text.len(), |(end, _)| steps::character_start(text, end));
                if end > 0 {
                    driver.insert_or_replace_selection(&text[..end]);
                }
            }
            Command::Compose("", _) => driver.clear_compose(),
            Command::Compose(text, ref selected) => {
                driver.set_compose(text, selected.as_ref().map(|bytes| (bytes.start, bytes.end)))
            }
            Command::Undo | Command::Redo => {
                let is_undo = matches!(command, Command::Undo);
                let Some(state) = (if is_undo { self.done.pop_back() } else { self.undone.pop() }) else { return };
                self.window.show(&mut driver, &state.text, state.anchor, state.caret);
                if is_undo {
                    self.undone.push(before)
                } else {
                    self.done.push_back(before)
                }
                self.run = None;
                return;
            }
        }
        if !command.edits() {
            steps::keep_characters_whole(&mut driver);
        }
        self.record(command, before);
    }

    /// A run of typing or of deleting is one step, and a space ends one.
    fn record(&mut self, command: &Command<'_>, before: Snapshot) {
        let run = match command {
            Command::Type(_) | Command::Compose(..) => Some(Run::Typing),
            Command::Delete(_) => Some(Run::Deleting),
            _ => None,
        };
        if self.text() == before.text {
            self.run = self.run.filter(|_| run.is_some());
            return;
        }
        if run.is_none() || run != self.run {
            self.done.push_back(before);
        }
        if self.done.len() > MAX_STEPS {
            self.done.pop_front();
        }
        self.undone.clear();
        self.run = run.filter(|_| !matches!(command, Command::Type(" " | "\n")));
    }

    /// In the text block's coordinates, as are the selection's boxes.
    pub(super) fn caret(&self) -> Option<Rect> {
        let layout = self.plain.try_layout()?;
        Some(self.in_block(self.plain.raw_selection().focus().geometry(layout, CARET_WIDTH as f32)))
            .filter(|caret| caret.is_finite())
    }

    pub(super) fn selection_boxes(&self) -> impl Iterator<Item = Rect> {
        let boxes = self.plain.selection_geometry().into_iter();
        boxes.map(|(bounds, _)| self.in_block(bounds)).filter(|rect| rect.is_finite())
    }

    fn in_block(&self, bounds: BoundingBox) -> Rect {
        Rect::from_corners((bounds.x0, bounds.y0 + self.window.top), (bounds.x1, bounds.y1 + self.window.top))
    }
}
