//! What the browser gives an application, as the probe tells it.

use std::process::Command;
use std::time::Duration;

use serde_json::json;

use super::chromium::{Api, Chromium};
use super::tab::{ALT, CONTROL, Tab};
use crate::Result;
use crate::library::Library;

const RED: u32 = 0xFF0000;
const WHITE: u32 = 0xFFFFFF;

fn open<'a>(chromium: &'a mut Chromium, script: &str) -> Result<Tab<'a>> {
    let mut tab = Tab::open(chromium, "probe/", (500, 400), script)?;
    tab.expect("Resize [500, 400]")?;
    tab.expect_picture("probe", |shot| shot.at((60, 60)) == Some(RED))?;
    Ok(tab)
}

pub(super) fn the_picture_follows_a_drag_a_resize_and_the_pixel_ratio(chromium: &mut Chromium) -> Result {
    let mut tab = open(chromium, "")?;
    tab.expect_api()?;
    tab.click((23, 23))?;
    tab.expect("Click root [23, 23] Primary Mouse")?;
    tab.drag((60, 60), (100, 200))?;
    tab.expect("Release disc [100, 200] Primary Mouse")?;
    tab.expect_true("document.querySelector('canvas').style.cursor === 'pointer'")?;
    tab.expect_picture("dragged", |shot| (shot.at((100, 200)), shot.at((60, 60))) == (Some(RED), Some(WHITE)))?;
    tab.resize((450, 300), 2.0)?;
    tab.expect("Resize [450, 300]")?;
    tab.expect_true("document.querySelector('canvas').width === 900")?;
    // A disc of 80 pixels' radius, less its smoothed edge, which a stretched picture would have wider.
    tab.expect_picture("doubled", |shot| {
        shot.at((200, 400)) == Some(RED) && (19_750..20_106).contains(&shot.count(RED))
    })?;
    tab.click((100, 200))?;
    tab.expect("Click disc [100, 200] Primary Mouse")
}

pub(super) fn the_scene_outlives_a_lost_device(chromium: &mut Chromium) -> Result {
    let keep_devices = "const ask = GPUAdapter.prototype.requestDevice; window.devices = [];
        GPUAdapter.prototype.requestDevice = async function (wish) { devices.push(await ask.call(this, wish)); return devices.at(-1); };";
    let mut tab = open(chromium, keep_devices)?;
    tab.drag((60, 60), (100, 200))?;
    tab.expect_picture("before-loss", |shot| shot.at((100, 200)) == Some(RED))?;
    if tab.chromium.api == Api::WebGpu {
        tab.evaluate("devices[0].destroy()")?;
        tab.expect_true("devices.length === 2")?;
    } else {
        tab.evaluate("window.loss = document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context'); loss.loseContext()")?;
        tab.drag((100, 200), (110, 200))?;
        tab.drag((110, 200), (100, 200))?;
        tab.evaluate("loss.restoreContext()")?;
    }
    tab.expect_picture("after-loss", |shot| shot.at((100, 200)) == Some(RED))?;
    tab.drag((100, 200), (300, 300))?;
    tab.expect_picture("after-loss", |shot| shot.at((300, 300)) == Some(RED)).map(drop)
}

pub(super) fn a_picture_is_made_without_blocking(chromium: &mut Chromium) -> Result {
    let mut tab = open(chromium, "")?;
    tab.key("F1")?;
    tab.expect("Picture #FF102030")
}

pub(super) fn it_sleeps_at_rest_and_wakes_for_a_feed(chromium: &mut Chromium) -> Result {
    let count_waits = "window.waits = 0; for (const name of ['requestAnimationFrame', 'setTimeout']) {
        const wait = window[name]; window[name] = (...all) => (waits++, wait(...all)); }";
    let mut tab = open(chromium, count_waits)?;
    tab.key("F2")?;
    tab.expect("Frame 10")?;
    tab.key("F2")?;
    tab.key("F9")?;
    ["Fed 1", "Fed 2", "Fed 3"].into_iter().try_for_each(|line| tab.expect(line))?;
    tab.until("a second with no frame and no timer", |tab| {
        let before = tab.evaluate("waits")?;
        std::thread::sleep(Duration::from_secs(1));
        Ok((before.as_u64() > Some(10) && tab.evaluate("waits")? == before).then_some(()))
    })
}

pub(super) fn fingers_pens_wheels_and_touchpads_are_told_apart(chromium: &mut Chromium) -> Result {
    let mut tab = open(chromium, "")?;
    tab.touch("touchStart", &[(60, 60)])?;
    tab.touch("touchEnd", &[])?;
    tab.expect("Click disc [60, 60] Primary Touch")?;
    tab.touch("touchStart", &[(100, 300), (200, 300)])?;
    tab.touch("touchMove", &[(100, 300), (300, 300)])?;
    tab.touch("touchEnd", &[])?;
    tab.expect("Pinch 2.0")?;
    let pen = |buttons: u32, force: f64| json!({ "pointerType": "pen", "button": "left", "buttons": buttons, "force": force });
    tab.mouse("mouseMoved", (50, 50), json!({ "pointerType": "pen" }))?;
    tab.mouse("mousePressed", (70, 70), pen(1, 0.25))?;
    tab.mouse("mouseReleased", (70, 70), pen(0, 0.0))?;
    tab.expect("Press disc [70, 70] Primary Pen 0.25")?;
    tab.mouse("mousePressed", (9, 300), json!({ "button": "right", "buttons": 2 }))?;
    tab.mouse("mouseReleased", (9, 300), json!({ "button": "right" }))?;
    tab.expect("Press root [9, 300] Secondary Mouse")?;
    tab.mouse("mouseWheel", (9, 300), json!({ "deltaX": 0, "deltaY": -100 }))?;
    tab.expect("Wheel [0, 48]")?;
    // The protocol can only turn a wheel.
    for (more, wanted) in [
        ("deltaY: 7, wheelDeltaY: -21", "Scroll [-0, -7]"),
        ("deltaY: -10, wheelDeltaY: 30, ctrlKey: true", "Pinch 1.1"),
    ] {
        tab.evaluate(&format!(
            "document.querySelector('canvas').dispatchEvent(new WheelEvent('wheel', {{ {more} }}))"
        ))?;
        tab.expect(wanted)?;
    }
    Ok(())
}

