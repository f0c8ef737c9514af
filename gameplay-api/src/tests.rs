//! The maths against floating point, and values through their ABI form.

use crate::abi::{EcCommand, EcValue};
use crate::sdk::Command;
use crate::{Angle, CellPos, Entity, Fixed, Name, Number, Value, Vec3};

fn every_angle() -> impl Iterator<Item = Angle> {
    (0..=u16::MAX).map(Angle)
}

#[test]
fn sine_is_within_a_step_and_the_same_in_every_quadrant() {
    for angle in every_angle() {
        let exact = (f64::from(angle.0) / 65536.0 * std::f64::consts::TAU).sin() * 65536.0;
        assert!((f64::from(angle.sin().0) - exact).abs() <= 1.0, "{angle:?}");
        assert_eq!(angle.sin(), -(angle + Angle::WEST).sin());
        assert_eq!(angle.sin(), (Angle::WEST - angle).sin());
    }
}

#[test]
fn a_heading_undoes_a_step() {
    for angle in every_angle().step_by(7) {
        let error = (angle.step(Fixed::from_int(1000)).heading() - angle).0.cast_signed();
        assert!(error.abs() <= 1, "{angle:?} is off by {error}");
    }
    for angle in [Angle::EAST, Angle::SOUTH, Angle::WEST, Angle::NORTH] {
        assert_eq!(angle.step(Fixed::ONE).heading(), angle);
    }
}

#[test]
fn degrees_round_to_the_nearest_step_both_ways() {
    assert_eq!(Angle::from_degrees(Fixed::from_int(-90)), Angle::NORTH);
    assert_eq!(Angle::from_degrees(Fixed::from_int(450)), Angle::SOUTH);
    assert!(every_angle().all(|angle| Angle::from_degrees(angle.degrees()) == angle));
    assert!(every_angle().all(|angle| Angle::from_degrees(angle.signed_degrees()) == angle));
}

#[test]
fn arithmetic_saturates_and_rounds_toward_zero() {
    let (most, half) = (Fixed(i32::MAX), Fixed::ratio(1, 2));
    assert_eq!([most + most, most * most, -Fixed(i32::MIN)], [most; 3]);
    assert_eq!([Fixed(3) * half, Fixed(-3) * half], [Fixed(1), Fixed(-1)]);
    assert_eq!([Fixed::ratio(9, 4).sqrt(), (-half).sqrt()], [Fixed::ratio(3, 2), Fixed::ZERO]);
    assert_eq!(Fixed::ONE.checked_div(Fixed::ZERO), None);
    assert_eq!(Number(i64::MAX).saturating_mul(Number::from_int(-2)), Number(i64::MIN));
    assert_eq!(Vec3::new(Fixed(i32::MIN), Fixed(i32::MIN), Fixed(i32::MIN)).length(), most);
}

#[test]
fn a_vector_keeps_its_direction_at_another_length() {
    let vector = |x, y| Vec3::new(Fixed::from_int(x), Fixed::from_int(y), Fixed::ZERO);
    assert_eq!(vector(30, -40).length(), Fixed::from_int(50));
    assert_eq!(vector(30, -40).limit(Fixed::from_int(5)), vector(3, -4));
    assert_eq!(Vec3::ZERO.with_length(Fixed::ONE), Vec3::ZERO);
}

#[test]
fn numbers_read_and_print_as_people_write_them() {
    for text in ["0", "100", "-2.5", "0.125", "1000000.75"] {
        assert_eq!(Number::parse(text).unwrap().to_string(), text);
    }
    assert_eq!(Number::parse("+.5"), Some(Number(0x8000)));
    assert_eq!(Number::parse(&"9".repeat(99)), Some(Number(i64::MAX)));
    assert!(["", "-", ".", "1e3", "1.2.3", "--1"].iter().all(|text| Number::parse(text).is_none()));
}

#[test]
fn names_are_fnv_1a() {
    assert_eq!(Name::of("foobar"), Name(0x8594_4171_f739_67e8));
    assert_eq!(Name::of(""), Name::NONE);
}

#[test]
fn values_and_commands_survive_the_abi() {
    let place = Vec3::up(Fixed::ONE);
    for value in [Value::from(-3), place.into(), Entity(u64::MAX).into(), Name::of("gold").into()] {
        assert_eq!(EcValue::from(value).checked(), Some(value));
    }
    assert_eq!(EcValue::default().checked(), None);
    let (entity, name, target, cell) = (Entity(7), Name(8), Name(9), CellPos { x: 1, y: 2 });
    let raw = EcCommand { entity, name, target, cell, at: place, amount: Fixed::ONE, ..EcCommand::default() };
    for verb in 1..=crate::abi::EC_WIN {
        let command = Command::from_abi(&EcCommand { verb, ..raw }, "words").unwrap();
        assert_eq!(Command::from_abi(&command.into(), "words"), Some(command));
    }
}
