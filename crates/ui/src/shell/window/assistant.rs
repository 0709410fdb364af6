//! The window's link to assistive technology, which does nothing until some asks for the tree.

use accesskit::{Affine, TreeUpdate};
use accesskit_winit::{Adapter, WindowEvent};
use silverpoint_scene::backend::ChangeCursor;
use silverpoint_scene::{ElementId, backend};
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::Window;

use super::Wake;
use crate::access::Tree;
use crate::input::Input;
use crate::routing::Ui;

impl From<accesskit_winit::Event> for Wake {
    fn from(event: accesskit_winit::Event) -> Self {
        Self::Assistant(event)
    }
}

/// Everything that the tree depends on: which scene, its revision, the focus, the scale factor and the title.
type Stamp = (u64, u64, Option<ElementId>, f64, String);

pub(in crate::shell) struct Assistant {
    adapter: Adapter,
    is_active: bool,
    stamp: Option<Stamp>,
    told: Told,
}

impl Assistant {
    /// The window must not have been shown yet.
    pub(super) fn new(event_loop: &ActiveEventLoop, window: &Window, proxy: EventLoopProxy<Wake>) -> Self {
        let adapter = Adapter::with_event_loop_proxy(event_loop, window, proxy);
        Self { adapter, is_active: false, stamp: None, told: Told::default() }
    }

    pub(super) fn watch(&mut self, window: &Window, event: &winit::event::WindowEvent) {
        self.adapter.process_event(window, event);
    }

    pub(super) fn hear(&mut self, event: WindowEvent) -> Option<Input> {
        if let WindowEvent::ActionRequested(request) = event {
            return Some(Input::Accessibility(request));
        }
        (self.is_active, self.stamp, self.told) = (event == WindowEvent::InitialTreeRequested, None, Told::default());
        None
    }

    pub(in crate::shell) fn update<S: 'static>(&mut self, ui: &Ui<S>, scale_factor: f64) {
        let stamp = self
            .is_active
            .then(|| (backend::epoch(ui), ui.revision(), ui.focused(), scale_factor, ui.title().to_owned()));
        if stamp != self.stamp {
            self.stamp = stamp;
            self.adapter.update_if_active(|| self.told.news(ui, scale_factor));
        }
    }
}

/// What has been told so far.
#[derive(Default)]
struct Told {
    tree: Tree,
    cursor: ChangeCursor,
    scale_factor: f64,
}

impl Told {
    /// The nodes that have changed, with the window's bounds in pixels.
    fn news<S: 'static>(&mut self, ui: &Ui<S>, scale_factor: f64) -> TreeUpdate {
        let is_same_scale = std::mem::replace(&mut self.scale_factor, scale_factor) == scale_factor;
        let mut news = self.tree.update(ui, self.cursor.catch_up(ui).filter(|_| is_same_scale).map(Iterator::collect));
        let root = news.tree.as_ref().map(|info| info.root);
        if let Some((_, window)) = news.nodes.last_mut().filter(|(id, _)| Some(*id) == root) {
            window.set_transform(Affine::scale(scale_factor));
        }
        news
    }
}

#[cfg(test)]
mod tests {
    use silverpoint_scene::Element;

    use super::*;

    #[test]
    fn only_the_nodes_that_changed_are_sent_again() {
        let (mut ui, mut told) = (Ui::<()>::new("", (100.0, 100.0)), Told::default());
        let [_, score] = ["Score", "0"].map(|text| ui.add(Element::text_block(text)).unwrap());
        let first = told.news(&ui, 2.0);
        assert_eq!(first.nodes.len(), 3);
        assert_eq!(first.nodes[2].1.transform(), Some(&Affine::scale(2.0)));
        ui.edit(score).unwrap().text("1").unwrap();
        let ids: Vec<_> = told.news(&ui, 2.0).nodes.into_iter().map(|(id, _)| id).collect();
        assert_eq!(ids, [ui.accessibility_id(score)]);
    }
}
