//! The manual's links, which must work both in the repository and on the site that mdBook makes of `docs/`.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::kit::CHECKOUT;

/// What a page links to, and what can be linked to in it.
#[derive(Default)]
struct Page {
    links: Vec<String>,
    anchors: Vec<String>,
}

impl Page {
    fn read(file: &Path) -> Self {
        let text = fs::read_to_string(file).unwrap();
        let mut page = Self::default();
        let mut heading = String::new();
        for event in Parser::new_ext(&text, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.to_string());
                }
                Event::Start(Tag::Heading { .. }) => heading.clear(),
                Event::Text(words) | Event::Code(words) => heading.push_str(&words),
                Event::End(TagEnd::Heading(_)) => page.anchors.push(anchor(&heading)),
                _ => {}
            }
        }
        page
    }
}

/// The anchor that both GitHub and mdBook give to the first heading with these words.
fn anchor(heading: &str) -> String {
    let mut anchor = heading.to_lowercase().replace(' ', "-");
    anchor.retain(|letter| letter.is_alphanumeric() || letter == '-' || letter == '_');
    anchor
}

fn docs() -> PathBuf {
    Path::new(CHECKOUT).join("docs").canonicalize().unwrap()
}

/// The files in a folder and all below it whose names end so.
fn files_in(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(files_in(&path, ending));
        } else if path.to_string_lossy().ends_with(ending) {
            files.push(path);
        }
    }
    files
}

/// What is wrong with a link on a page, if anything is.
fn fault_of(page: &Path, link: &str) -> Option<&'static str> {
    if link.contains("://") {
        return None;
    }
    let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
    let Ok(target) = target.canonicalize() else { return Some("there is no such file") };
    let is_on_site = page.starts_with(docs()) && !page.ends_with("SUMMARY.md");
    if is_on_site && !target.starts_with(docs()) {
        Some("the site has only what is in docs/")
    } else if is_on_site && (target.ends_with("README.md") || target.ends_with("SUMMARY.md")) {
        Some("the site has no page of that name")
    } else if !wanted.is_empty() && !Page::read(&target).anchors.iter().any(|anchor| anchor == wanted) {
        Some("that page has no such heading")
    } else {
        None
    }
}

#[test]
fn no_link_is_dead() {
    let mut pages = files_in(&docs(), ".md");
    pages.extend(["README.md", "CHANGELOG.md"].map(|name| Path::new(CHECKOUT).join(name)));
    let mut dead = Vec::new();
    for page in &pages {
        for link in Page::read(page).links {
            if let Some(fault) = fault_of(page, &link) {
                dead.push(format!("{} links to {link}, but {fault}", page.display()));
            }
        }
    }
    assert!(dead.is_empty(), "{}", dead.join("\n"));
}

#[test]
fn every_page_is_in_the_contents() {
    let contents = docs().join("SUMMARY.md");
    let listed: Vec<PathBuf> = Page::read(&contents).links.iter().map(|link| docs().join(link)).collect();
    for page in files_in(&docs(), ".md") {
        assert!(page == contents || listed.contains(&page), "add {} to docs/SUMMARY.md", page.display());
    }
}
