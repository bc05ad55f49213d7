//! The sprites that stand up from their cell: trees, peaks, houses and rocks.

use glam::{UVec2, Vec2};

use crate::{
    canvas::{Canvas, ball_light, chance, inside, ramp},
    ground::Cell,
};

/// Things on one cell. Their sizes are given as on a cell 50 pixels across.
pub struct Scene<'a> {
    cell: &'a Cell,
    canvas: Canvas,
    scale: f32,
    seed: u32,
}

impl<'a> Scene<'a> {
    pub fn draw(cell: &'a Cell, seed: u32, subject: fn(&mut Self)) -> Canvas {
        let canvas = Canvas::new(UVec2::splat(128), Vec2::new(64.0, 80.0));
        let mut scene = Self { cell, canvas, scale: (cell.span() / 50.0).max(0.6), seed };
        subject(&mut scene);
        scene.canvas.trimmed()
    }

    /// The foot of something so many half cells right of and below the centre, as seen on screen.
    fn foot(&self, x: f32, y: f32) -> Vec2 {
        let reach = self.cell.to_pixels(Vec2::X).abs().max(self.cell.to_pixels(Vec2::Y).abs());
        let widest = if reach.x > 1.5 * reach.y { 0.62 } else { 0.5 };
        (Vec2::new(x, y) * reach * widest).round()
    }

    fn stand(&mut self, foot: Vec2, half: f32, ink: u32, shade: impl Fn(Vec2) -> Option<u32>) {
        let scale = self.scale;
        self.canvas
            .shadow(foot + Vec2::X * half * 0.3 * scale, Vec2::new(1.15, 0.4) * half * scale);
        self.canvas.outlined(ink, |at| shade((at - foot) / scale));
    }

    fn oak(&mut self, foot: Vec2) {
        const LEAVES: [u32; 4] = [0x2c_6a_44, 0x3e_88_46, 0x5c_a8_4a, 0x8c_cc_5c];
        let clumps = [(-4.0, -10.0, 5.5), (4.5, -10.0, 5.5), (0.0, -15.0, 7.0)];
        self.stand(foot, 8.0, 0x1e_44_38, |at| {
            let leaves = clumps.iter().find_map(|&(x, y, radius)| {
                let on_ball = (at - Vec2::new(x, y)) / radius;
                let whole = ball_light((at - Vec2::new(0.0, -13.0)) / 11.0);
                (on_ball.length() < 1.0)
                    .then(|| ramp(&LEAVES, ball_light(on_ball) * 0.45 + whole * 0.5))
            });
            leaves.or((at.x.abs() < 1.6 && (-8.0..0.0).contains(&at.y)).then_some(0x7a_50_34))
        });
    }

    fn pine(&mut self, foot: Vec2) {
        const NEEDLES: [u32; 4] = [0x24_58_48, 0x2c_6a_44, 0x3e_88_46, 0x5c_a8_4a];
        let tiers = [(-27.0, -17.0, 4.5), (-22.0, -10.0, 6.5), (-16.0, -3.0, 8.0)];
        self.stand(foot, 7.0, 0x1e_44_38, |at| {
            let needles = tiers.iter().find_map(|&(top, bottom, half)| {
                let down = (at.y - top) / (bottom - top);
                let across = at.x / (half * down);
                ((0.0..1.0).contains(&down) && across.abs() < 1.0)
                    .then(|| ramp(&NEEDLES, 0.1 + 0.45 * down - 0.4 * across))
            });
            needles.or((at.x.abs() < 1.4 && (-4.0..0.0).contains(&at.y)).then_some(0x7a_50_34))
        });
    }

    pub fn forest(&mut self) {
        let spots =
            [(-0.3, -0.4), (0.45, -0.25), (-0.6, 0.25), (0.1, 0.35), (0.55, 0.6), (-0.25, 0.8)];
        for (salt, (x, y)) in (0..).zip(spots) {
            let nudge = |salt| (chance(self.seed, salt) - 0.5) * 0.25;
            let foot = self.foot(x + nudge(salt), y + nudge(salt + 10));
            if chance(self.seed, salt + 20) < [0.1, 0.5, 0.9][self.seed as usize % 3] {
                self.pine(foot);
            } else {
                self.oak(foot);
            }
        }
    }

