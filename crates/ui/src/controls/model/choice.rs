//! Fields that are one of a few words.

use silverpoint_scene::Align;

/// An enum that converts to and from a `Variant` by the names of its cases. The first is the default.
macro_rules! choice {
    ($(#[$meta:meta])* $name:ident: $first:ident $(, $word:ident)*) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub(crate) enum $name {
            #[default]
            $first,
            $($word),*
        }

        impl From<$name> for silverpoint_scene::Variant {
            fn from(word: $name) -> Self {
                format!("{word:?}").into()
            }
        }

        impl silverpoint_scene::FromVariant for $name {
            const EXPECTED: &'static str = concat!("one of ", stringify!($first) $(, ", ", stringify!($word))*);

            fn from_variant(variant: &silverpoint_scene::Variant) -> Option<Self> {
                let (written, words) = (variant.to_string(), [(stringify!($first), Self::$first), $((stringify!($word), Self::$word)),*]);
                words.into_iter().find(|(word, _)| word.eq_ignore_ascii_case(written.trim())).map(|(_, word)| word)
            }
        }
    };
}
pub(crate) use choice;

choice! {
    /// Where content lies in a control, on either axis.
    Place: Center, Left, Right, Top, Bottom, Stretch
}

impl Place {
    pub(crate) fn align(self) -> Align {
        match self {
            Self::Center => Align::Center,
            Self::Left | Self::Top => Align::Start,
            Self::Right | Self::Bottom => Align::End,
            Self::Stretch => Align::Stretch,
        }
    }
}
