//! The plug-in in a Bevy with no event loop. It needs an adapter.

use bevy::app::PluginsState;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::window::{CursorIcon, SystemCursorIcon};
use bevy::winit::{RawWinitWindowEvent, WinitPlugin};
use silverpoint::wgpu_29::wgpu;
use silverpoint::{Color, Cursor, Element, On, Ui};
use silverpoint_bevy::{Overlay, OverlayPicture, OverlayPlugin};
use winit::event::{DeviceId, ElementState, MouseButton, WindowEvent};
use winit::window::WindowId;

const SIDE: u32 = 64;

/// A red disc that fills the window, and counts its clicks.
fn game() -> silverpoint::Result<App> {
    let mut ui = Ui::<u32>::new("", (10.0, 10.0));
    ui.set_background(Color::TRANSPARENT);
    let disc = ui.add(Element::ellipse(64.0, 64.0).fill(Color::RED).cursor(Cursor::Hand))?;
    ui.on(disc, On::Click, |clicks, _, _| {
        *clicks += 1;
        Ok(())
    });
    let window =
        WindowPlugin { primary_window: Some(Window { resolution: (SIDE, SIDE).into(), ..default() }), ..default() };
    let mut game = App::new();
    game.add_plugins(DefaultPlugins.set(window).disable::<WinitPlugin>().disable::<LogPlugin>())
        .add_plugins(OverlayPlugin::<u32>::default())
        .add_message::<RawWinitWindowEvent>()
        .insert_non_send(Overlay::new(silverpoint::App::new(ui, 0)));
    while game.plugins_state() == PluginsState::Adding {
        std::thread::yield_now();
    }
    game.finish();
    game.cleanup();
    game.update();
    Ok(game)
}

fn click(game: &mut App, x: f64, y: f64) -> (bool, u32) {
    let (device_id, button) = (DeviceId::dummy(), MouseButton::Left);
    for event in [
        WindowEvent::CursorMoved { device_id, position: (x, y).into() },
        WindowEvent::MouseInput { device_id, state: ElementState::Pressed, button },
        WindowEvent::MouseInput { device_id, state: ElementState::Released, button },
    ] {
        game.world_mut().write_message(RawWinitWindowEvent { window_id: WindowId::dummy(), event });
    }
    game.update();
    let overlay = game.world().non_send::<Overlay<u32>>();
    (overlay.has_pointer(), overlay.app.state)
}

fn pixels(world: &World) -> Vec<u8> {
    let (device, texture) =
        (world.resource::<RenderDevice>().wgpu_device(), world.resource::<OverlayPicture>().texture());
    let texture = texture.expect("it has drawn");
    let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
    let size = u64::from(4 * SIDE * SIDE);
    let buffer = device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SIDE), ..default() };
    let mut encoder = device.create_command_encoder(&default());
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        texture.size(),
    );
    world.resource::<RenderQueue>().submit([encoder.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    buffer.get_mapped_range(..).to_vec()
}

#[test]
fn what_is_drawn_takes_the_pointer_and_the_rest_is_the_games() -> silverpoint::Result {
    let mut game = game()?;
    let picture = pixels(game.world());
    let pixel = |x: u32, y: u32| &picture[4 * (y * SIDE + x) as usize..][..4];
    assert_eq!((pixel(3, 3), pixel(32, 32)), (&[0; 4][..], &[255, 0, 0, 255][..]));
    assert_eq!(click(&mut game, 3.0, 3.0), (false, 0));
    assert_eq!(click(&mut game, 32.0, 32.0), (true, 1));
    let world = game.world_mut();
    assert_eq!(world.query::<&CursorIcon>().single(world)?, &CursorIcon::System(SystemCursorIcon::Pointer));
    world.remove_non_send::<Overlay<u32>>();
    game.update();
    assert!(game.world().resource::<OverlayPicture>().texture().is_none());
    Ok(())
}
