//! Passes the workbench's requests to the glue.

use egui::CursorIcon;
use wasm_bindgen::prelude::*;
use zeddy_workbench::{FilePurpose, Request};

#[wasm_bindgen(typescript_custom_section)]
const BROWSER: &str = "
export interface Browser {
  chooseFile(extensions: string[]): void;
  nameDownload(name: string): void;
  copy(text: string): void;
  copyLink(text: string): void;
  paste(): void;
  takeText(isWanted: boolean): void;
  setTitle(title: string): void;
  setCursor(name: string): void;
  fillScreen(isOn: boolean): void;
  quit(): void;
}";

#[wasm_bindgen]
extern "C" {
    /// What the glue does for the workbench. It must not call the page until the tick is over.
    #[wasm_bindgen(typescript_type = "Browser")]
    pub type Browser;

    #[wasm_bindgen(method, js_name = chooseFile)]
    fn choose_file(this: &Browser, extensions: Vec<String>);
    #[wasm_bindgen(method, js_name = nameDownload)]
    fn name_download(this: &Browser, name: &str);
    #[wasm_bindgen(method)]
    fn copy(this: &Browser, text: &str);
    #[wasm_bindgen(method, js_name = copyLink)]
    fn copy_link(this: &Browser, text: &str);
    #[wasm_bindgen(method)]
    fn paste(this: &Browser);
    #[wasm_bindgen(method, js_name = takeText)]
    fn take_text(this: &Browser, is_wanted: bool);
    #[wasm_bindgen(method, js_name = setTitle)]
    fn set_title(this: &Browser, title: &str);
    #[wasm_bindgen(method, js_name = setCursor)]
    fn set_cursor(this: &Browser, name: &str);
    #[wasm_bindgen(method, js_name = fillScreen)]
    fn fill_screen(this: &Browser, is_on: bool);
    #[wasm_bindgen(method)]
    fn quit(this: &Browser);
}

impl Browser {
    pub(super) fn serve(&self, request: Request) {
        match request {
            Request::ChooseFile(request) => match request.purpose {
                FilePurpose::Save(name) => self.name_download(&name),
                _ => self.choose_file(request.extensions.into_iter().map(String::from).collect()),
            },
            Request::Copy(text) => self.copy(&text),
            Request::CopyLink(text) => self.copy_link(&text),
            Request::Paste => self.paste(),
            Request::TakeText(is_wanted) => self.take_text(is_wanted),
            Request::Title(title) => self.set_title(&title),
            Request::Cursor(icon) => self.set_cursor(css_name(icon)),
            Request::FullScreen(is_on) => self.fill_screen(is_on),
            Request::Quit => self.quit(),
            // The workbench shows these itself, and a page has no terminal to outlast it.
            Request::Print(_) | Request::Warn(_) | Request::StayOpen => {}
        }
    }
}

fn css_name(icon: CursorIcon) -> &'static str {
    match icon {
        CursorIcon::None => "none",
        CursorIcon::PointingHand => "pointer",
        CursorIcon::Text => "text",
        CursorIcon::Grab => "grab",
        CursorIcon::Grabbing => "grabbing",
        CursorIcon::ResizeHorizontal | CursorIcon::ResizeColumn => "ew-resize",
        CursorIcon::ResizeVertical | CursorIcon::ResizeRow => "ns-resize",
        _ => "default",
    }
}
