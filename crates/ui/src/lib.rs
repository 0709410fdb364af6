//! Input, focus, controls, editor parts and the window of silverpoint.
