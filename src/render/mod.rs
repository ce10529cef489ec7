//! Draws levels as text, SVG and GIF.
