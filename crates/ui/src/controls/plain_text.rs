//! Letting text that is black by default follow the theme, where it stands on the theme's colours.

use silverpoint_scene::backend::{self, ChangeCursor, Dirty, Property, Tier};
use silverpoint_scene::{Brush, ElementId, ElementRef, Kind, Scene, Style};

use super::Theme;
use super::model::{look, parts};
use crate::routing::Ui;

/// How far new text blocks have been looked at, once a theme has been set.
#[derive(Default)]
pub(super) struct PlainText(pub(super) Option<ChangeCursor>);

pub(super) fn follow<S: 'static>(ui: &mut Ui<S>) {
    let (scene, PlainText(Some(cursor))) = (&mut ui.stage, ui.extensions.get_mut()) else { return };
    let is_plain = |&id: &ElementId| scene.get(id).is_some_and(|element| is_plain(scene, element));
    let plain: Vec<_> = match cursor.catch_up(scene) {
        Some(changes) => {
            changes.filter(|(_, dirty)| dirty.any(Dirty::ADDED)).map(|(id, _)| id).filter(is_plain).collect()
        }
        None => scene.subtree(scene.root()).filter(is_plain).collect(),
    };
    let theme = Theme::of(scene);
    for id in plain {
        let is_on_accent = scene.ancestry(id).any(|above| parts::flag(scene, above, "IsAccent"));
        _ = backend::restyle(
            scene,
            id,
            Tier::Look,
            Style::new().fill(if is_on_accent { theme.on_accent } else { theme.text }),
        );
    }
}

fn is_plain(scene: &Scene, text: ElementRef<'_>) -> bool {
    let mut ancestors = scene.ancestry(text.id()).skip(1).filter_map(|id| scene.get(id));
    text.kind() == Kind::TextBlock
        && text.attribute("class").is_none()
        && !look::is_set(text, Property::Fill)
        && ancestors.clone().next().is_some_and(|parent| parent.kind() != Kind::Canvas)
        && ancestors.all(has_no_colour_of_its_own)
}

fn has_no_colour_of_its_own(element: ElementRef<'_>) -> bool {
    let mut of_template = backend::tier(element, Tier::Template).rules().into_iter().flat_map(|rules| &rules.settings);
    match element.fill() {
        None | Some(Brush::Themed { .. }) => true,
        Some(Brush::Solid { color, .. }) if color.a == 0 => true,
        _ => !look::is_set(element, Property::Fill) && of_template.all(|setting| setting.property() != Property::Fill),
    }
}
