//! A board's handles, structure, clipboard and undo, and what the other tests of boards share.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::Rect;
use silverpoint_scene::{Bitmap, Color, Element, ElementId, Orientation};
use silverpoint_ui::editor::{self, Board, Clipping, Command, Minimap, Paper, Placing, Side, Stacking};
use silverpoint_ui::{App, Handles, Harness, Key, Modifiers, Result, Ui};

pub(crate) type Test = Harness<Board>;

pub(crate) fn card(x: f64, y: f64) -> Element {
    Element::rectangle(100.0, 60.0).position((x, y)).fill(Color::ORANGE).stroke(Color::BLACK).stroke_thickness(2.0)
}

pub(crate) fn board<const N: usize>(items: [Element; N]) -> Result<(Test, [ElementId; N])> {
    let mut ui = Ui::<Board>::new("Board", (800.0, 600.0));
    let canvas = ui.add(Element::canvas().name_scope(true))?;
    let ids = items.map(|item| ui.add_to(canvas, item).unwrap());
    ui.enable_undo(canvas)?;
    ui.observe(None, |board, ui, event| board.handle(ui, event).map(drop));
    Ok((Harness::new(App::new(ui, Board::new(canvas)))?, ids))
}

/// Lends the board together with its `Ui`.
pub(crate) fn with(test: &mut Test, action: impl FnOnce(&mut Board, &mut Ui<Board>) -> Result + 'static) -> Result {
    test.ui.after(0.0, action);
    test.wait(0.6)
}

pub(crate) fn run(test: &mut Test, items: &[ElementId], command: Command) -> Result {
    let items = items.to_vec();
    with(test, move |board, ui| {
        board.selection.set(ui, items).map_err(Into::into).and_then(|()| board.run(ui, command))
    })
}

pub(crate) fn select(test: &mut Test, items: &[ElementId]) -> Result {
    let items = items.to_vec();
    with(test, move |board, ui| Ok(board.selection.set(ui, items)?))
}

pub(crate) fn drawn(test: &Test, id: ElementId) -> Rect {
    let bounds = test.ui.drawn_bounds(id, None).unwrap();
    Rect::from_corners((bounds.min * 10.0).round() / 10.0, (bounds.max * 10.0).round() / 10.0)
}

#[test]
fn several_items_and_a_group_are_resized_and_turned_as_one_and_keep_their_pens() -> Result {
    for is_grouped in [false, true] {
        let (mut test, ids) = board([card(100.0, 100.0), card(200.0, 140.0)])?;
        run(&mut test, &ids, if is_grouped { Command::Group } else { Command::ActualSize })?;
        test.drag((300.0, 200.0), (500.0, 300.0))?;
        assert_eq!(
            ids.map(|id| drawn(&test, id)),
            [Rect::new(100.0, 100.0, 200.0, 120.0), Rect::new(300.0, 180.0, 200.0, 120.0)]
        );
        assert!(ids.iter().all(|&id| test.ui.local_to_host(id).unwrap().matrix2 == glam::DMat2::IDENTITY));
        test.drag((300.0, 74.0), (700.0, 200.0))?;
        assert_eq!((drawn(&test, ids[0]), test.ui.undo_name()), (Rect::new(280.0, 0.0, 120.0, 200.0), Some("Turn")));
    }
    Ok(())
}

#[test]
fn text_wraps_anew_and_the_options_of_the_handles_hold() -> Result {
    let (mut test, [text, photo]) = board([
        Element::text_block("some words in a row").font_size(20.0).position((100.0, 100.0)),
        card(100.0, 300.0),
    ])?;
    select(&mut test, &[text])?;
    let before = test.ui.layout_bounds(text, None).unwrap();
    test.drag(before.max + DVec2::Y * 5.0, before.max - DVec2::X * 100.0)?;
    assert!(
        test.ui.layout_bounds(text, None).unwrap().height() > 1.9 * before.height()
            && test.ui.element(text)?.scale() == DVec2::ONE
    );

    test.state.handles =
        Handles::new(test.state.canvas()).keep_aspect(true).rotation(false).size_limits((0.0, 0.0), (200.0, 999.0));
    select(&mut test, &[photo])?;
    test.drag((200.0, 360.0), (700.0, 360.0))?;
    test.drag((200.0, 274.0), (700.0, 300.0))?;
    assert_eq!(drawn(&test, photo), Rect::new(100.0, 300.0, 200.0, 120.0));
    Ok(())
}

#[test]
fn a_line_has_grips_at_its_ends_and_a_path_at_its_corners() -> Result {
    let pen = |shape: Element| shape.stroke(Color::RED);
    let (mut test, [line, path]) = board([
        pen(Element::line((50.0, 50.0), (150.0, 50.0))),
        pen(Element::polyline([(300.0, 300.0), (330.0, 400.0), (500.0, 330.0)])),
    ])?;
    for (id, from, to) in [(line, (150.0, 50.0), (20.0, 120.0)), (path, (330.0, 400.0), (340.0, 200.0))] {
        select(&mut test, &[id])?;
        test.drag(from, to)?;
        assert_eq!(test.ui.element(id)?.geometry().unwrap().figures()[0].segments()[0].end(), to.into());
    }
    Ok(())
}

