//! What the engine asks of the page.

use std::cell::OnceCell;

use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen]
extern "C" {
    /// The class `Page` of `web/page/page.js`.
    pub type Page;
    #[wasm_bindgen(method)]
    pub(crate) fn say(this: &Page, message: &str);
    #[wasm_bindgen(method)]
    pub(crate) fn crash(this: &Page, message: &str);
    #[wasm_bindgen(method)]
    pub(crate) fn paint(this: &Page, rgba: Clamped<&[u8]>, width: u32, height: u32);
    #[wasm_bindgen(method, js_name = pixelsOf)]
    pub(crate) fn pixels_of(this: &Page, canvas: &HtmlCanvasElement) -> Clamped<Vec<u8>>;
}

thread_local! {
    static PAGE: OnceCell<Page> = const { OnceCell::new() };
}

pub(crate) fn keep(page: Page) {
    PAGE.with(|kept| _ = kept.set(page));
}

pub(crate) fn with<T>(work: impl FnOnce(&Page) -> T) -> T {
    PAGE.with(|page| work(page.get().expect("the page is connected")))
}
