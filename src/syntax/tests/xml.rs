//! SLC files, whole and broken.

use super::*;

const ROWS: &str = "#####|#@$.#|#####";

#[test]
fn older_and_odder_files_are_read() {
    let plain = slc(&slc_level("a &amp; b", ONE));
    for text in [
        plain.replace("<Sok", "<!DOCTYPE SokobanLevels SYSTEM \"SokobanLev.dtd\">\n<Sok"),
        plain
            .replace("<Sok", "<!DOCTYPE SokobanLevels [<!ENTITY w \"#####\">]>\n<Sok")
            .replace("<L>#####", "<L>&w;"),
        plain.replace("<SokobanLevels", "<SokobanLevels xmlns=\"urn:x\""),
        plain.replace("<L>", "<L><![CDATA[").replace("</L>", "]]></L>"),
        plain.replace('$', "<!-- <Level> -->&#36;"),
        plain.replace('\n', "\r"),
        plain.replace('\n', ""),
        format!("\u{feff}\n {plain}"),
    ] {
        check(&text, &[ROWS]);
        assert_eq!(titles(&text), ["a & b"]);
    }
}

#[test]
fn a_typo_is_found_behind_entities() {
    check(&slc(&slc_level("é", "#####\n&#35;@$&lt;#\n#####")), &["unknown-character at &lt;"]);
    check(&slc(&slc_level("é", "#####\n#@$é#\n#####")), &["unknown-character at é"]);
}

#[test]
fn a_broken_level_leaves_its_neighbours_alone() {
    let good = slc_level("good", ONE);
    for broken in [
        good.replace('$', "&"),
        good.replace('$', "<"),
        good.replacen("</L>", "", 1),
        good.replace("</Level>", ""),
        good.replace("d\">", "d>"),
        "<Level \n".into(),
    ] {
        let text = slc(&format!("{good}{broken}{good}"));
        let found = summary(&text, &parse(&text));
        assert!(
            matches!(&found[..], [a, b, c] if a == ROWS && b.starts_with("malformed-xml") && c == ROWS),
            "{found:?} in\n{text}"
        );
    }
    check(&slc(&good).replace("<?xml", "x<?xml"), &["malformed-xml at x", ROWS]);
    check(&slc(&good).replace("</SokobanLevels>\n", ""), &["malformed-xml at >", ROWS]);
}