#[test]
fn a_highlight_leaves_a_thin_stroke_its_colour() -> Result {
    let (mut test, [line]) = board([Element::line((50.0, 50.5), (150.0, 50.5)).stroke(Color::RED)])?;
    select(&mut test, &[line])?;
    let picture = test.picture(1.0)?;
    assert!(
        picture.pixel(100, 50) == Some(Color::RED)
            && picture.pixel(100, 51).unwrap().b > 200
            && picture.pixel(100, 51).unwrap().r < 100
    );
    Ok(())
}

#[test]
fn grouping_reparenting_and_ungrouping_leave_everything_where_it_is() -> Result {
    let mut rng = fastrand::Rng::with_seed(15);
    for _ in 0..40 {
        let mut posed = |element: Element| {
            let scale = DVec2::new([1.0, -2.0, 0.5][rng.usize(..3)], [1.0, 2.0][rng.usize(..2)]);
            element
                .position((rng.f64() * 99.0, 7.0))
                .rotation_degrees(f64::from(rng.u8(..8)) * 35.0)
                .scale(scale)
                .transform_origin((rng.f64(), 0.5))
        };
        let (mut test, [first, second, layer]) =
            board([posed(card(0.0, 0.0)), posed(card(0.0, 0.0)), posed(editor::layer())])?;
        let places = |test: &Test| [first, second].map(|id| test.ui.local_to_host(id).unwrap());
        let before = places(&test);
        editor::move_into(&mut test.ui, second, layer)?;
        let group = editor::group(&mut test.ui, &[second, first])?.unwrap();
        assert_eq!((test.ui.parent(group), editor::ungroup(&mut test.ui, group)?), (Some(layer), vec![first, second]));
        assert!(places(&test).iter().zip(before).all(|(now, before)| now.abs_diff_eq(before, 1e-6)));
    }
    Ok(())
}

#[test]
fn a_group_is_entered_a_band_crosses_layers_and_the_locked_stays() -> Result {
    let layer = editor::layer().child(card(300.0, 100.0)).child(card(0.0, 300.0).size((700.0, 200.0)));
    let (mut test, [first, second, layer]) = board([card(100.0, 100.0), card(100.0, 200.0), layer])?;
    let [other, backdrop] = [0, 1].map(|index| test.ui.children(layer).nth(index).unwrap());
    editor::set_locked(&mut test.ui, backdrop, true)?;
    run(&mut test, &[first, second], Command::Group)?;
    let group = test.state.selection.single().unwrap();
    test.drag((600.0, 400.0), (150.0, 120.0))?;
    assert_eq!(test.state.selection.items(), [group, other]);
    test.wait(1.0)?;
    (0..2).try_for_each(|_| test.click((150.0, 230.0)))?;
    test.key(Key::Down)?;
    assert_eq!(
        (test.state.selection.items(), drawn(&test, first).min.y, drawn(&test, second).min.y),
        (&[second][..], 100.0, 201.0)
    );
    test.key(Key::Escape)?;
    assert_eq!(test.state.selection.items(), [group]);
    for command in
        [Command::Nudge(DVec2::X), Command::Align(Side::Top), Command::Flip(Orientation::Vertical), Command::Delete]
    {
        run(&mut test, &[backdrop, other, group], command)?;
        assert_eq!(drawn(&test, backdrop).min, DVec2::new(0.0, 300.0));
    }
    Ok(())
}

#[test]
fn items_are_aligned_spread_flipped_and_restacked() -> Result {
    let (mut test, ids @ [a, b, c]) = board([card(0.0, 10.0), card(120.0, 50.0).width(40.0), card(400.0, 90.0)])?;
    let corners = |test: &Test| ids.map(|id| <(f64, f64)>::from(drawn(test, id).min));
    run(&mut test, &ids, Command::Flip(Orientation::Horizontal))?;
    assert_eq!(corners(&test), [(400.0, 10.0), (340.0, 50.0), (0.0, 90.0)]);
    run(&mut test, &ids, Command::Distribute(Orientation::Horizontal))?;
    run(&mut test, &ids, Command::Align(Side::Bottom))?;
    assert_eq!(corners(&test), [(400.0, 90.0), (230.0, 90.0), (0.0, 90.0)]);
    for (moved, stacking, order) in [
        ([a, b], Stacking::Forward, [c, a, b]),
        ([c, b], Stacking::Back, [c, b, a]),
        ([a, c], Stacking::Backward, [c, a, b]),
    ] {
        run(&mut test, &moved, Command::Restack(stacking))?;
        assert!(test.ui.children(test.state.canvas()).eq(order), "{stacking:?}");
    }
    Ok(())
}

