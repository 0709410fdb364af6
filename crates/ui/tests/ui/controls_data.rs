//! Bindings, and lists that are made from data.

use serde::{Deserialize, Serialize};
use silverpoint_scene::{Binding, Element, ElementId};
use silverpoint_ui::controls::{self, ControlOptions};
use silverpoint_ui::{Harness, Key, Result};

use crate::Log;
use crate::controls::{part, saying, upright};
use crate::controls_xaml::{id, run};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Pump {
    name: String,
    speed: f64,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Plant {
    title: String,
    pumps: Vec<Pump>,
}

fn pump(name: &str, speed: f64) -> Pump {
    Pump { name: name.into(), speed }
}

fn items(test: &Harness<Log>, list: ElementId) -> Vec<ElementId> {
    test.ui.children(part(test, list, "items")).collect()
}

#[test]
fn bindings_in_xaml_read_a_serde_value_and_write_back_to_it() -> Result {
    let xaml = r#"<StackPanel>
        <TextBox x:Name="Title" Text="{Binding title}"/>
        <TextBlock x:Name="Echo" Text="{Binding Text, ElementName=Title, StringFormat='[{0}]'}"/>
        <ItemsControl x:Name="Pumps" ItemsSource="{Binding pumps}"><ItemsControl.ItemTemplate><DataTemplate>
          <Slider Maximum="10" Value="{Binding speed}"/></DataTemplate></ItemsControl.ItemTemplate></ItemsControl>
        <TextBlock x:Name="Second" Text="{Binding pumps[1].speed, StringFormat=F1}"/></StackPanel>"#;
    let mut test = run(controls::loader().strict().parse(xaml)?)?;
    let root = test.ui.root();
    assert!(controls::unresolved_bindings(&mut test.ui).concat().contains("\"pumps[1].speed\""));
    test.ui.set_data_context(root, &Plant { title: "North".into(), pumps: vec![pump("a", 1.0), pump("b", 2.0)] })?;
    test.wait(0.0)?;
    test.type_text("\tSouth\t\t")?;
    test.key(Key::End)?;
    assert_eq!([test.ui.text(id(&test, "Echo"))?, test.ui.text(id(&test, "Second"))?], ["[South]", "10.0"]);
    assert_eq!(
        test.ui.data_context::<Plant>(root)?,
        Plant { title: "South".into(), pumps: vec![pump("a", 1.0), pump("b", 10.0)] }
    );
    assert_eq!(controls::unresolved_bindings(&mut test.ui), [""; 0]);
    Ok(())
}

#[test]
fn keyed_items_keep_their_elements_the_selection_and_the_focus() -> Result {
    let template = Element::stack_panel()
        .child(controls::label("").bind("Text", "name"))
        .child(controls::number_box(0.0..=99.0).bind("Value", "speed"));
    let (mut test, [list]) = upright([controls::list_box([""; 0]).item_template(template).item_key("name")]);
    let (mut rng, mut pumps) = (fastrand::Rng::with_seed(14), vec![pump("kept", 0.0)]);
    test.ui.set_items_source(list, &pumps)?;
    test.ui.set_selected_index(list, 0)?;
    test.type_text("\t\t")?;
    let (kept, focused) = (items(&test, list)[0], test.ui.focused().unwrap());
    for step in 0..30 {
        pumps.retain(|pump| pump.name == "kept" || rng.u8(..4) > 0);
        pumps.extend((0..rng.usize(..3)).map(|n| pump(&format!("{step}.{n}"), 0.0)));
        pumps.iter_mut().for_each(|pump| pump.speed = f64::from(rng.u8(..99)));
        rng.shuffle(&mut pumps);
        test.ui.set_items_source(list, &pumps)?;
        test.wait(0.0)?;
        let place = pumps.iter().position(|pump| pump.name == "kept").unwrap();
        assert_eq!(test.ui.items(list)?, pumps.iter().map(|pump| &*pump.name).collect::<Vec<_>>());
        assert_eq!((items(&test, list)[place], test.ui.selected_index(list)?), (kept, Some(place)));
        assert_eq!((test.ui.focused(), test.ui.value(focused)?), (Some(focused), pumps[place].speed));
    }
    Ok(())
}

#[test]
fn one_more_item_in_a_long_list_adds_one_item_and_leaves_the_view() -> Result {
    let (mut test, [list]) = upright([controls::list_box([""; 0]).height(100.0)]);
    let mut names: Vec<_> = (0..500).map(|n| n.to_string()).collect();
    test.ui.set_items_source(list, &names)?;
    test.ui.set_selected_index(list, 300)?;
    let (before, point) = (items(&test, list), test.point_on(saying(&test, list, "300"))?);
    names.insert(400, "new".into());
    test.ui.set_items_source(list, &names)?;
    let mut after = items(&test, list);
    after.remove(400);
    assert_eq!((after, test.point_on(saying(&test, list, "300"))?), (before, point));
    Ok(())
}

#[test]
fn the_selection_stays_with_its_item_and_can_be_bound() -> Result {
    let echo = controls::label("").bind("Text", Binding::new("SelectedItem.Content").element("list").fallback("none"));
    let (mut test, [list, echo]) = upright([controls::list_box(["a", "b", "c"]).selected(1).name("list"), echo]);
    let root = test.ui.root();
    test.ui.enable_undo(root)?;
    let mut seen = Vec::new();
    for step in 0..3 {
        let first = items(&test, list)[0];
        if step < 2 {
            test.ui.remove(first)?
        } else {
            assert!(test.ui.undo())
        }
        test.wait(0.0)?;
        seen.push((test.ui.selected_index(list)?, test.ui.text(echo)?));
    }
    assert_eq!(seen, [(Some(0), "b".into()), (None, "none".into()), (Some(1), "b".into())]);
    Ok(())
}
