//! A virtual list, tree and table of a thousand and of a million rows.

use silverpoint_scene::{Element, ElementId};
use silverpoint_ui::controls::{self, Row};
use silverpoint_ui::{App, Harness, Input, Ui};
use turns::{Result, report, resident_bytes};

use crate::editing::frame_time;
use crate::screen::Screen;

fn row(key: usize) -> Row {
    let row = Row::new([format!("Alarm {key}").into(), (key % 97).into(), "Level high".into()]);
    if key.is_multiple_of(7) { row.height(44.0) } else { row }
}

fn open(ui: &mut Ui<()>, control: &Element, count: usize) -> silverpoint_ui::Result<ElementId> {
    let root = ui.root();
    ui.clear(root)?;
    let id = ui.add(control.clone())?;
    ui.on_row(id, |(), key| row(key));
    ui.set_rows(id, 0..count).map(|()| id)
}

pub fn many_rows() -> Result {
    let mut screen = Screen::new()?;
    let table = controls::table(["Name", "Zone", "State"]);
    for (name, control) in [("list", controls::virtual_list()), ("tree", controls::tree()), ("table", table)] {
        for count in [1000, 1_000_000] {
            let mut ui = Ui::new("", (800.0, 600.0));
            let mut id = ui.set_root(Element::grid())?;
            let mut test = Harness::new(App::new(ui, ())).map_err(|error| error.to_string())?;
            let opening =
                frame_time((&mut test, &mut screen), |test| open(&mut test.ui, &control, count).map(|new| id = new))?;
            let scrolling = frame_time((&mut test, &mut screen), |test| test.scroll((400.0, 300.0), (0.0, -560.0)))?;
            let (mut key, mut height) = (count, 600.0);
            let inserting = frame_time((&mut test, &mut screen), |test| {
                key += 1;
                test.ui.insert_row(id, 500, key)
            })?;
            let resizing = frame_time((&mut test, &mut screen), |test| {
                height += 10.0;
                test.input(Input::Resized((height + 200.0, height).into()))
            })?;
            // Keys in no order, each selected, are the most that it holds.
            let before = resident_bytes();
            let scattered = (0..count).map(|place| place * 7919 % count);
            test.ui
                .set_rows(id, scattered)
                .and(test.ui.set_selected_rows(id, 0..count))
                .and(test.wait(0.1))
                .map_err(|error| error.to_string())?;
            let bytes = (resident_bytes() - before) / count as f64;
            for (what, time) in [("open", opening), ("scroll", scrolling), ("insert", inserting), ("resize", resizing)]
            {
                report(&format!("{name}, {what} with {count}, ms"), time, 0);
            }
            if count > 1000 {
                report(&format!("{name}, bytes a row"), bytes, 0);
            }
        }
    }
    Ok(())
}
