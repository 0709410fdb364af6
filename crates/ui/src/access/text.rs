//! The text of a field as runs, which a screen reader moves through by character, word and line.

use accesskit::{Node, NodeId, Role, TextDirection};
use silverpoint_geometry::Rect;
use silverpoint_scene::{ElementId, Scene};
use unicode_segmentation::UnicodeSegmentation;

use super::node::bounds;
use super::text_run_id;

/// A run counts its characters, and the bytes of each, in a byte.
const MOST: usize = u8::MAX as usize;

/// What a person takes for one character.
struct Character {
    start: usize,
    bytes: u8,
    /// In host coordinates.
    place: Option<Rect>,
}

/// Characters of one line.
pub(crate) struct Run {
    start: usize,
    end: usize,
    characters: Vec<Character>,
    continues_line: bool,
}

impl Run {
    /// The byte at which the character of that index starts.
    #[cfg(feature = "controls")]
    pub(crate) fn byte_of(&self, index: usize) -> usize {
        self.characters.get(index).map_or(self.end, |character| character.start)
    }
}

/// The run that a byte is in, and the index of its character there.
#[cfg(feature = "controls")]
pub(crate) fn locate(runs: &[Run], byte: usize) -> (usize, usize) {
    let index = runs.partition_point(|run| run.start <= byte).saturating_sub(1);
    (index, runs[index].characters.partition_point(|character| character.start < byte))
}

/// A run ends with its line, and the last line has one even if it is empty.
pub(crate) fn runs(scene: &Scene, field: ElementId, text: &str) -> Vec<Run> {
    let clusters = clusters(scene, field, text).unwrap_or_default();
    let empty = |start, continues_line| Run { start, end: start, characters: Vec::new(), continues_line };
    let (mut runs, mut run, mut line) = (Vec::new(), empty(0, false), 0);
    // One that is too long to count is told in its pieces.
    let pieces = text.graphemes(true).flat_map(|whole| whole.split_inclusive(move |_| whole.len() > MOST));
    for piece in pieces {
        let (start, from) = (run.end, |byte| clusters.partition_point(|cluster| cluster.0 < byte));
        let own = &clusters[from(start)..from(start + piece.len())];
        let wraps = own.first().is_some_and(|cluster| std::mem::replace(&mut line, cluster.1) != cluster.1);
        if run.characters.len() == MOST || (wraps && !run.characters.is_empty()) {
            runs.push(std::mem::replace(&mut run, empty(start, !wraps)));
        }
        let place = own.iter().map(|cluster| cluster.2).reduce(Rect::union);
        run.characters.push(Character { start, bytes: piece.len() as u8, place });
        run.end += piece.len();
        if piece.ends_with('\n') {
            runs.push(std::mem::replace(&mut run, empty(start + piece.len(), false)));
        }
    }
    runs.push(run);
    runs
}

/// The first byte, the line and the box of each cluster, in order, if the field's part `"text"` shows just that text.
#[cfg(feature = "controls")]
fn clusters(scene: &Scene, field: ElementId, text: &str) -> Option<Vec<(usize, usize, Rect)>> {
    let block = scene.subtree(field).filter_map(|id| scene.get(id)).find(|it| it.attribute("part") == Some("text"))?;
    let (shown, to_host) = (silverpoint_scene::backend::content(block).text?, scene.local_to_host(block.id()).ok()?);
    block.text().filter(|own| own.to_string() == text)?;
    let (mut clusters, mut number) = (Vec::new(), 0);
    for passage in shown.passages() {
        for line in passage.glyphs.lines() {
            let (metrics, mut x) = (line.metrics(), f64::from(line.metrics().offset));
            let top = shown.origin.y + passage.top + f64::from(metrics.block_min_coord);
            let height = f64::from(metrics.block_max_coord - metrics.block_min_coord);
            for run in line.runs() {
                for cluster in run.visual_clusters() {
                    let place = Rect::new(shown.origin.x + x, top, cluster.advance().into(), height);
                    clusters.push((passage.start + cluster.text_range().start, number, place.transformed(to_host)));
                    x += f64::from(cluster.advance());
                }
            }
            number += 1;
        }
    }
    clusters.sort_by_key(|cluster| cluster.0);
    Some(clusters)
}

#[cfg(not(feature = "controls"))]
fn clusters(_: &Scene, _: ElementId, _: &str) -> Option<Vec<(usize, usize, Rect)>> {
    None
}

pub(super) fn run_nodes(scene: &Scene, id: ElementId, field: &Node) -> Vec<(NodeId, Node)> {
    let (text, mut nodes, mut was_blank) = (field.value().unwrap_or_default(), Vec::<(NodeId, Node)>::new(), true);
    for (index, run) in runs(scene, id, text).into_iter().enumerate() {
        let (run_id, mut node) = (text_run_id(id, index), Node::new(Role::TextRun));
        if let Some((before_id, before)) = nodes.last_mut().filter(|_| run.continues_line) {
            before.set_next_on_line(run_id);
            node.set_previous_on_line(*before_id);
        }
        let starts_word = |(_, character): &(u8, &Character)| {
            let is_blank = text[character.start..].starts_with(char::is_whitespace);
            std::mem::replace(&mut was_blank, is_blank) && !is_blank
        };
        node.set_word_starts(
            (0..=u8::MAX).zip(&run.characters).filter(starts_word).map(|(at, _)| at).collect::<Vec<_>>(),
        );
        node.set_character_lengths(run.characters.iter().map(|character| character.bytes).collect::<Vec<_>>());
        node.set_value(&text[run.start..run.end]);
        match run.characters.iter().filter_map(|it| it.place).reduce(Rect::union).filter(|whole| whole.is_finite()) {
            Some(whole) => place_characters(&mut node, &run, whole),
            None => field.bounds().into_iter().for_each(|bounds| node.set_bounds(bounds)),
        }
        nodes.push((run_id, node));
    }
    nodes
}

fn place_characters(node: &mut Node, run: &Run, whole: Rect) {
    let places = || run.characters.iter().map(|it| it.place.unwrap_or(Rect::from_corners(whole.max, whole.max)));
    node.set_bounds(bounds(whole));
    node.set_text_direction(TextDirection::LeftToRight);
    node.set_character_positions(places().map(|place| (place.min.x - whole.min.x) as f32).collect::<Vec<_>>());
    node.set_character_widths(places().map(|place| place.width() as f32).collect::<Vec<_>>());
}
