//! Measure and arrange: the steps that all elements share, and the simple panels.

use glam::DVec2;
use silverpoint_geometry::Rect;

use super::place::cut_both;
use super::trim::shape_trimmed;
use super::{Layout, picture, place, shape};
use crate::element::{Arranger, Dirty, Marks, PanelChildren, Settings, Standing};
use crate::text::{Fonts, TextLayout, TextTrimming};
use crate::tree::Tree;
use crate::value::{Align, ElementId, Kind, Orientation, ScrollAxes, Stretch, StretchDirection, Thickness, Visibility};

/// Sums of lengths differ by rounding, which must not cut an element that fits.
pub(super) const FIT_TOLERANCE: f64 = 1e-7;

pub(super) struct Pass<'a> {
    pub(super) tree: &'a Tree,
    pub(super) fonts: &'a Fonts,
    pub(super) layout: &'a mut Layout,
}

/// Sizes that overflowed count as nothing, so that no infinity reaches a transform.
fn finite(size: DVec2) -> DVec2 {
    DVec2::select(size.is_finite_mask(), size, DVec2::ZERO)
}

impl<'a> Pass<'a> {
    pub(super) fn settings(&self, id: ElementId) -> &'a Settings {
        &self.tree.nodes[id].settings
    }

    pub(super) fn desired(&self, id: ElementId) -> DVec2 {
        self.layout.placed(id).map_or(DVec2::ZERO, |placed| placed.desired)
    }

    fn margin(&self, id: ElementId) -> Thickness {
        if id == self.tree.root { Thickness::ZERO } else { self.settings(id).margin() }
    }

    /// The size that the element desires, margin included.
    pub(super) fn measure(&mut self, id: ElementId, available: DVec2) -> DVec2 {
        let placed = self.layout.entry(id);
        if placed.is_measured && placed.available == available {
            return placed.desired;
        }
        self.layout.work += 1;
        let (settings, margin) = (self.settings(id), self.margin(id).total());
        let (mut content, mut desired) = (DVec2::ZERO, DVec2::ZERO);
        if settings.visibility() != Visibility::Collapsed {
            let room = place::room_before_turn(settings, (available - margin).max(DVec2::ZERO));
            content = finite(self.measure_content(id, settings.limit(room)));
            desired = finite(place::size_after_turn(settings, settings.limit(content)) + margin)
                .min(available)
                .max(DVec2::ZERO);
        }
        let placed = self.layout.entry(id);
        (placed.is_measured, placed.is_arranged) = (true, false);
        (placed.available, placed.desired) = (available, desired);
        if std::mem::replace(&mut placed.content, content) != content && settings.kind == Kind::TextBlock {
            self.layout.log(id, Dirty::BOX);
        }
        desired
    }

    fn measure_content(&mut self, id: ElementId, offered: DVec2) -> DVec2 {
        let settings = self.settings(id);
        match settings.kind {
            Kind::Canvas | Kind::Rectangle | Kind::Ellipse => DVec2::ZERO,
            Kind::Line | Kind::Polyline | Kind::Polygon | Kind::Path => shape::content_size(settings, offered),
            Kind::Image => picture::content_size(settings, offered),
            Kind::TextBlock => self.measure_text(id, offered),
            Kind::Grid => self.measure_grid(id, offered),
            Kind::StackPanel => self.measure_stack(id, offered),
            Kind::DockPanel => self.measure_dock(id, offered),
            Kind::WrapPanel => self.measure_wrap(id, offered),
            Kind::UniformGrid => self.measure_uniform(id, offered),
            Kind::Border | Kind::UserControl => {
                let frame = frame(settings).1;
                self.measure_children(id, (offered - frame).max(DVec2::ZERO)) + frame
            }
            Kind::Viewbox => {
                let child = self.measure_children(id, DVec2::INFINITY);
                child * viewbox_scale(settings, child, offered)
            }
            Kind::ScrollViewer => {
                let frame = frame(settings).1;
                let room = DVec2::select(scrolls(settings), DVec2::INFINITY, (offered - frame).max(DVec2::ZERO));
                (self.measure_children(id, room) + frame).min(offered)
            }
            Kind::Panel => match settings.panel() {
                Some(panel) => panel.0.measure(&mut self.panel_children(id), offered).max(DVec2::ZERO),
                None => self.measure_children(id, offered),
            },
        }
    }

    /// Offers each child the same room, and returns the largest desired size.
    fn measure_children(&mut self, id: ElementId, room: DVec2) -> DVec2 {
        self.tree.children(id).fold(DVec2::ZERO, |largest, child| largest.max(self.measure(child, room)))
    }

    fn largest_child(&self, id: ElementId) -> DVec2 {
        self.tree.children(id).fold(DVec2::ZERO, |largest, child| largest.max(self.desired(child)))
    }

    fn measure_text(&mut self, id: ElementId, offered: DVec2) -> DVec2 {
        let (settings, fonts) = (self.settings(id), self.fonts);
        let padding = settings.padding().total();
        if settings.text_trimming() != TextTrimming::None {
            self.trim_text(id, (offered - padding).max(DVec2::ZERO));
        }
        let text = self.layout.entry(id).text.get_or_insert_with(|| TextLayout::new(settings.paragraphs()));
        let has_changed = text.wrap_at(settings.paragraphs(), fonts, (offered.x - padding.x).max(0.0));
        let size = text.size() + padding;
        if has_changed {
            self.layout.log(id, Dirty::SHAPE);
        }
        size
    }

    #[inline(never)]
    fn trim_text(&mut self, id: ElementId, room: DVec2) {
        let (settings, fonts, placed) = (self.settings(id), self.fonts, self.layout.entry(id));
        let is_whole = !placed.is_trimmed && settings.text_wrapping() == crate::text::TextWrapping::NoWrap;
        if !(is_whole && placed.text.as_ref().is_some_and(|text| text.size().x <= room.x)) {
            let (text, is_trimmed) = shape_trimmed(settings.paragraphs(), settings.text_trimming(), room, fonts);
            (placed.text, placed.is_trimmed) = (Some(text), is_trimmed);
            self.layout.log(id, Dirty::SHAPE);
        }
    }

    fn measure_stack(&mut self, id: ElementId, mut offered: DVec2) -> DVec2 {
        let settings = self.settings(id);
        let along = stack_axis(settings);
        offered[along] = f64::INFINITY;
        let mut size = self.measure_children(id, offered);
        let shown = self.tree.children(id).filter(|&child| self.settings(child).visibility() != Visibility::Collapsed);
        let length: f64 = shown.map(|child| self.desired(child)[along] + settings.spacing()).sum();
        size[along] = (length - settings.spacing()).max(0.0);
        size
    }

    pub(super) fn arrange(&mut self, id: ElementId, slot: Rect) {
        self.arrange_scaled(id, slot.min, slot.size(), DVec2::ONE);
    }

    /// The corner and the size are apart, since a size taken from two corners changes by rounding when they move.
    pub(super) fn arrange_scaled(&mut self, id: ElementId, corner: DVec2, size: DVec2, scale: DVec2) {
        let size = finite(size).max(DVec2::ZERO);
        if !self.layout.entry(id).is_measured {
            self.measure(id, size);
        }
        let placed = self.layout.entry(id);
        if !placed.is_arranged || placed.slot_size != size {
            (placed.is_arranged, placed.slot_size) = (true, size);
            self.fit_into_slot(id, size);
        }
        let is_in_canvas = self.tree.parent_kind(id) == Some(Kind::Canvas);
        let placed = self.layout.entry(id);
        let place = (finite(corner + placed.offset_in_slot), scale, is_in_canvas);
        if (placed.offset, placed.scale, placed.is_in_canvas) != place {
            let is_rescaled = placed.scale != scale;
            (placed.offset, placed.scale, placed.is_in_canvas) = place;
            if is_rescaled && self.tree.nodes[id].is(Marks::HOST_PENS) {
                self.layout.pen_spaces.stale.insert(id);
            }
            self.layout.log(id, Dirty::PLACE);
        }
    }

    /// Places what is in an element afresh, in the slot that it has.
    pub(super) fn arrange_again(&mut self, id: ElementId) {
        let placed = self.layout.entry(id);
        if let Some(slot_size) = (placed.is_measured && placed.is_arranged).then_some(placed.slot_size) {
            self.fit_into_slot(id, slot_size);
        }
    }

    fn panel_children(&mut self, id: ElementId) -> PanelChildren<'_> {
        let children = self.tree.children(id).filter(|&child| !self.tree.nodes[child].is(Marks::ASIDE));
        let children = children.map(|child| (child, self.settings(child))).collect();
        PanelChildren::new(self, id, children)
    }

    /// Arranges each panel again that has asked what of it is in view, if that is no longer what it was told.
    pub(super) fn follow_viewports(&mut self, host_size: Option<DVec2>) {
        let mut panels: Vec<_> = self.layout.viewports.keys().map(|&id| (self.tree.ancestry(id).count(), id)).collect();
        panels.sort_unstable();
        for (_, id) in panels {
            let (mut to_viewer, mut view) = (glam::DAffine2::IDENTITY, host_size);
            for above in self.tree.ancestry(id) {
                let placed = self.layout.placed(above).filter(|_| self.tree.nodes[above].is(Marks::LAID_OUT));
                if self.settings(above).kind == Kind::ScrollViewer {
                    view = placed.map(|placed| placed.size);
                    break;
                }
                to_viewer = place::local_to_parent(self.settings(above), placed) * to_viewer;
            }
            let viewport =
                view.zip(crate::value::invert(to_viewer)).map(|(size, back)| Rect::from_size(size).transformed(back));
            if self.layout.viewports.insert(id, viewport) != Some(viewport) {
                self.arrange_again(id);
            }
        }
    }

    fn fit_into_slot(&mut self, id: ElementId, slot_size: DVec2) {
        self.layout.work += 1;
        let (settings, margin, is_root) = (self.settings(id), self.margin(id), id == self.tree.root);
        let room = (slot_size - margin.total()).max(DVec2::ZERO);
        let aligns = if is_root {
            [Align::Stretch; 2]
        } else {
            [settings.horizontal_alignment(), settings.vertical_alignment()]
        };
        let filled = DVec2::select(aligns.map(|align| align == Align::Stretch).into(), room, DVec2::ZERO);
        let filled = finite(place::room_before_turn(settings, filled));
        let fit_space = self.layout.entry(id).content.max(settings.limit(filled));
        let size = match settings.visibility() {
            Visibility::Collapsed => fit_space,
            _ => finite(self.arrange_content(id, fit_space)),
        };

        let limited = size.min(settings.limit(size));
        let spare = room - place::size_after_turn(settings, limited);
        let offset = DVec2::new(aligned(aligns[0], spare.x), aligned(aligns[1], spare.y));
        let cuts = [
            (size.cmpgt(limited + FIT_TOLERANCE).any(), Rect::from_size(limited)),
            (
                size.cmpgt(room + FIT_TOLERANCE).any() && settings.layout_transform().is_none(),
                Rect::from_corners(DVec2::ZERO - offset, room - offset),
            ),
        ];
        let cut = cuts.into_iter().filter(|&(applies, _)| applies && !is_root && settings.kind != Kind::Canvas);
        let cut = cut.map(|(_, rect)| rect).reduce(cut_both);

        let placed = self.layout.entry(id);
        placed.offset_in_slot = if is_root { DVec2::ZERO } else { margin.top_left() + offset };
        if (placed.size, placed.fit_space, placed.cut) != (size, fit_space, cut) {
            (placed.size, placed.fit_space, placed.cut) = (size, fit_space, cut);
            self.layout.log(id, Dirty::BOX);
        }
    }

    /// Places what is in the element, and returns its actual size.
    fn arrange_content(&mut self, id: ElementId, size: DVec2) -> DVec2 {
        let settings = self.settings(id);
        let (corner, frame) = frame(settings);
        let inner = (size - frame).max(DVec2::ZERO);
        match settings.kind {
            Kind::Canvas | Kind::Rectangle | Kind::Ellipse | Kind::Image => {}
            Kind::Line | Kind::Polyline | Kind::Polygon | Kind::Path => {
                if settings.effective_stretch() != Stretch::None {
                    return shape::content_size(settings, size);
                }
            }
            Kind::TextBlock => {
                if self
                    .layout
                    .entry(id)
                    .text
                    .as_mut()
                    .is_some_and(|text| text.align_in(settings.paragraphs(), self.fonts, inner.x))
                {
                    self.layout.log(id, Dirty::SHAPE);
                }
            }
            Kind::Grid => self.arrange_grid(id, size),
            Kind::StackPanel => self.arrange_stack(id, size),
            Kind::DockPanel => self.arrange_dock(id, size),
            Kind::WrapPanel => self.arrange_wrap(id, size),
            Kind::UniformGrid => self.arrange_uniform(id, size),
            Kind::Border | Kind::UserControl => self.arrange_children(id, corner, inner, DVec2::ONE),
            Kind::Viewbox => {
                let child = self.largest_child(id);
                let scale = viewbox_scale(settings, child, size);
                self.arrange_children(id, DVec2::ZERO, child, scale);
                return child * scale;
            }
            Kind::ScrollViewer => {
                let extent = DVec2::select(scrolls(settings), self.largest_child(id).max(inner), inner);
                if std::mem::replace(&mut self.layout.entry(id).scroll_range, extent - inner) != extent - inner {
                    self.layout.log(id, Dirty::STATE);
                }
                let scrolled = settings.scroll_offset().min(extent - inner).max(DVec2::ZERO);
                self.arrange_children(id, corner - scrolled, extent, DVec2::ONE);
            }
            Kind::Panel => match settings.panel() {
                Some(panel) => panel.0.arrange(&mut self.panel_children(id), size),
                None => self.arrange_children(id, DVec2::ZERO, size, DVec2::ONE),
            },
        }
        size
    }

    fn arrange_children(&mut self, id: ElementId, corner: DVec2, size: DVec2, scale: DVec2) {
        self.tree.children(id).for_each(|child| self.arrange_scaled(child, corner, size, scale));
    }

    fn arrange_stack(&mut self, id: ElementId, mut size: DVec2) {
        let settings = self.settings(id);
        let (along, mut corner) = (stack_axis(settings), DVec2::ZERO);
        for child in self.tree.children(id) {
            size[along] = self.desired(child)[along];
            self.arrange_scaled(child, corner, size, DVec2::ONE);
            if self.settings(child).visibility() != Visibility::Collapsed {
                corner[along] += size[along] + settings.spacing();
            }
        }
    }
}