    fn peak(&mut self, foot: Vec2, half: f32, height: f32, salt: u32) {
        let seed = self.seed * 9 + salt;
        // A line that zigzags between -1 and 1.
        let jag = move |along: f32, salt: u32| {
            let post =
                |step: f32| chance(seed + salt * 97, (along + step + 64.0) as u32) * 2.0 - 1.0;
            post(0.0) + (post(1.0) - post(0.0)) * along.rem_euclid(1.0)
        };
        self.stand(foot - Vec2::Y * 2.0, half * 0.9, 0x44_40_58, |at| {
            let down = 1.0 + at.y / height;
            let width = half * down * (1.0 + 0.16 * jag(down * 6.0, u32::from(at.x > 0.0)));
            let hem = 4.0 * (1.0 - (at.x / half).powi(2)) + jag(at.x / 4.0, 2);
            if down < 0.0 || at.x.abs() > width || at.y > hem {
                return None;
            }
            let across = at.x / width.max(0.1) + 0.3 * jag(down * 7.0, 3);
            let snow = height > 30.0 && down < 0.38 + 0.09 * jag(at.x / 2.5, 4);
            Some(match (snow, across) {
                (true, ..0.1) => 0xfa_fc_ff,
                (true, _) => 0xbc_cc_e8,
                (_, ..-0.45) => 0xbc_b4_ac,
                (_, ..0.1) => 0x9c_94_94,
                (_, ..0.55) => 0x64_60_78,
                _ => 0x78_74_88,
            })
        });
    }

    pub fn mountain(&mut self) {
        let side = if self.seed.is_multiple_of(2) { 1.0 } else { -1.0 };
        let height = [46.0, 38.0, 42.0][self.seed as usize % 3];
        self.peak(self.foot(0.45 * side, 0.05), 15.0, 26.0, 0);
        self.peak(self.foot(-0.08 * side, 0.45), 25.0, height, 1);
        self.peak(self.foot(0.45 * side, 0.7), 11.0, 15.0, 2);
    }

    fn cottage(&mut self, foot: Vec2, roof: [u32; 2], wall: f32) {
        self.stand(foot, 10.0, 0x4c_34_38, |at| {
            let top = -wall;
            let parts: [(&[[f32; 2]], u32); 6] = [
                (
                    &[[-4.0, top - 7.0], [6.0, top - 8.0], [10.0, top - 1.0], [1.0, top + 1.0]],
                    roof[0],
                ),
                (&[[-6.0, -5.0], [-3.0, -5.0], [-3.0, 0.0], [-6.0, 0.0]], 0x7a_50_34),
                (
                    &[[3.0, top + 2.5], [6.0, top + 2.0], [6.0, top + 5.0], [3.0, top + 5.0]],
                    0x44_40_58,
                ),
                (
                    &[[-8.0, top], [-4.0, top - 5.0], [0.0, top], [0.0, 0.0], [-8.0, 0.0]],
                    0xfa_f0_d8,
                ),
                (&[[0.0, top], [8.5, top - 1.0], [8.5, -1.5], [0.0, 0.0]], 0xd0_bc_a4),
                (&[[-10.0, top + 0.5], [-4.0, top - 7.5], [1.0, top + 0.5]], roof[1]),
            ];
            parts.iter().find(|(corners, _)| inside(at, corners)).map(|&(_, colour)| colour)
        });
    }

    pub fn village(&mut self) {
        let (red, blue) = ([0xd0_54_3c, 0xec_80_50], [0x50_68_a0, 0x78_94_c4]);
        let side = if self.seed.is_multiple_of(2) { 1.0 } else { -1.0 };
        self.cottage(self.foot(0.1 * side, -0.15), if side > 0.0 { blue } else { red }, 13.0);
        self.cottage(self.foot(-0.48 * side, 0.45), red, 7.0);
        self.cottage(self.foot(0.42 * side, 0.65), red, 7.0);
    }

    /// A flat-roofed house of mud brick.
    fn adobe(&mut self, foot: Vec2, half: f32, wall: f32) {
        self.stand(foot - Vec2::Y * 2.0, half * 1.1, 0x6c_3e_30, |at| {
            let Vec2 { x, y } = at;
            let roof = -wall - half * 0.9;
            let window =
                (x.abs() - half * 0.58).abs() < 1.3 && (-wall + 2.5..-wall + 5.5).contains(&y);
            Some(match () {
                () if x.abs() > half || y > 0.0 || y < roof => return None,
                () if y < -wall && (x.abs() > half - 1.8 || y < roof + 1.8 || y > -wall - 1.8) => {
                    0xfa_f0_d8
                }
                () if y < -wall && (x < 3.4 - half || y < roof + 3.4) => 0xb8_94_78,
                () if y < -wall => 0xd0_bc_a4,
                () if x.abs() < 1.8 && y > -6.0 => 0x2c_84_8c,
                () if window => 0x44_40_58,
                () if x > half - 2.0 || y > -1.5 => 0xc0_88_60,
                () => 0xdc_a8_78,
            })
        });
    }

