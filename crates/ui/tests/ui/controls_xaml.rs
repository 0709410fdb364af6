//! Controls in XAML: loading them, saving them and loading that.

use silverpoint_markup::{Document, to_xaml};
use silverpoint_scene::{Color, ElementId, Scene};
use silverpoint_ui::controls::{self, Theme};
use silverpoint_ui::{App, Harness, Key, Result, Ui};

use crate::Log;
use crate::controls::{color, keys, part, saying};

pub(crate) const FORM: &str = r#"
<StackPanel xmlns="http://schemas.microsoft.com/winfx/2006/xaml/presentation" xmlns:x="http://schemas.microsoft.com/winfx/2006/xaml"
            xmlns:sys="clr-namespace:System;assembly=mscorlib" Width="240">
  <Button x:Name="Ok" Content="OK" Click="OnOk" ToolTip="Accept"/>
  <Button x:Name="Red" Background="Red" Foreground="White" FontSize="20">Stop</Button>
  <CheckBox x:Name="Snap" IsChecked="true">Snap</CheckBox>
  <GroupBox Header="Kind"><StackPanel>
    <RadioButton x:Name="A" GroupName="g" IsChecked="True" Content="A"/>
    <RadioButton x:Name="B" GroupName="g"><TextBlock FontSize="18">B</TextBlock></RadioButton>
  </StackPanel></GroupBox>
  <Slider x:Name="Size" Minimum="2" Maximum="8" Value="4" TickFrequency="2" IsSnapToTickEnabled="True"/>
  <ProgressBar x:Name="Done" Value="30"/>
  <TextBox x:Name="Title" Text="a &lt;b&gt;" MaxLength="30"/>
  <TextBox x:Name="Notes" AcceptsReturn="True" TextWrapping="Wrap" Height="50" Text="1&#10;2&#10;3&#10;4"/>
  <ListBox x:Name="List" Height="60">
    <ListBox.ContextMenu><ContextMenu><MenuItem Header="Open" InputGestureText="Enter"/><Separator/></ContextMenu></ListBox.ContextMenu>
    <sys:String>x</sys:String><ListBoxItem IsSelected="True">y</ListBoxItem><TextBlock Text="z"/>
  </ListBox>
  <ComboBox x:Name="Combo" SelectedIndex="1"><ComboBoxItem Content="p"/><ComboBoxItem Content="q"/></ComboBox>
  <ScrollViewer Height="40"><Label x:Name="Hint" IsMuted="True" Height="90">Hint</Label></ScrollViewer>
  <Ellipse x:Name="Dot" Width="20" Height="20" Fill="Blue">
    <Ellipse.ContextMenu><ContextMenu><MenuItem Header="Pop"/></ContextMenu></Ellipse.ContextMenu>
  </Ellipse>
</StackPanel>"#;

/// The controls that `FORM` has not, with styles, templates and bindings.
pub(crate) const MORE: &str = r#"
<StackPanel xmlns="http://schemas.microsoft.com/winfx/2006/xaml/presentation" xmlns:x="http://schemas.microsoft.com/winfx/2006/xaml"
            Width="300">
  <StackPanel.Resources>
    <Style TargetType="ToggleButton">
      <Style.Triggers><Trigger Property="IsMouseOver" Value="True"><Setter Property="Background" Value="Gold"/></Trigger></Style.Triggers>
    </Style>
  </StackPanel.Resources>
  <Menu>
    <MenuItem Header="_File"><MenuItem x:Name="Wrap" Header="Wrap" IsCheckable="True"/><MenuItem Header="Recent"><MenuItem Header="a"/></MenuItem></MenuItem>
    <MenuItem Header="_Edit"><MenuItem Header="Undo"/></MenuItem>
  </Menu>
  <ToolBar><ToggleButton x:Name="Bold">B</ToggleButton><Separator/><Button IsDefault="True">Go</Button><ColorPicker x:Name="Ink" Color="Red"/></ToolBar>
  <TabControl x:Name="Tabs" Height="150">
    <TabItem Header="One"><StackPanel>
      <NumberBox x:Name="Count" Maximum="9" Value="3"/><PasswordBox/>
      <ComboBox x:Name="Font" IsEditable="True" Text="Serif"><ComboBoxItem>Sans</ComboBoxItem></ComboBox>
    </StackPanel></TabItem>
    <TabItem Header="Two"><CheckBox x:Name="All" IsThreeState="True" IsChecked="{x:Null}">All</CheckBox></TabItem>
  </TabControl>
  <Expander x:Name="Details" Header="Details"><TextBlock Text="{Binding Value, ElementName=Count, StringFormat={}{0:F1} m}"/></Expander>
  <Grid Height="120" ColumnDefinitions="*,Auto,*,*">
    <VirtualList x:Name="Log" IsMultiSelect="True"/><GridSplitter Grid.Column="1" HorizontalAlignment="Stretch"/><VirtualTree x:Name="Tree" Grid.Column="2"/>
  </Grid>
  <Button Content="Round">
    <Button.Template><ControlTemplate TargetType="Button"><Grid><Ellipse Fill="Gray"/><ContentPresenter/></Grid></ControlTemplate></Button.Template>
  </Button>
  <StatusBar><StatusBarItem>Ready</StatusBarItem></StatusBar>
