//! A retained-mode scene-graph UI toolkit with exact hit testing.
