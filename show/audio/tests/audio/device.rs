//! A machine with no sound device. It is staged in a child process, whatever this machine has.

use std::process::Command;

use embercast_audio::Mixer;

const IN_CHILD: &str = "EMBERCAST_TEST_NO_DEVICE";

#[test]
fn with_no_sound_device_the_mixer_says_so_and_no_library_prints() {
    if std::env::var_os(IN_CHILD).is_some() {
        return eprintln!("found: {}", Mixer::on_device().found_device());
    }
    let folder = tempfile::tempdir().unwrap();
    let empty = folder.path().join("alsa.conf");
    std::fs::write(&empty, "").unwrap();
    let child = Command::new(std::env::current_exe().unwrap())
        .args(["with_no_sound_device", "--nocapture"])
        .env(IN_CHILD, "1")
        .env("ALSA_CONFIG_PATH", &empty)
        .env("PULSE_SERVER", format!("unix:{}", folder.path().join("absent").display()))
        .env("JACK_DEFAULT_SERVER", "embercast-absent")
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&child.stderr), "found: false\n");
    assert!(child.status.success());
}