</StackPanel>"#;

pub(crate) fn more_values(test: &Harness<Log>) -> Result<String> {
    let names =
        [("Wrap", "IsChecked"), ("Bold", "IsChecked"), ("Ink", "Color"), ("Tabs", "SelectedIndex"), ("Count", "Value")];
    let all = names.into_iter().chain([("Font", "Text"), ("All", "IsChecked"), ("Details", "IsExpanded")]);
    Ok(all
        .map(|(name, property)| Ok(test.ui.property(id(test, name), property)?.to_string()))
        .collect::<Result<Vec<_>>>()?
        .join("|"))
}

#[test]
fn the_other_controls_load_and_are_saved_by_name_without_their_parts() -> Result {
    let test = run(controls::loader().strict().parse(MORE)?)?;
    assert_eq!(more_values(&test)?, "false|false|#FFFF0000|0|3|Serif||false");
    let saved = to_xaml(&test.ui, test.ui.root())?;
    assert!(saved.contains(r#"<MenuItem Header="Undo"/>"#) && saved.lines().count() < 120, "{saved}");
    for document in [controls::loader().strict().parse(&saved)?, Document::parse(&saved)?] {
        let again = run(document)?;
        assert_eq!((more_values(&again)?, again.ui.element_count()), (more_values(&test)?, test.ui.element_count()));
        assert_eq!(to_xaml(&again.ui, again.ui.root())?, saved);
    }
    Ok(())
}

pub(crate) fn run(document: Document) -> Result<Harness<Log>> {
    let mut ui = Ui::new("Form", (400.0, 700.0));
    ui.set_root(document)?;
    Harness::new(App::new(ui, Log::new()))
}

pub(crate) fn id(test: &Harness<Log>, name: &str) -> ElementId {
    test.ui.find(name).unwrap()
}

pub(crate) fn values(test: &Harness<Log>) -> Result<String> {
    let (ui, id) = (&test.ui, |name| id(test, name));
    let checked = [ui.is_checked(id("Snap"))?, ui.is_checked(id("A"))?, ui.is_checked(id("B"))?];
    let (numbers, texts) =
        ([ui.value(id("Size"))?, ui.value(id("Done"))?], [ui.text(id("Title"))?, ui.text(id("Notes"))?]);
    let selected = [ui.selected_index(id("List"))?, ui.selected_index(id("Combo"))?];
    Ok(format!("{checked:?} {numbers:?} {texts:?} {:?} {selected:?}", ui.items(id("List"))?))
}

#[test]
fn every_control_loads_with_its_values_and_no_warning() -> Result {
    let test = run(controls::loader().strict().parse(FORM)?)?;
    assert_eq!(
        values(&test)?,
        r#"[true, true, false] [4.0, 30.0] ["a <b>", "1\n2\n3\n4"] ["x", "y", "z"] [Some(1), Some(1)]"#
    );
    let font_size = |control, text| test.ui.get(saying(&test, id(&test, control), text)).unwrap().font_size();
    assert_eq!([font_size("Ok", "OK"), font_size("Red", "Stop"), font_size("B", "B")], [14.0, 20.0, 18.0]);
    Ok(())
}

#[test]
fn controls_look_the_same_without_a_ui() -> Result {
    let document = controls::loader().parse(FORM)?;
    let (test, mut scene) = (run(document.clone())?, Scene::new());
    scene.set_root(document)?;
    scene.set_host_size(test.ui.size())?;
    let looks = |scene: &Scene| -> Vec<_> {
        let lasting = scene
            .subtree(scene.root())
            .filter(|&id| scene.ancestry(id).all(|id| !scene.get(id).unwrap().is_transient()));
        let look = |id| {
            scene.get(id).map(|element| {
                (element.fill().cloned(), element.stroke().cloned(), element.visibility(), element.layout_box())
            })
        };
        lasting.map(look).collect()
    };
    assert_eq!(looks(&scene), looks(&test.ui));
    Ok(())
}

#[test]
fn a_form_saved_in_use_loads_with_its_values_and_still_works() -> Result {
    let mut test = run(controls::loader().parse(FORM)?)?;
    test.ui.set_theme(Theme::DARK);
    test.type_text("\t\t\t \t\t \t")?;
    test.key(Key::Right)?;
    test.type_text("\tnew\t\t\t ")?;
    assert!(test.ui.popup().is_some());
    let saved = to_xaml(&test.ui, test.ui.root())?;

    let mut again = run(controls::loader().strict().parse(&saved)?)?;
    assert_eq!(values(&again)?, values(&test)?);
    assert!(values(&again)?.starts_with(r#"[false, false, true] [6.0, 30.0] ["new""#));
    assert_eq!(again.ui.element_count(), run(controls::loader().parse(FORM)?)?.ui.element_count());
    let (ok, red) = (id(&again, "Ok"), id(&again, "Red"));
    assert_eq!(
        [ok, red, part(&again, red, "label")].map(|id| color(&again, id)),
        [Theme::LIGHT.control, Color::RED, Color::WHITE]
    );
    again.click_on(id(&again, "Combo"))?;
    keys(&mut again, &[Key::Up, Key::Enter])?;
    assert_eq!(again.ui.selected_index(id(&again, "Combo"))?, Some(0));
    Ok(())
}

#[test]
fn a_shape_has_its_context_menu() -> Result {
    let mut test = run(controls::loader().parse(FORM)?)?;
    let point = test.point_on(id(&test, "Dot"))?;
    test.click_with(silverpoint_ui::PointerButton::Secondary, point)?;
    assert_eq!(test.ui.popup_owner(), Some(id(&test, "Dot")));
    Ok(())
}

#[test]
fn bad_values_are_refused_and_what_is_left_out_is_a_warning() -> Result {
    for (xaml, message) in [
        (r#"<Slider Minimum="5" Maximum="1"/>"#, "Maximum is \"1\": write at least the Minimum, 5"),
        (r#"<Slider Orientation="Up"/>"#, "Orientation is \"Up\": write one of Horizontal, Vertical"),
        (r#"<ListBox SelectedIndex="0.5"/>"#, "SelectedIndex is \"0.5\""),
        (r#"<CheckBox IsChecked="maybe"/>"#, "\"maybe\""),
        (r#"<ComboBox SelectedIndex="3"/>"#, "none is selected"),
        (r#"<Slider TickPlacement="Both"/>"#, "TickPlacement"),
        (r#"<Button><Ellipse/><Ellipse/></Button>"#, "has one content"),
        (r#"<ListBox SelectionMode="Multiple"/>"#, "selects one item"),
    ] {
        let error = controls::loader().strict().parse(xaml).unwrap_err().to_string();
        assert!(error.starts_with("<text>:1:") && error.contains(message), "{error}");
    }
    Ok(())
}

#[test]
fn controls_nested_too_deep_are_refused_and_the_rest_can_be_added() {
    for name in ["Button", "GroupBox", "ListBox"] {
        let load = |depth: usize| {
            let document =
                controls::loader().parse(&(format!("<{name}>").repeat(depth) + &format!("</{name}>").repeat(depth)))?;
            run(document).map(|test| test.ui.accessibility_tree().nodes.len())
        };
        assert!(load(25).unwrap() > 25);
        for depth in [130, 500, 5000] {
            assert!(load(depth).err().is_none_or(|error| error.to_string().contains("nest")), "{name} {depth}");
        }
        assert!(load(5000).is_err());
    }
}

#[test]
fn a_control_set_smaller_than_its_natural_size_shows_its_text_whole_and_centred() -> Result {
    for (xaml, height) in [
        (r#"<Button Width="20" Height="20" Content="X"/>"#, 20.0),
        (r#"<TextBox Height="23" Text="X"/>"#, 23.0),
        (r#"<ComboBox Height="22" PlaceholderText="X"/>"#, 22.0),
        (r#"<CheckBox Height="16" Content="X"/>"#, 16.0),
        (r#"<RadioButton Height="60" Content="X"/>"#, 60.0),
    ] {
        let mut scene = Scene::new();
        let control = scene.add(controls::loader().strict().parse(xaml)?)?;
        let is_text = |&id: &ElementId| scene.get(id).unwrap().text().is_some_and(|text| text.to_string() == "X");
        let text = scene.subtree(control).find(is_text).unwrap();
        let shown = scene.element(text)?.layout_box().transformed(scene.transform_between(text, control)?);
        assert_eq!((shown.height(), shown.center().y), (20.0, height / 2.0), "{xaml}");
        let is_cut =
            |id| silverpoint_scene::backend::content(scene.get(id).unwrap()).cut.is_some_and(|cut| cut.height() < 20.0);
        assert!(!scene.ancestry(text).any(is_cut), "{xaml}");
    }
    Ok(())
}
