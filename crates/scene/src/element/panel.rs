//! Panels that the application writes.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use glam::DVec2;
use silverpoint_geometry::Rect;

use super::Settings;
use crate::value::ElementId;

/// A way of laying out children, for [`Element::panel`](crate::Element::panel).
///
/// Margins, alignment and size limits are dealt with around it, for the panel and its children alike.
///
/// ```
/// # use silverpoint_scene::{Element, Panel, PanelChildren, Rect, Scene};
/// # use glam::DVec2;
/// /// Each child 10 units below and right of the one before.
/// struct Cascade;
///
/// impl Panel for Cascade {
///     fn measure(&self, children: &mut PanelChildren, _available: DVec2) -> DVec2 {
///         let far_corners = (0..children.len()).map(|i| children.measure(i, DVec2::INFINITY) + 10.0 * i as f64);
///         far_corners.fold(DVec2::ZERO, DVec2::max)
///     }
///
///     fn arrange(&self, children: &mut PanelChildren, _size: DVec2) {
///         for i in 0..children.len() {
///             let corner = DVec2::splat(10.0 * i as f64);
///             children.arrange(i, Rect::from_corners(corner, corner + children.desired_size(i)));
///         }
///     }
/// }
///
/// let mut scene = Scene::new();
/// let cards = scene.add(Element::panel(Cascade).children(vec![Element::rectangle(50.0, 30.0); 3]))?;
/// assert_eq!(scene.element(cards)?.actual_size(), DVec2::new(70.0, 50.0));
/// # Ok::<(), silverpoint_scene::SceneError>(())
/// ```
pub trait Panel: Send + Sync + 'static {
    /// Measures the children, and returns the size of the content. Either axis of `available` may be infinite.
    #[doc(alias = "MeasureOverride")]
    fn measure(&self, children: &mut PanelChildren<'_>, available: DVec2) -> DVec2;

    /// Gives each child a slot in a box of `size`.
    #[doc(alias = "ArrangeOverride")]
    fn arrange(&self, children: &mut PanelChildren<'_>, size: DVec2);
}

/// The children of a [`Panel`], by their index in document order. An index past the end is a child of no size.
pub struct PanelChildren<'a> {
    arranger: &'a mut dyn Arranger,
    panel: ElementId,
    children: Vec<(ElementId, &'a Settings)>,
}

/// The pass of layout that a panel takes part in.
pub(crate) trait Arranger: Send + Sync {
    /// The size that the element desires, margin included.
    fn measure(&mut self, id: ElementId, available: DVec2) -> DVec2;
    fn desired(&self, id: ElementId) -> DVec2;
    fn arrange(&mut self, id: ElementId, slot: Rect);
    fn viewport(&mut self, panel: ElementId) -> Option<Rect>;
}

impl<'a> PanelChildren<'a> {
    pub(crate) fn new(
        arranger: &'a mut dyn Arranger,
        panel: ElementId,
        children: Vec<(ElementId, &'a Settings)>,
    ) -> Self {
        Self { arranger, panel, children }
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.children.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.children.is_empty()
    }

    /// Offers a child room, which may be infinite, and returns the size that it desires with its margin.
    pub fn measure(&mut self, index: usize, available: impl Into<DVec2>) -> DVec2 {
        self.children
            .get(index)
            .map_or(DVec2::ZERO, |&(id, _)| self.arranger.measure(id, available.into().max(DVec2::ZERO)))
    }

    /// What [`measure`](Self::measure) last returned for a child.
    pub fn desired_size(&self, index: usize) -> DVec2 {
        self.children.get(index).map_or(DVec2::ZERO, |&(id, _)| self.arranger.desired(id))
    }

    /// Gives a child its slot, in the panel's coordinates.
    pub fn arrange(&mut self, index: usize, slot: Rect) {
        if let Some(&(id, _)) = self.children.get(index) {
            self.arranger.arrange(id, slot);
        }
    }

    /// The part of the panel's coordinates that the nearest scroll viewer around it shows, or without one the host.
    ///
    /// A panel that asks is arranged again whenever layout or scrolling changes the answer, so it need only measure
    /// and arrange the children there. It is `None` until the panel has been placed, and in a host without a size.
    pub fn viewport(&mut self) -> Option<Rect> {
        self.arranger.viewport(self.panel)
    }

    /// A child's [attribute](crate::Element::attribute). Changing one lays the panel out again.
    pub fn attribute(&self, index: usize, key: &str) -> Option<&'a str> {
        self.children.get(index)?.1.attribute(key)
    }

    /// A child's [data](crate::Element::data). Changing it does not lay the panel out again.
    pub fn data<T: Any>(&self, index: usize) -> Option<&'a T> {
        self.children.get(index)?.1.data()
    }
}

impl fmt::Debug for PanelChildren<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.children.iter().map(|(id, _)| id)).finish()
    }
}

/// A [`Panel`] as the value of a property.
#[derive(Clone)]
pub struct SharedPanel(pub(crate) Arc<dyn Panel>);

impl PartialEq for SharedPanel {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for SharedPanel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Panel")
    }
}
