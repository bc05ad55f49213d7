//! Chooses and places the icons on each cell.

use super::{Layer, icons::Motif, sheet::Sheet};
use crate::grid::{HexCoord, Vec2};
use crate::map::Terrain;

pub(super) fn draw(sheet: &mut Sheet, cell: HexCoord, terrain: Terrain) {
    let mut site = Site { sheet, cell, placed: 0 };
    let chance = site.sheet.chance(cell, 20);
    match terrain {
        Terrain::FOREST => site.forest(),
        Terrain::MOUNTAIN => site.mountain(),
        Terrain::VILLAGE => site.village(),
        Terrain::BUILDING => site.buildings(),
        Terrain::GROUND if chance < 0.4 => site.desert(chance),
        Terrain::HILL if site.around(Terrain::HILL) == site.sides() && chance < 0.45 => {
            site.place(Motif::Crag, Vec2::new(0.0, 0.12), 0.1, 0.8 + chance * 1.4);
        }
        Terrain::LAND if chance < 0.34 && site.around(Terrain::WATER) == 0 => {
            site.strew(Motif::Tuft);
        }
        Terrain::WATER if chance < 0.14 && site.around(Terrain::WATER) == site.sides() => {
            site.strew(Motif::Wave);
        }
        // A star would show through the rock that overhangs its cell.
        Terrain::SPACE if chance >= 0.5 || site.around(Terrain::ASTEROID) > 0 => {}
        Terrain::SPACE if chance < 0.025 => site.place(Motif::Sparkle, Vec2::ZERO, 0.3, 1.0),
        Terrain::SPACE => site.place(Motif::Star, Vec2::ZERO, 0.34, 0.6 + chance * 1.6),
        _ => {}
    }
}

struct Site<'a, 'b> {
    sheet: &'a mut Sheet<'b>,
    cell: HexCoord,
    placed: u32,
}

impl Site<'_, '_> {
    fn sides(&self) -> usize {
        self.sheet.corners.len()
    }

    fn around(&self, terrain: Terrain) -> usize {
        let neighbours = self.sheet.layout.edge_neighbours(self.cell);
        neighbours.filter(|&other| self.sheet.is(other, terrain)).count()
    }

    /// Stands an icon `offset` cells from the centre as seen on screen, give or take `jitter`.
    fn place(&mut self, motif: Motif, offset: Vec2, jitter: f32, size: f32) {
        let (sheet, cell) = (&mut *self.sheet, self.cell);
        self.placed += 1;
        let salt = 20 + self.placed * 4;
        let offset = offset + sheet.nudge(cell, salt) * jitter;
        // Undoes the turn of an isometric view, but keeps its squash.
        let right = (sheet.to_pixels.inverse() * Vec2::X).normalize();
        let at = sheet.layout.unit_centre(cell) + right.rotate(offset);
        let size = size * (0.9 + 0.2 * sheet.chance(cell, salt + 1));
        sheet.stamp(Layer::Icons, motif.icon(sheet.bits(cell, salt + 2)), at, size);
    }

    fn strew(&mut self, motif: Motif) {
        self.place(motif, Vec2::new(0.0, 0.08), 0.17, 1.25);
    }

    /// Dunes gather in some patches, and plants in others.
    fn desert(&mut self, chance: f32) {
        let patch = self.sheet.patch(self.cell);
        match (patch, chance) {
            (..0.3, _) => self.strew(Motif::Dune),
            (0.65.., ..0.1) => self.strew(Motif::Cactus),
            (0.65.., ..0.3) | (_, ..0.04) => self.strew(Motif::Scrub),
            (_, 0.36..) => self.strew(Motif::Stones),
            _ => {}
        }
    }

    fn forest(&mut self) {
        let spots: &[[f32; 2]] = if self.around(Terrain::WATER) > 0 {
            &[[0.0, -0.06], [-0.16, 0.18], [0.16, 0.22]]
        } else {
            &[[-0.14, -0.18], [0.27, -0.06], [-0.27, 0.22], [0.12, 0.34]]
        };
        // Pines take over towards the mountains.
        let mut near = self.sheet.layout.ring(self.cell, 2).step_by(2);
        let is_high = self.around(Terrain::MOUNTAIN) > 0
            || near.any(|other| self.sheet.is(other, Terrain::MOUNTAIN));
        for &spot in spots {
            let pines = if is_high { 0.8 } else { 0.15 };
            let is_pine = self.sheet.chance(self.cell, 60 + self.placed) < pines;
            self.place(if is_pine { Motif::Pine } else { Motif::Oak }, spot.into(), 0.06, 1.0);
        }
    }

    fn mountain(&mut self) {
        let depth = self.around(Terrain::MOUNTAIN) as f32 / self.sides() as f32;
        let motif = if depth > 0.55 { Motif::SnowPeak } else { Motif::Peak };
        self.place(
            motif,
            Vec2::new(0.0, 0.24),
            0.1,
            0.9 + depth * (0.2 + 0.4 * self.sheet.chance(self.cell, 63)),
        );
        if self.sheet.chance(self.cell, 61) < 0.6 {
            let side = self.sheet.nudge(self.cell, 62).x.signum();
            self.place(Motif::Peak, Vec2::new(side * 0.24, 0.38), 0.03, 0.5);
        }
    }

    fn village(&mut self) {
        self.place(Motif::Tower, Vec2::new(0.04, -0.06), 0.02, 1.0);
        for spot in [[-0.25, 0.08], [0.27, 0.16], [-0.02, 0.34]] {
            self.place(Motif::House, spot.into(), 0.02, 0.95);
        }
    }

    fn buildings(&mut self) {
        let side = self.sheet.nudge(self.cell, 62).x.signum();
        if self.sheet.chance(self.cell, 61) < 0.4 {
            self.place(Motif::Adobe, Vec2::new(0.0, 0.2), 0.03, 1.55);
        } else {
            self.place(Motif::Adobe, Vec2::new(-0.13 * side, 0.0), 0.02, 1.1);
            self.place(Motif::Adobe, Vec2::new(0.1 * side, 0.32), 0.02, 1.05);
        }
    }
}
