//! Draws emblems from the strokes in `motifs.txt`.

use std::collections::HashMap;
use std::sync::LazyLock;

use bullpen_shared::games::duel::{Colour, Emblem};
use egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use crate::look::theme::*;

const GRID: f32 = 20.0;
const ARC_STEPS: u8 = 24;

enum Figure {
    /// With the corners of its triangles, since egui fills only convex shapes itself.
    Polygon(Vec<Vec2>, Vec<usize>),
    Disc(Vec2, f32),
    Line(Vec<Vec2>, f32),
}

struct Mark {
    figure: Figure,
    cuts: bool,
}

static MOTIFS: LazyLock<HashMap<&str, Vec<Mark>>> = LazyLock::new(|| {
    let motifs = include_str!("motifs.txt").lines().filter(|line| !line.starts_with('#'));
    let motifs = motifs.filter_map(|line| line.split_once(':'));
    motifs.map(|(name, strokes)| (name, strokes.split(';').flat_map(marks).collect())).collect()
});

fn marks(stroke: &str) -> Vec<Mark> {
    let (kind, numbers) = stroke.trim().split_once(' ').expect("a stroke has numbers");
    let numbers: Vec<f32> = numbers.split(' ').map(|n| n.parse().expect("a number")).collect();
    let mirror = |point: Vec2| vec2(GRID - point.x, point.y);
    let mark = |mirrored: bool| {
        let at = |x, y| if mirrored { mirror(vec2(x, y)) } else { vec2(x, y) };
        let points = |numbers: &[f32]| {
            numbers.chunks(2).map(|pair| at(pair[0], pair[1])).collect::<Vec<_>>()
        };
        let arc = |x: f32, y: f32, radius: f32, from: f32, to: f32| {
            let angles =
                (0..=ARC_STEPS).map(|n| egui::lerp(from..=to, f32::from(n) / f32::from(ARC_STEPS)));
            let offsets = angles.map(|degrees| Vec2::angled(degrees.to_radians()) * radius);
            offsets.map(|offset| at(x + offset.x, y + offset.y)).collect()
        };
        let figure = match (kind[..1].to_uppercase().as_str(), &numbers[..]) {
            ("P", corners) => polygon(points(corners)),
            ("S", half) => {
                let other_half = points(half)
                    .into_iter()
                    .rev()
                    .filter(|point| point.x != GRID / 2.0)
                    .map(mirror);
                polygon(points(half).into_iter().chain(other_half).collect())
            }
            ("C", &[x, y, radius]) => Figure::Disc(at(x, y), radius),
            ("O", &[x, y, radius, width]) => Figure::Line(arc(x, y, radius, 0.0, 375.0), width),
            ("A", &[x, y, radius, from, to, width]) => {
                Figure::Line(arc(x, y, radius, from, to), width)
            }
            ("L", &[width, ref path @ ..]) => Figure::Line(points(path), width),
            _ => panic!("{stroke} is no stroke"),
        };
        Mark { figure, cuts: kind.starts_with(char::is_lowercase) }
    };
    [false].into_iter().chain(kind.ends_with('*').then_some(true)).map(mark).collect()
}

fn polygon(corners: Vec<Vec2>) -> Figure {
    let flat: Vec<f64> =
        corners.iter().flat_map(|corner| [corner.x.into(), corner.y.into()]).collect();
    Figure::Polygon(corners, earcutr::earcut(&flat, &[], 2).expect("a simple polygon"))
}

pub(super) fn hue(colour: Colour) -> Color32 {
    match colour {
        Colour::Ember => Color32::from_rgb(0xff, 0x8f, 0x5a),
        Colour::Jade => Color32::from_rgb(0x5f, 0xd3, 0xa5),
        Colour::Violet => Color32::from_rgb(0xbd, 0x9b, 0xff),
        Colour::Steel => Color32::from_rgb(0xb9, 0xc8, 0xd4),
        Colour::Gold => AMBER,
        Colour::Sky => SKY,
    }
}

/// The dark shade that an emblem stands on.
pub(super) fn ground(colour: Colour) -> Color32 {
    NIGHT.lerp_to_gamma(hue(colour), 0.2)
}

/// In the largest square that fits `rect`, which has been filled with its [`ground`].
pub(super) fn emblem(painter: &Painter, rect: Rect, Emblem(motif, colour): Emblem) {
    let scale = rect.size().min_elem() / GRID;
    let place =
        |point: &Vec2| -> Pos2 { rect.center() + (*point - Vec2::splat(GRID / 2.0)) * scale };
    for Mark { figure, cuts } in &MOTIFS[motif.to_string().as_str()] {
        let ink = if *cuts { ground(colour) } else { hue(colour) };
        match figure {
            Figure::Disc(centre, radius) => {
                painter.circle_filled(place(centre), radius * scale, ink);
            }
            Figure::Line(path, width) => {
                painter.add(Shape::line(
                    path.iter().map(place).collect(),
                    Stroke::new(width * scale, ink),
                ));
            }
            Figure::Polygon(corners, triangles) => {
                let mut mesh = Mesh::default();
                corners.iter().for_each(|corner| mesh.colored_vertex(place(corner), ink));
                mesh.indices.extend(triangles.iter().map(|&index| index as u32));
                painter.add(mesh);
                // A mesh has hard edges; lines along them are smoothed.
                for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                    painter.line_segment([place(from), place(to)], Stroke::new(0.9, ink));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use bullpen_shared::games::duel::Motif;
    use strum::VariantArray;

    use super::*;

    #[test]
    fn every_motif_has_strokes_that_can_be_read() {
        assert_eq!(MOTIFS.len(), Motif::VARIANTS.len());
        assert!(Motif::VARIANTS.iter().all(|motif| !MOTIFS[motif.to_string().as_str()].is_empty()));
    }
}