pub(super) fn text_is_typed_and_composed_in_any_layout(chromium: &mut Chromium) -> Result {
    let mut tab = open(chromium, "")?;
    tab.chord(0, "KeyW", "z")?;
    tab.expect("Key Char('z') at Char('w')")?;
    tab.click((250, 35))?;
    tab.chord(ALT, "KeyF", "f")?;
    tab.expect("Alt+F")?;
    tab.chord(0, "KeyZ", "я")?;
    tab.expect("Change first я")?;
    tab.expect_true("(box => box.left > 180 && box.left < 230 && box.top > 20 && box.top < 40)(document.activeElement.getBoundingClientRect())")?;
    let compose = |tab: &mut Tab<'_>, text| {
        tab.call("Input.imeSetComposition", json!({ "text": text, "selectionStart": 1, "selectionEnd": 1 }))
    };
    compose(&mut tab, "に")?;
    tab.expect("Preedit first に")?;
    for (text, whole) in [("日本", "я日本"), ("é", "я日本é")] {
        tab.call("Input.insertText", json!({ "text": text }))?;
        tab.expect(&format!("Change first {whole}"))?;
    }
    compose(&mut tab, "ご")?;
    tab.click((250, 85))?;
    tab.expect("Change first я日本éご")?;
    tab.type_letters("a")?;
    tab.expect("Change second a")
}

pub(super) fn text_and_pictures_are_copied_and_pasted(chromium: &mut Chromium) -> Result {
    let grant = json!({ "permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"] });
    chromium.call(None, "Browser.grantPermissions", grant)?;
    let mut tab = open(chromium, "")?;
    tab.chord(CONTROL, "KeyC", "с")?;
    tab.expect_true("navigator.clipboard.readText().then(text => text === 'from the probe')")?;
    tab.evaluate("navigator.clipboard.writeText('by a menu')")?;
    tab.key("F7")?;
    tab.expect("Pasted by a menu")?;
    tab.key("F6")?;
    tab.expect_true("navigator.clipboard.read().then(items => items[0].types.includes('image/png'), () => false)")?;
    tab.chord(CONTROL, "KeyV", "v")?;
    tab.expect("Pasted Some([255, 0, 0, 255, 0, 0, 255, 255])")?;
    tab.evaluate("navigator.clipboard.writeText('Grüße')")?;
    tab.chromium.call(None, "Browser.resetPermissions", json!({}))?;
    tab.chord(CONTROL, "KeyV", "м")?;
    tab.expect("Pasted Grüße")?;
    tab.click((250, 35))?;
    tab.chord(CONTROL, "KeyV", "v")?;
    tab.expect("Change first Grüße")
}

pub(super) fn the_page_is_a_window(chromium: &mut Chromium) -> Result {
    let mut tab = open(chromium, "")?;
    tab.expect_title("Probe")?;
    tab.expect_true("document.querySelector('link[rel=icon]').href.startsWith('blob:')")?;
    tab.call(
        "Emulation.setEmulatedMedia",
        json!({ "features": [{ "name": "prefers-color-scheme", "value": "dark" }] }),
    )?;
    tab.expect("Dark")?;
    tab.drop_file((60, 60), "note.txt", "hello")?;
    tab.expect("Drop disc note.txt=hello")?;
    for is_full in [true, false] {
        tab.key("F4")?;
        tab.expect_true(&format!("!!document.fullscreenElement === {is_full}"))?;
    }
    tab.key("F3")?;
    tab.expect_picture("second-window", |shot| shot.at((250, 220)) == Some(0x00FF00))?;
    tab.click((250, 220))?;
    tab.expect("The second window reaches Probe")?;
    tab.expect_true("!document.querySelector('dialog')")?;
    tab.click((9, 300))?;
    tab.key("F10")?;
    tab.expect("Stored None")?;
    tab.key("F8")?;
    tab.post("Page.reload")?;
    tab.event("Page.javascriptDialogOpening")?;
    tab.call("Page.handleJavaScriptDialog", json!({ "accept": false }))?;
    tab.key("F8")?;
    tab.post("Page.reload")?;
    tab.event("Page.loadEventFired")?;
    tab.expect_title("Probe")?;
    tab.key("F10")?;
    tab.expect("Stored Some(\"kept\")")
}

pub(super) fn a_game_has_the_same_bits_as_on_the_desktop(chromium: &mut Chromium) -> Result {
    let probe = Library::build()?.program.with_file_name(format!("probe{}", std::env::consts::EXE_SUFFIX));
    let native = String::from_utf8(Command::new(probe).arg("replay").output()?.stdout)?;
    let mut tab = Tab::open(chromium, "probe/", (500, 400), "")?;
    tab.expect_title("Probe")?;
    let here = tab.evaluate("import('./probe.js').then(it => it.replay())")?;
    println!("The game's digest is {here}.");
    if here == native.trim() { Ok(()) } else { Err(format!("on the desktop it is {native}").into()) }
}
