//! Opening, saving and exporting, and never losing work: it is kept half a second after each change, and at closing.

use silverpoint::editor::{Clipping, Command};
use silverpoint::prelude::*;
use silverpoint::{Bitmap, DroppedFile, Export, Hook, Loader, to_xaml};
use silverpoint_examples::files::{self, Kind, Place};
use silverpoint_examples::{storage, unsaved};

use crate::editing::Whiteboard;
use crate::sample;

const BOARDS: Kind = ("Whiteboards", &["xaml"]);
const PICTURES: Kind = ("Pictures and drawings", &["png", "jpg", "jpeg", "gif", "webp", "svg"]);
const EXPORTS: [Kind; 3] = [("SVG", &["svg"]), ("PDF", &["pdf"]), ("PNG", &["png"])];
const AUTOSAVE_SECONDS: f64 = 0.5;
/// The longest side that a picture starts with, and the room round an export.
const PICTURE_SIZE: f64 = 480.0;
const MARGIN: f64 = 24.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FileAction {
    New,
    Open,
    Save,
    SaveAs,
    Insert,
    Export(&'static str),
}

/// What happens once the work is safe.
type Next = std::rc::Rc<dyn Fn(&mut Whiteboard, &mut Ui<Whiteboard>) -> Result>;

#[derive(Default)]
pub(crate) struct File {
    place: Option<Place>,
    /// The text that the file has, or that of a board which nobody would miss.
    saved: String,
    autosave: Option<String>,
    timer: Option<Hook>,
    /// The number of pages, the one that shows, and its state of undo, when last looked at.
    seen: (usize, usize, u64),
}

impl File {
    pub(crate) fn new(autosave: Option<String>) -> Self {
        Self { autosave, ..Self::default() }
    }

    fn name(&self) -> String {
        self.place.as_ref().map_or("Untitled".into(), Place::name)
    }
}

/// The titles and the items of the pages in a document.
fn pages_of(document: Document) -> Result<Vec<(String, Clipping)>> {
    let mut scene = Scene::new();
    let root = scene.set_root(document)?;
    let page = |id| {
        Ok((
            scene.element(id)?.attribute("title").ok_or("it is no whiteboard")?.to_owned(),
            Clipping::of_all(&scene, id)?,
        ))
    };
    Ok(Some(scene.children(root).map(page).collect::<Result<Vec<_>>>()?)
        .filter(|pages| !pages.is_empty())
        .ok_or("it has no page")?)
}

impl Whiteboard {
    pub(crate) fn to_text(&self, ui: &Ui<Self>) -> Result<String> {
        let mut scene = Scene::new();
        for (index, page) in self.pages.iter().enumerate() {
            // Another viewer shows the first.
            let items = Clipping::of_all(ui, page.board.canvas())?.to_element().attribute("title", ui.text(page.tab)?);
            scene.add(items.visibility(if index == 0 { Visibility::Visible } else { Visibility::Collapsed }))?;
        }
        Ok(to_xaml(&scene, scene.root())?)
    }

    fn replace(&mut self, ui: &mut Ui<Self>, pages: &[(String, Clipping)], place: Option<Place>) -> Result {
        ui.disable_undo();
        let old = std::mem::take(&mut self.pages);
        for (index, (title, items)) in pages.iter().enumerate() {
            let canvas = self.add_page(ui, title)?;
            items.paste(ui, canvas, DVec2::ZERO)?;
            ui.set_selected_index(self.chrome.tabs, old.len() + index)?;
        }
        old.into_iter().try_for_each(|page| ui.remove(page.tab))?;
        self.turn_to(ui, 0)?;
        self.pages.iter_mut().try_for_each(|page| page.board.connectors.follow(ui))?;
        (self.file.place, self.file.saved, self.file.seen) = (place, self.to_text(ui)?, Default::default());
        ui.set_title(format!("{} - Whiteboard", self.file.name()));
        // The page has its size once it shows.
        ui.after(0.0, |whiteboard, ui| whiteboard.board().run(ui, Command::Fit));
        Ok(())
    }

    /// Starts with what was kept last time. If that cannot be read it is left as it is, and nothing is kept over it.
    pub(crate) fn restore(&mut self, ui: &mut Ui<Self>) -> Result {
        let kept = self.file.autosave.as_deref().map_or(Ok(None), storage::load);
        match kept.and_then(|text| text.map(|text| pages_of(Loader::new().strict().parse(&text)?)).transpose()) {
            Ok(Some(pages)) => {
                self.replace(ui, &pages, None)?;
                self.file.saved.clear();
                Ok(())
            }
            Ok(None) => self.replace(ui, &[("Page 1".into(), sample::page()?)], None),
            Err(error) => {
                self.file.autosave = None;
                self.replace(ui, &[("Page 1".into(), sample::empty()?)], None)?;
                self.say(ui, Err(format!("Autosave is off, as the last one cannot be read: {error}").into()))
            }
        }
    }

    fn keep(&mut self, ui: &mut Ui<Self>) -> Result {
        self.file.timer.take().into_iter().for_each(|timer| ui.cancel(timer));
        storage::store(self.file.autosave.as_deref().ok_or("autosave is off")?, &self.to_text(ui)?)
    }

    pub(crate) fn handle_files(&mut self, ui: &mut Ui<Self>, event: &mut Event) -> Result {
        let now = (self.pages.len(), self.shown, ui.undo_state());
        if std::mem::replace(&mut self.file.seen, now) != now
            && self.file.timer.is_none()
            && self.file.autosave.is_some()
        {
            self.file.timer = Some(ui.after(AUTOSAVE_SECONDS, |whiteboard, ui| {
                let kept = whiteboard.keep(ui);
                whiteboard.report(ui, kept)
            }));
        }
        match event.kind() {
            On::Drop => event.files().iter().try_for_each(|file| self.take_file(ui, file.clone())),
            On::Close if self.keep(ui).is_err() => {
                event.set_handled();
                self.once_safe(ui, |_, ui| {
                    ui.exit();
                    Ok(())
                })
            }
            _ => Ok(()),
        }
    }

    fn once_safe(&mut self, ui: &mut Ui<Self>, next: impl Fn(&mut Self, &mut Ui<Self>) -> Result + 'static) -> Result {
        let next: Next = std::rc::Rc::new(next);
        if self.to_text(ui)? == self.file.saved {
            return next(self, ui);
        }
        unsaved::ask(ui, &self.file.name(), move |whiteboard, ui, saves| {
            let done = if saves {
                whiteboard.save(ui, whiteboard.file.place.clone(), Some(next.clone()))
            } else {
                next(whiteboard, ui)
            };
            whiteboard.report(ui, done)
        })
    }

    /// Without a place it asks for one. A save that fails does not go on to `next`.
    fn save(&mut self, ui: &mut Ui<Self>, place: Option<Place>, next: Option<Next>) -> Result {
        let Some(place) = place else {
            let suggestion = self.file.place.clone().unwrap_or_else(|| Place::new("board.xaml"));
            return spawn(ui, suggestion.choose(BOARDS), |whiteboard, ui, place| {
                whiteboard.save(ui, Some(place), next)
            });
        };
        let text = self.to_text(ui)?;
        place.save(text.as_bytes())?;
        (self.file.place, self.file.saved) = (Some(place), text);
        ui.set_title(format!("{} - Whiteboard", self.file.name()));
        self.say(ui, Ok(format!("Saved as {}", self.file.name())))?;
        next.map_or(Ok(()), |next| next(self, ui))
    }

    /// Opens a whiteboard, or puts a picture or a drawing on the page.
    fn take_file(&mut self, ui: &mut Ui<Self>, file: DroppedFile) -> Result {
        let name = file.name().to_lowercase();
        if name.ends_with(".xaml") {
            let pages = pages_of(files::document(&file, &Loader::new().strict())?)
                .map_err(|cause| format!("{}: {cause}", file.name()))?;
            return self.once_safe(ui, move |whiteboard, ui| whiteboard.replace(ui, &pages, Some(Place::of(&file))));
        }
        let content = if name.ends_with(".svg") {
            files::document(&file, &Loader::new())?.into()
        } else {
            let picture = Bitmap::decode(&file.read()?).map_err(|cause| format!("{}: {cause}", file.name()))?;
            let size = DVec2::new(picture.width().into(), picture.height().into());
            Element::image(picture).size(size * (PICTURE_SIZE / size.max_element()).min(1.0))
        };
        self.board().insert(ui, &Clipping::new(content)?)
    }

    fn export(&mut self, ui: &mut Ui<Self>, place: &Place, kind: &str) -> Result {
        let (items, mut scene) = (Clipping::of_all(ui, self.board().canvas())?, Scene::new());
        let (area, root) =
            (items.bounds().ok_or("There is nothing on this page to export.")?, scene.set_root(items.to_element())?);
        let export = Export::new(&scene, root).area(area.inflated(MARGIN)).background(Color::WHITE);
        place.save(&match kind {
            "svg" => export.to_svg()?.into_content().into_bytes(),
            "pdf" => export.to_pdf()?.into_content(),
            _ => export.scale(2.0).to_bitmap()?.to_png()?,
        })?;
        self.say(ui, Ok(format!("Exported as {}", place.name())))
    }

    pub(crate) fn run_file(&mut self, ui: &mut Ui<Self>, action: FileAction) -> Result {
        match action {
            FileAction::New => self
                .once_safe(ui, |whiteboard, ui| whiteboard.replace(ui, &[("Page 1".into(), sample::empty()?)], None)),
            FileAction::Open => spawn(ui, files::open(BOARDS), Self::take_file),
            FileAction::Insert => spawn(ui, files::open(PICTURES), Self::take_file),
            FileAction::Save => self.save(ui, self.file.place.clone(), None),
            FileAction::SaveAs => self.save(ui, None, None),
            FileAction::Export(kind) => {
                let filter = EXPORTS.into_iter().find(|(_, extensions)| extensions.contains(&kind)).unwrap_or(BOARDS);
                spawn(ui, Place::new(format!("page.{kind}")).choose(filter), move |whiteboard, ui, place| {
                    whiteboard.export(ui, &place, kind)
                })
            }
        }
    }
}

/// Goes on with what a dialog of the system gives, unless that is cancelled.
fn spawn<T: 'static>(
    ui: &mut Ui<Whiteboard>,
    dialog: impl Future<Output = Option<T>> + 'static,
    then: impl FnOnce(&mut Whiteboard, &mut Ui<Whiteboard>, T) -> Result + 'static,
) -> Result {
    ui.spawn(dialog, |whiteboard, ui, answer| {
        let done = answer.map_or(Ok(()), |answer| then(whiteboard, ui, answer));
        whiteboard.report(ui, done)
    });
    Ok(())
}