#[test]
fn turning_by_the_handle_changes_only_the_angle_of_a_placing() -> Result {
    let (mut test, [id]) = board([card(100.0, 100.0)])?;
    select(&mut test, &[id])?;
    let mut expected = Placing::of(&test.ui, id, test.state.canvas()).unwrap();
    test.drag((150.0, 74.0), (250.0, 30.0))?;
    expected.degrees = 45.0;
    assert_eq!(Placing::of(&test.ui, id, test.state.canvas()), Some(expected));
    expected.width = f64::NAN;
    let canvas = test.state.canvas();
    assert!(expected.apply(&mut test.ui, id, canvas).is_err());
    Ok(())
}

#[test]
fn a_copy_leaves_out_the_camera_and_the_transient_and_anything_is_pasted() -> Result {
    let (mut test, [id]) = board([Element::canvas().child(card(0.0, 0.0)).child(card(500.0, 0.0).transient())])?;
    let canvas = test.state.canvas();
    let before = Clipping::of_all(&test.ui, canvas)?.to_xaml()?;
    test.wheel((300.0, 300.0), 3.0)?;
    assert_eq!(Clipping::of_all(&test.ui, canvas)?.to_xaml()?, before);
    test.ui.edit(canvas)?.transform(DAffine2::IDENTITY)?;
    run(&mut test, &[id], Command::Cut)?;
    let paste = |test: &mut Test, x: f64| {
        test.move_to((x, 300.0))?;
        test.chord(Modifiers::COMMAND, 'v')?;
        Ok::<_, silverpoint_ui::Error>(drawn(test, test.state.selection.single().unwrap()))
    };
    assert_eq!(paste(&mut test, 100.0)?, Rect::new(50.0, 270.0, 100.0, 60.0));
    test.ui.set_clipboard("\u{FEFF}<?xml version=\"1.0\"?><svg xmlns=\"http://www.w3.org/2000/svg\" width=\"20\" height=\"20\"><rect id=\"a\" width=\"20\" height=\"20\"/></svg>");
    assert_eq!([paste(&mut test, 300.0)?.min.x, paste(&mut test, 300.0)?.min.x], [290.0, 310.0]);
    test.ui.set_clipboard_image(Bitmap::from_rgba(4, 2, vec![255; 32])?);
    assert_eq!(paste(&mut test, 500.0)?.size(), DVec2::new(4.0, 2.0));
    test.ui.set_clipboard("<3 words");
    paste(&mut test, 600.0)?;
    assert_eq!(test.ui.text(test.state.selection.single().unwrap())?, "<3 words");
    Ok(())
}

#[test]
fn undo_has_names_a_limit_and_the_selection_of_its_time() -> Result {
    let (mut test, [first, second]) = board([card(100.0, 100.0), card(300.0, 100.0)])?;
    test.ui.set_undo_limit(2);
    run(&mut test, &[second], Command::Nudge(DVec2::X))?;
    test.drag((150.0, 130.0), (150.0, 330.0))?;
    run(&mut test, &[first, second], Command::Delete)?;
    let mut states = Vec::new();
    for key in "zzzy".chars() {
        test.chord(Modifiers::COMMAND, key)?;
        states.push((test.state.selection.items().len(), test.ui.redo_name().unwrap_or_default().to_owned()));
    }
    assert_eq!(
        states,
        [(2, "Delete"), (1, "Move"), (1, "Move"), (2, "Delete")].map(|(count, name)| (count, name.to_owned()))
    );
    Ok(())
}

#[test]
fn a_pan_only_moves_the_paper_and_the_minimap_steers_the_view() -> Result {
    let (mut test, [_, far]) = board([card(0.0, 0.0), card(3000.0, 2000.0)])?;
    let (root, canvas) = (test.ui.root(), test.state.canvas());
    let (mut paper, mut minimap) = (Paper::dots(canvas, 25.0), Minimap::new(&mut test.ui, root, canvas)?);
    test.ui.observe(None, move |board, ui, event| {
        paper.follow(ui).map_err(Into::into).and_then(|()| minimap.handle(ui, event, &board.camera))
    });
    test.ui.edit(far)?.move_by((1.0, 0.0))?;
    test.wait(0.0)?;
    let dots =
        |test: &Test| test.ui.children(root).next().and_then(|path| Some(test.ui.get(path)?.geometry()?.id())).unwrap();
    let before = dots(&test);
    test.drag((96.0, 64.0), (178.0, 120.0))?;
    assert!(test.state.camera.visible_area(&test.ui).unwrap().contains((3050.0, 2030.0)) && dots(&test) == before);
    let on_grid = test.ui.local_to_host(canvas)?.transform_point2((2900.0, 1950.0).into());
    assert_ne!(test.picture(1.0)?.pixel(on_grid.x as u32, on_grid.y as u32), Some(Color::WHITE));
    Ok(())
}
