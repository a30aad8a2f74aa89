//! The obvious way to make a board's PNG, which the benchmarks measure against: draw it whole with
//! imageproc at four times the size, shrink it, and save it with image's defaults.

use std::io::Cursor;

use ab_glyph::FontRef;
use agon::rules::{Cell, CellSet, Position, Role, Side};
use image::{ImageFormat, Rgb, RgbImage, imageops};
use imageproc::{
    drawing::{draw_filled_circle_mut, draw_polygon_mut, draw_text_mut, text_size},
    point::Point,
};

/// The board alone, as a picture without names shows it.
const WIDTH: u32 = 920;
const HEIGHT: u32 = 840;
const SCALE: i32 = 4;

const BACKDROP: Rgb<u8> = Rgb([0x21, 0x42, 0x3a]);
const BROWN: Rgb<u8> = Rgb([0x3d, 0x24, 0x12]);
const RINGS: [Rgb<u8>; 2] = [Rgb([0xd0, 0xa2, 0x6a]), Rgb([0xec, 0xd3, 0xa5])];
const GOLD: Rgb<u8> = Rgb([0xff, 0xc9, 0x33]);
const WHITE: Rgb<u8> = Rgb([0xff; 3]);
const BLACK: Rgb<u8> = Rgb([0x1b; 3]);

/// Draws and encodes one board, with its pieces and the names of its cells.
pub fn whole_drawing(position: &Position) -> Vec<u8> {
    let font = FontRef::try_from_slice(include_bytes!("../../fonts/Inter-SemiBold.otf"))
        .expect("the font is valid");
    let mut large = RgbImage::from_pixel(WIDTH * SCALE as u32, HEIGHT * SCALE as u32, BACKDROP);
    for cell in CellSet::BOARD {
        draw_cell(&mut large, &font, position, cell);
    }
    let mut file = Cursor::new(Vec::new());
    let shrunk = imageops::thumbnail(&large, WIDTH, HEIGHT);
    shrunk.write_to(&mut file, ImageFormat::Png).expect("memory takes any write");
    file.into_inner()
}

fn draw_cell(image: &mut RgbImage, font: &FontRef, position: &Position, cell: Cell) {
    let (q, r) = cell.axial();
    let x = (460 + 76 * i32::from(q) + 38 * i32::from(r)) * SCALE;
    let y = (420 - 66 * i32::from(r)) * SCALE;
    let placed = |(across, down): (i32, i32)| Point::new(x + across * SCALE, y + down * SCALE);
    let hexagon = [(0, -42), (36, -21), (36, 21), (0, 42), (-36, 21), (-36, -21)];
    let ground = if cell == Cell::THRONE { GOLD } else { RINGS[usize::from(cell.ring() % 2)] };
    draw_polygon_mut(image, &hexagon.map(placed), ground);

    let mut ink = BROWN;
    if let Some(piece) = position.piece_at(cell) {
        let (face, lettering) =
            if piece.side == Side::White { (WHITE, BLACK) } else { (BLACK, WHITE) };
        draw_filled_circle_mut(image, (x, y), 32 * SCALE, BLACK);
        draw_filled_circle_mut(image, (x, y), 29 * SCALE, face);
        if piece.role == Role::Queen {
            let crown =
                [(-17, -15), (-22, -37), (-9, -27), (0, -42), (9, -27), (22, -37), (17, -15)];
            draw_polygon_mut(image, &crown.map(placed), GOLD);
        }
        ink = lettering;
    }
    let (name, scale) = (cell.to_string(), 34.0 * SCALE as f32);
    let (width, height) = text_size(scale, font, &name);
    draw_text_mut(image, ink, x - width as i32 / 2, y - height as i32 / 2, scale, font, &name);
}
