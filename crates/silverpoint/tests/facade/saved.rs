//! One scene, saved in each version of the format by the release that wrote it, opens whole.

use silverpoint::prelude::*;
use silverpoint::{Effect, to_xaml};

fn current_version() -> Result<u32> {
    let scene = Scene::new();
    let saved = to_xaml(&scene, scene.root())?;
    let (_, rest) = saved.split_once("urn:silverpoint:format:").ok_or("no version is saved")?;
    Ok(rest.split('"').next().unwrap_or_default().parse()?)
}

/// Runs `check` on each version's file, and on what that file becomes when it is saved again.
fn for_each_version(check: fn(&mut Harness) -> Result) -> Result {
    for version in 1..=current_version()? {
        let file = format!("{}/tests/saved/format-{version}.xaml", env!("CARGO_MANIFEST_DIR"));
        let mut text = std::fs::read_to_string(&file).map_err(|cause| format!("{file}: {cause}"))?;
        assert!(text.contains(&format!("urn:silverpoint:format:{version}\"")), "{file}");
        for _ in 0..2 {
            let mut ui = Ui::new("Pump house", (420.0, 620.0));
            let root = ui.set_root(controls::loader().strict().parse(&text)?)?;
            let mut test = Harness::new(App::new(ui, ()))?;
            text = to_xaml(&test.ui, root)?;
            check(&mut test).map_err(|error| format!("format {version}: {error}"))?;
        }
    }
    Ok(())
}

fn named<const N: usize>(test: &Harness, names: [&str; N]) -> [ElementId; N] {
    names.map(|name| test.ui.find(name).unwrap_or_else(|| panic!("{name} is gone")))
}

#[test]
fn its_controls_have_their_values() -> Result {
    for_each_version(|test| {
        let ui = &test.ui;
        let texts = named(test, ["Start", "Auto", "Operator", "Notes", "Hint"]).map(|id| ui.text(id).unwrap());
        assert_eq!(texts, ["Start", "Automatic", "a <b>", "one\ntwo\nthree\nfour", "Check the seals"]);
        assert_eq!(named(test, ["Auto", "Well", "River"]).map(|id| ui.is_checked(id).unwrap()), [true, true, false]);
        assert_eq!(named(test, ["Speed", "Level"]).map(|id| ui.value(id).unwrap()), [4.0, 30.0]);
        let [valves, unit, stop] = named(test, ["Valves", "Unit", "Stop"]);
        assert_eq!([ui.items(valves)?, ui.items(unit)?].concat(), ["inlet", "outlet", "drain", "bar", "psi"]);
        assert_eq!([ui.selected_index(valves)?, ui.selected_index(unit)?], [Some(1); 2]);
        assert_eq!((ui.element(stop)?.fill(), ui.element(stop)?.font_size()), (Some(&Color::RED.into()), 20.0));
        Ok(())
    })
}

#[test]
fn its_controls_work() -> Result {
    for_each_version(|test| {
        let [well, river, speed, valves] = named(test, ["Well", "River", "Speed", "Valves"]);
        test.click_on(river)?;
        test.ui.focus(speed);
        test.key(Key::Right)?;
        assert_eq!((test.ui.is_checked(well)?, test.ui.value(speed)?), (false, 6.0));
        let point = test.point_on(valves)?;
        test.click_with(PointerButton::Secondary, point)?;
        let menu = test.ui.subtree(test.ui.popup().ok_or("no menu opened")?);
        let words: Vec<_> = menu.filter_map(|id| Some(test.ui.get(id)?.text()?.to_string())).collect();
        assert_eq!(words.concat(), "OpenEnterShut");
        Ok(())
    })
}

#[test]
fn its_picture_text_and_storyboards_are_there() -> Result {
    for_each_version(|test| {
        let [flag, caption, rotor, lamp] = named(test, ["Flag", "Caption", "Rotor", "Lamp"]);
        let ui = &mut test.ui;
        assert_eq!(ui.element(flag)?.bitmap().and_then(|bitmap| bitmap.pixel(0, 1)), Some(Color::BLUE));
        let to_host = ui.local_to_host(flag)?;
        let is_hit = |point: (f64, f64)| ui.topmost_at(to_host.transform_point2(point.into())) == Some(flag);
        assert_eq!([(10.0, 30.0), (30.0, 30.0)].map(is_hit), [true, false]);

        let spans = ui.element(caption)?.text().ok_or("no text")?.spans();
        let spans: Vec<_> = spans.iter().map(|span| (span.text.as_str(), span.font_weight)).collect();
        assert_eq!(spans, [("Größe: ", None), ("2 m² & more", Some(700))]);

        ui.begin_storyboard(lamp, "Alarm")?;
        ui.advance(1.0);
        let lamp = ui.element(lamp)?;
        assert_eq!((lamp.fill(), lamp.position().x), (Some(&Color::RED.into()), 150.0));
        assert_eq!((lamp.attribute("tag"), lamp.effect()), (Some("P-101 <north>"), Some(Effect::Blur { radius: 2.0 })));
        assert_eq!(ui.element(rotor)?.rotation_degrees(), 90.0);
        Ok(())
    })
}
