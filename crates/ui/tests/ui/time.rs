use silverpoint_scene::{Animation, Channel};
use silverpoint_ui::{Key, Result, Ui};

use crate::{Log, logging, seen, square};

fn say(word: &'static str) -> impl FnMut(&mut Log, &mut Ui<Log>) -> Result + Send {
    move |log, _| {
        log.push(word.into());
        Ok(())
    }
}

#[test]
fn timers_fire_in_the_order_of_their_times_and_the_window_may_sleep_between() {
    let mut test = logging([], &[]);
    assert_eq!(test.ui.idle_seconds(), None);
    test.ui.after(1.25, say("once"));
    let ticking = test.ui.every(0.5, say("tick"));
    assert_eq!(test.ui.idle_seconds(), Some(0.5));
    test.wait(1.5).unwrap();
    assert_eq!(seen(&mut test), "tick, tick, once, tick");
    test.advance(100.0).unwrap();
    test.ui.cancel(ticking);
    assert_eq!((seen(&mut test).as_str(), test.ui.idle_seconds()), ("tick", None));
}

#[test]
fn fixed_steps_do_not_depend_on_the_frame_rate_and_skip_a_long_stall() {
    for (frames, seconds, steps) in [(240, 1.0 / 240.0, 100), (7, 1.0 / 7.0, 100), (1, 60.0, 26)] {
        let mut test = logging([], &[]);
        test.ui.on_fixed_update(0.01, |log, ui, _| say("step")(log, ui));
        (0..frames).for_each(|_| test.advance(seconds).unwrap());
        assert_eq!(test.state.len(), steps);
    }
}

#[test]
fn a_tap_between_two_steps_is_seen_by_exactly_one() {
    let mut test = logging([], &[]);
    test.ui
        .on_fixed_update(0.1, |log, ui, _| if ui.was_key_pressed(Key::Space) { say("fire")(log, ui) } else { Ok(()) });
    test.key(Key::Space).unwrap();
    test.wait(1.0).unwrap();
    assert_eq!(seen(&mut test), "fire");
}

#[test]
fn an_animation_is_seen_by_queries_calls_back_and_then_lets_the_window_sleep() {
    let mut test = logging([square("a", 0.0, 0.0, 10.0)], &[]);
    let a = test.ui.find("a").unwrap();
    let stopped = test.ui.animate(a, Animation::new(Channel::Top).to(5.0)).unwrap();
    let played = test.ui.animate(a, Animation::new(Channel::Left).to(100.0)).unwrap();
    test.ui.on_finished(stopped, say("stopped"));
    test.ui.on_finished(played, say("played"));
    test.ui.stop(stopped);
    test.wait(0.5).unwrap();
    assert_eq!((test.ui.topmost_at((55.0, 5.0)), test.ui.idle_seconds()), (Some(a), Some(0.0)));
    test.wait(1.0).unwrap();
    assert_eq!((seen(&mut test).as_str(), test.ui.idle_seconds()), ("played", None));
}

#[test]
fn another_thread_runs_code_on_the_applications_until_that_ends() {
    let mut test = logging([], &[]);
    let remote = test.ui.remote();
    let remote = std::thread::spawn(move || remote.run(say("loaded")).then_some(remote)).join().unwrap().unwrap();
    test.advance(0.0).unwrap();
    assert_eq!(seen(&mut test), "loaded");
    drop(test);
    assert!(!remote.run(say("too late")));
}

#[test]
fn the_inspector_shows_regions_contacts_and_frame_time_and_is_neither_hit_nor_restless() {
    let mut test = logging([square("a", 10.0, 10.0, 20.0), square("b", 25.0, 15.0, 20.0)], &[]);
    let (root, count) = (test.ui.root(), test.ui.element_count());
    let caption = |ui: &Ui<Log>| ui.subtree(root).find_map(|id| Some(ui.get(id)?.text()?.to_string())).unwrap();
    test.ui.inspect(root);
    test.advance(0.0).unwrap();
    let revision = test.ui.revision();
    test.wait(1.0).unwrap();
    assert_eq!((caption(&test.ui).as_str(), test.ui.revision()), ("2 regions, 1 contacts, at rest", revision));
    assert_eq!(test.ui.topmost_at((10.0, 10.0)), test.ui.find("a"));
    test.ui.on_frame(|_, _, _| Ok(()));
    test.advance(0.02).unwrap();
    assert!(caption(&test.ui).ends_with("20.0 ms a frame"));
    test.ui.inspect(None);
    test.advance(0.0).unwrap();
    assert_eq!(test.ui.element_count(), count);
}
