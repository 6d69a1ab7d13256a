//! Colours and type: the ZX81's black case, with its red lettering.

use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow,
    Stroke, Style, TextStyle, Theme, Visuals, style::ScrollStyle, vec2,
};

/// Behind the television, and inside text boxes.
pub(crate) const BACKDROP: Color32 = Color32::from_rgb(0x12, 0x13, 0x16);
/// Behind panes and bars.
pub(crate) const PANEL: Color32 = Color32::from_rgb(0x1D, 0x1F, 0x24);
/// Behind cards and menus.
pub(crate) const CARD: Color32 = Color32::from_rgb(0x26, 0x29, 0x30);
/// Buttons and dividing lines.
pub(crate) const LINE: Color32 = Color32::from_rgb(0x35, 0x39, 0x42);
const HOVERED: Color32 = Color32::from_rgb(0x45, 0x4A, 0x56);
const SELECTED: Color32 = Color32::from_rgb(0x2F, 0x57, 0x86);
pub(crate) const TEXT: Color32 = Color32::from_rgb(0xE4, 0xE6, 0xEA);
pub(crate) const TEXT_WEAK: Color32 = Color32::from_rgb(0x9E, 0xA4, 0xB0);
/// The red of the ZX81's lettering.
pub const ACCENT: Color32 = Color32::from_rgb(0xE0, 0x3C, 0x31);
/// Marks where the keyboard goes.
pub(crate) const FOCUS: Color32 = Color32::from_rgb(0x6C, 0xB2, 0xFF);
/// Marks a change, or a warning.
pub(crate) const AMBER: Color32 = Color32::from_rgb(0xFF, 0xC1, 0x4D);
/// Marks a byte that is pointed at, here or in another pane.
pub(crate) const POINTED: Color32 = Color32::from_rgb(0x1E, 0xA7, 0xFF);
pub(crate) const GREEN: Color32 = Color32::from_rgb(0x6F, 0xD0, 0x8C);
pub(crate) const ERROR: Color32 = Color32::from_rgb(0xFF, 0x80, 0x76);

pub(crate) const CORNER: CornerRadius = CornerRadius::same(5);

pub(crate) fn apply(context: &Context) {
    context.set_fonts(fonts());
    context.set_theme(Theme::Dark);
    context.global_style_mut(|style| {
        set_type(style);
        set_spacing(style);
        set_colours(&mut style.visuals);
        // Every frame of an animation is rasterised by the CPU.
        style.animation_time = 0.0;
        style.visuals.text_cursor.blink = false;
        style.interaction.selectable_labels = false;
        // Bars take each other's places on purpose.
        #[cfg(debug_assertions)]
        {
            style.debug.warn_if_rect_changes_id = false;
        }
    });
    // These would take Ctrl with + and -, and the window has a setting for its size.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    // In seconds, as most desktops have it.
    context.options_mut(|options| options.input_options.max_double_click_delay = 0.5);
}

/// egui's fonts, but for its emoji, which would add a tenth to the website. Each family falls back
/// on the other, since only the monospaced one has arrows and block graphics.
fn fonts() -> FontDefinitions {
    use epaint_default_fonts::{EMOJI_ICON, HACK_REGULAR, UBUNTU_LIGHT};
    let mut fonts = FontDefinitions::empty();
    for (name, bytes, scale) in [
        ("text", UBUNTU_LIGHT, 1.0),
        ("code", HACK_REGULAR, 1.0),
        ("icons", EMOJI_ICON, 0.9),
    ] {
        let mut font = FontData::from_static(bytes);
        font.tweak.scale = scale;
        fonts.font_data.insert(name.into(), font.into());
    }
    for (family, names) in [
        (FontFamily::Proportional, ["text", "code", "icons"]),
        (FontFamily::Monospace, ["code", "text", "icons"]),
    ] {
        fonts
            .families
            .insert(family, names.map(String::from).into());
    }
    fonts
}

fn set_type(style: &mut Style) {
    style.text_styles = [
        (TextStyle::Small, FontId::proportional(12.0)),
        (TextStyle::Body, FontId::proportional(14.0)),
        (TextStyle::Button, FontId::proportional(14.0)),
        (TextStyle::Heading, FontId::proportional(19.0)),
        (TextStyle::Monospace, FontId::monospace(13.0)),
    ]
    .into();
}

fn set_spacing(style: &mut Style) {
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(8.0, 6.0);
    spacing.button_padding = vec2(9.0, 4.0);
    spacing.interact_size.y = 24.0;
    spacing.icon_width = 16.0;
    spacing.icon_spacing = 6.0;
    spacing.window_margin = Margin::same(16);
    spacing.menu_margin = Margin::same(8);
    spacing.tooltip_width = 360.0;
    spacing.combo_height = 400.0;
    spacing.scroll = ScrollStyle::solid();
}

fn set_colours(visuals: &mut Visuals) {
    visuals.panel_fill = PANEL;
    visuals.window_fill = CARD;
    visuals.window_stroke = Stroke::new(1.0, HOVERED);
    visuals.window_shadow = Shadow::NONE;
    visuals.popup_shadow = Shadow::NONE;
    visuals.extreme_bg_color = BACKDROP;
    visuals.faint_bg_color = CARD;
    visuals.code_bg_color = BACKDROP;
    visuals.weak_text_color = Some(TEXT_WEAK);
    visuals.hyperlink_color = FOCUS;
    visuals.warn_fg_color = AMBER;
    visuals.error_fg_color = ERROR;
    visuals.selection.bg_fill = SELECTED;
    visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
    visuals.slider_trailing_fill = true;

    let widgets = &mut visuals.widgets;
    for (state, fill, text, outline) in [
        (&mut widgets.noninteractive, PANEL, TEXT, LINE),
        (&mut widgets.inactive, LINE, TEXT, LINE),
        (&mut widgets.hovered, HOVERED, Color32::WHITE, HOVERED),
        (&mut widgets.active, HOVERED, Color32::WHITE, FOCUS),
        (&mut widgets.open, HOVERED, Color32::WHITE, HOVERED),
    ] {
        state.bg_fill = fill;
        state.weak_bg_fill = fill;
        state.fg_stroke.color = text;
        state.bg_stroke = Stroke::new(1.0, outline);
        state.corner_radius = CORNER;
        state.expansion = 0.0;
    }
}
