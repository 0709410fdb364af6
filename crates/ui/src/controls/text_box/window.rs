//! The paragraphs of a text that its editor works on. parley shapes all that it holds at each key, so it holds few.

use std::ops::Range;

use parley::{Cursor, Selection};
use silverpoint_scene::ElementRef;
use silverpoint_scene::backend::{self, Passage};

use super::editor::Driver;

/// The bytes that a window has at least on each side of what a command reaches. A new one has twice as many.
const MARGIN: usize = 256;

/// The lines of the text block that shows the whole text.
pub(super) struct Block(Vec<Passage>);

impl Block {
    pub(super) fn of(block: ElementRef<'_>) -> Self {
        Self(backend::content(block).text.map_or_else(Vec::new, |text| text.passages().collect()))
    }

    /// The last passage for which `is_before` holds, or else the first.
    fn last(&self, is_before: impl Fn(&Passage) -> bool) -> Option<&Passage> {
        self.0.get(self.0.partition_point(is_before).saturating_sub(1))
    }

    /// The line at a height.
    pub(super) fn bytes_at(&self, y: f64) -> Range<usize> {
        let Some(passage) = self.last(|passage| passage.top <= y) else { return 0..0 };
        let line = Selection::line_from_point(&passage.glyphs, 0.0, (y - passage.top) as f32).text_range();
        passage.start + line.start..passage.start + line.end
    }

    fn baseline_at(&self, byte: usize) -> Option<f64> {
        let passage = self.last(|passage| passage.start <= byte)?;
        let line = passage.glyphs.lines().take_while(|line| passage.start + line.text_range().start <= byte).last()?;
        Some(passage.top + f64::from(line.metrics().baseline))
    }
}

#[derive(Clone)]
pub(super) struct Window {
    /// The text before and after it. It begins and ends with a paragraph.
    head: String,
    tail: String,
    /// Where in the text block it begins.
    pub(super) top: f64,
    margin: usize,
}

impl Default for Window {
    fn default() -> Self {
        Self { head: String::new(), tail: String::new(), top: 0.0, margin: MARGIN }
    }
}

impl Window {
    /// The byte that it begins at.
    pub(super) fn start(&self) -> usize {
        self.head.len()
    }

    /// The whole text, if this is what the window holds.
    pub(super) fn around(&self, inside: &str) -> String {
        [&self.head, inside, &self.tail].concat()
    }

    /// Moves to a selection in any text.
    pub(super) fn show(&mut self, driver: &mut Driver<'_>, text: &str, anchor: usize, caret: usize) {
        let [anchor, caret] = [anchor, caret].map(|byte| text.floor_char_boundary(byte));
        self.open(driver, text, anchor.min(caret)..anchor.max(caret));
        driver.select_byte_range(anchor - self.start(), caret - self.start());
    }

    /// Moves, if it must, to hold these bytes of its own text. It keeps as much of the selection as it then holds.
    pub(super) fn cover(&mut self, driver: &mut Driver<'_>, text: &str, bytes: Range<usize>) {
        let now = self.start()..text.len() - self.tail.len();
        let (least, most) = (paragraphs(text, &bytes, self.margin), paragraphs(text, &bytes, 4 * self.margin));
        if (most.start..=least.start).contains(&now.start) && (least.end..=most.end).contains(&now.end) {
            return;
        }
        let selection = *driver.editor.raw_selection();
        self.open(driver, text, bytes);
        let [anchor, caret] = [selection.anchor(), selection.focus()].map(|end| {
            let byte = (now.start + end.index()).saturating_sub(self.start());
            Cursor::from_byte_index(driver.layout(), byte, end.affinity())
        });
        driver.set_selection(Selection::new(anchor, caret));
    }

    fn open(&mut self, driver: &mut Driver<'_>, text: &str, bytes: Range<usize>) {
        let held = paragraphs(text, &bytes, 2 * self.margin);
        (self.head, self.tail) = (text[..held.start].to_owned(), text[held.end..].to_owned());
        driver.editor.set_text(&text[held]);
    }

