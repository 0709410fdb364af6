//! Where the overlay's systems run in Bevy's frame.

use std::marker::PhantomData;

use bevy::core_pipeline::schedule::camera_driver;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::extract_resource::ExtractResourcePlugin;
use bevy::render::renderer::{RenderGraph, RenderGraphSystems};

use crate::{OverlayPicture, overlay, picture};

/// Runs the [`Overlay<S>`](crate::Overlay), while there is one. Add it once, after `DefaultPlugins`.
pub struct OverlayPlugin<S = ()>(PhantomData<fn() -> S>);

/// The plug-in's systems. `Update` lies between them, so it sees this frame's input and its changes are drawn at once.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OverlaySystems {
    /// In `PreUpdate`: gives the application input and time.
    Step,
    /// In `PostUpdate`: draws what has changed.
    Draw,
}

impl<S: 'static> Plugin for OverlayPlugin<S> {
    fn build(&self, app: &mut App) {
        app.init_resource::<OverlayPicture>()
            .add_plugins(ExtractResourcePlugin::<OverlayPicture>::default())
            .add_systems(PreUpdate, overlay::step::<S>.in_set(OverlaySystems::Step))
            .add_systems(PostUpdate, picture::draw::<S>.in_set(OverlaySystems::Draw));
        if let Some(render) = app.get_sub_app_mut(RenderApp) {
            let lay_over = picture::lay_over_window.in_set(RenderGraphSystems::Render).after(camera_driver);
            render.add_systems(RenderGraph, lay_over);
        }
    }
}

impl<S> Default for OverlayPlugin<S> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<S> std::fmt::Debug for OverlayPlugin<S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("OverlayPlugin")
    }
}
