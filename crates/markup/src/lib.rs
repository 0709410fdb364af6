//! XAML and SVG in, XAML out, for silverpoint.
