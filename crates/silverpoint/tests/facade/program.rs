//! The `render` and `convert` commands, and the program without a display.

use std::process::{Command, Output};

use silverpoint::{Bitmap, Color};
use tempfile::TempDir;

const SQUARE: &str =
    r#"<Canvas Width="40" Height="20"><Rectangle x:Name="a" Width="10" Height="10" Fill="Red"/></Canvas>"#;

/// The program, with no display to find.
pub(crate) fn silverpoint() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_silverpoint"));
    for variable in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
        command.env_remove(variable);
    }
    command
}

/// Runs the program in a folder that holds `in.xaml`.
fn run(xaml: &str, line: &str) -> (Output, TempDir) {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("in.xaml"), xaml).unwrap();
    (silverpoint().args(line.split_whitespace()).current_dir(&folder).output().unwrap(), folder)
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

fn render(xaml: &str, flags: &str) -> Bitmap {
    let (output, folder) = run(xaml, &format!("render in.xaml -o out.png {flags}"));
    assert_eq!((output.status.code(), text(&output.stderr).as_str()), (Some(0), ""));
    Bitmap::open(folder.path().join("out.png")).unwrap()
}

fn size(picture: &Bitmap) -> (u32, u32) {
    (picture.width(), picture.height())
}

#[test]
fn a_picture_has_the_documents_size_and_a_transparent_background() {
    let picture = render(SQUARE, "");
    assert_eq!((size(&picture), picture.pixel(5, 5)), ((40, 20), Some(Color::RED)));
    assert_eq!(picture.pixel(15, 5).unwrap().a, 0);
}

#[test]
fn a_document_without_a_size_is_framed_by_what_it_draws() {
    let picture = render(
        r#"<Canvas><Rectangle Canvas.Left="-30" Canvas.Top="7" Width="12" Height="8" Fill="Red"/></Canvas>"#,
        "",
    );
    assert_eq!(
        (size(&picture), picture.pixel(0, 0), picture.pixel(11, 7)),
        ((12, 8), Some(Color::RED), Some(Color::RED))
    );
}

