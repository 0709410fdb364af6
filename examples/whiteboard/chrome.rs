//! The window around the pages: menus, tools, and the panel at the right.

use silverpoint::editor::{Command, Route, Side, Stacking};
use silverpoint::prelude::*;
use silverpoint::{Dock, Effect, Orientation, TextTrimming, ThemeColor};
use silverpoint_examples::icon::{self, icon};

use crate::editing::{Action, Whiteboard};
use crate::file::FileAction;
use crate::items::INKS;
use crate::properties;

/// Each with its key and its icon.
pub(crate) const TOOLS: [(&str, char, &str); 13] = [
    ("Select", 'v', "M3,1.5 13,8.5 8.3,9.4 6,14Z"),
    ("Hand", 'h', "M8,1 V15 M1,8 H15 M6,3 8,1 10,3 M6,13 8,15 10,13 M3,6 1,8 3,10 M13,6 15,8 13,10"),
    ("Pen", 'p', "M2,14 3,10 11,2 14,5 6,13Z M9.5,3.5 12.5,6.5"),
    ("Highlighter", 'm', "M5,8 11,1.5 14.5,5 8,11Z M5,8 3,13 8,11 M1,15 H9"),
    ("Eraser", 'e', "M6,14 1.5,9.5 9,2 14.5,7.5 8,14Z M5,6 10.5,11.5 M8,14 H15"),
    (
        "Ink eraser",
        'x',
        "M1,12 C3,4 4,4 5,6 M11,10 C12,12 13,12 15,4 M5.5,8 A2.5,2.5 0 0 1 10.5,8 A2.5,2.5 0 0 1 5.5,8",
    ),
    ("Arrow", 'a', "M2,14 14,2 M7,2 H14 V9"),
    ("Line", 'l', "M2,14 14,2"),
    ("Rectangle", 'r', icon::BOX),
    ("Ellipse", 'o', icon::OVAL),
    ("Diamond", 'd', icon::DIAMOND),
    ("Note", 'n', "M2,2 H14 V9 L9,14 H2Z M14,9 H9 V14"),
    ("Text", 't', "M2.5,4 V2 H13.5 V4 M8,2 V14 M6,14 H10"),
];
const PICTURE: &str = "M1.5,2.5 H14.5 V13.5 H1.5Z M1.5,11 6,7 10,11 12,9 14.5,11 M10.5,5.5 H11";
const ROUTES: [(Route, &str); 3] =
    [(Route::Straight, "M2,14 14,2"), (Route::Curved, "M2,14 C12,14 4,2 14,2"), (Route::Elbow, "M2,14 H8 V2 H14")];

pub(crate) struct Chrome {
    pub(crate) tabs: ElementId,
    /// The place for the tree of layers.
    pub(crate) layers: ElementId,
    pub(crate) fields: properties::Fields,
    pub(crate) status: ElementId,
    controls: Vec<(ElementId, Action)>,
}

fn item(text: &str, action: Action) -> Element {
    controls::menu_item(text).data(action)
}

fn edits() -> [Element; 12] {
    let command = |text, command| item(text, Action::Board(command));
    [
        command("Cut\tCtrl+X", Command::Cut),
        command("Copy\tCtrl+C", Command::Copy),
        command("Paste\tCtrl+V", Command::Paste),
        command("Duplicate\tCtrl+D", Command::Duplicate),
        command("Delete\tDel", Command::Delete),
        controls::separator(),
        command("Group\tCtrl+G", Command::Group),
        command("Ungroup\tCtrl+Shift+G", Command::Ungroup),
        command("Lock or unlock\tCtrl+L", Command::Lock),
        controls::separator(),
        command("Bring to front\tCtrl+]", Command::Restack(Stacking::Front)),
        command("Send to back\tCtrl+[", Command::Restack(Stacking::Back)),
    ]
}

