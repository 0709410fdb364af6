//! Paths, strokes and exact tests on outlines for silverpoint.
