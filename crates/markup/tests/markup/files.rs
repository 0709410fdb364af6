use std::fs;
use std::path::Path;

use silverpoint_markup::{Document, LoadErrorKind, Loader, SaveError, save};
use silverpoint_scene::Color;

use crate::loading::*;

/// A folder `app`, whose document shows the picture at `reference`, with one picture in it and one beside it.
fn open_image(top: &Path, reference: &str, loader: &Loader) -> Document {
    fs::create_dir_all(top.join("app/Art")).unwrap();
    ["app/Art/my flag.png", "secret.png"].iter().for_each(|name| flag().save_png(top.join(name)).unwrap());
    fs::write(top.join("app/page.XAML"), format!("<Image Name='a' Source='{reference}'/>")).unwrap();
    loader.open(top.join("app/page.XAML")).unwrap()
}

#[test]
fn a_picture_is_found_in_each_way_that_applications_name_it() {
    let top = tempfile::tempdir().unwrap();
    let references = [
        "Art/my flag.png",
        "art\\MY FLAG.PNG",
        "./Art/../Art/my%20flag.png",
        "/Art/my flag.png",
        "pack://application:,,,/Game;component/Art/my flag.png",
        "ms-appx:///Art/my flag.png",
    ];
    for reference in references {
        assert_eq!(
            named(&scene_of(open_image(top.path(), reference, &Loader::new().strict())), "a").bitmap(),
            Some(&flag())
        );
    }
}

#[test]
fn a_file_outside_the_documents_folder_is_read_only_if_allowed() {
    let top = tempfile::tempdir().unwrap();
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut references = vec!["../secret.png".to_owned(), top.path().join("secret.png").display().to_string()];
    #[cfg(unix)]
    {
        fs::create_dir(top.path().join("app")).unwrap();
        std::os::unix::fs::symlink("../secret.png", top.path().join("app/link.png")).unwrap();
        references.push("link.png".to_owned());
    }
    for reference in references {
        let refused = open_image(top.path(), &reference, &Loader::new());
        assert!(warnings(&refused)[0].contains("no such file in the document's folder"));
        assert!(named(&scene_of(refused), "a").bitmap().is_none());
        assert!(open_image(top.path(), &reference, &Loader::new().allow_folder(top.path())).warnings().is_empty());
    }
}

#[test]
fn text_has_no_folder_and_nothing_uses_the_network() {
    load_warning("<Image Source='Cargo.toml'/>", "no such file");
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    load_warning(
        &format!("<Image Source='http://{}/a.png'/>", listener.local_addr().unwrap()),
        "never uses the network",
    );
    assert!(listener.accept().is_err());
    assert_eq!(
        refusal("<!DOCTYPE a [<!ENTITY e SYSTEM 'Cargo.toml'>]><TextBlock>&e;</TextBlock>").kind(),
        LoadErrorKind::Syntax
    );
}

#[test]
fn a_damaged_picture_is_a_warning() {
    load_warning(
        &format!("<Image Source='{}'/>", embedded("png", &flag().to_png().unwrap()[..40])),
        "not a usable PNG",
    );
}

#[test]
fn merged_dictionaries_are_read_once_even_in_a_cycle() {
    let top = tempfile::tempdir().unwrap();
    let merging = |source: &str, entry: &str| {
        format!(
            "<ResourceDictionary><ResourceDictionary.MergedDictionaries><ResourceDictionary Source='{source}'/></ResourceDictionary.MergedDictionaries>{entry}</ResourceDictionary>"
        )
    };
    fs::write(
        top.path().join("one.xaml"),
        merging("two.xaml", "<SolidColorBrush x:Key='ink' Color='{StaticResource c}'/>"),
    )
    .unwrap();
    fs::write(
        top.path().join("two.xaml"),
        merging("one.xaml", "<Color x:Key='c'>Red</Color><SolidColorBrush x:Key='ink'/>"),
    )
    .unwrap();
    let page = format!(
        "<Path Name='a' Fill='{{StaticResource ink}}'><Path.Resources>{}</Path.Resources></Path>",
        merging("one.xaml", "")
    );
    fs::write(top.path().join("page.xaml"), page).unwrap();
    let supplied = Loader::new()
        .dictionary_file(top.path().join("one.xaml"))
        .parse("<Path Name='a' Fill='{StaticResource ink}'/>");
    for document in [Document::open(top.path().join("page.xaml")), supplied] {
        assert_eq!(named(&scene_of(document.unwrap()), "a").fill(), Some(&solid(Color::RED)));
    }
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    let top = tempfile::tempdir().unwrap();
    for path in [top.path().join("none.xaml"), top.path().to_owned()] {
        let error = Document::open(&path).unwrap_err();
        assert!(error.kind() == LoadErrorKind::File && error.to_string().starts_with(&format!("{}: ", path.display())));
    }
}

#[test]
fn a_save_that_fails_leaves_the_old_file_and_no_other() {
    let (top, mut scene) = (tempfile::tempdir().unwrap(), in_canvas("<Path Name='a'/>"));
    let (path, gone) = (top.path().join("a.xaml"), named(&scene, "a").id());
    save(&scene, scene.root(), &path).unwrap();
    let old = fs::read(&path).unwrap();
    scene.remove(gone).unwrap();
    assert!(matches!(save(&scene, gone, &path), Err(SaveError::Scene(_))));
    assert!(matches!(save(&scene, scene.root(), path.join("b.xaml")), Err(SaveError::File { .. })));
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(save(&scene, scene.root(), &path).unwrap_err().to_string().contains("read-only"));
    assert!(fs::read(&path).unwrap() == old && top.path().read_dir().unwrap().count() == 1);
}

#[cfg(unix)]
#[test]
fn a_save_replaces_the_file_in_one_step_through_a_link_and_keeps_its_permissions() {
    use std::io::read_to_string;
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (top, scene) = (tempfile::tempdir().unwrap(), in_canvas(""));
    let (real, link) = (top.path().join("real.xaml"), top.path().join("link.xaml"));
    fs::write(&real, "old").unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.xaml", &link).unwrap();
    let opened_before = fs::File::open(&real).unwrap();
    save(&scene, scene.root(), &link).unwrap();
    assert_eq!(read_to_string(opened_before).unwrap(), "old");
    assert!(link.is_symlink() && fs::read_to_string(&real).unwrap() == saved(&scene));
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
