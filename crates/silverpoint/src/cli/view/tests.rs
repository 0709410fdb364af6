//! The viewer, used through the harness.

use clap::Parser;
use silverpoint::Input;
use tempfile::TempDir;

use super::*;
use crate::arguments::Arguments;
use crate::viewer::WINDOW;

const SHAPES: &str = r#"<Canvas Width="400" Height="200" Background="White">
    <Rectangle x:Name="Wall" Canvas.Left="200" Width="100" Height="200" Fill="Gray"/>
    <Canvas x:Name="Toys">
        <Ellipse x:Name="Ball" Canvas.Left="20" Canvas.Top="20" Width="100" Height="100" Fill="Red"/>
        <Rectangle x:Name="Brick" Canvas.Left="60" Canvas.Top="60" Width="20" Height="20" Fill="Blue"/>
    </Canvas>
</Canvas>"#;

fn try_view(text: &str) -> Result<(Harness<Viewer>, TempDir)> {
    let folder = TempDir::new()?;
    let file = folder.path().join("scene.xaml");
    std::fs::write(&file, text)?;
    Ok((Harness::new(app(&file, &Arguments::parse_from(["silverpoint"]).reading)?)?, folder))
}

fn view(text: &str) -> (Harness<Viewer>, TempDir) {
    try_view(text).unwrap()
}

fn find(test: &Harness<Viewer>, name: &str) -> ElementId {
    test.ui.require_in(test.state.page.document, name).unwrap()
}

fn on_screen(test: &Harness<Viewer>, point: impl Into<DVec2>) -> DVec2 {
    test.ui.local_to_host(test.state.page.world).unwrap().transform_point2(point.into())
}

fn hover(test: &mut Harness<Viewer>, point: (f64, f64)) -> String {
    let point = on_screen(test, point);
    test.move_to(point).and(test.wait(0.1)).unwrap();
    test.ui.text(test.state.status).unwrap()
}

fn save(test: &mut Harness<Viewer>, folder: &TempDir, text: &str) {
    std::fs::write(folder.path().join("scene.xaml"), text).unwrap();
    test.wait(WATCH_SECONDS + 0.1).unwrap();
}

#[test]
fn the_document_is_fitted_until_the_user_moves_the_view() {
    let (mut test, _folder) = view(SHAPES);
    let sides = |test: &Harness<Viewer>| [0.0, 400.0].map(|x| on_screen(test, (x, 0.0)).x.round());
    assert_eq!(sides(&test), [32.0, 968.0]);
    test.input(Input::Resized(DVec2::new(600.0, 700.0))).unwrap();
    assert_eq!(sides(&test), [32.0, 568.0]);
    test.drag((10.0, 10.0), (110.0, 10.0)).unwrap();
    test.input(Input::Resized(WINDOW)).unwrap();
    assert_eq!(sides(&test), [132.0, 668.0]);
    test.wheel((132.0, 300.0), 1.0).unwrap();
    assert_eq!(sides(&test), [132.0, 775.0]);
    test.key('f').unwrap();
    assert_eq!(sides(&test), [32.0, 968.0]);
}

#[test]
fn what_is_under_the_pointer_is_named_and_outlined_by_its_region() {
    let (mut test, _folder) = view(SHAPES);
    assert_eq!(hover(&mut test, (70.0, 70.0)), "Brick (Rectangle) in Toys,  over Ball (Ellipse)");
    assert_eq!(hover(&mut test, (40.0, 70.0)), "Ball (Ellipse) in Toys");
    let marks: Vec<_> = test.ui.children(test.state.inspector.marks).collect();
    let outline = test.ui.element(marks[0]).unwrap().geometry().unwrap();
    assert_eq!(marks.len(), 1);
    assert!(outline.contains(on_screen(&test, (21.0, 70.0))) && !outline.contains(on_screen(&test, (25.0, 25.0))));
    assert_eq!(hover(&mut test, (25.0, 25.0)), "Canvas");
    test.input(Input::PointerLeft).and(test.wait(0.1)).unwrap();
    assert_eq!(
        (test.ui.text(test.state.status).unwrap().as_str(), test.ui.children(test.state.inspector.marks).count()),
        (HINT, 0)
    );
}

