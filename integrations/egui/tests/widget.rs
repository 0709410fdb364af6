//! The widget in an egui context with no window. It needs an adapter.

use egui::{Context, CursorIcon, Event, FullOutput, OutputCommand, PointerButton, RawInput, Rect, pos2, vec2};
use egui_wgpu::{RenderState, wgpu};
use silverpoint::prelude::*;
use silverpoint_egui::SceneWidget;

/// The room above the widget.
const BAR: f32 = 50.0;

struct Bench {
    context: Context,
    widget: SceneWidget<Vec<DVec2>>,
    field: ElementId,
    disc: ElementId,
    time: f64,
}

impl Bench {
    /// A disc that notes where it is released, and a text box.
    fn new() -> Result<Self> {
        let mut ui = Ui::<Vec<DVec2>>::new("", (10.0, 10.0));
        let disc = ui.add(Element::ellipse(80.0, 80.0).fill(Color::RED).cursor(Cursor::Hand))?;
        let field = ui.add(controls::text_box("").position((100.0, 0.0)).width(200.0))?;
        ui.on(disc, On::Press, move |_, ui, _| {
            ui.capture_pointer(disc);
            Ok(())
        });
        ui.on(disc, On::Release, |releases, _, event| {
            releases.push(event.position());
            Ok(())
        });
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let graphics =
            pollster::block_on(RenderState::create(&Default::default(), &instance, None, Default::default()))?;
        let context = Context::default();
        let widget = SceneWidget::new(App::new(ui, Vec::new()), &context, &graphics);
        let mut bench = Self { context, widget, field, disc, time: 0.0 };
        bench.frame([]);
        Ok(bench)
    }

    fn frame(&mut self, events: impl IntoIterator<Item = Event>) -> FullOutput {
        self.time += 1.0;
        let screen_rect = Some(Rect::from_min_size(pos2(0.0, 0.0), vec2(400.0, 300.0)));
        let input =
            RawInput { screen_rect, time: Some(self.time), events: Vec::from_iter(events), ..Default::default() };
        let mut output = self.context.run_ui(input, |ui| {
            ui.add_space(BAR);
            self.widget.show(ui).unwrap();
        });
        output.textures_delta.clear();
        output
    }

    fn drag(&mut self, from: (f32, f32), to: (f32, f32)) {
        for (pos, pressed) in [(from.into(), true), (to.into(), false)] {
            self.frame([Event::PointerMoved(pos)]);
            let (button, modifiers) = (PointerButton::Primary, Default::default());
            self.frame([Event::PointerButton { pos, button, pressed, modifiers }]);
        }
    }
}

#[test]
fn the_pointer_hits_the_exact_shape_in_the_widgets_coordinates_and_a_drag_may_leave_it() -> Result {
    let mut bench = Bench::new()?;
    assert_eq!(bench.widget.app.ui.size(), DVec2::new(400.0, 250.0));
    bench.drag((3.0, BAR + 3.0), (3.0, BAR + 3.0));
    bench.drag((40.0, 10.0), (40.0, 10.0));
    bench.drag((40.0, BAR + 40.0), (60.0, 10.0));
    assert_eq!(bench.widget.app.state, [DVec2::new(60.0, -40.0)]);
    let output = bench.frame([Event::PointerMoved(pos2(40.0, BAR + 40.0))]);
    assert_eq!(output.platform_output.cursor_icon, CursorIcon::PointingHand);
    Ok(())
}

#[test]
fn text_and_the_clipboard_reach_the_scene_only_while_it_has_the_focus() -> Result {
    let mut bench = Bench::new()?;
    bench.drag((200.0, BAR + 15.0), (200.0, BAR + 15.0));
    let output = bench.frame([Event::Text("a".into()), Event::Paste("ß".into())]);
    assert!(output.platform_output.ime.is_some_and(|ime| ime.cursor_rect.min.x > 100.0 && ime.cursor_rect.min.y > BAR));
    let modifiers = if cfg!(target_os = "macos") { egui::Modifiers::MAC_CMD } else { egui::Modifiers::CTRL };
    let select_all = Event::Key { key: egui::Key::A, physical_key: None, pressed: true, repeat: false, modifiers };
    assert_eq!(bench.frame([select_all, Event::Copy]).platform_output.commands, [OutputCommand::CopyText("aß".into())]);
    bench.drag((200.0, 10.0), (200.0, 10.0));
    assert!(bench.frame([Event::Text("b".into())]).platform_output.ime.is_none());
    assert_eq!(bench.widget.app.ui.text(bench.field)?, "aß");
    Ok(())
}

#[test]
fn it_follows_eguis_clock_and_asks_for_frames_only_while_it_moves() -> Result {
    let mut bench = Bench::new()?;
    let wants_frame =
        |bench: &mut Bench| bench.frame([]).viewport_output[&egui::ViewportId::ROOT].repaint_delay.is_zero();
    bench.widget.app.ui.animate(bench.disc, Animation::new(Channel::Left).to(200.0).seconds(4.0))?;
    assert!(wants_frame(&mut bench));
    assert_eq!(bench.widget.app.ui.element(bench.disc)?.position().x, 50.0);
    let wishes: Vec<_> = (0..6).map(|_| wants_frame(&mut bench)).collect();
    assert_eq!((wishes[1], wishes[5]), (true, false));
    Ok(())
}
