//! What is likely a mistake in screens' files, though they can be shown.

use embercast_world::Problem;

use crate::file::ReadFile;

/// Every warning that needs nothing but these files. The screens that are `only_shown` never have the controls.
pub(crate) fn within(files: &[ReadFile<'_>], only_shown: &[&str]) -> Vec<Problem> {
    let mut found = Vec::new();
    for (place, file) in files.iter().enumerate() {
        found.extend(shared_key(file, &files[..place]));
        found.extend(dead_buttons(file, only_shown));
        let unclosed = file.noted.texts.iter().filter(|(text, _)| has_unclosed_brace(text));
        found.extend(unclosed.map(|(text, _)| {
            file.file
                .source
                .problem(text.span.clone(), "this `{` is never closed, so it shows as it is written")
        }));
    }
    found
}

fn shared_key(file: &ReadFile<'_>, earlier: &[ReadFile<'_>]) -> Option<Problem> {
    let key = file.noted.actions.first()?;
    let other = earlier.iter().find(|other| other.screen.key == file.screen.key)?.file.source.path();
    let message =
        format!("`{}` is the `key` of {} too, and can open only one of them", **key, other.display());
    Some(file.file.source.problem(key.span.clone(), message))
}

fn dead_buttons(file: &ReadFile<'_>, only_shown: &[&str]) -> Option<Problem> {
    let screen = file.addition.as_ref().map_or(file.screen.name.as_str(), |it| it.screen.as_str());
    let button = file.noted.first_button.clone().filter(|_| only_shown.contains(&screen))?;
    let message =
        format!("`{screen}` never has the controls, so this can't be pressed; put it on a screen of its own");
    Some(file.file.source.problem(button, message))
}

fn has_unclosed_brace(text: &str) -> bool {
    text.replace("{{", "").rsplit_once('{').is_some_and(|(_, rest)| !rest.contains('}'))
}
