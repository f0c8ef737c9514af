//! Finds a device among mappings in SDL's format: a line of a GUID, a name and `control:input` fields, with commas between.

use super::layout::{Layout, MICROSOFT, NINTENDO, SONY};

pub(super) const BUILT_IN: &str = include_str!(concat!(env!("OUT_DIR"), "/mappings.txt"));

/// A GUID is eight little-endian words. These are the places of two.
const NAME_CRC: usize = 1;
const VERSION: usize = 6;

/// The fields of the mapping that fits a device best. The player's own count for more than those that are built in.
pub(super) fn find<'a>(layout: &Layout, own: &'a str) -> Option<&'a str> {
    let guid = guid_of(layout);
    // These makers' pads have drivers that name each control, and that change the version when they change the order.
    let version_matters = matches!(layout.vendor, MICROSOFT | NINTENDO | SONY) || layout.vendor == 0;
    let fit = |line: &'a str| {
        let (mut listed, fields) = parse(line)?;
        let field = |key: &str| fields.split(',').find_map(|field| field.trim().strip_prefix(key));
        let crc = field("crc:").map_or(Some(listed[NAME_CRC]), |crc| u16::from_str_radix(crc, 16).ok())?;
        let has_version = listed[VERSION] == guid[VERSION];
        listed[NAME_CRC] = if crc == 0 { guid[NAME_CRC] } else { crc };
        if !version_matters {
            listed[VERSION] = guid[VERSION];
        }
        let is_for_linux = field("platform:").is_none_or(|platform| platform == "Linux");
        (listed == guid && is_for_linux).then_some(((has_version, crc != 0), fields))
    };
    let fitting = BUILT_IN.lines().map(|line| (false, line)).chain(own.lines().map(|line| (true, line)));
    let ranked = fitting.filter_map(|(is_own, line)| {
        let ((has_version, has_name), fields) = fit(line)?;
        Some(((has_version, is_own, has_name), fields))
    });
    ranked.max_by_key(|(rank, _)| *rank).map(|(_, fields)| fields)
}

pub(super) fn parse(line: &str) -> Option<([u16; 8], &str)> {
    let (guid, rest) = line.trim().split_once(',')?;
    let (_name, fields) = rest.split_once(',')?;
    let bytes = u128::from_str_radix(guid, 16).ok().filter(|_| guid.len() == 32)?.to_be_bytes();
    Some((words(bytes), fields))
}

fn words(bytes: [u8; 16]) -> [u16; 8] {
    std::array::from_fn(|word| u16::from_le_bytes([bytes[2 * word], bytes[2 * word + 1]]))
}

fn guid_of(layout: &Layout) -> [u16; 8] {
    let crc = crc16(layout.name.as_bytes());
    if layout.vendor != 0 {
        return [layout.bus, crc, layout.vendor, 0, layout.product, 0, layout.version, 0];
    }
    // A device with no maker's number goes by the start of its name.
    let mut bytes = [0; 16];
    for (place, byte) in bytes[4..15].iter_mut().zip(layout.name.bytes()) {
        *place = byte;
    }
    let mut guid = words(bytes);
    guid[0] = layout.bus;
    guid[NAME_CRC] = crc;
    guid
}

/// CRC-16/ARC, by which SDL tells apart pads that share their numbers.
fn crc16(bytes: &[u8]) -> u16 {
    const POLYNOMIAL: u16 = 0xa001;
    let shift = |crc: u16, _| if crc & 1 == 1 { (crc >> 1) ^ POLYNOMIAL } else { crc >> 1 };
    bytes.iter().fold(0, |crc, byte| (0..8).fold(crc ^ u16::from(*byte), shift))
}
