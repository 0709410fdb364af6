//! An element that is not in a scene yet.

use std::any::Any;
use std::sync::Arc;

use glam::DVec2;
use silverpoint_geometry::{Geometry, LineCap};

use super::settings::Transient;
use super::{Attribute, Inline, Panel, Property, Setting, Settings, SharedPanel, Standing, attribute_key};
use crate::text::Text;
use crate::value::{Binding, Bitmap, Color, Kind, MAX_DEPTH, Orientation, SceneError, Variant};

/// An element and its children, built in code or loaded from a file, ready to be [added](crate::Scene::add).
///
/// Any property can be set on any kind of element; one that means nothing there is kept and has no effect, and a debug
/// build says so once through the `log` crate.
///
/// ```
/// # use silverpoint_scene::{Color, Element, Scene};
/// let ship = Element::canvas()
///     .position((40.0, 80.0))
///     .child(Element::polygon([(0.0, 0.0), (30.0, 10.0), (0.0, 20.0)]).fill(Color::SILVER).name("hull"))
///     .child(Element::ellipse(18.0, 8.0).position((-20.0, 6.0)).fill(Color::GRAY).hit_testable(false));
/// let mut scene = Scene::new();
/// let ship = scene.add(ship)?;
/// assert_eq!(scene.children(ship).next(), scene.find("hull"));
/// # Ok::<(), silverpoint_scene::SceneError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "an element does nothing until it is added to a scene"]
pub struct Element {
    pub(crate) settings: Settings,
    pub(crate) children: Vec<Element>,
    /// The levels in this subtree, counting the element.
    pub(crate) levels: usize,
    /// The first mistake made in building this subtree.
    pub(crate) error: Option<Box<SceneError>>,
}

impl Element {
    /// An element of that kind with nothing set, except that text is black.
    #[inline]
    pub fn new(kind: Kind) -> Self {
        let mut settings = Settings::new(kind);
        if kind == Kind::TextBlock {
            settings.fill = Color::BLACK.into();
        }
        Self { settings, children: Vec::new(), levels: 1, error: None }
    }

    /// A group whose children lie at their own positions, unclipped.
    pub fn canvas() -> Self {
        Self::new(Kind::Canvas)
    }

    /// A rectangle from the origin. Its stroke stays inside that size.
    pub fn rectangle(width: f64, height: f64) -> Self {
        Self::new(Kind::Rectangle).size((width, height))
    }

    /// An ellipse in a box from the origin. Its stroke stays inside that box.
    pub fn ellipse(width: f64, height: f64) -> Self {
        Self::new(Kind::Ellipse).size((width, height))
    }

    /// A straight line, which needs a [`stroke`](Self::stroke) to be seen.
    pub fn line(start: impl Into<DVec2>, end: impl Into<DVec2>) -> Self {
        Self::new(Kind::Line).geometry(Geometry::line(start.into(), end.into()))
    }

    /// An open figure through `points`.
    pub fn polyline(points: impl IntoIterator<Item = impl Into<DVec2>>) -> Self {
        Self::new(Kind::Polyline).geometry(Geometry::polyline(points.into_iter().map(Into::into)))
    }