fn menus() -> Element {
    let (file, command) =
        (|text, action| item(text, Action::File(action)), |text: &str, command| item(text, Action::Board(command)));
    let files = [
        file("New\tCtrl+N", FileAction::New),
        file("Open…\tCtrl+O", FileAction::Open),
        file("Save\tCtrl+S", FileAction::Save),
        file("Save as…", FileAction::SaveAs),
        controls::separator(),
        controls::submenu(
            "Export the page",
            [("SVG…", "svg"), ("PDF…", "pdf"), ("PNG…", "png")]
                .map(|(text, kind)| file(text, FileAction::Export(kind))),
        ),
    ];
    let sides = [Side::Left, Side::Center, Side::Right, Side::Top, Side::Middle, Side::Bottom];
    let arrange = [
        controls::submenu("Align", sides.map(|side| command(&format!("{side:?}"), Command::Align(side)))),
        command("Spread across", Command::Distribute(Orientation::Horizontal)),
        command("Spread down", Command::Distribute(Orientation::Vertical)),
        command("Flip across", Command::Flip(Orientation::Horizontal)),
        command("Flip down", Command::Flip(Orientation::Vertical)),
        command("Bring forward\t]", Command::Restack(Stacking::Forward)),
        command("Send backward\t[", Command::Restack(Stacking::Backward)),
    ];
    let pages = [
        item("Add a page", Action::AddPage),
        item("Remove this empty page", Action::RemovePage),
        item("Add a layer", Action::AddLayer),
    ];
    controls::menu_bar([
        controls::submenu("File", files),
        controls::submenu("Edit", edits()),
        controls::submenu("Arrange", arrange),
        controls::submenu("Page", pages),
    ])
}

fn with_tip(button: Element, tip: &str, action: Action) -> Element {
    button.padding(0.0).size((36.0, 34.0)).tooltip(tip).label(tip).data(action)
}

fn button(art: &'static str, tip: &str, action: Action) -> Element {
    with_tip(controls::button_with(icon(art)), tip, action)
}

fn choice(art: Element, tip: &str, action: Action) -> Element {
    with_tip(controls::toggle_button_with(art), tip, action)
}

fn strip(buttons: impl IntoIterator<Item = Element>) -> Element {
    controls::tool_bar(buttons).border_thickness(0.0).padding(0.0)
}

fn floating(card: Element) -> Element {
    let shadow = Effect::DropShadow { offset: (0.0, 2.0).into(), radius: 10.0, color: Theme::LIGHT.shadow };
    card.fill(ThemeColor::Surface)
        .corner_radius(10.0)
        .padding(4.0)
        .margin(14.0)
        .effect(shadow)
        .vertical_alignment(Align::End)
}

pub(crate) fn heading(text: &str) -> Element {
    controls::label(text).muted().font_size(12.0).font_weight(700).margin((2.0, 14.0, 0.0, 6.0))
}

/// Adds a tab, and returns it, its canvas, and the corner for its map.
pub(crate) fn add_page(scene: &mut Scene, tabs: ElementId, title: &str) -> Result<(ElementId, ElementId, ElementId)> {
    let viewport = Element::canvas().fill(Color::hex(0xFBFBFD)).clip_to_bounds(true).context_menu(edits());
    let viewport = viewport.child(Element::canvas().name_scope(true).attribute("page", "true"));
    let corner = floating(Element::border())
        .attribute("page", "map")
        .vertical_alignment(Align::Start)
        .horizontal_alignment(Align::End);
    let tab = scene.add_to(tabs, controls::tab_item(title, Element::grid().children([viewport, corner])))?;
    let [canvas, corner] =
        ["true", "map"].map(|value| scene.find_by_attribute(tab, "page", value).next().unwrap_or_default());
    Ok((tab, canvas, corner))
}

