//! Cases and packages in a zip.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        writer
            .start_file(*name, SimpleFileOptions::default())
            .unwrap();
        writer.write_all(content.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn with_zip(zip: Vec<u8>) -> Project {
    let project = folder(&[("right.py", RIGHT), ("wrong.py", WRONG)]);
    project.write("tests.zip", zip);
    project
}

/// Overwrites the size that the archive's directory declares for its only file.
fn declaring(size: u32) -> Vec<u8> {
    let mut zip = zipped(&[("1.in", &INPUT.repeat(100))]);
    let entry = zip.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    zip[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
    zip
}

#[test]
fn cases_are_read_from_a_zip() {
    let project = with_zip(zipped(&[
        ("data/1.in", "2\n1 5\n"),
        ("data/1.out", "5\n"),
        ("__MACOSX/data/2.in", "x"),
    ]));
    project
        .judge("right.py --cases-dir tests.zip")
        .exits(0)
        .says("1 case");
    project
        .judge("test wrong.py --cases-dir tests.zip")
        .exits(1);
}

#[test]
fn a_package_is_read_from_a_zip() {
    let settings = "[problem]\nreference = \"brute.py\"\ninput_format = \"input.format\"\n";
    let project = with_zip(zipped(&[
        ("largest/harness.toml", settings),
        ("largest/brute.py", RIGHT),
        ("largest/input.format", FORMAT),
    ]));
    project
        .judge(&format!("right.py --package tests.zip {FEW}"))
        .exits(0);
    project
        .judge(&format!("wrong.py --package tests.zip {FEW}"))
        .exits(1);
}

#[test]
fn a_bad_zip_is_refused_by_name() {
    for (zip, cause) in [
        (zipped(&[("../1.in", INPUT)]), "outside its folder"),
        (zipped(&[("a\\..\\..\\1.in", INPUT)]), "outside its folder"),
        (declaring(u32::MAX - 1), "unpacks to more than 1 GiB"),
        (declaring(5), "tests.zip"),
        (b"no zip".to_vec(), "tests.zip"),
    ] {
        with_zip(zip)
            .judge("right.py --cases-dir tests.zip")
            .exits(2)
            .says("tests.zip")
            .says(cause);
    }
}
