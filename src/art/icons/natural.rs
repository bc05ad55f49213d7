//! Plants, rocks, waves and stars. Things that stand have their foot at the origin.

use super::Pen;
use crate::map::Colour;

const TRUNK: u32 = 0x6b_4a_33;

#[rustfmt::skip]
pub(super) fn pine(pen: &mut Pen, variant: usize) {
    let [light, dark] =
        [[0x3f_8a_58, 0x27_63_48], [0x4c_96_58, 0x2e_6e_48], [0x38_7e_5c, 0x22_59_47]][variant];
    pen.shadow(8.0);
    pen.rectangle(pen.lit(TRUNK), [-1.3, -4.0, 1.3, 0.8]);
    pen.facet(dark, &[0., -27., 5., -17., 3.2, -17., 7.4, -10., 5., -10., 9.6, -3., 0., -2., -9.6, -3., -5., -10., -7.4, -10., -3.2, -17., -5., -17.]);
    pen.facet(light, &[0., -27., 0.4, -17., -5., -17.]);
    pen.facet(light, &[-2.6, -15.8, 0.2, -16., 0.4, -10., -7.4, -10.]);
    pen.facet(light, &[-4.4, -8.8, 0.2, -9., 0.4, -2., -9.6, -3.]);
}

pub(super) fn oak(pen: &mut Pen, variant: usize) {
    let [glint, light, dark] = [
        [0x86_c2_5e, 0x5e_a5_4c, 0x3a_7d_44],
        [0x9c_c9_5c, 0x73_ad_48, 0x48_84_40],
        [0x74_b8_62, 0x4f_99_50, 0x32_72_45],
    ][variant];
    pen.shadow(9.0);
    pen.rectangle(pen.lit(TRUNK), [-1.5, -6.0, 1.5, 0.8]);
    pen.blob(dark, &[-7., -24., 7., -24., 13.5, -8., 5., -3., -5., -3., -13.5, -8.]);
    pen.blob(light, &[-7., -24., 6., -24., 8.5, -12., -2., -6.5, -12.6, -9.]);
    pen.facet(glint, &[-6.6, -17., -4., -21., 0., -22., 1., -19., -3., -16.]);
}

#[rustfmt::skip]
pub(super) fn peak(pen: &mut Pen, variant: usize, snow: bool) {
    let [x, y] = [[-2.0, -39.0], [3.0, -42.0], [0.0, -36.0]][variant];
    // The shoulders, and the kinks of the spine between the lit and the shaded face.
    let [lx, ly, rx, ry] =
        [[-14., -19., 12., -23.], [-11., -24., 15., -17.], [-15., -21., 13., -18.]][variant];
    let (ax, ay, bx, by) = (x + 3.0, y * 0.68, x - 2.5, y * 0.4);
    pen.plain(pen.palette.shadow, &[-24., 2., 20., -9., 35., -1., 24., 6., 2., 8.]);
    pen.facet(0x6c_6c_7c, &[-27., 0., lx, ly, lx + 3., ly - 1., x, y, rx - 3., ry - 1., rx, ry, 27., 0., 16., 3.5, 4., 5., -13., 3.5]);
    pen.facet(0xb3_ab_a0, &[-27., 0., lx, ly, lx + 3., ly - 1., x, y, ax, ay, bx, by, 4., 5., -13., 3.5]);
    pen.facet(0x97_90_8c, &[lx + 3., ly - 1., lx + 7., -8., -7., 4., -13., 3.5, lx + 3.5, -9.]);
    pen.facet(0x82_80_8c, &[rx - 3., ry - 1., rx - 1., -9., 16., 3.5, rx - 5., -7.]);
    if snow {
        let down = |to_x: f32, to_y: f32| [x + (to_x - x) * 0.8, y + (to_y - y) * 0.8];
        let ([lx, ly], [rx, ry]) = (down(lx + 3., ly - 1.), down(rx - 3., ry - 1.));
        pen.facet(0xc3_cf_e2, &[x, y, rx, ry, rx - 3., ry - 0.5, ax + 1., ay + 5., ax - 1.5, ay + 3.]);
        pen.facet(0xff_ff_ff, &[x, y, ax, ay, ax - 2., ay + 4., x - 2.5, ay + 0.5, lx + 1., ly + 3., lx, ly]);
    }
}

