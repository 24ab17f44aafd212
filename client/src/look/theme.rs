//! The look of every screen: a ballpark at night.

use std::sync::Arc;

use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Shadow, Stroke,
    TextStyle, Theme, vec2,
};

pub const NIGHT: Color32 = Color32::from_rgb(0x0d, 0x17, 0x1f);
pub const PANEL: Color32 = Color32::from_rgb(0x14, 0x22, 0x2d);
pub const CARD: Color32 = Color32::from_rgb(0x1b, 0x2d, 0x3a);
pub const RAISED: Color32 = Color32::from_rgb(0x28, 0x3f, 0x50);
pub const LINE: Color32 = Color32::from_rgb(0x3a, 0x55, 0x69);
pub const CHALK: Color32 = Color32::from_rgb(0xf1, 0xf0, 0xe8);
pub const MUTED: Color32 = Color32::from_rgb(0x9b, 0xb0, 0xbe);
pub const AMBER: Color32 = Color32::from_rgb(0xff, 0xc2, 0x3d);
pub const GREEN: Color32 = Color32::from_rgb(0x4f, 0xd6, 0x8a);
pub const RED: Color32 = Color32::from_rgb(0xff, 0x74, 0x68);
pub const SKY: Color32 = Color32::from_rgb(0x62, 0xc6, 0xff);
pub const STITCH: Color32 = Color32::from_rgb(0xd8, 0x43, 0x3a);
pub const MANA: Color32 = Color32::from_rgb(0x2b, 0x7d, 0xe0);
pub const BRONZE: Color32 = Color32::from_rgb(0xb0, 0x74, 0x10);
pub const BLOOD: Color32 = Color32::from_rgb(0xc8, 0x38, 0x3c);

/// What text shrinks to before it wraps or is left out.
pub const TINY: f32 = 9.0;
pub const SMALL: f32 = 13.0;
pub const BODY: f32 = 15.0;
pub const HEADING: f32 = 19.0;
pub const TITLE: f32 = 28.0;
pub const HERO: f32 = 54.0;

pub const GAP: f32 = 8.0;
pub const MARGIN: i8 = 16;
pub const RADIUS: u8 = 8;
pub const CONTROL_HEIGHT: f32 = 34.0;

const BOLD: &str = "bold";

pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

pub fn install(ctx: &Context) {
    ctx.set_fonts(fonts());
    ctx.set_theme(Theme::Dark);
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.style_mut(|style| {
        // Whatever moves by itself costs frames.
        style.animation_time = 0.0;
        style.scroll_animation = egui::style::ScrollAnimation::none();
        style.visuals.text_cursor.blink = false;
        style.interaction.selectable_labels = false;
        (style.interaction.tooltip_delay, style.interaction.show_tooltips_only_when_still) =
            (0.0, false);

        let sizes = [(TextStyle::Body, BODY), (TextStyle::Button, BODY), (TextStyle::Small, SMALL)];
        style.text_styles.extend(sizes.map(|(style, size)| (style, regular(size))));
        style.spacing.item_spacing = vec2(GAP, GAP);
        style.spacing.button_padding = vec2(14.0, 6.0);
        style.spacing.window_margin = MARGIN.into();
        style.spacing.menu_margin = 6.into();
        style.spacing.icon_width = 20.0;
        style.spacing.icon_width_inner = 12.0;
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        style.spacing.scroll.bar_width = 5.0;

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (NIGHT, CARD, NIGHT);
        (visuals.window_shadow, visuals.popup_shadow) = (Shadow::NONE, Shadow::NONE);
        visuals.window_stroke = Stroke::new(1.0, LINE);
        visuals.text_cursor.stroke = Stroke::new(2.0, AMBER);
        visuals.selection = egui::style::Selection {
            bg_fill: NIGHT.lerp_to_gamma(SKY, 0.4),
            stroke: Stroke::new(1.0, AMBER),
        };
        let widgets = &mut visuals.widgets;
        for (state, fill, outline) in [
            (&mut widgets.noninteractive, CARD, RAISED),
            (&mut widgets.inactive, RAISED, Color32::TRANSPARENT),
            (&mut widgets.hovered, LINE, MUTED),
            (&mut widgets.active, LINE, CHALK),
            (&mut widgets.open, LINE, MUTED),
        ] {
            (state.bg_fill, state.weak_bg_fill, state.expansion) = (fill, fill, 0.0);
            (state.bg_stroke, state.fg_stroke) =
                (Stroke::new(1.0, outline), Stroke::new(1.5, CHALK));
            state.corner_radius = CornerRadius::same(RADIUS);
        }
    });
}

/// Pretendard, which has every Hangul syllable, before egui's own fonts, which have emoji.
fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    for (name, family, bytes) in [
        (
            "regular",
            FontFamily::Proportional,
            &include_bytes!("../../assets/Pretendard-Regular.otf")[..],
        ),
        (BOLD, FontFamily::Name(BOLD.into()), include_bytes!("../../assets/Pretendard-Bold.otf")),
    ] {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(family, [vec![name.into()], fallbacks.clone()].concat());
    }
    fonts
}
