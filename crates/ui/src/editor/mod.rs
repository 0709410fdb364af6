//! What every canvas editor needs, as parts that work separately.
//!
//! Each part is a plain value in the application's state. It is fed every event from one
//! [`observe`](crate::Ui::observe) handler, passes over those that are handled or are none of its business, and marks
//! those that it uses. A `gesture` is what they share of a drag, and an `adorner` is where they draw.

mod adorner;
mod band;
mod camera;
mod changes;
mod drag;
mod frame;
mod gesture;
mod grips;
mod handles;
mod highlight;
mod pose;
mod reshape;
mod selection;
mod snapping;

pub use band::Band;
pub use camera::Camera;
pub use changes::Changes;
pub use drag::Drag;
pub use handles::Handles;
pub use selection::Selection;
pub use snapping::Snapping;
