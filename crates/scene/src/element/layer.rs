//! The values beneath an element's own.
//!
//! An element's [`Settings`] hold what readers see, so reading costs the same with a style as without. One that has a
//! style also has a [`Layer`], which tells which of those values are its own, and holds what the others come from.

use std::sync::Arc;

use super::{Attribute, Dirty, Property, Setting, Settings, State, Style};
use crate::value::{Color, Kind};

/// Where a value that is not an element's own comes from. Each lies over those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    /// How a control shows its state in the theme. The element's style lies between this and the next.
    Look,
    /// Its style's triggers and bindings.
    Trigger,
    /// What the template that it is a part of says of it.
    Template,
    /// What the styles and triggers of the control that it is a part of say of it.
    Control,
}

/// What an element keeps once it has a style.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layer {
    /// The properties that the element sets itself, even to their defaults.
    own: u128,
    /// Those that have had a value from beneath, and need their default back when that goes.
    supplied: u128,
    tiers: [Style; 4],
    /// One bit for each [`State`] that input has put it in.
    pub(crate) states: u16,
}

impl Layer {
    pub(crate) fn tier(&self, tier: Tier) -> &Style {
        &self.tiers[tier as usize]
    }

    pub(crate) fn is_in(&self, state: State) -> bool {
        self.states & 1 << state as u16 != 0
    }
}

impl Property {
    /// Whether a style can set it. The others say what an element is, and not how it looks.
    pub fn is_styleable(self) -> bool {
        use Property::*;
        !self.invalidates().any(Dirty::NAMES)
            && !matches!(self, Style | Layer | Attributes | Bindings | Triggers | Standing | Dresser | Panel)
    }
}

impl Settings {
    /// The styles beneath the element's own values, topmost first.
    fn styles(&self) -> impl Iterator<Item = &Style> {
        let tiers = self.layer().into_iter().flat_map(|layer| {
            let [look, trigger, template, control] = &layer.tiers;
            [Some(control), Some(template), Some(trigger), self.style(), Some(look)]
        });
        tiers.flatten()
    }

    /// What the property is while the element does not set it.
    pub(crate) fn beneath(&self, property: Property) -> Setting {
        let styled = self.styles().find_map(|style| style.setting(property)).cloned();
        styled.unwrap_or_else(|| self.unset(property))
    }

    fn unset(&self, property: Property) -> Setting {
        match (self.kind, property) {
            (Kind::TextBlock, Property::Fill) => Setting::Fill(Some(Color::BLACK.into())),
            _ => property.default_setting(),
        }
    }

    pub(super) fn styled_attribute(&self, key: &str) -> Option<&Attribute> {
        self.styles().find_map(|style| style.rules()?.attributes.get(key))
    }

    /// Whether the value is the element's own, and not a style's or the default.
    pub(crate) fn is_own(&self, property: Property) -> bool {
        match self.layer().filter(|_| property.is_styleable()) {
            Some(layer) => layer.own & property.bit() != 0,
            None => self.get(property) != self.unset(property),
        }
    }

    /// What the element sets itself, in the order of [`Property`]. Without a style that is all but the defaults.
    pub(crate) fn own(&self) -> Vec<Setting> {
        if self.layer().is_none() {
            return self.all().collect();
        }
        let own = Property::ALL.iter().filter(|&&property| property != Property::Layer && self.is_own(property));
        own.map(|&property| self.get(property)).collect()
    }

    /// Changes the layer, which starts with all that is set as the element's own.
    pub(crate) fn edit_layer(&mut self, edit: impl FnOnce(&mut Layer)) {
        let mut layer = self.layer().cloned().unwrap_or_else(|| {
            let own = Property::INLINE.iter().filter(|&&property| self.is_own(property));
            Layer { own: own.fold(self.sparse_mask(), |mask, property| mask | property.bit()), ..Layer::default() }
        });
        edit(&mut layer);
        self.replace(Setting::Layer(Some(Arc::new(layer))));
    }

    pub(crate) fn set_tier(&mut self, tier: Tier, style: Style) {
        self.edit_layer(|layer| layer.tiers[tier as usize] = style);
    }

    /// Notes whether the element sets the property itself, and tells whether that is news. It is none without a layer.
    #[inline]
    pub(crate) fn set_owned(&mut self, property: Property, is_own: bool) -> bool {
        let is_news = self.layer().is_some() && property.is_styleable() && self.is_own(property) != is_own;
        if is_news {
            self.edit_layer(|layer| {
                layer.own ^= property.bit();
                layer.supplied |= property.bit();
            });
        }
        is_news
    }

    /// The values to store now that what lies beneath the element's own has changed.
    pub(crate) fn restyled(&mut self) -> Vec<Setting> {
        if self.layer().is_none() {
            self.edit_layer(|_| {});
        }
        let settings = self.styles().flat_map(Style::settings).map(Setting::property);
        let supplied = settings.filter(|property| property.is_styleable()).fold(0, |mask, one| mask | one.bit());
        let (own, before) = self.layer().map_or((0, 0), |layer| (layer.own, layer.supplied));
        if supplied != before {
            self.edit_layer(|layer| layer.supplied = supplied);
        }
        let due = Property::ALL.iter().filter(|property| (supplied | before) & !own & property.bit() != 0);
        due.map(|&property| self.beneath(property)).collect()
    }

    /// Makes all that the element sets the values of its template, so that triggers can lie over them.
    pub(crate) fn hand_to_template(&mut self) {
        let handed = self.own().into_iter().filter(|setting| setting.property().is_styleable());
        let template = self.layer().map(|layer| layer.tier(Tier::Template).clone()).unwrap_or_default();
        self.set_tier(Tier::Template, handed.fold(template, Style::with));
        self.edit_layer(|layer| layer.own = 0);
    }
}
