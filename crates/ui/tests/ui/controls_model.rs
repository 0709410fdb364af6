//! A control of the application's own, styles, templates, and properties by name.

use silverpoint_markup::{Document, to_xaml};
use silverpoint_scene::{Color, Element, State, Style, Template, ThemeColor, Variant};
use silverpoint_ui::accesskit::{Action, ActionData};
use silverpoint_ui::controls::{self, Control, ControlOptions, Field, Look, PropertyFeed, Theme};
use silverpoint_ui::{Event, Input, Key, On, PointerButton, Result, Ui, fields};

use crate::controls::{color, part, saying, upright};
use crate::controls_access::{ask, node};
use crate::controls_xaml::{id, run};
use crate::seen;

#[derive(Clone, Default)]
struct Dial {
    value: f64,
}

impl Control for Dial {
    const NAME: &str = "Dial";
    const ROLE: &str = "Slider";
    const FIELDS: &[Field<Self>] = fields!["Value" => value];

    fn frame() -> Style {
        Style::new().focusable(true)
    }

    fn parts() -> Option<Element> {
        Some(Element::rectangle(4.0, 20.0).attribute("part", "needle"))
    }

    fn coerce(&mut self) {
        self.value = self.value.clamp(0.0, 90.0);
    }

    fn show(&self, look: &mut Look<'_>) -> Result {
        look.part("needle", Style::new().rotation_degrees(self.value).fill(look.theme().accent));
        Ok(())
    }

    fn react<S: 'static>(&mut self, _: &mut Ui<S>, event: &mut Event) -> Result {
        match event.kind() {
            On::KeyDown if event.key() == Some(Key::Up) => self.value += 10.0,
            On::SetValue => self.value = event.text().parse()?,
            _ => {}
        }
        Ok(())
    }
}