#[rustfmt::skip]
pub(super) fn crag(pen: &mut Pen, variant: usize) {
    let [x, top] = [[-2.0, -14.0], [2.0, -11.0], [0.0, -17.0]][variant];
    pen.shadow(14.0);
    pen.facet(0xa8_6a_3e, &[-15., 0., x - 8., top * 0.45, x - 6., top, x + 6., top, x + 8., top * 0.4, 15., 0., 2., 3.]);
    pen.facet(0xe0_a8_6a, &[-15., 0., x - 8., top * 0.45, x - 6., top, x + 1., top, x, top * 0.4, 2., 3.]);
    pen.facet(0xf3_cd_94, &[x - 6., top, x - 1., top - 1.8, x + 6., top, x + 1., top + 2.]);
}

pub(super) fn cactus(pen: &mut Pen, variant: usize) {
    const GREEN: u32 = 0x6c_8f_56;
    let [left, right] = [[-6.0, -8.5], [-9.0, -5.0], [-5.0, -6.5]][variant];
    pen.shadow(5.0);
    pen.line(GREEN, 2.4, &[-4.6, left - 4., -4.2, left, 0., left + 0.6]);
    pen.line(GREEN, 2.4, &[4.6, right - 4., 4.2, right, 0., right + 0.6]);
    pen.line(GREEN, 3.4, &[0., -1., 0., -15.]);
}

#[rustfmt::skip]
pub(super) fn tuft(pen: &mut Pen, variant: usize, rgb: u32) {
    let lean = variant as f32 - 1.0;
    pen.facet(rgb, &[-2.6, 0., lean - 5.5, -5., -1.2, -2., lean, -7.5, 1.2, -2., lean + 5.5, -5., 2.6, 0.]);
}

pub(super) fn stones(pen: &mut Pen, variant: usize) {
    let x = [7.0, -8.0, 8.0][variant];
    pen.shadow(5.0);
    pen.facet(0xb0_90_68, &[-5., 0.5, -3., -4., 2., -5., 5., -1., 4., 1.]);
    pen.facet(0xd6_ba_90, &[-5., 0.5, -3., -4., 2., -5., 0.5, -1.]);
    pen.facet(0xbc_9c_72, &[x - 2.4, 3., x - 1., 0.4, x + 1.6, 0.6, x + 2.4, 3.]);
}

pub(super) fn dune(pen: &mut Pen, variant: usize) {
    let colour = pen.lit(0xb8_8c_50).with_alpha(90);
    let shift = variant as f32 * 3.0;
    pen.crescent(colour, [-13.0, 0.0], [9.0, -1.0], -3.5, 1.6);
    pen.crescent(colour, [-2.0 - shift, 6.0], [13.0 - shift, 5.5], -2.5, 1.3);
}

pub(super) fn wave(pen: &mut Pen, variant: usize) {
    let colour = pen.palette.surf.with_alpha(95);
    for crest in 0..2 + variant / 2 {
        let left = crest as f32 * 8.0 - 10.0;
        pen.crescent(colour, [left, -2.0], [left + 8.0, -2.0], 1.5, 1.5);
    }
}

pub(super) fn star(pen: &mut Pen, variant: usize, bright: bool) {
    let colour = Colour::hex([0xff_ff_ff, 0xbc_d4_ff, 0xff_e2_c4][variant]);
    if bright {
        let rays = [0., -7., 1., -1., 7., 0., 1., 1., 0., 7., -1., 1., -7., 0., -1., -1.];
        pen.plain(colour.with_alpha(235), &rays);
    } else {
        let opacity = [220, 150, 120][variant];
        pen.plain(colour.with_alpha(opacity), &[0., -1.5, 1.5, 0., 0., 1.5, -1.5, 0.]);
    }
}
