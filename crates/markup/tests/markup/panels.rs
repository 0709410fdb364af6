//! Where dock, wrap, uniform and custom panels and a layout transform put things.

use silverpoint_scene::*;

use crate::loading::*;

fn placed(scene: &Scene, name: &str) -> Rect {
    let element = named(scene, name);
    let rect = element.layout_box().transformed(scene.local_to_host(element.id()).unwrap());
    Rect::from_corners(rect.min.round(), rect.max.round())
}

#[test]
fn a_dock_panel_gives_each_child_a_side_and_the_last_the_rest() {
    let scene = in_canvas(
        r#"<DockPanel Width="200" Height="100"><Border DockPanel.Dock="Top" Height="20"/>
             <Border x:Name="right" DockPanel.Dock="Right" Width="30"/><Border x:Name="rest"/></DockPanel>"#,
    );
    assert_eq!(placed(&scene, "right"), Rect::new(170.0, 20.0, 30.0, 80.0));
    assert_eq!(placed(&scene, "rest"), Rect::new(0.0, 20.0, 170.0, 80.0));
}

#[test]
fn a_wrap_panel_starts_a_new_line_and_a_uniform_grid_has_equal_cells() {
    let scene = in_canvas(
        r#"<WrapPanel Width="100"><Border Width="60" Height="10"/><Border x:Name="wrapped" Width="60" Height="10"/></WrapPanel>
           <UniformGrid Width="100" Height="100"><Border/><Border/><Border x:Name="third"/></UniformGrid>"#,
    );
    assert_eq!(placed(&scene, "wrapped"), Rect::new(0.0, 10.0, 60.0, 10.0));
    assert_eq!(placed(&scene, "third"), Rect::new(0.0, 50.0, 50.0, 50.0));
}

#[test]
fn layout_makes_room_for_a_layout_transform() {
    let scene = in_canvas(
        r#"<StackPanel><Border x:Name="turned" Width="80" Height="10">
             <Border.LayoutTransform><RotateTransform Angle="90"/></Border.LayoutTransform></Border>
             <Border x:Name="after" Height="5"/></StackPanel>"#,
    );
    assert_eq!(placed(&scene, "turned"), Rect::new(0.0, 0.0, 10.0, 80.0));
    assert_eq!(placed(&scene, "after"), Rect::new(0.0, 80.0, 10.0, 5.0));
}

/// Puts its child over whatever part of it is in view.
struct Sticky;

impl Panel for Sticky {
    fn measure(&self, children: &mut PanelChildren<'_>, _: glam::DVec2) -> glam::DVec2 {
        children.measure(0, glam::DVec2::ZERO);
        (100.0, 1000.0).into()
    }

    fn arrange(&self, children: &mut PanelChildren<'_>, _: glam::DVec2) {
        let view = children.viewport().unwrap_or_default();
        children.arrange(0, view);
    }
}

#[test]
fn a_panel_that_asks_for_its_viewport_is_arranged_again_after_scrolling() -> Result<(), SceneError> {
    let (mut scene, panel) = (Scene::new(), Element::panel(Sticky).child(Element::border().name("sticky")));
    let viewer = scene.add(Element::scroll_viewer().size((100.0, 50.0)).child(panel))?;
    for offset in [0.0, 300.0] {
        scene.edit(viewer)?.scroll_offset((0.0, offset))?;
        assert_eq!(placed(&scene, "sticky"), Rect::new(0.0, 0.0, 100.0, 50.0), "at {offset}");
    }
    Ok(())
}
