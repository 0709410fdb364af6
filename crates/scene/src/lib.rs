//! The retained tree of silverpoint: elements, brushes, text, layout and animation.
