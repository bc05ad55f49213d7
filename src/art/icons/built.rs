//! Buildings, and the sign on blocked cells. Buildings have their foot at the origin.

use super::Pen;
use crate::map::Colour;

const WALL: u32 = 0xfb_f1_dc;
const SHADED_WALL: u32 = 0xcd_bc_a2;
const DOOR: u32 = 0x5e_42_33;

pub(super) fn house(pen: &mut Pen, variant: usize) {
    let [roof, eaves] =
        [[0xd0_55_3c, 0x9c_38_2c], [0xe0_7a_44, 0xa8_50_30], [0xbe_48_40, 0x88_30_30]][variant];
    pen.shadow(10.0);
    pen.facet(SHADED_WALL, &[1., 1.5, 9., -0.5, 9., -8., 1., -7.]);
    pen.facet(WALL, &[-9., 0.5, -9., -7., -4., -13., 1., -6.5, 1., 1.5]);
    pen.facet(roof, &[-4., -14., 5., -15.4, 10.6, -7.4, 1.4, -5.4]);
    pen.facet(eaves, &[-4., -14., -3.2, -12.6, -9.4, -5.6, -10.6, -6.4]);
    pen.rectangle(pen.lit(DOOR), [-5.4, -4.4, -2.6, 1.0]);
    pen.rectangle(pen.palette.window, [3.8, -4.4, 6.4, -1.8]);
}

pub(super) fn tower(pen: &mut Pen) {
    pen.shadow(7.0);
    pen.facet(SHADED_WALL, &[1., 1., 5.5, -0.5, 5.5, -17., 1., -17.]);
    pen.facet(WALL, &[-5., 0., -5., -17., 1., -17., 1., 1.]);
    pen.facet(0x3f_52_70, &[0., -29., 7., -16.6, 1., -15.]);
    pen.facet(0x62_7c_a0, &[0., -29., 1.2, -15., -6.6, -16.2]);
    pen.rectangle(pen.palette.window, [-3.2, -13.0, -0.8, -9.4]);
}

/// A flat-roofed desert house.
#[rustfmt::skip]
pub(super) fn adobe(pen: &mut Pen, variant: usize) {
    let [wall, side, roof] = [
        [0xf6_ea_d2, 0xbd_a5_86, 0xd9_c5_a4],
        [0xe8_bf_92, 0xac_7e_5a, 0xcf_9f_72],
        [0xfb_f5_e8, 0xb8_ac_9c, 0xc9_78_54],
    ][variant];
    let top = [-9.0, -13.0, -8.0][variant];
    pen.plain(pen.palette.shadow, &[-11., 0., 12., -8., 18., -4., 10., 3., -8., 3.]);
    pen.facet(side, &[6., 0., 12., -6., 12., top - 6., -5., top - 6., -11., top, -11., 0.]);
    pen.facet(0xff_fa_ec, &[-11., top, -5., top - 6., 12., top - 6., 6., top]);
    pen.facet(roof, &[-8.4, top - 1., -4.5, top - 5., 9.4, top - 5., 5.5, top - 1.]);
    pen.rectangle(pen.lit(wall), [-11.0, top, 6.0, 0.0]);
    pen.rectangle(pen.lit(DOOR), [-8.0, -5.6, -4.6, 0.0]);
    pen.rectangle(pen.palette.window, [-0.6, top + 2.6, 2.8, top + 5.6]);
    if variant == 0 {
        pen.blob(0x3c_8e_9c, &[0.5, top - 13., 7., top - 4., 4., top - 1.6, -3., top - 1.6, -6., top - 4.]);
        pen.blob(0x6c_bc_bc, &[0.2, top - 12., 1.6, top - 3., -5.4, top - 3.]);
    }
}

pub(super) fn block(pen: &mut Pen) {
    for (half, rgb) in [(11.0, 0xff_f1_ec), (9.0, 0xb3_26_26)] {
        pen.rectangle(Colour::hex(rgb), [-half, -half, half, half]);
    }
}
