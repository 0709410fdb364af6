//! The pointer: its route, its buttons, clicks and capture.

use glam::DVec2;
use silverpoint_scene::{Cursor, ElementId};

use super::{Ui, aim};
use crate::input::{Event, On, PointerButton, PointerKind};

/// A second press counts towards a double click within this time, as on most desktops.
const DOUBLE_CLICK_SECONDS: f64 = 0.5;
/// How far a hand that means to stay still may wander, in host units, with a mouse, a pen and a finger.
const MOUSE_SLOP: f64 = 4.0;
const PEN_SLOP: f64 = 6.0;
pub(crate) const TOUCH_SLOP: f64 = 12.0;

struct Press {
    button: PointerButton,
    position: DVec2,
    seconds: f64,
    clicks: u32,
    route: Vec<ElementId>,
    has_wandered: bool,
}

#[derive(Default)]
pub(crate) struct Pointer {
    pub(crate) position: DVec2,
    is_inside: bool,
    /// The route must be found again though the scene is unchanged.
    pub(crate) is_stale: bool,
    /// The elements that have had Enter and no Leave, innermost first.
    pub(crate) hovered: Vec<ElementId>,
    held: Vec<Press>,
    last_press: Option<Press>,
    captor: Option<ElementId>,
    is_sending: bool,
    pick_radius: f64,
    /// In the order in which they came down.
    pub(crate) fingers: Vec<(u64, DVec2)>,
    /// Fingers that count for nothing until they are lifted, as they are of the hand that holds a pen.
    pub(crate) palm: Vec<u64>,
    /// From the second finger until the last is lifted.
    pub(crate) is_pinching: bool,
    /// What the host last named, which counts while no finger is down.
    device: PointerKind,
    pub(super) pressure: Option<f64>,
}

impl Pointer {
    pub(super) fn kind(&self) -> PointerKind {
        if self.fingers.is_empty() { self.device } else { PointerKind::Touch }
    }

    pub(crate) fn slop(&self) -> f64 {
        match self.kind() {
            PointerKind::Mouse => MOUSE_SLOP,
            PointerKind::Pen => PEN_SLOP,
            PointerKind::Touch => TOUCH_SLOP,
        }
    }

    /// Whether a pen is down, so that a finger is only the hand that holds it.
    pub(super) fn is_writing(&self) -> bool {
        self.device == PointerKind::Pen && self.fingers.is_empty() && !self.held.is_empty()
    }
}

fn is_same(kept: ElementId, asked: ElementId) -> bool {
    kept == asked && kept.scene_id().admits(asked.scene_id())
}

/// Whether a release may make a click.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Lift {
    ByUser,
    Cancelled,
}

