//! Loading the file that a command works on.

use std::fmt::Display;
use std::io::Write;
use std::path::{Path, PathBuf};

use silverpoint::{DVec2, Document, Limits, LoadError, Loader, Result, Stage};

/// The folders in which a page's `App.xaml` is looked for: its own, and those above it.
const PROJECT_DEPTH: usize = 3;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Reading files")]
pub(crate) struct Reading {
    /// Makes every warning an error
    #[arg(long, global = true)]
    strict: bool,
    /// Shows the resource of this key, in place of the document or a dictionary's first drawing
    #[arg(long, global = true)]
    key: Option<String>,
    /// Supplies a dictionary of the resources that the document expects, such as App.xaml
    #[arg(long, global = true, value_name = "FILE")]
    resources: Vec<PathBuf>,
    /// Lets the document read pictures and dictionaries from this folder too
    #[arg(long, global = true, value_name = "FOLDER")]
    allow: Vec<PathBuf>,
    /// Changes a limit: file_bytes, nesting, elements, resource_bytes, entity_bytes, path_segments, dashes or picture_pixels
    #[arg(long, global = true, value_name = "NAME=NUMBER", value_parser = parse_limit)]
    limit: Vec<(Limit, u64)>,
}

type Limit = fn(&mut Limits) -> &mut u64;

fn parse_limit(text: &str) -> Result<(Limit, u64), String> {
    let (name, number) = text.split_once('=').ok_or("write NAME=NUMBER, such as elements=8000000")?;
    let limit: Limit = match name.replace('-', "_").as_str() {
        "file_bytes" => |limits| &mut limits.file_bytes,
        "nesting" => |limits| &mut limits.nesting,
        "elements" => |limits| &mut limits.elements,
        "resource_bytes" => |limits| &mut limits.resource_bytes,
        "entity_bytes" => |limits| &mut limits.entity_bytes,
        "path_segments" => |limits| &mut limits.path_segments,
        "dashes" => |limits| &mut limits.dashes,
        "picture_pixels" => |limits| &mut limits.picture_pixels,
        _ => return Err(format!("there is no limit named \"{name}\"")),
    };
    Ok((limit, number.parse().map_err(|_| format!("\"{number}\" is not a whole number"))?))
}

impl Reading {
    fn loader(&self) -> Loader {
        let mut loader = self.allow.iter().fold(silverpoint::controls::loader(), Loader::allow_folder);
        loader = self.resources.iter().fold(loader, Loader::dictionary_file);
        if !self.limit.is_empty() {
            let mut limits = Limits::default();
            self.limit.iter().for_each(|&(limit, number)| *limit(&mut limits) = number);
            loader = loader.limits(limits);
        }
        if let Some(key) = &self.key {
            loader = loader.resource_key(key);
        }
        if self.strict { loader.strict() } else { loader }
    }

    pub(crate) fn is_strict(&self) -> bool {
        self.strict
    }

    /// Loads a file, and writes its warnings to standard error.
    pub(crate) fn document(&self, file: &Path) -> Result<Document> {
        let mut document = self.loader().open(file);
        let faults = |document: &Result<Document, LoadError>| {
            document.as_ref().map_or(usize::MAX, |document| document.warnings().len())
        };
        if let Some(application) = application_of(file).filter(|_| self.resources.is_empty() && faults(&document) > 0) {
            document = std::cmp::min_by_key(document, self.loader().dictionary_file(application).open(file), faults);
        }
        let document = document?;
        document.warnings().iter().for_each(complain);
        Ok(document)
    }

    /// A stage whose root is the file's, laid out in `host`.
    pub(crate) fn stage(&self, file: &Path, host: Option<DVec2>) -> Result<Stage> {
        let mut stage = Stage::new();
        stage.set_root(self.document(file)?).map_err(|cause| format!("{}: {cause}", file.display()))?;
        if let Some(host) = host {
            stage.set_host_size(host)?;
        }
        for fault in silverpoint::controls::unresolved_bindings(&mut stage) {
            let warning = format!("{}: {fault}", file.display());
            if self.strict {
                return Err(warning.into());
            }
            complain(warning);
        }
        Ok(stage)
    }
}

/// The `App.xaml` of the project that a page is in, which has the resources that the page counts on.
fn application_of(file: &Path) -> Option<PathBuf> {
    let file = std::path::absolute(file)
        .ok()
        .filter(|file| file.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("xaml")))?;
    file.ancestors()
        .skip(1)
        .take(PROJECT_DEPTH)
        .map(|folder| folder.join("App.xaml"))
        .find(|found| found.is_file() && *found != file)
}

/// Writes a line to standard error, which may be a closed pipe.
pub(crate) fn complain(message: impl Display) {
    _ = writeln!(std::io::stderr(), "{message}");
}
