//! The document, on a sheet of its own size.

use silverpoint::Document;
use silverpoint::prelude::*;

use super::frame::{begin_storyboards, natural_frame};

/// The room that a document gets if it takes what it is given.
const ROOM: DVec2 = DVec2::new(936.0, 628.0);
/// The colours of the sheet and of what is around it: for dark art, and for pale art.
const BACKDROPS: [(Color, Color); 2] =
    [(Color::WHITE, Color::hex(0xE6E9F0)), (Color::hex(0x22262F), Color::hex(0x14161C))];
/// What is drawn must grow by more than this to count as taking the room, and not as rounding.
const GROWTH: f64 = 0.5;

pub(crate) struct Page {
    /// The canvas that the camera moves.
    pub(crate) world: ElementId,
    pub(crate) document: ElementId,
    pub(crate) frame: Rect,
    sheet: ElementId,
    backdrop: usize,
}

impl Page {
    pub(super) fn new<S: 'static>(ui: &mut Ui<S>, viewport: ElementId) -> Result<Self> {
        let world = ui.add_to(viewport, Element::canvas())?;
        let sheet = ui.add_to(world, Element::path(Geometry::default()).hit_testable(false).z_index(i32::MIN))?;
        let page = Self { world, document: ElementId::default(), frame: Rect::default(), sheet, backdrop: 0 };
        page.paint(ui).map(|()| page)
    }

    /// Puts a document in place of the one before, which stays if this one is refused.
    pub(super) fn show(&mut self, scene: &mut Scene, document: Document) -> Result {
        let (root, frame) = laid_out(document.into())?;
        let before = std::mem::replace(&mut self.document, scene.add_to(self.world, root)?);
        scene.enable_undo(self.document)?;
        if scene.contains(before) {
            scene.remove(before)?;
        }
        begin_storyboards(scene);
        self.frame = frame;
        scene.edit(self.sheet)?.geometry(Geometry::rect(frame))?;
        Ok(())
    }

    pub(super) fn swap_backdrop<S: 'static>(&mut self, ui: &mut Ui<S>) -> Result {
        self.backdrop = (self.backdrop + 1) % BACKDROPS.len();
        self.paint(ui)
    }

    fn paint<S: 'static>(&self, ui: &mut Ui<S>) -> Result {
        let (sheet, surround) = BACKDROPS[self.backdrop];
        ui.set_background(surround);
        ui.edit(self.sheet)?.fill(sheet)?;
        Ok(())
    }
}

/// The root with the size that it would have by itself, and the box to show.
///
/// Without a size of its own, a user interface gets a window's room, and art that makes no use of room is shown as it is.
fn laid_out(root: Element) -> Result<(Element, Rect)> {
    let mut stage = Stage::new();
    let id = stage.set_root(root.clone())?;
    let drawn_size = |stage: &Stage| stage.drawn_bounds(id, None).unwrap_or_default().size();
    let (own_size, own_frame) = (drawn_size(&stage), natural_frame(&mut stage, Some(ROOM))?);
    stage.set_host_size(ROOM)?;
    if (drawn_size(&stage) - own_size).max_element() <= GROWTH {
        return Ok((root.position(DVec2::ZERO), own_frame));
    }
    let size = stage.element(id)?.layout_box().size();
    Ok((root.position(DVec2::ZERO).size(size), natural_frame(&mut stage, None)?))
}