impl<S: 'static> Ui<S> {
    /// Where the pointer is, in host coordinates; `None` while it is outside the window and not captured.
    pub fn pointer(&self) -> Option<DVec2> {
        (self.pointer.is_inside || self.pointer.captor.is_some()).then_some(self.pointer.position)
    }

    /// Where the pointer is in an element's local coordinates; also `None` if that is removed or flattened.
    #[doc(alias = "GetPosition")]
    pub fn pointer_in(&self, id: ElementId) -> Option<DVec2> {
        Some(self.host_to_local(id).ok()?.transform_point2(self.pointer()?))
    }

    /// Whether the button is held.
    pub fn is_button_down(&self, button: PointerButton) -> bool {
        self.pointer.held.iter().any(|press| press.button == button)
    }

    /// Whether the element is between its [`On::Enter`] and its [`On::Leave`].
    #[doc(alias = "IsMouseOver")]
    pub fn is_hovered(&self, id: ElementId) -> bool {
        self.pointer.hovered.iter().any(|&hovered| is_same(hovered, id))
    }

    /// Whether the primary button went down on the element or its subtree, and is still held.
    pub fn is_pressed(&self, id: ElementId) -> bool {
        self.pointer.held.iter().any(|press| {
            press.button == PointerButton::Primary && press.route.iter().any(|&pressed| is_same(pressed, id))
        })
    }

    /// Lets the pointer find what is within this many host units, so that hairlines can be clicked at any zoom.
    ///
    /// A direct hit is kept, unless it is on the background of the panel that holds what was just missed, or that is
    /// thinner than the radius and lies over it. Of several misses the nearest counts. The default, and anything that is not a length, is 0.
    pub fn set_pick_radius(&mut self, radius: f64) {
        self.pointer.pick_radius = if radius.is_finite() { radius.max(0.0) } else { 0.0 };
        self.pointer.is_stale = true;
    }

    /// Sends the coming pointer events to the element wherever the pointer is, and no Enter or Leave to any.
    ///
    /// That lasts until the last button comes up, [`release_pointer`](Self::release_pointer), the window loses the
    /// focus, or the element is removed, hidden or disabled. It fails, with `false`, outside a pointer event, for
    /// such an element, and while another holds the pointer.
    #[doc(alias = "CaptureMouse")]
    pub fn capture_pointer(&mut self, id: ElementId) -> bool {
        self.follow_stage();
        let may_capture =
            self.pointer.is_sending && self.is_active(id) && self.pointer.captor.is_none_or(|captor| captor == id);
        if may_capture {
            self.pointer.captor = Some(id);
        }
        may_capture
    }

    /// Ends any capture, with [`On::CaptureLost`].
    #[doc(alias = "ReleaseMouseCapture")]
    pub fn release_pointer(&mut self) {
        if let Some(captor) = self.pointer.captor.take() {
            self.emit(captor, On::CaptureLost);
            self.pointer.is_stale = true;
        }
    }

    /// The element that has captured the pointer.
    pub fn captor(&self) -> Option<ElementId> {
        self.pointer.captor.filter(|&captor| self.owns(captor))
    }

    /// The pointer's shape: that of the nearest element on its route that sets one.
    pub fn cursor(&self) -> Cursor {
        let innermost = self.pointer.captor.or(self.pointer.hovered.first().copied()).unwrap_or(self.root());
        self.ancestry(innermost).find_map(|id| self.get(id)?.cursor()).unwrap_or_default()
    }

    fn under_pointer(&self) -> Option<ElementId> {
        self.pointer.is_inside.then(|| aim::target(self, self.pointer.position, self.pointer.pick_radius)).flatten()
    }

    /// Tells the elements of a stage that has been replaced that the pointer has left them.
    pub(super) fn forget_pointer_targets(&mut self) {
        self.release_pointer();
        std::mem::take(&mut self.pointer.hovered).into_iter().for_each(|id| self.emit(id, On::Leave));
        self.pointer.held.iter_mut().for_each(|press| press.route.clear());
        (self.pointer.last_press, self.pointer.is_stale) = (None, true);
    }

    /// Finds the route again, and tells the elements that left it and joined it.
    pub(crate) fn follow_pointer(&mut self, state: &mut S) {
        if self.pointer.captor.is_some_and(|captor| !self.is_active(captor)) {
            self.release_pointer();
        }
        self.pointer.is_stale = false;
        if self.pointer.captor.is_some() {
            return;
        }
        let route: Vec<_> = self.under_pointer().map_or_else(Vec::new, |id| self.ancestry(id).collect());
        let before = std::mem::replace(&mut self.pointer.hovered, route.clone());
        let left = before.iter().filter(|id| !route.contains(id)).map(|&id| (On::Leave, id));
        for (kind, id) in left.chain(route.iter().filter(|id| !before.contains(id)).map(|&id| (On::Enter, id))) {
            self.send(state, self.event(kind, id));
        }
    }

    fn pointer_source(&self) -> ElementId {
        let hovered = self.pointer.hovered.iter().copied().find(|&id| self.contains(id));
        self.pointer.captor.or(hovered).unwrap_or(self.root())
    }

    pub(crate) fn send_from_pointer(&mut self, state: &mut S, kind: On, fill_in: impl FnOnce(&mut Event)) {
        let mut event = self.event(kind, self.pointer_source());
        fill_in(&mut event);
        self.pointer.is_sending = true;
        self.is_input_handled |= self.send(state, event) && kind != On::Move;
        self.pointer.is_sending = false;
    }

    /// Puts the pointer somewhere without a Move event.
    pub(crate) fn place_pointer(&mut self, state: &mut S, position: DVec2) {
        (self.pointer.position, self.pointer.is_inside) = (position, true);
        self.follow_pointer(state);
    }

    pub(crate) fn move_pointer(&mut self, state: &mut S, position: DVec2) {
        let (delta, slop) = (self.pointer().map_or(DVec2::ZERO, |before| position - before), self.pointer.slop());
        self.pointer.held.iter_mut().for_each(|press| press.has_wandered |= press.position.distance(position) > slop);
        self.place_pointer(state, position);
        self.send_from_pointer(state, On::Move, |event| event.delta = delta);
    }

    pub(crate) fn use_device(&mut self, state: &mut S, kind: PointerKind, pressure: Option<f64>) {
        if kind == PointerKind::Touch && self.pointer.is_writing() {
            return;
        }
        if kind == PointerKind::Pen {
            self.ignore_fingers(state);
        }
        self.pointer.device = kind;
        self.pointer.pressure = pressure.filter(|pressure| pressure.is_finite()).map(|it| it.clamp(0.0, 1.0));
    }

    pub(crate) fn leave_window(&mut self) {
        (self.pointer.is_inside, self.pointer.is_stale) = (false, true);
    }

    pub(crate) fn press(&mut self, state: &mut S, button: PointerButton) {
        self.release(state, button, Lift::Cancelled);
        let (position, seconds, slop) = (self.pointer.position, self.seconds(), self.pointer.slop());
        let last = self.pointer.last_press.take().filter(|last| last.button == button && !last.has_wandered);
        let source = self.pointer_source();
        let run = last.filter(|last| {
            let is_on_same = |&first| aim::is_one_thing(self, (first, last.position), (source, position));
            let is_near = seconds - last.seconds <= DOUBLE_CLICK_SECONDS && last.position.distance(position) <= slop;
            is_near && last.route.first().is_some_and(is_on_same)
        });
        let clicks = run.map_or(1, |last| last.clicks.saturating_add(1));
        let route = self.route(On::Press, source);
        self.focus_by_pointer(state, &route, button);
        self.pointer.held.push(Press { button, position, seconds, clicks, route, has_wandered: false });
        self.send_from_pointer(state, On::Press, |event| (event.button, event.clicks) = (Some(button), clicks));
    }

    pub(crate) fn release(&mut self, state: &mut S, button: PointerButton, lift: Lift) {
        let Some(index) = self.pointer.held.iter().position(|press| press.button == button) else { return };
        let press = self.pointer.held.remove(index);
        let was_drag = press.has_wandered && self.pointer.captor.is_some();
        let under = self.under_pointer().unwrap_or(self.root());
        let clicked = self.ancestry(under).find(|id| press.route.contains(id));
        self.send_from_pointer(state, On::Release, |event| (event.button, event.clicks) = (Some(button), press.clicks));
        if self.pointer.held.is_empty() {
            self.release_pointer();
        }
        if button == PointerButton::Primary && lift == Lift::ByUser && !was_drag {
            let kinds: &[On] = if press.clicks == 2 { &[On::Click, On::DoubleClick] } else { &[On::Click] };
            for &kind in kinds {
                if let Some(id) = clicked.filter(|&id| self.contains(id)) {
                    self.send(state, Event { button: Some(button), clicks: press.clicks, ..self.event(kind, id) });
                }
            }
        }
        self.pointer.last_press = (lift == Lift::ByUser).then_some(press);
    }

    /// Ends every press and any capture, without a click.
    pub(crate) fn cancel_presses(&mut self, state: &mut S) {
        while let Some(button) = self.pointer.held.last().map(|press| press.button) {
            self.release(state, button, Lift::Cancelled);
        }
        self.release_pointer();
    }
}
