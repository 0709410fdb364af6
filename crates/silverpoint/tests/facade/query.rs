//! The `query`, `hit` and `overlap` commands.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Output, Stdio};

use fastrand::Rng;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::program::silverpoint;

const SCENE: &str = r#"<Grid x:Name="root" Background="White"><Canvas x:Name="field">
    <Rectangle x:Name="wall" Canvas.Left="100" Width="20" Height="100" Fill="Gray"/>
    <Canvas x:Name="ship" Canvas.Top="40">
        <Rectangle Width="20" Height="20" Fill="Red"/>
        <Ellipse x:Name="dome" Canvas.Left="5" Canvas.Top="5" Width="10" Height="10" Fill="Blue"/>
    </Canvas>
    <Path x:Name="ring" Data="M200,0 h40 v40 h-40 Z" Stroke="Red" StrokeThickness="4" Clip="M190,-10 h70 v30 h-70 Z"/>
    <Canvas x:Name="flat" RenderTransform="0,0,0,1,0,0"/>
</Canvas></Grid>"#;

/// Starts a command on a file that holds the scene.
fn start(command: &str, rest: &str) -> (Child, TempDir) {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("in.xaml"), SCENE).unwrap();
    let mut program = silverpoint();
    program.args([command, "in.xaml"]).args(rest.split_whitespace()).current_dir(&folder);
    (program.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap(), folder)
}

/// The exit status, and all that it wrote.
fn run(command: &str, rest: &str) -> (i32, String) {
    let (child, _folder) = start(command, rest);
    let Output { status, stdout, stderr } = child.wait_with_output().unwrap();
    (status.code().unwrap(), String::from_utf8([stdout, stderr].concat()).unwrap())
}