impl Arranger for Pass<'_> {
    fn measure(&mut self, id: ElementId, available: DVec2) -> DVec2 {
        Pass::measure(self, id, available)
    }

    fn desired(&self, id: ElementId) -> DVec2 {
        Pass::desired(self, id)
    }

    fn arrange(&mut self, id: ElementId, slot: Rect) {
        Pass::arrange(self, id, slot);
    }

    fn viewport(&mut self, panel: ElementId) -> Option<Rect> {
        *self.layout.viewports.entry(panel).or_default()
    }
}

fn aligned(align: Align, spare: f64) -> f64 {
    match align {
        Align::Start => 0.0,
        Align::Center => spare / 2.0,
        Align::End => spare,
        Align::Stretch => (spare / 2.0).max(0.0),
    }
}

/// Where the content starts inside padding and border, and how much room those take.
fn frame(settings: &Settings) -> (DVec2, DVec2) {
    if settings.standing_flags().any(Standing::FRAMELESS) {
        return (DVec2::ZERO, DVec2::ZERO);
    }
    let padding = if settings.kind == Kind::UserControl { Thickness::ZERO } else { settings.padding() };
    let border = if settings.kind == Kind::Border { settings.border_thickness() } else { Thickness::ZERO };
    (padding.top_left() + border.top_left(), padding.total() + border.total())
}

fn stack_axis(settings: &Settings) -> usize {
    usize::from(settings.orientation() == Orientation::Vertical)
}

fn scrolls(settings: &Settings) -> glam::BVec2 {
    glam::BVec2::new(settings.scroll_axes() != ScrollAxes::Vertical, settings.scroll_axes() != ScrollAxes::Horizontal)
}

fn viewbox_scale(settings: &Settings, child: DVec2, space: DVec2) -> DVec2 {
    let scale = settings.effective_stretch().scale(child, space);
    match settings.stretch_direction() {
        StretchDirection::Both => scale,
        StretchDirection::UpOnly => scale.max(DVec2::ONE),
        StretchDirection::DownOnly => scale.min(DVec2::ONE),
    }
}
