//! What the program does to the files that it writes over.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Output};

use tempfile::TempDir;

const OLD: &str = "an old file";
const COMMANDS: [(&str, &str); 2] = [("convert", "out.xaml"), ("render", "out.png")];
/// Ids that need no account.
const OWNER: u32 = 61_001;
const COLLEAGUE: u32 = 61_002;
const TEAM: u32 = 61_003;

/// A folder that anybody may write, with the program, a document and an old output in it.
struct Desk {
    folder: TempDir,
    command: &'static str,
    output: PathBuf,
}

impl Desk {
    fn new((command, output): (&'static str, &str), mode: u32) -> Self {
        let folder = TempDir::new().unwrap();
        fs::set_permissions(&folder, Permissions::from_mode(0o777)).unwrap();
        let discs: String = (0..90)
            .map(|left| format!("<Ellipse Canvas.Left='{left}0' Width='900' Height='900' Stroke='Red'/>"))
            .collect();
        fs::write(folder.path().join("in.xaml"), format!("<Canvas>{discs}</Canvas>")).unwrap();
        let output = folder.path().join(output);
        fs::write(&output, OLD).unwrap();
        fs::set_permissions(&output, Permissions::from_mode(mode)).unwrap();
        Self { folder, command, output }
    }

    /// Runs the command after `setup` in a shell, as `user` of the team if there is one.
    fn run(&self, setup: &str, user: Option<u32>) -> Output {
        // Another user may not be let into the folder of the build, and can run the program through an open file.
        let program = fs::File::open(env!("CARGO_BIN_EXE_silverpoint")).unwrap();
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{setup} exec /dev/stdin {} in.xaml -o \"$0\"", self.command)]).arg(&self.output);
        shell.current_dir(&self.folder).stdin(program).env("XDG_RUNTIME_DIR", "/nonexistent");
        if let Some(user) = user {
            shell.uid(user).gid(TEAM).env("MESA_SHADER_CACHE_DISABLE", "true");
        }
        shell.output().unwrap()
    }

    fn is_root(&self) -> bool {
        self.folder.path().metadata().unwrap().uid() == 0
    }

    fn is_old(&self) -> bool {
        fs::read(&self.output).unwrap() == OLD.as_bytes()
    }

    fn file_count(&self) -> usize {
        self.folder.path().read_dir().unwrap().count()
    }

    fn ownership(&self) -> (u32, u32, u32) {
        let metadata = self.output.metadata().unwrap();
        (metadata.uid(), metadata.gid(), metadata.mode())
    }
}

#[test]
fn a_write_that_fails_leaves_the_old_file_whole_and_no_other() {
    for (command, has_second_name) in COMMANDS.into_iter().flat_map(|command| [(command, false), (command, true)]) {
        let desk = Desk::new(command, 0o644);
        if has_second_name {
            fs::hard_link(&desk.output, desk.folder.path().join("second")).unwrap();
        }
        let before = desk.file_count();
        // A limit on the size of files stands in for a full disk.
        let output = desk.run("trap '' XFSZ; ulimit -f 4;", None);
        assert_eq!(output.status.code(), Some(1), "{output:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(command.1), "{output:?}");
        assert!(desk.is_old() && desk.file_count() == before, "{command:?}");
    }
}

#[test]
fn a_file_keeps_its_mode_and_its_links() {
    for command in COMMANDS {
        let mut desk = Desk::new(command, 0o640);
        let (real, before) = (desk.output.clone(), desk.ownership());
        desk.output = desk.folder.path().join(format!("link-{}", command.1));
        symlink(command.1, &desk.output).unwrap();
        assert!(desk.run("", None).status.success());
        assert!(desk.output.is_symlink() && !desk.is_old() && desk.ownership() == before);

        let (new, second) = (fs::read(&real).unwrap(), desk.folder.path().join("second"));
        fs::write(&real, [&new[..], b"longer"].concat()).unwrap();
        fs::hard_link(&real, &second).unwrap();
        assert!(desk.run("", None).status.success());
        assert!(fs::read(second).unwrap() == new && desk.file_count() == 4);
    }
}

/// Only root can give a file to another user. Anybody else checks that their own file stays theirs.
#[test]
fn a_teams_file_keeps_its_owner_and_group_whoever_saves_it() {
    for command in COMMANDS {
        for user in [None, Some(COLLEAGUE)] {
            let desk = Desk::new(command, 0o660);
            if desk.is_root() {
                chown(&desk.output, Some(OWNER), Some(TEAM)).unwrap();
            }
            let (before, output) = (desk.ownership(), desk.run("", user.filter(|_| desk.is_root())));
            assert!(output.status.success() && !desk.is_old(), "{output:?}");
            assert_eq!((desk.ownership(), desk.file_count()), (before, 2));
        }
    }
}

#[test]
fn a_file_that_the_user_may_not_write_is_refused_though_its_folder_is_open() {
    for command in COMMANDS {
        // It has a write bit, which is not the user's.
        let desk = Desk::new(command, 0o446);
        if desk.is_root() {
            chown(&desk.output, Some(OWNER), Some(TEAM)).unwrap();
        }
        let output = desk.run("", desk.is_root().then_some(COLLEAGUE));
        assert!(String::from_utf8_lossy(&output.stderr).contains("Permission denied"), "{output:?}");
        assert!(output.status.code() == Some(1) && desk.is_old());
    }
}
