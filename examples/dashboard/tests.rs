//! The dashboard, used as an operator would.

use super::*;

fn texts(ui: &Ui<Dashboard>) -> String {
    let shown =
        ui.subtree(ui.root()).filter(|&id| ui.is_active(id)).filter_map(|id| Some(ui.get(id)?.text()?.to_string()));
    shown.collect::<Vec<_>>().join("|")
}

#[test]
fn an_operator_sets_a_pump_and_a_limit_acknowledges_the_alarm_and_reads_the_trend() -> Result {
    let (to_plant, orders) = channel();
    let mut test = Harness::new(Dashboard::app(to_plant)?.0)?;
    assert_eq!(controls::unresolved_bindings(&mut test.ui), [""; 0]);
    let dial = named(&test.ui, "Speed1")?;
    test.ui.focus(dial);
    test.key(Key::Up)?;
    assert_eq!(orders.try_recv()?.speeds, [64.0, 69.0]);

    test.click_on(named(&test.ui, "Settings")?)?;
    test.type_text("55 %\n")?;
    assert_eq!((test.state.settings.high, test.ui.popup()), (0.55, None));
    let reading = Reading { levels: [0.3, 0.6, 0.3], flows: [300.0; 3], pressure: 3.0 };
    test.ui.remote().run(move |dashboard, ui| dashboard.receive(ui, reading));
    test.wait(0.1)?;
    assert!(texts(&test.ui).contains("60 %|Filter bed|Level high"), "{}", texts(&test.ui));

    let (tabs, table, unseen) = (named(&test.ui, "Tabs")?, test.state.table, test.state.unseen);
    test.ui.set_selected_index(tabs, 1)?;
    test.wait(0.0)?;
    test.ui.focus(table);
    test.chord(Modifiers::COMMAND, 'a')?;
    test.click_on(named(&test.ui, "Acknowledge")?)?;
    assert!(unseen > 3 && test.state.unseen == 0 && texts(&test.ui).contains("Filter bed|Level high|60.0 %|Yes"));

    test.ui.set_selected_index(tabs, 2)?;
    test.wait(0.0)?;
    let chart = test.ui.layout_bounds(named(&test.ui, "Chart")?, None).ok_or("no chart")?;
    test.move_to(chart.min + 1e-4)?;
    let first = test.state.trend.samples[test.state.trend.samples.len() - SAMPLES as usize + 1];
    assert!(texts(&test.ui).contains(&format!("{first:.1} m³/h\nDay 01")));
    test.wait(5.0)?;
    assert_eq!(test.ui.idle_seconds(), None);
    Ok(())
}
