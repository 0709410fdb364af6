//! Items that are made from a list of data, and updated by difference.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use silverpoint_scene::backend::Standing;
use silverpoint_scene::{Element, ElementId, Scene, Template, Variant};

use crate::controls::model::{Context, Origin, copy_for_data, parts};
use crate::controls::{Look, label};
use crate::error::Result;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Items {
    pub(crate) source: Variant,
    pub(crate) template: Option<Template>,
    pub(crate) panel: Option<Template>,
    /// The paths in each piece of data to what identifies it, and to its text.
    pub(crate) key: Arc<str>,
    pub(crate) display: Arc<str>,
}

/// The fields of a control with `items`, and those given.
macro_rules! item_fields {
    ($($more:tt)*) => {
        $crate::fields![
            "ItemsSource" => items.source, "ItemTemplate" => items.template, "ItemsPanel" => items.panel,
            "ItemKeyPath" => items.key, "DisplayMemberPath" => items.display, $($more)*
        ]
    };
}
pub(crate) use item_fields;

/// The data of the panel: what its items were last made from.
#[derive(Clone)]
struct Made(Items);

/// What holds each item, and the property that takes its text.
pub(crate) type Container = Option<(fn() -> Element, &'static str)>;

impl Items {
    fn data(&self) -> &[Variant] {
        if let Variant::List(data) = &self.source { data } else { &[] }
    }

    fn text(&self, data: &Variant) -> String {
        data.at(&self.display).map(Variant::to_string).unwrap_or_default()
    }

    fn make(&self, data: &Variant, container: Container) -> Element {
        let item = match (container, self.template.as_ref().map(|template| copy_for_data(template, None))) {
            (Some((container, _)), Some(copy)) => container().child(copy),
            (Some((container, property)), None) => container().property(property, self.text(data)),
            (None, Some(copy)) => copy,
            (None, None) => label(self.text(data)),
        };
        item.standing_as(Standing::GENERATED).data(Context(data.clone()))
    }

    fn update(&self, scene: &mut Scene, item: ElementId, data: &Variant, container: Container) -> Result {
        if Context::at(scene.element(item)?) != Some(data) {
            Context::set(scene, item, data.clone());
            match (&self.template, container) {
                (Some(_), _) => {}
                (None, Some((_, property))) => parts::store(scene, item, property, self.text(data))?,
                (None, None) => _ = scene.edit(item)?.text(self.text(data))?,
            }
        }
        Ok(())
    }

    /// For each piece of data, the item that it had: by its key, or without one by its value and then by its place.
    fn matches(&self, scene: &Scene, old: &[ElementId]) -> Vec<Option<ElementId>> {
        let (new, null) = (self.data(), Variant::Null);
        let had = |item: &ElementId| scene.get(*item).and_then(Context::at).unwrap_or(&null);
        let is_same = |(item, data): &(&ElementId, &Variant)| had(item).at(&self.key) == data.at(&self.key);
        let head = old.iter().zip(new).take_while(is_same).count();
        let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(is_same).count();
        let (old_middle, key) =
            (&old[head..old.len() - tail], |data: &Variant| data.at(&self.key).map(Variant::to_string));
        let mut by_key = FxHashMap::<_, Vec<_>>::default();
        old_middle.iter().rev().for_each(|item| by_key.entry(key(had(item))).or_default().push(*item));
        let mut middle: Vec<_> =
            new[head..new.len() - tail].iter().map(|data| by_key.get_mut(&key(data))?.pop()).collect();
        if self.key.is_empty() {
            let left: FxHashSet<_> = by_key.into_values().flatten().collect();
            middle.iter_mut().zip(old_middle).for_each(|(found, item)| *found = found.or(left.get(item).copied()));
        }
        old[..head]
            .iter()
            .copied()
            .map(Some)
            .chain(middle)
            .chain(old[old.len() - tail..].iter().copied().map(Some))
            .collect()
    }

    /// Gives the control an item for each piece of data. One that stays keeps its element, and so its selection and focus.
    pub(crate) fn generate(&self, look: &mut Look<'_>, container: Container) -> Result {
        let (control, panel) = (look.id(), look.find("items"));
        let scene = look.scene_mut();
        let before = scene.element(panel)?.data().map(|Made(before)| before.clone()).unwrap_or_default();
        if before == *self {
            return Ok(());
        }
        scene.edit(panel)?.data(Made(self.clone()));
        let old: Vec<_> =
            scene.children(panel).filter(|&item| parts::has_standing(scene, item, Standing::GENERATED)).collect();
        let can_stay = before.template == self.template && before.display == self.display;
        let matches = self.matches(scene, if can_stay { &old } else { &[] });
        let mut unplaced: FxHashSet<_> = matches.iter().flatten().copied().collect();
        old.iter().filter(|item| !unplaced.contains(item)).try_for_each(|&item| scene.remove(item))?;
        let mut order = old.into_iter().peekable();
        for (index, (data, found)) in self.data().iter().zip(matches).enumerate() {
            while order.next_if(|item| !unplaced.contains(item)).is_some() {}
            let item = found.map_or_else(|| scene.add_to(panel, self.make(data, container)), Ok)?;
            if let Some(&next) = order.peek().filter(|&&next| next != item) {
                scene.move_behind(item, next)?;
            }
            unplaced.remove(&item);
            scene.edit(item)?.data(Origin(control, index));
            self.update(scene, item, data, container)?;
        }
        if !matches!(self.source, Variant::List(_) | Variant::Null) {
            silverpoint_scene::backend::report_mistake(scene, control, || {
                format!("ItemsSource is \"{}\", which is no list", self.source)
            });
        }
        Ok(())
    }
}
