//! The page that `parity --report` writes. It shows one frame of each room: the first that differs, or else the first.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use embercast_renderer::{Comparison, Parity, PictureSize};
use embercast_scene::Scene;
use embercast_world::Lighting;

use crate::commands::bake::from_above;
use crate::output;

/// How the page starts, which tells it from someone else's `index.html`.
const SIGNATURE: &str = "<!doctype html>\n<title>Embercast parity</title>\n";
const STYLE: &str = "<meta charset=\"utf-8\">\n<style>\n\
    body { font: 16px system-ui; margin: 2em; background: #16161c; color: #ddd }\n\
    div { display: grid; grid-template-columns: repeat(3, 1fr); gap: 1em }\n\
    figure { margin: 0 } img { width: 100%; image-rendering: pixelated } td, th { padding-right: 2em; text-align: left }\n\
    </style>\n";
/// What marks a difference. All else is black.
const DIFFERENT: u32 = 0xff00ff;

/// A frame that has just been compared.
pub(super) struct ComparedView<'a> {
    pub(super) room: Option<&'a str>,
    pub(super) what: &'a str,
    pub(super) scene: &'a Scene,
    pub(super) size: PictureSize,
    pub(super) found: Comparison,
}

struct Section {
    room: Option<String>,
    differs: bool,
    html: String,
}

pub(super) struct Report {
    folder: PathBuf,
    sections: Vec<Section>,
}

impl Report {
    pub(super) fn in_folder(folder: &Path) -> Result<Self> {
        embercast_disk::make_folder(folder)
            .with_context(|| format!("the folder {} can't be made", folder.display()))?;
        Ok(Self { folder: folder.to_owned(), sections: Vec::new() })
    }

    /// Writes a frame's pictures, if it is the one to show for its room so far.
    pub(super) fn offer(&mut self, frame: &ComparedView<'_>, sides: &Parity) -> Result<()> {
        let stage = frame.found.first_difference();
        if let Some(last) = self.sections.last().filter(|last| last.room.as_deref() == frame.room) {
            if last.differs || stage.is_none() {
                return Ok(());
            }
            self.sections.pop();
        }
        let place = frame.room.map_or(String::new(), |room| format!("Room {}, ", escaped(room)));
        let mut html = format!("<h2>{place}{}</h2>\n<p>{}</p>\n", frame.what, verdict(&frame.found));
        html += &self.row("picture", frame.size, sides.pictures())?;
        if frame.scene.lighting == Lighting::Lit {
            let (on_gpu, on_cpu) = sides.light_cells()?;
            if let Some(((size, on_gpu), (_, on_cpu))) =
                from_above(frame.scene, &on_gpu, 0).zip(from_above(frame.scene, &on_cpu, 0))
            {
                html += &self.row("light", size, (&on_gpu, &on_cpu))?;
            }
        }
        self.sections.push(Section { room: frame.room.map(str::to_owned), differs: stage.is_some(), html });
        Ok(())
    }

    /// Writes both sides' pictures of something and their difference, and gives the HTML that shows them.
    fn row(&self, thing: &str, size: PictureSize, (on_gpu, on_cpu): (&[u32], &[u32])) -> Result<String> {
        let mut html = String::from("<div>\n");
        for (side, pixels) in [("GPU", on_gpu), ("CPU", on_cpu), ("difference", &difference(on_gpu, on_cpu))]
        {
            let file = format!("{}-{thing}-{}.png", self.sections.len() + 1, side.to_lowercase());
            output::write_png(&self.folder.join(&file), size, pixels)?;
            writeln!(
                html,
                r#"<figure><img src="{file}" alt=""><figcaption>The {thing}: {side}</figcaption></figure>"#
            )?;
        }
        Ok(html + "</div>\n")
    }

    /// Writes the page, and gives its path.
    pub(super) fn finish(&self, adapter: &str, total: &Comparison) -> Result<PathBuf> {
        let mut html =
            format!("{SIGNATURE}{STYLE}<h1>{}</h1>\n<p>{}</p>\n", verdict(total), escaped(adapter));
        html += "<table>\n<tr><th><th>Compared<th>Different\n";
        for (what, tally) in [("Light cells", total.bake), ("Rays", total.rays), ("Pixels", total.pixels)] {
            writeln!(html, "<tr><th>{what}<td>{}<td>{}", tally.compared, tally.different)?;
        }
        html += "</table>\n";
        html.extend(self.sections.iter().map(|section| section.html.as_str()));
        let page = self.folder.join("index.html");
        embercast_files::write_file(&page, html.as_bytes(), SIGNATURE.as_bytes())?;
        Ok(page)
    }
}

fn verdict(found: &Comparison) -> String {
    found
        .first_difference()
        .map_or("Parity is exact.".into(), |stage| format!("The first stage that differs is {stage}."))
}

fn difference(a: &[u32], b: &[u32]) -> Vec<u32> {
    a.iter().zip(b).map(|(a, b)| if a == b { 0 } else { DIFFERENT }).collect()
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[cfg(test)]
mod tests {
    use embercast_renderer::Tally;

    use super::*;

    #[test]
    fn a_mismatch_is_marked_and_names_its_first_stage() {
        let folder = tempfile::tempdir().unwrap();
        let wrong = Tally { compared: 9, different: 2 };
        let total = Comparison { rays: wrong, pixels: wrong, ..Comparison::default() };
        let page = Report::in_folder(folder.path()).unwrap().finish("A <b> & c", &total).unwrap();
        let html = String::from_utf8(embercast_disk::read(&page).unwrap()).unwrap();
        assert!(html.contains("<h1>The first stage that differs is cast.</h1>"), "{html}");
        assert!(html.contains("A &lt;b&gt; &amp; c") && html.contains("Rays<td>9<td>2"), "{html}");
        assert_eq!(difference(&[1, 2], &[1, 3]), [0, DIFFERENT]);
    }
}