/// A `query` process that is asked one line at a time, so a reply that is not flushed would never come.
struct Session(Child, #[expect(dead_code, reason = "kept for its file")] TempDir);

impl Session {
    fn new(flags: &str) -> Self {
        let (child, folder) = start("query", flags);
        Self(child, folder)
    }

    fn send(&mut self, line: &[u8]) -> Value {
        self.0.stdin.as_mut().unwrap().write_all(&[line, b"\n"].concat()).unwrap();
        let mut reply = String::new();
        BufReader::new(self.0.stdout.as_mut().unwrap()).read_line(&mut reply).unwrap();
        serde_json::from_str(&reply).unwrap_or_else(|_| panic!("no reply to {}", String::from_utf8_lossy(line)))
    }

    fn ask(&mut self, request: Value) -> Value {
        self.send(request.to_string().as_bytes())
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let status = self.0.wait().unwrap();
        assert!(status.success() || std::thread::panicking(), "{status}");
    }
}

#[test]
fn each_op_answers_in_its_own_fields() {
    let mut session = Session::new("");
    for (request, expected) in [
        (json!({"op": "point", "at": [10, 50]}), json!({"hits": ["dome", "ship", "field", "root"]})),
        (json!({"op": "point", "at": [97, 5], "radius": 3, "subtree": "field"}), json!({"hits": ["wall", "field"]})),
        (json!({"op": "rect", "rect": [20, 60, -20, -20], "mode": "contains"}), json!({"hits": ["dome", "ship"]})),
        (json!({"op": "polygon", "points": [[100, 0]], "subtree": "wall"}), json!({"hits": ["wall"]})),
        (json!({"op": "overlap", "a": "dome", "b": "ship"}), json!({"relation": "b_contains_a"})),
        (json!({"op": "bounds", "of": "ring"}), json!({"min": [198.0, -2.0], "max": [242.0, 20.0]})),
        (json!({"op": "bounds", "of": "flat"}), json!({"min": null, "max": null})),
        (
            json!({"op": "transform", "from": "ship", "to": "wall"}),
            json!({"matrix": [1.0, 0.0, 0.0, 1.0, -100.0, 40.0]}),
        ),
        (json!({"op": "distance", "a": "ship", "b": "wall"}), json!({"distance": 80.0})),
        (json!({"op": "ray", "from": [60, 41], "to": [-20, 41], "subtree": "field"}), json!({"hit": "ship", "t": 0.5})),
        (json!({"op": "sweep", "a": "ship", "by": [160, 0], "b": "wall"}), json!({"t": 0.5, "normal": [-1.0, 0.0]})),
        (json!({"op": "contact", "a": "ship", "b": "wall"}), json!({"depth": null})),
        (json!({"op": "set", "name": "ship", "property": "Canvas.Left", "value": "80"}), json!({"ok": true})),
        (json!({"op": "contact", "a": "ship", "b": "wall"}), json!({"depth": 0.0, "normal": [-1.0, 0.0]})),
        (json!({"op": "pairs", "among": "field"}), json!({"pairs": [["wall", "ship"]]})),
        (json!({"op": "remove", "name": "ship"}), json!({"ok": true})),
        (json!({"op": "bounds", "of": "dome"}), json!({"error": "no element is named \"dome\""})),
        (
            json!({"op": "set", "name": "wall", "property": "RenderTransform", "value": "1e307,0,0,1,0,0"}),
            json!({"ok": true}),
        ),
        (json!({"op": "bounds", "of": "wall"}), json!({"error": "the bounds have numbers too large to write"})),
        (json!({"op": "remove", "name": "root"}), json!({"ok": true})),
        (json!({"op": "point", "at": [110, 50]}), json!({"hits": []})),
    ] {
        let reply = session.ask(request.clone());
        for (field, value) in expected.as_object().unwrap() {
            assert_eq!(reply.get(field), Some(value), "{request} got {reply}");
        }
    }
}

#[test]
fn the_host_is_a_thousand_units_square_unless_told() {
    let corner = |flags| Session::new(flags).ask(json!({"op": "bounds", "of": "root"}))["max"].clone();
    assert_eq!([corner(""), corner("--size 300x200")], [json!([1000.0, 1000.0]), json!([300.0, 200.0])]);
}

#[test]
fn a_bad_request_gets_an_error_that_names_the_cause_and_changes_nothing() {
    let mut session = Session::new("");
    let (deep, long) = ("[".repeat(100_000), " ".repeat((64 << 20) + 9));
    let cases: [(&[u8], &str); 14] = [
        (b"{\"op\": \"point\"", "JSON"),
        (b"{\"op\": \"\xff\"}", "JSON"),
        (deep.as_bytes(), "JSON"),
        (long.as_bytes(), "64 MiB"),
        (b"[1]", "object"),
        (br#"{"op": "juggle"}"#, "juggle"),
        (br#"{"op": "point"}"#, "\"at\" is missing"),
        (br#"{"op": "point", "at": [1, "two"]}"#, "two"),
        (br#"{"op": "point", "at": [1e999, 0]}"#, "out of range"),
        (br#"{"op": "point", "at": [0, 0], "radius": -1}"#, "radius"),
        (br#"{"op": "rect", "rect": [0, 0, 1, 1], "mode": "near"}"#, "near"),
        (br#"{"op": "rect", "rect": [1e308, 0, 1e308, 1]}"#, "finite"),
        (br#"{"op": "transform", "from": "ship", "to": "flat"}"#, "\"flat\" has no inverse"),
        (br#"{"op": "set", "name": "wall", "property": "Canvas.Left", "value": "10,5"}"#, "10,5"),
    ];
    for (line, cause) in cases {
        let reply = session.send(line);
        assert!(reply["error"].as_str().is_some_and(|error| error.contains(cause)), "{reply} lacks {cause}");
    }
    assert_eq!(session.send(b"\xef\xbb\xbf{\"op\": \"bounds\", \"of\": \"wall\"}\r")["min"], json!([100.0, 0.0]));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let (mut child, _folder) = start("query", "");
    drop(child.stdout.take());
    child.stdin.as_mut().unwrap().write_all(b"{\"op\": \"point\", \"at\": [0, 0]}\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn hit_lists_every_element_for_a_person_and_the_named_ones_for_a_program() {
    let list = "At 1, 41, front to back:\n  unnamed (Rectangle)\n  ship (Canvas)\n  field (Canvas)\n  root (Grid)\n";
    assert_eq!(run("hit", "1 41"), (0, list.into()));
    assert_eq!(run("hit", "-3 -1.5"), (0, "Nothing is at -3, -1.5.\n".into()));
    assert_eq!(run("hit", "-3 -1.5 --radius 4 --json"), (0, "{\"hits\":[\"root\"]}\n".into()));
    assert_eq!(["nan 0", "1,5 0", "1", "0 0 --radius -1"].map(|rest| run("hit", rest).0), [2; 4]);
}

#[test]
fn overlap_says_how_two_elements_lie() {
    assert_eq!(run("overlap", "ship wall"), (0, "ship and wall do not overlap: they are 80.00 apart.\n".into()));
    assert_eq!(run("overlap", "ship flat"), (0, "ship and flat do not overlap: flat covers nothing.\n".into()));
    assert_eq!(run("overlap", "dome ship"), (0, "ship contains dome.\n".into()));
    assert_eq!(run("overlap", "ship dome --json"), (0, "{\"relation\":\"a_contains_b\"}\n".into()));
    assert_eq!(run("overlap", "ship moon --json"), (1, "in.xaml: no element is named \"moon\"\n".into()));
}

fn number(rng: &mut Rng) -> f64 {
    let extreme = rng.choice([0.0, 5e-324, 1e-300, 1e-9, 1e9, 1e18, 1e154, 1e300, f64::MAX]).unwrap();
    let size = if rng.u32(0..5) == 0 { extreme } else { f64::from(rng.u32(0..25) * 10) };
    if rng.u32(0..4) == 0 { -size } else { size }
}

/// Every field of every op, so that most requests get past the reader.
fn random_request(rng: &mut Rng) -> Vec<u8> {
    let ops = "point rect polygon overlap bounds transform pairs distance ray sweep contact set set set";
    let name = |rng: &mut Rng| rng.choice(["root", "field", "wall", "ship", "dome", "ring", "flat"]).unwrap();
    let numbers = |rng: &mut Rng, count| (0..count).map(|_| number(rng)).collect::<Vec<_>>();
    let properties =
        [("Canvas.Left", 1), ("Width", 1), ("StrokeThickness", 1), ("RenderTransform", 6), ("Data", 8), ("Clip", 8)];
    let (property, count) = rng.choice(properties).unwrap();
    let value = numbers(rng, count).iter().map(|number| format!("{number:e}")).collect::<Vec<_>>().join(",");
    let op = if rng.u32(0..300) == 0 { "remove" } else { rng.choice(ops.split(' ').collect::<Vec<_>>()).unwrap() };
    let end = |rng: &mut Rng| if op == "transform" { json!(name(rng)) } else { json!(numbers(rng, 2)) };
    let request = json!({
        "op": op, "a": name(rng), "b": name(rng), "of": name(rng), "among": name(rng), "name": name(rng),
        "subtree": rng.bool().then(|| name(rng)), "mode": rng.bool().then_some("contains"),
        "at": numbers(rng, 2), "by": numbers(rng, 2), "from": end(rng), "to": end(rng), "radius": number(rng),
        "rect": numbers(rng, 4), "points": (0..rng.u32(0..7)).map(|_| numbers(rng, 2)).collect::<Vec<_>>(),
        "property": property, "value": if count == 8 { format!("M{value}Z") } else { value },
    });
    let mut line = request.to_string().into_bytes();
    if rng.u32(0..8) == 0 {
        let place = rng.usize(0..line.len());
        line[place] = rng.u8(b'\n' + 1..);
    }
    line
}

/// `SILVERPOINT_FUZZ_CASES` sets the number of requests.
#[test]
fn every_fuzzed_request_gets_one_reply() {
    const IN_SESSION: u64 = 100;
    let cases = std::env::var("SILVERPOINT_FUZZ_CASES").map_or(2000, |cases| cases.parse().unwrap());
    let mut answered = 0;
    for seed in 0..u64::div_ceil(cases, IN_SESSION) {
        let (mut rng, mut session) = (Rng::with_seed(seed), Session::new(""));
        for _ in 0..IN_SESSION {
            let reply = session.send(&random_request(&mut rng));
            let has_null = ["[null", "null]"].iter().any(|null| reply.to_string().contains(null));
            assert!(!has_null, "seed {seed}: {reply} has a number that is not finite");
            answered += u64::from(reply.get("error").is_none());
        }
    }
    assert!(answered > cases / 2, "{answered}");
}

#[test]
fn blank_lines_get_no_reply() {
    let (mut child, _folder) = start("query", "");
    child
        .stdin
        .take()
        .unwrap()
        .write_all(b"\xEF\xBB\xBF\r\n\n{\"op\": \"point\", \"at\": [-5, -5]}\n \t\r\n\n")
        .unwrap();
    assert_eq!(child.wait_with_output().unwrap().stdout, b"{\"hits\":[]}\n");
}

#[test]
fn elements_are_found_by_an_attribute() {
    let (mut child, _folder) = start("query", "");
    let set = json!({"op": "set", "name": "dome", "property": "Tag", "value": "glass"});
    writeln!(child.stdin.take().unwrap(), "{set}\n{}", json!({"op": "find", "attribute": "tag", "value": "glass"}))
        .unwrap();
    assert!(child.wait_with_output().unwrap().stdout.ends_with(b"{\"hits\":[\"dome\"]}\n"));
}
