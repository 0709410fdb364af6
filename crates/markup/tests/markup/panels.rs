//! Where dock, wrap and uniform panels and a layout transform put things.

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
