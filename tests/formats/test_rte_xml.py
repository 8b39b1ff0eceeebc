import pytest

from guardian_rte.errors import Failure
from guardian_rte.formats.records import Example, Label
from guardian_rte.formats.rte_xml import read, write


def test_the_form_is_rte_1_with_no_padding(tmp_path):
    write(tmp_path / "pairs.xml", [Example("1", Label.ENTAILMENT, "Café & co.", "A <b> café")])
    assert (tmp_path / "pairs.xml").read_text(encoding="utf-8").splitlines()[1:] == [
        "<entailment-corpus>",
        '  <pair id="1" value="TRUE"><t>Café &amp; co.</t><h>A &lt;b&gt; café</h></pair>',
        "</entailment-corpus>",
    ]


def test_a_broken_file_is_named_with_its_line(tmp_path):
    (tmp_path / "cut.xml").write_text("<entailment-corpus>\n<pair></t>")
    with pytest.raises(Failure, match=r"cut\.xml:2"):
        list(read(tmp_path / "cut.xml"))


def test_later_challenges_and_padding_are_read_and_no_entity_is_expanded(tmp_path):
    (tmp_path / "secret").write_text("private")
    (tmp_path / "rte3.xml").write_text(
        f"""<!DOCTYPE entailment-corpus SYSTEM "rte.dtd" [<!ENTITY x SYSTEM "{tmp_path}/secret">]>
        <entailment-corpus><pair id="7" entailment="YES" task="IE"><t>
          A text.
        </t><h>A &x; claim.</h></pair><pair id="8" entailment="NO"><t>a</t><h>b</h></pair></entailment-corpus>"""
    )
    first, second = read(tmp_path / "rte3.xml")
    assert (first.id, first.label, first.text, first.extras) == ("7", "entailment", "A text.", {"task": "IE"})
    assert second.label == "not_entailment"
    assert "private" not in first.hypothesis


def test_no_is_a_contradiction_in_a_three_way_file(tmp_path):
    pairs = "".join(f'<pair entailment="{label}"><t>a</t><h>b</h></pair>' for label in ("NO", "UNKNOWN"))
    (tmp_path / "three.xml").write_text(f"<entailment-corpus>{pairs}</entailment-corpus>")
    assert [pair.label for pair in read(tmp_path / "three.xml")] == ["contradiction", "neutral"]
