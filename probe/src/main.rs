//! Says, a line at a time, what its host gives it. The function keys make it ask things of the host.
//!
//! With the argument `once` it animates for a moment and closes, and with `replay` it only prints a game's digest.

#[cfg(target_family = "wasm")]
mod query;
mod replay;

use std::fmt::Display;

use silverpoint::prelude::*;
use silverpoint::{Bitmap, Gpu, Hook, View};
use silverpoint_examples::{feed, storage};

const FRAMES_SHOWN_ONCE: u32 = 30;

#[derive(Default)]
struct Probe {
    animation: Option<Hook>,
    has_unsaved_work: bool,
}

fn say(line: impl Display) {
    #[cfg(target_family = "wasm")]
    web_sys::console::log_1(&line.to_string().into());
    println!("{line}");
}

fn describe(ui: &Ui<Probe>, event: &Event) -> Result<Option<String>> {
    let (kind, at) = (event.kind(), event.position().round());
    let source = ui.get(event.source()).and_then(|source| source.name()).unwrap_or("root");
    Ok(Some(match kind {
        On::Press | On::Click | On::Release => {
            let pressure = event.pressure().map(|pressure| format!(" {pressure:.2}")).unwrap_or_default();
            format!(
                "{kind:?} {source} {at} {:?} {:?}{pressure}",
                event.button().ok_or("no button")?,
                event.pointer_kind()
            )
        }
        On::Wheel => format!("{} {}", if event.is_pixel_scroll() { "Scroll" } else { "Wheel" }, event.delta().round()),
        On::Pinch => format!("Pinch {:.1}", event.scale()),
        On::KeyDown => {
            format!("Key {:?} at {:?}", event.key().ok_or("no key")?, event.physical_key().ok_or("no place")?)
        }
        On::Preedit => format!("Preedit {source} {}", event.text()),
        On::Change => format!("Change {source} {}", ui.text(event.source())?),
        On::Resize => format!("Resize {}", ui.size()),
        On::ColorScheme => format!("{:?}", ui.color_scheme()),
        On::Drop => {
            let read =
                |file: &silverpoint::DroppedFile| Ok(format!("{}={}", file.name(), String::from_utf8(file.read()?)?));
            format!("Drop {source} {}", event.files().iter().map(read).collect::<Result<Vec<_>>>()?.join(" "))
        }
        On::Close => "Close".into(),
        _ => return Ok(None),
    }))
}

fn paste(_: &mut Probe, ui: &mut Ui<Probe>) -> Result {
    match ui.clipboard() {
        text if !text.is_empty() => say(format!("Pasted {text}")),
        _ => say(format!("Pasted {:?}", ui.clipboard_image().map(|image| image.rgba().to_vec()))),
    }
    Ok(())
}

fn two_pixels() -> Result<Bitmap> {
    Ok(Bitmap::from_rgba(2, 1, vec![255, 0, 0, 255, 0, 0, 255, 255])?)
}

fn second_window(ui: &Ui<Probe>) -> App {
    let (first, mut second) = (ui.remote(), Ui::new("Second", (200.0, 100.0)));
    second.set_background(Color::hex(0x00FF00));
    second.on(second.root(), On::Click, move |_, ui, _| {
        first.run(|_, ui| {
            say(format!("The second window reaches {}", ui.title()));
            Ok(())
        });
        ui.exit();
        Ok(())
    });
    App::new(second, ())
}

async fn picture() -> Result<Option<Color>> {
    let mut scene = Scene::new();
    scene.add(Element::rectangle(9.0, 9.0).fill(Color::hex(0x102030)))?;
    Ok(Gpu::new_async().await?.renderer().picture_async(&scene, &View::new(9, 9)).await?.pixel(4, 4))
}

fn animate(ui: &mut Ui<Probe>, disc: ElementId, last: Option<u32>) -> Hook {
    let mut frames = 0;
    ui.on_frame(move |_, ui, _| {
        frames += 1;
        ui.edit(disc)?.rotation_degrees(f64::from(frames % 2) / 100.0)?;
        if frames % 10 == 0 {
            say(format!("Frame {frames}"));
        }
        if Some(frames) == last {
            ui.exit();
        }
        Ok(())
    })
}

fn act(probe: &mut Probe, ui: &mut Ui<Probe>, key: u8, disc: ElementId) -> Result {
    match key {
        1 => {
            ui.spawn(picture(), |_, _, pixel| pixel.map(|pixel| say(format!("Picture {}", pixel.unwrap_or_default()))));
        }
        2 => match probe.animation.take() {
            Some(animation) => ui.cancel(animation),
            None => probe.animation = Some(animate(ui, disc, None)),
        },
        3 => {
            let second = second_window(ui);
            ui.open_window(second);
        }
        4 => {
            let is_fullscreen = ui.is_fullscreen();
            ui.set_fullscreen(!is_fullscreen);
        }
        6 => ui.set_clipboard_image(two_pixels()?),
        7 => ui.with_clipboard(paste),
        8 => probe.has_unsaved_work ^= true,
        9 => {
            let mut count = 0;
            feed::every(ui.remote(), 0.05, move |remote| {
                count += 1;
                remote.run(move |_, _| {
                    say(format!("Fed {count}"));
                    Ok(())
                }) && count < 3
            });
        }
        _ => {
            say(format!("Stored {:?}", storage::load("probe")?));
            storage::store("probe", "kept")?;
        }
    }
    Ok(())
}

fn main() -> Result {
    if std::env::args().any(|argument| argument == "replay") {
        return replay::digest().map(say);
    }
    let mut ui = Ui::<Probe>::new("Probe", (400.0, 300.0));
    ui.set_icon(two_pixels()?);
    ui.set_min_size((120.0, 90.0));
    let disc = Element::ellipse(80.0, 80.0).position((20.0, 20.0)).fill(Color::hex(0xFF0000)).cursor(Cursor::Hand);
    let disc = ui.add(disc.name("disc"))?;
    for (name, y) in [("first", 20.0), ("second", 70.0)] {
        ui.add(controls::text_box("").name(name).width(200.0).position((180.0, y)))?;
    }
    ui.on(disc, On::Press, move |_, ui, _| {
        ui.capture_pointer(disc);
        Ok(())
    });
    ui.on(disc, On::Move, move |_, ui, event| {
        let offset = if ui.captor() == Some(disc) { event.delta() } else { DVec2::ZERO };
        Ok(ui.edit(disc)?.move_by(offset).map(drop)?)
    });
    ui.observe(None, |probe, ui, event| {
        describe(ui, event)?.into_iter().for_each(say);
        if event.kind() == On::Close && probe.has_unsaved_work {
            event.set_handled();
        }
        Ok(())
    });
    for key in [1, 2, 3, 4, 6, 7, 8, 9, 10] {
        ui.on_shortcut(Modifiers::NONE, Key::F(key), move |probe, ui| act(probe, ui, key, disc));
    }
    ui.on_shortcut(Modifiers::COMMAND, 'v', paste);
    ui.on_shortcut(Modifiers::COMMAND, 'c', |_, ui| {
        ui.set_clipboard("from the probe");
        say("Copied");
        Ok(())
    });
    ui.on_shortcut(Modifiers::ALT, 'f', |_, _| {
        say("Alt+F");
        Ok(())
    });
    if std::env::args().nth(1).is_some_and(|argument| argument == "once") {
        animate(&mut ui, disc, Some(FRAMES_SHOWN_ONCE));
    }
    App::new(ui, Probe::default()).run()
}
