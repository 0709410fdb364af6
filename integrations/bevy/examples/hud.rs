//! A panel and a crescent over a Bevy game. The slider sets the square's spin. A click moves the square, unless it lands
//! on the panel or on the crescent's exact shape: its hollow belongs to the game.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use silverpoint::{Cursor, Element, ElementId, Geometry, Ui, controls};
use silverpoint_bevy::{Overlay, OverlayPlugin};

struct Hud {
    spin: ElementId,
    readout: ElementId,
}

fn hud() -> silverpoint::Result<silverpoint::App<Hud>> {
    use silverpoint::Color;
    let mut ui = Ui::new("Hud", (800.0, 480.0));
    ui.set_background(Color::TRANSPARENT);
    ui.add(
        Element::rectangle(260.0, 170.0).position((16.0, 16.0)).corner_radius(12.0).fill(Color::WHITE).opacity(0.85),
    )?;
    let readout = ui.add(controls::label("").position((32.0, 32.0)))?;
    let spin = ui.add(controls::slider(-4.0..=4.0).position((32.0, 72.0)).width(228.0))?;
    ui.set_value(spin, 1.0)?;
    ui.add(controls::text_box("Type here").position((32.0, 124.0)).width(228.0))?;
    let crescent = Geometry::parse("M720,120 A130,130 0 1 0 720,360 A170,170 0 0 1 720,120 Z")?;
    ui.add(Element::path(crescent).fill(Color::SILVER).cursor(Cursor::NotAllowed))?;
    Ok(silverpoint::App::new(ui, Hud { spin, readout }))
}

fn spawn(mut commands: Commands) {
    commands.spawn((Camera2d, Msaa::Off));
    commands.spawn(Sprite::from_color(Color::srgb(1.0, 0.55, 0.1), Vec2::splat(120.0)));
}

fn play(
    mut overlay: NonSendMut<Overlay<Hud>>,
    mut square: Single<&mut Transform, With<Sprite>>,
    window: Single<&Window, With<PrimaryWindow>>,
    (buttons, time): (Res<ButtonInput<MouseButton>>, Res<Time>),
) -> Result {
    let is_for_game = buttons.just_pressed(MouseButton::Left) && !overlay.has_pointer();
    if let Some(pointer) = window.cursor_position().filter(|_| is_for_game) {
        square.translation = ((pointer - window.size() / 2.0) * Vec2::new(1.0, -1.0)).extend(0.0);
    }
    let silverpoint::App { ui, state, .. } = &mut overlay.app;
    let spin = ui.value(state.spin).map_err(silverpoint::Error::into_inner)?;
    square.rotate_z(spin as f32 * time.delta_secs());
    let text = format!("At {:.0}, {:.0}; spin {spin:.1}", square.translation.x, square.translation.y);
    Ok(ui.set_text(state.readout, text).map_err(silverpoint::Error::into_inner)?)
}

fn main() -> silverpoint::Result {
    let window = Window { title: "Hud".into(), resolution: (800, 480).into(), ..default() };
    App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins(OverlayPlugin::<Hud>::default())
        .insert_non_send(Overlay::new(hud()?))
        .add_systems(Startup, spawn)
        .add_systems(Update, play)
        .run();
    Ok(())
}