    /// A closed figure through `points`.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<DVec2>>) -> Self {
        Self::new(Kind::Polygon).geometry(Geometry::polygon(points.into_iter().map(Into::into)))
    }

    /// Shows `geometry`. Elements that are given clones of one geometry share its outlines and meshes.
    #[inline]
    pub fn path(geometry: Geometry) -> Self {
        Self::new(Kind::Path).geometry(geometry)
    }

    /// Text, black until it is given a [`fill`](Self::fill).
    pub fn text_block(text: impl Into<Text>) -> Self {
        Self::new(Kind::TextBlock).text(text)
    }

    /// A picture, one unit for each pixel until it is given a size.
    pub fn image(bitmap: Bitmap) -> Self {
        Self::new(Kind::Image).bitmap(bitmap)
    }

    /// A panel of [`rows`](Self::rows) and [`columns`](Self::columns).
    pub fn grid() -> Self {
        Self::new(Kind::Grid)
    }

    /// A panel whose children follow each other, downwards by default.
    pub fn stack_panel() -> Self {
        Self::new(Kind::StackPanel)
    }

    /// A panel whose children each lie against the side that they [`dock`](Self::dock) to. The last fills the rest.
    pub fn dock_panel() -> Self {
        Self::new(Kind::DockPanel)
    }

    /// A panel whose children follow each other across, in as many lines as they need.
    pub fn wrap_panel() -> Self {
        Self::new(Kind::WrapPanel).orientation(Orientation::Horizontal)
    }

    /// A panel of equal cells, which its children fill row by row.
    pub fn uniform_grid() -> Self {
        Self::new(Kind::UniformGrid)
    }

    /// A background ([`fill`](Self::fill)) and a frame ([`stroke`](Self::stroke)) around its child.
    pub fn border() -> Self {
        Self::new(Kind::Border)
    }

    /// Scales its child to fit.
    pub fn viewbox() -> Self {
        Self::new(Kind::Viewbox)
    }

    /// Shows the part of its child that [`scroll_offset`](Self::scroll_offset) chooses.
    pub fn scroll_viewer() -> Self {
        Self::new(Kind::ScrollViewer)
    }

    /// A panel that `layout` lays out.
    pub fn panel(layout: impl Panel) -> Self {
        Self::new(Kind::Panel).with(Setting::Panel(Some(SharedPanel(Arc::new(layout)))))
    }

    /// Sets [`width`](Self::width) and [`height`](Self::height).
    pub fn size(self, size: impl Into<DVec2>) -> Self {
        let size = size.into();
        self.width(size.x).height(size.y)
    }

    /// Sets the caps of both ends and of the dashes.
    pub fn caps(self, cap: LineCap) -> Self {
        self.start_cap(cap).end_cap(cap).dash_cap(cap)
    }

    /// Keeps a value of the application's with the element, one of each type. It is copied with the element, and not saved.
    #[doc(alias = "Tag")]
    pub fn data<T: Any + Clone + Send + Sync>(mut self, value: T) -> Self {
        self.settings.set_data(value);
        self
    }

    /// Keeps a text of the application's under `key`. Unlike [`data`](Self::data) it is saved, and undo restores it.
    pub fn attribute(self, key: &str, value: impl AsRef<str>) -> Self {
        let attributes = self.settings.attributes_with(key, Some(Attribute::plain(value.as_ref())));
        self.with(attributes)
    }

    /// Sets a property that a control has besides those of every element, such as `Header` or `IsThreeState`.
    pub fn property(self, name: &str, value: impl Into<Variant>) -> Self {
        let attributes = self.settings.attributes_with(attribute_key(name), Some(Attribute::typed(value.into())));
        self.with(attributes)
    }

    /// Makes any property, by its name in XAML, follow a binding once the element is in a `Ui`. The binding is saved.
    #[doc(alias = "SetBinding")]
    pub fn bind(self, property: &str, binding: impl Into<Binding>) -> Self {
        let bindings = self.settings.bindings_with(property, Some(binding.into()));
        self.with(bindings)
    }

    /// Leaves the element and its subtree out of saving and undo, as for selection handles and popups.
    pub fn transient(self) -> Self {
        self.data(Transient)
    }

    /// Adds a child, in front of the earlier ones.
    pub fn child(mut self, child: impl Into<Element>) -> Self {
        let mut child = child.into();
        if !self.kind().is_container() && !child.standing().any(Standing::ASIDE) {
            let kind = self.kind();
            return self.failed(SceneError::NotAContainer(kind));
        }
        if child.levels >= MAX_DEPTH {
            return self.failed(SceneError::TooDeep);
        }
        self.error = self.error.or(child.error.take());
        self.levels = self.levels.max(child.levels + 1);
        self.children.push(child);
        self
    }

    /// Adds each of `children` in turn.
    pub fn children(self, children: impl IntoIterator<Item = impl Into<Element>>) -> Self {
        children.into_iter().fold(self, Self::child)
    }

    /// What it is.
    pub fn kind(&self) -> Kind {
        self.settings.kind
    }

    /// As [`with`](Self::with), without making a [`Setting`] of a valid value.
    #[inline(always)]
    pub(crate) fn with_inline<T: Inline>(
        mut self,
        value: T,
        setting: fn(T) -> Setting,
        field: fn(&mut Settings) -> &mut T,
    ) -> Self {
        match value.is_valid() && self.settings.layer().is_none() {
            true => *field(&mut self.settings) = value,
            false => self = self.with(setting(value)),
        }
        self
    }

    /// Sets a property that is chosen at run time.
    #[doc(hidden)]
    #[inline(always)]
    pub fn with(mut self, setting: Setting) -> Self {
        if let Err(error) = setting.validate() {
            return self.failed(error);
        }
        let property = setting.property();
        self.settings.set_owned(property, true);
        self.settings.replace(setting);
        if property == Property::Style { self.restyled() } else { self }
    }

    /// Gives it the means to tell a default that is set from one that is not, and the values of its style.
    #[doc(hidden)]
    #[cold]
    pub fn restyled(mut self) -> Self {
        self.settings.restyled().into_iter().for_each(|setting| drop(self.settings.replace(setting)));
        self
    }

    /// Makes a part of it, whose values are its template's.
    #[doc(hidden)]
    pub fn into_part(mut self) -> Self {
        self.settings.hand_to_template();
        self.restyled().standing_as(Standing::PART)
    }

    /// What it is to the controls.
    #[doc(hidden)]
    pub fn standing(&self) -> Standing {
        self.settings.standing_flags()
    }

    /// Adds to that.
    #[doc(hidden)]
    pub fn standing_as(self, flags: Standing) -> Self {
        let standing = self.standing() | flags;
        self.with(Setting::Standing(Some(standing)))
    }

    /// An attribute, be it its own or its style's.
    #[doc(hidden)]
    pub fn named_value(&self, key: &str) -> Option<&Attribute> {
        self.settings.named_value(key)
    }

    /// What it sets itself.
    #[doc(hidden)]
    pub fn own_settings(&self) -> Vec<Setting> {
        self.settings.own()
    }

    /// It with its children and its data, and no property set.
    #[doc(hidden)]
    pub fn emptied(mut self) -> Self {
        let fresh = Self::new(self.kind()).settings;
        Property::ALL.iter().for_each(|&property| drop(self.settings.replace(fresh.get(property))));
        self
    }

    /// It without its children, and those.
    #[doc(hidden)]
    pub fn split(mut self) -> (Self, Vec<Self>) {
        let children = std::mem::take(&mut self.children);
        (Self { levels: 1, ..self }, children)
    }

    /// Reads a property that is chosen at run time.
    #[doc(hidden)]
    pub fn setting(&self, property: Property) -> Setting {
        self.settings.get(property)
    }

    /// The children, in document order.
    #[doc(hidden)]
    pub fn child_list(&self) -> &[Element] {
        &self.children
    }

    #[cold]
    fn failed(mut self, error: SceneError) -> Self {
        self.error.get_or_insert_with(|| Box::new(error));
        self
    }
}