#[test]
fn size_is_the_hosts_and_fit_scales_the_document_into_the_middle() {
    assert_eq!(render(r#"<Grid Background="Blue"/>"#, "--size 30x50").pixel(29, 49), Some(Color::BLUE));
    let fitted = render(SQUARE, "--size 80x80 --fit --background white");
    let column = [19, 20, 39, 40].map(|y| fitted.pixel(19, y).unwrap());
    assert_eq!(column, [Color::WHITE, Color::RED, Color::RED, Color::WHITE]);
}

#[test]
fn crop_draws_a_part_of_the_picture_at_any_scale() {
    for flags in ["", "--cpu", "--size 40x20 --fit"] {
        let picture = render(SQUARE, &format!("--crop -1,8,12,3 --scale 10 {flags}"));
        assert_eq!(size(&picture), (120, 30));
        let is_red =
            [(9, 0), (10, 0), (109, 19), (110, 19), (109, 20)].map(|(x, y)| picture.pixel(x, y) == Some(Color::RED));
        assert_eq!(is_red, [false, true, true, false, false], "{flags}");
    }
    for part in ["1,2,3", "0,0,0,5", "0,nan,5,5"] {
        assert_eq!(run(SQUARE, &format!("render in.xaml -o out.png --crop {part}")).0.status.code(), Some(2));
    }
    let (output, _) = run(SQUARE, "render in.xaml -o out.png --crop 0,0,1e300,1e300");
    assert_eq!(output.status.code(), Some(1), "{}", text(&output.stderr));
}

#[test]
fn time_plays_the_storyboards() {
    let storyboard = r#"<Canvas.Resources><Storyboard x:Name="go">
        <DoubleAnimation Storyboard.TargetName="a" Storyboard.TargetProperty="(Canvas.Left)" To="40" Duration="0:0:2"/>
        </Storyboard></Canvas.Resources><Rectangle"#;
    let picture = render(&SQUARE.replace("<Rectangle", storyboard), "--time 1");
    assert_eq!([5, 25].map(|x| picture.pixel(x, 5).unwrap().a), [0, 255]);
}

#[test]
fn a_converted_file_draws_the_same() {
    let (output, folder) = run(SQUARE, "convert in.xaml -o out.xaml");
    assert!(output.status.success());
    assert_eq!(
        render(&std::fs::read_to_string(folder.path().join("out.xaml")).unwrap(), "--strict"),
        render(SQUARE, "")
    );
}

#[test]
fn unusable_input_exits_with_1_and_a_wrong_call_with_2_naming_the_cause() {
    let (bad_value, unknown) = (SQUARE.replace("Red", "Redd"), SQUARE.replace("Rectangle", "Gizmo"));
    let cases = [
        (bad_value.as_str(), "render in.xaml -o out.png", 1, "in.xaml:1:"),
        (unknown.as_str(), "render in.xaml -o out.png --strict", 1, "Gizmo"),
        (unknown.as_str(), "convert in.xaml -o out.xaml", 0, "Gizmo"),
        (SQUARE, "render missing.xaml -o out.png", 1, "missing.xaml"),
        (SQUARE, "render in.xaml -o no/folder.png", 1, "no/folder.png"),
        (SQUARE, "convert in.xaml -o no/folder.xaml", 1, "no/folder.xaml"),
        (SQUARE, "render in.xaml -o out.png --size 4000000000x4000000000", 1, "limit"),
        (r#"<Canvas Width="1e300" Height="1e300"/>"#, "render in.xaml -o out.png", 1, "limit"),
        (SQUARE, "view in.xaml", 1, "cannot open a window"),
        (SQUARE, "render in.xaml -o out.png --size 0x5", 2, "800x600"),
        (SQUARE, "render in.xaml -o out.png --background reddish", 2, "reddish"),
        (SQUARE, "render in.xaml", 2, "--output"),
    ];
    for (xaml, line, status, cause) in cases {
        let output = run(xaml, line).0;
        assert!(output.status.code() == Some(status) && text(&output.stderr).contains(cause), "{line}: {output:?}");
    }
}

#[test]
fn without_a_display_the_ship_flies_past_and_a_picture_is_saved() {
    let (output, folder) = run("", "");
    let printed = text(&output.stdout);
    let states: Vec<_> = printed.lines().filter_map(|line| line.strip_prefix("  x = ")?.split(": ").nth(1)).collect();
    assert!(output.status.success() && states == ["No collision", "Collision!", "No collision"], "{output:?}");
    assert_eq!(size(&Bitmap::open(folder.path().join("silverpoint-ship.png")).unwrap()), (800, 500));
}

#[test]
fn a_picture_needs_no_adapter() {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("in.xaml"), SQUARE).unwrap();
    for (line, picture) in [("render in.xaml -o out.png", "out.png"), ("", "silverpoint-ship.png")] {
        let output =
            silverpoint().args(line.split_whitespace()).env("WGPU_BACKEND", "noop").current_dir(&folder).output();
        assert!(output.unwrap().status.success());
        assert_eq!(Bitmap::open(folder.path().join(picture)).unwrap().pixel(5, 5).unwrap().a, 255);
    }
    let flags = "--size 80x80 --fit --background Blue";
    assert!(render(SQUARE, &format!("--cpu {flags}")) == render(SQUARE, flags));
}

#[test]
fn many_files_are_drawn_into_a_folder_with_progress_and_past_a_bad_one() {
    let folder = TempDir::new().unwrap();
    for (name, content) in
        [("a.xaml", SQUARE), ("bad.xaml", "<"), ("b.xaml", SQUARE), ("b.svg", "<svg width='3' height='2'/>")]
    {
        std::fs::write(folder.path().join(name), content).unwrap();
    }
    let run = |line: &str| silverpoint().args(line.split(' ')).current_dir(&folder).output().unwrap();
    let output = run("render a.xaml bad.xaml b.xaml b.svg -o out --cpu");
    let told = text(&output.stderr);
    assert!(
        output.status.code() == Some(1) && ["[4/4]", "bad.xaml:1:1", "1 of 4"].iter().all(|words| told.contains(words)),
        "{told}"
    );
    let widths = ["a.png", "b.xaml.png", "b.svg.png"]
        .map(|name| Bitmap::open(folder.path().join("out").join(name)).unwrap().width());
    assert_eq!(widths, [40, 40, 3]);
    assert!(text(&run("render a.xaml b.xaml -o one.png").stderr).contains("need a folder"));
    assert!(text(&run("render a.xaml out/../a.xaml -o out").stderr).contains("would both be drawn"));
}

#[test]
fn convert_writes_the_format_that_the_name_asks_for() {
    for (name, start) in [("out.svg", "<svg"), ("out.PDF", "%PDF"), ("out.xaml", "<Canvas")] {
        let (output, folder) = run(SQUARE, &format!("convert in.xaml -o {name}"));
        assert!(
            output.status.success() && std::fs::read(folder.path().join(name)).unwrap().starts_with(start.as_bytes())
        );
    }
    let blurred = "<Ellipse Width='9' Height='9' Fill='Red'><Ellipse.Effect><BlurEffect/></Ellipse.Effect></Ellipse>";
    for (flag, is_written) in [("", true), ("--strict", false)] {
        let (output, folder) = run(blurred, &format!("convert in.xaml -o out.pdf {flag}"));
        assert!(text(&output.stderr).contains("as a picture") && folder.path().join("out.pdf").exists() == is_written);
    }
}
