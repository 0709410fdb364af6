//! How XAML spells properties and simple values, for reading and saving alike.

mod channel;
mod choices;
mod literal;
mod properties;
mod time;

pub(crate) use channel::{Holder, channel_at, field_name, part_named, path_of};
pub(crate) use choices::{Across, Down, EasingMode, KINDS, Weight, default_root};
pub(crate) use literal::{Advice, Auto, Literal, Maximum, Numbers, Plain, Points, is_path, spell_numbers};
pub(crate) use properties::{
    applies_to_controls, choices_of, is_standard, parse_simple, property_named, simple_property, simple_setting,
    spell_simple, spelled_name, variant_of, xaml_name,
};
pub(crate) use time::{Duration, Time};