    pub fn buildings(&mut self) {
        if self.seed == 0 {
            self.adobe(self.foot(0.0, 0.55), 14.0, 12.0);
        } else {
            let side = if self.seed == 1 { 1.0 } else { -1.0 };
            self.adobe(self.foot(0.3 * side, 0.1), 10.0, 8.0 + 3.0 * self.seed as f32);
            self.adobe(self.foot(-0.3 * side, 0.7), 9.0, 9.0);
        }
    }

    fn boulder(&mut self, foot: Vec2, radius: f32, colours: [u32; 4]) {
        self.stand(foot, radius, colours[0], |at| {
            let on_ball = (at + Vec2::Y * radius * 0.4) / Vec2::new(radius, radius * 0.85);
            (on_ball.length() < 1.0 && at.y < 1.0).then(|| ramp(&colours[1..], ball_light(on_ball)))
        });
    }

    pub fn crags(&mut self) {
        const RED_ROCK: [u32; 4] = [0x90_52_38, 0xa8_64_40, 0xc8_84_4c, 0xf2_c2_80];
        let x = [-0.2, 0.15][self.seed as usize % 2];
        self.boulder(self.foot(x, -0.15), 7.0 - 2.0 * self.seed as f32, RED_ROCK);
        self.boulder(self.foot(x + 0.3, 0.0), 3.5, RED_ROCK);
    }

    /// A cactus or some stones.
    pub fn scrub(&mut self) {
        if self.seed == 1 {
            const STONE: [u32; 4] = [0x9c_80_65, 0xb8_94_78, 0xd0_bc_a4, 0xfa_f0_d8];
            self.boulder(self.foot(0.2, 0.2), 4.0, STONE);
            return self.boulder(self.foot(-0.1, 0.35), 2.5, STONE);
        }
        let limbs = [
            [0.0, -17.0, 0.0, -1.0],
            [-5.5, -13.0, -5.5, -8.0],
            [-5.5, -7.0, 0.0, -7.0],
            [5.5, -15.0, 5.5, -11.0],
            [0.0, -10.0, 5.5, -10.0],
        ];
        self.stand(self.foot(-0.15, 0.35), 5.0, 0x2c_6a_44, |at| {
            limbs.iter().find_map(|&[left, top, right, bottom]| {
                let aside = at - at.clamp(Vec2::new(left, top), Vec2::new(right, bottom));
                (aside.length() < 2.0).then_some(if aside.element_sum() < 0.0 {
                    0x8c_cc_5c
                } else {
                    0x5c_a8_4a
                })
            })
        });
    }

    pub fn asteroid(&mut self) {
        const ROCK: [u32; 5] = [0x3c_38_50, 0x54_50_68, 0x78_74_88, 0x9c_94_94, 0xbc_b4_ac];
        let (seed, scale) = (self.seed, self.scale);
        let corners: Vec<[f32; 2]> = (0..9_u8)
            .map(|corner| {
                let angle = (f32::from(corner) + 0.6 * chance(seed, corner.into())) * 0.698;
                (Vec2::new(libm::cosf(angle), libm::sinf(angle))
                    * (20.0 + 5.0 * chance(seed + 9, corner.into())))
                .into()
            })
            .collect();
        let craters = [(-7.0, -5.0, 5.5), (8.0, 4.0, 4.5), (-3.0, 10.0, 3.0), (6.0, -10.0, 2.5)];
        let turn = Vec2::new(libm::cosf(seed as f32 * 2.0), libm::sinf(seed as f32 * 2.0));
        self.canvas.outlined(0x20_1c_30, |at| {
            let at = at / scale;
            let dent = craters.iter().find_map(|&(x, y, radius)| {
                let within = (at - turn.rotate(Vec2::new(x, y))) / radius;
                (within.length() < 1.0).then_some(0.22 * within.element_sum() - 0.14)
            });
            inside(at, &corners).then(|| ramp(&ROCK, ball_light(at / 25.0) + dent.unwrap_or(0.0)))
        });
    }
}
