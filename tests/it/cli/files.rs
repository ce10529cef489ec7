//! Which files a command reads, and `fmt` and `convert`.

use super::*;

const UNTIDY: &str = "#####  \n#@$.#\n#####";

#[test]
fn a_folder_gives_its_level_files_in_order_and_a_named_file_is_read_by_content() {
    let folder = Folder::with(&[
        ("b.xsb", ONE_PUSH),
        ("a.tiles", TWO_SLIDES),
        ("c.txt", TWO_PUSHES),
        ("notes.txt", "# Heading\nNothing here.\n"),
        ("empty.sok", ""),
        (".hidden/d.sok", ONE_PUSH),
        ("screen.1", ONE_PUSH),
    ]);
    let ran = folder.run("solve . screen.1 --format json");
    assert_eq!(
        (ran.column("file").join(" "), ran.status),
        ("a.tiles b.xsb c.txt screen.1".into(), 0)
    );
}

#[test]
fn a_path_that_cannot_be_used_costs_only_itself_and_the_status() {
    let folder = Folder::with(&[("a.sok", ONE_PUSH), ("prose/notes.txt", "Nothing here.\n")]);
    for (path, complaint) in [
        ("missing.sok", "cannot read missing.sok"),
        ("prose/notes.txt", "notes.txt holds no level"),
        ("prose", "prose holds no level file"),
        ("-", "standard input holds no level"),
    ] {
        let ran = folder.run(&format!("solve {path} a.sok --format json"));
        ran.assert_refused(complaint);
        assert_eq!(ran.column("status"), ["solved"]);
        folder.run(&format!("check {path}")).assert_refused(complaint);
    }
}

#[test]
fn a_file_that_cannot_be_parsed_is_a_finding_for_check_and_an_error_for_the_rest() {
    let folder = Folder::with(&[("a.slc", "<SokobanLevels>\n<Title>&</Title>\n</SokobanLevels>")]);
    let ran = folder.run("check a.slc --format json");
    assert_eq!([ran.column("code"), ran.column("level")], [["malformed-xml"], ["null"]]);
    assert_eq!(ran.status, 1);
    for command in ["solve", "optimize", "fmt", "render", "convert --to xsb"] {
        folder.run(&format!("{command} a.slc")).assert_refused("a.slc:2: ");
    }
}

#[test]
fn fmt_checks_then_tidies_then_has_nothing_to_do() {
    let folder = Folder::with(&[("a.sok", UNTIDY)]);
    let checked = folder.run("fmt --check a.sok");
    assert_eq!((checked.status, &*checked.out), (1, "a.sok is not formatted\n"));
    assert_eq!(folder.read("a.sok"), UNTIDY);
    assert_eq!(folder.run("fmt .").out, "Formatted a.sok\n");
    assert_eq!(folder.read("a.sok"), ONE_PUSH);
    assert_eq!(folder.run("fmt --check .").status, 0);
}

#[test]
fn fmt_of_standard_input_keeps_its_byte_order_mark() {
    assert_eq!(pipe(&format!("\u{feff}{UNTIDY}"), "fmt -").out, format!("\u{feff}{ONE_PUSH}"));
}

#[test]
fn convert_keeps_the_puzzle_in_every_format() {
    for target in ["xsb", "sok", "slc", "run-length", "numeric"] {
        let converted = pipe(TWO_PUSHES, &format!("convert - --to {target}"));
        assert_eq!(pipe(&converted.out, "render -").out, TWO_PUSHES, "{target}");
    }
}

#[test]
fn convert_says_what_is_lost_and_replaces_no_file() {
    let text = format!("{ONE_PUSH}\nSolution\nR\n");
    let folder = Folder::with(&[("a.sok", &text)]);
    let ran = folder.run("convert a.sok --output a.slc");
    assert!(ran.status == 0 && ran.err.contains("solution"), "{}", ran.err);
    assert!(folder.read("a.slc").contains("<L>#@$.#</L>"));
    folder.run("convert a.slc --output a.sok").assert_refused("exists already");
    assert_eq!(folder.read("a.sok"), text);
    folder.run("convert a.sok --output a.doc").assert_refused("--to");
    pipe(TWO_SLIDES, "convert - --to slc").assert_refused("cannot convert");
}
