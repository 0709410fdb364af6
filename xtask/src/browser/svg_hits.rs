//! What `silverpoint query` finds at points of SVG files, beside Chromium's `elementsFromPoint`.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::process::Command;

use flate2::read::GzDecoder;
use serde_json::{Value, json};

use super::chromium::Chromium;
use super::tab::Tab;
use crate::{Result, target};

const SIDE: u32 = 2000;
/// Half lie anywhere, and half on the outlines of shapes, where thin strokes are.
const POINTS: u32 = 400;

/// Shows a file without its scripts and animations, as large as fits, with an id on each shape. Gives that document,
/// those ids, and points outside the boxes of text, each with the shapes that are there.
const SURVEY: &str = r#"async (url, side, count) => {
    const request = Object.assign(new XMLHttpRequest(), { responseType: 'document' });
    await new Promise(done => { request.onload = done; request.open('GET', url); request.send(); });
    const svg = document.importNode(request.response.documentElement, true);
    svg.querySelectorAll('script, set, animate, animateColor, animateMotion, animateTransform').forEach(it => it.remove());
    for (const it of [svg, ...svg.querySelectorAll('*')])
        it.getAttributeNames().filter(name => name.startsWith('on')).forEach(name => it.removeAttribute(name));
    document.body.style = 'margin: 0; overflow: hidden';
    document.body.replaceChildren(svg);
    const own = svg.getBoundingClientRect(), box = svg.viewBox.baseVal.width ? svg.viewBox.baseVal : own;
    if (box === own) svg.setAttribute('viewBox', `0 0 ${own.width} ${own.height}`);
    const size = [box.width, box.height].map(length => Math.floor(length * side / Math.max(box.width, box.height)));
    ['width', 'height'].forEach((name, axis) => { svg.style.removeProperty(name); svg.setAttribute(name, size[axis]); });

    const shapes = [...svg.querySelectorAll('path, rect, circle, ellipse, line, polyline, polygon, image, use')];
    shapes.forEach((it, number) => { if (document.getElementById(it.id) !== it) it.id = `shape_${number}`; });
    const isShape = new Set(shapes);
    window.shapesAt = ([x, y]) => document.elementsFromPoint(x, y).filter(it => isShape.has(it)).map(it => it.id);

    let seed = 1;
    const random = () => (seed = seed * 48271 % 2147483647) / 2147483647;
    const lines = shapes.filter(it => it.getTotalLength && it.checkVisibility() && !it.closest('defs, symbol, clipPath, mask, pattern, marker'));
    const onALine = line => line.getPointAtLength(random() * line.getTotalLength()).matrixTransform(line.getScreenCTM());
    const texts = [...svg.querySelectorAll('text')].map(it => it.getBoundingClientRect());
    const isInText = ([x, y]) => texts.some(it => x > it.left - 8 && x < it.right + 8 && y > it.top - 8 && y < it.bottom + 8);
    const points = Array.from({ length: count }, (_, number) => number % 2 && lines.length
            ? onALine(lines[Math.floor(random() * lines.length)]) : { x: random() * size[0], y: random() * size[1] })
        .map(({ x, y }) => [x, y].map(at => Math.round(at * 64) / 64))
        .filter(at => at.every((value, axis) => value > 1 && value < size[axis] - 1) && !isInText(at));
    const text = new XMLSerializer().serializeToString(svg);
    return { text, ids: shapes.map(it => it.id), points: points.map(at => ({ at, hits: shapesAt(at) })) };
}"#;

/// A point is at an edge if either program's answer changes within half a pixel.
fn around(point: &Value) -> Vec<Value> {
    let at = |axis: usize, step: f64| point[axis].as_f64().map(|at| at + step);
    let steps = [0.125, -0.125, 0.5, -0.5].into_iter().flat_map(|step| [(step, 0.0), (0.0, step)]);
    steps.map(|(x, y)| json!([at(0, x), at(1, y)])).collect()
}

/// `site` is the folder that the browser is served.
pub(super) fn run(chromium: &mut Chromium, site: &Path, files: &[&str]) -> Result {
    fs::write(site.join("blank.html"), r#"<!doctype html><link rel="icon" href="data:,">"#)?;
    let (mut compared, mut with_hits, mut wrong) = (0, 0, 0);
    for (number, path) in files.iter().enumerate() {
        let file = File::open(path).map_err(|cause| format!("{path}: {cause}"))?;
        let mut reader: Box<dyn Read> =
            if path.ends_with('z') { Box::new(GzDecoder::new(file)) } else { Box::new(file) };
        let copy = site.join(format!("{number}.svg"));
        std::io::copy(&mut reader, &mut File::create(&copy)?)?;

        let mut tab = Tab::open(chromium, "blank.html", (SIDE, SIDE), "")?;
        let survey = tab.evaluate(&format!("({SURVEY})('{number}.svg', {SIDE}, {POINTS})"));
        let survey = survey.map_err(|cause| format!("{path}: {cause}"))?;
        fs::write(&copy, survey["text"].as_str().ok_or("the page gave no document")?)?;
        let (shapes, points): (HashSet<_>, _) = (list(&survey["ids"]).iter().collect(), list(&survey["points"]));
        let ours_at = |points: &[Value]| -> Result<Vec<Value>> {
            let only_shapes =
                |reply: Value| list(&reply["hits"]).iter().filter(|id| shapes.contains(id)).cloned().collect();
            Ok(query(&copy, points)?.into_iter().map(only_shapes).collect())
        };
        let places: Vec<_> = points.iter().map(|point| point["at"].clone()).collect();
        for ((point, at), ours) in points.iter().zip(&places).zip(ours_at(&places)?) {
            let theirs = &point["hits"];
            if ours != *theirs {
                let theirs_around = tab.evaluate(&format!("{}.map(shapesAt)", json!(around(at))))?;
                if list(&theirs_around).iter().any(|it| it != theirs)
                    || ours_at(&around(at))?.iter().any(|it| *it != ours)
                {
                    continue;
                }
                wrong += 1;
                println!("{path} at {at}: Chromium finds {theirs}, and silverpoint {ours}");
            }
            (compared, with_hits) = (compared + 1, with_hits + usize::from(!list(&ours).is_empty()));
        }
    }
    println!("{} of {compared} points have the same shapes in the same order; {with_hits} have any.", compared - wrong);
    if with_hits > 0 && wrong == 0 { Ok(()) } else { Err("not every point has the same shapes".into()) }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn query(file: &Path, points: &[Value]) -> Result<Vec<Value>> {
    let requests = file.with_extension("jsonl");
    fs::write(
        &requests,
        String::from_iter(points.iter().map(|it| format!("{}\n", json!({ "op": "point", "at": it })))),
    )?;
    let mut program = Command::new(target().join("debug/silverpoint"));
    let output =
        program.arg("query").arg(file).arg(format!("--size={SIDE}x{SIDE}")).stdin(File::open(requests)?).output();
    let output =
        output.map_err(|cause| format!("the debug build of silverpoint, which `cargo xtask test` makes: {cause}"))?;
    let replies =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter().collect::<serde_json::Result<Vec<_>>>()?;
    if replies.len() == points.len() { Ok(replies) } else { Err(String::from_utf8_lossy(&output.stderr).into()) }
}
