//! The methods that the editor and the reader get from the table of properties.

use super::{Edit, ElementRef};
use crate::element::rows::*;
use crate::element::{Property, Setting, property_table};

macro_rules! accessors {
    (
        inline { $($(#[$im:meta])* $I:ident $i:ident($ia:ty): $it:ty => $($id:ident)|+;)* }
        inline_optional { $($(#[$jm:meta])* $J:ident $j:ident: $jt:ty => $($jd:ident)|+;)* }
        plain { $($(#[$pm:meta])* $P:ident $p:ident($pa:ty): $pt:ty = $pv:expr => $($pd:ident)|+;)* }
        optional { $($(#[$om:meta])* $O:ident $o:ident($oa:ty): $ot:ty as $or:ty = $oc:expr => $($od:ident)|+;)* }
        internal { $($(#[$xm:meta])* $X:ident $x:ident: $xt:ty as $xr:ty => $($xd:ident)|+;)* }
    ) => {
        /// Properties. Each refuses a value that is not finite or is out of range, and leaves the old one.
        #[allow(clippy::useless_conversion, reason = "only some rows convert")]
        impl Edit<'_> {
            $($(#[$im])* #[inline] pub fn $i(self, value: $ia) -> Result<Self, SceneError> {
                self.with_inline(value.into(), Property::$I, Setting::$I, |all| &mut all.$i)
            })*
            $($(#[$jm])* pub fn $j(self, value: impl Into<Option<$jt>>) -> Result<Self, SceneError> { self.with(Setting::$J(value.into())) })*
            $($(#[$pm])* pub fn $p(self, value: $pa) -> Result<Self, SceneError> { self.with(Setting::$P(value.into())) })*
            $($(#[$om])* pub fn $o(self, value: $oa) -> Result<Self, SceneError> { self.with(Setting::$O($oc(value))) })*
        }

        /// Properties, with their animated values.
        impl<'a> ElementRef<'a> {
            $($(#[$im])* #[inline] pub fn $i(self) -> $it { self.node.settings.$i })*
            $($(#[$jm])* #[inline] pub fn $j(self) -> Option<&'a $jt> { self.node.settings.$j.as_ref() })*
            $($(#[$pm])* #[inline] pub fn $p(self) -> $pt { self.node.settings.$p() })*
            $($(#[$om])* #[inline] pub fn $o(self) -> Option<&'a $or> { self.node.settings.$o() })*
        }
    };
}

property_table!(accessors);
