//! egui's controls beside a scene. Drag the ship into the moon's hollow: only the shapes count.

use silverpoint::Drag;
use silverpoint::prelude::*;
use silverpoint_egui::SceneWidget;

struct Demo {
    scene: SceneWidget<Drag>,
    ship: ElementId,
    moon: ElementId,
    degrees: f64,
}

impl Demo {
    fn new(creation: &eframe::CreationContext<'_>) -> Result<Self> {
        let mut ui = Ui::<Drag>::new("Moon", (600.0, 420.0));
        let moon = Geometry::parse("M420,90 A120,120 0 1 0 420,330 A170,170 0 0 1 420,90 Z")?;
        let moon = ui.add(Element::path(moon).fill(Color::SILVER))?;
        let ship = Element::polygon([(40.0, 0.0), (-30.0, 22.0), (-18.0, 0.0), (-30.0, -22.0)]);
        let ship = ui.add(ship.position((120.0, 210.0)).fill(Color::BLUE).cursor(Cursor::Grab))?;
        ui.add(controls::text_box("A text box of the scene").position((20.0, 20.0)).width(240.0))?;
        ui.observe(None, move |drag, ui, event| {
            let held = Some(ship).filter(|_| event.source() == ship);
            drag.handle(ui, event, held.as_slice()).map(drop)
        });
        let graphics = creation.wgpu_render_state.as_ref().ok_or("eframe is not drawing with wgpu")?;
        let scene = SceneWidget::new(App::new(ui, Drag::new()), &creation.egui_ctx, graphics);
        Ok(Self { scene, ship, moon, degrees: 0.0 })
    }

    fn show(&mut self, egui_ui: &mut egui::Ui) -> Result {
        let ui = &mut self.scene.app.ui;
        egui::Panel::left("controls").show(egui_ui, |panel| {
            panel.heading("egui");
            panel.add(egui::Slider::new(&mut self.degrees, -180.0..=180.0).text("Heading"));
            panel.label(if ui.overlaps(self.ship, self.moon) { "The ship has landed." } else { "No collision." });
        });
        ui.edit(self.ship)?.rotation_degrees(self.degrees)?;
        self.scene.show(egui_ui).map(drop)
    }
}

impl eframe::App for Demo {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        if let Err(error) = self.show(ui) {
            eprintln!("{error}");
        }
    }
}

fn main() -> eframe::Result {
    let viewport = egui::ViewportBuilder::default().with_inner_size([800.0, 420.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native(
        "Moon",
        options,
        Box::new(|creation| Ok(Box::new(Demo::new(creation).map_err(|it| it.to_string())?))),
    )
}
