//! Things that move: sweeps, slides and characters.

mod cast;
mod character;
mod escape;
mod floor;
mod mover;
mod riding;
mod slide;
mod slider;
mod sweep;
mod turning;

pub use self::cast::Cast;
pub use self::character::Character;
pub use self::slide::{Motion, Slide};
pub use self::sweep::Touches;
pub use self::turning::Sweep;
