//! Text that ends in an ellipsis where it has no room.

use glam::DVec2;
use unicode_segmentation::UnicodeSegmentation;

use crate::text::{Fonts, Paragraphs, Span, Text, TextLayout, TextTrimming, TextWrapping};

/// Lengths of text come from `f32`.
const FIT_TOLERANCE: f64 = 1e-3;

/// Shapes as much of the text as fits `room`, of each line or, if it wraps, of all of it; and tells whether it left any out.
pub(super) fn shape_trimmed(
    block: Paragraphs<'_>,
    trimming: TextTrimming,
    room: DVec2,
    fonts: &Fonts,
) -> (TextLayout, bool) {
    let shape = |text: Option<&Text>| {
        let block = Paragraphs { text, ..block };
        let mut layout = TextLayout::new(block);
        layout.wrap_at(block, fonts, room.x);
        layout
    };
    let axis = usize::from(block.wrapping == TextWrapping::Wrap);
    let whole = shape(block.text);
    let Some(text) = block.text.filter(|_| whole.size()[axis] > room[axis] + FIT_TOLERANCE) else {
        return (whole, false);
    };
    let string = text.to_string();
    // One line is shown however low the room is.
    let limit = if axis == 1 { room.y.max(shape(Some(&"…".into())).size().y) } else { room.x } + FIT_TOLERANCE;
    let (mut kept, mut start) = (cut(text, 0..0, false), 0);
    for line in string.split_inclusive(|character| axis == 0 && character == '\n') {
        let words = line.strip_suffix('\n').unwrap_or(line);
        let upto = |end: usize| cut(text, start..start + end, end < words.len());
        let fits = |end: usize| shape(Some(&upto(end).into_iter().collect())).size()[axis] <= limit;
        let end =
            if words.len() < string.len() && fits(words.len()) { words.len() } else { longest(words, trimming, fits) };
        for piece in [upto(end), cut(text, start + words.len()..start + line.len(), false)] {
            kept.iter_mut().zip(piece).for_each(|(span, more)| span.text += &more.text);
        }
        start += line.len();
    }
    let kept: Text = kept.into_iter().collect();
    (shape(Some(&kept)).shortened_to(kept), true)
}

/// The end of the longest start of `line` that fits. No more than twice of what fits is ever shaped.
fn longest(line: &str, trimming: TextTrimming, fits: impl Fn(usize) -> bool) -> usize {
    let mut ends: Vec<_> = line.grapheme_indices(true).map(|(at, _)| at).chain([line.len()]).collect();
    let beyond = std::iter::successors(Some(16), |count| Some(count * 2))
        .find(|&count| ends.get(count).is_none_or(|&end| !fits(end)));
    ends.truncate(beyond.unwrap_or(usize::MAX));
    let end = ends[ends.partition_point(|&end| fits(end)).saturating_sub(1)];
    let word_end = || line[..end].trim_end_matches(|character: char| !character.is_whitespace()).len();
    let cuts_word = end < line.len() && !line[end..].starts_with(char::is_whitespace);
    let end = if trimming == TextTrimming::Word && cuts_word && word_end() > 0 { word_end() } else { end };
    if end < line.len() { line[..end].trim_end().len() } else { end }
}

/// The spans of `text` with only those bytes left in them. All stay, since a glyph finds its brush by their order.
fn cut(text: &Text, bytes: std::ops::Range<usize>, has_more: bool) -> Vec<Span> {
    let (mut spans, mut start, mut last) = (text.spans().to_vec(), 0, 0);
    for (index, span) in spans.iter_mut().enumerate() {
        let within = |at: usize| at.clamp(start, start + span.text.len()) - start;
        let kept = span.text[within(bytes.start)..within(bytes.end)].to_owned();
        last = if start <= bytes.start || !kept.is_empty() { index } else { last };
        start += span.text.len();
        span.text = kept;
    }
    if let Some(span) = spans.get_mut(last).filter(|_| has_more) {
        span.text.push('…');
    }
    spans
}