    /// Lays the editor's lines over those of the block.
    pub(super) fn place(&mut self, driver: &mut Driver<'_>, block: &Block) {
        let first = block.0.first().filter(|_| !self.head.is_empty() || block.0.len() > 1);
        let direction = first.map_or(parley::BaseDirection::Auto, |first| backend::direction(first.glyphs.is_rtl()));
        if driver.editor.base_direction() != direction {
            driver.editor.set_base_direction(direction);
        }
        let own = driver.layout().lines().next().map_or(0.0, |line| line.metrics().baseline);
        let baseline = block.baseline_at(self.start()).filter(|_| !self.head.is_empty());
        self.top = baseline.map_or(0.0, |baseline| baseline - f64::from(own));
    }
}

/// The whole paragraphs that hold `bytes` and a margin on each side.
fn paragraphs(text: &str, bytes: &Range<usize>, margin: usize) -> Range<usize> {
    let [from, to] =
        [bytes.start.saturating_sub(margin), bytes.end + margin].map(|byte| text.floor_char_boundary(byte));
    text[..from].rfind('\n').map_or(0, |end| end + 1)..text[to..].find('\n').map_or(text.len(), |end| to + end)
}

#[cfg(test)]
mod tests {
    use glam::DVec2;
    use silverpoint_scene::{Element, Scene, TextWrapping};

    use super::super::editor::{Command, Editor, Shaping};
    use super::super::steps::{self, Side, Unit};
    use super::*;

    /// Runs a command as a text box does, and returns the text, the selection and the caret's place.
    fn run(editor: &mut Editor, scene: &mut Scene, command: &Command<'_>) -> (String, (usize, usize), DVec2) {
        let id = scene.children(scene.root()).next().unwrap();
        for command in [command, &Command::Refresh] {
            let block = scene.element(id).unwrap();
            editor.shape_as(Shaping::of(block));
            let block = Block::of(block);
            backend::with_fonts(scene, |fonts, layouts| editor.run(command, (&block, usize::MAX), fonts, layouts));
            scene.edit(id).unwrap().text(editor.text()).unwrap();
        }
        (editor.text(), editor.selection(), editor.caret().unwrap().center())
    }

    #[test]
    fn an_editor_on_a_few_paragraphs_acts_as_one_on_the_whole_text() {
        let mut rng = fastrand::Rng::with_seed(3);
        let words = ["harbour ", "of ", "the ", "tide, ", "naïve ", "a ", "ship\n", "end.\n\n"];
        let text: String = (0..1200).map(|_| words[rng.usize(..words.len())]).collect();
        let mut both = [MARGIN, 1 << 20].map(|margin| {
            let (mut editor, mut scene) = (Editor::new(), Scene::new());
            editor.window.margin = margin;
            scene.add(Element::text_block(&text).width(120.0).text_wrapping(TextWrapping::Wrap)).unwrap();
            backend::with_fonts(&scene, |fonts, layouts| editor.adopt(&text, false, fonts, layouts));
            (editor, scene)
        });
        let mut largest = 0;
        for step in 0..300 {
            let (extends, point) = (rng.u8(..6) == 0, DVec2::new(rng.f64() * 120.0, rng.f64() * 6000.0));
            let command = match rng.u8(..12) {
                0 => Command::Press(point, rng.u32(1..4)),
                1 if extends => Command::ShiftPress(point),
                2 => Command::Jump([0, usize::MAX][rng.usize(..2)], false),
                3 | 4 => Command::Lines([-40, -1, 1, 40][rng.usize(..4)], extends),
                5 => Command::Step([Side::Left, Side::Right][rng.usize(..2)], Unit::Word, extends),
                6 => Command::Delete(steps::delete_backwards),
                7 => Command::Undo,
                8 => Command::Paste("one\ntwo\n"),
                _ => Command::Type(["x", " ", "\n"][rng.usize(..3)]),
            };
            let [few, whole] = both.each_mut().map(|(editor, scene)| run(editor, scene, &command));
            assert!(few.0 == whole.0 && few.1 == whole.1, "step {step}: {:?} and {:?}", few.1, whole.1);
            assert!(few.2.distance(whole.2) < 0.2, "step {step}: {} and {}", few.2, whole.2);
            if few.1.0 == few.1.1 {
                largest = largest.max(both[0].0.plain.raw_text().len());
            }
        }
        assert!(largest < 10 * MARGIN, "{largest} bytes were shaped for one key");
    }
}
