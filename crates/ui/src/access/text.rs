//! The text of a field as runs, which a screen reader moves through by character, word and line.

use accesskit::{Node, NodeId, Role};
use silverpoint_scene::ElementId;

use super::text_run_id;

/// A run counts where its words start in a byte.
const MAX_RUN_CHARACTERS: usize = u8::MAX as usize;

/// Each run with its first byte. A run ends after a line break, and the last line has one even if it is empty.
pub(crate) fn runs(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let from = |start: usize| {
        let rest = &text[start..];
        let limit = rest.char_indices().nth(MAX_RUN_CHARACTERS).map_or(rest.len(), |(end, _)| end);
        (start, &rest[..rest[..limit].find('\n').map_or(limit, |line_break| line_break + 1)])
    };
    std::iter::successors(Some(from(0)), move |&(start, run)| {
        (start + run.len() < text.len() || run.ends_with('\n')).then(|| from(start + run.len()))
    })
}

pub(super) fn run_nodes(id: ElementId, field: &Node) -> Vec<(NodeId, Node)> {
    let (mut nodes, mut previous) = (Vec::<(NodeId, Node)>::new(), '\n');
    for (index, (_, text)) in runs(field.value().unwrap_or_default()).enumerate() {
        let (run_id, mut run) = (text_run_id(id, index), Node::new(Role::TextRun));
        if let Some((before_id, before)) = nodes.last_mut().filter(|_| previous != '\n') {
            before.set_next_on_line(run_id);
            run.set_previous_on_line(*before_id);
        }
        let starts_word = |&(_, character): &(u8, char)| {
            std::mem::replace(&mut previous, character).is_whitespace() && !character.is_whitespace()
        };
        run.set_word_starts((0..=u8::MAX).zip(text.chars()).filter(starts_word).map(|(at, _)| at).collect::<Vec<_>>());
        run.set_character_lengths(text.chars().map(|character| character.len_utf8() as u8).collect::<Vec<_>>());
        run.set_value(text);
        if let Some(bounds) = field.bounds() {
            run.set_bounds(bounds);
        }
        nodes.push((run_id, run));
    }
    nodes
}
