//! Adds pictures, sounds and fonts from anywhere to the project.

use std::path::{Path, PathBuf};

use embercast_files::{FONT_ENDINGS, Folder, Formats, read_bytes};
use embercast_game::Fonts;
use embercast_world::{limits, name_of};

use super::{Editor, Question, Shelf, Tab};
use crate::document::{Imported, Texts};
use crate::error::EditError;
use crate::preview::SpriteView;

/// What a file is to be in the project.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Texture,
    Sprite,
    Sheet,
    Sound,
    Font,
}

impl Role {
    fn folder(self) -> &'static str {
        match self {
            Self::Texture => "textures",
            Self::Sprite | Self::Sheet => "sprites",
            Self::Sound => "sounds",
            Self::Font => "fonts",
        }
    }
}

#[derive(Debug)]
pub(crate) struct Import {
    pub(crate) file: PathBuf,
    pub(crate) name: String,
    pub(crate) role: Role,
    /// Of a sheet: the width and the height of a frame, and how many rows are the sides of one.
    pub(crate) frame: [u32; 2],
    pub(crate) sides: u32,
    /// Of a sprite, unless it is the project's.
    pub(crate) texels_per_cell: Option<u32>,
}

impl Import {
    /// A picture that is opaque is taken for a texture, and a long strip for a sheet.
    fn guessed(file: &Path) -> Result<Self, EditError> {
        let ending = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let picture = image::open(file).ok();
        let [width, height] = picture.as_ref().map_or([1, 1], |it| [it.width(), it.height()]);
        let is_opaque = picture.is_some_and(|it| it.into_rgba8().pixels().all(|pixel| pixel[3] == u8::MAX));
        let role = match ending.as_str() {
            ending if embercast_sounds::EXTENSIONS.contains(&ending) => Role::Sound,
            ending if FONT_ENDINGS.contains(&ending) => Role::Font,
            ending if !Formats::PICTURES.endings.contains(&ending) => {
                return Err(EditError::InFile(file.into(), Box::new(EditError::UnknownFile)));
            }
            _ if is_opaque && ending != "gif" => Role::Texture,
            _ if width >= 2 * height && width.is_multiple_of(height) => Role::Sheet,
            _ => Role::Sprite,
        };
        let name = name_of(file).replace(|letter: char| !letter.is_alphanumeric(), "_");
        Ok(Self {
            file: file.into(),
            name,
            role,
            frame: [width.min(height); 2],
            sides: 1,
            texels_per_cell: None,
        })
    }

    /// What `sprites/NAME.toml` is to say.
    fn style(&self) -> String {
        let mut lines = String::new();
        if self.role == Role::Sheet {
            lines += &format!("frame = [{}, {}]\n", self.frame[0], self.frame[1]);
            lines.extend((self.sides > 1).then(|| format!("sides = {}\n", self.sides)));
        }
        if matches!(self.role, Role::Sheet | Role::Sprite) {
            lines.extend(self.texels_per_cell.map(|texels| format!("texels_per_cell = {texels}\n")));
        }
        lines
    }

    fn read(&self, root: &Path) -> Result<Imported, EditError> {
        let is_plain =
            !self.name.is_empty() && self.name.chars().all(|it| it.is_alphanumeric() || "_-".contains(it));
        if !is_plain {
            return Err(EditError::BadName);
        }
        let project = Folder::Disk(root.to_owned());
        let folder = self.role.folder();
        // A name that a picture of another format has would hide one of the two.
        let is_namesake = |path: &PathBuf| {
            name_of(path) == self.name.to_lowercase() && path.extension().is_none_or(|it| it != "toml")
        };
        if let Some(namesake) = project.list(folder).into_iter().find(is_namesake) {
            return Err(EditError::FileExists(namesake));
        }
        let bytes = read_bytes(&self.file, limits::SOUND_BYTES)?;
        if self.role == Role::Font && Fonts::decode(bytes.clone()).is_none() {
            return Err(EditError::InFile(self.file.clone(), Box::new(EditError::BrokenFont)));
        }
        let ending = self.file.extension().unwrap_or_default().to_ascii_lowercase();
        let path = project.find(folder).unwrap_or(folder.into()).join(&self.name).with_extension(ending);
        Ok(Imported { path, bytes: bytes.into() })
    }
}

impl Editor {
    /// The title of the system's dialog.
    pub(crate) const ADDING_FILES: &str = "Add files to the project";

    /// Takes the files that have been dropped on the window, or chosen in that dialog.
    pub(super) fn follow_files(&mut self, context: &egui::Context) {
        let mut files = self.picker.take(context, Self::ADDING_FILES);
        files.extend(
            context.input(|input| input.raw.dropped_files.clone()).iter().map(|file| file.path().to_owned()),
        );
        if !files.is_empty() {
            self.offer_files(&files);
            context.request_repaint();
        }
    }

    /// Asks what some files are to be.
    fn offer_files(&mut self, files: &[PathBuf]) {
        if self.document.lone().is_some() {
            return self.complain("A lone room has no project to keep art in.".into());
        }
        let mut imports = Vec::new();
        for file in files {
            match Import::guessed(file) {
                Ok(import) => imports.push(import),
                Err(why) => self.complain(why.to_string()),
            }
        }
        match &mut self.dialog {
            // The files of one drop may come in several frames.
            Some(super::Dialog { question: Question::Import(earlier), .. }) => earlier.append(&mut imports),
            None if !imports.is_empty() => self.dialog = Some(Question::Import(imports).into()),
            _ => {}
        }
    }

    pub(crate) fn import(&mut self, imports: &[Import]) -> Result<(), EditError> {
        let files: Vec<Imported> =
            imports.iter().map(|it| it.read(self.document.root())).collect::<Result<_, _>>()?;
        let styles = files
            .iter()
            .zip(imports)
            .map(|(file, import)| (file.path.with_extension("toml"), import.style()));
        let styles: Texts =
            styles.filter(|(_, style)| !style.is_empty()).map(|(path, style)| (path, style.into())).collect();
        let names: Vec<String> = files.iter().map(|file| file.path.display().to_string()).collect();
        self.document.import(files, styles)?;
        self.say(format!("Added {}.", names.join(", ")));
        self.preview.look_again = true;
        let Some(last) = imports.last() else { return Ok(()) };
        let name = last.name.to_lowercase();
        self.wanted_tab = Some(Tab::Content);
        self.browser.search =
            if imports.len() == 1 && last.role != Role::Font { name.clone() } else { String::new() };
        match last.role {
            Role::Texture => self.browser.shelf = Shelf::Textures,
            Role::Sound => self.browser.shelf = Shelf::Sounds,
            Role::Font => {}
            Role::Sprite | Role::Sheet => {
                self.browser.shelf = Shelf::Scenery;
                self.preview.reel.wanted = Some(SpriteView { sprite: name, ..SpriteView::default() });
            }
        }
        Ok(())
    }
}