#[test]
fn a_control_of_ones_own_has_values_keys_a_role_undo_and_a_name_in_xaml() -> Result {
    let (mut test, [dial]) = upright([Dial::element().name("dial")]);
    test.ui.register::<Dial>();
    let root = test.ui.root();
    test.ui.set_value(dial, 200.0)?;
    assert_eq!(test.ui.value(dial)?, 90.0);
    ask(&mut test, dial, Action::SetValue, Some(ActionData::NumericValue(20.0)))?;
    test.ui.enable_undo(root)?;
    test.key(Key::Tab)?;
    test.key(Key::Up)?;
    assert_eq!((node(&test, dial).numeric_value(), seen(&mut test).as_str()), (Some(30.0), "Change 0, Change 0"));

    let saved = to_xaml(&test.ui, root)?;
    assert!(saved.contains("<Dial ") && saved.contains(r#"Value="30""#) && !saved.contains("needle"), "{saved}");
    for document in [Dial::in_xaml(controls::loader()).strict().parse(&saved)?, Document::parse(&saved)?] {
        let mut again = run(document)?;
        again.ui.register::<Dial>();
        again.wait(0.0)?;
        assert_eq!(again.ui.element(part(&again, id(&again, "dial"), "needle"))?.rotation_degrees(), 30.0);
    }
    test.ui.undo();
    test.wait(0.0)?;
    assert_eq!(test.ui.element(part(&test, dial, "needle"))?.rotation_degrees(), 20.0);
    Ok(())
}

#[test]
fn a_style_lies_under_own_values_and_follows_states_and_the_theme() -> Result {
    let style = Style::new().fill(ThemeColor::Surface).height(40.0).when(State::Hovered, Style::new().fill(Color::RED));
    let (mut test, [card, own]) =
        upright([Element::border().style(style.clone()), controls::button("B").style(style).fill(Color::BLUE)]);
    let fill = |test: &silverpoint_ui::Harness<_>| test.ui.property(card, "Background").unwrap().to::<Color>();
    test.ui.set_theme(Theme::DARK);
    assert_eq!(fill(&test), Some(Theme::DARK.surface));
    let point = test.point_on(card)?;
    test.move_to(point)?;
    assert_eq!(fill(&test), Some(Color::RED));
    let point = test.point_on(own)?;
    test.move_to(point)?;
    assert_eq!(
        (fill(&test), color(&test, own), test.ui.element(own)?.height()),
        (Some(Theme::DARK.surface), Color::BLUE, Some(40.0))
    );
    assert!(!to_xaml(&test.ui, test.ui.root())?.contains("themed"));
    Ok(())
}

#[test]
fn a_template_replaces_the_parts_and_keeps_the_behaviour() -> Result {
    let parts = Element::grid()
        .child(Element::ellipse(60.0, 60.0).fill(Color::GRAY).name("disc"))
        .child(controls::presenter("content"));
    let template = Template::styled(
        parts,
        Style::new().when(State::Pressed, Style::new().part("disc", Style::new().fill(Color::RED))),
    );
    let (mut test, [button]) = upright([controls::button("Go").template(template)]);
    let (disc, point) = (controls::part(&test.ui, button, "disc").unwrap(), test.point_on(button)?);
    test.move_to(point)?;
    test.input(Input::ButtonDown(PointerButton::Primary))?;
    assert_eq!(color(&test, disc), Color::RED);
    test.input(Input::ButtonUp(PointerButton::Primary))?;
    assert_eq!((color(&test, disc), seen(&mut test).as_str()), (Color::GRAY, "Click 0"));
    test.ui.set_property(button, "Template", Variant::Null)?;
    test.wait(0.0)?;
    assert!(!test.ui.contains(disc) && test.ui.is_active(saying(&test, button, "Go")));
    Ok(())
}

#[test]
fn properties_are_listed_set_and_followed_by_name() -> Result {
    let (mut test, [slider]) = upright([controls::slider(0.0..=10.0)]);
    let mut feed = PropertyFeed::new();
    feed.watch(&test.ui, slider, "Value");
    test.key(Key::Tab)?;
    test.key(Key::End)?;
    assert_eq!(feed.changes(&test.ui).iter().map(|change| change.value.to()).collect::<Vec<_>>(), [Some(10.0)]);
    for property in test.ui.properties(slider)? {
        test.ui
            .set_property(slider, property.name, property.value.clone())
            .map_err(|error| format!("{}: {error}", property.name))?;
        assert_eq!(test.ui.property(slider, property.name)?, property.value, "{}", property.name);
    }
    assert!(test.ui.property(slider, "Volume").unwrap_err().to_string().contains("\"Volume\""));
    Ok(())
}

#[test]
fn triggers_on_events_begin_pause_resume_and_stop_a_storyboard() -> Result {
    let xaml = r#"<Canvas><Rectangle x:Name="Box" Width="50" Height="50" Fill="Red"><Rectangle.Triggers>
        <EventTrigger RoutedEvent="MouseLeftButtonDown"><BeginStoryboard x:Name="Grow"><Storyboard>
          <DoubleAnimation Storyboard.TargetProperty="Height" From="50" To="450" Duration="0:0:4"/></Storyboard></BeginStoryboard></EventTrigger>
        <EventTrigger RoutedEvent="MouseLeave"><PauseStoryboard BeginStoryboardName="Grow"/></EventTrigger>
        <EventTrigger RoutedEvent="MouseEnter"><ResumeStoryboard BeginStoryboardName="Grow"/></EventTrigger>
        <EventTrigger RoutedEvent="MouseWheel"><StopStoryboard BeginStoryboardName="Grow"/></EventTrigger>
        </Rectangle.Triggers></Rectangle></Canvas>"#;
    let mut test = run(controls::loader().strict().parse(xaml)?)?;
    test.click((9.0, 9.0))?;
    let mut heights = Vec::new();
    for input in [
        Input::PointerMoved((8.0, 8.0).into()),
        Input::PointerLeft,
        Input::PointerMoved((8.0, 8.0).into()),
        Input::Wheel((0.0, 1.0).into()),
    ] {
        test.input(input)?;
        test.wait(1.0)?;
        heights.push(test.ui.element(id(&test, "Box"))?.actual_size().y.round());
    }
    assert_eq!(heights, [150.0, 150.0, 250.0, 50.0]);
    Ok(())
}
