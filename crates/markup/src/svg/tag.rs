//! The kinds of element in an SVG file.

use crate::xml::Node;

pub(crate) const NAMESPACE: &str = "http://www.w3.org/2000/svg";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tag {
    /// `svg`, the root or one within it.
    Viewport,
    Symbol,
    /// `g` and `a`.
    Group,
    Switch,
    Use,
    Shape,
    Text,
    Image,
    ForeignObject,
    /// What lies in a `text`.
    Span,
    /// A clip path, mask, pattern or marker: art that other elements are drawn with.
    Art,
    /// Gradients, filters and the lists that hold them.
    Definition,
    /// What no viewer draws, and style sheets.
    Descriptive,
    Unsupported,
    /// Of another namespace, or within what is not drawn.
    Foreign,
}

pub(super) fn is_svg(node: Node<'_>) -> bool {
    let namespace = node.namespace().0;
    namespace == NAMESPACE || (namespace.is_empty() && node.name() == node.written())
}

impl Tag {
    pub(super) fn of(node: Node<'_>, parent: Option<Self>) -> Self {
        if parent.is_some_and(|parent| !parent.is_read() || parent == Self::ForeignObject) || !is_svg(node) {
            return Self::Foreign;
        }
        let is_in_text = matches!(parent, Some(Self::Text | Self::Span));
        match node.name() {
            "path" | "rect" | "circle" | "ellipse" | "line" | "polyline" | "polygon" => Self::Shape,
            "a" if is_in_text => Self::Span,
            "g" | "a" => Self::Group,
            "svg" => Self::Viewport,
            "symbol" => Self::Symbol,
            "switch" => Self::Switch,
            "use" => Self::Use,
            "text" => Self::Text,
            "image" => Self::Image,
            "foreignObject" => Self::ForeignObject,
            "tspan" | "textPath" | "tref" => Self::Span,
            "clipPath" | "mask" | "pattern" | "marker" => Self::Art,
            "defs" | "linearGradient" | "radialGradient" | "stop" | "filter" => Self::Definition,
            name if name.starts_with("fe") && name.bytes().all(|byte| byte.is_ascii_alphabetic()) => Self::Definition,
            "title" | "desc" | "metadata" | "view" | "style" => Self::Descriptive,
            _ => Self::Unsupported,
        }
    }

    /// Whether it bears on the picture.
    pub(super) fn is_read(self) -> bool {
        !matches!(self, Self::Descriptive | Self::Unsupported | Self::Foreign)
    }

    /// Whether it draws its children.
    pub(super) fn is_container(self) -> bool {
        matches!(self, Self::Viewport | Self::Symbol | Self::Group | Self::Switch)
    }

    /// Whether a container draws it.
    pub(super) fn is_drawn(self) -> bool {
        self.is_leaf() || matches!(self, Self::Viewport | Self::Group | Self::Switch | Self::Use | Self::ForeignObject)
    }

    pub(super) fn is_leaf(self) -> bool {
        matches!(self, Self::Shape | Self::Text | Self::Image)
    }
}