impl Chrome {
    pub(crate) fn new(ui: &mut Ui<Whiteboard>) -> Result<Self> {
        let panel = |edge: (f64, f64, f64, f64)| {
            Element::border().fill(ThemeColor::Surface).stroke(ThemeColor::Border).border_thickness(edge)
        };
        let views = [
            button(icon::UNDO, "Undo (Ctrl+Z)", Action::Board(Command::Undo)),
            button(icon::REDO, "Redo (Ctrl+Y)", Action::Board(Command::Redo)),
            button(icon::DELETE, "Delete (Del)", Action::Board(Command::Delete)),
            controls::separator(),
            button(icon::MINUS, "Zoom out (Ctrl+−)", Action::Board(Command::ZoomOut)),
            with_tip(controls::button(""), "Actual size (Ctrl+0)", Action::Board(Command::ActualSize)).width(58.0),
            button(icon::PLUS, "Zoom in (Ctrl++)", Action::Board(Command::ZoomIn)),
            button(icon::FIT, "Show everything (Ctrl+1)", Action::Board(Command::Fit)),
        ];
        let status = controls::label("")
            .name("status")
            .font_size(13.0)
            .margin((16.0, 0.0))
            .vertical_alignment(Align::Center)
            .text_trimming(TextTrimming::Character);
        let top = Element::dock_panel()
            .child(menus().vertical_alignment(Align::Center))
            .child(strip(views).dock(Dock::Right))
            .child(status.attribute("role", "Status"));
        let widths = [1.5, 2.5, 5.0].map(|width| {
            choice(
                Element::rectangle(18.0, width).fill(ThemeColor::Text),
                &format!("Width {width}"),
                Action::Width(width),
            )
        });
        let routes = ROUTES.map(|(route, art)| choice(icon(art), &format!("{route:?} arrows"), Action::Route(route)));
        let styles = Element::stack_panel().dock(Dock::Top).children([
            heading("STYLE"),
            strip(INKS.map(|(name, ink)| choice(Element::ellipse(18.0, 18.0).fill(ink), name, Action::Ink(ink)))),
            strip(widths.into_iter().chain(routes)).margin((0.0, 4.0, 0.0, 0.0)),
            heading("PLACE"),
            properties::panel(),
            heading("LAYERS"),
        ]);
        let tools = TOOLS.map(|(name, key, art)| {
            choice(icon(art), &format!("{name} ({})", key.to_ascii_uppercase()), Action::Use(name))
        });
        let tools =
            controls::tool_bar(tools).child(button(PICTURE, "Picture or drawing…", Action::File(FileAction::Insert)));
        let tabs = controls::tabs(Vec::<(&str, Element)>::new())
            .name("tabs")
            .property("TabStripPlacement", "Bottom")
            .fill(ThemeColor::Surface);
        let root = ui.set_root(
            Element::dock_panel().children([
                panel((0.0, 0.0, 0.0, 1.0)).dock(Dock::Top).padding((8.0, 4.0)).child(top),
                panel((1.0, 0.0, 0.0, 0.0))
                    .dock(Dock::Right)
                    .width(241.0)
                    .padding((12.0, 0.0, 12.0, 12.0))
                    .child(Element::dock_panel().name("layers").child(styles)),
                Element::grid()
                    .child(tabs)
                    .child(floating(tools).margin((14.0, 50.0)).horizontal_alignment(Align::Center)),
            ]),
        )?;
        let files = [('n', FileAction::New), ('o', FileAction::Open), ('s', FileAction::Save)]
            .map(|(key, action)| (Modifiers::COMMAND, key, Action::File(action)));
        for (modifiers, key, action) in
            TOOLS.map(|(name, key, _)| (Modifiers::NONE, key, Action::Use(name))).into_iter().chain(files)
        {
            ui.on_shortcut(modifiers, key, move |whiteboard, ui| {
                let done = whiteboard.run(ui, action);
                whiteboard.report(ui, done)
            });
        }
        let [tabs, layers, status] = ["tabs", "layers", "status"].map(|name| ui.require_in(root, name));
        let controls = ui.subtree(root).filter_map(|id| Some((id, *ui.get(id)?.data::<Action>()?))).collect();
        Ok(Self { tabs: tabs?, layers: layers?, status: status?, fields: properties::fields(ui)?, controls })
    }
}

impl Whiteboard {
    /// Tells of a failure, and brings the controls up to date. Setting what is set already costs nothing.
    pub(crate) fn report(&mut self, ui: &mut Ui<Self>, result: Result) -> Result {
        if let Err(error) = result {
            self.say(ui, Err(error))?;
        }
        let zoom = self.board().camera.zoom(ui);
        let in_menu = ui.popup().into_iter().flat_map(|menu| ui.subtree(menu));
        let in_menu: Vec<_> = in_menu.filter_map(|id| Some((id, *ui.get(id)?.data::<Action>()?))).collect();
        for &(control, action) in self.chrome.controls.iter().chain(&in_menu) {
            let is_enabled = self.can(ui, action);
            ui.edit(control)?.enabled(is_enabled)?;
            match action {
                Action::Use(tool) => ui.set_checked(control, tool == self.tool)?,
                Action::Ink(ink) => ui.set_checked(control, ink == self.nib.0)?,
                Action::Width(width) => ui.set_checked(control, width == self.nib.1)?,
                Action::Route(route) => ui.set_checked(control, route == self.route)?,
                Action::Board(Command::ActualSize) => {
                    ui.set_property(control, "Content", format!("{:.0}%", 100.0 * zoom))?
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub(crate) fn say(&self, scene: &mut Scene, news: Result<String>) -> Result {
        let (text, color) =
            news.map_or_else(|error| (error.to_string(), ThemeColor::Danger), |news| (news, ThemeColor::MutedText));
        Ok(scene.edit(self.chrome.status)?.text(text)?.fill(color).map(drop)?)
    }
}
