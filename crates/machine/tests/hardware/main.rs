//! Each claim about the hardware, shown by a small Z80 program that runs with no firmware.

mod add_ons;
mod annex;
mod colour;
mod graphics;
mod memory;
mod on_demand;
mod paths;
mod ports;
mod qs_sound;
mod raster;
mod rig;
mod stops;
mod television;
mod timing;
mod zx80;
mod zxpand;