#[test]
fn elements_without_a_name_are_counted() {
    let (mut test, _folder) =
        view(&format!("<Canvas>{}</Canvas>", r#"<Path Fill="Red" Data="M0,0 h9 v9 h-9z"/>"#.repeat(50)));
    assert_eq!(hover(&mut test, (4.0, 4.0)), "Path,  over 49 × Path");
}

#[test]
fn a_dragged_element_tells_what_it_overlaps_and_undo_puts_it_back() {
    let (mut test, _folder) = view(SHAPES);
    hover(&mut test, (70.0, 70.0));
    test.input(Input::ButtonDown(PointerButton::Primary)).unwrap();
    assert_eq!(hover(&mut test, (20.0, 20.0)), "Brick (Rectangle) overlaps nothing");
    assert_eq!(hover(&mut test, (195.0, 70.0)), "Brick (Rectangle) overlaps Wall (Rectangle)");
    test.input(Input::ButtonUp(PointerButton::Primary)).unwrap();
    test.chord(Modifiers::COMMAND, 'z').unwrap();
    assert_eq!(test.ui.element(find(&test, "Brick")).unwrap().position(), DVec2::splat(60.0));
}

#[test]
fn the_command_key_drags_the_group() {
    let (mut test, _folder) = view(SHAPES);
    let (from, to) = (on_screen(&test, (70.0, 70.0)), on_screen(&test, (100.0, 70.0)));
    test.with_modifiers(Modifiers::COMMAND, |test| test.drag(from, to)).unwrap();
    assert_eq!(test.ui.element(find(&test, "Toys")).unwrap().position().round(), DVec2::new(30.0, 0.0));
}

#[test]
fn a_save_is_loaded_and_one_that_does_not_load_leaves_the_scene_under_its_error() {
    let (mut test, folder) = view(SHAPES);
    let error = |test: &Harness<Viewer>| {
        let message = Some(test.state.message).filter(|&message| test.ui.is_active(message));
        message.map(|message| test.ui.text(message).unwrap())
    };
    save(&mut test, &folder, &SHAPES.replace("\"200\" Fill=\"Gray\"", "\"tall\" Fill=\"Gray\""));
    assert!(error(&test).is_some_and(|error| error.contains("scene.xaml:2:") && error.contains("tall")));
    std::fs::remove_file(folder.path().join("scene.xaml")).unwrap();
    test.wait(1.0).unwrap();
    assert!(error(&test).is_some_and(|error| !error.contains("tall")));
    assert_eq!(hover(&mut test, (250.0, 100.0)), "Wall (Rectangle)");
    save(&mut test, &folder, &SHAPES.replace("Wall", "Fence"));
    assert_eq!((error(&test), test.ui.text(test.state.status).unwrap().as_str()), (None, "Fence (Rectangle)"));
}

#[test]
fn a_file_that_does_not_load_at_first_is_an_error() {
    assert!(try_view("<Canvas>").unwrap_err().to_string().contains("scene.xaml:1:"));
}

#[test]
fn at_rest_nothing_changes_and_only_the_watch_wakes_it() {
    let (mut test, _folder) = view(SHAPES);
    hover(&mut test, (70.0, 70.0));
    let revision = test.ui.revision();
    test.wait(3.1).unwrap();
    assert_eq!(test.ui.revision(), revision);
    assert!(test.ui.idle_seconds().is_some_and(|seconds| seconds > 0.0));
}

#[test]
fn storyboards_play_and_the_inspector_follows_them() {
    let storyboard = r#"<Canvas.Resources><Storyboard x:Name="Roll">
        <DoubleAnimation Storyboard.TargetName="Ball" Storyboard.TargetProperty="(Canvas.Left)" To="290" Duration="0:0:1"/>
        </Storyboard></Canvas.Resources><Rectangle x:Name="Wall""#;
    let (mut test, _folder) = view(&SHAPES.replace(r#"<Rectangle x:Name="Wall""#, storyboard));
    assert_eq!(hover(&mut test, (350.0, 70.0)), "Canvas");
    test.wait(1.1).unwrap();
    assert_eq!(test.ui.text(test.state.status).unwrap(), "Ball (Ellipse) in Toys");
}

#[test]
fn without_a_size_an_interface_gets_a_window_and_art_is_shown_as_it_is() {
    let frame = |text: &str| view(text).0.state.page.frame;
    assert_eq!(frame(r#"<Grid Background="Gray"><TextBlock Text="Hello"/></Grid>"#).size(), DVec2::new(936.0, 628.0));
    assert_eq!(frame(r#"<Grid Width="50"><Ellipse Fill="Red"/></Grid>"#).size(), DVec2::new(50.0, 628.0));
    assert_eq!(
        frame(r#"<Canvas><Path Fill="Red" Data="M-40,10 h20 v10 z"/></Canvas>"#),
        Rect::new(-40.0, 10.0, 20.0, 10.0)
    );
    assert!(frame("<Canvas/>").size().min_element() > 0.0);
}
