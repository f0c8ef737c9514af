//! Writes glyphs as a TrueType file, with no hints and no curves.

use super::Glyph;

/// The file's units in one of a glyph's.
const UNITS: f32 = 10.0;
const EM: i32 = 1000;
const ASCENT: i32 = 900;
const DESCENT: i32 = -250;
/// What a file's words add up to.
const FILE_SUM: u32 = 0xb1b0_afba;

/// Each number as 16 bits. A field of 32 is written as two.
fn shorts(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|&number| (number as u16).to_be_bytes()).collect()
}

fn longs(numbers: &[usize]) -> Vec<u8> {
    numbers.iter().flat_map(|&number| (number as u32).to_be_bytes()).collect()
}

fn checksum(bytes: &[u8]) -> u32 {
    bytes.as_chunks::<4>().0.iter().map(|word| u32::from_be_bytes(*word)).fold(0, u32::wrapping_add)
}

fn padded(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.resize(bytes.len().next_multiple_of(4), 0);
    bytes
}

/// A glyph's points along one axis. The file's contours run clockwise.
fn coordinates(glyph: &Glyph, axis: usize) -> Vec<i32> {
    let points = glyph.contours.iter().flat_map(|contour| contour.iter().rev());
    points.map(|p| ([p.x, p.y][axis] * UNITS).round() as i32).collect()
}

fn least(numbers: &[i32]) -> i32 {
    numbers.iter().copied().min().unwrap_or_default()
}

fn outline(glyph: &Glyph) -> Vec<u8> {
    const ON_CURVE: u8 = 1;
    const OVERLAPS: u8 = 0x40;
    let [xs, ys] = [0, 1].map(|axis| coordinates(glyph, axis));
    let (Some(&right), Some(&top)) = (xs.iter().max(), ys.iter().max()) else { return Vec::new() };
    let mut header = vec![glyph.contours.len() as i32, least(&xs), least(&ys), right, top];
    header.extend(glyph.contours.iter().scan(-1, |end, contour| {
        *end += contour.len() as i32;
        Some(*end)
    }));
    let instructions = shorts(&[0]);
    let mut flags = vec![ON_CURVE; xs.len()];
    flags[0] |= OVERLAPS;
    let steps = |along: &[i32]| -> Vec<i32> {
        along.iter().zip([0].iter().chain(along)).map(|(to, from)| to - from).collect()
    };
    padded([shorts(&header), instructions, flags, shorts(&steps(&xs)), shorts(&steps(&ys))].concat())
}

/// A map of format 12, for Windows and all of Unicode.
fn character_map(glyphs: &[(char, Glyph)]) -> Vec<u8> {
    let groups: Vec<usize> =
        glyphs.iter().zip(1..).flat_map(|((letter, _), n)| [*letter as usize, *letter as usize, n]).collect();
    [shorts(&[0, 1, 3, 10, 0, 12, 12, 0]), longs(&[16 + 4 * groups.len(), 0, glyphs.len()]), longs(&groups)]
        .concat()
}

/// One text as the family's name, the full name and the PostScript name, in American English.
fn names(family: &str) -> Vec<u8> {
    let text: Vec<u8> = family.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let records = [1, 4, 6].map(|id| shorts(&[3, 1, 0x409, id, text.len() as i32, 0])).concat();
    [shorts(&[0, 3, 6 + records.len() as i32]), records, text].concat()
}

/// `glyphs` are in the order of their letters.
pub(super) fn file(family: &str, glyphs: &[(char, Glyph)]) -> Vec<u8> {
    // Glyph 0, which stands for a missing letter, is blank.
    let mut outlines = Vec::new();
    let mut offsets = vec![0, 0];
    let mut metrics = vec![EM / 2, 0];
    for (_, glyph) in glyphs {
        outlines.extend(outline(glyph));
        offsets.push(outlines.len());
        metrics.extend([(glyph.advance * UNITS).round() as i32, least(&coordinates(glyph, 0))]);
    }
    let count = glyphs.len() as i32 + 1;
    let most_points =
        glyphs.iter().map(|(_, glyph)| coordinates(glyph, 0).len()).max().unwrap_or_default() as i32;
    let most_contours = glyphs.iter().map(|(_, glyph)| glyph.contours.len()).max().unwrap_or_default() as i32;
    let (version, dates) = (shorts(&[1, 0]), vec![0; 16]);
    let head = [
        &version[..],
        &version,
        &shorts(&[0, 0, 0x5f0f, 0x3cf5, 3, EM]),
        &dates,
        &shorts(&[0, DESCENT, EM, ASCENT, 0, 8, 2, 1, 0]),
    ];
    let tables = [
        (b"cmap", character_map(glyphs)),
        (b"glyf", outlines),
        (b"head", head.concat()),
        (b"hhea", shorts(&[1, 0, ASCENT, DESCENT, 0, EM, 0, 0, EM, 1, 0, 0, 0, 0, 0, 0, 0, count])),
        (b"hmtx", shorts(&metrics)),
        (b"loca", longs(&offsets)),
        (b"maxp", shorts(&[1, 0, count, most_points, most_contours, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0])),
        (b"name", names(family)),
        (b"post", [shorts(&[3, 0, 0, 0, -100, 50]), vec![0; 20]].concat()),
    ];
    // The last three numbers are for a binary search among 8 to 15 tables.
    let mut directory = shorts(&[1, 0, tables.len() as i32, 128, 3, 16 * tables.len() as i32 - 128]);
    let start = directory.len() + 16 * tables.len();
    let mut contents = Vec::new();
    let mut adjustment = 0;
    for (tag, table) in tables {
        let (offset, length) = (start + contents.len(), table.len());
        let table = padded(table);
        if tag == b"head" {
            adjustment = offset + 8;
        }
        directory.extend(tag.iter().copied().chain(longs(&[checksum(&table) as usize, offset, length])));
        contents.extend(table);
    }
    let mut file = [directory, contents].concat();
    let rest = FILE_SUM.wrapping_sub(checksum(&file));
    file[adjustment..adjustment + 4].copy_from_slice(&rest.to_be_bytes());
    file
}
