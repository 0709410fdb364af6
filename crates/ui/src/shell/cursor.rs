//! The pointer's shapes by their CSS names, which winit reads too.

use silverpoint_scene::Cursor;

pub(super) fn css_name(cursor: Cursor) -> &'static str {
    match cursor {
        Cursor::Hand => "pointer",
        Cursor::Text => "text",
        Cursor::Crosshair => "crosshair",
        Cursor::Move => "move",
        Cursor::Grab => "grab",
        Cursor::Grabbing => "grabbing",
        Cursor::ResizeHorizontal => "ew-resize",
        Cursor::ResizeVertical => "ns-resize",
        Cursor::ResizeFalling => "nwse-resize",
        Cursor::ResizeRising => "nesw-resize",
        Cursor::Wait => "wait",
        Cursor::NotAllowed => "not-allowed",
        Cursor::Hidden => "none",
        _ => "default",
    }
}
