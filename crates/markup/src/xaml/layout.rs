//! Grid tracks and scroll bars.

use std::sync::Arc;

use silverpoint_scene::{ScrollAxes, Track, TrackLength};

use super::Tag;
use super::member::{Member, Value};
use crate::error::Result;
use crate::vocabulary::{Literal, Maximum};

impl Value for Track {
    fn from_tag(tag: &mut Tag<'_>) -> Result<Option<Self>> {
        let [length, min, max] = match tag.name() {
            "RowDefinition" => ["Height", "MinHeight", "MaxHeight"],
            "ColumnDefinition" => ["Width", "MinWidth", "MaxWidth"],
            _ => return tag.unsupported(),
        };
        tag.apply_style()?;
        let mut track = Self::new(tag.or(length, TrackLength::Star(1.0))?).min(tag.or(min, 0.0)?);
        track.max = tag.or(max, Maximum(None))?.0;
        Ok(Some(track))
    }
}

/// Definitions as elements, or in the short form `Auto,*`.
pub(super) fn tracks(member: &Member<'_>) -> Result<Option<Arc<[Track]>>> {
    let tracks: Result<Vec<Track>> = match member.plain_text()? {
        Some(text) => {
            let words = text.split([',', ' ']).filter(|word| !word.is_empty());
            words.map(|word| TrackLength::parse(word).map(Track::new).map_err(|advice| member.refuse(advice))).collect()
        }
        None => member.values(),
    };
    Ok(Some(tracks?).filter(|tracks| !tracks.is_empty()).map(Arc::from))
}

/// `axes` after one of a scroll viewer's two `ScrollBarVisibility` properties.
pub(super) fn scroll_axes(member: &Member<'_>, axes: ScrollAxes) -> Result<Option<ScrollAxes>> {
    let Some(word) = member.read::<String>()? else { return Ok(None) };
    let scrolls = match word.trim().to_ascii_lowercase().as_str() {
        "disabled" => false,
        "auto" | "hidden" | "visible" => true,
        _ => return Err(member.refuse("write one of Disabled, Auto, Hidden, Visible")),
    };
    // A viewer that is to scroll on neither axis still scrolls on one, so the order of the two must not matter.
    let is_disabled = |name| {
        member
            .node
            .attribute(crate::xml::Space::Xaml, name)
            .is_some_and(|word| word.trim().eq_ignore_ascii_case("Disabled"))
    };
    let (across, down) = match &*member.name {
        "HorizontalScrollBarVisibility" => {
            (scrolls, axes != ScrollAxes::Horizontal && !is_disabled("VerticalScrollBarVisibility"))
        }
        _ => (axes != ScrollAxes::Vertical, scrolls),
    };
    Ok(Some(match (across, down) {
        (true, true) => ScrollAxes::Both,
        (true, false) => ScrollAxes::Horizontal,
        (false, _) => ScrollAxes::Vertical,
    }))
}
